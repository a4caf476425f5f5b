// Files that are dropped on the game. The game reads one without waiting, so it is told of a file
// only when that is in memory.

import type { WindowSurface } from "./surface.js";

/** The limit of `read_dropped`. */
const LARGEST_DROPPED = 256 << 20;
/** Past this many bytes, the files of earlier drops are forgotten. */
const MOST_DROPPED = 512 << 20;

export class DroppedFiles {
  #surface: WindowSurface;
  /** For each path, its bytes or why they cannot be read. The oldest is first. */
  #files = new Map<string, Uint8Array | string>();
  #reading = Promise.resolve();

  constructor(surface: WindowSurface) {
    this.#surface = surface;
    for (const name of ["dragenter", "dragover", "drop"] as const) {
      surface.listen(surface.canvas, name, (event) => {
        // The browser would leave the game to show the file.
        event.preventDefault();
        if (name !== "drop") return;
        const files = [...(event.dataTransfer?.files ?? [])];
        this.#reading = this.#reading.then(() => this.#load(files));
      });
    }
  }

  read(path: string) {
    return this.#files.get(path) ?? "it was dropped in another run";
  }

  async #load(files: File[]) {
    let room = MOST_DROPPED;
    for (const file of files) {
      let contents: Uint8Array | string;
      if (file.size > LARGEST_DROPPED) {
        contents = `a dropped file can be read only up to ${LARGEST_DROPPED >> 20} MiB`;
      } else if (file.size > room) {
        contents = `only ${MOST_DROPPED >> 20} MiB can be dropped at once`;
      } else {
        room -= file.size;
        this.#keepAtMost(MOST_DROPPED - file.size);
        contents = await file.arrayBuffer().then(
          (bytes) => new Uint8Array(bytes),
          () => "the browser cannot read it; it may be a folder",
        );
      }
      const path = `/dropped/${this.#files.size + 1}/${file.name}`;
      this.#files.set(path, contents);
      this.#surface.reports.add({ kind: "drop", path });
    }
  }

  #keepAtMost(room: number) {
    const files = [...this.#files];
    for (let index = files.length - 1; index >= 0; index--) {
      const [path, contents] = files[index];
      if (typeof contents !== "string" && (room -= contents.length) < 0) {
        this.#files.set(path, "it has made room for later files; drop it again");
      }
    }
  }
}
