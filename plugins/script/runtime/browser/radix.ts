// Numbers in other bases than 10, where the standard lets engines differ in the last digits. Both
// functions are exact, as QuickJS's are.

const bits = new DataView(new ArrayBuffer(8));
const HIDDEN_BIT = 1n << 52n;

/** The value, rounded to so many places after the point, as a whole number; and whether that reads back. */
function roundTo(value: number, radix: number, places: number): [bigint, boolean] {
  bits.setFloat64(0, value);
  const biased = bits.getUint16(0) >>> 4;
  const mantissa = (bits.getBigUint64(0) % HIDDEN_BIT) + (biased === 0 ? 0n : HIDDEN_BIT);
  const exponent = Math.max(biased, 1) - 1075;
  const part = (twos: number, digits: number) =>
    (BigInt(radix) ** BigInt(Math.max(digits, 0))) << BigInt(Math.max(twos, 0));
  // The value is `mantissa * step / unit`, and its neighbours are one step away.
  const [step, unit] = [part(exponent, places), part(-exponent, -places)];
  const [below, rest] = [(mantissa * step) / unit, (mantissa * step) % unit];
  const goesUp = rest * 2n > unit || (rest * 2n === unit && below % 2n === 1n);
  // Below a power of two, the neighbour is half as far.
  const isNarrow = !goesUp && mantissa === HIDDEN_BIT && biased > 1;
  const error = (goesUp ? unit - rest : rest) * (isNarrow ? 4n : 2n);
  return [goesUp ? below + 1n : below, error < step || (error === step && mantissa % 2n === 0n)];
}

/** The fewest digits that read back as the same number, which must be finite and above 0. */
export function toRadix(value: number, radix: number): string {
  let places = Math.ceil((53 - Math.log2(value)) / Math.log2(radix)) + 1;
  let [digits] = roundTo(value, radix, places);
  for (;;) {
    const [shorter, readsBack] = roundTo(value, radix, places - 1);
    if (!readsBack) break;
    [digits, places] = [shorter, places - 1];
  }
  const text = digits.toString(radix);
  if (places <= 0) return text + "0".repeat(-places);
  const padded = text.padStart(places + 1, "0");
  return `${padded.slice(0, -places)}.${padded.slice(-places)}`;
}

/** The number that `parseInt` reads, for text whose value is too large to be exact. */
export function fromRadix(text: string, radix: number, parse: typeof parseInt): number {
  const [, sign, digits] = /^\s*([+-]?)([\da-z]*)/i.exec(text) as RegExpExecArray;
  let sum = 0n;
  for (const letter of digits) {
    const digit = parse(letter, radix);
    if (Number.isNaN(digit)) break;
    sum = sum * BigInt(radix) + BigInt(digit);
  }
  return sign === "-" ? -Number(sum) : Number(sum);
}
