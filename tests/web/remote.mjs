// A game that calls its plugins when a test tells it to, and writes their events to the console.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, exportGame, open, project, serve, until } from "./browser.mjs";

const CLIP_RATE = 44_100;
/** A whole number of its waves fit in a second. */
const HERTZ = 441;

/** A mono WAV file whose samples are a function of the time in seconds. */
function wav(seconds, sampleAt) {
  const length = 2 * Math.round(seconds * CLIP_RATE);
  const file = Buffer.alloc(44 + length);
  file.write("RIFF....WAVEfmt ");
  file.write("data", 36);
  const numbers = [16, 0x1_0001, CLIP_RATE, 2 * CLIP_RATE, 0x10_0002];
  numbers.forEach((number, index) => file.writeUInt32LE(number, 16 + 4 * index));
  file.writeUInt32LE(36 + length, 4);
  file.writeUInt32LE(length, 40);
  for (let at = 0; at < length; at += 2) {
    file.writeInt16LE(Math.round(32_768 * sampleAt(at / 2 / CLIP_RATE)), 44 + at);
  }
  return file;
}

export const tone = (seconds) => 0.5 * Math.sin(2 * Math.PI * HERTZ * seconds);
export const LONG_MUSIC = wav(12, tone);

const CONFIG = `
game.id = "remote"
display.design_size = [64, 64]
plugins.disable = ["font", "label", "ui"]`;

const SCRIPT = `
import { Game, assets, audio, events, game, locale, pads, property, storage, userFiles } from "copra";

const HEARD = [
  "focus_changed", "sound_finished", "storage_problem", "pad_connected", "pad_disconnected", "pad_pressed", "pad_released",
];

@game
export class Remote extends Game {
  /** So that a recording's state depends on what the plugins say. */
  @property history = "";
  savesAtEnd = false;

  start() {
    const all = { assets, audio, locale, pads, storage, userFiles, game: this };
    for (const name of HEARD) events.on(name, (data: unknown) => this.say(name, data));
    events.on("page_message", ({ name, arguments: [object, method, ...values] }) => {
      try {
        this.say(name, { value: all[object][method](...values) });
      } catch (error) {
        this.say(name, { error: String(error) });
      }
    });
  }

  say(name: string, data: unknown) {
    this.history += name + JSON.stringify(data);
    console.log("heard " + name + " " + JSON.stringify(data));
  }

  fill(path: string, size: number) {
    userFiles.write(path, new Uint8Array(size).map((_, at) => Math.sin(at) * 1e9));
  }

  saveAtEnd() {
    this.savesAtEnd = true;
  }

  stop() {
    if (!this.savesAtEnd) return;
    storage.set("last", "value");
    userFiles.write("user://last.txt", "file");
  }
}`;

/** A quarter of a second of 440 Hz each. */
export const COMPRESSED = ["short.ogg", "short.mp3", "short.flac"];
const TONES = join(ROOT, "plugins/audio/tests/audio/tones");

export const REMOTE = project({
  ...Object.fromEntries(COMPRESSED.map((it) => [`assets/${it}`, readFileSync(join(TONES, it))])),
  "config.toml": CONFIG,
  "scripts/game.ts": SCRIPT,
  "assets/tone.wav": wav(1, tone),
  "assets/level.wav": wav(0.1, () => 0.25),
  "assets/long.wav": LONG_MUSIC,
  "assets/locales/en.ftl": "play = Play\n",
  "assets/locales/de.ftl": "play = Spielen\n",
  "assets/locales/zh-TW.ftl": "play = 開始\n",
});

export const TINY = { viewport: { width: 64, height: 64 } };

/**
 * Gives a tab two methods. `call(object, method, ...values)` has the game do that, and gives the
 * result. `event(name)` waits for the next event of that name, and gives its data.
 */
export function control(t, tab) {
  let calls = 0;
  const counts = {};
  const all = (name) => tab.lines.flatMap((it) => it.split(`heard ${name} `).slice(1));
  tab.event = async (name) => {
    const index = (counts[name] = (counts[name] ?? -1) + 1);
    const describe = () => `${name} among:\n${tab.lines.join("\n")}`;
    return JSON.parse(
      await until(() => assert.deepEqual(tab.errors, []) ?? all(name)[index], describe),
    );
  };
  tab.countOf = (name) => all(name).length;
  tab.call = async (...values) => {
    const name = `call${++calls}`;
    // Playwright's `evaluate` would count as a gesture.
    const expression = `copra.send(...${JSON.stringify([name, ...values])})`;
    await tab.devtools("Runtime.evaluate", { expression });
    const { value, error } = await tab.event(name);
    if (error) throw new Error(error);
    return value;
  };
  t.after(() => assert.deepEqual(tab.errors, []));
  return tab;
}

/** Opens the game without a gesture. `options.script` runs in the page before it. */
export async function visit(t, url, { script, ...options } = {}) {
  const prepare = async (tab) => {
    if (script) await tab.page.addInitScript(script);
    await options.prepare?.(tab);
  };
  const tab = await open(t, url, { device: TINY, ...options, prepare, wait: false });
  const expression = "Promise.race([copra.started, copra.ended])";
  await tab.devtools("Runtime.evaluate", { expression, awaitPromise: true });
  return control(t, tab);
}

export async function remote(t, options = {}) {
  const { url } = await serve(t, await exportGame(REMOTE), options);
  return visit(t, url, options);
}

/** Headless Chromium never hides a tab, so this tells the page what a browser would. */
export function setHidden(tab, hidden) {
  return tab.page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, hidden);
}
