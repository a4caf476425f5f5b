import { note, outcome } from "./note";

const EDGES = [0, -0, 1, -1, 0.5, -2.5, 1e-310, 1e21, 1e300, Infinity, NaN, 0.49999999999999994];

function anyNumber(): number {
  return (Math.random() - 0.5) * 10 ** Math.floor(Math.random() * 24 - 10);
}

function some(count: number): number[] {
  return [...EDGES, ...Array.from({ length: count }, anyNumber)];
}

export function numbers() {
  const all = some(60);
  const functions = `sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp expm1 log log1p
    log2 log10 cbrt sqrt round fround sign trunc clz32`;
  for (const name of functions.split(/\s+/)) note(name, ...all.map((x) => Math[name](x)));
  for (const name of ["atan2", "pow", "hypot", "imul", "max"]) {
    note(name, ...all.map((x, place) => Math[name](x, all[(place * 7) % all.length] % 9)));
  }
  note("others", Math.hypot(), Math.hypot(1, 2, 3.3), Math.sin("1" as never), 1.1 ** 7.3, 7 % 0.3);
  note("text", ...some(200));
  for (const name of ["toFixed", "toPrecision", "toExponential"]) {
    note(name, ...[...all, 1.005, 2.5, 0.125, 25].map((x, place) => x[name](1 + (place % 21))));
  }
  for (let radix = 2; radix <= 36; radix++) {
    const texts = [...some(12), Math.random(), 2 ** -20, 2 ** 70].map((x) => x.toString(radix));
    note(`radix ${radix}`, ...texts, parseInt(` -${"1010".repeat(6)}1.5`, radix));
  }
  note("parsed", parseFloat("0.1000000000000000055511151231257827"), parseInt("9".repeat(25)));
  note("json", JSON.stringify({ b: -0, 2: 1e21, 1: "\ud800", a: [NaN, 1e-7] }));
}

export function sorting() {
  for (const length of [0, 1, 2, 7, 33, 200]) {
    const [list, asked] = [Array.from({ length }, (_, place) => place), [] as string[]];
    note("shuffled", ...list.sort(() => Math.random() - 0.5));
    note("stable", ...list.sort((a, b) => (asked.push(`${a}?${b}`), (a % 3) - (b % 3))));
    note("asked", ...asked.slice(0, 80));
    note("by a boolean", ...list.toSorted((a, b) => (a > b) as never));
    note("typed", ...new Float32Array(list).sort(() => Math.random() - 0.5));
  }
  const gaps = Object.assign([3, undefined, 1], { 5: 2 }).sort((a, b) => a! - b!);
  note("gaps", ...gaps, ...Object.keys(gaps));
  note("plain", ...[10, 9, "é", "z", "😀", "\uffff"].sort());
  note(
    "refused",
    outcome(() => [2, 1].sort(5 as never)),
    outcome(() => (Object.freeze([2, 1]) as number[]).sort((a, b) => a - b)),
  );
}

export function languages() {
  const words = ["b", "A", "a", "é", "e\u0301", "Z", "😀", "\uffff", "", "10", "9"];
  note("compared", ...words.flatMap((a) => words.map((b) => a.localeCompare(b))));
  note("cases", "ıiİß".toLocaleUpperCase("tr"), "Iİ".toLocaleLowerCase("tr"));
  note("numbers", (1234567.891).toLocaleString("de"), [1e3, 2.5, 12345n].toLocaleString());
  const date = new Date(2020, 2, 29, 2, 30);
  note("dates", Date.now(), performance.now(), date, date.toLocaleString(), date.getTime());
  note("parsed dates", Date.parse("3 March 2001"), new Date("01/02/03").getDay(), date.toJSON());
}
