// Sets up the globals, so that whatever differs between two runs goes through the recording.

import { Callback } from "./callbacks";
import { console } from "./console";
import "./helpers";
import { host } from "./native";
import { queue } from "./promise";
import "./sorting";
import { type Timer, startTimer, stopTimer } from "./timers";

type AnyMethod = (this: unknown, ...all: unknown[]) => unknown;

/** The recording holds no NaN, which is an invalid date's time. */
function local<T>(value: T): T {
  return (host.local(Number.isNaN(value) ? null : value) ?? NaN) as T;
}

/** A date whose clock, and whose answers that depend on the time zone, are recorded. */
function recordedDate(): DateConstructor {
  const methods = Date.prototype as unknown as Record<string, AnyMethod>;
  const dependsOnZone = /^(get|set)(?!UTC|Time$)|^to(Locale)?(Date|Time)?String$/;
  for (const name of Object.getOwnPropertyNames(methods).filter((it) => dependsOnZone.test(it))) {
    const method = methods[name];
    methods[name] = function (...all) {
      const answer = local(method.apply(this, all));
      return name.startsWith("set") ? (this as Date).setTime(answer as number) : answer;
    };
  }
  const [Plain, parse] = [Date, Date.parse];
  Date.now = () => Math.floor(host.now());
  Date.parse = (text) => local(parse(text));
  const Recorded = new Proxy(Plain, {
    apply: () => new Plain(Date.now()).toString(),
    construct(_, all: unknown[], subclass) {
      const isLocal = all.length > 1 || typeof all[0] === "string";
      const time = isLocal ? local((Reflect.construct(Plain, all) as Date).getTime()) : all[0];
      return Reflect.construct(Plain, [all.length === 0 ? Date.now() : time], subclass) as Date;
    },
  });
  Date.prototype.constructor = Recorded;
  return Recorded;
}

let firstReading: number | undefined;
let latestReading = 0;

function millisecondsSinceFirstReading(): number {
  const now = host.now();
  firstReading ??= now;
  // The system's clock can be set back.
  return (latestReading = Math.max(latestReading, now - firstReading));
}

/** The timers that have a number. Those that have ended are weeded out as the table grows. */
const numbered = new Map<number | undefined, Timer>();
let lastNumber = 0;
let weedAt = 64;

function timerStarter(repeats: number) {
  return (callback: AnyMethod, milliseconds = 0, ...all: unknown[]): number => {
    const seconds = Math.max(milliseconds, 0) / 1000 || 0;
    if (numbered.size >= weedAt) {
      for (const [number, timer] of numbered) if (timer.hasEnded) numbered.delete(number);
      weedAt = numbered.size * 2 + 64;
    }
    const call = new Callback(() => callback.apply(undefined, all), undefined);
    numbered.set(++lastNumber, startTimer(call, seconds, seconds, repeats));
    return lastNumber;
  };
}

function clearTimer(number: number | undefined): void {
  const timer = numbered.get(number);
  if (timer !== undefined) stopTimer(timer);
}

const hypotOfTwo = Math.hypot;
Math.hypot = (...all) =>
  all.length === 2 ? hypotOfTwo(all[0], all[1]) : all.reduce((sum, it) => hypotOfTwo(sum, it), 0);
Math.random = host.random;
Object.assign(Error, { stackTraceLimit: 40 });
// A package that gave stacks another form would leave errors without their lines.
Object.defineProperty(Error, "prepareStackTrace", { get() {}, set() {} });

Object.assign(globalThis, {
  console,
  Date: recordedDate(),
  performance: { now: millisecondsSinceFirstReading },
  setTimeout: timerStarter(0),
  setInterval: timerStarter(-1),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  queueMicrotask: queue,
});

// The first two would show when garbage is collected, and the next two can block for ever. The last
// makes the script engine's own promises, which a browser continues outside the frame.
const UNWANTED = "WeakRef FinalizationRegistry Atomics SharedArrayBuffer AsyncDisposableStack";
for (const name of UNWANTED.split(" ")) Reflect.deleteProperty(globalThis, name);
