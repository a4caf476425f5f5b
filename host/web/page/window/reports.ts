// What the page has seen since the last frame. `host/web/src/window/input.rs` reads it.

/** A position is a fraction of the picture, from its top left. Keys have their names in files. */
export type InputReport =
  | { kind: "key"; key: string; down: boolean; repeat: boolean }
  | { kind: "character"; key: string; text: string }
  | { kind: "meaning"; key: string; logical: string; text: string }
  | {
      kind: "modifiers";
      shift: boolean;
      control: boolean;
      alt: boolean;
      meta: boolean;
      command: boolean;
    }
  | { kind: "text"; text: string }
  | { kind: "preedit"; text: string; from: number; to: number }
  | { kind: "mouse"; x: number; y: number }
  | { kind: "touch"; pointer: number; x: number; y: number; down: boolean }
  | { kind: "touch_cancel"; pointer: number }
  | { kind: "wheel"; x: number; y: number }
  | { kind: "focus"; on: boolean }
  | { kind: "fullscreen"; on: boolean }
  | { kind: "drop"; path: string }
  | { kind: "size"; x: number; y: number; factor: number }
  | { kind: "safe_area"; left: number; top: number; right: number; bottom: number };

export class InputReports {
  #queue: InputReport[] = [];
  #taken = 0;
  /** The pointer whose move is the last report. */
  #lastMoved: number | undefined;
  #pause: number | undefined;
  #wake: () => void;

  constructor(wake: () => void) {
    this.#wake = wake;
  }

  add(report: InputReport) {
    this.#queue.push(report);
    this.#lastMoved = undefined;
    this.#wake();
  }

  /** A move takes the place of the one before it, so that a stopped game does not pile them up. */
  addMove(pointer: number, report: InputReport) {
    if (this.#lastMoved === pointer && this.#taken < this.#queue.length) this.#queue.pop();
    this.add(report);
    this.#lastMoved = pointer;
  }

  addKey(key: string, down: boolean, repeat = false) {
    this.add({ kind: "key", key, down, repeat });
  }

  /** Whether the game is yet to see a report. */
  isWaiting(report: InputReport) {
    return this.#queue.includes(report, this.#taken);
  }

  /** Keeps everything from the game until `resume`, or for so long. */
  pause(milliseconds: number) {
    this.#pause ??= setTimeout(() => this.resume(), milliseconds);
  }

  resume() {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#wake();
  }

  take(): InputReport | undefined {
    if (this.#pause !== undefined) return undefined;
    if (this.#taken < this.#queue.length) return this.#queue[this.#taken++];
    this.#queue.length = this.#taken = 0;
    return undefined;
  }
}
