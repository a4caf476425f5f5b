// What the decorators have noted, for the loader to make types of.

import type { PropertyOptions } from "./api/decorators";
import type { Class } from "./registry";
import { stackHere } from "./thrown";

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

/** The editor's extensions, of every version of every module. A name is a title. */
export const extensions: DecoratedClass[] = [];

/** The editor's commands that each prototype declares. */
export const commands = new WeakMap<
  object,
  { title: string; shortcut: string; method: string }[]
>();

export function placeHere(): Place {
  return { module: noted.module, stack: stackHere() };
}

/** An error that is reported at a decorator. */
export function errorAt(place: Place, message: string): Error {
  return Object.defineProperty(new TypeError(message), "stack", { value: place.stack });
}
