import { host } from "../native";
import { waitFor } from "../timers";
import { Handle } from "./handle";
import type { Node } from "./node";

/** An action as a scene file has it. */
export type ActionRecord = { readonly type: string; readonly [key: string]: unknown };
export type ActionLike = Action | ActionRecord;

export interface Easings {
  linear: true;
}

export type Easing = keyof Easings;

/** Something that happens to a node over time. It does nothing until a node runs it, and can be run many times. */
export class Action {
  readonly #record: ActionRecord;

  constructor(record: ActionRecord) {
    this.#record = record;
  }

  #inside(type: string, keys: object = {}): Action {
    return new Action({ type, action: this.#record, ...keys });
  }

  /** The same with an easing, such as `sine_in_out` or `back_out`. */
  ease(easing: Easing): Action {
    return this.#inside("ease", { easing });
  }

  repeat(times: number): Action {
    return this.#inside("repeat", { times });
  }

  forever(): Action {
    return this.#inside("repeat_forever");
  }

  /** The same, so many times as fast. */
  speed(rate: number): Action {
    return this.#inside("speed", { rate });
  }

  reverse(): Action {
    return this.#inside("reverse");
  }

  /** The same, acting on another node than the one that runs it. */
  on(target: Node): Action {
    return this.#inside("targeted", { target });
  }

  /** The same with a tag, for `stopActions`. Give it last. */
  tag(tag: string): Action {
    return new Action({ ...this.#record, tag });
  }

  toJSON(): ActionRecord {
    return this.#record;
  }
}

/** An action that a node is running. Awaiting it waits until it has ended, for whatever reason. */
export class RunningAction extends Handle implements PromiseLike<void> {
  get isRunning(): boolean {
    return host.isActionRunning(this);
  }

  stop(): void {
    host.controlAction(this, "stop");
  }

  pause(): void {
    host.controlAction(this, "pause");
  }

  resume(): void {
    host.controlAction(this, "resume");
  }

  // oxlint-disable-next-line unicorn/no-thenable -- An action can be awaited.
  then<A = void, B = never>(
    onEnd?: ((value: void) => A | PromiseLike<A>) | null,
    onError?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    return waitFor(() => !this.isRunning).then(onEnd, onError);
  }
}
