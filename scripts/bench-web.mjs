// usage: node scripts/bench-web.mjs SITE RESULT
// Plays an export in Chromium on WebGL2, and writes the main thread's CPU time for a frame, in
// milliseconds, to the file RESULT. Draw calls do nothing, so that a software GPU holds nothing up.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";

import { open, serve } from "../tests/web/browser.mjs";

const [site, result] = process.argv.slice(2);
const [WARM_UP, FRAMES] = [30, 120];

function dropDrawCalls() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of Object.keys(prototype)) {
    if (/^draw(Arrays|Elements|RangeElements)/.test(name)) prototype[name] = () => {};
  }
}

// The harness cleans up at the end of a test.
test("the workload runs", async (t) => {
  const { url } = await serve(t, resolve(site));
  const tab = await open(t, url, {
    device: { viewport: { width: 1280, height: 720 } },
    prepare: (it) => it.page.addInitScript(dropDrawCalls),
  });
  await tab.devtools("Performance.enable", { timeDomain: "threadTicks" });
  const readAfter = async (frames) => {
    await tab.frames(frames);
    const [frame, { metrics }] = await Promise.all([
      tab.page.evaluate(() => globalThis.copra.frame),
      tab.devtools("Performance.getMetrics"),
    ]);
    return { frame, ms: metrics.find(({ name }) => name === "ThreadTime").value * 1000 };
  };
  const start = await readAfter(WARM_UP);
  const end = await readAfter(FRAMES);
  assert.deepEqual(tab.errors, []);
  writeFileSync(result, ((end.ms - start.ms) / (end.frame - start.frame)).toFixed(4));
});
