// `console`, which writes to the engine's log.

import { inspect } from "./inspect";
import { host } from "./native";
import { stackHere } from "./thrown";

const startTimes = new Map<string, number>();

/** The first value may have a `%s`, a `%d` or the like for each of those that follow. */
function format(values: unknown[]): string {
  const [first, ...rest] = values;
  if (typeof first !== "string" || rest.length === 0) return values.map(inspect).join(" ");
  const filled = first.replace(/%([sdifoOc%])/g, (mark, letter: string) => {
    if (letter === "%") return letter;
    if (rest.length === 0) return mark;
    const value = rest.shift();
    if (letter === "c") return "";
    return inspect("di".includes(letter) ? Math.trunc(Number(value)) : value);
  });
  return [filled, ...rest].map(inspect).join(" ");
}

function logAt(level: string): (...values: unknown[]) => void {
  return (...values) => host.log(level, format(values));
}

const log = logAt("info");

export const console = {
  log,
  info: log,
  dir: log,
  table: log,
  group: log,
  groupEnd(): void {},
  warn: logAt("warn"),
  error: logAt("error"),
  debug: logAt("debug"),
  trace: (...values: unknown[]): void => log(host.explain(format(values), stackHere())),
  assert(condition: unknown, ...values: unknown[]): void {
    if (!condition)
      host.log("error", host.explain(`assertion failed: ${format(values)}`, stackHere()));
  },
  time: (label = "default"): void => void startTimes.set(label, host.now()),
  timeEnd(label = "default"): void {
    const start = startTimes.get(label);
    if (start === undefined) return host.log("warn", `console.time has not started "${label}"`);
    startTimes.delete(label);
    log(`${label}: ${(host.now() - start).toFixed(3)} ms`);
  },
};
