// The module "copra/testing". Each game is a `copra run --headless --control` of its own, which
// `copra test` starts and talks to on this module's behalf.

import { describeError, getInterface } from "copra";

interface Harness {
  request(json: string): string;
}

const harness = getInterface<Harness>("copra.testing/1");

function ask<T>(type: string, details: object): T {
  const reply = JSON.parse(harness.request(JSON.stringify({ ...details, type })));
  if ("error" in reply) throw new Error(reply.error);
  return reply.ok;
}

/** A point or a size, as `[x, y]`. */
export type Pair = [number, number];
/** Red, green and blue, from 0 to 255. */
export type Rgb = [number, number, number];
/** `[x, y, width, height]`, from the lower left. */
export type Box = [number, number, number, number];
/** A value as a scene file has it. Only the test knows its type, and it should need no cast. */
export type Data = any;

const tests: { name: string; body: () => unknown }[] = [];
let hasBegun = false;

/** Declares a test, which fails if it throws. The games that it launches end with it. */
export function test(name: string, body: () => unknown): void {
  if (hasBegun) throw new Error("`test` cannot be called inside a test");
  if (typeof body !== "function") throw new Error("`test` takes a name and a function");
  tests.push({ name: String(name), body });
}

/** @internal */
export async function runTests(): Promise<void> {
  hasBegun = true;
  for (const { name, body } of tests) {
    if (!ask<boolean>("begin", { name })) continue;
    let failure: string | null = null;
    try {
      await body();
    } catch (error) {
      failure = describeError(error);
    }
    ask("end", { failure });
  }
}

function show(value: unknown): string {
  const isPlain = typeof value === "string" || (typeof value === "object" && value !== null);
  if (value instanceof Map || value instanceof Set) return show([...value]);
  try {
    return isPlain ? JSON.stringify(value) : String(value);
  } catch {
    return String(value);
  }
}

function isEqual(a: Data, b: Data): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (a instanceof Map || a instanceof Set) return isEqual([...a], [...b]);
  if (a instanceof Date) return a.getTime() === b.getTime();
  if (a instanceof Error || a instanceof RegExp) return String(a) === String(b);
  const keys = Object.keys(a);
  const isSame = (key: string) => key in b && isEqual(a[key], b[key]);
  return a.length === b.length && keys.length === Object.keys(b).length && keys.every(isSame);
}

/** Throws unless a condition holds. */
export function assert(condition: unknown, message = "the assertion failed"): asserts condition {
  if (!condition) throw new Error(message);
}

/** Throws unless two values are equal. Arrays and objects are compared by what they hold. */
export function assertEqual(got: unknown, wanted: unknown): void {
  if (!isEqual(got, wanted)) throw new Error(`got ${show(got)}, wanted ${show(wanted)}`);
}

/** Throws unless two numbers, or those of two arrays, differ by at most `tolerance`. */
export function assertNear<T extends number | number[]>(
  got: T,
  wanted: T,
  tolerance = 0.001,
): void {
  const [ours, theirs] = [[got].flat(), [wanted].flat()] as [number[], number[]];
  const isNear = (value: number, place: number) =>
    typeof value === "number" && Math.abs(value - (theirs[place] ?? Number.NaN)) <= tolerance;
  if (ours.length !== theirs.length || !ours.every(isNear)) {
    throw new Error(`got ${show(got)}, wanted ${show(wanted)} within ${tolerance}`);
  }
}

/** Throws unless `body` throws an error whose message has `text` in it. */
export function assertThrows(body: () => unknown, text = ""): void {
  try {
    body();
  } catch (error) {
    assert(String(error).includes(text), `wanted an error with ${show(text)}, got ${error}`);
    return;
  }
  throw new Error("wanted an error, got none");
}

/** A frame's pixels. Points count from the lower left, as in a scene. */
export class Picture {
  /** Its width and height in pixels. */
  readonly size: Pair;
  readonly #picture: number;

  /** @internal */
  constructor([picture, size]: [number, Pair]) {
    this.#picture = picture;
    this.size = size;
  }

  #ask<T>(type: string, details: object = {}): T {
    return ask(type, { ...details, picture: this.#picture });
  }

  #find(test: (color: Rgb) => boolean): { count: number; bounds: Box | null } {
    return this.#ask("find", { colors: this.#ask<Rgb[]>("colors").filter((it) => test(it)) });
  }

  /** The colour at a point. */
  at(x: number, y: number): Rgb {
    return this.#ask("pixel", { x: Math.floor(x), y: Math.floor(y) });
  }

  /** Throws unless the colour at a point is within 3 levels of `wanted`. */
  assertAt(x: number, y: number, wanted: Rgb): void {
    assertNear(this.at(x, y), wanted, 3);
  }

  /** How many pixels have a colour that passes a test. */
  count(test: (color: Rgb) => boolean): number {
    return this.#find(test).count;
  }

  /** The box around the pixels that pass a test, or null if none does. */
  bounds(test: (color: Rgb) => boolean): Box | null {
    return this.#find(test).bounds;
  }

  /** How many pixels differ from another picture's by more than `levels` in some channel. */
  differences(other: Picture, levels = 0): number {
    return this.#ask("differences", { other: other.#picture, levels });
  }

  /**
   * Throws unless it looks like a stored PNG, whose path starts from the project's folder. By
   * default one pixel in 10,000 may differ by more than 8 levels. On a failure the picture is saved
   * as `NAME.actual.png`. `copra test --accept` stores it as the right one instead.
   */
  assertMatches(file: string, within: { levels?: number; pixels?: number } = {}): void {
    const { levels = 8, pixels = Math.floor((this.size[0] * this.size[1]) / 10_000) } = within;
    this.#ask("match", { file, levels, pixels });
  }

  /** Writes it as a PNG, whose path starts from the project's folder. */
  save(file: string): void {
    this.#ask("save", { file });
  }
}

/** An event that was delivered in a game. */
export interface Delivered {
  frame: number;
  name: string;
  /** The name of its node. */
  node: string | null;
  data: Data;
}

/** How to start a game. */
export interface LaunchOptions {
  /** The first scene: a file among the assets, or its nodes as a scene file has them. */
  scene?: string | object[];
  /** Config keys and their values, as in `{ "physics.backend": "arcade" }`. */
  settings?: Record<string, unknown>;
  /** The seed of the random numbers; by default 0. */
  seed?: number;
  /** How many frames make a second; by default 60. */
  fps?: number;
  /** The framebuffer's size in pixels; by default the design size. */
  size?: Pair;
  /** A recording to replay, whose path starts from the project's folder. */
  replay?: string;
  /** An earlier game, which is ended, and with whose saved data this one goes on. */
  dataOf?: Session;
}

/**
 * A running game that moves only when told to. A node is named by its path from the running scene,
 * which is itself `""`. Each method throws if the game fails.
 */
export class Session {
  readonly #game: number;

  /** @internal */
  constructor({ dataOf, ...options }: LaunchOptions) {
    this.#game = ask("launch", { options, dataOf: dataOf ? dataOf.#game : null });
  }

  #do(request: object): this {
    this.request(request);
    return this;
  }

  /** Sends any request of the control protocol, and gives its result. */
  request(request: object): Data {
    return ask("send", { game: this.#game, request });
  }

  /** Runs so many frames. */
  step(frames = 1): this {
    return this.#do({ type: "step", frames });
  }

  /** Runs frames until `done`, and says how many. It throws if that takes more than `limit`. */
  stepUntil(limit: number, done: (game: this) => boolean): number {
    for (let frames = 0; frames <= limit; frames++) {
      if (done(this)) return frames;
      this.step();
    }
    throw new Error(`it did not happen in ${limit} frames`);
  }

  /** Queues any input for the next frame, such as `{ type: "wheel", by: [0, 1] }`. */
  input(input: object): this {
    return this.#do({ type: "input", input });
  }

  /** Queues a key or button, such as `left`, `mouse_left` or `pad_south`, going down or up. */
  key(key: string, down = true): this {
    return this.input({ type: "key", key, down });
  }

  /** Presses and releases a key, which takes two frames. */
  tap(key: string): this {
    return this.key(key, true).step().key(key, false).step();
  }

  /** Presses keys in order and releases them, which takes two frames: `"left_control", "z"`. */
  shortcut(...keys: string[]): this {
    for (const key of keys) this.key(key, true);
    this.step();
    for (const key of keys.reverse()) this.key(key, false);
    return this.step();
  }

  /** Queues text that was typed. */
  text(text: string): this {
    return this.input({ type: "text", text });
  }

  /** Queues a press of the window's close button. */
  closeWindow(): this {
    return this.input({ type: "close" });
  }

  /** Puts text on the clipboard, as another program would. */
  setClipboard(text: string): this {
    return this.#do({ type: "clipboard", text });
  }

  /** What the game has asked of its window: the config's `window` table, `clipboard` and more. */
  window(): Data {
    return this.request({ type: "window" });
  }

  /** Queues a move of the mouse. */
  mouse(position: Pair): this {
    return this.input({ type: "mouse", position });
  }

  /** Clicks at a point, or in the middle of a node, which takes two frames. */
  click(place: Pair | string): this {
    return this.mouse(typeof place === "string" ? this.center(place) : place).tap("mouse_left");
  }

  /** Presses at one point, moves to another and lets go, which takes three frames. */
  drag(from: Pair, to: Pair): this {
    this.mouse(from).key("mouse_left", true).step().mouse(to).step();
    return this.key("mouse_left", false).step();
  }

  /** Queues the plugging in of a gamepad. Pads are numbered from 1. */
  connectPad(pad: number, name = "Pad"): this {
    return this.input({ type: "pad_added", pad, name });
  }

  /** Queues the unplugging of a gamepad. */
  disconnectPad(pad: number): this {
    return this.input({ type: "pad_removed", pad });
  }

  /** Queues a button of one gamepad, such as `pad_south`, going down or up. */
  padKey(pad: number, key: string, down = true): this {
    return this.input({ type: "pad_key", pad, key, down });
  }

  /** Presses and releases a button of one gamepad, which takes two frames. */
  tapPad(pad: number, key: string): this {
    return this.padKey(pad, key, true).step().padKey(pad, key, false).step();
  }

  /** Queues a move of one gamepad's sticks and its two triggers. */
  padAxes(pad: number, left: Pair, right: Pair = [0, 0], triggers: Pair = [0, 0]): this {
    return this.input({ type: "pad_axes", pad, left_stick: left, right_stick: right, triggers });
  }

  /** A node's line of `--dump`: `position`, `size`, `bounds`, `world` and the rest. */
  node(node: string): Data {
    return this.request({ type: "node", node });
  }

  /** Whether the running scene has such a node. */
  has(node: string): boolean {
    // A game that has ended must not pass for one without the node.
    this.step(0);
    try {
      this.node(node);
      return true;
    } catch {
      return false;
    }
  }

  /** A node's position. */
  position(node: string): Pair {
    return this.get(node, "position");
  }

  /** The middle of a node's box in the scene. */
  center(node: string): Pair {
    const [x, y, width, height]: Box = this.node(node).bounds;
    return [x + width / 2, y + height / 2];
  }

  /** A property, by a path such as `opacity` or `label.text`. */
  get(node: string, property: string): Data {
    return this.request({ type: "get", node, property });
  }

  /** Changes a property, to a value as a scene file has it. */
  set(node: string, property: string, value: unknown): this {
    return this.#do({ type: "set", node, property, value });
  }

  /** Starts an action, given as in a scene file. */
  run(node: string, action: object): this {
    return this.#do({ type: "run", node, action });
  }

  /** Builds a node, given as in a scene file, under `parent`. */
  spawn(parent: string, node: object): this {
    return this.#do({ type: "spawn", node: parent, child: node });
  }

  /** Destroys a node. */
  destroy(node: string): this {
    return this.#do({ type: "destroy", node });
  }

  /** Queues an event at a node. */
  emit(node: string, name: string, data?: unknown): this {
    return this.#do({ type: "emit", node, name, data });
  }

  /** Queues a change to a scene file among the assets, with a transition or none. */
  changeScene(change: "replace" | "push" | "pop" | "run", file = "", transition?: object): this {
    return this.#do({ type: "scene", change, file, transition });
  }

  /** Changes the framebuffer's size. */
  resize(width: number, height: number): this {
    return this.#do({ type: "resize", size: [width, height] });
  }

  /** The events delivered since this was last asked. */
  events(): Delivered[] {
    return this.request({ type: "events" });
  }

  /** The properties of the game: its `@game` class, or its library's. */
  game(): Data {
    return this.request({ type: "game" });
  }

  /** One of the engine's counts, such as `frame`, `nodes` or `draw_calls`, or `PLUGIN.COUNTER`. */
  count(name: string): number {
    const counts = this.request({ type: "counts" });
    assert(name in counts, `no count "${name}" in ${show(counts)}`);
    return counts[name];
  }

  /** The current frame's pixels. */
  screenshot(): Picture {
    return new Picture(ask("screenshot", { game: this.#game }));
  }

  /** All that the game has logged. */
  log(): string {
    return ask("log", { game: this.#game });
  }

  /** Ends the game as closing its window does, and gives its exit status. */
  finish(): number | null {
    return ask("finish", { game: this.#game });
  }
}

/** Starts this project's game without a window, with no saved data, and runs its frame 0. */
export function launch(options: LaunchOptions = {}): Session {
  return new Session(options);
}
