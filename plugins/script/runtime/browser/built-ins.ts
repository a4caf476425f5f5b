// Has the browser's built-in functions give the results of QuickJS's, wherever the standard leaves
// them to the engine or to the player's language.

import { setup } from "./host";
import { STACK_IS_FULL } from "./limits";
import { plugin } from "./plugin";
import { fromRadix, toRadix } from "./radix";

function replace(holder: object, members: object): void {
  for (const [name, value] of Object.entries(members)) Reflect.set(holder, name, value);
}

for (const [name, place] of Object.entries(setup.maths)) {
  const exact = plugin.table.get(place);
  const isBinary = Reflect.get(exact, "length") === 2;
  Reflect.set(Math, name, (x: number, y: number): number => {
    const first = +x;
    const second = isBinary ? +y : 0;
    try {
      return exact(first, second);
    } catch {
      // The stack has filled up inside the plugin, and that error is of the page's realm.
      throw new RangeError(STACK_IS_FULL);
    }
  });
}

const { toString: numberToText, valueOf: numberOf } = Number.prototype;
const parse = parseInt;

function isExactEverywhere(radix: number): boolean {
  return radix === 10 || (radix & (radix - 1)) === 0;
}

replace(Number.prototype, {
  toString(this: number, radix?: number): string {
    const text = numberToText.call(this, radix);
    if (radix === undefined || isExactEverywhere(radix | 0)) return text;
    const value = numberOf.call(this);
    if (Number.isSafeInteger(value) || !Number.isFinite(value)) return text;
    return (value < 0 ? "-" : "") + toRadix(Math.abs(value), radix | 0);
  },
  toLocaleString(this: number): string {
    return numberToText.call(this);
  },
});

const parsing = {
  parseInt(text: string, radix?: number): number {
    const value = parse(text, radix);
    if (Number.isSafeInteger(value) || !Number.isFinite(value)) return value;
    const base = (radix as number) | 0;
    return isExactEverywhere(base) ? value : fromRadix(String(text), base, parse);
  },
};
replace(globalThis, parsing);
replace(Number, parsing);

replace(String.prototype, {
  toLocaleLowerCase: String.prototype.toLowerCase,
  toLocaleUpperCase: String.prototype.toUpperCase,
  /** By code points. */
  localeCompare(this: string, other: string): number {
    const [a, b] = [String(this).normalize(), `${other}`.normalize()];
    for (let at = 0; at < a.length && at < b.length; at++) {
      if (a[at] !== b[at]) return Math.sign(a.codePointAt(at)! - b.codePointAt(at)!);
    }
    return Math.sign(a.length - b.length);
  },
});

// A script that used one of these would fail on a desktop.
Reflect.deleteProperty(BigInt.prototype, "toLocaleString");
Reflect.deleteProperty(Date.prototype, "toTemporalInstant");
for (const name of Object.getOwnPropertyNames(RegExp)) {
  if (/^\$|^input$|^last|Context$/.test(name)) Reflect.deleteProperty(RegExp, name);
}
