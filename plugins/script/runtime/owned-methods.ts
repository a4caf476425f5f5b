// Has a method act for its own object, whoever calls it. A bullet may call an enemy's `async die()`
// and then be destroyed, and the enemy's waits must go on.

import { type Owner, actAs, isOwner, scope } from "./owners";
import type { Entries } from "./schema";

type Method = (this: unknown, ...all: unknown[]) => unknown;

/** The engine calls the last three so often that they are left as they are. */
const UNWRAPPED = ["constructor", "update", "fixedUpdate", "lateUpdate"];
const BOUND_TO = Symbol("bound to");

const ownedPrototypes = new WeakSet<object>();

/** One that calls nothing but `Math` and its fellows can start nothing, and is spared a wrapper. */
function mayStartSomething(method: Method): boolean {
  const code = String(method).replace(/^[^(]*|\b(Math|this)\.\w+\(/g, " ");
  return /[\w$\]).]\(|`/.test(code);
}

function wrap(method: Method, name: string, boundTo?: Owner): Method {
  const owned: Method = function (...all) {
    const owner = boundTo ?? this;
    if (owner === scope.owner || !isOwner(owner)) return method.apply(this, all);
    return actAs(owner, () => method.apply(this, all));
  };
  return Object.defineProperty(owned, "name", { value: name });
}

export function ownMethods(prototype: object, base: object): void {
  for (let at = prototype; at !== base; at = Object.getPrototypeOf(at) as object) {
    if (ownedPrototypes.has(at)) return;
    ownedPrototypes.add(at);
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      const isMethod = typeof value === "function" && !UNWRAPPED.includes(name);
      if (isMethod && mayStartSomething(value as Method)) {
        Reflect.set(at, name, wrap(value as Method, name));
      }
    }
  }
}

/** Does the same for a function that the constructor has made for one object, such as an arrow. */
export function ownField(owner: Owner, name: string): void {
  const value = (owner as Entries)[name];
  if (typeof value !== "function" || isOwnedField(owner, value)) return;
  const owned = Object.assign(wrap(value as Method, name, owner), value, { [BOUND_TO]: owner });
  Reflect.set(owner, name, owned);
}

export function isOwnedField(owner: Owner, value: object): boolean {
  return (value as { [BOUND_TO]?: Owner })[BOUND_TO] === owner;
}
