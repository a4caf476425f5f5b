// Where the canvas is: its size in the screen's own pixels, and the edges that are covered.

import type { WindowSurface } from "./surface.js";

/** A place on the picture, as fractions of it from its top left. */
export interface PicturePoint {
  x: number;
  y: number;
}

/** In CSS pixels: the room that is kept between the caret and an on-screen keyboard. */
const CARET_MARGIN = 12;

export class CanvasView {
  #surface: WindowSurface;
  /** It spans the safe area, which only CSS knows. */
  #safeArea = document.createElement("div");
  #devicePixels: ResizeObserverSize | undefined;
  #size = "";
  #insets = "0,0,0,0";
  #keepsShape = false;
  /** How far the canvas is raised above an on-screen keyboard. */
  #raised = 0;
  #onChange: (() => void)[] = [];

  constructor(surface: WindowSurface) {
    this.#surface = surface;
    const { canvas } = surface;
    Object.assign(canvas.style, { display: "block", width: "100%", height: "100%" });
    const edges = ["top", "right", "bottom", "left"].map((it) => `env(safe-area-inset-${it}, 0px)`);
    Object.assign(this.#safeArea.style, {
      position: "fixed",
      inset: edges.join(" "),
      visibility: "hidden",
    });
    document.body.append(this.#safeArea);

    const observer = new ResizeObserver((entries) => {
      const entry = entries.find(({ target }) => target === canvas);
      if (entry) this.#devicePixels = entry.devicePixelContentBoxSize?.[0];
      this.#measure();
    });
    // Safari has no such box.
    const isExact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(canvas, { box: isExact ? "device-pixel-content-box" : "content-box" });
    observer.observe(this.#safeArea);
    surface.onClose(() => {
      observer.disconnect();
      this.#safeArea.remove();
    });
    // Half a turn moves the notch, and changes no size.
    surface.listen(screen.orientation, "change", () => this.#measure());
    surface.listen(window, "resize", () => this.#measure());
    this.#followDensity();
  }

  /** Calls back after each change of the size or the density. */
  onChange(callback: () => void) {
    this.#onChange.push(callback);
  }

  /** For a picture of a fixed size: shows it whole between bars, and does not stretch it. */
  keepShape() {
    this.#keepsShape = true;
    this.#surface.canvas.style.objectFit = "contain";
  }

  /** The picture's rectangle in the viewport. */
  picture(): DOMRect {
    const { canvas } = this.#surface;
    const box = canvas.getBoundingClientRect();
    if (!this.#keepsShape) return box;
    const scale = Math.min(box.width / canvas.width, box.height / canvas.height);
    const [width, height] = [canvas.width * scale, canvas.height * scale];
    const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - height) / 2];
    return new DOMRect(x, y, width, height);
  }

  pointOf({ clientX, clientY }: MouseEvent): PicturePoint {
    const { x, y, width, height } = this.picture();
    return { x: (clientX - x) / (width || 1), y: (clientY - y) / (height || 1) };
  }

  /** Raises the canvas until a height of the picture shows above an on-screen keyboard. */
  reveal(y: number | undefined) {
    let raised = 0;
    if (y !== undefined && visualViewport) {
      const { top, height } = this.picture();
      const lowest = visualViewport.offsetTop + visualViewport.height;
      const hidden = top + this.#raised + y * height + CARET_MARGIN - lowest;
      raised = Math.round(Math.max(0, Math.min(hidden, innerHeight - lowest)));
    }
    this.#raised = raised;
    this.#surface.canvas.style.translate = raised ? `0 ${-raised}px` : "";
  }

  #followDensity() {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.#surface.listen(density, "change", () => this.#followDensity(), { once: true });
    this.#measure();
  }

  #measure() {
    const { canvas, reports } = this.#surface;
    const box = canvas.getBoundingClientRect();
    if (!box.width || !box.height) return;

    // An emulated phone reports the pixels of the real screen.
    const factor = devicePixelRatio;
    const pixels = (length: number, exact = Infinity) =>
      Math.abs(exact - length * factor) <= 1.5 ? exact : Math.round(length * factor);
    const x = pixels(box.width, this.#devicePixels?.inlineSize);
    const y = pixels(box.height, this.#devicePixels?.blockSize);
    if (this.#size !== (this.#size = `${x},${y},${factor}`)) {
      reports.add({ kind: "size", x, y, factor });
      for (const callback of this.#onChange) callback();
    }

    // What merely lies outside the viewport is not covered.
    const safe = this.#safeArea.getBoundingClientRect();
    const style = getComputedStyle(this.#safeArea);
    const covered = (inset: string, overlap: number) =>
      Math.max(0, Math.min(parseFloat(inset) || 0, Math.round(overlap)));
    const left = covered(style.left, safe.left - box.left);
    const top = covered(style.top, safe.top - box.top - this.#raised);
    const right = covered(style.right, box.right - safe.right);
    const bottom = covered(style.bottom, box.bottom + this.#raised - safe.bottom);
    if (this.#insets !== (this.#insets = [left, top, right, bottom].join())) {
      reports.add({ kind: "safe_area", left, top, right, bottom });
    }
  }
}
