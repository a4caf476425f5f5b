import { Node, storage, vec2 } from "copra";
import { message, note, outcome } from "./note";

export function globals() {
  const names = Object.getOwnPropertyNames(globalThis).filter((it) => it !== "InternalError");
  note("globals", ...names.sort());
  note("of a page", typeof window, typeof document, typeof location, typeof top, typeof self);
  note("inherited", typeof addEventListener, "window" in globalThis, globalThis.document);
  note(
    "used",
    outcome(() => window.innerWidth),
  );
  Object.assign(globalThis, { window: { innerWidth: 5 }, extra: 6 });
  note("given", window.innerWidth, extra, globalThis.btoa("a"), typeof RegExp.$1);
  const keys = [];
  for (const key in { b: 0, 4294967295: 0, 7: 0, "-1": 0, 4294967294: 0, __proto__: { a: 0 } }) {
    keys.push(key);
  }
  note("keys", ...keys);
}

export function values() {
  const shown = (_: string, it: unknown) => (typeof it === "object" ? it : `${typeof it} ${it}`);
  const loop: unknown[] = [];
  loop.push(loop);
  const all = [
    [1, -0, 0.1, 2 ** 53, 1 - 2 ** 53, 2 ** 60, -(2n ** 63n), 2n ** 53n + 1n, 5n, -1, true],
    ["", "\ufeffa", "é😀", "a\ud800b", "long ".repeat(30), "\0"],
    JSON.parse('{ "__proto__": 1, "toString": 2, "é": null }'),
    { at: vec2(1, 2), none: undefined, date: new Date(0) },
    new Proxy({ a: new Proxy([1], {}) }, {}),
    new Float32Array([0.1]),
    new Map(),
    new Error("no"),
    () => {},
    2n ** 64n,
    loop,
    Object.assign([], { length: 2 ** 32 - 1 }),
  ];
  for (const value of all) {
    const back = message(() => (storage.set("a", value), storage.get("a")));
    note("through the engine", JSON.stringify(back, shown));
  }
  storage.set("a", null);
  note("a node's own keys", Reflect.ownKeys(new Node()).length);
}
