// One game in Rust and one in TypeScript, exported and played. This is the part that scripts/test runs.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { copra, play, project, until } from "./browser.mjs";

const DESIGN_SIZE = { viewport: { width: 800, height: 450 } };

/** How many pixels are bright in these rows, left of `right`. */
async function brightIn(tab, top, bottom, right = 800) {
  const picture = await tab.screenshot();
  let count = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = 0; x < right; x++) count += Math.max(...picture.at(x, y)) > 200;
  }
  return count;
}

test("a game in Rust draws its picture and its text, and takes a click", async (t) => {
  const tab = await play(t, "hello", { device: DESIGN_SIZE });
  assert.ok((await brightIn(tab, 100, 280)) > 1000);
  const greeting = await brightIn(tab, 360, 420);
  await tab.page.mouse.click(400, 200);
  await tab.frames();
  const count = await brightIn(tab, 360, 420);
  assert.ok(
    count > 50 && count < greeting,
    `"1 clicks" has ${count}, and the greeting ${greeting}`,
  );
  await tab.screenshot("playing-rust");
  assert.deepEqual(tab.errors, []);
});

test("a new game in TypeScript serves at a key, and breaks a brick", async (t) => {
  const game = join(project(), "pong");
  await copra("new", game, "--language", "ts");
  const tab = await play(t, game, { device: DESIGN_SIZE });
  const score = () => brightIn(tab, 10, 40, 200);
  const zero = await score();
  await tab.page.keyboard.press("Space");
  // It has one more digit.
  await until(async () => (await score()) > zero + 20);
  await tab.screenshot("playing-typescript");
  assert.deepEqual(tab.errors, []);
});
