import { decoratedFields, noted, placeHere } from "../decorated";
import { snakeCase } from "../names";
import type { Class } from "../registry";
import type { Component } from "./component";
import type { Gizmo } from "./editor";
import type { Game } from "./game";

/** A type of property that no class stands for. */
export class PropertyType {
  /** Keeps other objects from passing for one. */
  declare protected readonly type: never;
  /** @internal */
  readonly kind: "integer" | "path" | "part" | "choice" | "map";
  /** @internal */
  readonly detail: unknown;

  /** @internal */
  constructor(kind: PropertyType["kind"], detail?: unknown) {
    this.kind = kind;
    this.detail = detail;
  }
}

/**
 * `Number`, `Boolean`, `String`, `Vec2`, `Color`, `Node`, a component's class, a class with properties of
 * its own, or a `PropertyType`. `[Type]` is a list, and `() => Type` serves for a class that comes later.
 */
export type TypeOfProperty =
  | PropertyType
  | (abstract new () => unknown)
  | typeof AssetPath
  | (() => TypeOfProperty)
  | readonly [TypeOfProperty];

export interface PropertyOptions {
  /** Needed unless the default shows it. */
  type?: TypeOfProperty;
  /** A file cannot give less, and a tween is held there. */
  min?: number;
  max?: number;
  /** The same as `min` and `max`. */
  range?: readonly [number, number];
  /** Whether it is running state, which is saved but not listed for authors. */
  hidden?: boolean;
  /** How far the editor drags it. A number beyond can still be typed. */
  softRange?: readonly [number, number];
  /** The steps in which the editor drags it. */
  step?: number;
  /** Whether the editor gives its text several lines. */
  multiline?: boolean;
  /** Its handles in the editor's scene view. */
  gizmo?: Gizmo["kind"] | Gizmo | readonly Gizmo[];
}

/** A whole number. */
export const Integer: PropertyType = new PropertyType("integer");

/** The path of a prefab, for `instantiate`. */
export type Prefab = string;
export const Prefab: PropertyType = new PropertyType("path", "prefab");

/** The name of an atlas's frame, or of an animation. */
export const PartName: PropertyType = new PropertyType("part");

/** The path of a file. Use it as it is, or with a kind of asset: `AssetPath("image")`. */
export function AssetPath(kind: string): PropertyType {
  return new PropertyType("path", kind);
}

/** One of some words, or a member of an `enum`. Files give a member's name in snake case. */
export function Enum(...choices: string[] | [Record<string, string | number>]): PropertyType {
  const [first] = choices;
  // A numeric enum also maps each number back to its name.
  const members =
    typeof first === "object"
      ? Object.entries(first).filter(([name]) => Number.isNaN(Number(name)))
      : [];
  const words = members.map(([name, value]): [string, unknown] => [snakeCase(name), value]);
  for (const word of choices) if (typeof word === "string") words.push([word, word]);
  return new PropertyType("choice", new Map(words));
}

/** An object with any keys, whose values are of one type. */
export function Dictionary(type: TypeOfProperty): PropertyType {
  return new PropertyType("map", type);
}

/** Makes a field a property: a key in scene files, which is saved and can be tweened. `maxSpeed` is `max_speed` there. */
export function property(target: object, name: string): void;
export function property(
  type?: TypeOfProperty | PropertyOptions,
): (target: object, name: string) => void;
export function property(...given: unknown[]): ((target: object, name: string) => void) | void {
  const note = (options: PropertyOptions, target: object, name: string): void => {
    if (typeof target === "function")
      throw new TypeError(`the static field ${name} cannot be a property`);
    const fields = decoratedFields.get(target) ?? new Map();
    decoratedFields.set(target, fields.set(name, { options, ...placeHere() }));
  };
  const [first, name] = given;
  if (typeof name === "string") return note({}, first as object, name);
  const isOptions = given.length === 0 || (first as object | undefined)?.constructor === Object;
  return (target, key) =>
    note(isOptions ? (first ?? {}) : { type: first as TypeOfProperty }, target, key);
}

function noteClass(name: string, type: Class): void {
  if (noted.classes === undefined)
    throw new TypeError("a type can be defined only at the top of a script");
  noted.classes.push({ name, type, ...placeHere() });
}

/** Makes a class a component type. `name` is its `type` in scene files. */
export function component(name: string): (type: new () => Component) => void {
  if (typeof name !== "string" || name === "")
    throw new TypeError('give the type a name, as in @component("mover")');
  return (type) => noteClass(name, type);
}

/** Makes a class the game. */
export function game(type: new () => Game): void {
  noteClass("", type);
}
