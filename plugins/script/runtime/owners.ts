// Each callback runs on behalf of an owner: a component, the game or a module. What it starts, such
// as a timer, a handler or a wait, ends with that owner, and what it throws is that owner's failure.

import type { AnyComponent } from "./api/component";
import { host } from "./native";
import { describeThrown } from "./thrown";

export type Owner = object;

export const COMPONENT = 1;
export const LOADED = 2;
/** It gets events. */
export const ENABLED = 4;
/** Time passes for it. */
export const RUNNING = 8;
export const ENDED = 16;
/** It ran out of time or memory, and is not called again until a reload. */
export const STOPPED = 32;

const FLAGS = Symbol("flags");
type Flagged = { [FLAGS]?: number };

export const scope: { owner: Owner | null } = { owner: null };
/** How many calls of `actAs` are under way, and whom the engine had called before the first. */
const nesting: { depth: number; outermost: Owner | null } = { depth: 0, outermost: null };
const stopped: Owner[] = [];

export function isOwner(value: unknown): value is Owner {
  return (value as Flagged | null | undefined)?.[FLAGS] !== undefined;
}

export function has(owner: Owner, flag: number): boolean {
  return (((owner as Flagged)[FLAGS] ?? 0) & flag) !== 0;
}

/** Whether it has a flag, and has not been stopped. */
export function is(owner: Owner | null, flag: number): boolean {
  return owner === null || (((owner as Flagged)[FLAGS] ?? 0) & (flag | STOPPED)) === flag;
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
    !has(owner, ENDED | STOPPED) &&
    (!has(owner, COMPONENT) || host.componentExists(owner as AnyComponent))
  );
}

export function actAs<R>(owner: Owner | null, body: () => R): R {
  const outer = scope.owner;
  if (nesting.depth++ === 0) nesting.outermost = outer ?? owner;
  scope.owner = owner;
  try {
    return body();
  } finally {
    nesting.depth--;
    scope.owner = outer;
  }
}

/**
 * Stops the owner that the engine had called when a script was ended, as that one would make the same
 * call again. No `finally` may have run.
 */
export function stopCaller(): void {
  const caller = nesting.depth > 0 ? nesting.outermost : (scope.owner ?? nesting.outermost);
  nesting.depth = 0;
  nesting.outermost = scope.owner = null;
  if (caller === null) return;
  setFlags(caller, STOPPED, true);
  stopped.push(caller);
}

/** Says whether there were any. */
export function resumeStopped(): boolean {
  for (const owner of stopped) setFlags(owner, STOPPED, false);
  return stopped.splice(0).length > 0;
}

export function fail(owner: Owner | null, error: unknown, stack?: string): void {
  try {
    host.fail(componentOf(owner), ...describeThrown(error, stack));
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
