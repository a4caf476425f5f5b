// A component's handlers and timers that are its own methods, as a saved scene keeps them.

import type { Node } from "./api/node";
import { Callback } from "./callbacks";
import { attach, detach, handlersOwnedBy } from "./handlers";
import type { Owner } from "./owners";
import type { Field, Schema } from "./schema";
import { startTimer, stopTimer, timersOwnedBy } from "./timers";

export interface Saved {
  handlers?: {
    node?: Node | null;
    everywhere: boolean;
    event: string;
    method: string;
    once: boolean;
  }[];
  timers?: { method: string; interval: number; remaining: number; repeats: number }[];
}

function listOf(name: string, keys: Record<string, "node" | "bool" | "text" | "float">): Field {
  const fields = Object.entries(keys).map(([key, type]) => ({
    name: key,
    schema: { type },
    required: type !== "node",
  }));
  return { name, schema: { type: "list", of: { type: "record", fields }, length: null } };
}

/** The engine reads a property of this name when it saves a scene, and not for a prefab. */
export const SAVED = "#state";

export function savedField(): Field {
  const fields = [
    listOf("handlers", {
      node: "node",
      everywhere: "bool",
      event: "text",
      method: "text",
      once: "bool",
    }),
    listOf("timers", { method: "text", interval: "float", remaining: "float", repeats: "float" }),
  ];
  const of: Schema = { type: "record", fields };
  return { name: SAVED, schema: { type: "optional", of }, hidden: true };
}

export function save(owner: Owner): Saved {
  return {
    handlers: handlersOwnedBy(owner).flatMap(({ node, name, callback: { method }, once }) =>
      method === undefined ? [] : { node, everywhere: node === null, event: name, method, once },
    ),
    timers: timersOwnedBy(owner).flatMap(({ callback: { method }, interval, remaining, repeats }) =>
      method === undefined ? [] : { method, interval, remaining: Math.max(remaining, 0), repeats },
    ),
  };
}

/** They replace those that `onLoad` has just set up again. */
export function restore(owner: Owner, saved: Saved): void {
  for (const it of handlersOwnedBy(owner)) if (it.callback.method !== undefined) detach(it);
  for (const it of timersOwnedBy(owner)) if (it.callback.method !== undefined) stopTimer(it);
  for (const { node = null, everywhere, event, method, once } of saved.handlers ?? []) {
    // A node that was not saved is not there to be heard.
    if (everywhere || node?.isValid) attach(node, event, new Callback(method, owner), once);
  }
  for (const { method, interval, remaining, repeats } of saved.timers ?? []) {
    startTimer(new Callback(method, owner), remaining, interval, repeats);
  }
}

/** Ends all that an owner has started. Its waits end when they are next looked at. */
export function release(owner: Owner): void {
  handlersOwnedBy(owner).forEach(detach);
  timersOwnedBy(owner).forEach(stopTimer);
}

/** Runs `body`, and ends the handlers and timers that it has started for an owner. */
export function startingNothing(owner: Owner, body: () => void): void {
  const before = new Set([...handlersOwnedBy(owner), ...timersOwnedBy(owner)]);
  try {
    body();
  } finally {
    for (const it of handlersOwnedBy(owner)) if (!before.has(it)) detach(it);
    for (const it of timersOwnedBy(owner)) if (!before.has(it)) stopTimer(it);
  }
}
