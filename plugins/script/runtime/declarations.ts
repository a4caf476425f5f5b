// Writes `copra.d.ts`: the runtime's own API, and all that the installed plugins provide.

import { type Export, actionParameters, catalogExports, isKeyword, membersOfType } from "./catalog";
import { isVector } from "./codecs";
import { parametersOf, resultsOf } from "./methods";
import { camelCase } from "./names";
import { host } from "./native";
import type { Field, Method, Schema } from "./schema";

/** A script gives a value, or is given one. A handle that is a property may be null. */
type Use = "given" | "result" | "property";

const GLOBALS = `
declare const console: Record<"log" | "info" | "warn" | "error" | "debug" | "trace" | "dir" | "table" | "group" | "groupEnd", (...values: unknown[]) => void> & {
  time(label?: string): void;
  timeEnd(label?: string): void;
  assert(condition: unknown, ...values: unknown[]): void;
};
declare const performance: { now(): number };
/** Calls back after so many milliseconds of the game's time. It ends with the component that set it. */
declare function setTimeout<A extends unknown[]>(callback: (...all: A) => void, milliseconds?: number, ...all: A): number;
declare function setInterval<A extends unknown[]>(callback: (...all: A) => void, milliseconds?: number, ...all: A): number;
declare function clearTimeout(timer: number | undefined): void;
declare function clearInterval(timer: number | undefined): void;
declare function queueMicrotask(callback: () => void): void;
`;

const quote = (text: string): string => JSON.stringify(text);
const indent = (text: string): string => text.replace(/^(?=.)/gm, "  ");
const block = (lines: string[]): string =>
  lines.length > 0 ? `{\n${indent(lines.join("\n"))}\n}` : "{}";
const parameterName = (name: string): string => (isKeyword(name) ? `${name}_` : name);

function comment(doc = ""): string {
  // A link in a Rust doc comment leads nowhere here.
  const plain = doc
    .replace(/\[(`[^`]*`)\](\([^)]*\))?/g, "$1")
    .replace(/\*\//g, "* /")
    .replace(/\s+/g, " ");
  return plain ? `/** ${plain} */\n` : "";
}

class Writer {
  readonly #classNames = new Map<string, string>();

  constructor(all: Export[]) {
    for (const { kind, id, name } of all) if (kind === "component") this.#classNames.set(id, name);
  }

  #entries(fields: Field[], use: Use): string[] {
    return fields.map(({ name, doc, schema, required }) => {
      const mark = use === "given" && !required ? "?" : "";
      return `${comment(doc)}${camelCase(name)}${mark}: ${this.type(schema, use)};`;
    });
  }

  #list(of: Schema, length: number | null, use: Use): string {
    const [item, readonly] = [this.type(of, use), use === "given" ? "readonly " : ""];
    if (length === null || length > 8)
      return `${readonly}(${item})[]`.replace(/\((\w+)\)\[\]$/, "$1[]");
    const tuple = `${readonly}[${Array.from({ length }, () => item).join(", ")}]`;
    return use === "given" && length === 4 && of.type === "float" ? `${tuple} | Rect` : tuple;
  }

  type(schema: Schema, use: Use): string {
    const [isGiven, orNull] = [use === "given", use === "result" ? "" : " | null"];
    if (isVector(schema))
      return isGiven ? `Vec2Like${schema.type === "pair" ? " | number" : ""}` : "Readonly<Vec2>";
    switch (schema.type) {
      case "bool":
        return "boolean";
      case "int":
      case "float":
        return "number";
      case "text":
      case "path":
      case "part":
        return "string";
      case "bytes":
        return "Uint8Array";
      case "color":
        return isGiven ? "ColorLike" : "Readonly<Color>";
      case "node":
      case "node_tree":
        return `Node${orNull}`;
      case "component":
        return `${this.#classNames.get(schema.of) ?? "AnyComponent"}${orNull}`;
      case "handle":
        return `Handle${orNull}`;
      case "action":
        return isGiven ? "ActionLike" : "ActionRecord";
      case "choice":
        return schema.words.map(quote).join(" | ") || "never";
      case "optional":
        return `${this.type(schema.of, use).replace(/ \| null$/, "")} | null`;
      case "list":
        return this.#list(schema.of, schema.length, use);
      case "map":
        return `Record<string, ${this.type(schema.of, use)}>`;
      case "record": {
        const orFile = isGiven && schema.fields[0]?.schema.type === "path" ? " | string" : "";
        return block(this.#entries(schema.fields, use)) + orFile;
      }
      case "variants": {
        const each = schema.variants.map((it) =>
          block([`type: ${quote(it.name)};`, ...this.#entries(it.fields, use)]),
        );
        return each.join(" | ") || "never";
      }
      default:
        return isGiven ? "unknown" : "any";
    }
  }

  #method(method: Method, skipped: number): string {
    const parameters = parametersOf(method)
      .slice(skipped)
      .map(
        ({ name, schema, isOptional }) =>
          `${parameterName(name)}${isOptional ? "?" : ""}: ${this.type(schema, "given")}`,
      );
    const results = resultsOf(method).map(([, schema]) => this.type(schema, "result"));
    const result = results.length <= 1 ? (results[0] ?? "void") : `[${results.join(", ")}]`;
    // In quotes, `new` is a method like any other.
    const name = isKeyword(camelCase(method.name))
      ? quote(camelCase(method.name))
      : camelCase(method.name);
    return `${comment(method.doc)}${name}(${parameters.join(", ")}): ${result};`;
  }

  component({ id, name }: Export): string {
    const { doc, fields, methods } = membersOfType(id);
    const accessors = fields.map(({ name: key, doc: about, schema }) => {
      const member = camelCase(key);
      const getter = `${comment(about)}get ${member}(): ${this.type(schema, "property")};`;
      return `${getter}\nset ${member}(value: Required<${name}Properties>[${quote(member)}]);`;
    });
    const members = [
      `/** Only its type is of use. */\nstatic readonly properties: ${name}Properties;`,
      ...accessors,
      ...methods.map(({ method }) => this.#method(method, 1)),
    ];
    return (
      `export interface ${name}Properties ${block(this.#entries(fields, "given"))}\n` +
      `${comment(`The \`${id}\` component. ${doc}`.trim())}export class ${name} extends AnyComponent ${block(members)}`
    );
  }

  action({ id, name }: Export): string {
    const { ordered, named, isVariadic } = actionParameters(id);
    const parameters = ordered.map(
      (it) => `${parameterName(camelCase(it.name))}: ${this.type(it.schema, "given")}`,
    );
    if (named.length > 0) parameters.push(`options?: ${block(this.#entries(named, "given"))}`);
    const list = isVariadic
      ? "...actions: (ActionLike | readonly ActionLike[])[]"
      : parameters.join(", ");
    return `${comment(`The \`${id}\` action.`)}export function ${name}(${list}): Action;`;
  }

  interface({ id, name }: Export): string {
    const methods = host.methodsOf(id).map((method) => this.#method(method, 0));
    return `${comment(`The interface \`${id}\`.`)}export const ${name}: ${block(methods)};`;
  }

  event({ id, name }: Export): string {
    const { doc, schema } = host.eventType(id) as { doc: string; schema: Schema };
    return `${comment(`The \`${id}\` event. ${doc}`.trim())}export type ${name} = ${this.type(schema, "result")};`;
  }
}

export function declarations(): string {
  const all = catalogExports();
  const writer = new Writer(all);
  const table = (title: string, kind: Export["kind"], prefix = ""): string => {
    const entries = all
      .filter((it) => it.kind === kind)
      .map(({ id, name }) => `${quote(id)}: ${prefix}${name};`);
    return `export interface ${title} ${block(entries)}`;
  };
  const words = (title: string, each: string[]): string =>
    `export interface ${title} ${block(each.map((word) => `${quote(word)}: true;`))}`;
  const easing = host.actionType("ease").find((it) => it.name === "easing")?.schema;
  const parts = [
    host.apiDeclarations(),
    ...all.map((it) => writer[it.kind](it)),
    table("Components", "component"),
    table("Events", "event"),
    table("Interfaces", "interface", "typeof "),
    words("Keys", host.keys()),
    words("Easings", easing?.type === "choice" ? easing.words : []),
  ];
  const head =
    "// Copra writes this file from the plugins that are installed, so changes to it are lost.";
  return `${head}\n\ndeclare module "copra" ${block(parts)}\n${GLOBALS}`;
}
