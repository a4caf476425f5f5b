// What `web.js` hands over, and the few things of the browser's that the runtime keeps for itself.

interface Plugin {
  /** The runtime's own address in stacks. */
  url: string;
  /** The length of the first message. */
  setupLength: number;
  memory: { buffer: ArrayBuffer };
  table: { get(place: number): (x: number, y: number) => number };
  /** Runs an expression in this realm. `url` is its address in stacks. */
  evaluate(code: string, url: string): unknown;
  /** The functions of `src/browser/mod.rs`. */
  reserve(length: number): number;
  serve(call: number, length: number): number;
  readField(field: number, count: number): void;
  writeField(field: number, count: number): void;
}

interface Realm {
  plugin: Plugin;
  performance: { now(): number };
  TextEncoder: new () => { encodeInto(text: string, into: Uint8Array): { written: number } };
  TextDecoder: new (label: string, options: object) => { decode(bytes: Uint8Array): string };
}

const realm = globalThis as unknown as Realm;

export const { plugin, performance: stopwatch } = realm;
export const textEncoder = new realm.TextEncoder();
export const textDecoder = new realm.TextDecoder("utf-8", { ignoreBOM: true });
