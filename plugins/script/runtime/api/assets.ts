import { host } from "../native";
import { componentOf, scope } from "../owners";
import { waitFor } from "../timers";
import type { Handle } from "./handle";
import type { Node } from "./node";

export interface LoadOptions {
  /** It stays loaded for as long as this node lives. By default that is the caller's scene. */
  keepWith?: Node;
}

export interface LoadedAsset {
  /** For a method that takes an asset. */
  handle: Handle;
  /** What the asset's kind tells of it, as plain data. */
  data: Record<string, unknown>;
}

let lastPreload = 0;

function keeper({ keepWith }: LoadOptions): Node {
  return keepWith ?? host.sceneOf(componentOf(scope.owner));
}

/** The game's assets. A path is relative to the asset folders, or begins with `user://`. */
export class Assets {
  /** Loads a file now, or finds it loaded. `kind`, such as `image`, is needed only if the file could be several. */
  load(path: string, options: LoadOptions & { kind?: string } = {}): LoadedAsset {
    const [handle, data] = host.load(options.kind ?? "", path, keeper(options));
    return { handle, data };
  }

  /** Loads files in the background. `onProgress` is given a number from 0 to 1 in each frame. */
  preload(
    paths: string | readonly string[],
    options: LoadOptions & { onProgress?: (done: number) => void } = {},
  ): Promise<void> {
    const number = ++lastPreload;
    const isOver = (): boolean => {
      const done = host.preloadProgress(number);
      options.onProgress?.(done);
      return done === 1;
    };
    return new Promise((resolve) => {
      host.preload(number, typeof paths === "string" ? [paths] : paths, keeper(options));
      resolve(waitFor(isOver, () => host.endPreload(number)));
    });
  }

  /** Makes an image of RGBA bytes, top row first. A sprite can show it by its name, which must have no `.` or `/`. */
  createImage(
    name: string,
    width: number,
    height: number,
    pixels: Uint8Array,
    options: LoadOptions = {},
  ): void {
    host.createImage(name, [width, height], pixels, keeper(options));
  }

  readText(path: string): string {
    return host.readText(path);
  }

  readBytes(path: string): Uint8Array {
    return host.readBytes(path);
  }
}

export const assets: Assets = new Assets();

/** The game's own data folder, whose paths begin with `user://`. `assets` reads them. */
export class UserFiles {
  /** Replaces a file whole or not at all, and makes its folders. */
  write(path: string, content: string | Uint8Array): void {
    if (typeof content === "string") host.writeText(path, content);
    else host.writeBytes(path, content);
  }

  remove(path: string): void {
    host.removeFile(path);
  }

  exists(path: string): boolean {
    return host.fileExists(path);
  }

  /** The whole paths directly in a folder, sorted. A folder's ends with `/`. */
  list(folder: string): string[] {
    return host.listFiles(folder);
  }
}

export const userFiles: UserFiles = new UserFiles();
