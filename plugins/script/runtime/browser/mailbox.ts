// Messages to and from the plugin. They are built and read in a stack of bytes, since making or
// reading one may take another, and are copied through the plugin's mailbox.

import { plugin } from "./plugin";

const FIRST_SIZE = 1 << 12;
const LARGEST_SPARE = 16 << 20;
/** A loop copies fewer bytes than this sooner than a view can be made. */
const SHORT = 96;

class Stack {
  bytes = new Uint8Array(FIRST_SIZE);
  view = new DataView(this.bytes.buffer);
  end = 0;

  /** Adds so many bytes, and gives the place of the first. */
  extend(length: number): number {
    const start = this.end;
    if (start + length > this.bytes.length) this.#resize((start + length) * 2);
    this.end = start + length;
    return start;
  }

  #resize(size: number): void {
    const bytes = new Uint8Array(size);
    bytes.set(this.bytes.subarray(0, this.end));
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }

  /** Drops what lies after a place. */
  cut(end: number): void {
    this.end = end;
    if (end === 0 && this.bytes.length > LARGEST_SPARE) this.#resize(FIRST_SIZE);
  }
}

export const stack = new Stack();

class Mailbox {
  bytes = new Uint8Array(0);
  words = new Int32Array(0);
  floats = new Float32Array(0);
  /** What was thrown out of the engine, as by a panic. After that the engine is never called again. */
  crash: { error: unknown } | undefined;

  /** Makes room for a message, and gives its address. The views are good until the engine next runs. */
  reserve(length: number): number {
    const address = this.guard(plugin.reserve, length, 0) >>> 0;
    // Views are emptied when the memory grows.
    if (this.bytes.length === 0) {
      const { buffer } = plugin.memory;
      this.bytes = new Uint8Array(buffer);
      this.words = new Int32Array(buffer);
      this.floats = new Float32Array(buffer);
    }
    return address;
  }

  /** Calls a function of the plugin. */
  guard<R>(call: (first: number, second: number) => R, first: number, second: number): R {
    if (this.crash !== undefined) throw this.crash.error;
    try {
      return call(first, second);
    } catch (error) {
      this.crash = { error };
      throw error;
    }
  }

  /** Sends what lies on the stack after a place, and gives its length. */
  send(start: number): number {
    const length = stack.end - start;
    const address = this.reserve(length);
    copy(stack.bytes, start, this.bytes, address, length);
    return length;
  }

  /** Puts a message on the stack, and gives its place. */
  receive(length: number): number {
    const address = this.reserve(length);
    const start = stack.extend(length);
    copy(this.bytes, address, stack.bytes, start, length);
    return start;
  }
}

function copy(from: Uint8Array, start: number, to: Uint8Array, at: number, length: number): void {
  if (length >= SHORT) to.set(from.subarray(start, start + length), at);
  else for (let i = 0; i < length; i++) to[at + i] = from[start + i];
}

export const mailbox = new Mailbox();
