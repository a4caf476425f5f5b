// The game's files. Those that its start needs come first, and the rest while it runs.

import { Download } from "./download.js";
import type { DownloadEntry, FileEntry } from "./manifest.js";
import type { Status } from "./status.js";

interface PlacedFile extends FileEntry {
  download: Download;
  /** Where it begins in that. */
  offset: number;
}

export class GameFiles {
  readonly #files = new Map<string, PlacedFile>();
  readonly #first: Download[] = [];
  readonly #later: Download[] = [];

  constructor(entries: DownloadEntry[], areAllFirst: boolean) {
    for (const entry of entries) {
      (entry.first || areAllFirst ? this.#first : this.#later).push(this.add(entry));
    }
  }

  /** Takes note of a download's files, in place of any of the same names. */
  add({ url, padding = 0, files }: DownloadEntry): Download {
    const size = files.reduce((sum, file) => sum + file.size, padding);
    const download = new Download(url, size);
    let offset = padding;
    for (const file of files) {
      this.#files.set(file.name, { ...file, download, offset });
      offset += file.size;
    }
    return download;
  }

  /** Under --watch: gives a file these bytes, or without any removes it. */
  replace(name: string, bytes?: Uint8Array<ArrayBuffer>): void {
    if (!bytes) return void this.#files.delete(name);
    const download = this.add({ url: name, files: [{ name, size: bytes.length }] });
    [download.bytes, download.arrived] = [bytes, bytes.length];
  }

  async fetchFirst(status: Status): Promise<void> {
    for (const download of this.#first) status.expect(download.size);
    await Promise.all(this.#first.map((it) => it.fetch((count) => status.advance(count))));
  }

  /** One at a time, so that a file which the game asks for gets most of the line. */
  async fetchTheRest(): Promise<void> {
    // One that fails is tried again when the game asks for it.
    for (const download of this.#later) await download.fetch().catch(() => download.takeFailure());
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
    const all = new Set([name]);
    for (const each of all) this.#files.get(each)?.needs?.forEach((need) => all.add(need));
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
