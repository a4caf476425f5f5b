// The keys, and which of them are left to the browser.

import type { PageClipboard } from "./clipboard.js";
import type { GameFocus } from "./focus.js";
import {
  KeyLayout,
  holdsAltGraph,
  isCharacterKey,
  isModifierKey,
  keyNameOf,
} from "./key_layout.js";
import { IS_APPLE, type WindowSurface, pageScrolls } from "./surface.js";
import type { Typing } from "./typing.js";

/** The key code of a press that an input method has taken. */
const COMPOSING_KEY_CODE = 229;
const MOVING_KEYS = /^(Arrow\w+|Home|End|Backspace|Delete|Enter| )$/;
/** F5, F6, F11 and F12 stay the browser's, as do the keys for media and the like. */
const GAME_KEYS = /^(Page(Up|Down)|Tab|Escape|Insert|Alt|ContextMenu|F([1-47-9]|10))$/;

/** Whether a press types its character. A shortcut does not. */
function typesText(event: KeyboardEvent) {
  if (event.metaKey) return false;
  if (holdsAltGraph(event) || !(event.ctrlKey || event.altKey)) return true;
  // Option chooses other characters, and on Windows Ctrl with Alt stands for AltGr.
  if (IS_APPLE) return !event.ctrlKey;
  return (
    event.ctrlKey && event.altKey && navigator.platform.startsWith("Win") && /\W/.test(event.key)
  );
}

/** The letter that a shortcut goes by. Under another script, it is that of the key's place. */
function shortcutLetter({ key, code }: KeyboardEvent) {
  return /^[ -~]$/.test(key) ? key.toLowerCase() : keyNameOf(code);
}

export class PageKeyboard {
  #surface: WindowSurface;
  #typing: Typing;
  #clipboard: PageClipboard;
  #layout: KeyLayout;
  #held = new Set<string>();
  #modifiers = 0;
  #lastKey = "";

  constructor(surface: WindowSurface, focus: GameFocus, typing: Typing, clipboard: PageClipboard) {
    this.#surface = surface;
    this.#typing = typing;
    this.#clipboard = clipboard;
    this.#layout = new KeyLayout(surface);
    surface.listen(document, "keydown", (event) => {
      // An advert that has gone leaves the focus nowhere.
      if (event.target === document.body && event.key !== "Tab" && !pageScrolls()) focus.take();
      if (focus.isHeld && event.key !== undefined) this.#press(event);
    });
    surface.listen(document, "keyup", (event) => {
      if (focus.isHeld && event.key !== undefined) this.#lift(event);
    });
    focus.onLoss(() => {
      this.#held.clear();
      this.#modifiers = 0;
    });
  }

  /** A pointer's event knows them too, which matters if they were pressed before the focus came. */
  reportModifiers(event: KeyboardEvent | MouseEvent) {
    const isAltGraph = holdsAltGraph(event);
    const [shift, meta] = [event.shiftKey, event.metaKey];
    const [control, alt] = [event.ctrlKey && !isAltGraph, event.altKey && !isAltGraph];
    if (this.#modifiers !== (this.#modifiers = +shift + 2 * +control + 4 * +alt + 8 * +meta)) {
      const command = IS_APPLE ? meta : control;
      this.#surface.reports.add({ kind: "modifiers", shift, control, alt, meta, command });
    }
  }

  #press(event: KeyboardEvent) {
    if (event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    const typing = this.#typing;
    // Tab moves among the game's controls, so this is the way out for one who has only keys.
    const leaves = event.key === "Tab" && this.#lastKey === "Escape";
    if (event.key !== "Shift") this.#lastKey = event.key;
    if (leaves) return;
    if (!typing.isActive) typing.open();
    // On a screen it may take back a part of a Korean syllable, so it is left to edit the element.
    const isOnScreen = typing.isActive && this.#surface.usesTouch;
    if (isOnScreen && event.key === "Backspace" && typesText(event) && !event.altKey) return;

    this.reportModifiers(event);
    this.#reportPress(event);
    const isText = (isCharacterKey(event.key) || event.key === "Dead") && typesText(event);
    if (typing.isActive) {
      if (isText) return;
      if (!isModifierKey(event.key)) typing.forgetText();
      if (event.key === "Enter") typing.submit();
    } else if (isText && event.key !== "Dead") {
      this.#surface.reports.add({ kind: "text", text: event.key });
    }

    const isCommand = (IS_APPLE ? event.metaKey : event.ctrlKey) && !event.altKey;
    if (isCommand ? shortcutLetter(event) === "v" : event.shiftKey && event.key === "Insert") {
      this.#clipboard.expectPaste();
    } else if (isText || this.#isForGameAlone(event, isCommand)) {
      event.preventDefault();
    }
  }

  #isForGameAlone(event: KeyboardEvent, isCommand: boolean) {
    // Alt or Command with an arrow goes back a page, unless a caret is there to move.
    if (MOVING_KEYS.test(event.key))
      return this.#typing.isActive || !(event.altKey || event.metaKey);
    // These would select the page, or undo in one of its fields.
    if (isCommand)
      return /^[ayz]$/.test(shortcutLetter(event)) && !(event.shiftKey && event.key === "A");
    const isShortcut = event.ctrlKey || event.metaKey || (event.altKey && event.key !== "Alt");
    return !isShortcut && GAME_KEYS.test(event.key);
  }

  #reportPress(event: KeyboardEvent) {
    // Windows sends AltGr as the left Ctrl and then the right Alt.
    if (event.key === "AltGraph" || holdsAltGraph(event)) {
      if (event.key === "AltGraph") this.#release("left_control");
      if (event.code === "ControlLeft") return;
    }
    const key = this.#nameOf(event);
    if (!key) return;
    // A Mac reports no release while Command is held.
    if (!event.repeat) this.#release(key);
    if (event.code) this.#layout.learn(key, event);
    this.#held.add(key);
    this.#surface.reports.addKey(key, true, event.repeat);
  }

  #lift(event: KeyboardEvent) {
    this.reportModifiers(event);
    this.#release(this.#nameOf(event));
    for (const key of this.#held) {
      // Windows reports only one release for both Shift keys.
      const isShift = key.endsWith("_shift");
      const isLost = isShift
        ? !event.shiftKey
        : IS_APPLE && event.key === "Meta" && !/_(control|alt)$/.test(key);
      if (isLost && isModifierKey(event.key)) this.#release(key);
    }
    // It would open the browser's menu bar.
    if (event.key === "Alt") event.preventDefault();
  }

  /** An on-screen keyboard's keys have no places, and only some have names. */
  #nameOf({ code, key }: KeyboardEvent) {
    if (code && code !== "Unidentified") return keyNameOf(code);
    return MOVING_KEYS.test(key) && key !== " " ? keyNameOf(key) : "";
  }

  #release(key: string) {
    if (this.#held.delete(key)) this.#surface.reports.addKey(key, false);
  }
}
