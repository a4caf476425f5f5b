import { host } from "../native";

/** A caught error as the log would show it: with its file and line, and its stack in lines of the source. */
export function describeError(error: unknown): string {
  return host.explain(String(error), error instanceof Error ? (error.stack ?? "") : "");
}
