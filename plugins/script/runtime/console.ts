// `console`, which writes to the engine's log.

import { describeError } from "./api/errors";
import { Handle } from "./api/handle";
import { host } from "./native";
import { stackHere } from "./owners";

const DEEPEST = 3;
const MOST_ITEMS = 100;

function some(items: string[], count: number): string {
  return count > MOST_ITEMS
    ? `${items.join(", ")}, and ${count - MOST_ITEMS} more`
    : items.join(", ");
}

function inspect(value: unknown, depth: number): string {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error) return describeError(value);
  const isList =
    Array.isArray(value) ||
    ArrayBuffer.isView(value) ||
    value instanceof Set ||
    value instanceof Map;
  const hasOwnText =
    typeof value.toString === "function" && value.toString !== Object.prototype.toString;
  if (!isList && (value instanceof Handle || hasOwnText)) return String(value);
  if (depth > DEEPEST) return "...";
  if (isList) {
    const all = Array.from(value as Iterable<unknown>);
    return `[${some(
      all.slice(0, MOST_ITEMS).map((item) => inspect(item, depth + 1)),
      all.length,
    )}]`;
  }
  const all = Object.entries(value);
  const entries = all
    .slice(0, MOST_ITEMS)
    .map(([key, item]) => `${key}: ${inspect(item, depth + 1)}`);
  return all.length === 0 ? "{}" : `{ ${some(entries, all.length)} }`;
}

function format(values: unknown[]): string {
  return values.map((value) => inspect(value, 0)).join(" ");
}

function logAt(level: string): (...values: unknown[]) => void {
  return (...values) => host.log(level, format(values));
}

export const console = {
  log: logAt("info"),
  info: logAt("info"),
  warn: logAt("warn"),
  error: logAt("error"),
  debug: logAt("debug"),
  trace: (...values: unknown[]): void =>
    host.log("info", host.explain(format(values), stackHere())),
  assert(condition: unknown, ...values: unknown[]): void {
    if (!condition)
      host.log("error", host.explain(format(["assertion failed:", ...values]), stackHere()));
  },
};
