// What all the parts of the window share.

import { InputReports } from "./reports.js";

type WindowEvents = DocumentEventMap & HTMLElementEventMap & WindowEventMap;

export const IS_APPLE = /Mac|iPhone|iPad|iPod/.test(navigator.platform);

export class WindowSurface {
  readonly container: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly reports: InputReports;
  /** Whether the last press was a finger's or a pen's, so that typing is probably on the screen. */
  usesTouch = false;
  #open = new AbortController();

  constructor(container: HTMLElement, canvas: HTMLCanvasElement, wake: () => void) {
    this.container = container;
    this.canvas = canvas;
    this.reports = new InputReports(() => this.#open.signal.aborted || wake());
  }

  /** Listens until the window closes. The listener may cancel its event. */
  listen<Name extends string>(
    target: EventTarget | null | undefined,
    name: Name,
    listener: (event: Name extends keyof WindowEvents ? WindowEvents[Name] : Event) => void,
    options?: AddEventListenerOptions,
  ) {
    const all = { passive: false, signal: this.#open.signal, ...options };
    target?.addEventListener(name, listener as EventListener, all);
  }

  onClose(callback: () => void) {
    this.#open.signal.addEventListener("abort", callback);
  }

  close() {
    this.#open.abort();
  }
}

/** Whether the page around the game is long enough for the player to want to scroll it. */
export function pageScrolls() {
  return document.documentElement.scrollHeight > innerHeight + 1;
}
