// The page's side of `copra run --web`. It sends the server its log and its recording, and under
// --watch it takes in each saved change. `host/src/web/routes.rs` has the other side.

import { describe } from "./download.js";
import type { GameFiles } from "./files.js";
import type { Loop } from "./loop.js";
import type { ModuleEntry, RunEntry } from "./manifest.js";
import type { Api } from "./plugin.js";
import type { Recording } from "./recording.js";

/** The milliseconds between reports, and before a server that has not answered is asked again. */
const REPORT_DELAY = 100;
const SERVER_RETRY_DELAY = 500;

type ReportItem =
  | { type: "log"; level: string; text: string }
  | { type: "recording" }
  | { type: "line"; text: string }
  | { type: "end"; error: string | null };

interface Changed {
  name: string;
  /** Null for a file that is gone. */
  url: string | null;
  size: number;
}

interface Changes {
  version: number;
  /** Whether they are more than a running game can take in. */
  reload: boolean;
  modules: Changed[];
  files: Changed[];
  /** The name of the compiled scripts among the files. */
  program: string;
  /** Why the latest code is not here, such as the compiler's errors. */
  problems: string[];
}

/** A game that has been loaded. */
export interface Reloadable {
  files: GameFiles;
  modules: ModuleEntry[];
  /** Loads a module, and gives the address of its header. */
  load(entry: ModuleEntry): Promise<number>;
  /** Lets the page be left without a question. */
  close(): void;
}

function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Sends items in order, each until it has arrived. */
class Reporter {
  readonly #run: RunEntry;
  readonly #page = String(Math.random());
  readonly #items: ReportItem[] = [];
  /** How many came before those. */
  #before = 0;
  #isSending = false;
  #isRefused = false;

  constructor(run: RunEntry) {
    this.#run = run;
    addEventListener("pagehide", () => {
      // Leaving the page ends its game, but not the run.
      if (this.#items.at(-1)?.type === "end") this.#items.pop();
      if (this.#items.length) navigator.sendBeacon(`${run.server}report`, this.#body());
    });
  }

  add(item: ReportItem): void {
    if (this.#isRefused) return;
    this.#items.push(item);
    if (!this.#isSending) void this.#send();
  }

  #body(): string {
    const { session } = this.#run;
    // The server takes only whole characters.
    const whole = (_: string, value: unknown) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    const report = { session, page: this.#page, before: this.#before, items: this.#items };
    return JSON.stringify(report, whole);
  }

  async #send(): Promise<void> {
    this.#isSending = true;
    let wait = REPORT_DELAY;
    while (this.#items.length && !this.#isRefused) {
      await delay(wait);
      const [count, body] = [this.#items.length, this.#body()];
      try {
        const reply = await fetch(`${this.#run.server}report`, { method: "POST", body });
        this.#isRefused = !reply.ok;
        this.#before += this.#items.splice(0, count).length;
        wait = REPORT_DELAY;
      } catch {
        wait = Math.max(2 * wait, SERVER_RETRY_DELAY);
      }
    }
    this.#isSending = false;
  }
}

function forwardConsole(reporter: Reporter): void {
  const text = (value: unknown) => {
    try {
      return (value instanceof Error && value.stack) || String(value);
    } catch {
      return "[object]";
    }
  };
  for (const level of ["error", "warn", "info", "log"] as const) {
    const original = console[level];
    console[level] = (...values: unknown[]) => {
      original(...values);
      reporter.add({ type: "log", level, text: values.map(text).join(" ") });
    };
  }
  const report = (thrown: unknown) =>
    reporter.add({ type: "log", level: "error", text: text(thrown) });
  addEventListener("error", (event) => report(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => report(event.reason));
}

function showProblems(problems: string[]): void {
  document.getElementById("copra-problems")?.remove();
  if (!problems.length) return;
  const box = document.body.appendChild(document.createElement("pre"));
  box.id = "copra-problems";
  box.setAttribute("role", "alert");
  box.textContent = problems.join("\n\n").trimEnd();
  box.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 2; box-sizing: border-box;
    max-height: 70%; margin: 0; padding: 1em 1.25em; overflow: auto; white-space: pre-wrap;
    border-bottom: 3px solid #e5534b; background: #14161cf2; color: #f4d9d7;
    font: 14px/1.45 ui-monospace, monospace`;
}

export class DevServer {
  /** It is set once the game's code has been loaded. */
  game: Reloadable | undefined;
  readonly #run: RunEntry;
  readonly #api: Api;
  readonly #loop: Loop;
  readonly #reporter: Reporter;

  constructor(run: RunEntry, api: Api, loop: Loop) {
    [this.#run, this.#api, this.#loop, this.#reporter] = [run, api, loop, new Reporter(run)];
    forwardConsole(this.#reporter);
    void api.ended.then(({ error }) => this.#reporter.add({ type: "end", error }));
    if (run.watch) void this.#watch();
  }

  /** To be called before its first line. */
  receive(recording: Recording): void {
    if (!this.#run.record) return;
    this.#reporter.add({ type: "recording" });
    recording.onLine = (text) => this.#reporter.add({ type: "line", text });
  }

  /** A hidden page asks for nothing, since a browser has only a few connections for all of them. */
  async #ask(path: string): Promise<Changes> {
    while (document.hidden) {
      await new Promise((shown) =>
        document.addEventListener("visibilitychange", shown, { once: true }),
      );
    }
    const request = new AbortController();
    const { signal } = request;
    document.addEventListener("visibilitychange", () => request.abort(), { signal });
    try {
      return await (await fetch(`${this.#run.server}changes/${path}`, { signal })).json();
    } finally {
      request.abort();
    }
  }

  async #watch(): Promise<void> {
    await Promise.race([this.#api.started, this.#api.ended]);
    let [version, when] = [this.#run.version, "now"];
    for (;;) {
      try {
        const changes = await this.#ask(`${this.#run.session}/${version}/${when}`);
        if (changes.reload || !(await this.#takeIn(changes))) break;
        showProblems(changes.problems);
        [version, when] = [changes.version, "next"];
      } catch (cause) {
        // The server may be started again, or a later change has replaced one that was wanted.
        console.debug(describe(cause));
        await delay(SERVER_RETRY_DELAY);
      }
    }
    this.game?.close();
    location.reload();
  }

  /** False if the game cannot. */
  async #takeIn({ modules, files, program }: Changes): Promise<boolean> {
    if (!modules.length && !files.length) return true;
    const { game } = this;
    if (!game || this.#loop.hasStopped) return false;
    const load = ({ name, url, size }: Changed) =>
      game.load({ ...game.modules.find(({ id }) => id === name)!, wasm: url!, size });
    const headers = await Promise.all(modules.map(load)).catch(() => undefined);
    if (!headers) return false;
    const read = async ({ url }: Changed) => {
      const reply = url === null ? undefined : await fetch(url);
      if (reply?.ok === false) throw new Error(`${url} is gone`);
      return reply && new Uint8Array(await reply.arrayBuffer());
    };
    // No frame may see some of the files and not the rest.
    const contents = await Promise.all(files.map(read));
    files.forEach(({ name }, number) => game.files.replace(name, contents[number]));
    const names = files.map(({ name }) => name);
    let hasFollowed = false;
    this.#loop.call((it) => (hasFollowed = it.reload(Uint32Array.from(headers), names, program)));
    this.#loop.wake();
    // After a panic in the new code, its message stays until the next change.
    return hasFollowed || this.#loop.hasStopped;
  }
}
