// The canvas as a window: its size, full screen, the cursor, the tab, dropped files and closing.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  BACKENDS,
  PHONE,
  PHONE_SIDEWAYS,
  decodePng,
  open,
  project,
  runGame,
  until,
} from "./browser.mjs";
import { BLANK, LINE, WITNESS, brief, leftToBrowser, listenTo, witness } from "./witness.mjs";

const BACKGROUND = [0x20, 0x40, 0x60];

async function hasPixels(tab, ...size) {
  const pixels = () => tab.page.locator("canvas").evaluate((it) => `${it.width},${it.height}`);
  await until(
    async () => (await pixels()) === size.join(),
    () => `a canvas of ${size}`,
  );
}

function cursor(tab) {
  return tab.page.locator("canvas").evaluate((canvas) => getComputedStyle(canvas).cursor);
}

for (const backend of BACKENDS) {
  test(`the picture follows a phone's density and rotation, on ${backend}`, async (t) => {
    const tab = await witness(t, { backend, device: PHONE });
    await hasPixels(tab, 780, 1688);
    assert.equal((await tab.heard("screen"))[0].factor, 2, "the game knows it as it starts");
    const upright = await tab.screenshot();
    assert.deepEqual([upright.at(700, 844), upright.at(700, 500)], [BACKGROUND, [0, 0, 0]]);

    await tab.page.setViewportSize(PHONE_SIDEWAYS.viewport);
    await hasPixels(tab, 1688, 780);
    await tab.tap(422, 195);
    assert.deepEqual(brief(await tab.heard("pointer_down"), "position"), ["pointer_down 480,270"]);
    const sideways = await tab.screenshot();
    assert.deepEqual([sideways.at(844, 20), sideways.at(100, 390)], [BACKGROUND, [0, 0, 0]]);
  });
}

test("the picture follows its element's size, and a change of density", async (t) => {
  const tab = await witness(t, { page: "article.html" });
  await hasPixels(tab, 480, 270);
  const style = (css) =>
    tab.page.locator("#copra").evaluate((it, text) => (it.style.cssText = text), css);
  await style("display: none");
  await tab.frames();
  await hasPixels(tab, 480, 270);
  // It covers a pixel more than its width, rounded, would say.
  await style("margin-left: 0.3px; width: 400.4px; height: 300px");
  await hasPixels(tab, 401, 300);
  await style("width: 400px; height: 300px");
  await hasPixels(tab, 400, 300);
  const metrics = { width: 640, height: 360, mobile: false, deviceScaleFactor: 1.5 };
  await tab.devtools("Emulation.setDeviceMetricsOverride", metrics);
  await hasPixels(tab, 600, 450);
  assert.equal((await tab.heard("screen")).at(-1).factor, 1.5);
});

test("a size that was asked for is shown between bars, and still hit exactly", async (t) => {
  const { url } = await runGame(t, WITNESS, ["--size", "480x270"]);
  const tab = listenTo(
    t,
    await open(t, url, { device: { viewport: { width: 600, height: 270 } } }),
  );
  await hasPixels(tab, 480, 270);
  await tab.page.mouse.click(500, 135);
  assert.deepEqual(brief(await tab.heard("pointer_down"), "position"), ["pointer_down 880,270"]);
});

test("the safe area leaves out a notch, on whichever side it is", async (t) => {
  const cover = (tab, insets) => tab.devtools("Emulation.setSafeAreaInsetsOverride", { insets });
  const device = { ...PHONE, viewport: { width: 480, height: 270 } };
  const tab = await witness(t, { device, prepare: (it) => cover(it, { left: 40, bottom: 10 }) });
  assert.deepEqual((await tab.heard("screen"))[0].safeArea, [80, 20, 880, 520]);
  await cover(tab, { right: 30 });
  await tab.line('"safeArea":[0,0,900,540]');
});

test("full screen waits for a gesture, and the game hears when the player leaves it", async (t) => {
  // Playwright's own calls count as gestures, so the page is told that there has been none.
  const prepare = ({ page }) =>
    page.addInitScript(() => {
      const isActive = () => globalThis.event?.isTrusted === true && "screenX" in globalThis.event;
      Object.defineProperty(UserActivation.prototype, "isActive", { get: isActive });
    });
  const tab = await witness(t, { prepare, flags: ["--set", "window.fullscreen=true"] });
  const isFull = () => tab.page.evaluate(() => document.fullscreenElement?.id === "copra");
  await tab.frames();
  assert.equal(await isFull(), false);
  await tab.page.mouse.click(...BLANK);
  await until(isFull);
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.line('heard fullscreen_changed {"fullscreen":false}');
  await tab.page.mouse.click(...BLANK);
  await tab.frames();
  assert.equal(await isFull(), false);
});

test("the game enters and leaves full screen at a key, and hears no echo of that", async (t) => {
  const tab = await witness(t);
  const isFull = () => tab.page.evaluate(() => document.fullscreenElement !== null);
  await tab.page.keyboard.press("1");
  await until(isFull);
  await tab.page.keyboard.press("2");
  await until(async () => !(await isFull()));
  assert.deepEqual(await tab.heard("fullscreen_changed"), []);
});

test("the game sets the title, the icon and the cursor", async (t) => {
  const tab = await witness(t, { page: "article.html" });
  const icons = () =>
    tab.page.locator("link[rel=icon]").evaluateAll((all) => all.map((it) => it.href));
  assert.equal(await tab.page.title(), "An article");
  await tab.page.mouse.move(...LINE.map((length) => 50 + length / 2));
  await tab.frames();
  assert.equal(await cursor(tab), "text");

  await tab.page.keyboard.press("4");
  await tab.frames();
  assert.equal(await tab.page.title(), "<b>Renamed</b>");
  assert.match(await cursor(tab), /^image-set\(url\("data:image\/png.*\) 4 2, default$/);
  const [icon, ...others] = await icons();
  const picture = decodePng(Buffer.from(icon.split(",")[1], "base64"));
  assert.deepEqual([picture.width, picture.at(3, 3), others], [16, [255, 128, 0], []]);

  await tab.page.keyboard.press("5");
  await tab.frames();
  assert.deepEqual([await cursor(tab), await icons()], ["none", ["data:,own"]]);
});

test("dropped files are read, and a folder gives an error", async (t) => {
  const tab = await witness(t);
  const folder = project({ "a.txt": "\ufeffalpha", "other/b.txt": "beta" });
  const files = ["a.txt", "other/b.txt", "other"].map((name) => join(folder, name));
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await tab.devtools("Input.dispatchDragEvent", { type, x: 700, y: 300, data });
  }
  await tab.line(/"name":"other","error":".*it may be a folder/);
  const dropped = (await tab.heard("dropped")).slice(0, 2);
  assert.deepEqual(brief(dropped, "name", "text"), ["dropped a.txt alpha", "dropped b.txt beta"]);
});

test("with ask_before_closing the browser asks, and the game goes on if the player stays", async (t) => {
  const tab = await witness(t);
  await tab.page.keyboard.press("6");
  await tab.frames();
  const asked = tab.page.waitForEvent("dialog");
  await tab.page.close({ runBeforeUnload: true });
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();
  await tab.frames();
});

test("input wakes a sleeping game", async (t) => {
  // Its alarm never rings, so that nothing else can wake it.
  const prepare = ({ page }) =>
    page.addInitScript(() => {
      const set = setTimeout;
      globalThis.setTimeout = (run, delay) =>
        delay === 1000 ? (globalThis.sleeps = 1) : set(run, delay);
    });
  const tab = await witness(t, { prepare });
  await tab.page.keyboard.press("7");
  await until(() => tab.page.evaluate(() => globalThis.sleeps));
  await tab.page.mouse.click(...BLANK);
  await tab.line("heard pointer_up");
});

test("a game that has ended gives the keys, the cursor and the screen back", async (t) => {
  const tab = await witness(t, { page: "article.html" });
  for (const key of ["1", "5", "6"]) await tab.page.keyboard.press(key);
  await until(() => tab.page.evaluate(() => document.fullscreenElement !== null));
  await tab.page.keyboard.press("9");
  assert.equal(await tab.ended(), null);
  const left = await leftToBrowser(tab, "keydown");
  await tab.page.keyboard.press("ArrowDown");
  assert.deepEqual([await left(), await cursor(tab)], [["ArrowDown"], "auto"]);
  await until(() => tab.page.evaluate(() => document.fullscreenElement === null));
  await tab.page.goto("about:blank");
});
