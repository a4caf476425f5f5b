// Keeps the saved data in localStorage, which unlike IndexedDB has stored it when the call returns.

/** In milliseconds: how long another tab may take to see a save. It may be loading a scene. */
const LONGEST_DELAY = 5000;
/** Two tabs that change one key in opposite ways take turns to restore it, up to this often. */
const MOST_RESTORES = 20;

// The layout of `format::write`. Values are kept as text, since `JSON.parse` rounds large numbers.
const FILE_START = '{\n  "format": 1,\n  "values": {';
const ENTRY = /\n {4}("(?:[^"\\]|\\[^])*"): ([^]*?)(?=,\n {4}"|\n {2}\})/g;

/**
 * The JSON of each value by that of its key, or nothing if the text is not saved data of format 1.
 * @param {string | null} text
 */
function entriesOf(text) {
  if (!text?.startsWith(FILE_START) || !text.endsWith("}\n}\n")) return undefined;
  return new Map(Array.from(text.matchAll(ENTRY), ([, key, value]) => [key, value]));
}

/** @param {Map<string, string>} entries */
function textOf(entries) {
  const lines = Array.from(entries, ([key, value]) => `\n    ${key}: ${value}`);
  return `${FILE_START}${lines.join()}\n  }\n}\n`;
}

/**
 * localStorage has no lock, and a tab sees another's save only after a moment. A tab that saves in
 * that moment puts the old values back. So each tab remembers its latest changes, and makes them
 * again if they are undone. This is not in Rust, since a hidden tab runs no frames.
 */
class RecentChanges {
  /** @type {{ key: string, before?: string, after?: string, time: number }[]} */
  #changes = [];
  #restores = 0;

  /**
   * @param {string | null} oldText
   * @param {string} newText
   */
  note(oldText, newText) {
    const [old, now] = [entriesOf(oldText) ?? new Map(), entriesOf(newText)];
    if (!now) return;
    this.#forgetOld();
    this.#restores = 0;
    for (const key of new Set([...old.keys(), ...now.keys()])) {
      const [before, after] = [old.get(key), now.get(key)];
      if (before !== after) this.#changes.push({ key, before, after, time: performance.now() });
    }
  }

  /**
   * Another tab's text with the changes that it has undone, or nothing if there are none.
   * @param {string | null} text
   */
  restoreIn(text) {
    this.#forgetOld();
    const entries = this.#changes.length ? entriesOf(text) : undefined;
    if (!entries || this.#restores === MOST_RESTORES) return undefined;
    const latest = new Map(this.#changes.map(({ key, after }) => [key, after]));
    const undone = this.#changes.filter(
      ({ key, before }) => entries.get(key) === before && latest.get(key) !== before,
    );
    if (!undone.length) return undefined;
    this.#restores++;
    for (const { key } of undone) {
      const value = latest.get(key);
      if (value === undefined) entries.delete(key);
      else entries.set(key, value);
    }
    return textOf(entries);
  }

  #forgetOld() {
    const oldest = performance.now() - LONGEST_DELAY;
    this.#changes = this.#changes.filter(({ time }) => time >= oldest);
  }
}

/** @param {import("../../host/web/page/plugin.js").Page} page */
export default (page) => {
  let held = new Uint8Array();
  page.userFiles.onProblem = () => page.wake();

  const fileKey = `${page.storageKey}storage.json`;
  const recent = new RecentChanges();
  // Only other tabs cause this event.
  addEventListener("storage", ({ key }) => {
    try {
      const restored = key === fileKey && recent.restoreIn(localStorage.getItem(fileKey));
      if (restored) localStorage.setItem(fileKey, restored);
    } catch (thrown) {
      console.warn(`another tab has replaced saved data, which cannot be restored: ${thrown}`);
    }
  });

  /**
   * Holds a text for `take_text`, and gives its length in bytes, or -1 for none.
   * @param {string | null | undefined} text
   */
  function hold(text) {
    return typeof text === "string" ? (held = new TextEncoder().encode(text)).length : -1;
  }

  return {
    /**
     * @param {number} name
     * @param {number} nameLength
     */
    get_item(name, nameLength) {
      try {
        return hold(localStorage.getItem(page.storageKey + page.text(name, nameLength)));
      } catch {
        return -1;
      }
    },

    /**
     * Holds the reason, if the browser refuses.
     * @param {number} name
     * @param {number} nameLength
     * @param {number} text
     * @param {number} length
     */
    set_item(name, nameLength, text, length) {
      try {
        const key = page.storageKey + page.text(name, nameLength);
        const [before, after] = [localStorage.getItem(key), page.text(text, length)];
        localStorage.setItem(key, after);
        if (key === fileKey) recent.note(before, after);
        return -1;
      } catch (thrown) {
        return hold(
          thrown instanceof Error && thrown.name === "QuotaExceededError"
            ? "its storage for this site is full; save less, or write a user:// file"
            : `it refuses (${thrown}); allow this site to store data`,
        );
      }
    },

    next_user_files_problem: () => hold(page.userFiles.nextProblem()),

    /** @param {number} buffer */
    take_text(buffer) {
      page.bytes(buffer, held.length).set(held);
      held = new Uint8Array();
    },
  };
};
