// Copies of the fields of nodes that scripts use most, so that `node.x += 1` makes no call into the
// engine. They are read a block at a time. Before the engine next runs, `handBack` writes the changed
// ones in bulk and marks all as out of date, so nothing can tell that they were copies.

import { Copy, HandleFields, NO_COPY, NodeCopies } from "./handles";
import { limits } from "./limits";
import { mailbox } from "./mailbox";
import { plugin } from "./plugin";

const BLOCK = 256;
/** So many nodes are read one by one first, since a script that uses a few needs none of their neighbours. */
const SINGLE_READS = 16;
/** A pass over more nodes than this hands them back as it goes, while the processor's cache has them. */
const MOST_IN_A_PASS = 2048;
/** Up to here, a JIT compiler keeps a number unboxed. */
const LAST_STAMP = (1 << 30) - 4;

const { indexOf, generationOf } = HandleFields;

/** The copies that are being read or written. */
const batch = Array.from({ length: BLOCK }, () => NO_COPY);
let isInUse = false;

/** Puts the handles of so many of `batch` in the mailbox, and gives the place for their floats. */
function sendHandles(count: number): number {
  const start = mailbox.reserve(count * 16) >>> 2;
  const { words } = mailbox;
  for (let i = 0; i < count; i++) {
    const copy = batch[i];
    words[start + i * 2] = copy.index;
    words[start + i * 2 + 1] = copy.generation;
  }
  return start + count * 2;
}

export class Field {
  /** Its number in `src/browser/fields.rs`. */
  readonly #number: number;
  /** Its key in files. */
  readonly key: string;
  /** How many floats it has. */
  readonly #width: number;
  readonly copyOf: (node: object) => Copy;
  /** A copy with this stamp is up to date. To change one, give it the next stamp. */
  stamp = 2;
  /** By the index of each node's handle. */
  readonly #copies: Copy[] = [];
  /** Those that are up to date are the first `#count` of these. */
  readonly #loaded: Copy[] = [];
  #count = 0;
  /** The block that would be read next in a pass over the nodes in order. */
  #nextBlock = 0;

  constructor(number: number, key: string, width: number) {
    this.#number = number;
    this.key = key;
    this.#width = width;
    this.copyOf = NodeCopies.ACCESS[key][0] as Field["copyOf"];
  }

  /** Gives a node's copy, which is then up to date unless the node has been freed. */
  load(node: object): Copy {
    limits.beforeRead();
    isInUse = true;
    const copy = this.copyOf(node);
    if (copy === NO_COPY) return this.#add(node);
    if (this.#count >= SINGLE_READS) {
      this.#readBlock(copy.index & -BLOCK);
    } else {
      batch[0] = copy;
      this.#read(1);
    }
    return copy;
  }

  #add(node: object): Copy {
    const copy = new Copy();
    copy.index = indexOf(node);
    copy.generation = generationOf(node);
    batch[0] = copy;
    this.#read(1);
    if (copy.stamp < this.stamp) return copy;
    while (this.#copies.length < copy.index) this.#copies.push(NO_COPY);
    if (copy.index < this.#copies.length) this.#forget(copy.index);
    this.#copies[copy.index] = copy;
    return NodeCopies.ACCESS[this.key][1](node as NodeCopies, copy);
  }

  /** Its node has been freed. It must stay out of date when the stamps begin again. */
  #forget(index: number): void {
    this.#copies[index].stamp = 0;
    this.#copies[index] = NO_COPY;
  }

  #readBlock(first: number): void {
    if (first === this.#nextBlock && this.#count >= MOST_IN_A_PASS) this.handBack();
    this.#nextBlock = first + BLOCK;
    const copies = this.#copies;
    const { stamp } = this;
    let count = 0;
    for (let at = first, end = Math.min(first + BLOCK, copies.length); at < end; at++) {
      const copy = copies[at];
      if (copy !== NO_COPY && copy.stamp < stamp) batch[count++] = copy;
    }
    this.#read(count);
  }

  #read(count: number): void {
    let from = sendHandles(count);
    // That leaves the mailbox where it is, but the memory may grow.
    mailbox.guard(plugin.readField, this.#number, count);
    mailbox.reserve(count * 16);
    const { floats } = mailbox;
    const { stamp } = this;
    const width = this.#width;
    const loaded = this.#loaded;
    let end = this.#count;
    for (let i = 0; i < count; i++, from += width) {
      const copy = batch[i];
      const first = floats[from];
      if (Number.isNaN(first)) {
        if (this.#copies[copy.index] === copy) this.#forget(copy.index);
        continue;
      }
      copy.first = first;
      copy.last = floats[from + width - 1];
      copy.stamp = stamp;
      loaded[end++] = copy;
    }
    this.#count = end;
  }

  #write(count: number): void {
    let to = sendHandles(count);
    const { floats } = mailbox;
    const width = this.#width;
    for (let i = 0; i < count; i++, to += width) {
      const copy = batch[i];
      floats[to + width - 1] = copy.last;
      floats[to] = copy.first;
    }
    mailbox.guard(plugin.writeField, this.#number, count);
  }

  handBack(): void {
    const { stamp } = this;
    const loaded = this.#loaded;
    const end = this.#count;
    if (end === 0) return;
    let count = 0;
    for (let i = 0; i < end; i++) {
      const copy = loaded[i];
      if (copy.stamp > stamp) batch[count++] = copy;
      if (count < BLOCK) continue;
      this.#write(count);
      count = 0;
    }
    if (count > 0) this.#write(count);
    this.#count = 0;
    if ((this.stamp += 2) < LAST_STAMP) return;
    for (const copy of this.#copies) copy.stamp = 0;
    this.stamp = 2;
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
  if (!isInUse) return;
  for (const field of FIELDS) field.handBack();
  isInUse = false;
}
