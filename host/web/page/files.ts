// The game's files. Those that its start needs come first, and the rest while it runs.

import { Download } from "./download.js";
import type { DownloadEntry, FileEntry } from "./manifest.js";
import type { Status } from "./status.js";

interface PlacedFile extends FileEntry {
  download: Download;
  /** Where it begins in that. */
  offset: number;
  scale: number;
}

/** The scale of a file that has no twin. */
const ANY_SCALE = 0;

export class GameFiles {
  readonly #files = new Map<string, PlacedFile>();
  readonly #downloads: { download: Download; isFirst: boolean; scale: number }[];
  readonly #status: Status;
  /** Which twins the engine loads on this screen: 1 for the plain files, and 2 for `@2x`. */
  #scale = ANY_SCALE;

  constructor(entries: DownloadEntry[], areAllFirst: boolean, status: Status) {
    this.#status = status;
    this.#downloads = entries.map((entry) => ({
      download: this.#add(entry),
      isFirst: entry.first || areAllFirst,
      scale: entry.scale ?? ANY_SCALE,
    }));
  }

  /** Takes note of a download's files, in place of any of the same names. */
  #add({ url, scale, padding = 0, files }: DownloadEntry): Download {
    const size = files.reduce((sum, file) => sum + file.size, padding);
    const download = new Download(url, size);
    let offset = padding;
    for (const file of files) {
      this.#files.set(file.name, { ...file, download, offset, scale: scale ?? ANY_SCALE });
      offset += file.size;
    }
    return download;
  }

  /** Under --watch: gives a file these bytes, or without any removes it. */
  replace(name: string, bytes?: Uint8Array<ArrayBuffer>): void {
    if (!bytes) return void this.#files.delete(name);
    const download = this.#add({ url: name, files: [{ name, size: bytes.length }] });
    [download.bytes, download.arrived] = [bytes, bytes.length];
  }

  #firstOf(scale: number): Download[] {
    return this.#downloads
      .filter((it) => it.isFirst && it.scale === scale)
      .map((it) => it.download);
  }

  async #fetchFirstOf(scale: number): Promise<void> {
    const advance = (count: number) => this.#status.advance(count);
    await Promise.all(this.#firstOf(scale).map((download) => download.fetch(advance)));
  }

  /** The twins wait for the engine, which knows how large the scene is on this screen. */
  fetchFirst(): Promise<void> {
    const size = (scale: number) => this.#firstOf(scale).reduce((sum, it) => sum + it.size, 0);
    this.#status.expect(size(ANY_SCALE) + Math.max(size(1), size(2)));
    return this.#fetchFirstOf(ANY_SCALE);
  }

  fetchFirstTwins(scale: number): Promise<void> {
    this.#scale = scale;
    return this.#fetchFirstOf(scale);
  }

  /** The scale has changed, as it may when a phone is turned. */
  setScale(scale: number): void {
    this.#scale = scale;
    void this.fetchTheRest();
  }

  /** One at a time, so that a file which the game asks for gets most of the line. */
  async fetchTheRest(): Promise<void> {
    for (const { download, scale } of this.#downloads) {
      if (scale !== ANY_SCALE && scale !== this.#scale) continue;
      // One that fails is tried again when the game asks for it.
      await download.fetch().catch(() => download.takeFailure());
    }
  }

  names(): string[] {
    return [...this.#files.keys()];
  }

  size(name: string): number | undefined {
    return this.#files.get(name)?.size;
  }

  /** It is also true once the download has failed, so that a read comes and reports that. */
  hasArrived(name: string, length: number): boolean {
    const file = this.#files.get(name);
    if (!file || file.download.arrived >= file.offset + length) return true;
    if (file.download.failure) return true;
    file.download.fetch().catch(() => {});
    return false;
  }

  canLoad(name: string): boolean {
    const scaleOf = (file: string) => this.#files.get(file)?.scale ?? ANY_SCALE;
    const wanted = [ANY_SCALE, scaleOf(name) || this.#scale];
    const all = new Set([name]);
    for (const each of all) {
      for (const need of this.#files.get(each)?.needs ?? []) {
        if (wanted.includes(scaleOf(need))) all.add(need);
      }
    }
    // Each is asked, so that they are fetched together.
    return [...all].map((each) => this.hasArrived(each, this.size(each) ?? 0)).every(Boolean);
  }

  read(name: string, offset: number, to: Uint8Array): void {
    const { download, offset: start } = this.#files.get(name)!;
    const end = start + offset + to.length;
    if (download.arrived < end) {
      const failure = download.takeFailure();
      if (failure) throw failure;
      download.fetchNow();
    }
    to.set(download.bytes.subarray(start + offset, end));
  }
}
