// Saved data, gamepads and languages in a browser. sound.test.mjs has the sound.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copra, exportGame, project, runGame, serve, until } from "./browser.mjs";
import { REMOTE, TINY, remote, setHidden, visit } from "./remote.mjs";

const SAVE = "user://saves/1.txt";

/** Another tab of the same player. */
function again(t, tab, url = tab.page.url(), options = {}) {
  return visit(t, url, { context: tab.page.context(), ...options });
}

async function save(tab, text) {
  await tab.call("storage", "set", "best", text);
  await tab.call("userFiles", "write", SAVE, text);
}

async function saved(tab) {
  const isThere = await tab.call("userFiles", "exists", SAVE);
  const file = isThere ? await tab.call("assets", "readText", SAVE) : null;
  return [(await tab.call("storage", "get", "best")) ?? null, file];
}

test("values and files last until the next visit, in format 1", async (t) => {
  const first = await remote(t);
  assert.deepEqual(await saved(first), [null, null]);
  await save(first, "猫\u0000🐈");
  await first.call("userFiles", "write", "user://gone.txt", "");
  await first.call("userFiles", "remove", "user://gone.txt");
  const stored = await first.page.evaluate(() => Object.entries(localStorage));
  const file = { format: 1, values: { best: "猫\u0000🐈" } };
  assert.deepEqual(
    stored.map(([key, text]) => [key, JSON.parse(text)]),
    [["copra:remote:some/game//storage.json", file]],
  );
  const url = first.page.url();
  await first.page.close();
  const second = await again(t, first, `${url}index.html?from=link`);
  assert.deepEqual(await saved(second), ["猫\u0000🐈", "猫\u0000🐈"]);
  assert.deepEqual(await second.call("userFiles", "list", "user://"), ["user://saves/"]);
});

/** As a browser does to a page that closes. */
function dropTransactions() {
  IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
}

for (const [how, script] of [
  ["is kept", undefined],
  ["is kept even if the database drops it", dropTransactions],
]) {
  test(`what a game saves as its page closes ${how}`, async (t) => {
    const first = await remote(t, { script });
    await first.call("game", "saveAtEnd");
    const url = first.page.url();
    await first.page.goto("about:blank");
    const second = await again(t, first, url);
    assert.equal(await second.call("storage", "get", "last"), "value");
    assert.equal(await second.call("assets", "readText", "user://last.txt"), "file");
    await second.page.waitForFunction(() => localStorage.length === 1);
  });
}

test("two tabs keep each other's keys and files", async (t) => {
  const first = await remote(t);
  const second = await again(t, first);
  await second.call("storage", "keys");
  await save(first, "first");
  await second.page.waitForFunction(() => localStorage.length);
  await second.call("storage", "set", "other", 2);
  await second.call("userFiles", "write", "user://saves/2.txt", "second");
  const third = await again(t, first);
  assert.deepEqual(await third.call("storage", "keys"), ["best", "other"]);
  assert.equal((await third.call("userFiles", "list", "user://saves")).length, 2);
});

test("a key comes back that another tab has saved over without seeing it", async (t) => {
  const first = await remote(t);
  const second = await again(t, first);
  await first.call("storage", "set", "old", 1);
  await second.page.waitForFunction(() => localStorage.length);
  await second.page.evaluate(() => {
    const saveOver = ({ key, oldValue, newValue }) => {
      if (!newValue.includes("best")) return;
      removeEventListener("storage", saveOver);
      localStorage.setItem(key, oldValue.replace('"old": 1', '"old": 2'));
    };
    addEventListener("storage", saveOver);
  });
  await first.call("storage", "set", "best", 9);
  const values = () => JSON.parse(Object.values(localStorage)[0]).values;
  await until(async () => {
    const { old, best } = await second.page.evaluate(values);
    return old === 2 && best === 9;
  });
});

test("games in two folders are apart, but a portal's new upload is the same game", async (t) => {
  const site = await exportGame(REMOTE);
  const folders = ["one/", "two/", "html/1234567-890/", "html/7654321/remote-1.1/"];
  const copies = (name) => folders.map((it) => [it + name, readFileSync(join(site, name))]);
  const pages = Object.fromEntries(readdirSync(site).flatMap(copies));
  const { url } = await serve(t, site, { pages });
  const [one, two, upload, update] = folders.map((it) => `${url}${it}index.html`);
  const first = await visit(t, one);
  await save(first, "one");
  assert.deepEqual(await saved(await again(t, first, two)), [null, null]);
  const uploaded = await again(t, first, upload);
  assert.deepEqual(await saved(uploaded), [null, null]);
  await save(uploaded, "portal");
  assert.deepEqual(await saved(await again(t, first, update)), ["portal", "portal"]);
});

/** As in a frame from another site, when the player blocks its cookies. */
function refuseStorage() {
  for (const name of ["localStorage", "indexedDB"]) {
    Object.defineProperty(globalThis, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

test("where storing is refused, the game keeps its data and is told once", async (t) => {
  const tab = await remote(t, { script: refuseStorage });
  await save(tab, "old");
  assert.match((await tab.event("storage_problem")).message, /storage\.json.*refuses.*allow/);
  assert.match((await tab.event("storage_problem")).message, /user:\/\/.*refuses.*allow/);
  await save(tab, "new");
  await setHidden(tab, true);
  await setHidden(tab, false);
  await assert.rejects(tab.call("storage", "flush"), /refuses/);
  assert.deepEqual(await saved(tab), ["new", "new"]);
  assert.equal(tab.countOf("storage_problem"), 2);
});

test("a game hears that its page is hidden, though no more frames come", async (t) => {
  const tab = await remote(t);
  await tab.page.evaluate(() => {
    const last = new Promise(requestAnimationFrame);
    globalThis.requestAnimationFrame = () => 1;
    return last.then(() => new Promise((done) => setTimeout(done)));
  });
  await setHidden(tab, true);
  assert.deepEqual(await tab.event("focus_changed"), { focused: false });
});

async function remoteWithSmallQuota(t) {
  const { url } = await serve(t, await exportGame(REMOTE));
  // It has room for a full localStorage, which Chromium seems to count even after it is cleared.
  const quota = { origin: new URL(url).origin, quotaSize: 16_000_000 };
  const prepare = (tab) => tab.devtools("Storage.overrideQuotaForOrigin", quota);
  return visit(t, url, { prepare });
}

test("a full quota is a problem, and the data is stored once there is room", async (t) => {
  const tab = await remoteWithSmallQuota(t);
  await tab.page.evaluate(() => {
    for (let size = 1 << 23; size; size >>= 1) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await tab.call("game", "fill", "user://large", 20_000_000);
  assert.match((await tab.event("storage_problem")).message, /user:\/\/.*is full/);
  await save(tab, "kept");
  assert.match((await tab.event("storage_problem")).message, /storage\.json.*is full/);
  await tab.page.evaluate(() => localStorage.clear());
  await tab.call("storage", "flush");
  await tab.call("userFiles", "remove", "user://large");
  assert.deepEqual(await saved(await again(t, tab)), ["kept", "kept"]);
});

/** The names of the files that are in the database. */
async function storedNames() {
  const resultOf = (it) => new Promise((done) => (it.onsuccess = () => done(it.result)));
  const [{ name }] = await indexedDB.databases();
  const database = await resultOf(indexedDB.open(name));
  return resultOf(database.transaction("files").objectStore("files").getAllKeys());
}

test("a file over the quota lets others be stored, and only removals wait for it", async (t) => {
  const tab = await remoteWithSmallQuota(t);
  const storesOnly = (name) =>
    until(async () => (await tab.page.evaluate(storedNames)).join() === name);
  await tab.call("userFiles", "write", "user://old.txt", "old");
  await storesOnly("old.txt");
  await tab.call("game", "fill", "user://large", 20_000_000);
  assert.match((await tab.event("storage_problem")).message, /user:\/\/.*is full/);
  await tab.call("userFiles", "remove", "user://old.txt");
  await tab.call("userFiles", "write", SAVE, "kept");
  await storesOnly("old.txt,saves/1.txt");
  await tab.call("userFiles", "remove", "user://large");
  await storesOnly("saves/1.txt");
  assert.deepEqual(await saved(await again(t, tab)), [null, "kept"]);
  assert.equal(tab.countOf("storage_problem"), 1);
});

/** The database refuses the first transactions that write, and counts those that it then stores. */
function refuseTwice() {
  const { commit } = IDBTransaction.prototype;
  let refusals = 2;
  globalThis.storedCount = 0;
  IDBTransaction.prototype.commit = function () {
    if (refusals-- > 0) return this.abort();
    this.addEventListener("complete", () => globalThis.storedCount++);
    commit.call(this);
  };
}

test("a file that was refused is stored later, though the game writes no more", async (t) => {
  const tab = await remote(t, { script: refuseTwice });
  await tab.call("userFiles", "write", SAVE, "kept");
  assert.match((await tab.event("storage_problem")).message, /user:\/\/.*refuses/);
  await until(() => tab.page.evaluate(() => globalThis.storedCount));
  assert.equal(tab.countOf("storage_problem"), 1);
  assert.deepEqual(await saved(await again(t, tab)), [null, "kept"]);
});

test("damaged data is set aside, and newer data is left as it is", async (t) => {
  const key = "copra:remote:some/game//storage.json";
  const stored = (tab, name) => tab.page.evaluate((it) => localStorage.getItem(it), name);
  const first = await remote(t, { script: `localStorage["${key}"] = "{"` });
  await first.call("storage", "set", "best", 1);
  assert.match((await first.event("storage_problem")).message, /damaged.*damaged-1/);
  assert.equal(await stored(first, `${key}.damaged-1`), "{");
  assert.equal(first.countOf("storage_problem"), 1);
  const second = await remote(t, { script: `localStorage["${key}"] = '{"format":2}'` });
  await assert.rejects(second.call("storage", "set", "best", 1), /has format 2/);
  assert.equal(await stored(second, key), '{"format":2}');
});

function mockPads() {
  const pads = (globalThis.pads = [null, null, null, null]);
  const effects = (globalThis.effects = []);
  navigator.getGamepads = () => pads;
  globalThis.plug = (index, id, mapping = "standard") => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const motors = {
      playEffect: async (kind, effect) => effects.push([index, kind, effect]),
      reset: async () => effects.push([index, "reset"]),
    };
    const vibrationActuator = mapping ? motors : null;
    const axes = mapping ? [0, 0, 0, 0] : [1, 0, -1];
    pads[index] = { index, id, mapping, connected: true, buttons, axes, vibrationActuator };
  };
}

const SONY = "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)";

test("pads are plugged in and out, read by the standard mapping, and rumble", async (t) => {
  const tab = await remote(t, { script: mockPads });
  await tab.page.evaluate((id) => {
    globalThis.plug(0, id);
    globalThis.plug(2, "057e-2009-Pro Controller", "");
  }, SONY);
  await tab.event("pad_connected");
  const listed = (it) => [it.pad, it.name, it.style, it.canRumble];
  assert.deepEqual((await tab.call("pads", "connected")).map(listed), [
    [1, "Wireless Controller", "playstation", true],
    [3, "Pro Controller", "nintendo", false],
  ]);

  await tab.page.evaluate(() => {
    const [pad] = globalThis.pads;
    pad.axes = [0, -1, 1, 0];
    pad.buttons[2] = pad.buttons[7] = pad.buttons[13] = { pressed: true, value: 1 };
    pad.buttons[6] = { pressed: true, value: 0.525 };
  });
  for (const key of ["pad_west", "pad_right_trigger", "pad_down"]) {
    assert.deepEqual(await tab.event("pad_pressed"), { pad: 1, player: 1, key });
  }
  const read = async (method, pad) => {
    const pair = await tab.call("pads", method, pad);
    return pair.map((it) => Math.round(100 * it) + 0);
  };
  assert.deepEqual(await read("leftStick", 1), [0, 100]);
  assert.deepEqual(await read("rightStick", 1), [100, 0]);
  assert.deepEqual(await read("triggers", 1), [50, 100]);
  assert.deepEqual(await read("leftStick", 3), [100, 0]);
  assert.deepEqual(await read("rightStick", 3), [0, 0]);

  await tab.call("pads", "rumble", 1, 1, 0, 60);
  await tab.call("pads", "rumble", 3, 1, 0, 60);
  await tab.page.waitForFunction(() => globalThis.effects.length > 1);
  await setHidden(tab, true);
  const effects = await tab.page.evaluate(() => globalThis.effects);
  const effect = [0, "dual-rumble", { duration: 5000, strongMagnitude: 1, weakMagnitude: 0 }];
  assert.deepEqual([effects[0], effects[1], effects.at(-1)], [effect, effect, [0, "reset"]]);
  await setHidden(tab, false);

  await tab.page.evaluate(() =>
    globalThis.plug(0, "Xbox 360 Controller (XInput STANDARD GAMEPAD)"),
  );
  assert.equal((await tab.event("pad_disconnected")).name, "Wireless Controller");
  assert.equal(await tab.call("pads", "down", 1, "pad_west"), false);
  await tab.page.evaluate(() => (globalThis.pads[2] = null));
  assert.equal((await tab.event("pad_disconnected")).pad, 3);
  assert.deepEqual((await tab.call("pads", "connected")).map(listed), [
    [1, "Xbox 360 Controller", "xbox", true],
  ]);
});

test("a permissions policy against pads does not stop the game", async (t) => {
  const before = (_, reply) => reply.setHeader("permissions-policy", "gamepad=()");
  const tab = await remote(t, { before });
  assert.deepEqual(await tab.call("pads", "connected"), []);
  assert.equal(tab.lines.filter((line) => line.includes("no gamepads")).length, 1);
});

test("the game starts in the first of the browser's languages that it has", async (t) => {
  const german = await remote(t, { device: { ...TINY, locale: "de-AT" } });
  assert.equal(await german.call("locale", "format", "play"), "Spielen");
  const script = 'Object.defineProperty(navigator, "languages", { value: ["fi", "zh-HK", "de"] })';
  assert.equal(await (await remote(t, { script })).call("locale", "language"), "zh-TW");
});

test("what the browser's devices told the game replays on a desktop", async (t) => {
  const recording = join(project(), "a.jsonl");
  const run = await runGame(t, REMOTE, ["--record", recording]);
  const script = `(${refuseStorage})(); (${mockPads})(); plug(0, "${SONY}")`;
  const tab = await visit(t, run.url, { script, device: { ...TINY, locale: "de" } });
  await tab.page.keyboard.press("a");
  await tab.call("audio", "play", "level.wav");
  await tab.call("locale", "language");
  await save(tab, "lost");
  const events = ["sound_finished", "storage_problem", "storage_problem", "pad_connected"];
  for (const name of events) await tab.event(name);
  const last = await tab.page.evaluate(() => globalThis.copra.frame);
  await until(() => readFileSync(recording, "utf8").includes(`{"frame":${last + 1},`));
  await tab.page.close();
  const flags = ["--headless", "--set", "render.backend=noop", "--frames", `${last + 1}`];
  const { stderr } = await copra("run", REMOTE, "--replay", recording, ...flags);
  const heard = (lines) => lines.flatMap((line) => /heard .*/.exec(line) ?? []);
  assert.deepEqual(heard(stderr.split("\n")), heard(tab.lines));
});
