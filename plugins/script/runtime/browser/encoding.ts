// Turns a script's values into the engine's encoding, and back, as `src/quickjs/values.rs` does.

import { HandleFields } from "./handles";
import { stack } from "./mailbox";
import { textDecoder, textEncoder } from "./plugin";

const [NIL, FALSE, TRUE, INT, F32, F64, HANDLE, TEXT, BYTES, LIST, RECORD] = Array(11).keys();
/** The whole numbers up to this are exact as a script's numbers. */
const EXACT = 0x20_0000_0000_0000;
const WORD = 0x1_0000_0000;
/** As deep as the engine's own readers go. */
const DEEPEST = 400;
/** An item counts as 8 bytes. An array can hold the same large object any number of times. */
const LARGEST = 256 << 20;
/** Shorter text is converted by a loop, which is sooner done than a call into the browser. */
const SHORT = 24;

const { isOn: isHandle, kindOf, indexOf, generationOf } = HandleFields;
const TypedArray = Object.getPrototypeOf(Uint8Array) as new () => ArrayLike<unknown>;

let room = 0;

function spend(bytes: number): void {
  if ((room -= bytes) < 0) throw new RangeError("the value is larger than 256 MiB");
}

/** Writes a tag, and gives the place of the bytes that follow it. */
function begin(tag: number, length: number): number {
  const at = stack.extend(1 + length);
  stack.bytes[at] = tag;
  return at + 1;
}

/** Fills in the length of all that follows it. */
function finish(at: number): void {
  stack.view.setUint32(at, stack.end - at - 4, true);
}

function writeWords(at: number, low: number, high: number): void {
  stack.view.setInt32(at, low, true);
  stack.view.setInt32(at + 4, high, true);
}

function writeNumber(value: number): void {
  const isWhole = Number.isInteger(value) && Math.abs(value) <= EXACT && !Object.is(value, -0);
  const at = begin(isWhole ? INT : F64, 8);
  if (isWhole) writeWords(at, value, Math.floor(value / WORD));
  // A NaN's bits differ between processors, and a replay compares them.
  else if (Number.isNaN(value)) writeWords(at, 0, 0x7ff8_0000);
  else stack.view.setFloat64(at, value, true);
}

function writeText(text: string): void {
  if (text.length > room) spend(text.length);
  const at = begin(TEXT, 4 + text.length);
  const { bytes } = stack;
  let [all, done] = [0, 0];
  for (; done < text.length && done < SHORT; done++) {
    const code = text.charCodeAt(done);
    bytes[at + 4 + done] = code;
    all |= code;
  }
  if (all > 127 || done < text.length) {
    // On a desktop, each of the three bytes of half a pair is replaced.
    const whole = text.replace(/\p{Surrogate}/gu, "\ufffd\ufffd\ufffd");
    stack.extend(whole.length * 3);
    stack.end = at + 4 + textEncoder.encodeInto(whole, stack.bytes.subarray(at + 4)).written;
  }
  spend(stack.end - at - 4);
  finish(at);
}

function writeList(list: ArrayLike<unknown>, depth: number): void {
  const { length } = list;
  // A list of gaps takes no memory, however long it is, so it is refused before it is walked.
  if (length * 8 > room) spend(length * 8);
  const at = begin(LIST, 4);
  for (let place = 0; place < length; place++) write(list[place], depth);
  finish(at);
}

function writeRecord(record: Record<string, unknown>, depth: number): void {
  const at = begin(RECORD, 4);
  for (const key of Object.keys(record)) {
    const value = record[key];
    if (value === undefined) continue;
    writeText(key);
    write(value, depth);
  }
  finish(at);
}

function refuse(): never {
  throw new TypeError(
    "the engine takes numbers, text, arrays and plain objects, but no function, Map or Set",
  );
}

function writeObject(value: object, depth: number): void {
  if (isHandle(value)) {
    const at = begin(HANDLE, 9);
    stack.bytes[at] = kindOf(value);
    return writeWords(at + 1, indexOf(value), generationOf(value));
  }
  if (depth > DEEPEST) throw new RangeError("the value holds itself, or is over 400 deep");
  if (Array.isArray(value)) return writeList(value, depth);
  if (value instanceof Uint8Array) {
    spend(value.length);
    const at = begin(BYTES, 4 + value.length);
    stack.bytes.set(value, at + 4);
    return finish(at);
  }
  if (value instanceof TypedArray) return writeList(value, depth);
  if (value instanceof Map || value instanceof Set) refuse();
  if (value instanceof ArrayBuffer || value instanceof Error) refuse();
  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON === "function") write(toJSON.call(value), depth);
  else writeRecord(value as Record<string, unknown>, depth);
}

function write(value: unknown, depth: number): void {
  spend(8);
  if (value === null || value === undefined) begin(NIL, 0);
  else if (typeof value === "object") writeObject(value, depth + 1);
  else if (typeof value === "number") writeNumber(value);
  else if (typeof value === "string") writeText(value);
  else if (typeof value === "boolean") begin(value ? TRUE : FALSE, 0);
  else if (typeof value !== "bigint") refuse();
  else if (BigInt.asIntN(64, value) !== value)
    throw new RangeError("the BigInt needs over 64 bits");
  else writeWords(begin(INT, 8), Number(BigInt.asIntN(32, value)), Number(value >> 32n));
}

/** Puts a value on the stack. */
export function encode(value: unknown): void {
  // A getter or a `toJSON` may call the engine meanwhile.
  const outer = room;
  room = LARGEST;
  try {
    write(value, 0);
  } finally {
    room = outer;
  }
}

/** Puts a call's arguments on the stack as a list. */
export function encodeArguments(all: unknown[]): void {
  const at = begin(LIST, 4);
  for (const value of all) encode(value);
  finish(at);
}

/** Gives the object for a handle. It may call the engine. */
export type ObjectOf = (kind: number, index: number, generation: number) => object;

/** The place after the value that begins at a place of the stack. */
export function after(at: number): number {
  const tag = stack.bytes[at];
  if (tag >= TEXT) return at + 5 + stack.view.getUint32(at + 1, true);
  return at + (tag < INT ? 1 : tag === F32 ? 5 : tag === HANDLE ? 10 : 9);
}

function readInteger(at: number): number | bigint {
  const { view } = stack;
  const number = view.getInt32(at + 4, true) * WORD + view.getUint32(at, true);
  if (Math.abs(number) < EXACT) return number;
  const exact = view.getBigInt64(at, true);
  return exact >= -EXACT && exact <= EXACT ? number : exact;
}

function readText(start: number, end: number): string {
  const { bytes } = stack;
  // Longer text that was joined by a loop would be a chain of its pieces.
  if (end - start <= SHORT / 2) {
    let [text, at] = ["", start];
    while (at < end && bytes[at] < 128) text += String.fromCharCode(bytes[at++]);
    if (at === end) return text;
  }
  return textDecoder.decode(bytes.subarray(start, end));
}

function readRecord(start: number, end: number, objectOf: ObjectOf): object {
  const record: Record<string, unknown> = {};
  for (let at = start; at < end; at = after(after(at))) {
    const key = readText(at + 5, after(at));
    const value = decode(after(at), objectOf);
    // Assigning would set the prototype for the key `__proto__`.
    if (!(key in record)) record[key] = value;
    else Object.defineProperty(record, key, { ...ORDINARY, value });
  }
  return record;
}

const ORDINARY = { writable: true, enumerable: true, configurable: true };

/** Reads the value at a place of the stack. */
export function decode(at: number, objectOf: ObjectOf): unknown {
  const { bytes, view } = stack;
  switch (bytes[at]) {
    case FALSE:
      return false;
    case TRUE:
      return true;
    case INT:
      return readInteger(at + 1);
    case F32:
      return view.getFloat32(at + 1, true);
    case F64:
      return view.getFloat64(at + 1, true);
    case HANDLE:
      return objectOf(bytes[at + 1], view.getInt32(at + 2, true), view.getInt32(at + 6, true));
    case TEXT:
      return readText(at + 5, after(at));
    case BYTES:
      return bytes.slice(at + 5, after(at));
    case LIST: {
      const list = [];
      for (let item = at + 5, end = after(at); item < end; item = after(item)) {
        list.push(decode(item, objectOf));
      }
      return list;
    }
    case RECORD:
      return readRecord(at + 5, after(at), objectOf);
    default:
      return null;
  }
}
