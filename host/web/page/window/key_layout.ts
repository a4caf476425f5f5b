// The browser's names for keys as Copra's, and what each key means under the player's layout.

import { IS_APPLE, type WindowSurface } from "./surface.js";

/** The name in files of a `KeyboardEvent.code`. The host ignores names that it does not know. */
export function keyNameOf(code: string) {
  return code
    .replace(/^(Key|Digit|Arrow)/, "")
    .replace(/^(Meta|OS)/, "Super")
    .replace(/^(.+)(Left|Right)$/, "$2$1")
    .replace(/([a-z])([A-Z\d])/g, "$1_$2")
    .toLowerCase();
}

/** Whether a `KeyboardEvent.key` is text, and not a name such as `Enter`. */
export function isCharacterKey(key: string) {
  return key !== "" && !/^[A-Z]\w+$/.test(key);
}

export function isModifierKey(key: string) {
  return /^(Shift|Control|Alt|AltGraph|Meta|CapsLock)$/.test(key);
}

/** Firefox calls a Mac's Option key so too. */
export function holdsAltGraph(event: KeyboardEvent | MouseEvent) {
  return !IS_APPLE && event.getModifierState("AltGraph");
}

/** The keys that a layout may move. Any other named key means itself. */
const MOVABLE_KEYS =
  /^(Enter|Escape|Backspace|Tab|CapsLock|Insert|Delete|Home|End|Page(Up|Down)|Arrow\w+)$/;

interface KeyboardMap {
  getLayoutMap(): Promise<Map<string, string>>;
}

export class KeyLayout {
  #surface: WindowSurface;
  /** For each key, what the browser's map and the key's last press said. */
  #mapped = new Map<string, string>();
  #pressed = new Map<string, string>();

  constructor(surface: WindowSurface) {
    this.#surface = surface;
    surface.listen(window, "focus", () => this.#askBrowser());
    this.#askBrowser();
  }

  /** Reports what a press shows its key to mean, if that is news. */
  learn(key: string, event: KeyboardEvent) {
    const before = this.#pressed.get(key) ?? this.#mapped.get(key);
    if (before === event.key) return;
    const { reports } = this.#surface;
    const means = (logical: string, text = "") =>
      reports.add({ kind: "meaning", key, logical, text });
    const side = event.location === event.DOM_KEY_LOCATION_RIGHT ? "Right" : "Left";
    if (event.key === "AltGraph") {
      means("none", "AltGr");
    } else if (/^(Shift|Control|Alt|Meta)$/.test(event.key)) {
      means(keyNameOf(event.key + side));
    } else if (key.startsWith("numpad_")) {
      // Num Lock decides whether these are digits or arrows.
      means(key !== "numpad_enter" && MOVABLE_KEYS.test(event.key) ? keyNameOf(event.key) : key);
    } else if (MOVABLE_KEYS.test(event.key)) {
      means(keyNameOf(event.key));
    } else {
      // A browser gives the character with its modifiers applied. Only a capital can be undone.
      const text = event.key.toLowerCase();
      const isPlain =
        !event.altKey && !holdsAltGraph(event) && (!event.shiftKey || text !== event.key);
      if (!isCharacterKey(event.key) || !isPlain || key === "space" || before === text) return;
      reports.add({ kind: "character", key, text });
      // The player has switched layouts, so the other keys have changed too.
      if (before !== undefined) this.#askBrowser();
      this.#pressed.set(key, text);
      return;
    }
    this.#pressed.set(key, event.key);
  }

  /** Only Chromium tells, and only to a secure page that is not in another site's frame. */
  async #askBrowser() {
    const { keyboard } = navigator as { keyboard?: KeyboardMap };
    const map = await keyboard?.getLayoutMap().catch(() => undefined);
    for (const [code, text] of map ?? []) {
      const key = keyNameOf(code);
      if (this.#mapped.get(key) === text) continue;
      this.#mapped.set(key, text);
      this.#pressed.delete(key);
      this.#surface.reports.add({ kind: "character", key, text });
    }
  }
}
