// Leaves the realm only the globals that scripts have on a desktop.

const KEPT =
  `Object Function Error EvalError RangeError ReferenceError SyntaxError TypeError URIError
  AggregateError SuppressedError Iterator Array parseInt parseFloat isNaN isFinite decodeURI
  decodeURIComponent encodeURI encodeURIComponent escape unescape Infinity NaN undefined eval Number
  Boolean String Math Reflect Symbol DisposableStack globalThis BigInt Date RegExp JSON Proxy Map Set
  WeakMap WeakSet ArrayBuffer Uint8ClampedArray Int8Array Uint8Array Int16Array Uint16Array Int32Array
  Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array Float64Array DataView Promise
  DOMException btoa atob`.split(/\s+/);
/** The compiler puts this before `window`, `document`, `location` and `top`, which cannot be deleted. */
const PREFIX = "$$global_";

const realm = globalThis as unknown as Record<PropertyKey, unknown>;
const undeletable = new Set<PropertyKey>();

export function removeBrowserGlobals(): void {
  const kept = new Set<PropertyKey>(KEPT);
  for (let at: object = realm; at !== Object.prototype; at = Object.getPrototypeOf(at) as object) {
    for (const key of Reflect.ownKeys(at)) {
      if (kept.has(key) || Reflect.deleteProperty(at, key) || at !== realm) continue;
      undeletable.add(key);
      // Setting an accessor, such as `location`, would do something.
      if (Object.getOwnPropertyDescriptor(realm, key)?.writable) realm[key] = undefined;
    }
  }
  for (const name of ["atob", "btoa"]) {
    Object.defineProperty(realm, name, {
      value: (realm[name] as () => string).bind(realm),
      enumerable: false,
    });
  }
}

/** Has `globalThis` show the globals by the names that scripts know them by. */
export function replaceGlobalThis(): void {
  const real = (key: string | symbol) => (undeletable.has(key) ? PREFIX + String(key) : key);
  const describe = (target: object, key: string | symbol) => {
    const found = Reflect.getOwnPropertyDescriptor(realm, real(key));
    // A proxy may call a property fixed only if its target has it too.
    if (found?.configurable === false) Reflect.defineProperty(target, key, found);
    return found;
  };
  realm.globalThis = new Proxy(
    {},
    {
      get: (_, key) => realm[real(key)],
      set: (_, key, value) => Reflect.set(realm, real(key), value),
      has: (_, key) => real(key) in realm,
      deleteProperty: (_, key) => Reflect.deleteProperty(realm, real(key)),
      getOwnPropertyDescriptor: describe,
      defineProperty: (target, key, wanted) =>
        Reflect.defineProperty(realm, real(key), wanted) && describe(target, key) !== undefined,
      ownKeys: () =>
        Reflect.ownKeys(realm)
          .filter((key) => !undeletable.has(key))
          .map((key) => (typeof key === "string" ? key.replace(PREFIX, "") : key)),
    },
  );
}
