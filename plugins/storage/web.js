// Keeps the saved data in localStorage, which unlike IndexedDB has stored it when the call returns.

/** @param {import("../../host/web/page/plugin.js").Page} page */
export default (page) => {
  let held = new Uint8Array();
  page.userFiles.onProblem = () => page.wake();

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
        localStorage.setItem(
          page.storageKey + page.text(name, nameLength),
          page.text(text, length),
        );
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
