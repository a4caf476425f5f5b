// The mouse, the wheel and fingers. A pen counts as the mouse.

import type { GameFocus } from "./focus.js";
import type { PageKeyboard } from "./keyboard.js";
import type { InputReport } from "./reports.js";
import { type WindowSurface, pageScrolls } from "./surface.js";
import type { Typing } from "./typing.js";
import type { CanvasView } from "./view.js";

/** In the order of the bits of `MouseEvent.buttons`. */
const MOUSE_BUTTONS = ["mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward"];
/** What one notch of a wheel comes to in each `deltaMode`: pixels, lines and pages. */
const WHEEL_NOTCH = [100, 3, 1];

export class PagePointers {
  #surface: WindowSurface;
  #view: CanvasView;
  #focus: GameFocus;
  #keyboard: PageKeyboard;
  #typing: Typing;
  #buttons = 0;
  #mousePlace = "";
  /** The game's number for each finger that is down, by the browser's. */
  #fingers = new Map<number, number>();
  #lastPress: InputReport | undefined;

  constructor(
    surface: WindowSurface,
    view: CanvasView,
    focus: GameFocus,
    keyboard: PageKeyboard,
    typing: Typing,
  ) {
    this.#surface = surface;
    this.#view = view;
    this.#focus = focus;
    this.#keyboard = keyboard;
    this.#typing = typing;
  }

  listen() {
    const [surface, focus, typing] = [this.#surface, this.#focus, this.#typing];
    const { canvas } = surface;
    canvas.style.cssText += `; touch-action: none; user-select: none; -webkit-user-select: none;
      -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent`;
    surface.onClose(() => (canvas.style.touchAction = ""));
    const events = [
      "pointerdown",
      "pointermove",
      "pointerup",
      "pointercancel",
      "pointerleave",
    ] as const;
    for (const name of events) {
      surface.listen(canvas, name, (event) => {
        if (name === "pointerdown") this.#begin(event);
        if (event.pointerType === "touch") this.#followFinger(event);
        else this.#followMouse(event);
      });
    }
    // A browser may take the capture away during a drag, and no button must stay down then.
    for (const name of ["pointermove", "pointerup"] as const) {
      surface.listen(window, name, (event) => {
        const isStray = event.target !== canvas && event.pointerType !== "touch";
        if (this.#buttons && isStray) this.#followMouse(event);
      });
    }
    surface.listen(canvas, "wheel", (event) => this.#turnWheel(event));
    surface.listen(canvas, "touchend", ({ targetTouches }) => {
      const isSeen = !this.#lastPress || !surface.reports.isWaiting(this.#lastPress);
      if (targetTouches.length === 0) typing.lift(isSeen ? "now" : "later");
    });
    // No menu, selection, magnifier, zoom, mouse events after a tap, or going back a page.
    const unwanted = [
      "contextmenu",
      "mousedown",
      "mouseup",
      "touchstart",
      "touchend",
      "gesturestart",
    ];
    for (const name of unwanted) {
      surface.listen(canvas, name, (event) => event.cancelable && event.preventDefault());
    }
    focus.onLoss(() => {
      this.#buttons = 0;
      for (const id of this.#fingers.keys()) this.#cancelFinger(id);
    });
  }

  #begin(event: PointerEvent) {
    this.#surface.usesTouch = event.pointerType !== "mouse";
    this.#focus.take();
    this.#typing.press(event.pointerType === "touch");
    // A drag goes on outside the canvas. An event that a script made has no pointer to capture.
    if (event.isTrusted) this.#surface.canvas.setPointerCapture(event.pointerId);
  }

  #moveMouse(event: MouseEvent) {
    const { x, y } = this.#view.pointOf(event);
    if (this.#mousePlace !== (this.#mousePlace = `${x},${y}`)) {
      this.#surface.reports.addMove(0, { kind: "mouse", x, y });
    }
  }

  #followMouse(event: PointerEvent) {
    const isCancelled = event.type === "pointercancel";
    if (!isCancelled) this.#moveMouse(event);
    // A second button comes as a move. A drag that began elsewhere presses nothing.
    if (event.type !== "pointerdown" && !this.#buttons) return;
    const [before, now] = [this.#buttons, isCancelled ? 0 : event.buttons];
    this.#buttons = now;
    this.#keyboard.reportModifiers(event);
    MOUSE_BUTTONS.forEach((key, bit) => {
      if (((before ^ now) >> bit) & 1) this.#surface.reports.addKey(key, Boolean((now >> bit) & 1));
    });
  }

  #followFinger(event: PointerEvent) {
    const { reports } = this.#surface;
    const { pointerId: id, type } = event;
    if (type === "pointerdown") {
      const used = new Set(this.#fingers.values());
      let free = 1;
      while (used.has(free)) free++;
      this.#fingers.set(id, free);
    }
    const pointer = this.#fingers.get(id);
    if (!pointer || type === "pointerleave") return;
    if (type === "pointercancel") return this.#cancelFinger(id);
    const down = type !== "pointerup";
    const report: InputReport = { kind: "touch", pointer, down, ...this.#view.pointOf(event) };
    if (type === "pointermove") reports.addMove(pointer, report);
    else reports.add(report);
    if (type === "pointerdown") this.#lastPress = report;
    if (!down) this.#fingers.delete(id);
  }

  #cancelFinger(id: number) {
    this.#surface.reports.add({ kind: "touch_cancel", pointer: this.#fingers.get(id)! });
    this.#fingers.delete(id);
    if (this.#fingers.size === 0) this.#typing.lift("never");
  }

  #turnWheel(event: WheelEvent) {
    // With Ctrl it zooms the page. A reader can scroll past a game that they have not clicked.
    const isPassing = !this.#focus.isHeld && (window !== window.parent || pageScrolls());
    if (event.ctrlKey || isPassing) return;
    event.preventDefault();
    const notch = WHEEL_NOTCH[event.deltaMode];
    this.#moveMouse(event);
    this.#keyboard.reportModifiers(event);
    this.#surface.reports.add({
      kind: "wheel",
      x: 0 - event.deltaX / notch,
      y: 0 - event.deltaY / notch,
    });
  }
}
