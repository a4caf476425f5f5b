// Recordings carry over between a desktop and a browser, and a game can call its page.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, ROOT, copra, open, play, project, runGame, until } from "./browser.mjs";

const SAMPLES = ["hello", "shooter", "rover", "platformer", "jewels", "dungeon", "gallery"];
const UNSEEN = ["--headless", "--set", "render.backend=noop"];
const SMALL = { viewport: { width: 480, height: 270 } };

function linesOf(file) {
  return readFileSync(file, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function statesOf(file) {
  return linesOf(file).flatMap(({ frame, state }) => (state ? [`${frame} ${state}`] : []));
}

/** Replays a recording in the browser, and checks that each frame has the recorded state. */
async function replayInBrowser(t, game, recording, flags = [], screenshot = undefined) {
  const again = join(project(), "again.jsonl");
  const frames = String(linesOf(recording).at(-1).frame);
  const all = ["--replay", recording, "--frames", frames, "--record", again, ...flags];
  const run = await runGame(t, game, all);
  const tab = await open(t, run.url, { wait: false });
  assert.equal(await run.exited, 0, run.lines.join("\n"));
  assert.deepEqual(statesOf(again), statesOf(recording));
  assert.deepEqual(tab.errors, []);
  if (screenshot) await tab.screenshot(screenshot);
  return tab;
}

/** It throws at the first frame whose state is not the recorded one. */
async function replayOnDesktop(game, recording, flags = []) {
  return (await copra("run", game, ...UNSEEN, "--replay", recording, ...flags)).stderr;
}

/** Gives the file that `act` has the page download. */
async function downloaded(tab, act) {
  const [download] = await Promise.all([tab.page.waitForEvent("download"), act()]);
  const file = join(project(), download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

const playThrough = (game) => join(ROOT, "games", game, "play-through.jsonl");

for (const game of SAMPLES) {
  test(`the play-through of ${game} replays in a browser`, async (t) => {
    await replayInBrowser(t, game, playThrough(game), [], `played-${game}`);
  });
}

test("the platformer replays in a browser on its other physics backend", async (t) => {
  const [input, recording] = ["input", "rapier"].map((name) => join(project(), `${name}.jsonl`));
  const lines = linesOf(playThrough("platformer"));
  writeFileSync(
    input,
    lines.map((it) => `${JSON.stringify({ ...it, state: undefined })}\n`).join(""),
  );
  const flags = ["--set", "physics.backend=rapier"];
  await replayOnDesktop("platformer", input, ["--record", recording, ...flags]);
  await replayInBrowser(t, "platformer", recording, flags);
});

for (const backend of ["rapier", "arcade"]) {
  test(`the scene with a known hash reaches it in a browser, on ${backend}`, async (t) => {
    const scene = join(ROOT, "tests/fixtures/known_hash.toml");
    const [recording, flags] = [
      join(project(), "a.jsonl"),
      ["--set", `physics.backend=${backend}`],
    ];
    await copra("run", scene, ...UNSEEN, "--frames", "170", "--record", recording, ...flags);
    await replayInBrowser(t, scene, recording, flags);
  });
}

for (const [game, keys] of [
  ["rover", ["ArrowRight", "ArrowLeft"]],
  ["dungeon", ["Enter", "Enter", "ArrowLeft", "Space"]],
]) {
  test(`${game}, played in a browser with real keys, replays on a desktop`, async (t) => {
    const recording = join(project(), "a.jsonl");
    const run = await runGame(t, game, ["--record", recording]);
    const tab = await open(t, run.url, { device: SMALL });
    for (const key of keys) {
      await tab.page.keyboard.down(key);
      await tab.page.mouse.move(100 + 9 * key.length, 130);
      await tab.frames(20);
      await tab.page.keyboard.up(key);
    }
    await tab.page.setViewportSize({ width: 400, height: 300 });
    await tab.frames(5);
    const last = await tab.page.evaluate(() => globalThis.copra.frame);
    await until(() => readFileSync(recording, "utf8").includes(`{"frame":${last + 1},`));
    await tab.page.close();
    const text = readFileSync(recording, "utf8");
    assert.ok(["input", "resize", "dt"].every((key) => text.includes(`"${key}":`)));
    await replayOnDesktop(game, recording, ["--frames", String(last)]);
  });
}

const REPORTER = `
import { Game, events, game, property, storage, window } from "copra";

@game
export class Reporter extends Game {
  @property visits: number = (storage.get("visits") ?? 0) + 1;
  @property wave = 0;

  start() {
    storage.set("visits", this.visits);
    console.log("recording", window.isRecording(), "on visit", this.visits);
    events.on("pointer_down", this.report, this);
  }

  update(dt: number) {
    this.wave = Math.sin(this.wave + dt * this.visits);
  }

  report() {
    if (window.isRecording()) console.log("saved", window.saveRecording());
    else window.setRecordsNextRun(true);
  }
}`;

test("a shipped game turns recording on, and a phone's download replays on a desktop", async (t) => {
  const game = project({ "config.toml": "[game]\nid = 'pong'", "scripts/game.ts": REPORTER });
  const first = await play(t, game, { device: PHONE });
  await first.line("recording false on visit 1");
  await first.tap(195, 422);
  await first.frames(10);

  const second = await open(t, first.server.url, { context: first.page.context() });
  await second.line("recording true on visit 2");
  await second.frames(65);
  const file = await downloaded(second, () => second.tap(195, 422));
  await second.line("saved pong-recording.jsonl");
  assert.ok(statesOf(file).length >= 2 && linesOf(file).at(-1).end);
  assert.match(await replayOnDesktop(game, file), /recording true on visit 2/);
  assert.deepEqual([first.errors, second.errors], [[], []]);
  assert.ok(!first.server.requests.some((name) => /^page.*\.wasm$/.test(name)));
});

test("a page whose game has crashed offers the recording", async (t) => {
  const tab = await play(t, "hello", { flags: ["--set", "game.record=true"], device: SMALL });
  await tab.frames(5);
  await tab.page.evaluate(() => {
    performance.now = () => {
      throw new Error("broken");
    };
    WebGL2RenderingContext.prototype.viewport = performance.now;
  });
  assert.match(await tab.message(), /broken/);
  await tab.screenshot("crash-with-recording");
  const file = await downloaded(tab, () => tab.page.getByRole("button").click());
  assert.ok(linesOf(file).at(-1).frame >= 5);
  await replayOnDesktop("hello", file);
});

const CALLER = `
import { Game, events, game, page, property, window } from "copra";

function show(what: string, act: () => unknown) {
  try {
    console.log(what, JSON.stringify(act()));
  } catch (error) {
    console.log(what, "threw", (error as Error).message);
  }
}

@game
export class Caller extends Game {
  @property heard = "";

  start() {
    show("has", () => [page.exists(), page.has("portal.echo"), page.has("no.such.thing")]);
    show("get", () => [page.get("portal.name"), page.get("portal.loop"), page.get("no.such")]);
    const values = [1, 0.1, "\u6708'); alert(1)//", null, [true], { a: { b: -2 } }];
    show("echo", () => page.call("portal.echo", values));
    show("fail", () => page.call("portal.fail", []));
    show("code", () => page.call("portal.echo(1)", []));
    show("deep", () => page.get("portal.deep"));
    page.request("portal.showAdvert", [{ onStart: page.callback("began") }]);
    page.request("portal.buy", ["sword"]);
    events.on("page_answer", ({ request, value, error }) => this.hear(request, value, error));
    events.on("page_message", ({ name, arguments: sent }) => {
      this.hear(name, ...sent);
      if (name === "save") window.saveRecording();
    });
  }

  hear(...values: unknown[]) {
    this.heard += JSON.stringify(values);
    console.log("heard", JSON.stringify(values));
  }
}`;

function addPortal() {
  const loop = { z: new Date(0), run() {} };
  loop.self = loop;
  globalThis.portal = {
    name: "Arcade",
    loop,
    deep: JSON.parse("[".repeat(99) + "]".repeat(99)),
    calls: 0,
    echo(...values) {
      return [this.name, ++this.calls, ...values];
    },
    fail() {
      throw new TypeError("no adverts today");
    },
    showAdvert({ onStart }) {
      onStart(30);
      return new Promise((resolve) => (globalThis.portal.endAdvert = resolve));
    },
    buy: (item) => Promise.reject(new Error(`no ${item} is left`)),
  };
}

test("a script calls its page, and a replay has the answers with no page", async (t) => {
  const game = project({ "config.toml": "[game]\nrecord = true", "scripts/game.ts": CALLER });
  const tab = await play(t, game, {
    device: SMALL,
    prepare: (it) => it.page.addInitScript(addPortal),
  });
  await tab.line("no sword is left");
  await tab.page.evaluate(() => globalThis.portal.endAdvert({ watched: true }));
  await tab.line("watched");
  await tab.page.evaluate(() => globalThis.copra.send("volume", 0.5, "low"));
  await tab.frames(65);
  const file = await downloaded(tab, () => tab.page.evaluate(() => globalThis.copra.send("save")));

  const said = (lines) =>
    lines.flatMap((line) => /script: (?!heard \["save)(.*)/.exec(line)?.[1] ?? []);
  const expected = [
    "has [true,true,false]",
    'get ["Arcade",{"run":null,"self":null,"z":"1970-01-01T00:00:00.000Z"},null]',
    `echo ["Arcade",1,1,0.1,"\u6708'); alert(1)//",null,[true],{"a":{"b":-2}}]`,
    "fail threw portal.fail: no adverts today",
    "code threw portal.echo(1): the page has no such function",
    "deep threw portal.deep: the value nests more than 32 deep",
    'heard ["began",30]',
    'heard [2,null,"portal.buy: no sword is left"]',
    'heard [1,{"watched":true},null]',
    'heard ["volume",0.5,"low"]',
  ];
  assert.deepEqual([said(tab.lines), tab.errors], [expected, []]);
  assert.deepEqual(said((await replayOnDesktop(game, file)).split("\n")), expected);

  const run = await runGame(t, game, ["--replay", file]);
  const replay = await open(t, run.url, {
    device: SMALL,
    prepare: (it) => it.page.addInitScript(addPortal),
  });
  assert.equal(await replay.ended(), null);
  assert.deepEqual(said(replay.lines), expected);
  assert.equal(await replay.page.evaluate(() => globalThis.portal.calls), 0);
});
