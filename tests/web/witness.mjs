// Plays the game in `witness`, which writes each event that it hears to the console.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT, exportGame, open, project, serve } from "./browser.mjs";

/** The middles of its text fields, in CSS pixels on `DESKTOP`. */
export const LINE = [200, 60];
export const SECRET = [200, 140];
export const NOTES = [200, 460];
/** A place with no field. */
export const BLANK = [700, 300];

/** A page on which the game is one thing among others. */
const ARTICLE = `<!doctype html><meta charset="utf-8"><title>An article</title>
  <link rel="icon" href="data:,own"><body style="margin: 0; height: 3000px">
  <div id="copra" style="width: 480px; height: 270px; margin: 50px"></div><input id="comment">`;

export const WITNESS = project();
cpSync(join(ROOT, "tests/web/witness"), WITNESS, { recursive: true });

/** Serves the game as `index.html`, and in the middle of `article.html`. */
export async function serveWitness(t, flags) {
  const site = await exportGame(WITNESS, flags);
  const pages = {};
  const server = await serve(t, site, { pages });
  const index = await (await fetch(server.url)).text();
  const start = index.slice(index.indexOf("<style>", index.indexOf("<body>")));
  pages["article.html"] = ARTICLE + start;
  return { ...server, pages };
}

/**
 * Gives a tab the method `heard(...names)`. That waits for the game to take its input, and gives
 * the events of those names since the last call, each with its `name` as `event`.
 */
export function listenTo(t, tab) {
  let read = 0;
  tab.heard = async (...names) => {
    await tab.frames();
    const lines = tab.lines.slice(read, (read = tab.lines.length));
    const found = lines.map((line) => /heard (\w+) (.*)$/s.exec(line)).filter(Boolean);
    const wanted = found.filter(([, name]) => names.includes(name));
    return wanted.map(([, event, data]) => ({ event, ...JSON.parse(data) }));
  };
  t.after(() => assert.deepEqual(tab.errors, []));
  return tab;
}

export async function witness(t, { page = "", ...options } = {}) {
  const { url } = await serveWitness(t, options.flags);
  return listenTo(t, await open(t, url + page, options));
}

/** Each event as one short text, of its name and some of its keys. */
export function brief(events, ...keys) {
  const shown = (value) => (value?.x === undefined ? value : [value.x, value.y].map(Math.round));
  const values = (it) => keys.filter((key) => key in it).map((key) => shown(it[key]));
  return events.map((it) => [it.event, ...values(it)].join(" "));
}

/** Has the page note each event of a name that nothing has cancelled. Gives a reader of them. */
export async function leftToBrowser(tab, name) {
  await tab.game.evaluate((type) => {
    globalThis.left = [];
    addEventListener(type, (it) => it.defaultPrevented || globalThis.left.push(it.key ?? type));
  }, name);
  return () => tab.game.evaluate(() => globalThis.left.splice(0));
}
