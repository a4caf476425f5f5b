// Typing with an input method or an on-screen keyboard. Both work only in an editable element, so
// an invisible one lies at the game's caret while it wants text.

import { editBetween } from "./edits.js";
import type { WindowSurface } from "./surface.js";
import type { CanvasView } from "./view.js";

/** The element's text starts with this, or a phone's Backspace would have nothing to delete. */
const TYPING_PADDING = " ";
/** A keyboard may correct the last words, so the element keeps about this much of them. */
const LONGEST_TYPED = 200;
const INPUT_MODES: Record<string, string> = {
  number: "numeric",
  decimal: "decimal",
  phone: "tel",
  email: "email",
  url: "url",
};

function createTypingElement(kind: string) {
  const element = document.createElement(kind === "multiline" ? "textarea" : "input");
  const attributes = {
    type: kind === "password" ? "password" : "text",
    inputmode: INPUT_MODES[kind] ?? "text",
    enterkeyhint: kind === "multiline" ? "enter" : "done",
    // The keyboard cannot see the field's text, so its guesses would be wrong.
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    tabindex: "-1",
    "aria-label": document.title,
  };
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  // An iPhone zooms in on a smaller font, and draws the caret whatever the opacity.
  element.style.cssText = `all: initial; position: absolute; width: 1px; font-size: 16px; opacity: 0;
    overflow: hidden; white-space: pre; caret-color: transparent; pointer-events: none`;
  return element;
}

export class Typing {
  /** It is there while the game wants text. */
  element: HTMLInputElement | HTMLTextAreaElement | undefined;
  #surface: WindowSurface;
  #view: CanvasView;
  #kind = "";
  #caret = { x: 0, y: 0, height: 0 };
  /** The element's text as far as the game has it. */
  #committed = "";
  /** What is being composed, and how that was last reported. */
  #composing = "";
  #preedit = "";
  #isTouched = false;
  /** What to do once the game has seen the last input, unless it has moved to another field. */
  #afterInput: "open" | "close" | undefined;

  constructor(surface: WindowSurface, view: CanvasView) {
    this.#surface = surface;
    this.#view = view;
    const onElement =
      <E extends Event>(listener: (event: E) => void) =>
      (event: E) => {
        if (event.target === this.element) listener(event);
      };
    const { container } = surface;
    const compose = onElement(({ data }: CompositionEvent) => (this.#composing = data));
    surface.listen(container, "compositionupdate", compose);
    surface.listen(
      container,
      "compositionend",
      onElement(() => this.#endComposing()),
    );
    surface.listen(
      container,
      "input",
      onElement((event: Event) => {
        // Safari finishes with these, before `compositionend`.
        const { inputType } = event as InputEvent;
        if (/^(deleteCompositionText|insertFromComposition)$/.test(inputType)) this.#composing = "";
        this.#reportEdits();
      }),
    );
    surface.listen(document, "selectionchange", () => this.#reportEdits());
    surface.listen(visualViewport, "resize", () => this.#place());
    surface.listen(visualViewport, "scroll", () => this.#place());
    view.onChange(() => this.#place());
    surface.onClose(() => this.stop());
  }

  /** Whether the keys go to the element. */
  get isActive() {
    return this.element === document.activeElement;
  }

  /** The game wants text at a caret, given in fractions of the picture. */
  start(kind: string, isNewField: boolean, x: number, y: number, height: number) {
    this.#caret = { x, y, height };
    if (!isNewField && kind === this.#kind) return this.#place();
    this.#kind = kind;
    this.#replaceElement();
    // A finger may yet drag, and an iPhone opens its keyboard only as the finger lifts.
    if (!this.#isTouched && document.activeElement === this.#surface.canvas) this.open();
  }

  stop() {
    const { element, isActive } = this;
    this.element = undefined;
    if (isActive) this.#surface.canvas.focus({ preventScroll: true });
    element?.remove();
    this.#view.reveal(undefined);
  }

  /** Sends the keys to the element. Inside a gesture, this also opens a phone's keyboard. */
  open() {
    // A phone pans the page to keep the element in sight, which is all that helps in a frame.
    this.element?.focus({ preventScroll: !this.#surface.usesTouch });
  }

  /** A pointer went down. It may move the caret, or leave the field. */
  press(isFinger: boolean) {
    this.#isTouched ||= isFinger;
    if (!this.element) return;
    if (!this.#composing) return this.forgetText();
    // Android composes every word, and the last one must not be lost to a tap on a button.
    this.#endComposing();
    this.#replaceElement();
  }

  /** The last finger lifted. Until the game has seen its press, it may be leaving the field. */
  lift(opens: "now" | "later" | "never") {
    this.#isTouched = false;
    if (opens === "now") this.open();
    if (opens === "later") this.#afterInput = "open";
  }

  /** Enter was pressed, which puts an on-screen keyboard away after a single line. */
  submit() {
    if (this.#surface.usesTouch && this.#kind !== "multiline") this.#afterInput = "close";
  }

  afterInput() {
    if (this.#afterInput === "open") this.open();
    if (this.#afterInput === "close" && this.isActive) {
      this.#surface.canvas.focus({ preventScroll: true });
    }
    this.#afterInput = undefined;
  }

  /** The game's caret may have moved, so the element's text is no longer what lies before it. */
  forgetText() {
    if (!this.element) return;
    this.#committed = TYPING_PADDING;
    if (this.element.value !== TYPING_PADDING) this.element.value = TYPING_PADDING;
  }

  /** A new element is the one sure way to have every input method drop what it is composing. */
  #replaceElement() {
    const { element: old, isActive } = this;
    this.element = createTypingElement(this.#kind);
    this.#composing = this.#preedit = "";
    this.#afterInput = undefined;
    this.forgetText();
    this.#surface.canvas.after(this.element);
    this.#place();
    if (isActive) this.open();
    old?.remove();
  }

  #place() {
    if (!this.element) return;
    const { x, y, height } = this.#caret;
    const inside = (fraction: number) => Math.max(0, Math.min(fraction, 1));
    const [top, bottom] = [inside(y), inside(y + height)];
    this.#view.reveal(bottom);
    const picture = this.#view.picture();
    const { style } = this.element;
    style.left = style.top = "0";
    const origin = this.element.getBoundingClientRect();
    style.left = `${picture.x + inside(x) * (picture.width - 1) - origin.x}px`;
    style.top = `${picture.y + top * (picture.height - 1) - origin.y}px`;
    style.height = style.lineHeight = `${Math.max(1, (bottom - top) * picture.height)}px`;
  }

  #endComposing() {
    this.#composing = "";
    this.#reportEdits();
  }

  /** Reports how the element's text differs from what the game has. */
  #reportEdits() {
    const { element } = this;
    if (!element) return;
    const { value, selectionStart, selectionEnd } = element;
    const found = value.lastIndexOf(this.#composing);
    const [start, composed] = found < 0 ? [value.length, ""] : [found, this.#composing];
    const committed = value.slice(0, start) + value.slice(start + composed.length);
    const { deleted, typed } = editBetween(this.#committed, committed);
    this.#committed = committed;
    if (deleted || typed) {
      // A text field takes no keys while it shows a composition.
      this.#reportPreedit("", 0, 0);
      for (let count = 0; count < deleted; count++) this.#tap("backspace");
      for (const piece of typed.split(/(\n)/).filter(Boolean)) {
        if (piece === "\n") this.#tap("enter");
        else this.#surface.reports.add({ kind: "text", text: piece });
      }
    }
    const encoder = new TextEncoder();
    const byteAt = (index: number | null) =>
      encoder.encode(composed.slice(0, Math.max(0, (index ?? value.length) - start))).length;
    this.#reportPreedit(composed, byteAt(selectionStart), byteAt(selectionEnd));

    if (this.#composing) return;
    if (!value.startsWith(TYPING_PADDING) || value.length > LONGEST_TYPED) this.forgetText();
    const end = element.value.length;
    if (this.isActive && element.selectionStart !== end) element.setSelectionRange(end, end);
  }

  #reportPreedit(text: string, from: number, to: number) {
    if (this.#preedit !== (this.#preedit = text && `${from},${to},${text}`)) {
      this.#surface.reports.add({ kind: "preedit", text, from, to });
    }
  }

  #tap(key: string) {
    this.#surface.reports.addKey(key, true);
    this.#surface.reports.addKey(key, false);
  }
}
