// Keys, the mouse and fingers, sent as the browser's own input.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE_SIDEWAYS, open, until } from "./browser.mjs";
import { BLANK, brief, leftToBrowser, listenTo, serveWitness, witness } from "./witness.mjs";

const POINTER = ["pointer_down", "pointer_move", "pointer_up", "pointer_cancel"];
const [ALT, CONTROL, META] = [1, 2, 4];

/** Presses a key as a keyboard of any layout does, and lets it go unless it `stays`. */
async function press(tab, code, key, { stays = false, ...more } = {}) {
  await tab.devtools("Input.dispatchKeyEvent", { type: "keyDown", code, key, ...more });
  if (!stays) await tab.devtools("Input.dispatchKeyEvent", { type: "keyUp", code, key, ...more });
}

test("keys arrive with their places, repeats, modifiers and text", async (t) => {
  const tab = await witness(t);
  const { keyboard } = tab.page;
  for (const step of ["down", "down", "up"]) await keyboard[step]("a");
  assert.deepEqual(
    brief(await tab.heard("key_down", "key_up", "text_input"), "key", "repeat", "text"),
    ["key_down a false", "text_input a", "key_down a true", "text_input a", "key_up a"],
  );

  const names = {
    ArrowLeft: "left",
    BracketRight: "right_bracket",
    ShiftRight: "right_shift",
    MetaLeft: "left_super",
    Digit8: "8",
    Numpad7: "numpad_7",
    NumpadEnter: "numpad_enter",
    PageDown: "page_down",
    F10: "f10",
    Space: "space",
  };
  for (const code of Object.keys(names)) await keyboard.press(code);
  assert.deepEqual(
    (await tab.heard("key_down")).map(({ key }) => key),
    Object.values(names),
  );

  await keyboard.press("Control+Shift+KeyK");
  const [shortcut, ...typed] = (await tab.heard("key_down", "text_input")).slice(2);
  assert.deepEqual([shortcut.key, shortcut.logical, typed], ["k", "k", []]);
  const held = Object.keys(shortcut.modifiers).filter((name) => shortcut.modifiers[name]);
  assert.deepEqual(held.toSorted(), ["command", "control", "shift"]);
});

test("a key means what it types under the player's layout", async (t) => {
  const tab = await witness(t);
  await press(tab, "KeyW", "z");
  await press(tab, "KeyZ", "я", { modifiers: CONTROL });
  await press(tab, "CapsLock", "Escape");
  await press(tab, "Numpad4", "ArrowLeft");
  await press(tab, "Digit8", "8");
  assert.deepEqual(brief(await tab.heard("key_down", "key_name"), "key", "logical", "name"), [
    "key_down w z",
    "key_down z z",
    "key_down caps_lock escape",
    "key_down numpad_4 left",
    "key_down 8 8",
    "key_name Z",
  ]);
});

test("on a Mac, Command makes the shortcuts, leaves no key stuck, and Option types", async (t) => {
  const prepare = ({ page }) =>
    page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  const tab = await witness(t, { prepare });
  await tab.page.keyboard.down("Meta");
  for (const _ of [1, 2]) await press(tab, "KeyZ", "z", { modifiers: META, stays: true });
  await tab.page.keyboard.up("Meta");
  const heard = (await tab.heard("key_down", "key_up")).filter(({ key }) => key === "z");
  assert.deepEqual(brief(heard), ["key_down", "key_up", "key_down", "key_up"]);
  assert.deepEqual([heard[0].modifiers.command, heard[0].modifiers.control], [true, false]);
  await press(tab, "KeyS", "ß", { modifiers: ALT });
  assert.deepEqual(brief(await tab.heard("key_down", "text_input"), "logical", "text"), [
    "key_down s",
    "text_input ß",
  ]);
});

test("the game's keys do not scroll the page, and the browser keeps its shortcuts", async (t) => {
  const tab = await witness(t, { page: "article.html" });
  const left = await leftToBrowser(tab, "keydown");
  for (const key of ["ArrowDown", "Space", "PageDown", "End", "Tab", "/", "Backspace", "F3"]) {
    await tab.page.keyboard.press(key);
    // These move the game's focus into a field.
    if (key === "ArrowDown" || key === "Tab") await tab.page.mouse.click(500, 300);
    await tab.frames();
  }
  assert.deepEqual(await left(), []);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
  for (const key of ["F12", "Control+f", "Control+Equal", "Control+a"])
    await tab.page.keyboard.press(key);
  assert.deepEqual(
    (await left()).filter((key) => key !== "Control"),
    ["F12", "f", "="],
  );
});

test("the page's own field keeps its keys, and Escape and Tab lead there", async (t) => {
  const tab = await witness(t, { page: "article.html" });
  const { keyboard, mouse } = tab.page;
  await keyboard.down("d");
  await keyboard.press("Escape");
  await keyboard.press("Tab");
  await keyboard.up("d");
  await keyboard.type("a b");
  assert.equal(await tab.page.inputValue("#comment"), "a b");
  assert.deepEqual(
    brief(await tab.heard("key_down", "key_up", "focus_changed"), "key", "focused"),
    ["key_down d", "key_down escape", "key_up escape", "focus_changed false", "key_up d"],
  );

  // A reader can scroll past the game, until they click it.
  await mouse.move(400, 250);
  await mouse.wheel(0, 30);
  await until(() => tab.page.evaluate(() => scrollY === 30));
  await mouse.click(400, 250);
  await mouse.wheel(0, 100);
  await keyboard.press("x");
  const heard = await tab.heard("wheel", "focus_changed", "key_down");
  assert.deepEqual(brief(heard, "focused", "delta", "key"), [
    "focus_changed true",
    "wheel 0,-1",
    "key_down x",
  ]);
  assert.equal(await tab.page.evaluate(() => scrollY), 30);
});

test("in another site's frame the game takes the keys once it is clicked", async (t) => {
  const [game, portal] = [await serveWitness(t), await serveWitness(t)];
  portal.pages["portal.html"] = `<!doctype html><input id="search"><script>search.focus()</script>
    <iframe src="${game.url}" style="position: absolute; left: 0; top: 100px; border: 0" width="480" height="270"></iframe>`;
  const tab = listenTo(t, await open(t, `${portal.url}portal.html`, { wait: false }));
  tab.game = await until(() => tab.page.frame({ url: game.url }));
  await tab.started();
  await tab.page.keyboard.type("a");
  await tab.page.mouse.click(400, 235);
  await tab.page.keyboard.type("b");
  const heard = await tab.heard("key_down", "pointer_down", "focus_changed");
  assert.deepEqual(brief(heard, "key", "position"), ["pointer_down 800,270", "key_down b"]);
  assert.equal(await tab.page.inputValue("#search"), "a");

  // Such a frame has no full screen unless it is allowed one, and the game must learn of that.
  await tab.page.keyboard.press("1");
  await tab.line('heard fullscreen_changed {"fullscreen":false}');
});

test("a drag goes on outside the canvas, with any buttons and no menu", async (t) => {
  const tab = await witness(t, { page: "article.html" });
  const { mouse } = tab.page;
  const menus = await leftToBrowser(tab, "contextmenu");
  await mouse.move(450, 185);
  await tab.heard();
  await mouse.down();
  await mouse.down({ button: "right" });
  await mouse.up({ button: "right" });
  await mouse.move(630, 185);
  await mouse.up();
  assert.deepEqual(brief(await tab.heard(...POINTER), "button", "position"), [
    "pointer_down mouse_left 800,270",
    "pointer_down mouse_right 800,270",
    "pointer_up mouse_right 800,270",
    "pointer_move mouse_left 1160,270",
    "pointer_up mouse_left 1160,270",
  ]);
  assert.deepEqual(await menus(), []);

  // A drag that began on the page presses nothing.
  await mouse.move(700, 185);
  await mouse.down();
  await mouse.move(450, 185);
  await mouse.up();
  assert.deepEqual(await tab.heard("pointer_down", "pointer_up"), []);
});

test("fingers are told apart, and cancelled, and none zooms, scrolls or clicks", async (t) => {
  const device = { ...PHONE_SIDEWAYS, ...DESKTOP, deviceScaleFactor: 1 };
  const tab = await witness(t, { device });
  const clicks = await leftToBrowser(tab, "click");
  const heard = async () => brief(await tab.heard(...POINTER), "pointer", "position");
  await tab.touch("touchStart", [7, 600, 300]);
  await tab.touch("touchStart", [7, 600, 300], [9, 700, 300]);
  assert.deepEqual(await heard(), ["pointer_down 1 600,240", "pointer_down 2 700,240"]);
  await tab.touch("touchMove", [7, 600, 300], [9, 900, 100]);
  await tab.touch("touchEnd", [7, 600, 300]);
  assert.deepEqual(await heard(), ["pointer_move 2 900,440", "pointer_up 1 600,240"]);
  await tab.touch("touchCancel");
  assert.deepEqual(await heard(), ["pointer_cancel 2 900,440"]);

  for (const _ of [1, 2]) await tab.page.touchscreen.tap(...BLANK);
  const tap = ["pointer_down 1 700,240", "pointer_up 1 700,240"];
  assert.deepEqual(await heard(), [...tap, ...tap]);
  assert.deepEqual(await clicks(), []);
  assert.deepEqual(
    await tab.page.evaluate(() => [visualViewport.scale, scrollX, scrollY]),
    [1, 0, 0],
  );
});
