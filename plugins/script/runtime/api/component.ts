import { host } from "../native";
import { ENABLED, has } from "../owners";
import { instances, objectUnderConstruction } from "../registry";
import { schedule, stopTimer, timersOwnedBy, unschedule } from "../timers";
import type { Canvas } from "./canvas";
import type { GameEvent } from "./events";
import { Handle } from "./handle";
import type { Node } from "./node";

/** The class of each plugin's component type, by its `type` in files. */
export interface Components {}

/** A component's class, or its `type` in files. */
export type ComponentType =
  | (abstract new () => AnyComponent)
  | keyof Components
  | (string & Record<never, never>);
export type ComponentOf<T> = T extends abstract new () => infer Instance
  ? Instance
  : T extends keyof Components
    ? Components[T]
    : AnyComponent;
export type PropertiesOf<T> = T extends { properties: infer Given }
  ? Given
  : T extends string
    ? Record<string, unknown>
    : Partial<ComponentOf<T>>;

/** A component of any type: a script's, a plugin's or a Rust game's. */
export class AnyComponent extends Handle {
  get node(): Node {
    return host.nodeOf(this);
  }

  /** Its `type` in files. */
  get typeName(): string {
    return host.typeName(this);
  }

  /** A disabled component gets no update or event, and draws nothing. */
  get enabled(): boolean {
    return host.isEnabled(this);
  }

  set enabled(enabled: boolean) {
    host.setEnabled(this, enabled);
  }

  /** Whether neither it nor its node has been destroyed. */
  get isValid(): boolean {
    return host.componentExists(this);
  }

  /** Takes it off its node. */
  destroy(): void {
    host.removeComponent(this);
  }

  /** The first component of a type on the same node. */
  getComponent<T extends ComponentType>(type: T): ComponentOf<T> | null {
    return this.node.getComponent(type);
  }

  /** Like `getComponent`, but it throws if there is none. */
  requireComponent<T extends ComponentType>(type: T): ComponentOf<T> {
    return this.node.requireComponent(type);
  }

  getComponents<T extends ComponentType = typeof AnyComponent>(type?: T): ComponentOf<T>[] {
    return this.node.getComponents(type);
  }

  getComponentInChildren<T extends ComponentType>(type: T): ComponentOf<T> | null {
    return this.node.getComponentInChildren(type);
  }

  getComponentsInChildren<T extends ComponentType>(type: T): ComponentOf<T>[] {
    return this.node.getComponentsInChildren(type);
  }

  getComponentInParent<T extends ComponentType>(type: T): ComponentOf<T> | null {
    return this.node.getComponentInParent(type);
  }

  addComponent<T extends ComponentType>(type: T, properties?: PropertiesOf<T>): ComponentOf<T> {
    return this.node.addComponent(type, properties);
  }

  toString(): string {
    return this.isValid ? `${this.typeName} of ${String(this.node)}` : "a destroyed component";
  }
}

/** The base of a script's component types. Give the class a `@component`, and the callbacks that it needs. */
export class Component extends AnyComponent {
  /**
   * Whether it gets all of its callbacks while the editor shows its scene. Otherwise only one that
   * has a `draw` runs there, and gets `onLoad`, `onChange`, `draw` and `onDestroy`.
   */
  static runsInEditMode: boolean = false;

  constructor() {
    super();
    return objectUnderConstruction("use `node.addComponent`") as this;
  }

  /** Once, when its node first comes into a scene. Its properties are set, and all of its file is built. */
  onLoad?(): void;
  /** Its node came onto the screen. */
  onEnter?(): void;
  /** It is enabled, and its node is active and on the screen. */
  onEnable?(): void;
  /** The transition that brought its scene has ended, or there was none. */
  onEnterTransitionFinished?(): void;
  /** Once, before its first update. It is not repeated when a saved scene is loaded. */
  start?(): void;
  /** Each fixed step. */
  fixedUpdate?(dt: number): void;
  /** Each frame, before actions. `dt` is in seconds. */
  update?(dt: number): void;
  /** Each frame, after actions and events. */
  lateUpdate?(dt: number): void;
  /** Says what it looks like. The engine asks again after a change from outside, or after `redraw`. */
  draw?(canvas: Canvas): void;
  /** Each event at its node or a descendant. */
  onEvent?(event: GameEvent): void;
  /** A tween, a Rust library or a changed file has set a property. If this throws, the old value is put back. */
  onChange?(property: string): void;
  /** Its script was reloaded; or its scene was loaded from a save, and this comes in place of `start`. */
  onReload?(): void;
  /** Its scene is about to leave the screen. */
  onExitTransitionStarted?(): void;
  onDisable?(): void;
  /** Its node has left the screen. */
  onExit?(): void;
  /** It is about to be freed. Its node can still be read. */
  onDestroy?(): void;

  /** Has `draw` called before the next picture. */
  redraw(): void {
    host.redraw(this);
  }

  /**
   * Calls back every `interval` seconds while time passes for the component: first after `delay`, if
   * that is not 0, and then `repeat` more times.
   */
  schedule(
    callback: (dt: number) => unknown,
    interval: number = 0,
    repeat: number = Infinity,
    delay: number = 0,
  ): void {
    schedule(this, callback, interval, repeat, delay);
  }

  scheduleOnce(callback: (dt: number) => unknown, delay: number = 0): void {
    schedule(this, callback, 0, 0, delay);
  }

  unschedule(callback: (dt: number) => unknown): void {
    unschedule(this, callback);
  }

  /** Stops all of its timers, and so its pending `wait`s too. */
  unscheduleAllCallbacks(): void {
    timersOwnedBy(this).forEach(stopTimer);
  }
}

/** Every enabled component of a script's class or a subclass, in the scenes on the screen. */
export function findAll<T extends Component>(type: abstract new () => T): T[] {
  const found: T[] = [];
  for (const all of instances.values()) {
    if (!(all.find((it) => it !== undefined) instanceof type)) continue;
    for (const it of all) if (it !== undefined && has(it, ENABLED)) found.push(it as T);
  }
  return found;
}
