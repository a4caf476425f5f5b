// The cursor, and the icon of the tab.

import type { WindowSurface } from "./surface.js";
import type { CanvasView } from "./view.js";

/** In CSS pixels. Browsers ignore a larger cursor. */
const LARGEST_CURSOR = 128;

interface CursorImage {
  url: string;
  side: number;
  x: number;
  y: number;
}

/** A `data:` address of RGBA pixels. */
export function imageAddress(pixels: Uint8Array, width: number) {
  const image = new ImageData(new Uint8ClampedArray(pixels), width);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

export class PageCursor {
  #surface: WindowSurface;
  #shape = "";
  #image: CursorImage | undefined;

  constructor(surface: WindowSurface, view: CanvasView) {
    this.#surface = surface;
    view.onChange(() => this.#show());
    surface.onClose(() => this.setShape(""));
  }

  setShape(shape: string) {
    [this.#shape, this.#image] = [shape, undefined];
    this.#show();
  }

  setImage(image: CursorImage) {
    [this.#shape, this.#image] = ["", image];
    this.#show();
  }

  #show() {
    const { style } = this.#surface.canvas;
    style.cursor = this.#shape;
    if (!this.#image) return;
    const { url, side, x, y } = this.#image;
    const density = Math.max(devicePixelRatio, side / LARGEST_CURSOR);
    const hotspot = `${Math.floor(x / density)} ${Math.floor(y / density)}`;
    // A browser keeps the last value that it understands.
    style.cursor = `url("${url}") ${x} ${y}, default`;
    for (const set of ["-webkit-image-set", "image-set"]) {
      style.cursor = `${set}(url("${url}") ${density}x) ${hotspot}, default`;
    }
  }
}

export class PageIcon {
  #link = Object.assign(document.createElement("link"), { rel: "icon" });
  /** The page's own, which are put aside while the game's shows. */
  #others: Element[] = [];

  /** An empty address brings back the page's own icon. */
  set(url: string) {
    this.#link.remove();
    document.head.append(...this.#others.splice(0));
    if (!url) return;
    this.#others = [...document.head.querySelectorAll("link[rel~=icon]")];
    for (const other of this.#others) other.remove();
    this.#link.href = url;
    document.head.append(this.#link);
  }
}
