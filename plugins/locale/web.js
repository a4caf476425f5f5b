// Gives the languages that the player has chosen in the browser.

/** @param {import("../../host/web/page/plugin.js").Page} page */
export default (page) => ({
  /**
   * Writes one's tag, and gives its length: 0 past the last.
   * @param {number} index
   * @param {number} buffer
   * @param {number} capacity
   */
  language(index, buffer, capacity) {
    const all = navigator.languages?.length ? navigator.languages : [navigator.language];
    return new TextEncoder().encodeInto(all[index] ?? "", page.bytes(buffer, capacity)).written;
  },
});
