import { host } from "../native";
import type { Node } from "./node";

/** `position`, `scale` and `size` have two numbers for each node. A flag is 1 or 0. */
export type ListField =
  | "position"
  | "scale"
  | "size"
  | "rotation"
  | "opacity"
  | "z"
  | "visible"
  | "active";

/** Many nodes, whose fields are read and written in one call. */
export class NodeList {
  readonly nodes: readonly Node[];
  readonly #packed: Uint8Array;

  constructor(nodes: readonly Node[]) {
    this.nodes = Object.freeze([...nodes]);
    this.#packed = host.pack(nodes);
  }

  get(field: ListField): Float32Array {
    return new Float32Array(host.getMany(this.#packed, field).buffer);
  }

  set(field: ListField, values: Float32Array | readonly number[]): void {
    const floats = values instanceof Float32Array ? values : new Float32Array(values);
    host.setMany(
      this.#packed,
      field,
      new Uint8Array(floats.buffer, floats.byteOffset, floats.byteLength),
    );
  }
}
