// Links a class to the version of it that a reload has brought, for the objects and the code that
// still refer to the old one.

import type { Class } from "./registry";

/** Stands for a static field that began as an empty collection. */
const EMPTY = Symbol("empty");

/** The static fields of each class, as they were when its module had run. */
const initialStatics = new WeakMap<Class, Map<string, unknown>>();
const replaced = new WeakSet<Class>();

function isClass(value: unknown): value is Class {
  return typeof value === "function" && String(value).startsWith("class");
}

/** A class and those that it extends. */
export function lineOf(type: unknown): Class[] {
  return isClass(type) ? [type, ...lineOf(Object.getPrototypeOf(type))] : [];
}

function isEmptyCollection(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (value instanceof Map || value instanceof Set) return value.size === 0;
  return value?.constructor === Object && Object.keys(value).length === 0;
}

export function noteStatics(type: unknown): void {
  for (const it of lineOf(type).filter((it) => !initialStatics.has(it))) {
    const entries = Object.entries(it).map(([name, value]): [string, unknown] => [
      name,
      isEmptyCollection(value) ? EMPTY : value,
    ]);
    initialStatics.set(it, new Map(entries));
  }
}

/** One that has been assigned, such as a singleton's `instance`, is state. The others are settings. */
function keepStatics(old: Class, next: Class): void {
  for (const [name, value] of Object.entries(old)) {
    const [before, now] = [old, next].map((it) => initialStatics.get(it)?.get(name));
    if (before === EMPTY ? now === EMPTY : !Object.is(before, value))
      Reflect.set(next, name, value);
  }
}

function forwardInstanceOf(old: Class, next: Class): void {
  const usual = Function.prototype[Symbol.hasInstance];
  Reflect.defineProperty(old, Symbol.hasInstance, {
    value(this: Class, object: unknown) {
      return usual.call(this, object) || (this === old && object instanceof next);
    },
  });
}

function forwardMethods(old: Class, next: Class): void {
  const prototype = old.prototype as object;
  for (const key of Reflect.ownKeys(prototype)) Reflect.deleteProperty(prototype, key);
  Reflect.setPrototypeOf(prototype, next.prototype as object);
}

/** Does it for the classes that they extend too, apart from those that are still `inUse`. */
export function succeed(oldType: unknown, nextType: unknown, inUse: Set<unknown>): void {
  const [olds, nexts] = [lineOf(oldType), lineOf(nextType)];
  const added = nexts.filter((it) => !olds.includes(it));
  added.forEach((next, place) => {
    const old = olds.find(
      (it) => it.name === next.name && !nexts.includes(it) && !replaced.has(it),
    );
    if (old === undefined || inUse.has(old)) return;
    replaced.add(old);
    keepStatics(old, next);
    forwardInstanceOf(old, next);
    // An old instance lacks the new classes' private members.
    if (!added.slice(place).some((it) => String(it).includes(".#"))) forwardMethods(old, next);
  });
}
