// The game's instance and its callbacks.

import type { GameEvent } from "./api/events";
import type { Game } from "./api/game";
import type { ScriptClass } from "./classes";
import { host } from "./native";
import { ENABLED, ENDED, RUNNING, actAs, attempt, is, setFlags } from "./owners";
import { assign, valuesOf } from "./properties";
import { current } from "./registry";
import { release } from "./saved";
import type { Entries } from "./schema";

export class ScriptGame {
  #class: ScriptClass;
  #instance: Game;
  #hasStarted = false;

  constructor(first: ScriptClass) {
    this.#class = first;
    this.#instance = this.#make();
    host.hearInGame(first.has("onEvent"));
  }

  #make(): Game {
    const { type } = this.#class.decorated;
    const instance = Object.create(type.prototype as object) as Game;
    setFlags(instance, ENABLED | RUNNING, true);
    actAs(instance, () => this.#class.build(instance));
    current.game = instance;
    return instance;
  }

  /** Gives the instance if it needs its `onReload`. */
  define(next: ScriptClass): Game[] {
    const old = this.#class;
    this.#class = next;
    host.hearInGame(next.has("onEvent"));
    attempt(this.#instance, () => next.takeOver(this.#instance, old));
    return this.#hasStarted ? [this.#instance] : [];
  }

  run(callback: string, dt: number): void {
    const instance = this.#instance;
    if (callback === "forget") {
      setFlags(instance, ENDED, true);
      release(instance);
      this.#instance = this.#make();
      this.#hasStarted = false;
    } else if (is(instance, RUNNING) || callback === "stop") {
      // A game that a reload has added gets no `start` from the engine.
      if (!this.#hasStarted && callback !== "stop") {
        this.#hasStarted = true;
        actAs(instance, () => instance.start?.());
      }
      if (callback !== "start") actAs(instance, () => instance[callback as "update"]?.(dt));
    }
  }

  deliver(event: GameEvent): void {
    if (is(this.#instance, ENABLED)) actAs(this.#instance, () => this.#instance.onEvent?.(event));
  }

  state(): Entries {
    return valuesOf(this.#instance, this.#class.members);
  }

  set(key: string, raw: unknown): void {
    assign(this.#instance, this.#class.members, { [key]: raw }, "property of the game");
  }
}
