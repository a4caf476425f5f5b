// Full screen, which a page may enter only soon after a gesture.

import type { WindowSurface } from "./surface.js";

export class PageFullscreen {
  #surface: WindowSurface;
  /** What the game believes. */
  #isWanted = false;
  #isChanging = false;

  constructor(surface: WindowSurface) {
    this.#surface = surface;
    surface.listen(document, "fullscreenchange", () => {
      if (!this.#isChanging) this.#report(this.#isOn);
      this.#isChanging = false;
      this.#follow(false);
    });
    surface.onClose(() => this.set(false));
  }

  set(on: boolean) {
    this.#isWanted = on;
    this.#follow(false);
  }

  onGesture() {
    this.#follow(true);
  }

  /** The page's own button may have made the canvas, or anything around it, fill the screen. */
  get #isOn() {
    return document.fullscreenElement?.contains(this.#surface.canvas) ?? false;
  }

  #report(on: boolean) {
    if (on !== this.#isWanted) this.#surface.reports.add({ kind: "fullscreen", on });
    this.#isWanted = on;
  }

  #follow(isInGesture: boolean) {
    if (this.#isChanging || this.#isWanted === this.#isOn) return;
    // An iPhone has none, and a frame has it only if the page around it allows that.
    if (!document.fullscreenEnabled) return this.#report(false);
    if (this.#isWanted && !(navigator.userActivation?.isActive ?? isInGesture)) return;
    this.#isChanging = true;
    const { container } = this.#surface;
    const element = container === document.body ? document.documentElement : container;
    const change = this.#isWanted
      ? element.requestFullscreen({ navigationUI: "hide" })
      : document.exitFullscreen();
    change.catch(() => {
      this.#isChanging = false;
      // Outside a gesture, the next one may yet do.
      if (isInGesture || this.#isOn) this.#report(this.#isOn);
    });
  }
}
