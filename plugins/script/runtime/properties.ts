// The properties of scripts' classes: their schemas, and their values as the engine has them.

import { AnyComponent } from "./api/component";
import {
  AssetPath,
  type PropertyOptions,
  type PropertyType,
  type TypeOfProperty,
} from "./api/decorators";
import type { Gizmo } from "./api/editor";
import { Color, type ColorLike, Vec2, type Vec2Like } from "./api/maths";
import { Node } from "./api/node";
import { type Codec, mapValues } from "./codecs";
import { type DecoratedField, decoratedFields, errorAt } from "./decorated";
import { snakeCase } from "./names";
import { host } from "./native";
import { type Class, extendedTypes, typeNames } from "./registry";
import type { Entries, Field, Schema } from "./schema";

interface Kind extends Codec {
  schema: Schema;
  assetKind?: string;
  /** Finishes a value that was read, once all the nodes of its file have their components. */
  resolve?: (value: unknown) => unknown;
}

export interface Member extends Codec {
  /** Its name in scripts. The field has its name in files. */
  name: string;
  field: Field;
  resolve?: (value: unknown) => unknown;
}

function mismatch(wanted: string, found: unknown): TypeError {
  const shown =
    typeof found === "string" ? `"${found}"` : Object(found) === found ? "an object" : found;
  return new TypeError(`expected ${wanted}, found ${shown as string}`);
}

function plain(schema: Schema, type: string, wanted: string, none?: unknown): Kind {
  const check = (value: unknown): unknown => {
    if (typeof (value ?? none) !== type) throw mismatch(wanted, value);
    return value ?? none;
  };
  return { schema, read: check, write: check };
}

function handle(schema: Schema, type: Class, wanted: string): Kind {
  const check = (value: unknown): unknown => {
    if ((value ?? null) !== null && !(value instanceof type)) throw mismatch(wanted, value);
    return value ?? null;
  };
  return { schema, read: check, write: check };
}

/** The engine knows no subclasses, so it is given the node, and the component is looked for here. */
function anySubclass(type: abstract new () => AnyComponent): Kind {
  const { schema, read, write } = BY_CLASS.get(Node) as Kind;
  const isFound = (value: unknown): value is AnyComponent => value instanceof type;
  return {
    schema,
    read(raw) {
      const node = read(raw) as Node | null;
      return node?.isValid ? (node.getComponent(type) ?? node) : null;
    },
    write(value) {
      if (isFound(value)) return value.isValid ? value.node : null;
      return write(value);
    },
    resolve(value) {
      if (!(value instanceof Node)) return value;
      const found = value.isValid ? value.getComponent(type) : undefined;
      if (found === null) throw new TypeError(`node "${value.name}" has no ${type.name}`);
      return found ?? null;
    },
  };
}

const NUMBER = plain({ type: "float" }, "number", "a number", 0);
const toWhole = (value: unknown): number => Math.round(NUMBER.read(value) as number);
const toVector = (value: unknown): Vec2 => Vec2.from((value ?? 0) as Vec2Like);
const toColor = (value: unknown): Color => Color.from((value ?? Color.WHITE) as ColorLike);

const BY_CLASS = new Map<unknown, Kind>([
  [Number, NUMBER],
  [Boolean, plain({ type: "bool" }, "boolean", "true or false", false)],
  [String, plain({ type: "text" }, "string", "text", "")],
  [Vec2, { schema: { type: "point" }, read: toVector, write: (it) => toVector(it).toJSON() }],
  [Color, { schema: { type: "color" }, read: toColor, write: (it) => toColor(it).toJSON() }],
  [Node, handle({ type: "node" }, Node, "a node")],
]);

function list(of: Kind): Kind {
  const over = (all: unknown, change: Codec["read"]): unknown[] => {
    if (!Array.isArray(all)) throw mismatch("a list", all);
    return all.map(change);
  };
  return {
    schema: { type: "list", of: of.schema, length: null },
    assetKind: of.assetKind,
    read: (raw) => over(raw, (it) => of.read(it)),
    write: (value) => over(value ?? [], (it) => of.write(it)),
    resolve: of.resolve && ((value) => over(value ?? [], (it) => of.resolve?.(it))),
  };
}

function choice(values: Map<string, unknown>): Kind {
  const words = [...values.keys()];
  return {
    schema: { type: "choice", words },
    read(word) {
      if (!values.has(word as string))
        throw new TypeError(host.unknown("choice", String(word), words));
      return values.get(word as string);
    },
    write(value) {
      const word =
        (value ?? null) === null ? words[0] : words.find((it) => values.get(it) === value);
      if (word === undefined) throw mismatch(`one of ${words.join(", ")}`, value);
      return word;
    },
  };
}

function record(members: Member[], make: () => object): Kind {
  const late = members.filter((member) => member.resolve);
  return {
    schema: { type: "record", fields: members.map((member) => member.field) },
    read: (raw) => assign(fillBlanks(make(), members), members, raw as Entries, "key"),
    write: (value) => valuesOf((value ?? make()) as object, members),
    resolve: late.length > 0 ? (value) => value && resolveAll(value as object, late) : undefined,
  };
}

function described({ kind, detail }: PropertyType, depth: number): Kind {
  switch (kind) {
    case "integer": {
      const max = Number.MAX_SAFE_INTEGER;
      return { schema: { type: "int", min: -max, max }, read: toWhole, write: toWhole };
    }
    case "path":
      return { ...plain({ type: "path" }, "string", "a path", ""), assetKind: detail as string };
    case "part":
      return plain({ type: "part" }, "string", "a name", "");
    case "choice":
      return choice(detail as Map<string, unknown>);
    default: {
      const of = kindOf(detail as TypeOfProperty, depth);
      return {
        schema: { type: "map", of: of.schema },
        assetKind: of.assetKind,
        read: (raw) => mapValues(raw, (it) => of.read(it)),
        write: (value) => mapValues(value ?? {}, (it) => of.write(it)),
        resolve: of.resolve && ((value) => mapValues(value ?? {}, (it) => of.resolve?.(it))),
      };
    }
  }
}

function kindOf(type: TypeOfProperty, depth: number): Kind {
  if (type === undefined) throw new TypeError("its type is not there yet; give it as `() => Type`");
  if (depth > 32) throw new TypeError("a record cannot hold its own type");
  if (type === AssetPath) return described(AssetPath(""), depth);
  if (Array.isArray(type)) return list(kindOf((type as [TypeOfProperty])[0], depth + 1));
  if (typeof type !== "function") return described(type as PropertyType, depth + 1);
  if (!("prototype" in type)) return kindOf((type as () => TypeOfProperty)(), depth + 1);
  const known = BY_CLASS.get(type);
  if (known !== undefined) return known;
  if (type.prototype instanceof AnyComponent) {
    const of = typeNames.get(type as Class);
    if (of === undefined || extendedTypes.has(of)) return anySubclass(type as typeof AnyComponent);
    return handle({ type: "component", of }, AnyComponent, `a ${of}`);
  }
  const make = (): object => Reflect.construct(type, []) as object;
  const members = membersOf(make(), depth + 1);
  if (members.length === 0) throw new TypeError(`${type.name} has no @property`);
  return record(members, make);
}

/** The kind that a default value shows. */
function kindLike(value: unknown, depth: number): Kind {
  if ((value ?? null) === null || (Array.isArray(value) && value.length === 0)) {
    throw new TypeError(
      "its default does not show its type; give that, as in @property(Node) or @property([Number])",
    );
  }
  if (Array.isArray(value)) return list(kindLike(value[0], depth + 1));
  const type = (value as object).constructor;
  if (type !== Object) return kindOf(type as Class, depth);
  const entries = Object.entries(value as Entries);
  const members = entries.map(([name, it]) => member(name, kindLike(it, depth + 1), it, {}, ""));
  const make = () => Object.fromEntries(members.map((it) => [it.name, it.read(it.field.default)]));
  return record(members, make);
}

function gizmoEntries(given: Gizmo["kind"] | Gizmo): Entries {
  const { kind, fromCorner, when, ...others }: Gizmo =
    typeof given === "string" ? { kind: given } : given;
  return {
    ...Object.fromEntries(Object.entries(others).map(([key, it]) => [key, snakeCase(it ?? "")])),
    kind,
    from_corner: fromCorner,
    when: when && snakeCase(when[0]),
    one_of: when?.slice(1).map(String),
  };
}

function member(
  name: string,
  kind: Kind,
  initial: unknown,
  options: PropertyOptions,
  doc: string,
): Member {
  const { min = options.range?.[0], max = options.range?.[1], hidden } = options;
  // A tween may overshoot, so what comes from outside is held in range and not refused.
  const clamp = (raw: unknown): unknown => {
    if (Array.isArray(raw)) return raw.map(clamp);
    return typeof raw === "number"
      ? Math.min(Math.max(raw, min ?? -Infinity), max ?? Infinity)
      : raw;
  };
  const { schema, assetKind } = kind;
  return {
    name,
    field: {
      name: snakeCase(name),
      schema,
      doc,
      default: kind.write(initial),
      hidden,
      min,
      max,
      asset_kind: assetKind,
      soft_min: options.softRange?.[0],
      soft_max: options.softRange?.[1],
      step: options.step,
      multiline: options.multiline,
      gizmos: options.gizmo && [options.gizmo].flat().map(gizmoEntries),
    },
    read: (raw) => kind.read((min ?? max) === undefined ? raw : clamp(raw)),
    write: (value) => kind.write(value),
    resolve: kind.resolve,
  };
}

/** The properties of an object's class, whose defaults are the object's values. */
export function membersOf(fresh: object, depth = 0): Member[] {
  const declared = new Map<string, [string, DecoratedField]>();
  const gather = (prototype: object | null): void => {
    if (prototype === null) return;
    gather(Object.getPrototypeOf(prototype) as object | null);
    for (const [name, it] of decoratedFields.get(prototype) ?? [])
      declared.set(name, [prototype.constructor.name, it]);
  };
  gather(Object.getPrototypeOf(fresh) as object);
  return [...declared].map(([name, [owner, decorated]]) => {
    const { options, module } = decorated;
    const initial = (fresh as Entries)[name];
    try {
      const kind =
        "type" in options
          ? kindOf(options.type as TypeOfProperty, depth)
          : kindLike(initial, depth);
      return member(name, kind, initial, options, host.docs(module)[`${owner}.${name}`] ?? "");
    } catch (error) {
      throw depth > 0 ? error : errorAt(decorated, `${owner}.${name}: ${(error as Error).message}`);
    }
  });
}

function named<R>(member: Member, body: () => R): R {
  try {
    return body();
  } catch (error) {
    if (error instanceof TypeError) error.message = `${member.field.name}: ${error.message}`;
    throw error;
  }
}

export function memberAt(members: Member[], key: string, what: string): Member {
  const found = members.find((member) => member.field.name === key);
  if (found !== undefined) return found;
  throw new TypeError(
    host.unknown(
      what,
      key,
      members.map((member) => member.field.name),
    ),
  );
}

export function valueOf(object: object, member: Member): unknown {
  return named(member, () => member.write((object as Entries)[member.name]));
}

export function valuesOf(object: object, members: Member[]): Entries {
  return Object.fromEntries(members.map((member) => [member.field.name, valueOf(object, member)]));
}

/** Sets the properties that a record from the engine gives. `what` is what messages call a key. */
export function assign(object: object, members: Member[], raw: Entries, what: string): object {
  for (const [key, value] of Object.entries(raw)) {
    const member = memberAt(members, key, what);
    (object as Entries)[member.name] = named(member, () => member.read(value));
  }
  return object;
}

export function isBlank(object: object, { name, field }: Member): boolean {
  return ((object as Entries)[name] ?? null) === null && field.default !== null;
}

/** Gives the properties that have no initial value the default that the engine was told of. */
export function fillBlanks(object: object, members: Member[]): object {
  for (const member of members) {
    if (isBlank(object, member))
      (object as Entries)[member.name] = member.read(member.field.default);
  }
  return object;
}

export function resolveAll(object: object, members: Member[]): object {
  for (const member of members) {
    const { name, resolve } = member;
    if (resolve)
      (object as Entries)[name] = named(member, () => resolve((object as Entries)[name]));
  }
  return object;
}

/** How `addComponent` gives the properties of a script's type. */
export function membersCodec(members: Member[], what: string): Codec {
  const entry = ([name, value]: [string, unknown]): [string, unknown] => {
    const member = members.find((it) => it.name === name);
    if (member === undefined)
      throw new TypeError(
        host.unknown(
          what,
          name,
          members.map((it) => it.name),
        ),
      );
    return [member.field.name, named(member, () => member.write(value))];
  };
  return {
    read: (raw) => raw,
    write: (given) => Object.fromEntries(Object.entries(given ?? {}).map(entry)),
  };
}
