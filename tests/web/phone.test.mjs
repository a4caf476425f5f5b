// The sample games, played with fingers alone at a phone's size. Each test looks at the game's
// state by replaying its recording on the desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, PHONE_SIDEWAYS, copra, open, project, runGame, until } from "./browser.mjs";

/** Frames in a second. */
const SECOND = 10;

/** Runs in the page: holds the game at `lastFrame`, so that nothing happens while a test looks. */
function holdFrames() {
  const request = requestAnimationFrame;
  globalThis.lastFrame = 0;
  globalThis.requestAnimationFrame = (callback) =>
    request((time) => {
      if (globalThis.copra.frame >= globalThis.lastFrame) requestAnimationFrame(callback);
      else callback(time);
    });
}

class Player {
  frame = 0;

  static async start(t, game, device, scale) {
    const recording = join(project(), "run.jsonl");
    const { url } = await runGame(t, game, [
      "--record",
      recording,
      "--fps",
      `${SECOND}`,
      "--seed",
      "3",
    ]);
    const tab = await open(t, url, {
      device,
      prepare: ({ page }) => page.addInitScript(holdFrames),
    });
    t.after(() => assert.deepEqual(tab.errors, []));
    return Object.assign(new Player(), { game, recording, tab, device, ...scale });
  }

  async step(frames) {
    const last = (this.frame += frames);
    await this.tab.page.evaluate((it) => (globalThis.lastFrame = it), last);
    await until(() => this.tab.page.evaluate((it) => globalThis.copra.frame === it, last));
  }

  /** Runs until a node is there, and any transition is over. */
  async reach(node) {
    await until(async () => (await this.ask({ type: "node", node })) ?? this.step(SECOND / 2));
    await this.step(SECOND);
  }

  /** A point of the scene as a finger. The scene is in the middle of the screen. */
  finger(id, [x, y]) {
    const { width, height } = this.device.viewport;
    const [wide, high] = this.design;
    const scale = this.zoom ?? Math.min(width / wide, height / high);
    return [id, width / 2 + (x - wide / 2) * scale, height / 2 - (y - high / 2) * scale];
  }

  async touch(type, ...points) {
    await this.tab.touch(type, ...points.map((point, id) => this.finger(id, point)));
    await this.step(1);
  }

  async drag(...points) {
    await this.touch("touchStart", points[0]);
    for (const point of points.slice(1)) await this.touch("touchMove", point);
    await this.touch("touchEnd");
  }

  async tap(node) {
    await this.reach(node);
    const [x, y, width, height] = (await this.ask({ type: "node", node })).bounds;
    await this.drag([x + width / 2, y + height / 2]);
  }

  get(node, property) {
    return this.ask({ type: "get", node, property });
  }

  /** The answer to a request of the control protocol, in the present frame. */
  async ask(request) {
    const frames = this.frame;
    const end = new RegExp(`^.*"frame":${frames},.*"state".*\\n`, "m");
    await until(() => end.test(readFileSync(this.recording, "utf8")));
    const flags = [
      "--headless",
      "--control",
      "--replay",
      this.recording,
      "--set",
      "render.backend=noop",
    ];
    const run = copra("run", this.game, ...flags);
    run.child.stdin.end(
      [{ type: "step", frames }, request].map((it) => `${JSON.stringify(it)}\n`).join(""),
    );
    const [stepped, answer] = (await run).stdout
      .trim()
      .split("\n")
      .slice(-2)
      .map((line) => JSON.parse(line));
    assert.deepEqual(stepped, { ok: frames });
    return answer.ok;
  }
}

test("jewels are swapped by a drag", async (t) => {
  const player = await Player.start(t, "jewels", PHONE_SIDEWAYS, { design: [960, 640] });
  await player.step(2 * SECOND);
  await player.drag([395, 75], [395, 145]);
  await player.step(3);
  await player.tab.screenshot("phone-jewels");
  assert.equal(await player.get("moves", "label.text"), "19");
});

test("the gallery's pages are swiped, and its field is typed into", async (t) => {
  const player = await Player.start(t, "gallery", PHONE_SIDEWAYS, { design: [960, 540] });
  await player.step(1);
  await player.drag([800, 200], [600, 200], [200, 200]);
  await player.tap("fields");
  await player.tap("compose");
  await player.tab.page.keyboard.insertText("你好");
  await player.tab.devtools("Input.imeSetComposition", {
    text: "shi",
    selectionStart: 3,
    selectionEnd: 3,
  });
  await player.step(1);
  await player.tab.screenshot("phone-gallery");
  assert.equal(await player.get("compose", "text_field.text"), "你好");
});

test("the fox runs and jumps under two thumbs", async (t) => {
  // Pixel art is enlarged by a whole number, which is 3 of the screen's pixels here.
  const scale = { design: [384, 216], zoom: 3 / PHONE.deviceScaleFactor };
  const player = await Player.start(t, "platformer", PHONE_SIDEWAYS, scale);
  await player.step(2);
  // The buttons take the place of the hint about keys before any touch.
  assert.equal(await player.get("touch_controls", "visible"), true);
  assert.equal(await player.get("keys", "visible"), false);
  const start = await player.get("player", "position");
  await player.touch("touchStart", [80, 30]);
  await player.touch("touchStart", [80, 30], [352, 30]);
  await player.step(3);
  await player.tab.screenshot("phone-platformer");
  const [x, y] = await player.get("player", "position");
  assert.ok(x > start[0] + 16 && y > start[1] + 16, `from ${start} to ${[x, y]}`);
});

test("the rover is driven by a thumb", async (t) => {
  const player = await Player.start(t, "rover", PHONE_SIDEWAYS, { design: [1280, 720] });
  await player.touch("touchStart", [1190, 120]);
  await player.step(3);
  await player.tab.screenshot("phone-rover");
  assert.equal(await player.get("rover", "driver.autopilot"), false);
});

test("the shooter's ship follows a finger, and a button pauses", async (t) => {
  const player = await Player.start(t, "shooter", PHONE, { design: [540, 720] });
  await player.tap("play");
  await player.reach("pause");
  await player.drag([270, 100], [100, 200]);
  await player.step(SECOND);
  await player.tab.screenshot("phone-shooter");
  assert.deepEqual((await player.get("ship", "position")).map(Math.round), [100, 270]);
  await player.tap("pause");
  await player.step(1);
  assert.equal(await player.get("pause_menu", "visible"), true);
});

test("the wizard walks and casts under two thumbs", async (t) => {
  const player = await Player.start(t, "dungeon", PHONE_SIDEWAYS, { design: [960, 540] });
  await player.tap("play");
  await player.reach("touch_controls");
  const [x] = await player.get("hero", "position");
  await player.touch("touchStart", [200, 150], [700, 150]);
  await player.touch("touchMove", [140, 150], [760, 170]);
  await player.step(3);
  await player.tab.screenshot("phone-dungeon");
  assert.ok(await player.ask({ type: "node", node: "bolt" }));
  assert.ok((await player.get("hero", "position"))[0] < x - 20);
});
