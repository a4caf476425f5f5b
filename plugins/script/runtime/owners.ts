// Each callback runs on behalf of an owner: a component, the game or a module. What it starts, such
// as a timer, a handler or a wait, ends with that owner, and what it throws is that owner's failure.

import type { AnyComponent } from "./api/component";
import { host } from "./native";

export type Owner = object;

export const COMPONENT = 1;
export const LOADED = 2;
/** It gets events. */
export const ENABLED = 4;
/** Time passes for it. */
export const RUNNING = 8;
export const ENDED = 16;

const FLAGS = Symbol("flags");
type Flagged = { [FLAGS]?: number };

export const scope: { owner: Owner | null } = { owner: null };

export function isOwner(value: object): boolean {
  return FLAGS in value;
}

export function has(owner: Owner, flag: number): boolean {
  return (((owner as Flagged)[FLAGS] ?? 0) & flag) !== 0;
}

export function setFlags(owner: Owner, flags: number, on: boolean): void {
  const old = (owner as Flagged)[FLAGS] ?? 0;
  (owner as Flagged)[FLAGS] = on ? old | flags : old & ~flags;
}

export function componentOf(owner: Owner | null): AnyComponent | null {
  return owner !== null && has(owner, COMPONENT) ? (owner as AnyComponent) : null;
}

/** A destroyed component stops being alive at once, though its last callbacks come later. */
export function isAlive(owner: Owner | null): boolean {
  if (owner === null) return true;
  return (
    !has(owner, ENDED) && (!has(owner, COMPONENT) || host.componentExists(owner as AnyComponent))
  );
}

export function actAs<R>(owner: Owner | null, body: () => R): R {
  const outer = scope.owner;
  scope.owner = owner;
  try {
    return body();
  } finally {
    scope.owner = outer;
  }
}

export function stackHere(): string {
  return new Error().stack ?? "";
}

export function fail(owner: Owner | null, error: unknown, stack = ""): void {
  try {
    host.fail(
      componentOf(owner),
      String(error),
      error instanceof Error ? (error.stack ?? "") : stack,
    );
  } catch {
    // The script has run out of time, and the engine reports the error that reaches it.
    throw error;
  }
}

/** Runs a callback that has no caller to throw to. */
export function attempt(owner: Owner | null, body: () => unknown): void {
  try {
    actAs(owner, body);
  } catch (error) {
    fail(owner, error);
  }
}
