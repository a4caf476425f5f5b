// The classes, functions and objects that stand for what the plugins provide.

import { Action } from "./api/actions";
import { AnyComponent } from "./api/component";
import { getInterface } from "./api/interfaces";
import { codecOf, recordCodec } from "./codecs";
import { camelCase, pascalCase } from "./names";
import { host } from "./native";
import { type Class, typeNames } from "./registry";
import type { Entries, Field, Method } from "./schema";

type Kind = "component" | "action" | "interface" | "event";
type Methods = Record<string, (...all: unknown[]) => unknown>;

export interface Export {
  kind: Kind;
  /** Its name in files, or an interface's id. */
  id: string;
  name: string;
}

const KEYWORDS =
  "arguments await break case catch class const continue debugger default delete do else enum eval " +
  "export extends false finally for function if implements import in instanceof interface let new " +
  "null package private protected public return static super switch this throw true try typeof " +
  "undefined var void while with yield Array Record Readonly Promise Partial Required Uint8Array Float32Array";

export function isKeyword(name: string): boolean {
  return KEYWORDS.split(" ").includes(name);
}

/** Gives each thing in the catalog a name. One that is taken gets its kind added: `NodeComponent`. */
export function catalogExports(): Export[] {
  const { taken, components, actions, interfaces, events } = host.names();
  const used = new Set([...taken, ...KEYWORDS.split(" ")]);
  const all: Export[] = [];
  const add = (kind: Kind, id: string, wanted: string): void => {
    let name = wanted;
    while (used.has(name) || used.has(`${name}Properties`)) name += pascalCase(kind);
    used.add(name);
    if (kind === "component") used.add(`${name}Properties`);
    all.push({ kind, id, name });
  };
  for (const id of components) add("component", id, pascalCase(id));
  for (const id of actions) add("action", id, camelCase(id));
  // The standard ones go first, so that installing a plugin renames none of them.
  const isStandard = (id: string) => id.startsWith("copra.");
  for (const id of [
    ...interfaces.filter(isStandard),
    ...interfaces.filter((it) => !isStandard(it)),
  ]) {
    add("interface", id, camelCase(id.replace(/^.*\.|\/1$/g, "")));
  }
  for (const id of events) add("event", id, pascalCase(id));
  return all;
}

/** The properties and methods that a plugin's component type has in scripts. */
export function membersOfType(type: string): {
  doc: string;
  fields: Field[];
  methods: { id: string; method: Method }[];
} {
  const { doc, fields, methods } = host.componentType(type);
  const used = new Set<string>();
  const isFree = ({ name }: { name: string }): boolean => {
    const member = camelCase(name);
    const free = !used.has(member) && (member === "enabled" || !(member in AnyComponent.prototype));
    used.add(member);
    return free && !name.startsWith("#");
  };
  return { doc, fields: fields.filter(isFree), methods: methods.filter((it) => isFree(it.method)) };
}

const classes = new Map<string, Class>();
const prototypes = new Map<string, object>();

function componentClass(type: string): Class {
  let made = classes.get(type);
  if (made === undefined) {
    made = Object.defineProperty(class extends AnyComponent {}, "name", {
      value: pascalCase(type),
    });
    classes.set(type, made);
    typeNames.set(made, type);
  }
  return made;
}

/** A class gets its members when a script first meets an instance. */
export function componentPrototype(type: string): object {
  const known = prototypes.get(type);
  if (known !== undefined) return known;
  const prototype = componentClass(type).prototype as Methods;
  const { fields, methods } = membersOfType(type);
  for (const { name, schema } of fields) {
    const codec = codecOf(schema);
    Object.defineProperty(prototype, camelCase(name), {
      get(this: AnyComponent) {
        return codec.read(host.get(this, name));
      },
      set(this: AnyComponent, value: unknown) {
        host.set(this, name, codec.write(value));
      },
    });
  }
  for (const { id, method } of methods) {
    const name = camelCase(method.name);
    prototype[name] = function (this: AnyComponent, ...all: unknown[]): unknown {
      return getInterface<Methods>(id)[name](this, ...all);
    };
  }
  prototypes.set(type, prototype);
  return prototype;
}

/** An action's function takes its duration and its required keys in order, and then the others by name. */
export function actionParameters(type: string): {
  ordered: Field[];
  named: Field[];
  isVariadic: boolean;
} {
  const fields = host.actionType(type).filter((field) => !field.hidden);
  const required = fields.filter((field) => field.required);
  const isDuration = (field: Field) => field.name === "duration";
  const only = fields.length === 1 ? fields[0].schema : undefined;
  return {
    ordered: [...required.filter(isDuration), ...required.filter((field) => !isDuration(field))],
    named: fields.filter((field) => !field.required),
    isVariadic: only?.type === "list" && only.of.type === "action",
  };
}

function actionMaker(type: string): (all: unknown[]) => Action {
  const { ordered, named, isVariadic } = actionParameters(type);
  const options = recordCodec(named, `${type} option`);
  const keys = ordered.map(({ name, schema }) => ({ name, codec: codecOf(schema) }));
  return (all) => {
    const given = isVariadic ? [all.flat()] : all;
    const record: Entries = { type };
    keys.forEach(({ name, codec }, place) => (record[name] = codec.write(given[place])));
    return new Action({ ...record, ...(options.write(given[keys.length]) as Entries), type });
  };
}

function actionFunction(type: string): (...all: unknown[]) => Action {
  let make: ReturnType<typeof actionMaker> | undefined;
  return (...all) => (make ??= actionMaker(type))(all);
}

/** An object that finds the interface when it is first used. */
function lazyInterface(id: string): object {
  return new Proxy({}, { get: (_, key) => Reflect.get(getInterface<Methods>(id), key) as unknown });
}

export function make(kind: Kind, id: string): unknown {
  if (kind === "component") return componentClass(id);
  return kind === "action" ? actionFunction(id) : lazyInterface(id);
}

export function apiNames(): string[] {
  return [...host.names().taken, ...catalogExports().map(({ name }) => name)];
}

/** The code of the module `copra`. */
export function apiModule(): string {
  const lines = catalogExports()
    .filter(({ kind }) => kind !== "event")
    .map(({ kind, id, name }) => `export const ${name} = $make("${kind}", ${JSON.stringify(id)});`);
  return [
    'export * from "runtime/exports";',
    'import { make as $make } from "runtime/catalog";',
    ...lines,
  ].join("\n");
}
