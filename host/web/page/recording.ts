// The recording of a run, which the host writes a line at a time, and the player can download.

/** Lines are gathered into blobs of about this many letters, which a browser may keep on its disk. */
const LETTERS_IN_A_BLOB = 1 << 18;

export class Recording {
  /** It is given each line as it is made, the header first. */
  onLine: ((line: string) => void) | undefined;
  #name: string | undefined;
  readonly #blobs: Blob[] = [];
  #recent = "";

  /** `name` is what the player's file is called, less its extension. */
  start(name: string): void {
    this.#name = name;
  }

  append(line: string): void {
    this.onLine?.(line);
    this.#recent += line;
    if (this.#recent.length < LETTERS_IN_A_BLOB) return;
    this.#blobs.push(new Blob([this.#recent]));
    this.#recent = "";
  }

  /** Downloads the first `length` bytes and then `ending`, and gives the file's name. */
  download(length?: number, ending = ""): string {
    const start = new Blob([...this.#blobs, this.#recent]).slice(0, length);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([start, ending], { type: "application/jsonl" }));
    link.download = `${this.#name}.jsonl`;
    link.click();
    // A browser may ask the player first, and reads the file only then.
    setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
    return link.download;
  }

  /** A game that has crashed cannot offer its recording, so the page does, beneath the message. */
  addButton(beneath: HTMLElement): void {
    if (this.#name === undefined) return;
    const button = document.createElement("button");
    button.textContent = "Save the recording of this run";
    button.style.cssText = "display: block; margin-top: 1.5em; padding: 0.6em 1.2em; font: inherit";
    button.addEventListener("click", () => this.download());
    beneath.append(button);
  }
}
