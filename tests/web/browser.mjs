// What the browser's tests share: exporting a game, serving it, and playing it in Chromium.
//
//     test("it starts", async (t) => {
//       const tab = await play(t, "hello", { backend: "webgpu", device: PHONE });
//       await tab.frames(10);
//       await tab.screenshot("hello");
//     });
//
// $COPRA_BIN names the `copra` to use, and $CHROMIUM the browser. $COPRA_PATIENCE shortens the wait
// for what never comes.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, join, resolve, sep } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const COPRA = process.env.COPRA_BIN ?? join(TARGET, "debug/copra");
export const BACKENDS = ["webgl", "webgpu"];

export const DESKTOP = { viewport: { width: 960, height: 540 } };
const MOBILE = { deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const PHONE = { ...MOBILE, viewport: { width: 390, height: 844 } };
export const PHONE_SIDEWAYS = { ...MOBILE, viewport: { width: 844, height: 390 } };

/** In milliseconds. It only ends a test that hangs, so it allows for a very busy machine. */
const PATIENCE = Number(process.env.COPRA_PATIENCE ?? 240_000);
/** An export must work from any folder of a site. */
const BASE = "/some/game/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};
const FLAGS = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // WebGPU and WebGL2, with no GPU.
  "--enable-unsafe-webgpu",
  "--enable-unsafe-swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

if (!existsSync(join(TARGET, "node/node_modules/playwright-core"))) {
  throw new Error("the npm packages are not installed; run these tests with scripts/test-web");
}
const require = createRequire(join(TARGET, "node/"));
const { chromium } = require("playwright-core");
const { PNG } = require("pngjs");

const scratch = mkdtempSync(join(tmpdir(), "copra-web-"));
const ENVIRONMENT = { ...process.env, XDG_DATA_HOME: join(scratch, "data") };
let launched;

after(async () => {
  await (await launched)?.close();
  rmSync(scratch, { recursive: true, force: true });
});

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const found = process.env.CHROMIUM ?? folders.map((it) => join(it, "chromium")).find(existsSync);
  return found ?? assert.fail("there is no chromium on PATH; install it, or set CHROMIUM");
}

/** The one browser of this test file. */
export function browser() {
  return (launched ??= chromium.launch({ executablePath: findChromium(), args: FLAGS }));
}

/** Waits until `look` gives something true, and gives that. `what` says what never came. */
export async function until(look, what = () => String(look)) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(20)) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(`waited in vain for ${what()}`);
}

/** A new folder with these files, by their names. It is removed after the file's last test. */
export function project(files = {}) {
  const folder = join(mkdtempSync(join(scratch, "p")), "game");
  mkdirSync(folder);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** Runs `copra` to its end, and gives its `stdout` and `stderr`. It throws if that fails. */
export function copra(...flags) {
  return promisify(execFile)(COPRA, flags, { cwd: ROOT, env: ENVIRONMENT, maxBuffer: 1 << 28 });
}

const exported = new Map();

/** The folder that `copra bundle --web` makes of a sample's name or a project. Do not change it. */
export function exportGame(game, flags = []) {
  const key = JSON.stringify([game, flags]);
  if (!exported.has(key)) {
    const folder = join(project(), "site");
    const bundled = copra("bundle", game, "--web", "--debug", "-o", folder, ...flags);
    exported.set(
      key,
      bundled.then(() => folder),
    );
  }
  return exported.get(key);
}

/**
 * Serves a folder as a plain static host does, until the test ends. Gives its `url`, and the
 * `requests` so far as names of files.
 *
 * `before(name, reply, bytes)` is awaited ahead of each file. It may delay it, or answer in its
 * place, as with `reply.writeHead(503).end()` or `reply.destroy()`. `pages` are more files, by name.
 */
export async function serve(t, folder, { before, pages = {} } = {}) {
  const requests = [];
  const server = createServer(async (request, reply) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    if (!path.startsWith(BASE)) return reply.writeHead(path === "/favicon.ico" ? 204 : 404).end();
    const name = path.slice(BASE.length) || "index.html";
    const file = join(folder, name);
    requests.push(name);
    const read = () => file.startsWith(folder + sep) && readFile(file).catch(() => undefined);
    const bytes = pages[name] ?? (await read());
    if (!bytes) return reply.writeHead(404).end();
    await before?.(name, reply, bytes);
    if (reply.headersSent || reply.destroyed) return;
    reply.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
    reply.end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}${BASE}`, requests };
}

/**
 * Starts `copra run --web`, until the test ends. Gives its `url`, the `lines` of its standard
 * error so far, and `exited`, a promise of its status.
 */
export async function runGame(t, game, flags = [], variables = {}) {
  const all = ["run", game, "--web", "--no-open", "--port", "0", "--until-input-ends", ...flags];
  const child = spawn(COPRA, all, { cwd: ROOT, env: { ...ENVIRONMENT, ...variables } });
  const exited = new Promise((done) => child.on("close", done));
  const lines = [];
  createInterface(child.stderr).on("line", (line) => lines.push(line));
  t.after(() => {
    child.stdin.destroy();
    return exited;
  });
  const address = new Promise((done) => createInterface(child.stdout).once("line", done));
  const url = await Promise.race([address, exited]);
  assert.equal(typeof url, "string", `copra run ended:\n${lines.join("\n")}`);
  return { url, lines, exited };
}

/** A PNG's `width`, `height` and RGBA `data`. `at(x, y)` is a pixel's red, green and blue. */
export function decodePng(bytes) {
  const { width, height, data } = PNG.sync.read(bytes);
  const at = (x, y) => [
    ...data.subarray(4 * (Math.floor(y) * width + Math.floor(x))).subarray(0, 3),
  ];
  return { width, height, data, at };
}

/** The bytes of a PNG of 16 by 16 pixels, in one colour. */
export function solidPng(color) {
  const png = new PNG({ width: 16, height: 16 });
  png.data.fill(Buffer.from([...color, 255]));
  return PNG.sync.write(png);
}

/** A page with a game. */
class Tab {
  /** The text of each message in the console so far. */
  lines = [];
  /** Those of them that are errors, and the exceptions that nothing caught. */
  errors = [];
  #read = 0;
  #devtools;

  constructor(page) {
    /** Playwright's page. */
    this.page = page;
    /** Where `copra` is: the page, or one of its frames if a test says so. */
    this.game = page;
    page.on("console", (message) => {
      this.lines.push(message.text());
      if (message.type() === "error") this.errors.push(message.text());
    });
    page.on("pageerror", (error) => this.errors.push(error.stack ?? String(error)));
  }

  /** Waits for frame 0, and throws if the game cannot start. */
  async started() {
    await this.game.waitForFunction(() => Boolean(globalThis.copra?.started));
    await this.frames(0);
  }

  /** Waits until the run is over, and gives its error or null. */
  async ended() {
    return (await this.game.evaluate(() => globalThis.copra.ended)).error;
  }

  /** Waits for so many more frames. With 2, the game has seen all the input that was sent. */
  async frames(count = 2) {
    const ended = await this.game.evaluate(async (more) => {
      const { copra: api } = globalThis;
      let end;
      await Promise.race([api.started, api.ended.then((it) => (end = it))]);
      const last = (api.frame ?? 0) + more;
      const isOver = () => end || api.frame >= last;
      while (!isOver()) await new Promise(requestAnimationFrame);
      return end?.error === null && api.frame >= last ? undefined : end;
    }, count);
    assert.ok(!ended, `the game has ended: ${ended?.error}\n${this.lines.join("\n")}`);
  }

  /**
   * Waits for the next line that contains a text or matches a pattern, after the last one that was
   * waited for. Gives the text's line, or the pattern's match.
   */
  line(wanted) {
    const find = () => {
      while (this.#read < this.lines.length) {
        const line = this.lines[this.#read++];
        const found =
          typeof wanted === "string" ? line.includes(wanted) && line : wanted.exec(line);
        if (found) return found;
      }
    };
    return until(find, () => `the line ${wanted} among:\n${this.lines.join("\n")}`);
  }

  /** Waits until the page shows a failure, and gives its text. */
  message() {
    return until(() => this.game.locator("#copra-message").textContent());
  }

  /** Decodes a picture of the page. With a name, it is also kept in target/web-screenshots. */
  async screenshot(name) {
    const path = name && join(TARGET, "web-screenshots", `${name}.png`);
    return decodePng(await this.page.screenshot({ path }));
  }

  /** Sends a command of Chromium's DevTools protocol. */
  async devtools(command, parameters) {
    this.#devtools ??= this.page.context().newCDPSession(this.page);
    return (await this.#devtools).send(command, parameters);
  }

  /**
   * Sends a real `touchStart`, `touchMove`, `touchEnd` or `touchCancel`. Each finger is
   * `[id, x, y]`, in CSS pixels. An end with no fingers lifts them all.
   */
  touch(type, ...fingers) {
    const touchPoints = fingers.map(([id, x, y]) => ({ id, x, y }));
    return this.devtools("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Taps as a person does, for longer than a frame. */
  async tap(x, y) {
    await this.touch("touchStart", [0, x, y]);
    await this.frames();
    await this.touch("touchEnd");
    await this.frames();
  }
}

/**
 * Opens an address in a new profile, which is closed when the test ends. Options:
 *
 * - `backend`: with "webgl", the default, the browser has no WebGPU.
 * - `device`: `DESKTOP`, `PHONE`, or any options of Playwright's `newContext`.
 * - `context`: an earlier tab's `page.context()`, for another visit by the same player.
 * - `prepare(tab)`: awaited before the page loads.
 * - `wait`: false returns before the game has started.
 */
export async function open(t, url, options = {}) {
  const { backend = "webgl", device = DESKTOP, prepare, wait = true } = options;
  const context = options.context ?? (await (await browser()).newContext(device));
  t.after(() => context.close());
  context.setDefaultTimeout(PATIENCE);
  const tab = new Tab(await context.newPage());
  if (backend === "webgl") await tab.page.addInitScript(() => delete Navigator.prototype.gpu);
  await prepare?.(tab);
  await tab.page.goto(url, { waitUntil: "domcontentloaded" });
  if (wait) {
    await tab.started();
    assert.equal(await tab.page.evaluate(() => globalThis.copra.backend), backend);
  }
  return tab;
}

/** Exports a game with `options.flags`, serves it and opens it. The tab has the `server` too. */
export async function play(t, game, options = {}) {
  const server = await serve(t, await exportGame(game, options.flags), options);
  return Object.assign(await open(t, server.url, options), { server });
}
