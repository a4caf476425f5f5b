// The cover over the game: a progress bar at first, and a message if the game cannot go on.

export class Status {
  readonly element = document.getElementById("copra-status")!;
  readonly #bar = document.getElementById("copra-progress") as HTMLProgressElement;
  readonly message = document.getElementById("copra-message")!;
  #expected = 0;
  #arrived = 0;

  /** Adds bytes to those that the bar stands for. */
  expect(bytes: number): void {
    this.#expected += bytes;
  }

  /** Adds bytes to those that have arrived. */
  advance(bytes: number): void {
    this.#arrived += bytes;
    this.#bar.value = this.#arrived / Math.max(this.#expected, 1);
  }

  hide(): void {
    this.element.hidden = true;
  }

  show(message: string): void {
    this.#bar.hidden = true;
    this.message.textContent = message;
    this.element.hidden = false;
  }
}
