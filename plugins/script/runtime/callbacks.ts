// A function that a timer or an event will call. A method is kept by its name, so that it follows a
// reload and can be saved.

import { type Owner, isOwner, scope } from "./owners";

export type AnyFunction = (...all: never[]) => unknown;
type Methods = Record<string, ((...all: unknown[]) => unknown) | undefined>;

export class Callback {
  readonly owner: Owner | null;
  readonly target: object | undefined;
  /** A method's name, or else the function itself. */
  readonly what: string | AnyFunction;

  constructor(what: string | AnyFunction, target: object | undefined) {
    if (typeof what !== "function" && typeof what !== "string") {
      throw new TypeError(`expected a function to call, found ${what}`);
    }
    const holder = target ?? scope.owner;
    const isMethod = typeof what !== "string" && (holder as Methods | null)?.[what.name] === what;
    this.what = isMethod ? what.name : what;
    this.target = isMethod ? (holder as object) : target;
    this.owner = isOwner(target) ? target : scope.owner;
  }

  /** The name to save, if it is a method of its owner. */
  get method(): string | undefined {
    return typeof this.what === "string" && this.target === this.owner ? this.what : undefined;
  }

  /** What it is filed under, so that an equal one is found without a search. */
  get key(): object {
    return typeof this.what === "string" ? (this.target as object) : this.what;
  }

  equals(other: Callback): boolean {
    return this.what === other.what && this.target === other.target;
  }

  call(first: unknown, second?: unknown): void {
    const { what, target } = this;
    // A method that a reload has removed is passed over.
    const found = typeof what === "string" ? (target as Methods)[what] : (what as Methods[string]);
    found?.call(target, first, second);
  }
}

const NONE: ReadonlySet<never> = new Set();

/** A set for each key, which holds nothing for a key whose set is empty. */
export class Groups<K, V> {
  private readonly sets = new Map<K, Set<V>>();

  add(key: K, value: V): void {
    const set = this.sets.get(key);
    if (set === undefined) this.sets.set(key, new Set<V>().add(value));
    else set.add(value);
  }

  delete(key: K, value: V): void {
    const set = this.sets.get(key);
    if (set?.delete(value) && set.size === 0) this.sets.delete(key);
  }

  get(key: K): ReadonlySet<V> {
    return this.sets.get(key) ?? NONE;
  }

  values(): V[] {
    return [...this.sets.values()].flatMap((set) => [...set]);
  }

  /** A copy, so that the caller may change the set. */
  of(key: K): V[] {
    const set = this.sets.get(key);
    return set === undefined ? [] : [...set];
  }
}

/** What both sets have, in the time that the smaller takes. */
export function common<V>(a: ReadonlySet<V>, b: ReadonlySet<V>): V[] {
  return a.size > b.size ? common(b, a) : [...a].filter((it) => b.has(it));
}
