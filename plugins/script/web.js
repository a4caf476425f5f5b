// Gives scripts a realm of their own, a hidden frame, so that the runtime can change globals and
// prototypes without touching the page's. The rest is in runtime/browser, and runs in that realm.

const RUNTIME_URL = "copra-runtime";

/**
 * Makes a function that runs an expression in a realm, and gives its value. It uses a script element
 * where the page allows one, since Safari's stacks have no lines for code from `eval`.
 * @param {typeof globalThis} realm
 */
function evaluatorFor(realm) {
  const { document, eval: evaluate } = realm;
  /** @type {{ error: unknown } | undefined} */
  let failure;
  realm.addEventListener("error", (event) => {
    // Any other error is of code that an extension puts into every frame, and which misses its globals.
    if (document.currentScript !== null) failure = { error: event.error };
    event.preventDefault();
  });
  /** @type {(code: string, url: string) => unknown} */
  const runScript = (code, url) => {
    const script = document.createElement("script");
    // The comma keeps a function from being named after the property.
    script.text = `document.currentScript.result = (0, ${code}\n);\n//# sourceURL=${url}`;
    document.documentElement.append(script);
    script.remove();
    const failed = failure;
    failure = undefined;
    if (failed !== undefined) throw failed.error;
    return Reflect.get(script, "result");
  };
  /** @type {typeof runScript} */
  const runEval = (code, url) => evaluate(`(${code}\n)\n//# sourceURL=${url}`);
  return runScript("true", RUNTIME_URL) === true ? runScript : runEval;
}

function createRealm() {
  const frame = document.createElement("iframe");
  frame.style.setProperty("display", "none", "important");
  // Outside the body, which the page may replace.
  document.documentElement.append(frame);
  if (frame.contentDocument === null) {
    throw new Error("the game is in a sandboxed frame, which needs allow-same-origin");
  }
  return /** @type {typeof globalThis} */ (/** @type {unknown} */ (frame.contentWindow));
}

/** @param {import("../../host/web/page/plugin.js").Page} page */
export default (page) => {
  /** @type {{ enter(length: number): number }} */
  let runtime;
  return {
    /** @type {(code: number, codeLength: number, setupLength: number, ...functions: number[]) => boolean} */
    start(code, codeLength, setupLength, ...functions) {
      try {
        const realm = createRealm();
        const evaluate = evaluatorFor(realm);
        const [reserve, serve, readField, writeField] = functions.map((it) => page.table.get(it));
        const { memory, table } = page;
        const plugin = { url: RUNTIME_URL, setupLength, memory, table, evaluate };
        Object.assign(realm, { plugin: { ...plugin, reserve, serve, readField, writeField } });
        runtime = /** @type {typeof runtime} */ (
          evaluate(page.text(code, codeLength), RUNTIME_URL)
        );
        return true;
      } catch (error) {
        page.fail(`The game's scripts cannot start in this browser: ${error}`);
        return false;
      }
    },

    /** @param {number} length */
    enter: (length) => runtime.enter(length),
  };
};
