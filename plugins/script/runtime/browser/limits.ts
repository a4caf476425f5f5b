// The limits on a script's time and on its depth. A browser cannot interrupt a script, so compiled
// scripts count their loops' turns and their calls, and come here every so often.

import { stopwatch } from "./plugin";

/** Twice a desktop's, since it must be enough for a phone. */
const MOST_MS = 10_000;
/** The most that the time between two checks counts for, so that a pause in a debugger ends nothing. */
const LONGEST_GAP_MS = 1000;
const TURNS = 500;
const CALLS = 256;
/** How often scripts and the engine may call each other in turn. */
const DEEPEST = 200;

export const STACK_IS_FULL = "Maximum call stack size exceeded";
export const TIMED_OUT =
  "the script ran for 10 seconds without returning, and was ended; look for an endless loop";

/** A call with so many arguments takes 4 KiB of the stack. */
const PADDING = Array.from({ length: 512 }, () => 0);
/** In those units: what the engine may need, and what scripts may take until the next look. */
const ROOM_FOR_ENGINE = 56;
let levels = 0;

function descend(): void {
  if (--levels > 0) Reflect.apply(descend, undefined, PADDING);
}

function requireRoom(units: number): void {
  levels = units + 1;
  try {
    descend();
  } catch {
    // The browser's own error has only `descend` in its stack.
    throw new RangeError(STACK_IS_FULL);
  }
}

class Limits {
  turns = TURNS;
  calls = CALLS;
  /** How many of the engine's calls into scripts are under way. */
  depth = 0;
  /** Thrown again by each loop, `catch` and call of the engine, until the script has returned. */
  timeout: Error | undefined;
  #spent = 0;
  #lastCheck = -1;
  #mayBeDeeper = false;

  /** A getter, so that a function that uses it does not look as if it called anything. */
  get check(): undefined {
    if (this.timeout !== undefined) throw this.timeout;
    this.turns = TURNS;
    if (this.calls < 0) {
      this.calls = CALLS;
      this.#mayBeDeeper = true;
    }
    const now = stopwatch.now();
    if (this.#lastCheck >= 0) this.#spent += Math.min(now - this.#lastCheck, LONGEST_GAP_MS);
    this.#lastCheck = now;
    if (this.#spent <= MOST_MS) return undefined;
    this.turns = this.calls = -1;
    throw (this.timeout = new Error(TIMED_OUT));
  }

  /** Gives scripts their whole time again. */
  restart(): void {
    this.timeout = undefined;
    this.turns = TURNS;
    this.calls = CALLS;
    this.#spent = 0;
    this.#lastCheck = -1;
    this.#mayBeDeeper = false;
  }

  enter(): void {
    if (this.depth === 0) this.restart();
    if (++this.depth % 4 === 0) this.#mayBeDeeper = true;
  }

  #checkTurn(): void {
    if (this.timeout !== undefined) throw this.timeout;
    if (this.depth === 0) throw new Error("a script can use the engine only while it is called");
  }

  /** The engine cannot survive a stack that fills up inside it, so that must happen here. */
  beforeCall(): void {
    this.#checkTurn();
    if (this.depth > DEEPEST) throw new RangeError(STACK_IS_FULL);
    if (!this.#mayBeDeeper) return;
    requireRoom(ROOM_FOR_ENGINE);
    this.#mayBeDeeper = false;
  }

  /** The same for reading nodes' fields, which takes little room. */
  beforeRead(): void {
    this.#checkTurn();
    requireRoom(2);
  }
}

export const limits = new Limits();
