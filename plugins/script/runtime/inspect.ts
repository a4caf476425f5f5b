// Any value as text, for the log.

import { Handle } from "./api/handle";
import { host } from "./native";

const DEEPEST = 3;
const MOST_IN_A_LIST = 100;
const MOST_IN_ALL = 2000;

interface Room {
  items: number;
}

function join<T>(all: Iterable<T>, count: number, room: Room, text: (item: T) => string): string {
  const shown: string[] = [];
  for (const item of all) {
    if (shown.length === MOST_IN_A_LIST || room.items-- <= 0) break;
    shown.push(text(item));
  }
  if (count > shown.length) shown.push(`and ${count - shown.length} more`);
  return shown.join(", ");
}

function show(value: unknown, depth: number, room: Room): string {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error) return host.explain(String(value), value.stack ?? "");
  const { length, size = length } = value as { length?: number; size?: number };
  const isList = Symbol.iterator in value && typeof size === "number";
  const hasOwnText =
    typeof value.toString === "function" && value.toString !== Object.prototype.toString;
  if (!isList && (value instanceof Handle || hasOwnText)) return String(value);
  if (depth > DEEPEST) return "...";
  const inner = (item: unknown) => show(item, depth + 1, room);
  if (isList) return `[${join(value as Iterable<unknown>, size, room, inner)}]`;
  const all = Object.entries(value);
  const entries = join(all, all.length, room, ([key, item]) => `${key}: ${inner(item)}`);
  return all.length === 0 ? "{}" : `{ ${entries} }`;
}

export function inspect(value: unknown): string {
  return show(value, 0, { items: MOST_IN_ALL });
}
