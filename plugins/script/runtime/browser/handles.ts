// The objects that stand for the engine's handles. What they hold is out of scripts' reach.

export const NODE = 0;
export const COMPONENT = 1;
export const ACTION = 2;

/** A class that extends this one puts its private fields on an object that is there already. */
class Existing {
  constructor(object: object) {
    return object;
  }
}

export class HandleFields extends Existing {
  readonly #kind: number;
  readonly #index: number;
  readonly #generation: number;

  constructor(object: object, kind: number, index: number, generation: number) {
    super(object);
    this.#kind = kind;
    this.#index = index;
    this.#generation = generation;
  }

  static isOn(this: void, object: object): boolean {
    return #kind in object;
  }

  static kindOf(this: void, handle: object): number {
    return (handle as HandleFields).#kind;
  }

  static indexOf(this: void, handle: object): number {
    return (handle as HandleFields).#index;
  }

  static generationOf(this: void, handle: object): number {
    return (handle as HandleFields).#generation;
  }
}

/** One field of one node, as `fields.ts` keeps it. A JIT compiler reads this sooner than a typed array. */
export class Copy {
  stamp = 0;
  first = NaN;
  /** Of no use if the field has one float. */
  last = NaN;
  index = 0;
  generation = 0;
}

/** Stands in for each copy that a node has not needed yet. It is never up to date. */
export const NO_COPY = new Copy();

/** Each field has functions of its own, so that each stays as simple as can be. */
export class NodeCopies extends Existing {
  #position = NO_COPY;
  #scale = NO_COPY;
  #size = NO_COPY;
  #rotation = NO_COPY;
  #opacity = NO_COPY;

  static readonly ACCESS: Record<string, CopyAccess> = {
    position: [(node) => node.#position, (node, copy) => (node.#position = copy)],
    scale: [(node) => node.#scale, (node, copy) => (node.#scale = copy)],
    size: [(node) => node.#size, (node, copy) => (node.#size = copy)],
    rotation: [(node) => node.#rotation, (node, copy) => (node.#rotation = copy)],
    opacity: [(node) => node.#opacity, (node, copy) => (node.#opacity = copy)],
  };
}

type CopyAccess = [(node: NodeCopies) => Copy, (node: NodeCopies, copy: Copy) => Copy];

const constructors = new WeakMap<object, new () => object>();

/** An object from a constructor has room for its fields inside it, unlike one from `Object.create`. */
function create(prototype: object): object {
  let make = constructors.get(prototype);
  if (make === undefined) {
    make = function () {} as unknown as new () => object;
    make.prototype = prototype;
    constructors.set(prototype, make);
  }
  return new make();
}

export function createHandle(
  prototype: object,
  kind: number,
  index: number,
  generation: number,
): object {
  const handle = new HandleFields(create(prototype), kind, index, generation);
  return kind === NODE ? new NodeCopies(handle) : handle;
}
