// Prepares the realm for the rest of the runtime, which finds the bridge in the global `native`.

import type { Native } from "../native";
import { fields } from "./accessors";
import "./built-ins";
import { choosePrototypes, forget, host } from "./host";
import { limits } from "./limits";
import { mergeSort } from "./merge-sort";
import { plugin } from "./plugin";
import { removeBrowserGlobals } from "./realm";

let copies = 0;

function copyFunction<F>(original: F): F {
  // An engine would share its findings between functions from the same text.
  return plugin.evaluate(`${String(original)} /* ${++copies} */`, plugin.url) as F;
}

// The engine is calling until `main.ts` has run.
limits.enter();
host.noteStack(plugin.url, new Error().stack ?? "");

const [{ now: record }, { now: readClock }] = [host, Date];
host.now = () => record(readClock());

removeBrowserGlobals();
const native: Native = { host, fields, choosePrototypes, forget, mergeSort, copyFunction };
Object.assign(globalThis, { native });
