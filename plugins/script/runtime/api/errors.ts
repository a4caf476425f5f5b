import { host } from "../native";
import { describeThrown } from "../thrown";

/** A caught error as the log would show it: with its file and line, and its stack in lines of the source. */
export function describeError(error: unknown): string {
  return host.explain(...describeThrown(error));
}
