// Fetching one address, and trying again when that fails.

/** The milliseconds before each further try. */
const RETRY_DELAYS = [250, 1000, 4000];
/** A download that has had no bytes for so many milliseconds has failed. */
const STALL_TIME = 30_000;

export function describe(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

export function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function downloadFailure(url: string, cause: unknown): Error {
  return new Error(
    `${url} could not be downloaded: ${describe(cause)}. Check the connection, and reload the page.`,
  );
}

async function withRetries<T>(url: string, attempt: (tries: number) => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt(tries);
    } catch (cause) {
      if (tries === RETRY_DELAYS.length) throw downloadFailure(url, cause);
      await delay(RETRY_DELAYS[tries]);
    }
  }
}

export function importModule<T>(url: string): Promise<T> {
  // A browser remembers that an address has failed, and another fragment makes it a new one.
  const address = (tries: number) => new URL(tries ? `${url}#${tries}` : url, document.baseURI);
  return withRetries(url, (tries) => import(address(tries).href));
}

/** Bytes of a known length, which can be read while they arrive. */
export class Download {
  readonly url: string;
  readonly size: number;
  bytes = new Uint8Array(0);
  /** How many of them are here. */
  arrived = 0;
  /** Why the last series of tries has failed. */
  failure: Error | undefined;
  #request: AbortController | undefined;
  #fetching: Promise<void> | undefined;

  constructor(url: string, size: number) {
    this.url = url;
    this.size = size;
  }

  get isWhole(): boolean {
    return this.arrived === this.size;
  }

  /** Once it has been taken, the next request tries again. */
  takeFailure(): Error | undefined {
    const { failure } = this;
    this.failure = undefined;
    return failure;
  }

  /** Starts fetching, unless that is under way. `onBytes` is told how many more have arrived. */
  fetch(onBytes: (count: number) => void = () => {}): Promise<void> {
    this.#fetching ??= withRetries(this.url, (tries) => this.#fetchOnce(tries, onBytes))
      .catch((failure: Error) => {
        this.failure = failure;
        throw failure;
      })
      .finally(() => (this.#fetching = undefined));
    return this.#fetching;
  }

  /** Fetches all of it before returning, while the page stands still. */
  fetchNow(): void {
    // The browser's cache would have this request wait for that one, which needs this thread.
    this.#request?.abort();
    let cause: unknown;
    for (let tries = 0; tries <= RETRY_DELAYS.length; tries++) {
      try {
        return this.#fetchOnceNow();
      } catch (thrown) {
        cause = thrown;
      }
    }
    throw downloadFailure(this.url, cause);
  }

  #checkLength(length: number): void {
    if (length !== this.size) throw new Error(`it has ${length} bytes, and not ${this.size}`);
  }

  async #fetchOnce(tries: number, onBytes: (count: number) => void): Promise<void> {
    if (this.isWhole) return;
    const request = (this.#request = new AbortController());
    const watchdog = () => setTimeout(() => request.abort(new Error("it has stalled")), STALL_TIME);
    let [timer, length] = [watchdog(), 0];
    try {
      // The failure may have been cached.
      const cache = tries ? "reload" : "default";
      const response = await fetch(this.url, { signal: request.signal, cache });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      if (this.bytes.length !== this.size) this.bytes = new Uint8Array(this.size);
      const reader = response.body!.getReader();
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        clearTimeout(timer);
        timer = watchdog();
        if (length + part.value.length > this.size)
          throw new Error("it is longer than it was made");
        this.bytes.set(part.value, length);
        length += part.value.length;
        // An earlier try may have come further.
        onBytes(Math.max(0, length - this.arrived));
        this.arrived = Math.max(this.arrived, length);
      }
      this.#checkLength(length);
      this.failure = undefined;
    } catch (cause) {
      request.abort();
      // `fetchNow` may have taken over.
      if (!this.isWhole) throw cause;
    } finally {
      clearTimeout(timer);
    }
  }

  #fetchOnceNow(): void {
    const request = new XMLHttpRequest();
    request.open("GET", this.url, false);
    // A request that waits can give only text. This character set keeps each byte in a letter.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
    const text = request.responseText;
    this.#checkLength(text.length);
    this.bytes = new Uint8Array(this.size);
    for (let at = 0; at < text.length; at++) this.bytes[at] = text.charCodeAt(at);
    this.arrived = this.size;
    this.failure = undefined;
  }
}
