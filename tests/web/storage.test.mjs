// The storage plugin's web.js in two tabs whose saves cross. It needs no browser, since a test
// cannot make two real tabs save at the same moment.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = readFileSync(new URL("../../plugins/storage/web.js", import.meta.url), "utf8");
const KEY = "game//storage.json";

const fileOf = (values) => `${JSON.stringify({ format: 1, values }, null, 2)}\n`;

/** One localStorage, of which each tab has a copy that is brought up to date by `settle`. */
class Site {
  time = 0;
  #tabs = [];

  constructor(values) {
    this.text = fileOf(values);
  }

  get values() {
    return JSON.parse(this.text).values;
  }

  /** Gives a function that saves some changes as the plugin does, or else a whole text. */
  openTab() {
    const tab = { text: this.text, isBehind: false };
    this.#tabs.push(tab);
    const setItem = (_, text) => {
      this.text = tab.text = text;
      for (const other of this.#tabs) other.isBehind = other !== tab;
    };
    const makeImports = runInNewContext(SOURCE.replace("export default", ""), {
      localStorage: { getItem: () => tab.text, setItem },
      performance: { now: () => this.time },
      addEventListener: (_, listener) => (tab.onStorage = listener),
    });
    const imports = makeImports({ storageKey: "game//", userFiles: {}, text: (it) => it });
    return (changes) => {
      const merged = () => fileOf({ ...JSON.parse(tab.text).values, ...changes });
      const text = typeof changes === "string" ? changes : merged();
      assert.equal(imports.set_item("storage.json", 0, text, 0), -1);
    };
  }

  settle() {
    for (let turns = 0; this.#tabs.some((tab) => tab.isBehind); turns++) {
      assert.ok(turns < 100, "the tabs never stop writing");
      const tab = this.#tabs.find((it) => it.isBehind);
      [tab.text, tab.isBehind] = [this.text, false];
      tab.onStorage({ key: KEY });
    }
    return this;
  }
}

function twoTabs(values) {
  const site = new Site(values);
  return [site, site.openTab(), site.openTab()];
}

test("keys that were added, changed or removed outlast a save that had not seen them", () => {
  const [site, first, second] = twoTabs({ changed: 1, removed: 1, same: { a: [1, { b: 2 }] } });
  const added = { 'a",\n    "b': [{ c: "\n  }\u2028" }, {}] };
  first({ ...added, changed: 2, removed: undefined });
  first({ changed: 3 });
  second({ other: true });
  const same = { a: [1, { b: 2 }] };
  assert.deepEqual(site.settle().values, { ...added, changed: 3, other: true, same });
});

test("restoring a key changes no digit of any value", () => {
  const [site, first, second] = twoTabs({});
  first(fileOf({ whole: 1 }).replace('"whole": 1', '"whole": 9223372036854775807'));
  second(fileOf({ float: 2 }).replace('"float": 2', '"float": 2.0'));
  assert.match(site.settle().text, /"float": 2\.0,\n {4}"whole": 9223372036854775807\n/);
});

test("of two changes to one key the later stays, even if it brings back the old value", () => {
  const [site, first, second] = twoTabs({ muted: false, best: 1 });
  first({ best: 2 });
  second({ best: 3 });
  assert.equal(site.settle().values.best, 3);
  first({ muted: true });
  site.settle();
  second({ muted: false });
  assert.equal(site.settle().values.muted, false);
});

test("an old change is not made again, and a newer format is left as it is", () => {
  const [site, first, second] = twoTabs({});
  first({ old: 1 });
  site.time += 60_000;
  second(fileOf({}));
  assert.deepEqual(site.settle().values, {});
  first({ recent: 1 });
  second('{"format": 2}');
  assert.equal(site.settle().text, '{"format": 2}');
});
