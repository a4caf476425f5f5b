// Sends the server of `copra run --web` the page's log, its recording and how its run has ended.
// `host/src/web/reports.rs` has the other side.

import { delay } from "./download.js";
import type { RunEntry } from "./manifest.js";

/** The milliseconds between reports, and before a server that has not answered is asked again. */
const REPORT_DELAY = 100;
export const SERVER_RETRY_DELAY = 500;

type ReportItem =
  | { type: "log"; level: string; text: string }
  | { type: "recording" }
  | { type: "line"; text: string }
  | { type: "end"; error: string | null };

/** Sends items in order, each until it has arrived. */
export class Reporter {
  readonly #run: RunEntry;
  readonly #page = String(Math.random());
  readonly #items: ReportItem[] = [];
  /** How many came before those. */
  #before = 0;
  #isSending = false;
  #isRefused = false;

  constructor(run: RunEntry) {
    this.#run = run;
    addEventListener("pagehide", () => {
      // Leaving the page ends its game, but not the run.
      if (this.#items.at(-1)?.type === "end") this.#items.pop();
      if (this.#items.length) navigator.sendBeacon(`${run.server}report`, this.#body());
    });
  }

  add(item: ReportItem): void {
    if (this.#isRefused) return;
    this.#items.push(item);
    if (!this.#isSending) void this.#send();
  }

  #body(): string {
    const { session } = this.#run;
    // The server takes only whole characters.
    const whole = (_: string, value: unknown) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    const report = { session, page: this.#page, before: this.#before, items: this.#items };
    return JSON.stringify(report, whole);
  }

  async #send(): Promise<void> {
    this.#isSending = true;
    let wait = REPORT_DELAY;
    while (this.#items.length && !this.#isRefused) {
      await delay(wait);
      const [count, body] = [this.#items.length, this.#body()];
      try {
        const reply = await fetch(`${this.#run.server}report`, { method: "POST", body });
        this.#isRefused = !reply.ok;
        this.#before += this.#items.splice(0, count).length;
        wait = REPORT_DELAY;
      } catch {
        wait = Math.max(2 * wait, SERVER_RETRY_DELAY);
      }
    }
    this.#isSending = false;
  }
}

export function forwardConsole(reporter: Reporter): void {
  const text = (value: unknown) => {
    try {
      return (value instanceof Error && value.stack) || String(value);
    } catch {
      return "[object]";
    }
  };
  for (const level of ["error", "warn", "info", "log"] as const) {
    const original = console[level];
    console[level] = (...values: unknown[]) => {
      original(...values);
      reporter.add({ type: "log", level, text: values.map(text).join(" ") });
    };
  }
  const report = (thrown: unknown) =>
    reporter.add({ type: "log", level: "error", text: text(thrown) });
  addEventListener("error", (event) => report(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => report(event.reason));
}
