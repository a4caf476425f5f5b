// WebGPU and WebGL2 draw what a desktop does, and go on after the graphics context is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  BACKENDS,
  ROOT,
  copra,
  decodePng,
  open,
  project,
  runGame,
  solidPng,
  until,
} from "./browser.mjs";

const SCENE = join(ROOT, "tests/fixtures/drawing/scene.toml");
const WIDE = { viewport: { width: 260, height: 200 } };
const RED = [255, 0, 0];

/** How many pixels differ by more than so many levels. */
function differences(one, other, levels) {
  assert.equal(one.data.length, other.data.length);
  const differs = (at) => Math.abs(one.data[at] - other.data[at]) > levels;
  let count = 0;
  for (let at = 0; at < one.data.length; at += 4) count += [at, at + 1, at + 2].some(differs);
  return count;
}

/** A scene with a red sprite in its middle, and with these other components and nodes. */
function withSprite(components, nodes = "", files = {}) {
  const scene = `format = 1\ndesign_size = [260, 200]\nbackground = [0, 0, 90]\nnodes = [${nodes}
    { position = [130, 100], components = [{ type = "sprite", image = "red.png" }, ${components}] }]`;
  return join(project({ "a.toml": scene, "red.png": solidPng(RED), ...files }), "a.toml");
}

/** Gives the page `loseGpu()`, which does what a browser does when a driver is reset. */
function allowLosses() {
  const request = globalThis.GPUAdapter?.prototype.requestDevice;
  let device;
  if (request) {
    GPUAdapter.prototype.requestDevice = async function (...all) {
      return (device = await request.apply(this, all));
    };
  }
  globalThis.loseGpu = async () => {
    if (device) return device.destroy();
    const canvas = document.querySelector("canvas");
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    extension.loseContext();
    for (let frame = 0; frame < 15; frame++) await new Promise(requestAnimationFrame);
    extension.restoreContext();
  };
}

for (const backend of BACKENDS) {
  for (const setting of ["image.mipmaps=true", "render.msaa=4"]) {
    test(`${backend} draws what a desktop does, with ${setting}`, async (t) => {
      const flags = `--frames 8 --fps 60 --seed 1 --size 260x200 --set ${setting}`.split(" ");
      const file = join(project(), "desktop.png");
      await copra("run", SCENE, "--headless", "--screenshot", file, ...flags);
      const tab = await open(t, (await runGame(t, SCENE, flags)).url, { backend, device: WIDE });
      assert.equal(await tab.ended(), null);
      const drawn = await tab.screenshot(`graphics-${backend}-${setting}`);
      const wanted = decodePng(readFileSync(file));
      // Under multisampling, Mesa 22 draws into the last column of the left bar.
      for (let y = 0; y < 200; y++) wanted.data.fill(0, 4 * (260 * y + 29), 4 * (260 * y + 30));
      // The browser has another rasteriser, which rounds differently at a few edges.
      const count = differences(drawn, wanted, 6);
      assert.ok(count < 100, `${count} pixels differ`);
      assert.deepEqual(tab.errors, []);
    });
  }

  test(`${backend} comes back after a loss, with what a render target had`, async (t) => {
    const trail = `{ size = [100, 20], components = [{ type = "render_target", image = "it", mode = "accumulate" }],
        children = [{ size = [8, 8], components = [{ type = "color_layer" }], actions = [{ type = "move_by", duration = 0.1, by = [90, 0] }] }] },
      { position = [130, 30], components = [{ type = "sprite", image = "it" }] },`;
    const run = await runGame(t, withSprite("", trail), ["--fps", "60"]);
    const prepare = (tab) => tab.page.addInitScript(allowLosses);
    const tab = await open(t, run.url, { backend, device: WIDE, prepare });
    // The target's second backup is made by then.
    await tab.frames(120);
    const before = await tab.screenshot();
    assert.deepEqual([before.at(130, 100), before.at(83, 177)], [RED, [255, 255, 255]]);
    for (const _ of [1, 2]) {
      await tab.page.evaluate(() => globalThis.loseGpu());
      await tab.line("the GPU was lost");
      await tab.frames(3);
      assert.equal(differences(await tab.screenshot(), before, 0), 0);
    }
    assert.deepEqual(tab.errors, []);
  });

  test(`${backend} gives the page a screenshot`, async (t) => {
    const tab = await open(t, (await runGame(t, withSprite(""))).url, { backend, device: WIDE });
    const taken = await tab.page.evaluate(async () => {
      const { width, data } = await globalThis.copra.screenshot();
      return { width, data: [...data] };
    });
    const shown = await tab.screenshot();
    assert.deepEqual([taken.width, shown.at(130, 100)], [260, RED]);
    assert.equal(differences(taken, shown, 0), 0);
  });

  test(`${backend} names a material that it cannot run, and draws without it`, async (t) => {
    // WebGL2 lacks the function, and WebGPU does not let the rule be set twice.
    const shader = `diagnostic(warning, derivative_uniformity);
      fn fragment(in: Fragment) -> vec4f { return vec4f(f32(countOneBits(u32(in.pixel.x)))); }`;
    const material = `{ type = "material", shader = "bits.wgsl" }`;
    const run = await runGame(t, withSprite(material, "", { "bits.wgsl": shader }));
    const tab = await open(t, run.url, { backend, device: WIDE });
    await tab.line(/bits\.wgsl.*the material is left out/);
    await until(async () => String((await tab.screenshot()).at(130, 100)) === String(RED));
    await tab.frames(5);
    assert.equal(tab.errors.length, 1, tab.errors.join("\n"));
  });
}
