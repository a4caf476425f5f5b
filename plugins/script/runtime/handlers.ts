// Sending events, and the handlers that scripts attach to nodes or to the whole game.

import type { GameEvent } from "./api/events";
import type { Node } from "./api/node";
import { type Callback, Groups } from "./callbacks";
import { type Codec, PLAIN, codecOf } from "./codecs";
import { host } from "./native";
import { ENABLED, type Owner, attempt, has, isAlive } from "./owners";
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

const atNode = new Groups<Node, Handler>();
const everywhere = new Groups<string, Handler>();
const ownedBy = new Groups<Owner | null, Handler>();
const relays = new Map<Node, object>();
const codecs = new Map<string, Codec>();
/** What scripts sent in this frame and in the last. An event waits no longer than that. */
let sent = [new Map<number, unknown>(), new Map<number, unknown>()];
let sentCount = 0;

function find(node: Node | null, name: string, callback: Callback): Handler | undefined {
  const isSame = (it: Handler) =>
    it.node === node && it.name === name && it.callback.equals(callback);
  // The owner's are few, though a node may have thousands.
  return ownedBy.of(callback.owner).find(isSame);
}

export function attach(node: Node | null, name: string, callback: Callback, once: boolean): void {
  if (!isAlive(callback.owner) || find(node, name, callback)) return;
  const handler = { node, name, callback, once, isAttached: true };
  if (node === null) {
    host.hear(name);
    everywhere.add(name, handler);
  } else {
    if (!relays.has(node)) relays.set(node, host.addComponent(node, RELAY, {}));
    atNode.add(node, handler);
  }
  ownedBy.add(callback.owner, handler);
}

export function detach(handler: Handler): void {
  handler.isAttached = false;
  if (handler.node === null) everywhere.delete(handler.name, handler);
  else atNode.delete(handler.node, handler);
  ownedBy.delete(handler.callback.owner, handler);
}

/** Without a callback, it detaches every handler of that event. */
export function detachMatching(node: Node | null, name: string, callback?: Callback): void {
  for (const handler of node === null ? everywhere.of(name) : atNode.of(node)) {
    if (handler.name === name && (callback?.equals(handler.callback) ?? true)) detach(handler);
  }
}

export function handlersOwnedBy(owner: Owner): Handler[] {
  return ownedBy.of(owner);
}

/** The node is being freed. */
export function forgetNode(node: Node): void {
  relays.delete(node);
  atNode.of(node).forEach(detach);
}

export function dispatch(node: Node | null, event: GameEvent): void {
  for (const handler of node === null ? everywhere.of(event.name) : atNode.of(node)) {
    const { callback } = handler;
    if (handler.name !== event.name || !handler.isAttached) continue;
    if (callback.owner !== null && !has(callback.owner, ENABLED)) continue;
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

function hasInstances(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null || depth > 8) return false;
  if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) {
    return Object.values(value).some((item) => hasInstances(item, depth + 1));
  }
  return true;
}

export function emit(node: Node | null, name: string, data: unknown): void {
  const codec = codecFor(name);
  const isRecord =
    typeof data === "object" && data !== null && Object.getPrototypeOf(data) === Object.prototype;
  // A vector in the details would reach the handler as an array, so the handler gets the original.
  if (codec === PLAIN && isRecord && hasInstances(data)) {
    host.emit(node, name, { ...data, [SENT]: ++sentCount });
    sent[0].set(sentCount, data);
  } else {
    host.emit(node, name, codec.write(data));
  }
}

export function readDetails(name: string, raw: unknown): unknown {
  const number = (raw as Entries | null)?.[SENT] as number;
  return sent[0].get(number) ?? sent[1].get(number) ?? codecFor(name).read(raw);
}

export function forgetOldDetails(): void {
  if (sent[0].size + sent[1].size > 0) sent = [new Map<number, unknown>(), sent[0]];
}
