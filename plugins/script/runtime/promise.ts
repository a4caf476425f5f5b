// The `Promise` that scripts get. Unlike a script engine's own, it goes on at fixed points of the
// frame, and it drops a reaction whose owner has ended.

import { ENDED, type Owner, fail, has, isAlive, scope } from "./owners";
import { noteRejection, stackOf } from "./thrown";

type Handler = ((value: unknown) => unknown) | null | undefined;
type Settle = (value: unknown) => void;

interface Job {
  owner: Owner | null;
  run(): void;
}

/** Those before `done` have run. A script that is ended leaves the rest for the next time. */
const jobs: (Job | undefined)[] = [];
let done = 0;
/** The rejected promises that have no reaction yet. */
const unhandled = new Map<object, { owner: Owner | null; reason: unknown; stack: string }>();

export function queue(run: () => void): void {
  jobs.push({ owner: scope.owner, run });
}

/** Runs every reaction that is due, and then reports the rejections that nothing has handled. */
export function drain(): void {
  while (done < jobs.length) {
    const job = jobs[done] as Job;
    const isWanted = isAlive(job.owner);
    jobs[done++] = undefined;
    if (!isWanted) continue;
    scope.owner = job.owner;
    try {
      job.run();
    } catch (error) {
      fail(job.owner, error);
    }
  }
  jobs.length = done = 0;
  scope.owner = null;
  if (unhandled.size === 0) return;
  for (const [promise, { owner, reason, stack }] of unhandled) {
    unhandled.delete(promise);
    fail(owner, reason, stack);
  }
}

class Reaction implements Job {
  readonly owner = scope.owner;
  isFulfilled = false;
  value: unknown;
  readonly onFulfilled: Handler;
  readonly onRejected: Handler;
  readonly resolve: Settle;
  readonly reject: Settle;

  constructor(onFulfilled: Handler, onRejected: Handler, resolve: Settle, reject: Settle) {
    this.onFulfilled = onFulfilled;
    this.onRejected = onRejected;
    this.resolve = resolve;
    this.reject = reject;
  }

  run(): void {
    const handler = this.isFulfilled ? this.onFulfilled : this.onRejected;
    if (typeof handler !== "function")
      return (this.isFulfilled ? this.resolve : this.reject)(this.value);
    try {
      this.resolve(handler(this.value));
    } catch (error) {
      this.reject(error);
    }
  }
}

class ScriptPromise {
  /** Undefined once it has settled. */
  #reactions: Reaction[] | undefined = [];
  #isFulfilled = false;
  #value: unknown;
  /** How many reactions it may have before those of owners that have ended are let go. */
  #weedAt = 32;

  constructor(executor: (resolve: Settle, reject: Settle) => void) {
    if (typeof executor !== "function") throw new TypeError("a promise needs a function");
    this.#follow(executor);
  }

  static resolve(value: unknown): ScriptPromise {
    return value instanceof ScriptPromise ? value : new ScriptPromise((resolve) => resolve(value));
  }

  #follow(executor: (resolve: Settle, reject: Settle) => void): void {
    let isDecided = false;
    const resolve = (value: unknown): void => {
      if (isDecided) return;
      isDecided = true;
      this.#resolve(value);
    };
    const reject = (reason: unknown): void => {
      if (isDecided) return;
      isDecided = true;
      this.#settle(false, reason);
    };
    try {
      executor(resolve, reject);
    } catch (error) {
      reject(error);
    }
  }

  #resolve(value: unknown): void {
    try {
      if (value === this) throw new TypeError("a promise cannot wait for itself");
      const then = Object(value) === value ? (value as { then?: unknown }).then : undefined;
      if (typeof then !== "function") return this.#settle(true, value);
      queue(() => this.#follow((resolve, reject) => then.call(value, resolve, reject)));
    } catch (error) {
      this.#settle(false, error);
    }
  }

  #settle(isFulfilled: boolean, value: unknown): void {
    const reactions = this.#reactions ?? [];
    this.#reactions = undefined;
    this.#isFulfilled = isFulfilled;
    this.#value = value;
    for (const reaction of reactions) this.#react(reaction);
    if (isFulfilled) return;
    noteRejection(value);
    if (reactions.some(({ owner }) => isAlive(owner))) return;
    unhandled.set(this, { owner: scope.owner, reason: value, stack: stackOf(value) });
  }

  #weed(reactions: Reaction[]): void {
    this.#reactions = reactions.filter(({ owner }) => owner === null || !has(owner, ENDED));
    this.#weedAt = this.#reactions.length * 2 + 32;
  }

  #react(reaction: Reaction): void {
    reaction.isFulfilled = this.#isFulfilled;
    reaction.value = this.#value;
    jobs.push(reaction);
  }

  // oxlint-disable-next-line unicorn/no-thenable -- It is a promise.
  then(onFulfilled?: Handler, onRejected?: Handler): ScriptPromise {
    unhandled.delete(this);
    return new ScriptPromise((resolve, reject) => {
      const reaction = new Reaction(onFulfilled, onRejected, resolve, reject);
      if (this.#reactions === undefined) this.#react(reaction);
      else if (this.#reactions.push(reaction) > this.#weedAt) this.#weed(this.#reactions);
    });
  }
}

// The standard defines the other members in terms of those above, so the engine's own serve.
function borrow(from: object, to: object, skipped: PropertyKey[]): void {
  for (const key of Reflect.ownKeys(from).filter((key) => !skipped.includes(key))) {
    Object.defineProperty(
      to,
      key,
      Object.getOwnPropertyDescriptor(from, key) as PropertyDescriptor,
    );
  }
}

borrow(Promise, ScriptPromise, ["prototype", "resolve"]);
borrow(Promise.prototype, ScriptPromise.prototype, ["constructor", "then"]);
globalThis.Promise = ScriptPromise as unknown as PromiseConstructor;
