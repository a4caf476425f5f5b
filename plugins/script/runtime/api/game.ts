import { current, objectUnderConstruction } from "../registry";
import { schedule, unschedule } from "../timers";
import type { GameEvent } from "./events";

/** The base of the one class with `@game`, whose state and callbacks outlive scenes. */
export class Game {
  constructor() {
    return objectUnderConstruction("use `getGame`") as this;
  }

  /** Once, with the first scene on the screen. */
  start?(): void;
  /** Each fixed step, before the components'. */
  fixedUpdate?(dt: number): void;
  /** Each frame, before the components'. Also while the director is paused, with no time. */
  update?(dt: number): void;
  /** Each frame, after actions and events. */
  lateUpdate?(dt: number): void;
  /** Each event that nothing has stopped. */
  onEvent?(event: GameEvent): void;
  /** Its script was reloaded. */
  onReload?(): void;
  /** Once, when the run ends. */
  stop?(): void;

  /** Calls back every `interval` seconds: first after `delay`, if that is not 0, and then `repeat` more times. */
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
}

/** The game. It is there once all the scripts have loaded, before the first scene is built. */
export function getGame<T extends Game>(type: abstract new () => T): T {
  if (current.game instanceof type) return current.game;
  throw new TypeError(`${type.name} is not the game yet; give it a @game, and ask from a callback`);
}
