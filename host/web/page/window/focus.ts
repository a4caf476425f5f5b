// Whether the keys go to the game, or to the rest of the page.

import type { WindowSurface } from "./surface.js";
import type { Typing } from "./typing.js";

export class GameFocus {
  #surface: WindowSurface;
  #typing: Typing;
  /** What the game believes. It starts focused, so that one in a frame does not begin paused. */
  #isFocused = true;
  #onLoss: (() => void)[] = [];

  constructor(surface: WindowSurface, typing: Typing) {
    this.#surface = surface;
    this.#typing = typing;
    const { canvas, container } = surface;
    canvas.tabIndex = 0;
    canvas.style.outline = "none";
    surface.listen(container, "focusin", ({ target }) => this.#report(this.owns(target)));
    surface.listen(container, "focusout", ({ target, relatedTarget }) => {
      if (!this.owns(target) || this.owns(relatedTarget)) return;
      // An iPhone's button that puts the keyboard away leaves the focus nowhere.
      const isDismissed = target !== canvas && surface.usesTouch && !relatedTarget;
      if (isDismissed && document.hasFocus()) canvas.focus({ preventScroll: true });
      else this.#report(false);
    });
    surface.listen(document, "visibilitychange", () => {
      this.#report(!document.hidden && this.isHeld);
    });
    // The page around a frame may hand it the focus. The game takes it from no one.
    const takeIfFree = () => document.activeElement === document.body && this.take();
    surface.listen(window, "focus", takeIfFree);
    if (window === window.parent || document.hasFocus()) takeIfFree();
  }

  get isHeld() {
    return this.owns(document.activeElement);
  }

  owns(target: EventTarget | null) {
    return target === this.#surface.canvas || target === this.#typing.element;
  }

  /** Calls back just after the game has been told that it has lost the focus. */
  onLoss(callback: () => void) {
    this.#onLoss.push(callback);
  }

  take() {
    if (this.#typing.element && !this.#surface.usesTouch) this.#typing.open();
    else if (!this.isHeld || !document.hasFocus())
      this.#surface.canvas.focus({ preventScroll: true });
    this.#report(true);
  }

  #report(on: boolean) {
    if (on === this.#isFocused) return;
    this.#isFocused = on;
    this.#surface.reports.add({ kind: "focus", on });
    if (!on) for (const callback of this.#onLoss) callback();
  }
}
