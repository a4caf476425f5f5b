import { readVector, writeVector } from "../codecs";
import { snakeCase } from "../names";
import { host } from "../native";
import { componentOf, scope } from "../owners";
import { propertyCodec } from "../registry";
import type { ActionLike } from "./actions";
import { type ColorLike, Rect, type Vec2, type Vec2Like } from "./maths";
import type { Node } from "./node";

/** How one scene gives way to the next, as in `{ type: "fade_transition", duration: 0.5 }`. */
export interface Transition {
  type: string;
  duration: number;
  [property: string]: unknown;
}

function change(how: string, scene: Node | string | null, transition?: Transition): Node | null {
  let record = null;
  if (transition !== undefined) {
    const { type, duration, ...properties } = transition;
    record = { ...(propertyCodec(type).write(properties) as object), type, duration };
  }
  const built = typeof scene === "string" ? host.buildScene(scene) : scene;
  try {
    host.changeScene(how, built, record);
  } catch (error) {
    if (built !== scene) built?.destroy();
    throw error;
  }
  return built;
}

/** Keeps the stack of scenes. A change is made later in the frame. A scene is given as a file or as a node. */
export class Director {
  /** The running scene; during a transition, the one coming in. */
  get scene(): Node {
    return host.sceneOf(null);
  }

  /** A node above every scene, whose children stay through every change of scene. */
  get persistent(): Node {
    return host.stage().persistent;
  }

  /** How many scenes are on the stack. */
  get depth(): number {
    return host.stage().depth;
  }

  get inTransition(): boolean {
    return host.stage().inTransition;
  }

  /** Whether time stands still for components, actions and timers. Input, events and drawing go on. */
  get paused(): boolean {
    return host.stage().paused;
  }

  set paused(paused: boolean) {
    host.setPaused(paused);
  }

  /** How fast time runs: 0.5 is slow motion. */
  get timeScale(): number {
    return host.stage().timeScale;
  }

  set timeScale(scale: number) {
    host.setTimeScale(scale);
  }

  /** Builds a scene from a file, or an empty one, without showing it. */
  buildScene(path: string = ""): Node {
    return host.buildScene(path);
  }

  /** Discards the running scene and shows this one, which it gives back. */
  loadScene(scene: Node | string, transition?: Transition): Node {
    return change("replace", scene, transition) as Node;
  }

  /** Discards every scene and shows this one. */
  runScene(scene: Node | string, transition?: Transition): Node {
    return change("run", scene, transition) as Node;
  }

  /** Shows this scene, and keeps the running one, stopped, to come back to. */
  pushScene(scene: Node | string, transition?: Transition): Node {
    return change("push", scene, transition) as Node;
  }

  /** Discards the running scene and goes back to the one before. With none, the run ends. */
  popScene(transition?: Transition): void {
    change("pop", null, transition);
  }

  /** Sets a scene's clear colour. */
  setBackground(scene: Node, color: ColorLike): void {
    host.setBackground(scene, color);
  }

  /** Sets the size that a scene is made for, and how it is fitted to the screen. */
  setDesign(
    scene: Node,
    size: Vec2Like,
    policy: "show_all" | "no_border" | "exact_fit" | "fixed_width" | "fixed_height",
  ): void {
    host.setDesign(scene, writeVector(size), policy);
  }

  /** Reports a number under a name, for tests and tools. */
  setCounter(name: string, value: number): void {
    host.setCounter(name, value);
  }

  /** Ends the run after this frame. */
  quit(): void {
    host.quit();
  }
}

export const director: Director = new Director();

/** How the scene lies on the screen. The event `screen_changed` tells of a change. */
export class Screen {
  /** The size that the scene was made for. */
  get designSize(): Readonly<Vec2> {
    return readVector(host.screen().designSize);
  }

  /** The part of the scene that shows. */
  get visible(): Rect {
    return new Rect(...host.screen().visible);
  }

  /** The part of that which no notch or system bar covers. */
  get safeArea(): Rect {
    return new Rect(...host.screen().safeArea);
  }

  get pixels(): Readonly<Vec2> {
    return readVector(host.screen().pixels);
  }

  /** Changes a key of the config's `window` table. */
  set(key: "fullscreen" | "vsync" | "title" | "size", value: unknown): void {
    host.setWindow(key, value);
  }
}

export const screen: Screen = new Screen();

/** Follows a path from the calling component's scene, or else the running one. It throws if there is no such node. */
export function find(path: string): Node {
  return host.sceneOf(componentOf(scope.owner)).find(path);
}

/** What a node in a scene file may have beside `prefab`. The lists are added to the prefab's own. */
export interface NodeChanges extends Partial<
  Pick<
    Node,
    | "name"
    | "rotation"
    | "z"
    | "globalZ"
    | "opacity"
    | "visible"
    | "cascadeColor"
    | "cascadeOpacity"
    | "active"
    | "paused"
    | "interactive"
    | "swallow"
  >
> {
  position?: Vec2Like;
  scale?: Vec2Like | number;
  skew?: Vec2Like;
  anchor?: Vec2Like;
  size?: Vec2Like;
  color?: ColorLike;
  /** Values by the paths of their properties, such as `tag/label.text`. */
  overrides?: Record<string, unknown>;
  components?: readonly { type: string; [key: string]: unknown }[];
  actions?: readonly ActionLike[];
  children?: readonly Record<string, unknown>[];
  preload?: readonly string[];
}

/** Builds a prefab. Without a parent, the node lives until it is given one or destroyed. */
export function instantiate(
  prefab: string,
  parent: Node | null = null,
  changes?: NodeChanges,
): Node {
  if (!prefab)
    throw new TypeError(
      "there is no prefab to instantiate; is the property set in the scene file?",
    );
  if (typeof prefab !== "string") throw new TypeError("expected the path of a prefab's file");
  const entries = Object.entries(changes ?? {}).map(([key, value]: [string, unknown]) => [
    // `snakeCase` is slow, and few keys need it.
    key === key.toLowerCase() ? key : snakeCase(key),
    key === "overrides" ? value : writeVector(value),
  ]);
  return host.instantiate(parent, prefab, changes && Object.fromEntries(entries));
}
