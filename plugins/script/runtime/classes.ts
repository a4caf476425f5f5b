// A script's class as the runtime uses it, and having a new version take over its instances.

import { type DecoratedClass, errorAt } from "./decorated";
import { host } from "./native";
import { actAs, scope } from "./owners";
import { type Member, membersOf } from "./properties";
import { type Class, construct } from "./registry";
import type { Entries } from "./schema";

/** The members that every component has, and the keys that every component in a file has. */
const RESERVED = ["node", "enabled", "type", "typeName", "isValid"];
/** What a method's code has if it starts something that must end with the method's own object. */
const STARTS_SOMETHING = /\b(asyncToGenerator|then|on|once|next|setTimeout|setInterval)\(/;

const ownedMethods = new WeakSet<object>();

/**
 * A bullet may call an enemy's `async die()` and then be destroyed, and the enemy's waits must go on.
 * Only the methods that need it are wrapped, since a call through the wrapper is slower.
 */
function ownMethods(prototype: object, base: object): void {
  for (let at = prototype; at !== base; at = Object.getPrototypeOf(at) as object) {
    if (ownedMethods.has(at)) return;
    ownedMethods.add(at);
    for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      if (name === "constructor" || typeof method !== "function") continue;
      if (!STARTS_SOMETHING.test(String(method))) continue;
      const owned = function (this: object | undefined, ...all: unknown[]): unknown {
        return actAs(this ?? scope.owner, () => (method as () => unknown).apply(this, all as []));
      };
      (at as Entries)[name] = Object.defineProperty(owned, "name", { value: name });
    }
  }
}

function isSameData(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export class ScriptClass {
  readonly decorated: DecoratedClass;
  readonly members: Member[];
  readonly doc: string;
  /** An instance that the engine never sees, which shows the defaults and the callbacks. */
  readonly #sample: Entries;

  constructor(decorated: DecoratedClass, base: Class) {
    const { type, module } = decorated;
    if (!(type.prototype instanceof base))
      throw errorAt(decorated, `${type.name} must extend ${base.name}`);
    ownMethods(type.prototype as object, base.prototype as object);
    const tooEarly = (): never => {
      throw new TypeError(
        "a component has no node while its fields are set up; use it from `onLoad` on",
      );
    };
    this.#sample = Object.create(
      type.prototype as object,
      decorated.name ? { node: { get: tooEarly } } : {},
    ) as Entries;
    construct(type, this.#sample);
    this.decorated = decorated;
    this.members = membersOf(this.#sample);
    this.doc = host.docs(module)[type.name] ?? "";
    const reserved = this.members.find((member) => RESERVED.includes(member.name));
    if (decorated.name && reserved) {
      throw errorAt(
        decorated,
        `every component has \`${reserved.name}\` already; give the property another name`,
      );
    }
  }

  has(callback: string): boolean {
    return typeof this.#sample[callback] === "function";
  }

  /** Whether a field keeps the value that it had under an older version of the class. */
  #keeps(name: string, value: unknown, old: ScriptClass): boolean {
    // An arrow function in a field is code, and not state.
    if (typeof value === "function" && this.has(name)) return false;
    const [before, now] = [old, this].map(({ members }) => members.find((it) => it.name === name));
    if (now === undefined) return true;
    try {
      now.write(value);
      // One that is at its default follows the new default, so that it can be tuned.
      return before === undefined || !isSameData(before.write(value), before.field.default);
    } catch {
      host.log(
        "warn",
        `${this.decorated.type.name}.${name} has another type, and starts from its default`,
      );
      return false;
    }
  }

  /** Gives an instance of an older version this one's code and new fields, and keeps its state. */
  takeOver(instance: object, old: ScriptClass): void {
    const kept = Object.entries(instance).filter(([name, value]) => this.#keeps(name, value, old));
    Object.setPrototypeOf(instance, this.decorated.type.prototype as object);
    try {
      construct(this.decorated.type, instance);
    } finally {
      Object.assign(instance, Object.fromEntries(kept));
    }
  }
}

/** Has the instances of a class that is no component use the methods of its new version. */
export function forward(old: unknown, next: unknown): void {
  const isClass = (it: unknown): it is Class =>
    typeof it === "function" && String(it).startsWith("class");
  // An old instance lacks the new class's private members.
  if (old === next || !isClass(old) || !isClass(next) || /\.#/.test(String(next))) return;
  const prototype = old.prototype as object;
  for (const key of Reflect.ownKeys(prototype)) Reflect.deleteProperty(prototype, key);
  Reflect.setPrototypeOf(prototype, next.prototype as object);
}
