// The instances of the scripts' component types, and their callbacks.

import { Canvas } from "./api/canvas";
import type { Component } from "./api/component";
import type { GameEvent } from "./api/events";
import type { Node } from "./api/node";
import type { ScriptClass } from "./classes";
import { RELAY, forgetNode } from "./handlers";
import { forget, host } from "./native";
import {
  COMPONENT,
  ENABLED,
  ENDED,
  LOADED,
  RUNNING,
  actAs,
  attempt,
  fail,
  has,
  scope,
  setFlags,
} from "./owners";
import { assign, memberAt, membersCodec, valueOf, valuesOf } from "./properties";
import { construct, instances, propertyCodecs } from "./registry";
import { SAVED, type Saved, release, restore, save } from "./saved";
import type { Entries } from "./schema";

type Callbacks = Record<string, ((dt?: number) => unknown) | undefined>;

/** What saved scenes have given to components that are yet to have their `onLoad`. */
const waitingToBeRestored = new Map<Component, Saved>();

/** `onLoad` waits until the node is in a scene, when all that its file has made and named is there. */
function load(instance: Component): void {
  if (has(instance, LOADED)) return;
  setFlags(instance, LOADED, true);
  try {
    instance.onLoad?.();
  } catch (error) {
    // It is tried again if a reload has the component enabled.
    setFlags(instance, LOADED, false);
    throw error;
  }
  const saved = waitingToBeRestored.get(instance);
  if (saved !== undefined && waitingToBeRestored.delete(instance)) restore(instance, saved);
}

export class ComponentType {
  readonly name: string;
  /** Undefined if the engine knows the name from a load that failed later. */
  class: ScriptClass | undefined;
  /** By slot. */
  readonly #all: (Component | undefined)[] = [];
  /** The same, with only those that time passes for. */
  readonly #running: (Component | undefined)[] = [];
  readonly #free: number[] = [];

  constructor(name: string) {
    this.name = name;
  }

  get #class(): ScriptClass {
    if (this.class === undefined) throw new Error(`no script defines "${this.name}" any more`);
    return this.class;
  }

  get #what(): string {
    return `${this.name} property`;
  }

  /** Gives the instances that need their `onReload`. */
  define(next: ScriptClass): Component[] {
    const old = this.class;
    this.class = next;
    instances.set(this.name, this.#all);
    propertyCodecs.set(this.name, membersCodec(next.members, this.#what));
    const all = this.#all.filter((instance) => instance !== undefined);
    for (const instance of all) {
      attempt(instance, () => next.takeOver(instance, old as ScriptClass));
      host.redraw(instance);
    }
    return all.filter((instance) => has(instance, LOADED));
  }

  create(instance: Component, node: Node, { [SAVED]: saved, ...properties }: Entries): number {
    const { decorated, members } = this.#class;
    Object.defineProperty(instance, "node", { value: node });
    setFlags(instance, COMPONENT, true);
    try {
      actAs(instance, () => construct(decorated.type, instance));
      assign(instance, members, properties, this.#what);
    } catch (error) {
      this.#end(instance);
      throw error;
    }
    if (saved) waitingToBeRestored.set(instance, saved as Saved);
    const slot = this.#free.pop() ?? this.#all.length;
    this.#all[slot] = instance;
    this.#running[slot] = undefined;
    return slot;
  }

  #end(instance: Component): void {
    setFlags(instance, ENDED, true);
    release(instance);
    waitingToBeRestored.delete(instance);
    if (this.name === RELAY) forgetNode(instance.node);
    if (this.#class.has("draw")) host.forgetPictures(instance);
    forget(instance);
  }

  get(slot: number, key: string): unknown {
    const [instance, { members }] = [this.#all[slot] as Component, this.#class];
    if (key === SAVED)
      return waitingToBeRestored.get(instance) ?? (has(instance, LOADED) ? save(instance) : null);
    return key === ""
      ? valuesOf(instance, members)
      : valueOf(instance, memberAt(members, key, this.#what));
  }

  set(slot: number, key: string, raw: unknown): void {
    const [instance, { members }] = [this.#all[slot] as Component, this.#class];
    if (key === SAVED) return;
    const { name } = memberAt(members, key, this.#what);
    const old: unknown = Reflect.get(instance, name);
    assign(instance, members, { [key]: raw }, this.#what);
    if (!has(instance, LOADED) || instance.onChange === undefined) return;
    try {
      actAs(instance, () => instance.onChange?.(name));
    } catch (error) {
      Reflect.set(instance, name, old);
      throw error;
    }
  }

  /** False if no instance needs this hook. */
  hook(slot: number, name: string): boolean {
    const instance = this.#all[slot] as Component;
    switch (name) {
      case "resume":
      case "suspend":
        setFlags(instance, RUNNING, name === "resume");
        this.#running[slot] = name === "resume" ? instance : undefined;
        return true;
      case "enter":
        actAs(instance, () => {
          load(instance);
          instance.onEnter?.();
        });
        return true;
      case "enable":
        setFlags(instance, ENABLED, true);
        actAs(instance, () => {
          load(instance);
          instance.onEnable?.();
        });
        return true;
      case "disable":
        setFlags(instance, ENABLED, false);
        if (has(instance, LOADED)) actAs(instance, () => instance.onDisable?.());
        return true;
      case "destroy":
        try {
          if (has(instance, LOADED)) actAs(instance, () => instance.onDestroy?.());
        } finally {
          this.#all[slot] = this.#running[slot] = undefined;
          this.#free.push(slot);
          this.#end(instance);
        }
        return true;
      default:
        if (has(instance, LOADED))
          actAs(instance, () => (instance as unknown as Callbacks)[name]?.());
        return this.#class.has(name);
    }
  }

  run(callback: string, dt: number): void {
    if (!this.#class.has(callback)) return;
    // This loop is the cost of each scripted node, so it reads only local variables.
    const [running, here, isUpdate] = [this.#running, scope, callback === "update"];
    for (let slot = 0; slot < running.length; slot++) {
      const instance = running[slot];
      if (instance === undefined) continue;
      here.owner = instance;
      try {
        if (isUpdate) instance.update?.(dt);
        else (instance as unknown as Callbacks)[callback]?.(dt);
      } catch (error) {
        fail(instance, error);
      }
    }
  }

  draw(slots: number[]): void {
    if (!this.#class.has("draw")) return;
    for (const instance of slots.map((slot) => this.#all[slot] as Component)) {
      attempt(instance, () => {
        const canvas = new Canvas();
        instance.draw?.(canvas);
        host.show(instance, canvas.commands);
      });
    }
  }

  /** False if no instance needs any event. */
  deliver(slot: number, event: GameEvent): boolean {
    const instance = this.#all[slot] as Component;
    if (has(instance, LOADED)) actAs(instance, () => instance.onEvent?.(event));
    return this.#class.has("onEvent");
  }
}
