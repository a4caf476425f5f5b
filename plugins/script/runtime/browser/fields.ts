// Copies of the fields of nodes that scripts use most, so that `node.x += 1` makes no call into the
// engine. They are read a block at a time. Before the engine next runs, `handBack` writes the changed
// ones in bulk and marks all as out of date, so nothing can tell that they were copies.

import { HandleFields, NodeSlot } from "./handles";
import { limits } from "./limits";
import { mailbox } from "./mailbox";
import { plugin } from "./plugin";

const BLOCK = 128;
/** So many nodes are read one by one first, since a script that uses a few needs none of their neighbours. */
const SINGLE_READS = 16;
const MOST_IN_A_WRITE = 2048;
/** Up to here, a JIT compiler keeps a number unboxed. */
const LAST_STAMP = (1 << 30) - 4;

const { indexOf, generationOf } = HandleFields;
const { of: slotOf, set: setSlot } = NodeSlot;

/** A node's slot is its handle's index plus 1. Slot 0 never has a copy that is up to date. */
const slots = {
  owners: [] as (object | undefined)[],
  /** That of each owner's handle, or 0. */
  generations: new Int32Array(BLOCK),
  /** The stamp of a copy that is up to date. One that has been changed has the next. */
  stamp: 2,
  isInUse: false,
};
/** The slots that are being read. */
const batch = new Int32Array(BLOCK);

function evict(slot: number): void {
  const owner = slots.owners[slot];
  if (owner !== undefined) setSlot(owner, 0);
  slots.owners[slot] = undefined;
  slots.generations[slot] = 0;
}

function grown<T extends Int32Array | Float32Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

function claim(node: object): number {
  const slot = indexOf(node) + 1;
  if (slot >= slots.generations.length) {
    const count = Math.ceil((slot * 1.5) / BLOCK) * BLOCK;
    slots.generations = grown(slots.generations, count);
    for (const field of FIELDS) field.grow(count);
  }
  while (slots.owners.length <= slot) slots.owners.push(undefined);
  evict(slot);
  slots.owners[slot] = node;
  slots.generations[slot] = generationOf(node);
  setSlot(node, slot);
  return slot;
}

export class Field {
  /** Its number in `src/browser/fields.rs`. */
  readonly #number: number;
  /** Its key in files. */
  readonly key: string;
  /** How many floats it has. */
  readonly width: number;
  values: Float32Array;
  #stamps = new Int32Array(BLOCK);
  #changed = new Int32Array(BLOCK);
  #changes = 0;
  #reads = 0;

  constructor(number: number, key: string, width: number) {
    this.#number = number;
    this.key = key;
    this.width = width;
    this.values = new Float32Array(BLOCK * width);
  }

  grow(count: number): void {
    this.values = grown(this.values, count * this.width);
    this.#stamps = grown(this.#stamps, count);
    this.#changed = grown(this.#changed, count);
  }

  /** The slot with an up-to-date copy for a node, or 0 if the node has been freed. */
  slotFor(node: object): number {
    const slot = slotOf(node);
    return this.#stamps[slot] >= slots.stamp ? slot : this.#load(node);
  }

  noteChange(slot: number): void {
    if (this.#stamps[slot] !== slots.stamp) return;
    this.#stamps[slot] = slots.stamp + 1;
    this.#changed[this.#changes++] = slot;
  }

  /** Has the engine fill in the floats after the handles in the mailbox, and gives their place. */
  #read(count: number): number {
    mailbox.guard(plugin.readField, this.#number, count);
    return (mailbox.reserve(count * 16) >>> 2) + count * 2;
  }

  #store(slot: number, from: number): void {
    const { values, width } = this;
    values[slot * width] = mailbox.floats[from];
    if (width === 2) values[slot * 2 + 1] = mailbox.floats[from + 1];
    this.#stamps[slot] = slots.stamp;
  }

  #load(node: object): number {
    limits.beforeRead();
    slots.isInUse = true;
    if (slotOf(node) !== 0 && this.#reads++ >= SINGLE_READS) {
      this.#loadBlock(slotOf(node) & -BLOCK);
      return slotOf(node);
    }
    const start = mailbox.reserve(16) >>> 2;
    mailbox.words[start] = indexOf(node);
    mailbox.words[start + 1] = generationOf(node);
    const from = this.#read(1);
    if (Number.isNaN(mailbox.floats[from])) return 0;
    const slot = slotOf(node) || claim(node);
    this.#store(slot, from);
    return slot;
  }

  #loadBlock(first: number): void {
    const start = mailbox.reserve(BLOCK * 16) >>> 2;
    const { words } = mailbox;
    const { generations, stamp } = slots;
    const stamps = this.#stamps;
    let count = 0;
    for (let slot = first; slot < first + BLOCK; slot++) {
      if (generations[slot] === 0 || stamps[slot] >= stamp) continue;
      words[start + count * 2] = slot - 1;
      words[start + count * 2 + 1] = generations[slot];
      batch[count++] = slot;
    }
    for (let i = 0, from = this.#read(count); i < count; i++, from += this.width) {
      if (Number.isNaN(mailbox.floats[from])) evict(batch[i]);
      else this.#store(batch[i], from);
    }
  }

  #write(first: number, count: number): void {
    const start = mailbox.reserve(count * 16) >>> 2;
    const { words, floats } = mailbox;
    const { generations } = slots;
    const { values, width } = this;
    const changed = this.#changed;
    for (let i = 0, to = start + count * 2; i < count; i++, to += width) {
      const slot = changed[first + i];
      words[start + i * 2] = slot - 1;
      words[start + i * 2 + 1] = generations[slot];
      floats[to] = values[slot * width];
      if (width === 2) floats[to + 1] = values[slot * 2 + 1];
    }
    mailbox.guard(plugin.writeField, this.#number, count);
  }

  handBack(): void {
    for (let done = 0; done < this.#changes; done += MOST_IN_A_WRITE) {
      this.#write(done, Math.min(this.#changes - done, MOST_IN_A_WRITE));
    }
    this.#changes = this.#reads = 0;
    if (slots.stamp === LAST_STAMP) this.#stamps.fill(0);
  }
}

export const POSITION = new Field(0, "position", 2);
export const SCALE = new Field(1, "scale", 2);
export const SIZE = new Field(2, "size", 2);
export const ROTATION = new Field(3, "rotation", 1);
export const OPACITY = new Field(4, "opacity", 1);
const FIELDS = [POSITION, SCALE, SIZE, ROTATION, OPACITY];

/** The engine is about to run, and may read, move or free any node. */
export function handBack(): void {
  if (!slots.isInUse) return;
  for (const field of FIELDS) field.handBack();
  slots.stamp = slots.stamp === LAST_STAMP ? 2 : slots.stamp + 2;
  slots.isInUse = false;
}
