// The functions that the engine calls.

import "./globals";
import { RunningAction } from "./api/actions";
import { AnyComponent, type Component } from "./api/component";
import { GameEvent } from "./api/events";
import { Handle } from "./api/handle";
import { Node } from "./api/node";
import { componentPrototype } from "./catalog";
import { dispatch, forgetOldDetails } from "./handlers";
import { commit as commitLoad, running, types, typesByName } from "./loading";
import { choosePrototypes } from "./native";
import { resumeStopped, stopCaller } from "./owners";
import { drain } from "./promise";
import type { Entries } from "./schema";
import * as timers from "./timers";

export { apiModule, apiNames } from "./catalog";
export { declarations } from "./declarations";
export { describeExtensions, runExtension } from "./extensions";
export { beginLoad, prepare, rollBack } from "./loading";
export { describeThrown } from "./thrown";

choosePrototypes((kind, type) => {
  if (kind === "node") return Node.prototype;
  if (kind === "action") return RunningAction.prototype;
  if (kind !== "component") return Handle.prototype;
  const own = typesByName.get(type)?.class?.decorated.type.prototype as object | undefined;
  // A component that has been freed has no type any more.
  return own ?? (type === "" ? AnyComponent.prototype : componentPrototype(type));
});

export function create(
  type: number,
  instance: Component,
  node: Node,
  properties: Entries | null,
): number {
  return types[type].create(instance, node, properties ?? {});
}

export function get(type: number, slot: number, key: string): unknown {
  return types[type].get(slot, key);
}

export function set(type: number, slot: number, key: string, value: unknown): void {
  types[type].set(slot, key, value);
}

export function hook(type: number, slot: number, name: string): boolean {
  return types[type].hook(slot, name);
}

export function draw(type: number, slots: number[]): void {
  types[type].draw(slots);
}

// The engine never calls the functions below while a script is running, so promises go on after each.

export function commit(): string[] {
  if (resumeStopped()) for (const type of types) type.findRunning();
  const removed = commitLoad();
  drain();
  return removed;
}

export function run(type: number, callback: string, dt: number): void {
  types[type].run(callback, dt);
  drain();
}

/** Says whether the event was stopped, or gives null if the type needs no events. */
export function event(
  type: number,
  slot: number,
  name: string,
  node: Node | null,
  data: unknown,
): boolean | null {
  const sent = new GameEvent(name, node, data);
  const isWanted = types[type].deliver(slot, sent);
  drain();
  return isWanted ? sent.isStopped : null;
}

export function broadcast(name: string, node: Node | null, data: unknown): boolean {
  const sent = new GameEvent(name, node, data);
  dispatch(null, sent);
  drain();
  return sent.isStopped;
}

export function runGame(callback: string, dt: number): void {
  running.game?.run(callback, dt);
  drain();
}

export function gameEvent(name: string, node: Node | null, data: unknown): boolean {
  running.game?.deliver(new GameEvent(name, node, data));
  drain();
  return false;
}

export function gameState(): Entries {
  return running.game?.state() ?? {};
}

export function setGame(key: string, value: unknown): void {
  running.game?.set(key, value);
}

export function beginFrame(): void {
  timers.beginFrame();
  forgetOldDetails();
  drain();
}

export function advanceTimers(dt: number): void {
  timers.advanceTimers(dt);
  drain();
}

export function endFrame(): void {
  timers.pollWaits();
  drain();
}

/** A script was ended for its time or its memory. Its owner is not called again, even in a shipped game. */
export function abandon(): void {
  stopCaller();
  for (const type of types) type.findRunning();
}
