// The game's window: a canvas in a page. `host/web/src/window.rs` calls its methods.

import { PageClipboard } from "./clipboard.js";
import { DroppedFiles } from "./dropped.js";
import { GameFocus } from "./focus.js";
import { PageFullscreen } from "./fullscreen.js";
import { PageKeyboard } from "./keyboard.js";
import { PageCursor, PageIcon, imageAddress } from "./pictures.js";
import { PagePointers } from "./pointers.js";
import { WindowSurface } from "./surface.js";
import { Typing } from "./typing.js";
import { CanvasView } from "./view.js";

/** Between them, these are all the moments at which some browser allows sound or full screen. */
const GESTURES = ["keydown", "keyup", "mousedown", "mouseup", "touchend"];

function askToStay(event: BeforeUnloadEvent) {
  event.preventDefault();
  // Chromium before 119 goes only by this.
  event.returnValue = true;
}

export class GameWindow {
  #surface: WindowSurface;
  #view: CanvasView;
  #typing: Typing;
  #clipboard: PageClipboard;
  #fullscreen: PageFullscreen;
  #cursor: PageCursor;
  #icon = new PageIcon();
  #dropped: DroppedFiles;
  #onGesture: (() => void)[] = [];

  /** The canvas is in the container, and fills it. `wake` is called when there is input to take. */
  constructor(container: HTMLElement, canvas: HTMLCanvasElement, wake: () => void) {
    const surface = (this.#surface = new WindowSurface(container, canvas, wake));
    const view = (this.#view = new CanvasView(surface));
    const typing = (this.#typing = new Typing(surface, view));
    const focus = new GameFocus(surface, typing);
    this.#clipboard = new PageClipboard(surface, focus);
    const keyboard = new PageKeyboard(surface, focus, typing, this.#clipboard);
    new PagePointers(surface, view, focus, keyboard, typing).listen();
    this.#fullscreen = new PageFullscreen(surface);
    this.#cursor = new PageCursor(surface, view);
    this.#dropped = new DroppedFiles(surface);

    for (const name of GESTURES) {
      surface.listen(
        window,
        name,
        ({ isTrusted, target }) => {
          if (!isTrusted) return;
          for (const callback of this.#onGesture) callback();
          if (!focus.owns(target)) return;
          this.#clipboard.onGesture();
          // This is last, since it uses the gesture up.
          this.#fullscreen.onGesture();
        },
        { capture: true },
      );
    }
    surface.onClose(() => this.askBeforeClosing(false));
  }

  /** Calls back inside each real touch, click or key, anywhere on the page. */
  onGesture(callback: () => void) {
    this.#onGesture.push(callback);
  }

  /** Gives the keys, the pointers and the screen back to the page. The picture stays. */
  close() {
    this.#surface.close();
  }

  takeReport() {
    return this.#surface.reports.take();
  }

  /** A frame that had input is over. */
  afterInput() {
    this.#typing.afterInput();
  }

  keepShape() {
    this.#view.keepShape();
  }

  setTitle(title: string) {
    document.title = title;
  }

  /** With no pixels, the page has its own icon again. */
  setIcon(pixels: Uint8Array, width: number) {
    this.#icon.set(pixels.length ? imageAddress(pixels, width) : "");
  }

  setCursor(shape: string) {
    this.#cursor.setShape(shape);
  }

  setCursorImage(pixels: Uint8Array, width: number, x: number, y: number) {
    const side = Math.max(width, pixels.length / 4 / width);
    this.#cursor.setImage({ url: imageAddress(pixels, width), side, x, y });
  }

  setFullscreen(on: boolean) {
    this.#fullscreen.set(on);
  }

  /** Some browsers do not keep a page for the back button while it has such a listener. */
  askBeforeClosing(asks: boolean) {
    if (asks) addEventListener("beforeunload", askToStay);
    else removeEventListener("beforeunload", askToStay);
  }

  startTyping(kind: string, isNewField: boolean, x: number, y: number, height: number) {
    this.#typing.start(kind, isNewField, x, y, height);
  }

  stopTyping() {
    this.#typing.stop();
  }

  readClipboard() {
    return this.#clipboard.text;
  }

  writeClipboard(text: string) {
    void this.#clipboard.write(text);
  }

  /** Why a dropped file cannot be read, if it cannot. */
  droppedProblem(path: string) {
    const contents = this.#dropped.read(path);
    return typeof contents === "string" ? contents : undefined;
  }

  readDropped(path: string) {
    return this.#dropped.read(path);
  }
}
