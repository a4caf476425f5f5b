// Calls the page's functions for the game, and keeps their messages and answers until its next frame.
// Values cross in the encoding that plugin-api/reflect/src/encoding.rs describes.

const [NIL, FALSE, TRUE, INT, F32, F64, TEXT, BYTES, LIST, RECORD] = [
  0, 1, 2, 3, 4, 5, 7, 8, 9, 10,
];
const DEEPEST = 32;
const MOST_BYTES = 16 << 20;
/** A hidden page runs no frames, so its messages wait. */
const MOST_MESSAGES = 10_000;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * @param {Uint8Array} bytes
 * @param {(name: string) => Function} makeCallback
 */
function decode(bytes, makeCallback) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  /** @param {number} length */
  const skip = (length) => (at += length) - length;
  /** @returns {any} */
  const next = () => {
    const tag = view.getUint8(skip(1));
    if (tag <= TRUE) return tag === NIL ? null : tag === TRUE;
    if (tag === F32) return view.getFloat32(skip(4), true);
    if (tag === F64) return view.getFloat64(skip(8), true);
    if (tag === INT) {
      const whole = view.getBigInt64(skip(8), true);
      return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
    }
    const length = view.getUint32(skip(4), true);
    if (tag === TEXT) return decoder.decode(bytes.subarray(skip(length), at));
    if (tag === BYTES) return bytes.slice(skip(length), at);
    const items = [];
    for (const end = at + length; at < end;) items.push(tag === LIST ? next() : [next(), next()]);
    if (tag === LIST) return items;
    const isCallback = items.length === 1 && items[0][0] === "$callback";
    return isCallback ? makeCallback(String(items[0][1])) : Object.fromEntries(items);
  };
  return next();
}

/**
 * What a value stands for as data. As in JSON, that is an object's own properties.
 * @param {any} value
 */
function asData(value) {
  if (value instanceof Error) return { ...value, name: value.name, message: value.message };
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof Map) return Object.fromEntries(value);
  const isNumbers = ArrayBuffer.isView(value) && !(value instanceof Uint8Array);
  if (value instanceof Set || isNumbers) return Array.from(/** @type {any} */ (value));
  return typeof value?.toJSON === "function" ? value.toJSON() : value;
}

/**
 * A function, and an object inside itself, become nothing.
 * @param {unknown} whole
 */
function encode(whole) {
  let view = new DataView(new ArrayBuffer(256));
  let length = 0;
  /**
   * Writes a tag, and gives the place of the room after it.
   * @param {number} tag
   * @param {number} room
   */
  const add = (tag, room) => {
    const at = length;
    length += 1 + room;
    if (length > MOST_BYTES) throw new Error(`the value is larger than ${MOST_BYTES >> 20} MiB`);
    if (length > view.byteLength) {
      const larger = new Uint8Array(2 * length);
      larger.set(new Uint8Array(view.buffer));
      view = new DataView(larger.buffer);
    }
    view.setUint8(at, tag);
    return at + 1;
  };
  /**
   * @param {unknown} given
   * @param {unknown[]} outer
   */
  const write = (given, outer) => {
    const value = outer.includes(given) ? null : asData(given);
    const isBig = typeof value === "bigint";
    if (typeof value === "boolean") {
      add(value ? TRUE : FALSE, 0);
    } else if (isBig ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value)) {
      const at = add(INT, 8);
      view.setBigInt64(at, BigInt(value), true);
    } else if (isBig || typeof value === "number") {
      const at = add(F64, 8);
      view.setFloat64(at, Number(value), true);
    } else if (typeof value === "string" || value instanceof Uint8Array) {
      const content = typeof value === "string" ? encoder.encode(value) : value;
      const at = add(content === value ? BYTES : TEXT, 4 + content.length);
      view.setUint32(at, content.length, true);
      new Uint8Array(view.buffer).set(content, at + 4);
    } else if (typeof value === "object" && value !== null) {
      // The answer and a message's list are two levels of their own.
      if (outer.length >= DEEPEST + 3) throw new Error(`the value nests more than ${DEEPEST} deep`);
      const [at, inner] = [add(Array.isArray(value) ? LIST : RECORD, 4), [...outer, given]];
      if (Array.isArray(value)) for (const item of value) write(item, inner);
      // With sorted keys, a recording has it as readable JSON.
      else
        for (const key of Object.keys(value).sort())
          [key, value[key]].forEach((it) => write(it, inner));
      view.setUint32(at, length - at - 4, true);
    } else {
      add(NIL, 0);
    }
  };
  write(whole, []);
  return new Uint8Array(view.buffer, 0, length);
}

/** @param {any} thrown */
function describe(thrown) {
  try {
    if (typeof thrown?.message === "string") return thrown.message || String(thrown);
    return typeof thrown === "object" ? JSON.stringify(thrown) : String(thrown);
  } catch {
    return "it failed";
  }
}

/**
 * Gives what a dotted name leads to, and what that is a property of.
 * @param {string} name
 * @returns {[any, any]}
 */
function find(name) {
  /** @type {[any, any]} */
  let found = [globalThis, undefined];
  for (const part of name.split(".")) found = [found[0]?.[part], found[0]];
  return found;
}

/**
 * @param {string} name
 * @param {unknown[]} values
 */
function call(name, values) {
  const [found, owner] = find(name);
  if (typeof found !== "function") throw new Error("the page has no such function");
  return Reflect.apply(found, owner, values);
}

/** @param {import("../../host/web/page/plugin.js").Page} page */
export default (page) => {
  /** @type {{ message: Uint8Array[], answer: Uint8Array[] }} */
  const waiting = { message: [], answer: [] };
  /** @type {Uint8Array | undefined} */
  let answer;

  /**
   * @param {string} name
   * @param {unknown[]} values
   */
  const send = (name, ...values) => {
    if (waiting.message.length >= MOST_MESSAGES) {
      throw new Error(`${MOST_MESSAGES} messages are waiting for the game already`);
    }
    waiting.message.push(encode({ value: { arguments: values, name: String(name) } }));
    page.wake();
  };
  page.api.send = send;

  /** @type {(name: string) => (...values: unknown[]) => void} */
  const makeCallback =
    (name) =>
    (...values) => {
      // An SDK does not expect its callback to throw.
      try {
        send(name, ...values);
      } catch (thrown) {
        console.error(`the callback "${name}" did not reach the game: ${describe(thrown)}`);
      }
    };

  /** @type {(name: string, values: unknown[], request: number) => Promise<void>} */
  const makeRequest = async (name, values, request) => {
    let ended;
    try {
      ended = encode({ value: { name, request, value: await call(name, values) } });
    } catch (thrown) {
      ended = encode({ value: { error: `${name}: ${describe(thrown)}`, name, request } });
    }
    waiting.answer.push(ended);
    page.wake();
  };

  /** @type {(kind: string, name: string, values: unknown[], request: number) => Uint8Array | undefined} */
  const answerTo = (kind, name, values, request) => {
    if (kind === "message" || kind === "answer") return waiting[kind].shift();
    if (kind === "request") return void makeRequest(name, values, request);
    try {
      if (kind === "has") return find(name)[0] == null ? undefined : encode({ value: true });
      const value = kind === "get" ? find(name)[0] : call(name, values);
      return value instanceof Promise ? undefined : encode({ value });
    } catch (thrown) {
      return kind === "has" ? undefined : encode({ error: describe(thrown) });
    }
  };

  return {
    /** @type {(pointer: number, length: number) => number} */
    ask_page(pointer, length) {
      const [kind, name, values, request] = decode(page.bytes(pointer, length), makeCallback);
      answer = answerTo(kind, name, values, request);
      return answer?.length ?? 0;
    },
    /** @param {number} pointer */
    take_answer(pointer) {
      if (answer) page.bytes(pointer, answer.length).set(answer);
      answer = undefined;
    },
  };
};
