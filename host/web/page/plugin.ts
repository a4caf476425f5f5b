// What a plugin's own JavaScript is given. The default export of its `web.js` takes a `Page`, and
// gives the functions that its module imports from "web".

import type { UserFiles } from "./user_files.js";

/** What the game's own page sees as `globalThis.copra`. A plugin may add to it. */
export interface Api {
  /** The number of the last frame. */
  frame: number;
  backend: "webgl" | "webgpu";
  /** Resolves when the first frame has been drawn. */
  started: Promise<void>;
  /** Resolves when the game has quit or failed. */
  ended: Promise<{ error: string | null }>;
  /** The picture of a running game, from when it has started. */
  screenshot(): Promise<ImageData>;
  [added: string]: unknown;
}

export interface Page {
  /** The game's id. */
  readonly game: string;
  /** A prefix for what is stored, which no other game on the site has. */
  readonly storageKey: string;
  readonly canvas: HTMLCanvasElement;
  readonly memory: WebAssembly.Memory;
  /** A pointer to a function is an index in this. */
  readonly table: WebAssembly.Table;
  readonly userFiles: UserFiles;
  readonly api: Api;
  /** A view of the memory, which is good until WebAssembly next runs. */
  bytes(pointer: number, length: number): Uint8Array<ArrayBuffer>;
  text(pointer: number, length: number): string;
  /** It is called inside each touch, click or key, where a browser allows sound to start. */
  onGesture(callback: () => void): void;
  /** It is called when the page is hidden or shown, and with true for good when the game stops. */
  onHidden(callback: (hidden: boolean) => void): void;
  /** Has a sleeping game run a frame. */
  wake(): void;
  /** Shows the message, and stops the game for good. */
  fail(message: string): void;
}

export type MakeImports = (
  page: Page,
) => WebAssembly.ModuleImports | Promise<WebAssembly.ModuleImports>;
