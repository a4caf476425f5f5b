// Timers on the game's clock, and waits that are looked at once in each frame.

import { type AnyFunction, Callback, Groups, common } from "./callbacks";
import { host } from "./native";
import { COMPONENT, type Owner, RUNNING, attempt, has, is, isAlive, scope } from "./owners";

/** Steps are not exact, and sixty of them must still make a second. */
const SLACK = 1e-6;
/** How often a timer may fire in one frame to catch up. */
const MOST_IN_A_FRAME = 100;

export interface Timer {
  callback: Callback;
  interval: number;
  remaining: number;
  /** How many more times it fires after the next, or -1 for ever. */
  repeats: number;
  startFrame: number;
  hasEnded: boolean;
}

interface Wait {
  owner: Owner | null;
  isOver(): boolean;
  resolve(): void;
  reject(error: unknown): void;
  end?(): void;
}

const timers = new Set<Timer>();
const timersOf = new Groups<Owner | null, Timer>();
/** Those that can be unscheduled, by the keys of their callbacks. */
const calling = new Groups<object, Timer>();
const waits = new Set<Wait>();
let frame = 0;

export function beginFrame(): void {
  frame++;
}

function checkTime(seconds: number): void {
  if (typeof seconds === "number" && seconds >= 0 && seconds < Infinity) return;
  throw new RangeError("a time must be a number of seconds, and not below 0");
}

export function startTimer(callback: Callback, delay: number, interval = 0, repeats = 0): Timer {
  checkTime(delay);
  checkTime(interval);
  const timer = {
    callback,
    interval,
    remaining: delay,
    repeats,
    startFrame: frame,
    hasEnded: !isAlive(callback.owner),
  };
  if (!timer.hasEnded) {
    timers.add(timer);
    timersOf.add(callback.owner, timer);
    if (callback.target !== undefined) calling.add(callback.key, timer);
  }
  return timer;
}

export function stopTimer(timer: Timer): void {
  timer.hasEnded = true;
  timers.delete(timer);
  timersOf.delete(timer.callback.owner, timer);
  calling.delete(timer.callback.key, timer);
}

export function timersOwnedBy(owner: Owner): Timer[] {
  return timersOf.of(owner);
}

function timerFor(callback: Callback): Timer | undefined {
  return common(timersOf.get(callback.owner), calling.get(callback.key)).find((timer) =>
    timer.callback.equals(callback),
  );
}

/** A callback that is scheduled already keeps its next time. As in Creator, no delay means one interval. */
export function schedule(
  owner: Owner,
  call: AnyFunction,
  interval: number,
  repeat: number,
  delay: number,
): void {
  const callback = new Callback(call, owner);
  const [known, repeats] = [timerFor(callback), repeat < Infinity ? repeat : -1];
  checkTime(interval);
  checkTime(delay);
  if (known === undefined) startTimer(callback, delay || interval, interval, repeats);
  else Object.assign(known, { interval, repeats });
}

export function unschedule(owner: Owner, call: AnyFunction): void {
  const timer = timerFor(new Callback(call, owner));
  if (timer !== undefined) stopTimer(timer);
}

function fire(timer: Timer, dt: number): void {
  for (let fired = 0; fired < MOST_IN_A_FRAME; fired++) {
    timer.remaining = timer.interval === 0 ? 0 : timer.remaining + timer.interval;
    if (timer.repeats === 0) stopTimer(timer);
    else if (timer.repeats > 0) timer.repeats = Math.ceil(timer.repeats) - 1;
    attempt(timer.callback.owner, () => timer.callback.call(timer.interval || dt));
    if (timer.interval === 0 || timer.remaining > SLACK || timer.hasEnded) return;
    if (!isAlive(timer.callback.owner)) return;
  }
  timer.remaining = timer.interval;
}

export function advanceTimers(dt: number): void {
  const isPaused = dt === 0 && timers.size > 0 && host.stage().paused;
  for (const timer of timers) {
    const { owner } = timer.callback;
    if (timer.startFrame === frame) continue;
    // As with `update`, the game goes on while the director is paused, and components do not.
    if (!is(owner, RUNNING) || (isPaused && owner !== null && has(owner, COMPONENT))) continue;
    timer.remaining -= dt;
    if (timer.remaining <= SLACK) fire(timer, dt);
  }
}

/** `end` is called however the wait ends. */
export function waitFor(isOver: () => boolean, end?: () => void): Promise<void> {
  return new Promise((resolve, reject) =>
    waits.add({ owner: scope.owner, isOver, resolve, reject, end }),
  );
}

function hasEnded(wait: Wait): boolean {
  if (!isAlive(wait.owner)) return true;
  scope.owner = wait.owner;
  try {
    if (!wait.isOver()) return false;
    wait.resolve();
  } catch (error) {
    wait.reject(error);
  }
  return true;
}

export function pollWaits(): void {
  for (const wait of waits) {
    if (!hasEnded(wait)) continue;
    waits.delete(wait);
    wait.end?.();
  }
}
