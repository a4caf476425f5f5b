import { Callback } from "../callbacks";
import { attach, detachMatching, emit, readDetails } from "../handlers";
import type { Node } from "./node";

/** The details of each event, by its name. A game can add its own in a `declare module "copra"`. */
export interface Events {}

/** Nothing says what an undeclared event carries. */
export type DetailsOf<Name> = Name extends keyof Events ? Events[Name] : any;
/** Any name will do, but editors offer the declared ones. */
export type EventName = keyof Events | (string & Record<never, never>);
export type EventHandler<Name> = (details: DetailsOf<Name>, event: GameEvent) => unknown;

/** Something that has happened. It goes to its node and then to each ancestor, until it is stopped. */
export class GameEvent {
  readonly name: string;
  /** The node that it happened to. */
  readonly node: Node | null;
  readonly data: DetailsOf<string>;
  /** @internal */
  isStopped = false;

  /** @internal */
  constructor(name: string, node: Node | null, raw: unknown) {
    this.name = name;
    this.node = node;
    this.data = readDetails(name, raw);
  }

  /** Keeps it from going any further. */
  stop(): void {
    this.isStopped = true;
  }
}

/** The events of the whole game. A node has the same methods, for those of its subtree. */
export class GlobalEvents {
  /**
   * Calls a handler for each event of this name that nothing has stopped, wherever it happens. `target`
   * is the handler's `this`. The handler is detached when its component is destroyed.
   */
  on<Name extends EventName>(name: Name, handler: EventHandler<Name>, target?: object): void {
    attach(null, name, new Callback(handler, target), false);
  }

  once<Name extends EventName>(name: Name, handler: EventHandler<Name>, target?: object): void {
    attach(null, name, new Callback(handler, target), true);
  }

  /** Detaches one handler of an event, or all of them. */
  off<Name extends EventName>(name: Name, handler?: EventHandler<Name>, target?: object): void {
    detachMatching(null, name, handler && new Callback(handler, target));
  }

  /** Waits for the next event of this name, and gives its details. */
  next<Name extends EventName>(name: Name): Promise<DetailsOf<Name>> {
    return new Promise((resolve) => this.once(name, resolve));
  }

  /** Queues an event that belongs to no node. */
  emit<Name extends EventName>(
    name: Name,
    details?: Partial<DetailsOf<Name>> | DetailsOf<Name>,
  ): void {
    emit(null, name, details);
  }
}

export const events: GlobalEvents = new GlobalEvents();
