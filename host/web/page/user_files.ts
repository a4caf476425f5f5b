// The files under user://. The game has them in memory, and its changes go to IndexedDB.
//
// A browser may drop a transaction when the page closes. So while the page is hidden, the changes
// that are not yet known to be stored are also put in localStorage, for the next visit to finish.

const USER_STORE = "files";
/** Safari has been known never to answer. */
const DATABASE_TIMEOUT = 10_000;
/** localStorage is small, and the storage plugin needs it too. */
const LARGEST_BACKUP = 1 << 20;

/** The milliseconds before a save that has failed is tried again. It doubles each time. */
const FIRST_RETRY = 1000;

/** By name, the new bytes, or null for a file that was removed. */
type UserChanges = Map<string, Uint8Array | null>;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openUserDatabase(name: string): Promise<IDBDatabase> {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(USER_STORE);
  const timeout = new Promise<never>((_, reject) => {
    setTimeout(reject, DATABASE_TIMEOUT, new Error("it does not answer"));
  });
  const database = await Promise.race([resultOf(request), timeout]);
  database.onversionchange = () => database.close();
  return database;
}

/** Uses localStorage, unless the browser refuses. IndexedDB is the one whose failure is told. */
function withLocalStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export class UserFiles {
  readonly #key: string;
  readonly #files = new Map<string, Uint8Array>();
  readonly #unsaved: UserChanges = new Map();
  #database: IDBDatabase | undefined;
  /** Why the files could not be read. The game has not seen them, so it must not replace them. */
  #refusal: unknown;
  #isSaveDue = false;
  #retryDelay = FIRST_RETRY;
  #retry = 0;
  /** The failure that was last told of, so that a lasting one is told once. */
  #told = "";
  readonly #problems: string[] = [];
  /** It is called when `nextProblem` has one. The storage plugin replaces it. */
  onProblem = (): void => console.warn(this.nextProblem());

  private constructor(storageKey: string) {
    this.#key = `${storageKey}user://`;
  }

  static async open(storageKey: string): Promise<UserFiles> {
    const files = new UserFiles(storageKey);
    await files.#load().catch((thrown) => (files.#refusal = thrown ?? "it was refused"));
    return files;
  }

  async #load(): Promise<void> {
    this.#database = await openUserDatabase(this.#key);
    const store = this.#database.transaction(USER_STORE).objectStore(USER_STORE);
    const [names, all] = await Promise.all([
      resultOf(store.getAllKeys()),
      resultOf(store.getAll()),
    ]);
    names.forEach((name, index) => this.#files.set(String(name), all[index]));
    withLocalStorage((storage) => {
      for (const key of Object.keys(storage).filter((key) => key.startsWith(this.#key))) {
        const [name, base64] = [key.slice(this.#key.length), JSON.parse(storage.getItem(key)!)];
        if (base64 === null) this.remove(name);
        else
          this.write(
            name,
            Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
          );
      }
    });
    addEventListener("pagehide", () => this.#backUp());
    document.addEventListener("visibilitychange", () => document.hidden && this.#saveSoon());
  }

  names(): string[] {
    return [...this.#files.keys()];
  }

  read(name: string): Uint8Array {
    return this.#files.get(name)!;
  }

  /** The bytes are the host's, and are good only during the call. */
  write(name: string, bytes: Uint8Array): void {
    const copy = bytes.slice();
    this.#files.set(name, copy);
    this.#change(name, copy);
  }

  remove(name: string): void {
    this.#files.delete(name);
    this.#change(name, null);
  }

  #change(name: string, bytes: Uint8Array | null): void {
    this.#unsaved.set(name, bytes);
    this.#retryDelay = FIRST_RETRY;
    this.#saveSoon();
  }

  /** The next failure to store, for the storage plugin to tell the game of. */
  nextProblem(): string | undefined {
    return this.#problems.shift();
  }

  /** Once the frame is over, so that its changes are stored together. */
  #saveSoon(): void {
    if (this.#isSaveDue || !this.#unsaved.size) return;
    this.#isSaveDue = true;
    queueMicrotask(() => {
      this.#isSaveDue = false;
      this.#save().catch((thrown) => {
        this.#tell(thrown);
        // There may be room later.
        clearTimeout(this.#retry);
        this.#retry = setTimeout(() => {
          this.#retryDelay = Math.min(2 * this.#retryDelay, 60 * FIRST_RETRY);
          this.#saveSoon();
        }, this.#retryDelay);
      });
    });
  }

  async #save(): Promise<void> {
    if (this.#refusal) throw this.#refusal;
    if (document.hidden) this.#backUp();
    const names = [...this.#unsaved.keys()];
    try {
      await this.#store(names);
    } catch (thrown) {
      if (names.length < 2) throw thrown;
      // A file that is refused must not block the others. Removals do wait for it, since they may
      // be of the saves that it replaces.
      const size = (name: string) => this.#unsaved.get(name)?.length ?? 0;
      const written = names.filter((name) => this.#unsaved.get(name));
      written.sort((a, b) => size(a) - size(b));
      await Promise.all(written.map((name) => this.#store([name])));
      await this.#store(names);
    }
    this.#told = "";
  }

  /** Stores the latest changes to these files in one transaction. */
  async #store(names: string[]): Promise<void> {
    const begin = () => this.#database!.transaction(USER_STORE, "readwrite");
    let transaction: IDBTransaction;
    try {
      transaction = begin();
    } catch {
      // The browser has closed it, as iOS does to a page in the background.
      this.#database = await openUserDatabase(this.#key);
      transaction = begin();
    }
    const changes: UserChanges = new Map();
    for (const name of names) {
      const bytes = this.#unsaved.get(name);
      if (bytes !== undefined) changes.set(name, bytes);
    }
    const store = transaction.objectStore(USER_STORE);
    changes.forEach((bytes, name) => (bytes ? store.put(bytes, name) : store.delete(name)));
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    for (const [name, bytes] of changes) {
      if (this.#unsaved.get(name) !== bytes) continue;
      this.#unsaved.delete(name);
      withLocalStorage((storage) => storage.removeItem(this.#key + name));
    }
  }

  #backUp(): void {
    for (const [name, bytes] of this.#unsaved) {
      withLocalStorage((storage) => {
        // An older backup must not outlive a change that has none.
        storage.removeItem(this.#key + name);
        if (bytes && bytes.length > LARGEST_BACKUP) return;
        const text = bytes && btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
        storage.setItem(this.#key + name, JSON.stringify(text));
      });
    }
  }

  #tell(thrown: unknown): void {
    const why =
      thrown instanceof Error && thrown.name === "QuotaExceededError"
        ? "its storage for this site is full; free some space, or save less"
        : `it refuses (${thrown}); allow this site to store data`;
    const message = `cannot save the user:// files in the browser: ${why}`;
    if (message === this.#told) return;
    this.#told = message;
    this.#problems.push(message);
    this.onProblem();
  }
}
