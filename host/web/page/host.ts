// The host's module: choosing one for this browser, and what it exports.

import { importModule } from "./download.js";
import type { GameFiles } from "./files.js";
import type { HostEntry, Manifest } from "./manifest.js";
import { compileModule } from "./modules.js";
import type { SharedExports } from "./modules.js";
import type { Recording } from "./recording.js";
import type { Status } from "./status.js";
import type { UserFiles } from "./user_files.js";
import type { GameWindow } from "./window/window.js";

/** What the page does for the host. `src/page.rs` has the other side. */
export interface Services {
  files: GameFiles;
  userFiles: UserFiles;
  recording: Recording;
  log(level: "error" | "warn" | "info" | "debug", message: string): void;
  fail(message: string): void;
}

export interface Launch {
  game: string;
  scripts: boolean;
  folder: string;
  /** `header` is the address of what the module exports for the host. */
  modules: { name: string; header: number; standard: boolean }[];
  seed: number;
  /** Whether the game goes on after its errors, as one in a player's hands does. */
  shipped: boolean;
  replay?: string;
  /** Whether the run is recorded in full, as by `--record`. */
  record: boolean;
  frames?: number;
  fps?: number;
  size?: [number, number];
  watching: boolean;
}

/** `src/game.rs` says what these do. */
export interface Game {
  frame(time: number): number;
  screenshot(): Promise<Uint8Array>;
  hide(): void;
  pause(): void;
  frameNumber(): number;
  isOver(): boolean;
  end(): string | undefined;
  /** This one is in `src/reload.rs`. */
  reload(modules: Uint32Array, names: string[], program: string): boolean;
}

interface Glue {
  default(options: { module_or_path: WebAssembly.Module }): Promise<SharedExports>;
  connect(services: Services): void;
  start(launch: string, canvas: HTMLCanvasElement, window: GameWindow): Promise<Game>;
}

export interface Host {
  glue: Glue;
  exports: SharedExports;
}

interface WebGpu {
  requestAdapter(): Promise<{ requestDevice(): Promise<{ destroy(): void }> } | null>;
}

async function hasWebGpu(): Promise<boolean> {
  try {
    // An adapter may be there and still give no device, and then WebGL2 must be used.
    const adapter = await (navigator as { gpu?: WebGpu }).gpu?.requestAdapter();
    (await adapter?.requestDevice())?.destroy();
    return Boolean(adapter);
  } catch {
    return false;
  }
}

export async function chooseBackend({ backend, hosts }: Manifest): Promise<"webgl" | "webgpu"> {
  return backend !== "gl" && hosts.webgpu && (await hasWebGpu()) ? "webgpu" : "webgl";
}

export async function loadHost(entry: HostEntry, status: Status): Promise<Host> {
  const loading = [importModule<Glue>(entry.js), compileModule(entry, status)] as const;
  const [glue, module] = await Promise.all(loading);
  return { glue, exports: await glue.default({ module_or_path: module }) };
}
