// A script's class as the runtime uses it, and having a new version take over its instances.

import { Handle } from "./api/handle";
import { type DecoratedClass, errorAt } from "./decorated";
import { host } from "./native";
import { isOwnedField, ownField, ownMethods } from "./owned-methods";
import { type Member, fillBlanks, isBlank, membersOf } from "./properties";
import { type Class, construct, objectUnderConstruction } from "./registry";
import { startingNothing } from "./saved";
import type { Entries } from "./schema";
import { lineOf } from "./successors";

/** The members that every component has, and the keys that every component in a file has. */
const RESERVED = ["node", "enabled", "type", "typeName", "isValid"];

function isSameData(a: unknown, b: unknown): boolean {
  const isData = (it: unknown): it is Entries => Object(it) === it && !(it instanceof Handle);
  if (!isData(a) || !isData(b)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSameData(a[key], b[key]));
}

/**
 * Runs only the constructors that an older version of the class did not have. A base class that has
 * not changed could not add its `#private` members to the instance a second time.
 */
function constructNewer(type: Class, old: Class, instance: object): void {
  const olds = lineOf(old);
  const oldest = lineOf(type)
    .filter((it) => !olds.includes(it))
    .at(-1);
  if (oldest === undefined) return;
  const base = Object.getPrototypeOf(oldest) as Class;
  const standIn = function (): object {
    return objectUnderConstruction("use `node.addComponent`");
  };
  Object.setPrototypeOf(oldest, Object.setPrototypeOf(standIn, base) as object);
  try {
    construct(type, instance);
  } finally {
    Object.setPrototypeOf(oldest, base);
  }
}

function methodsOf(type: Class): Set<unknown> {
  const descriptors = lineOf(type).map((it) => Object.getOwnPropertyDescriptors(it.prototype));
  return new Set(descriptors.flatMap((all) => Object.values(all).map((it): unknown => it.value)));
}

export class ScriptClass {
  readonly decorated: DecoratedClass;
  readonly members: Member[];
  readonly doc: string;
  /** An instance that the engine never sees, which shows the defaults and the callbacks. */
  readonly #sample: Entries;
  /** The properties that have no initial value. */
  readonly #blanks: Member[];
  /** The fields that begin as functions. */
  readonly #functions: string[];
  readonly #methods: Set<unknown>;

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
    this.#blanks = this.members.filter((member) => isBlank(this.#sample, member));
    this.#functions = Object.keys(this.#sample).filter((name) => this.has(name));
    this.#methods = methodsOf(type);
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

  /** Makes an object an instance. */
  build(instance: object): void {
    construct(this.decorated.type, instance);
    this.#complete(instance);
  }

  #complete(instance: object): void {
    fillBlanks(instance, this.#blanks);
    for (const name of this.#functions) {
      if ((instance as Entries)[name] !== this.#sample[name]) ownField(instance, name);
    }
  }

  /** Whether a field keeps the value that it had under an older version of the class. */
  #keeps(instance: object, name: string, value: unknown, old: ScriptClass): boolean {
    // The function that a field began with is code. One that it was given later is state.
    if (typeof value === "function") {
      return !isOwnedField(instance, value) && value !== old.#sample[name];
    }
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
    const { type } = this.decorated;
    const kept = new Map(Object.entries(instance));
    for (const [name, value] of kept) {
      if (this.#keeps(instance, name, value, old)) {
        const method = typeof value === "function" && old.#methods.has(value);
        if (method) kept.set(name, (type.prototype as Entries)[value.name as string] ?? value);
        continue;
      }
      kept.delete(name);
      // As after `this.hit = this.hit.bind(this)`, which must now find the new method.
      if (typeof value === "function" && name in type.prototype) delete (instance as Entries)[name];
      const member = this.members.find((it) => it.name === name);
      if (member) (instance as Entries)[name] = member.read(member.field.default);
    }
    Object.setPrototypeOf(instance, type.prototype as object);
    try {
      startingNothing(instance, () => constructNewer(type, old.decorated.type, instance));
      this.#complete(instance);
    } finally {
      Object.assign(instance, Object.fromEntries(kept));
    }
  }
}
