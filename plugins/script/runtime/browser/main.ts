// The runtime in a browser: takes the plugin's calls, and passes them on to the functions of `../main`.

import "./setup";
import * as shared from "../main";
import { after, decode, encode } from "./encoding";
import { handBack } from "./fields";
import { objectOf } from "./host";
import { TIMED_OUT, limits } from "./limits";
import { mailbox, stack } from "./mailbox";
import { addApi, evaluate, runJobs } from "./modules";
import { replaceGlobalThis } from "./realm";

type Functions = Map<unknown, (...all: unknown[]) => unknown>;

const functions = new Map(Object.entries({ ...shared, evaluate })) as Functions;

/** The text and the stack of what was thrown. */
function describe(thrown: unknown): [string, string] {
  try {
    if (!(thrown instanceof Error)) return shared.describeThrown(thrown);
    return [`${thrown.name}: ${thrown.message}`, `${thrown.stack}`];
  } catch {
    return ["an error that cannot be shown", ""];
  }
}

/** Makes the call in the mailbox, and leaves its result on the stack. Gives the error, if it fails. */
function perform(length: number): [string, string] | undefined {
  const start = mailbox.receive(length);
  try {
    const all = decode(start, objectOf) as unknown[];
    const result = functions.get(decode(after(start), objectOf))?.(...all);
    stack.end = start;
    encode(result);
    return undefined;
  } catch (thrown) {
    return describe(thrown);
  }
}

/** Gives the error, if scripts have run out of time. */
function finishOutermost(): [string, string] | undefined {
  try {
    runJobs();
  } catch {
    // Only a timeout or a crash comes out of a job, and both are noted.
  }
  const { timeout } = limits;
  if (timeout === undefined) return undefined;
  limits.restart();
  shared.abandon();
  return [TIMED_OUT, timeout.stack ?? ""];
}

/**
 * Gives the result's length, or the complement of an error's. It throws only after the engine has
 * crashed, which the page must hear of whatever a script has caught.
 */
export function enter(length: number): number {
  const start = stack.end;
  limits.enter();
  let error = perform(length);
  if (limits.depth === 1) error = finishOutermost() ?? error;
  if (error !== undefined) {
    stack.end = start;
    encode(error);
  }
  limits.depth--;
  handBack();
  const sent = mailbox.send(start);
  stack.cut(start);
  return error === undefined ? sent : ~sent;
}

addApi();
replaceGlobalThis();
limits.depth--;
