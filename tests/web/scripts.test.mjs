// Scripts on the browser's own engine.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, copra, open, play, project, runGame } from "./browser.mjs";

const UNSEEN = ["--headless", "--set", "render.backend=noop"];
const SMALL = { viewport: { width: 160, height: 90 } };
const FRAMES = ["--frames", "40"];

const said = (lines) => lines.flatMap((line) => /script: (.*)/s.exec(line)?.[1] ?? []);

function engines() {
  const game = project();
  cpSync(join(ROOT, "tests/web/engines"), game, { recursive: true });
  return [game, join(project(), "run.jsonl")];
}

async function onDesktop(game, ...flags) {
  return said((await copra("run", game, ...UNSEEN, ...flags)).stderr.split("\n"));
}

async function inBrowser(t, game, ...flags) {
  const run = await runGame(t, game, flags);
  const device = { ...SMALL, locale: "tr-TR", timezoneId: "Europe/Berlin" };
  const tab = await open(t, run.url, { device, wait: false });
  const status = await run.exited;
  return { status, lines: said(tab.lines), log: run.lines.join("\n") };
}

function assertSame(browser, desktop) {
  assert.equal(desktop.at(-1), "done");
  const differences = desktop.flatMap((line, place) => {
    const [wanted, found] = [line, browser.lines[place] ?? ""].map((it) => it.split(" "));
    const at = wanted.findIndex((word, index) => word !== found[index]);
    return line === browser.lines[place]
      ? []
      : `${wanted[0]} #${at}: ${found[at]}, not ${wanted[at]}`;
  });
  assert.deepEqual(differences, [], browser.log);
  assert.equal(browser.status, 0, browser.log);
}

test("what QuickJS has recorded replays in a browser to the bit", async (t) => {
  const [game, recording] = engines();
  const desktop = await onDesktop(game, ...FRAMES, "--record", recording);
  assertSame(await inBrowser(t, game, ...FRAMES, "--replay", recording), desktop);
});

test("and what a browser has recorded replays on QuickJS", async (t) => {
  const [game, recording] = engines();
  const browser = await inBrowser(t, game, ...FRAMES, "--fps", "60", "--record", recording);
  assertSame(browser, await onDesktop(game, ...FRAMES, "--replay", recording));
});

/** A game with two nodes, `a` and `b`. Each has a component with these members, from line 2 on. */
function probe(members, file = "scripts/main.ts") {
  const nodes = ["a", "b"].map((name) => `{ name = "${name}", components = [{ type = "probe" }] }`);
  return project({
    "config.toml": "[game]\nid = 'probe'\nscene = 'assets/main.toml'\n",
    "assets/main.toml": `format = 1\nnodes = [${nodes.join(", ")}]`,
    [file]:
      "import { Component, component, describeError, property, wait } from 'copra'; " +
      "@component('probe') export class Probe extends Component { " +
      "say(...all) { console.log(this.node.name, ...all); }\n" +
      `${members}\n}`,
  });
}

test("the page keeps its globals, and scripts get no more than on a desktop", async (t) => {
  const game = probe(`start() {
    Array.prototype.added = globalThis.added = 1;
    const all = Object.getOwnPropertyNames(globalThis).filter((name) => name !== "globalThis");
    const holders = all.flatMap((it) => [[it, globalThis[it]], [it + "#", globalThis[it]?.prototype]]);
    const members = ([name, it]) => Object.getOwnPropertyNames(it ?? {}).map((key) => name + key);
    this.say("members", ...holders.flatMap(members)); }`);
  const remember = () => {
    const holders = [globalThis, Math, Date, Error, Array.prototype, Number.prototype];
    globalThis.look = () =>
      holders
        .flatMap((it) => Object.values(Object.getOwnPropertyDescriptors(it)))
        .filter((it) => typeof it.value === "function" && it.value.name !== "look")
        .map((it) => it.value);
    globalThis.before = globalThis.look();
    // It runs in the scripts' frame too, as an extension's code would.
    requestAnimationFrame(() => requestAnimationFrame(() => {}));
  };
  const tab = await play(t, game, {
    device: SMALL,
    prepare: (it) => it.page.addInitScript(remember),
  });
  const members = (await tab.line(/a members (.*)/))[1].split(" ");
  const desktop = new Set((await onDesktop(game, "--frames", "1"))[0].split(" "));
  const extra = members.filter((it) => !desktop.has(it) && !/(prototype|constructor)$/.test(it));
  assert.deepEqual(extra, []);
  const changed = await tab.page.evaluate(() => {
    const now = new Set(globalThis.look());
    return [globalThis.before.filter((it) => !now.has(it)).length, [].added, globalThis.added];
  });
  assert.deepEqual([changed, tab.errors], [[0, undefined, undefined], []]);
});

const FAULTY = `start() { this.deeper(); }
  deeper(thing) {
    return thing.a; }
  async onEnable() { await wait(0);
    throw "plain"; }
  update() {
    this.node.find("nobody"); }`;

async function assertErrorsHaveLines(tab, file) {
  const stack = `    at deeper (${file}:4)\n    at start (${file}:2)`;
  assert.ok((await tab.line(`node "a": ${file}:4: TypeError`)).endsWith(stack), tab.errors[0]);
  assert.match(await tab.line(`${file}:8: Error`), /nobody/);
  await tab.line(`${file}:6: plain`);
}

test("an error leads to its line in the source", async (t) => {
  const file = "scripts/my (é) file.ts";
  await assertErrorsHaveLines(await play(t, probe(FAULTY, file), { device: SMALL }), file);
});

test("so it does in a browser whose stacks name no module, as Safari's do", async (t) => {
  const prepare = (tab) =>
    tab.page.addInitScript(() => {
      const { set } = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, "text");
      Object.defineProperty(HTMLScriptElement.prototype, "text", {
        set(text) {
          set.call(this, text.replace(/sourceURL=.*$/, "sourceURL=about:blank"));
        },
      });
    });
  const tab = await play(t, probe(FAULTY), { device: SMALL, prepare });
  await assertErrorsHaveLines(tab, "scripts/main.ts");
});

test("runaway recursion is an error, and the engine survives it", async (t) => {
  const game = probe(`@property n = 0;
    plain() { this.plain(); }
    calling() { this.node.children; this.node.name = "a"; this.node.x += Math.sin(1); this.calling(); }
    set level(it) { this.node.z = it; this.level = it; }
    onChange() { this.node.setProperty("probe.n", 1); }
    start() { if (this.node.name === "b") return;
      for (const act of [this.plain, this.calling, () => (this.level = 1), this.onChange]) {
        try { act.call(this); } catch (error) { this.say(describeError(error)); } } }`);
  const tab = await play(t, game, { device: SMALL });
  for (const line of [3, 4, 5, 6]) {
    const text = await tab.line(`main.ts:${line}: RangeError: Maximum call stack size exceeded`);
    assert.ok(text.length < 10_000, `${text.length} letters`);
  }
  await tab.frames(3);
  assert.deepEqual(tab.errors, []);
});

test("an endless loop is ended at its line, and only its component stops", async (t) => {
  const game = probe(`update() { this.say("update"); if (this.node.name === "b") return;
    for (;;) try { for (;;); } catch { } finally { continue; } }`);
  const tab = await play(t, game, { device: SMALL });
  await tab.line("scripts/main.ts:3: the script ran for 10 seconds");
  await tab.frames(3);
  const lines = said(tab.lines).filter((it) => it.endsWith(" update"));
  assert.deepEqual(lines.slice(0, 3), ["a update", "b update", "b update"]);
});

test("a saved script takes over with its state, and a broken one does not", async (t) => {
  const game = probe(`kept = 0; start() { this.kept = 7; this.say("started"); }`);
  const tab = await open(t, (await runGame(t, game, ["--watch"])).url, { device: SMALL });
  const file = join(game, "scripts/main.ts");
  const first = readFileSync(file, "utf8");
  await tab.line("a started");
  writeFileSync(file, `${first}\nimport { Nod } from "copra"; console.log(Nod);`);
  assert.match(await tab.line("the old scripts go on"), /main.ts:4: .*did you mean "Node"/);
  writeFileSync(file, first.replace("kept = 0;", "$& onReload() { this.say('kept', this.kept); }"));
  await tab.line("a kept 7");
  assert.equal(said(tab.lines).filter((it) => it === "a started").length, 1);
});

test("a script cannot hide a crash of the engine by catching it", async (t) => {
  const game = probe(`update() { try { this.say("crash"); } catch { } }`);
  const prepare = (tab) =>
    tab.page.addInitScript(() => {
      console.info = (text) => {
        if (text.includes("crash")) throw new Error("inside the engine");
      };
    });
  const tab = await play(t, game, { device: SMALL, prepare, wait: false });
  assert.match(await tab.message(), /inside the engine/);
});

test("a frame that may not make a realm says so", async (t) => {
  const prepare = (tab) =>
    tab.page.addInitScript(() => {
      Object.defineProperty(HTMLIFrameElement.prototype, "contentDocument", { value: null });
    });
  const tab = await play(t, probe(""), { device: SMALL, prepare, wait: false });
  assert.match(await tab.message(), /needs allow-same-origin/);
});
