// The component types by name, and the game: what the API needs to know of the classes in use.

import type { AnyComponent } from "./api/component";
import { type Codec, recordCodec } from "./codecs";
import { host } from "./native";

export type Class = abstract new () => object;

/** The name of each class that is a component type. */
export const typeNames = new WeakMap<Class, string>();
/** For each type, how its properties are given. A script's type is entered when it is defined. */
export const propertyCodecs = new Map<string, Codec>();
/** The names of the scripts' types that another type extends. */
export const extendedTypes = new Set<string>();
/** The instances of each of the scripts' types, with gaps. */
export const instances = new Map<string, (AnyComponent | undefined)[]>();
export const current: {
  game: object | undefined;
  /** What the constructor that is about to run must take for `this`. */
  constructing: object | undefined;
} = { game: undefined, constructing: undefined };

export function typeNameOf(type: Class | string): string {
  const name = typeof type === "string" ? type : typeNames.get(type);
  if (name !== undefined) return name;
  throw new TypeError(
    `${(type as Class | undefined)?.name} is no component type; give its class a @component`,
  );
}

export function propertyCodec(type: string): Codec {
  let codec = propertyCodecs.get(type);
  if (codec === undefined) {
    codec = recordCodec(host.componentType(type).fields, `${type} property`);
    propertyCodecs.set(type, codec);
  }
  return codec;
}

/** Runs a class's field initialisers and its constructor on an object that is there already. */
export function construct(type: Class, object: object): void {
  current.constructing = object;
  try {
    Reflect.construct(type, []);
  } finally {
    current.constructing = undefined;
  }
}

/** For the constructors of `Component` and `Game`. */
export function objectUnderConstruction(advice: string): object {
  const object = current.constructing;
  current.constructing = undefined;
  if (object === undefined) throw new TypeError(`only the engine can make one; ${advice}`);
  return object;
}
