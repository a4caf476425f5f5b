// Sending events, and the handlers that scripts attach to nodes or to the whole game.

import type { GameEvent } from "./api/events";
import { Handle } from "./api/handle";
import type { Node } from "./api/node";
import { type Callback, Groups, common } from "./callbacks";
import { type Codec, PLAIN, codecOf } from "./codecs";
import { host } from "./native";
import { ENABLED, type Owner, attempt, is, isAlive } from "./owners";
import type { Entries } from "./schema";

/** The internal component that takes a node's events to its handlers, in their turn as they bubble. */
export const RELAY = "script_handlers";
/** The key by which an event's details lead back to the object that a script sent. */
const SENT = "#sent";

export interface Handler {
  /** Null for one that hears its event wherever it happens. */
  node: Node | null;
  name: string;
  callback: Callback;
  once: boolean;
  isAttached: boolean;
}

/** By event, for each node that has a relay, and under null for the whole game. */
const attachedTo = new Map<Node | null, Groups<string, Handler>>([[null, new Groups()]]);
const ownedBy = new Groups<Owner | null, Handler>();
const calling = new Groups<object, Handler>();
const codecs = new Map<string, Codec>();
/** What scripts sent in this frame and in the last. An event waits no longer than that. */
let sent = [new Map<number, unknown>(), new Map<number, unknown>()];
let sentCount = 0;

function matching(node: Node | null, name: string, callback: Callback): Handler[] {
  const here = attachedTo.get(node)?.get(name);
  const alike = here === undefined ? [] : common(here, calling.get(callback.key));
  return alike.filter((it) => it.callback.equals(callback));
}

export function attach(node: Node | null, name: string, callback: Callback, once: boolean): void {
  if (typeof name !== "string")
    throw new TypeError(`expected an event's name, found ${typeof name}`);
  const { owner } = callback;
  if (!isAlive(owner)) return;
  if (matching(node, name, callback).some((it) => it.callback.owner === owner)) return;
  let here = attachedTo.get(node);
  if (here === undefined) {
    host.addComponent(node as Node, RELAY, {});
    attachedTo.set(node, (here = new Groups()));
  }
  if (node === null && here.get(name).size === 0) host.hear(name, true);
  const handler = { node, name, callback, once, isAttached: true };
  here.add(name, handler);
  ownedBy.add(owner, handler);
  calling.add(callback.key, handler);
}

export function detach(handler: Handler): void {
  const { node, name, callback } = handler;
  const here = attachedTo.get(node);
  handler.isAttached = false;
  here?.delete(name, handler);
  ownedBy.delete(callback.owner, handler);
  calling.delete(callback.key, handler);
  if (node === null && here?.get(name).size === 0) host.hear(name, false);
}

/** Without a callback, it detaches every handler of that event. */
export function detachMatching(node: Node | null, name: string, callback?: Callback): void {
  (callback ? matching(node, name, callback) : attachedTo.get(node)?.of(name))?.forEach(detach);
}

export function handlersOwnedBy(owner: Owner): Handler[] {
  return ownedBy.of(owner);
}

/** The node is being freed. */
export function forgetNode(node: Node): void {
  attachedTo.get(node)?.values().forEach(detach);
  attachedTo.delete(node);
}

export function dispatch(node: Node | null, event: GameEvent): void {
  for (const handler of attachedTo.get(node)?.of(event.name) ?? []) {
    const { callback } = handler;
    if (!handler.isAttached || !is(callback.owner, ENABLED)) continue;
    if (handler.once) detach(handler);
    attempt(callback.owner, () => callback.call(event.data, event));
  }
}

function codecFor(name: string): Codec {
  let codec = codecs.get(name);
  if (codec === undefined) {
    const type = host.eventType(name);
    // Only declared names are kept, since a game can make up any number of others.
    if (type === null) return PLAIN;
    codecs.set(name, (codec = codecOf(type.schema)));
  }
  return codec;
}

/** Whether it comes back from the engine as it went in. A vector would come back as an array. */
function isPlain(value: unknown, depth = 0): boolean {
  if (Object(value) !== value || value instanceof Handle) return true;
  const isData = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return (
    isData && depth < 8 && Object.values(value as object).every((it) => isPlain(it, depth + 1))
  );
}

/** Scripts' handlers get the object itself, and the engine as much of it as it can take. */
function emitObject(node: Node | null, name: string, data: object): void {
  const hasKeys = !Array.isArray(data) && !ArrayBuffer.isView(data) && !("toJSON" in data);
  const record = { ...(hasKeys ? data : { value: data }), [SENT]: ++sentCount };
  try {
    host.emit(node, name, record);
  } catch {
    const plain = Object.entries(record).filter(([, value]) => isPlain(value));
    host.emit(node, name, Object.fromEntries(plain));
  }
  sent[0].set(record[SENT], data);
}

export function emit(node: Node | null, name: string, data: unknown): void {
  const codec = codecFor(name);
  if (codec === PLAIN && !isPlain(data)) emitObject(node, name, data as object);
  else host.emit(node, name, codec.write(data));
}

export function readDetails(name: string, raw: unknown): unknown {
  const number = (raw as Entries | null)?.[SENT] as number;
  return sent[0].get(number) ?? sent[1].get(number) ?? codecFor(name).read(raw);
}

export function forgetOldDetails(): void {
  if (sent[0].size + sent[1].size > 0) sent = [new Map<number, unknown>(), sent[0]];
}
