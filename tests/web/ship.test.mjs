// An export on a static host, what it does when something goes wrong, and `copra run --web --watch`.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import {
  copyFileSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import {
  COPRA,
  ROOT,
  TARGET,
  copra,
  exportGame,
  open,
  play,
  project,
  runGame,
  serve,
  solidPng,
  until,
} from "./browser.mjs";

const run = promisify(execFile);

const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const SMALL = { viewport: { width: 400, height: 225 } };
const SHARED_BUILD = { CARGO_TARGET_DIR: join(TARGET, "tmp/projects") };
const CONFIG = "[game]\nscene = 'assets/first.toml'\n";
const IMAGE = solidPng(GREEN);

const scene = (color, nodes = "") => `format = 1\nbackground = [${color}]\n${nodes}`;

/** It says its name with a count of the keys so far. Enter loads the second scene and goes there. */
const script = (name) => `
  import { Game, assets, director, game, input } from "copra";
  @game export class Counter extends Game {
    keys = 0;
    update() {
      if (input.pressed("a")) console.log("${name}", ++this.keys);
      if (input.pressed("enter")) assets.preload("second.toml").then(() => director.loadScene("second.toml"));
    }
  }`;

function game(files = {}) {
  const sprite = "[[nodes]]\ncomponents = [{ type = 'sprite', image = 'later.png' }]";
  return project({
    "config.toml": CONFIG,
    "assets/first.toml": scene(RED),
    "assets/second.toml": scene(GREEN, sprite),
    "assets/later.png": IMAGE,
    "scripts/game.ts": script("one"),
    ...files,
  });
}

const GAME = game();

function shows(tab, color) {
  const middle = async () => (await tab.screenshot()).at(200, 112);
  return until(async () => String(await middle()) === String(color));
}

async function press(tab, key) {
  await tab.page.keyboard.press(key);
  await tab.frames();
}

function edit(folder, name, old, text) {
  const before = readFileSync(join(folder, name), "utf8");
  assert.ok(before.includes(old), before);
  // A refresh that is still running would otherwise read the file while it is empty.
  writeFileSync(join(folder, ".draft"), before.replace(old, text));
  renameSync(join(folder, ".draft"), join(folder, name));
}

/** What `copra new` makes, to be built with `SHARED_BUILD`. */
async function rustProject(name, ...flags) {
  const folder = join(project(), name);
  await copra("new", folder, ...flags);
  // With the times of its source, the copy of the SDK need not be compiled in every run.
  for (const file of readdirSync(join(folder, ".copra"), { recursive: true })) {
    const source = statSync(join(ROOT, "plugin-api", file), { throwIfNoEntry: false });
    if (source) utimesSync(join(folder, ".copra", file), source.atime, source.mtime);
  }
  return folder;
}

/** Opens the game with a hand in its server's answers, and does not wait for it to start. */
function playWith(t, before) {
  return play(t, GAME, { before, device: SMALL, wait: false });
}

test("it plays under a sub-path in another site's frame, and asks only for its own files", async (t) => {
  const site = await serve(t, await exportGame(GAME));
  const frame = `<!doctype html><body style="margin: 0">
    <iframe src="${site.url}" style="width: 400px; height: 225px; border: 0"></iframe>`;
  const portal = await serve(t, project({ "index.html": frame }));
  const portalUrl = portal.url.replace("127.0.0.1", "localhost");
  const asked = [];
  const prepare = ({ page }) => page.on("request", (request) => asked.push(request.url()));
  const tab = await open(t, portalUrl, { device: SMALL, prepare, wait: false });
  tab.game = await until(() => tab.page.frame({ url: site.url }));
  await tab.started();
  await tab.page.mouse.click(200, 112);
  await press(tab, "Enter");
  await shows(tab, GREEN);
  const others = asked.filter((url) => !url.startsWith(site.url) && !/^(blob|data):/.test(url));
  assert.deepEqual(others, [portalUrl]);
  assert.deepEqual(tab.errors, []);
});

test("a hostile title stays text", async (t) => {
  const title = `</title></script><script>window.hit = 1</script><img src=x onerror="window.hit = 1">{{copra}}`;
  const tab = await play(t, GAME, { flags: ["--set", `window.title='${title}'`], device: SMALL });
  assert.equal(await tab.page.title(), title);
  assert.equal(await tab.page.evaluate(() => globalThis.hit ?? document.images.length), 0);
  assert.deepEqual(tab.errors, []);
});

test("a link's query sets nothing", async (t) => {
  const { url } = await serve(t, await exportGame(GAME));
  const settings = ["game.scene=assets/second.toml", "window.title=Set", "frames=1", "watch=true"];
  const query = settings.flatMap((it) => [it, `set=${encodeURIComponent(it)}`]).join("&");
  const tab = await open(t, `${url}?${query}#${query}`, { device: SMALL });
  await tab.frames(5);
  assert.deepEqual((await tab.screenshot()).at(200, 112), RED);
  assert.equal(await tab.page.title(), "game");
});

test("the game starts and goes on while a later scene's image has not arrived", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const tab = await playWith(t, (_, __, bytes) => IMAGE.equals(bytes) && held);
  await tab.started();
  await press(tab, "Enter");
  await tab.frames(20);
  assert.deepEqual((await tab.screenshot()).at(200, 112), RED);
  release();
  await shows(tab, GREEN);
  assert.deepEqual(tab.errors, []);
});

test("only the twins for the screen are fetched, and the others when it changes", async (t) => {
  const showing = (image) => `[[nodes]]\ncomponents = [{ type = 'sprite', image = '${image}' }]`;
  const names = ["first", "first@2x", "later", "later@2x"];
  const images = names.map((_, number) => solidPng([number, 0, 255]));
  const dense = game({
    "assets/first.toml": scene(RED, showing("first.png")),
    ...Object.fromEntries(names.map((name, number) => [`assets/${name}.png`, images[number]])),
  });
  for (const [deviceScaleFactor, suffix] of [
    [2, ""],
    [3, "@2x"],
  ]) {
    const fetched = new Set();
    const before = (_, __, bytes) => {
      names.forEach((name, number) => bytes.includes(images[number]) && fetched.add(name));
    };
    const tab = await play(t, dense, { before, device: { ...SMALL, deviceScaleFactor } });
    assert.ok(fetched.has(`first${suffix}`));
    await press(tab, "Enter");
    await shows(tab, GREEN);
    assert.deepEqual([...fetched], [`first${suffix}`, `later${suffix}`]);
    await tab.page.setViewportSize(
      suffix ? { width: 200, height: 112 } : { width: 600, height: 338 },
    );
    await until(() => fetched.size === names.length);
    assert.deepEqual(tab.errors, []);
  }
});

test("a file with a byte order mark can be read before it has arrived", async (t) => {
  const impatient = game({
    "assets/second.toml": `\ufeff# 猫\n${scene(GREEN)}`,
    "scripts/game.ts": script("one").replace(
      /assets\.preload.*/,
      'director.loadScene("second.toml");',
    ),
  });
  // Only the request in the background is held, so the game's read must make its own.
  let isHeld = false;
  const before = (name) =>
    name.startsWith("later-") && !isHeld && new Promise(() => (isHeld = true));
  const tab = await play(t, impatient, { before, device: SMALL });
  await until(() => isHeld);
  await press(tab, "Enter");
  await shows(tab, GREEN);
  assert.deepEqual(tab.errors, []);
});

test("each download that fails once is tried again", async (t) => {
  const failed = new Set(["index.html"]);
  const tab = await playWith(t, (name, reply) => {
    if (!failed.has(name) && failed.add(name)) reply.writeHead(503).end();
  });
  await tab.started();
  await press(tab, "Enter");
  await shows(tab, GREEN);
});

test("a download that always fails is named", async (t) => {
  const tab = await playWith(
    t,
    (name, reply) => name.startsWith("first-") && reply.writeHead(404).end(),
  );
  assert.match(await tab.message(), /first-\w+\.data could not be downloaded.*404/);
  assert.ok(tab.server.requests.filter((name) => name.startsWith("first-")).length > 1);
  await tab.screenshot("ship-failed-download");
});

test("a damaged module is named", async (t) => {
  const tab = await playWith(t, (name, reply, bytes) => {
    if (name.startsWith("sprite-")) reply.end(Buffer.from(bytes).fill(255, 1000));
  });
  assert.match(await tab.message(), /sprite-\w+\.wasm is damaged/);
});

/** Has the server give other JavaScript for the file whose name starts so. */
function playWithScript(t, start, replace) {
  return playWith(t, (name, reply, bytes) => {
    if (!name.startsWith(start) || !name.endsWith(".js")) return;
    reply.writeHead(200, { "content-type": "text/javascript" }).end(replace(String(bytes)));
  });
}

test("a damaged script of the page is named", async (t) => {
  const tab = await playWithScript(t, "page-", (code) => `${code} {`);
  assert.match(await tab.message(), /page-\w+\.js is damaged/);
  assert.match(await tab.ended(), /is damaged/);
});

test("a plugin's failure in the first frame stays on the page", async (t) => {
  const failing = `export default (page) =>
    ({ poll: () => page.fail("no pads") ?? 0, read_state() {}, read_name() {}, rumble() {} })`;
  const tab = await playWithScript(t, "gamepad-", () => failing);
  assert.equal(await tab.ended(), "no pads");
  assert.ok(await tab.page.isVisible("#copra-message"));
});

test("a browser that is too old is told so, and so are the page's own scripts", async (t) => {
  const prepare = ({ page }) => page.addInitScript(() => (WebAssembly.validate = () => false));
  const tab = await play(t, GAME, { prepare, device: SMALL, wait: false });
  assert.match(await tab.message(), /too old/);
  assert.match(await tab.ended(), /too old/);
});

test("a browser with neither WebGPU nor WebGL2 is told so", async (t) => {
  const prepare = ({ page }) =>
    page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const tab = await play(t, GAME, { prepare, device: SMALL, wait: false });
  assert.match(await tab.message(), /WebGL ?2/);
  await tab.screenshot("ship-no-webgl");
});

test("a zip has the game's own page, with the files beside it", async (t) => {
  const own = game({
    "web/index.html": `<!doctype html><link rel="stylesheet" href="look/style.css">
      <div id="copra"></div><h1>{{title}}</h1>{{copra}}`,
    "web/look/style.css": "body { margin: 0 } #copra { width: 160px; height: 90px }",
  });
  const [zip, unpacked] = [join(project(), "game.zip"), project()];
  await copra("bundle", own, "--web", "--debug", "-o", zip);
  await run("python3", ["-m", "zipfile", "--extract", zip, unpacked]);
  const tab = await open(t, (await serve(t, unpacked)).url, { device: SMALL });
  const picture = await tab.screenshot("ship-own-page");
  assert.deepEqual([picture.at(155, 85), picture.at(165, 85)], [RED, [255, 255, 255]]);
  assert.equal(await tab.page.textContent("h1"), "game");
  assert.deepEqual(tab.errors, []);
});

test("a scene file runs by itself for the frames that it is given", async (t) => {
  const server = await runGame(t, join(GAME, "assets/second.toml"), ["--frames", "7"]);
  const tab = await open(t, server.url, { device: SMALL, wait: false });
  assert.equal(await server.exited, 0, server.lines.join("\n"));
  assert.equal(await tab.page.evaluate(() => globalThis.copra.frame), 7);
  await shows(tab, GREEN);
});

test("under --watch a scene, an image and a script change in the running game", async (t) => {
  const folder = game();
  const server = await runGame(t, folder, ["--watch"]);
  const printed = (text) =>
    until(
      () => server.lines.some((line) => line.includes(text)),
      () => `${text} in ${server.lines.join("\n")}`,
    );
  const tab = await open(t, server.url, { device: SMALL });
  await press(tab, "a");
  await printed("one 1");

  edit(folder, "assets/first.toml", String(RED), String(GREEN));
  await shows(tab, GREEN);
  // The scene names a file before that is there.
  const sprite = "{ type = 'sprite', image = 'new.png' }";
  const node = `[[nodes]]\nposition = [400, 225]\nscale = 4\ncomponents = [${sprite}]`;
  writeFileSync(join(folder, "assets/first.toml"), scene(GREEN, node));
  await printed("new.png: no such file");
  writeFileSync(join(folder, "assets/new.png"), solidPng(RED));
  await shows(tab, RED);
  writeFileSync(join(folder, "assets/new.png"), solidPng([0, 0, 255]));
  await shows(tab, [0, 0, 255]);

  edit(folder, "scripts/game.ts", '"one"', '"two" +');
  const problems = tab.page.locator("#copra-problems");
  assert.match(await problems.textContent(), /scripts\/game\.ts:6/);
  await tab.screenshot("ship-compile-error");
  edit(folder, "scripts/game.ts", '"two" +', '"two"');
  await tab.line("reloaded scripts");
  await problems.waitFor({ state: "detached" });
  await press(tab, "a");
  await tab.line("two 2");

  // The config is read only at the start.
  writeFileSync(join(folder, "config.toml"), `${CONFIG}[window]\ntitle = 'Again'`);
  await tab.page.waitForFunction(() => document.title === "Again");
  await tab.started();
  await press(tab, "a");
  await tab.line("two 1");
});

test("a new game in Rust is rebuilt under --watch, and its errors and panics are shown", async (t) => {
  const folder = await rustProject("counter");
  for (const file of readdirSync(join(folder, "assets"))) rmSync(join(folder, "assets", file));
  writeFileSync(join(folder, "assets/main.toml"), scene(RED));
  writeFileSync(
    join(folder, "src/lib.rs"),
    `use copra::prelude::*;
    #[derive(Default, Properties)]
    struct Counter { clicks: u32 }
    impl Game for Counter {
        fn update(&mut self, cx: &Cx) -> Result {
            if cx.input().clicked() {
                self.clicks += 1;
                cx.info(format!("one {}", self.clicks));
            }
            Ok(())
        }
    }
    copra::export_game!(Counter);`,
  );
  const server = await runGame(t, folder, ["--watch"], SHARED_BUILD);
  const tab = await open(t, server.url, { device: SMALL });
  const click = () => tab.page.mouse.click(200, 200);
  await click();
  await tab.line("one 1");

  edit(folder, "src/lib.rs", '"one {}", self.clicks', '"two {}", self.clacks');
  const problems = tab.page.locator("#copra-problems");
  assert.match(await problems.textContent(), /no field `clacks`[^]*src\/lib\.rs:8/);
  await tab.screenshot("ship-rust-error");
  edit(folder, "src/lib.rs", "self.clacks", "[1, 2, 3][self.clicks as usize] - 1");
  await tab.line("reloaded counter");
  await problems.waitFor({ state: "detached" });
  await click();
  await tab.line("two 2");

  await click();
  assert.match(await tab.message(), /src\/lib\.rs:8[^]*index out of bounds/);
  await until(() => server.lines.some((line) => /^error: .*src\/lib\.rs:8/.test(line)));
  await tab.screenshot("ship-panic");
  const loaded = tab.page.waitForEvent("load");
  edit(folder, "src/lib.rs", "[1, 2, 3]", "[7, 8, 9]");
  await loaded;
  await tab.started();
  await click();
  await tab.line("two 7");
});

test("a stranger's plugin is built from its source, or is dropped in as its module", async (t) => {
  const folder = await rustProject("twinkles", "--plugin", "component");
  writeFileSync(join(folder, "web.js"), "export default () => void console.log('its script');");
  const [env, plugins] = [{ ...process.env, ...SHARED_BUILD }, project()];
  await run("cargo", ["build"], { cwd: folder, env });
  // The folder that it is built in has other tests' plugins too.
  const take = (name) =>
    copyFileSync(join(SHARED_BUILD.CARGO_TARGET_DIR, "debug", name), join(plugins, name));
  ["libcopra_plugin_twinkles.so", "libcopra_plugin_twinkles.d"].forEach(take);
  const flags = ["--plugins", plugins];
  const playDemo = async () => {
    const server = await runGame(t, join(folder, "demo/scene.toml"), flags, SHARED_BUILD);
    const tab = await open(t, server.url, { device: SMALL });
    await tab.line("its script");
    const picture = await tab.screenshot("ship-plugin");
    assert.deepEqual(picture.at(140, 112), [0xff, 0xd0, 0x40]);
    return server.lines.join("\n");
  };
  assert.match(await playDemo(), /building the plugin "twinkles"/);

  // These flags are for this machine, and would break a build for a browser.
  const RUSTFLAGS = "-C target-cpu=native -C link-arg=-fuse-ld=gold";
  await run(COPRA, ["module", folder, "-o", plugins], { env: { ...env, RUSTFLAGS } });
  const module = readFileSync(join(plugins, "copra_plugin_twinkles.wasm"));
  assert.ok(![folder, ROOT, ".cargo/registry"].some((path) => module.includes(path)));
  assert.doesNotMatch(await playDemo(), /building/);
});

test("a module that was built for 1.1 still plays", async (t) => {
  const [folder, plugins] = [await rustProject("beacon", "--plugin", "component"), project()];
  const sample = (name) => join(ROOT, "tests/compat/1.1/samples", name);
  // A game is exported from the desktop's libraries, so the plugin needs one of those too.
  copyFileSync(sample("beacon.rs"), join(folder, "src/lib.rs"));
  await run("cargo", ["build"], { cwd: folder, env: { ...process.env, ...SHARED_BUILD } });
  const [library, module] = ["libcopra_plugin_beacon.so", "copra_plugin_beacon.wasm"];
  copyFileSync(join(SHARED_BUILD.CARGO_TARGET_DIR, "debug", library), join(plugins, library));
  copyFileSync(sample(module), join(plugins, module));
  const game = project({
    "scene.toml": `format = 1
design_size = [${SMALL.viewport.width}, ${SMALL.viewport.height}]
nodes = [{ rotation = 30, components = [{ type = "beacon", words = "side" }] }]`,
  });

  const server = await runGame(t, join(game, "scene.toml"), ["--plugins", plugins]);
  const tab = await open(t, server.url, { device: SMALL });
  await tab.line("SIDE 50.0");
  await tab.frames();
  const picture = await tab.screenshot("ship-frozen-module");
  const row = [45, 55].map((x) => picture.at(x, SMALL.viewport.height - 5));
  assert.deepEqual(row, [
    [0, 255, 0],
    [0, 0, 0],
  ]);
  assert.doesNotMatch(server.lines.join("\n"), /building the plugin "beacon"/);
});
