/** Something that the engine holds, such as a node or a texture. */
export class Handle {
  /** Keeps other objects from passing for a handle. */
  declare protected readonly handle: never;
}
