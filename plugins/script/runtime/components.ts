// The instances of the scripts' component types, and their callbacks.

import { Canvas } from "./api/canvas";
import type { Component } from "./api/component";
import type { GameEvent } from "./api/events";
import type { Node } from "./api/node";
import type { ScriptClass } from "./classes";
import { RELAY, forgetNode } from "./handlers";
import { callFrom, copyFunction, forget, host } from "./native";
import {
  COMPONENT,
  ENABLED,
  ENDED,
  LOADED,
  RUNNING,
  STOPPED,
  actAs,
  attempt,
  fail,
  has,
  is,
  scope,
  setFlags,
} from "./owners";
import { assign, memberAt, membersCodec, resolveAll, valueOf, valuesOf } from "./properties";
import { instances, propertyCodecs } from "./registry";
import { SAVED, type Saved, release, restore, save } from "./saved";
import type { Entries } from "./schema";

type Updating = Component & { update(dt: number): unknown };
type Callbacks = Record<string, ((dt?: number) => unknown) | undefined>;

/** What saved scenes have given to components that are yet to have their `onLoad`. */
const waitingToBeRestored = new Map<Component, Saved>();

/** For a browser. The inner loops do nothing that can be done outside. */
function callEach(
  running: (Component | undefined)[],
  callback: string,
  dt: number,
  here: typeof scope,
  report: typeof fail,
): void {
  for (let slot = 0; slot < running.length;) {
    const end = running.length;
    let instance;
    try {
      if (callback === "update") {
        while (slot < end) {
          if ((instance = running[slot++])) (here.owner = instance as Updating).update(dt);
        }
      }
      while (slot < end) {
        if ((instance = running[slot++]))
          (here.owner = instance as unknown as Callbacks)[callback]?.(dt);
      }
    } catch (error) {
      report(instance as Component, error);
    }
  }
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
  /** Whether any version of the class has drawn. */
  #hasDrawn = false;
  #loop: typeof callEach | undefined;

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
    if (this.name !== RELAY) instances.set(this.name, this.#all);
    propertyCodecs.set(this.name, membersCodec(next.members, this.#what));
    const all = this.#all.filter((instance) => instance !== undefined);
    for (const instance of all) {
      attempt(instance, () => next.takeOver(instance, old as ScriptClass));
      host.redraw(instance);
    }
    return all.filter((instance) => has(instance, LOADED));
  }

  create(instance: Component, node: Node, { [SAVED]: saved, ...properties }: Entries): number {
    const type = this.#class;
    Object.defineProperty(instance, "node", { value: node });
    setFlags(instance, COMPONENT, true);
    try {
      actAs(instance, () => type.build(instance));
      assign(instance, type.members, properties, this.#what);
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

  /**
   * `onLoad` waits until the node is in a scene, when all that its file has made and named is there.
   * False if it has failed, and the engine has disabled the component until a reload mends it.
   */
  #load(instance: Component): boolean {
    if (has(instance, LOADED)) return true;
    setFlags(instance, LOADED, true);
    try {
      resolveAll(instance, this.#class.members);
      instance.onLoad?.();
    } catch (error) {
      setFlags(instance, LOADED, false);
      fail(instance, error);
      // A shipped game goes on as if it had not failed.
      if (!host.isEnabled(instance)) return false;
      setFlags(instance, LOADED, true);
    }
    const saved = waitingToBeRestored.get(instance);
    if (saved !== undefined && waitingToBeRestored.delete(instance)) restore(instance, saved);
    return true;
  }

  /** After an instance has been stopped, or resumed by a reload. */
  findRunning(): void {
    this.#all.forEach((it, slot) => (this.#running[slot] = it && is(it, RUNNING) ? it : undefined));
  }

  #end(instance: Component): void {
    setFlags(instance, ENDED, true);
    release(instance);
    waitingToBeRestored.delete(instance);
    if (this.name === RELAY) forgetNode(instance.node);
    if (this.#hasDrawn) host.forgetPictures(instance);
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
    const member = memberAt(members, key, this.#what);
    const { name } = member;
    const old: unknown = Reflect.get(instance, name);
    assign(instance, members, { [key]: raw }, this.#what);
    if (!has(instance, LOADED)) return;
    try {
      if (member.resolve) resolveAll(instance, [member]);
      if (instance.onChange) actAs(instance, () => instance.onChange?.(name));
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
        this.#running[slot] = is(instance, RUNNING) ? instance : undefined;
        return true;
      case "enter":
        actAs(instance, () => this.#load(instance) && instance.onEnter?.());
        return true;
      case "enable":
        setFlags(instance, ENABLED, true);
        actAs(instance, () => this.#load(instance) && instance.onEnable?.());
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
    if (callFrom) {
      for (const cursor = { slot: 0 }; cursor.slot < this.#running.length;) {
        try {
          callFrom(cursor, this.#running, callback, dt, scope);
        } catch (error) {
          fail(scope.owner, error);
        }
      }
      return;
    }
    // A loop of its own sees only this type, so a JIT compiler can put the callback into it.
    this.#loop ??= copyFunction?.(callEach) ?? callEach;
    this.#loop(this.#running, callback, dt, scope, fail);
  }

  draw(slots: number[]): void {
    // A reload may have taken `draw` away, and what it drew must go too.
    this.#hasDrawn ||= this.#class.has("draw");
    if (!this.#hasDrawn) return;
    for (const instance of slots.map((slot) => this.#all[slot] as Component)) {
      attempt(instance, () => {
        // In edit mode, nothing else may have loaded it.
        if (has(instance, STOPPED) || !this.#load(instance)) return;
        const canvas = new Canvas();
        instance.draw?.(canvas);
        host.show(instance, canvas.commands);
      });
    }
  }

  /** False if no instance needs any event. */
  deliver(slot: number, event: GameEvent): boolean {
    const instance = this.#all[slot] as Component;
    if (is(instance, LOADED)) actAs(instance, () => instance.onEvent?.(event));
    return this.#class.has("onEvent");
  }
}
