// What the decorators have noted, for the loader to make types of.

import type { PropertyOptions } from "./api/decorators";
import { stackHere } from "./owners";
import type { Class } from "./registry";

/** Where a decorator stands. */
export interface Place {
  module: string;
  stack: string;
}

export interface DecoratedClass extends Place {
  /** The component type's name, or empty for the game. */
  name: string;
  type: Class;
}

export interface DecoratedField extends Place {
  options: PropertyOptions;
}

export const noted: {
  /** The module that is running. */
  module: string;
  /** Undefined while no program is being loaded. */
  classes: DecoratedClass[] | undefined;
} = { module: "", classes: [] };

/** The properties that each prototype declares itself. */
export const decoratedFields = new WeakMap<object, Map<string, DecoratedField>>();

export function placeHere(): Place {
  return { module: noted.module, stack: stackHere() };
}

/** An error that is reported at a decorator. */
export function errorAt(place: Place, message: string): Error {
  return Object.defineProperty(new TypeError(message), "stack", { value: place.stack });
}
