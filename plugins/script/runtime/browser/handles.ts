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

/** Where the copies of a node's fields are kept, or 0 if it has none. */
export class NodeSlot extends Existing {
  #slot = 0;

  static of(this: void, node: object): number {
    return (node as NodeSlot).#slot;
  }

  static set(this: void, node: object, slot: number): void {
    (node as NodeSlot).#slot = slot;
  }
}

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
  return kind === NODE ? new NodeSlot(handle) : handle;
}
