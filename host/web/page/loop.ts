// Runs the game's frames while the page can be seen, and ends the run.

import { describe } from "./download.js";
import type { Game } from "./host.js";
import type { Api } from "./plugin.js";
import type { Status } from "./status.js";

/** Resolves the promises of `Api`, which the page has made before this code arrived. */
export interface Settle {
  start(): void;
  end(result: { error: string | null }): void;
}

export class Loop {
  readonly #api: Api;
  readonly #settle: Settle;
  readonly #status: Status;
  readonly #hiddenCallbacks: ((hidden: boolean) => void)[] = [];
  #game: Game | undefined;
  #request = 0;
  #alarm = 0;
  #hasStarted = false;
  /** After a panic the host's memory cannot be trusted, so it is never called again. */
  hasStopped = false;

  constructor(api: Api, settle: Settle, status: Status) {
    this.#api = api;
    this.#settle = settle;
    this.#status = status;
    // A browser runs no animation frames in a hidden page.
    // On the window it comes after the document's listeners, which note the loss of the focus.
    addEventListener("visibilitychange", () => {
      if (document.hidden) this.call((game) => game.hide());
      this.#setHidden(document.hidden);
    });
    addEventListener("pageshow", () => this.#setHidden(document.hidden));
    addEventListener("pagehide", ({ persisted }) => {
      // Unless the page is kept for the back button, this is the game's last chance to save.
      if (!persisted) this.call((game) => this.#stop(game.end() ?? null));
      this.#setHidden(true);
    });
  }

  start(game: Game): void {
    this.#game = game;
    this.wake();
  }

  onHidden(callback: (hidden: boolean) => void): void {
    this.#hiddenCallbacks.push(callback);
  }

  wake(): void {
    if (this.#request || this.hasStopped || !this.#game) return;
    clearTimeout(this.#alarm);
    this.#request = requestAnimationFrame(this.#onFrame);
  }

  /** Calls the game, if it runs. An exception may have passed through the host, so it stops the game. */
  call(body: (game: Game) => void): void {
    try {
      if (this.#game && !this.hasStopped) body(this.#game);
    } catch (thrown) {
      this.fail(describe(thrown));
    }
  }

  /** What follows the first failure is its consequence, and is not shown. */
  fail(message: string): void {
    if (this.hasStopped) return;
    console.error(message);
    this.#showFailure(message);
    this.#stop(message);
  }

  #showFailure(message: string): void {
    const what = this.#hasStarted ? "has stopped" : "cannot start";
    this.#status.show(`The game ${what}.\n\n${message}`);
  }

  #stop(error: string | null): void {
    this.#setHidden(true);
    this.hasStopped = true;
    this.#settle.end({ error });
  }

  #setHidden(hidden: boolean): void {
    if (this.hasStopped) return;
    for (const callback of this.#hiddenCallbacks) callback(hidden);
    if (!hidden) this.call((game) => game.pause());
  }

  readonly #onFrame = (time: number): void => {
    this.#request = 0;
    this.call((game) => {
      const sleep = game.frame(time);
      // A plugin's script may have stopped the game without an exception.
      if (this.hasStopped) return;
      this.#api.frame = game.frameNumber();
      if (!this.#hasStarted) {
        this.#hasStarted = true;
        this.#status.hide();
        this.#settle.start();
      }
      if (game.isOver()) {
        const error = game.end() ?? null;
        if (error !== null) this.#showFailure(error);
        this.#stop(error);
      } else if (sleep > 0) {
        this.#alarm = setTimeout(() => this.wake(), sleep * 1000);
      } else {
        this.wake();
      }
    });
  };
}
