// Has the conformance suite check pictures that Chromium draws. $CONFORMANCE is its check.py, which
// is given a stand-in for `copra` that passes each command line on to this test.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { parseArgs } from "node:util";

import { BACKENDS, open, project, runGame } from "./browser.mjs";

const TEXT = { type: "string" };
const FLAGS = {
  headless: { type: "boolean" },
  fps: TEXT,
  frames: TEXT,
  size: TEXT,
  screenshot: TEXT,
};

const standIn = (port) => `#!${process.execPath}
const body = JSON.stringify(process.argv.slice(2));
fetch("http://127.0.0.1:${port}", { method: "POST", body }).then(async (reply) => {
  console.error(await reply.text());
  process.exit(reply.ok ? 0 : 1);
});`;

async function draw(t, backend, args) {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const flags = ["fps", "frames", "size"].flatMap((name) => [`--${name}`, values[name]]);
  const [width, height] = values.size.split("x").map(Number);
  const { url } = await runGame(t, positionals[1], flags);
  // In a very small window, Chromium may never take the screenshot.
  const viewport = { width: Math.max(width, 640), height: Math.max(height, 480) };
  const tab = await open(t, url, { backend, device: { viewport } });
  assert.equal(await tab.ended(), null);
  await tab.page.addStyleTag({ content: `#copra { width: ${width}px; height: ${height}px }` });
  await tab.page.screenshot({ path: values.screenshot, clip: { x: 0, y: 0, width, height } });
  await tab.page.context().close();
}

for (const backend of BACKENDS) {
  test(`${backend} draws the conformance pictures`, async (t) => {
    const server = createServer(async (request, reply) => {
      await draw(t, backend, await json(request)).then(
        () => reply.end(),
        (error) => reply.writeHead(500).end(error.message),
      );
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    t.after(() => server.close());
    const copra = join(project({ copra: standIn(server.address().port) }), "copra");
    chmodSync(copra, 0o755);
    const command = [process.env.CONFORMANCE, "--copra", copra, "picture/"];
    const [error, report] = await new Promise((done) =>
      execFile("python3", command, (...result) => done(result)),
    );
    t.diagnostic(report.trim());
    assert.equal(error, null, report);
  });
}
