// The bridge to the engine. Values cross it as numbers, text, bytes, arrays, plain objects and handles.

import type { Action, RunningAction } from "./api/actions";
import type { Handle } from "./api/handle";
import type { AnyComponent } from "./api/component";
import type { Node } from "./api/node";
import type { Entries, Field, Method, Schema } from "./schema";

type Pair = [number, number];
type Area = [number, number, number, number];
export type Compare = (a: unknown, b: unknown) => number;
export type Control = "stop" | "pause" | "resume";

export interface Host {
  createNode(parent: Node | null): Node;
  destroyNode(node: Node): void;
  nodeExists(node: Node): boolean;
  isRunning(node: Node): boolean;
  isShown(node: Node): boolean;
  isActiveInHierarchy(node: Node): boolean;
  parent(node: Node): Node | null;
  setParent(node: Node, parent: Node | null): void;
  children(node: Node): Node[];
  find(node: Node, path: string): Node;
  tryFind(node: Node, path: string): Node | null;
  getProperty(node: Node, path: string): unknown;
  setProperty(node: Node, path: string, value: unknown): void;
  watch(node: Node, path: string, wanted: boolean): void;
  toScene(node: Node, point: unknown, back: boolean): Pair;
  toScreen(node: Node, point: unknown, back: boolean): Pair;
  bounds(node: Node): Area;
  overlaps(node: Node, area: unknown): boolean;
  pick(node: Node, area: unknown): Node[];
  instantiate(parent: Node | null, prefab: string, changes: unknown): Node;
  save(node: Node, path: string): void;
  pack(nodes: readonly Node[]): Uint8Array;
  getMany(nodes: Uint8Array, field: string): Uint8Array;
  setMany(nodes: Uint8Array, field: string, values: Uint8Array): void;

  addComponent(node: Node, type: string, properties: unknown): AnyComponent;
  components(node: Node, type: string): AnyComponent[];
  removeComponent(component: AnyComponent): void;
  componentExists(component: AnyComponent): boolean;
  nodeOf(component: AnyComponent): Node;
  typeName(component: AnyComponent): string;
  isEnabled(component: AnyComponent): boolean;
  setEnabled(component: AnyComponent, enabled: boolean): void;
  get(component: AnyComponent, key: string): unknown;
  set(component: AnyComponent, key: string, value: unknown): void;
  show(component: AnyComponent, commands: Entries[]): void;
  redraw(component: AnyComponent): void;
  forgetPictures(component: AnyComponent): void;

  run(node: Node, action: Action | Entries): RunningAction;
  isActionRunning(action: RunningAction): boolean;
  controlAction(action: RunningAction, control: Control): void;
  controlActions(node: Node, tag: string, control: Control): void;
  countActions(node: Node, tag: string): number;
  emit(node: Node | null, name: string, data: unknown): void;
  hear(name: string, wanted: boolean): void;
  hearInGame(wanted: boolean): void;

  sceneOf(component: AnyComponent | null): Node;
  stage(): {
    persistent: Node;
    depth: number;
    inTransition: boolean;
    paused: boolean;
    timeScale: number;
  };
  buildScene(path: string): Node;
  changeScene(change: string, scene: Node | null, transition: unknown): void;
  setBackground(scene: Node, color: unknown): void;
  setDesign(scene: Node, size: unknown, policy: string): void;
  setPaused(paused: boolean): void;
  setTimeScale(scale: number): void;
  setFixedRate(rate: number): void;
  setWindow(key: string, value: unknown): void;
  setCounter(name: string, value: number): void;
  quit(): void;
  /** The frame, the time elapsed, and the scaled, unscaled and fixed steps; then the fixed fraction. */
  time(): [number, number, number, number, number, number];
  screen(): { designSize: Pair; visible: Area; safeArea: Area; pixels: Pair };
  random(): number;
  now(): number;
  local(value: unknown): unknown;

  down(key: string): boolean;
  pressed(key: string): boolean;
  released(key: string): boolean;
  axis(name: string): Pair;
  touches(): { pointer: number; position: Pair }[];
  capture(pointer: number, node: Node): void;
  keys(): string[];

  load(kind: string, path: string, keeper: Node): [Handle, Entries];
  createImage(name: string, size: Pair, pixels: Uint8Array, keeper: Node): void;
  preload(number: number, paths: readonly string[], keeper: Node): void;
  preloadProgress(number: number): number;
  endPreload(number: number): void;
  readText(path: string): string;
  readBytes(path: string): Uint8Array;
  writeText(path: string, text: string): void;
  writeBytes(path: string, bytes: Uint8Array): void;
  removeFile(path: string): void;
  listFiles(folder: string): string[];
  fileExists(path: string): boolean;

  names(): Record<"taken" | "components" | "actions" | "interfaces" | "events", string[]>;
  apiDeclarations(): string;
  componentType(name: string): {
    doc: string;
    fields: Field[];
    methods: { id: string; method: Method }[];
  };
  actionType(name: string): Field[];
  eventType(name: string): { doc: string; schema: Schema } | null;
  methodsOf(id: string): Method[];
  connect(id: string, provider: string): { number: number; methods: Method[] };
  callInterface(
    caller: AnyComponent | null,
    number: number,
    method: number,
    all: unknown[],
  ): unknown[];

  log(level: string, text: string): void;
  /** The text with its place and stack in lines of the source. */
  explain(text: string, stack: string): string;
  fail(component: AnyComponent | null, text: string, stack: string): void;
  /** The message for a name that is not among those known. */
  unknown(what: string, name: string, known: string[]): string;
  docs(module: string): Record<string, string | undefined>;
}

export interface Native {
  host: Host;
  /** Accessors for a node's prototype. */
  fields: Record<string, PropertyDescriptor>;
  /** Says what the object for a handle inherits from. A component comes with its type. */
  choosePrototypes(this: void, choose: (kind: string, type: string) => object): void;
  /** Lets go of the object of a handle that has ended. */
  forget(this: void, handle: Handle): void;
  /** Sorts with the same comparisons on every engine. A list with a gap or `undefined` gives false instead. */
  mergeSort(this: void, list: unknown[], compare: Compare): boolean;
  /** A function like this one that a JIT compiler tunes apart from it. It must use only its arguments. */
  copyFunction?: <F extends (...all: never[]) => unknown>(original: F) => F;
  /**
   * Calls a method of each object in a list that has it, with that object as the scope's owner. It starts at
   * the cursor, and leaves that after the last one that it called, even if that threw.
   */
  callFrom?: (
    cursor: { slot: number },
    list: unknown[],
    method: string,
    argument: number,
    scope: { owner: unknown },
  ) => void;
}

const global = globalThis as { native?: Native };
export const { host, fields, choosePrototypes, forget, mergeSort, copyFunction, callFrom } =
  global.native as Native;
delete global.native;
