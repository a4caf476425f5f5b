// The bridge's calls, and the one object that each node and each component has.

import type { Host } from "../native";
import { decode, encodeArguments } from "./encoding";
import { handBack } from "./fields";
import { ACTION, COMPONENT, HandleFields, NODE, createHandle } from "./handles";
import { limits } from "./limits";
import { mailbox, stack } from "./mailbox";
import { plugin } from "./plugin";

/** With those of `src/bridge/browser.rs`. */
interface BrowserHost extends Host {
  noteStack(url: string, stack: string): void;
  resolve(importer: string, specifier: string): string | null;
  source(module: string): { body: string; url: string; padding: number };
  isReadable(node: object): boolean;
  /** Empty for a component that has been freed. */
  typeOf(component: object): string;
  now(reading?: number): number;
}

/** The frequent calls that neither read nor change a node's fields, and so leave their copies as they are. */
const HARMLESS = `time random down pressed released axis nodeExists componentExists isEnabled typeOf
  isReadable parent children components isActionRunning`.split(/\s+/);

const { kindOf, indexOf, generationOf } = HandleFields;

/** By kind, and then by index. */
const known: (object | undefined)[][] = [[], []];
let choose: (kind: string, type: string) => object;

export function choosePrototypes(chooser: typeof choose): void {
  choose = chooser;
}

export function forget(handle: object): void {
  const all = known[kindOf(handle)];
  if (all[indexOf(handle)] === handle) all[indexOf(handle)] = undefined;
}

export function objectOf(kind: number, index: number, generation: number): object {
  if (kind > COMPONENT) {
    return createHandle(choose(kind === ACTION ? "action" : "other", ""), kind, index, generation);
  }
  const all = known[kind];
  const last = index < all.length ? all[index] : undefined;
  if (last !== undefined && generationOf(last) === generation) return last;
  const type =
    kind === NODE ? "" : host.typeOf(createHandle(Object.prototype, kind, index, generation));
  const prototype = choose(kind === NODE ? "node" : "component", type);
  const handle = createHandle(prototype, kind, index, generation);
  // A stale handle must not take the place of the one that is there now.
  if (last === undefined || (kind === NODE ? host.isReadable(handle) : type !== "")) {
    while (all.length < index) all.push(undefined);
    all[index] = handle;
  }
  return handle;
}

function call(number: number, isHarmless: boolean, all: unknown[]): unknown {
  limits.beforeCall();
  const start = stack.end;
  try {
    encodeArguments(all);
    if (!isHarmless) handBack();
    const answer = mailbox.guard(plugin.serve, number, mailbox.send(start));
    stack.end = start;
    const result = decode(mailbox.receive(answer < 0 ? ~answer : answer), objectOf);
    if (answer < 0) throw limits.timeout ?? new Error(result as string);
    return result;
  } finally {
    stack.end = start;
  }
}

export const setup = decode(mailbox.receive(plugin.setupLength), objectOf) as {
  calls: string[];
  maths: Record<string, number>;
};
stack.cut(0);

export const host = Object.fromEntries(
  setup.calls.map((name, number) => {
    const isHarmless = HARMLESS.includes(name);
    return [name, (...all: unknown[]) => call(number, isHarmless, all)];
  }),
) as unknown as BrowserHost;
