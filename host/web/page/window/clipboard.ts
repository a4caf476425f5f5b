// The clipboard. A page may read it only as the player pastes, and write it only soon after a
// gesture.

import type { GameFocus } from "./focus.js";
import type { WindowSurface } from "./surface.js";

/** In milliseconds. On a Mac, `paste` follows its keys by way of the menu bar. */
const LONGEST_PASTE_DELAY = 200;
/** In milliseconds. A copy that came later than this would replace something newer. */
const LONGEST_COPY_DELAY = 3000;

export class PageClipboard {
  /** What was last pasted or copied. */
  text = "";
  #surface: WindowSurface;
  #pasteKeyTime = -Infinity;
  /** When the game wrote a text that the browser has refused so far. */
  #refusedTime = -Infinity;

  constructor(surface: WindowSurface, focus: GameFocus) {
    this.#surface = surface;
    // Safari pastes into what is not editable only if this is cancelled.
    surface.listen(document, "beforepaste", (event) => focus.isHeld && event.preventDefault());
    surface.listen(document, "paste", (event) => {
      if (!focus.isHeld) return;
      this.text = event.clipboardData?.getData("text/plain") ?? "";
      // The game pastes when it sees the keys. What comes from a menu is typed instead.
      if (performance.now() - this.#pasteKeyTime < 1000) event.preventDefault();
      this.#pasteKeyTime = -Infinity;
      surface.reports.resume();
    });
  }

  /** The keys that paste went down. The game must not see them before the text is here. */
  expectPaste() {
    this.#pasteKeyTime = performance.now();
    this.#surface.reports.pause(LONGEST_PASTE_DELAY);
  }

  async write(text: string) {
    this.text = text;
    this.#refusedTime = -Infinity;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // It is missing on a plain `http:` page, and refused in most frames.
      if (!this.#copy()) this.#refusedTime = performance.now();
    }
  }

  /** Safari wants the gesture itself, so a refused copy is tried again in the next. */
  onGesture() {
    if (performance.now() - this.#refusedTime < LONGEST_COPY_DELAY && this.#copy()) {
      this.#refusedTime = -Infinity;
    }
  }

  #copy() {
    let hasCopied = false;
    const fill = (event: Event) => {
      event.preventDefault();
      if (event.type !== "copy") return;
      (event as ClipboardEvent).clipboardData?.setData("text/plain", this.text);
      hasCopied = true;
    };
    for (const name of ["beforecopy", "copy"]) document.addEventListener(name, fill);
    document.execCommand("copy");
    for (const name of ["beforecopy", "copy"]) document.removeEventListener(name, fill);
    return hasCopied;
  }
}
