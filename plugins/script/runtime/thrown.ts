// Where a thrown value came from. Only an `Error` carries a stack, so any other's is noted here.

import { inspect } from "./inspect";
import { host } from "./native";

const last = { value: undefined as unknown, stack: "", isPassedOn: false };

export function stackHere(): string {
  return new Error().stack ?? "";
}

function hasStack(value: unknown): value is Error & { stack: string } {
  return value instanceof Error && Boolean(value.stack);
}

/** Compiled scripts pass what they throw through this. */
export function noteThrown<T>(value: T): T {
  if (!hasStack(value)) Object.assign(last, { value, stack: stackHere(), isPassedOn: false });
  return value;
}

export function noteRejection(reason: unknown): void {
  if (hasStack(reason)) return;
  const isJustThrown = Object.is(reason, last.value) && !last.isPassedOn;
  // One that a promise only passes on has no script in its stack, and keeps its first place.
  if (!isJustThrown && host.explain("", stackHere()) !== "") noteThrown(reason);
  last.isPassedOn = true;
}

export function stackOf(thrown: unknown): string {
  if (hasStack(thrown)) return thrown.stack;
  return Object.is(thrown, last.value) ? last.stack : "";
}

function textOf(thrown: unknown): string {
  try {
    return thrown instanceof Error ? String(thrown) : inspect(thrown);
  } catch {
    return "an object that cannot be shown";
  }
}

export function describeThrown(thrown: unknown, stack = stackOf(thrown)): [string, string] {
  return [textOf(thrown), stack];
}
