// The ui plugin's text field, with the clipboard, input methods and an on-screen keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, until } from "./browser.mjs";
import { BLANK, LINE, NOTES, SECRET, brief, witness } from "./witness.mjs";

/** A touch screen on which the fields are where they are on `DESKTOP`. */
const TABLET = { ...PHONE, ...DESKTOP, deviceScaleFactor: 1 };

async function text(tab) {
  return (await tab.heard("text_edited")).at(-1)?.text;
}

async function click(tab, place) {
  await tab.page.mouse.click(...place);
  await tab.frames();
}

function compose(tab, composed, more = {}) {
  const caret = { selectionStart: composed.length, selectionEnd: composed.length };
  return tab.devtools("Input.imeSetComposition", { text: composed, ...caret, ...more });
}

/** Android's keyboards send each edit inside a key that has no name. */
async function androidKey(tab, edit) {
  const key = { key: "Unidentified", windowsVirtualKeyCode: 229 };
  const commands = typeof edit === "string" ? [edit] : [];
  await tab.devtools("Input.dispatchKeyEvent", { type: "rawKeyDown", ...key, commands });
  if (commands.length === 0) await edit();
  await tab.devtools("Input.dispatchKeyEvent", { type: "keyUp", ...key });
}

/** What has the page's focus, which decides whether a phone shows a keyboard, and which. */
function focused(tab) {
  return tab.page.evaluate(() => {
    const { localName, type, inputMode } = document.activeElement;
    return localName === "canvas" ? localName : `${type} ${inputMode}`;
  });
}

function caretBox(tab) {
  return tab.page.evaluate(() => document.activeElement.getBoundingClientRect().toJSON());
}

test("a field is typed into and edited with keys", async (t) => {
  const tab = await witness(t);
  const { keyboard } = tab.page;
  await click(tab, LINE);
  await keyboard.type("one two");
  for (const key of ["Backspace", "Home", "Delete", "Shift+O"]) await keyboard.press(key);
  assert.equal(await text(tab), "One tw");
  await keyboard.press("Control+z");
  await keyboard.press("Enter");
  assert.deepEqual(brief(await tab.heard("text_submitted"), "text"), ["text_submitted ne tw"]);

  await click(tab, NOTES);
  await keyboard.type("a\nb");
  assert.equal(await text(tab), "a\nb");
  await click(tab, BLANK);
  assert.equal(await focused(tab), "canvas");
});

test("text is copied, cut and pasted through the system's clipboard", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const tab = await witness(t, { device: { ...DESKTOP, permissions } });
  const { keyboard } = tab.page;
  const holds = (wanted) =>
    until(async () => (await tab.page.evaluate(() => navigator.clipboard.readText())) === wanted);
  await keyboard.press("3");
  await holds("from the game ✓");

  await tab.page.evaluate(() => navigator.clipboard.writeText("from\noutside"));
  await click(tab, LINE);
  await keyboard.press("Control+v");
  await keyboard.type("!");
  assert.equal(await text(tab), "from outside!");
  await keyboard.press("Control+a");
  await keyboard.press("Control+x");
  await holds("from outside!");

  // A page that is not secure, as on a phone under `copra run --web --host`, has no such object.
  await tab.page.evaluate(() => Object.defineProperty(navigator.clipboard, "writeText", {}));
  await keyboard.type("old way");
  await keyboard.press("Control+a");
  await keyboard.press("Control+c");
  await holds("old way");
});

test("an input method opens at the game's caret, and its keys are not the game's", async (t) => {
  const tab = await witness(t);
  await tab.page.keyboard.press("0");
  await tab.heard();
  const { x, y, height } = await caretBox(tab);
  assert.deepEqual(
    [x, y, height].map((length) => Math.round(length / 2) * 2),
    [600, 400, 40],
  );

  const heard = async () =>
    brief(await tab.heard("text_preedit", "text_input", "key_down"), "text", "cursor");
  await androidKey(tab, () => compose(tab, "ni"));
  assert.equal((await heard()).join(), "text_preedit ni 2,2");
  await compose(tab, "你hao", { selectionStart: 1, selectionEnd: 4 });
  assert.equal((await heard()).at(-1), "text_preedit 你hao 3,6");
  await tab.page.keyboard.insertText("你好");
  assert.deepEqual((await heard()).slice(-2), ["text_preedit  ", "text_input 你好"]);
});

test("a field shows what is being composed, and takes it only when it is finished", async (t) => {
  const tab = await witness(t);
  await click(tab, LINE);
  const start = await caretBox(tab);
  await compose(tab, "nihao");
  assert.equal(await text(tab), undefined);
  assert.ok((await caretBox(tab)).x > start.x + 20);
  await tab.page.keyboard.insertText("你好");
  assert.equal(await text(tab), "你好");

  await compose(tab, "x");
  await compose(tab, "");
  await tab.page.keyboard.type("!");
  assert.equal(await text(tab), "你好!");
});

test("a tap opens the keyboard that suits the field, inside the gesture", async (t) => {
  const tab = await witness(t, { device: TABLET });
  await tab.page.evaluate(() => {
    addEventListener("touchend", () => (globalThis.atLift = document.activeElement.localName));
  });
  await tab.touch("touchStart", [0, ...LINE]);
  await tab.frames();
  assert.equal(await focused(tab), "canvas");
  await tab.touch("touchEnd");
  assert.equal(await tab.page.evaluate(() => globalThis.atLift), "input");
  assert.equal(await focused(tab), "text email");
  await tab.tap(...SECRET);
  assert.equal(await focused(tab), "password text");
  await tab.page.keyboard.insertText("hush");
  assert.equal(await text(tab), "hush");

  // Enter puts it away, as does the system's own button, and a tap brings it back.
  await tab.page.keyboard.press("Enter");
  await tab.frames();
  assert.equal(await focused(tab), "canvas");
  await tab.tap(...SECRET);
  assert.equal(await focused(tab), "password text");
  await tab.page.evaluate(() => document.activeElement.blur());
  assert.equal(await focused(tab), "canvas");
  await tab.tap(...NOTES);
  assert.equal(await focused(tab), "textarea text");
  await tab.tap(...BLANK);
  assert.equal(await focused(tab), "canvas");
  assert.deepEqual(await tab.heard("focus_changed"), []);
});

test("an Android keyboard's edits reach the field", async (t) => {
  const tab = await witness(t, { device: TABLET });
  const insert = (typed) => androidKey(tab, () => tab.page.keyboard.insertText(typed));
  await tab.tap(...NOTES);
  await androidKey(tab, () => compose(tab, "teh"));
  await insert("the 👍🏽");
  assert.equal(await text(tab), "the 👍🏽");
  await androidKey(tab, "deleteBackward");
  await androidKey(tab, "deleteBackward");
  assert.equal(await text(tab), "the");

  // It takes up a finished word again, and replaces it.
  await compose(tab, "they", { replacementStart: 1, replacementEnd: 4 });
  await insert("These\nare");
  assert.equal(await text(tab), "These\nare");

  // After a tap it deletes what it has never seen.
  await tab.tap(340, 500);
  for (const _ of [1, 2]) await androidKey(tab, "deleteBackward");
  await tab.page.keyboard.press("Backspace");
  assert.equal(await text(tab), "These\n");

  // A word that is still being composed is kept when the player taps something else.
  await androidKey(tab, () => compose(tab, "last"));
  await tab.tap(...LINE);
  await insert("next");
  assert.deepEqual(brief(await tab.heard("text_edited"), "text"), [
    "text_edited These\nlast",
    "text_edited next",
  ]);
});

test("the picture rises while a keyboard would cover the caret", async (t) => {
  // No keyboard shows here, so this shrinks the visual viewport as one would.
  const tab = await witness(t, { device: TABLET });
  const cover = (height) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(visualViewport, "height", { value, configurable: true });
      visualViewport.dispatchEvent(new Event("resize"));
    }, height);
  const canvasTop = async () => (await tab.page.locator("canvas").boundingBox()).y;
  await tab.tap(...LINE);
  await cover(250);
  assert.equal(await canvasTop(), 0);
  await tab.tap(...NOTES);
  const [top, { bottom }] = [await canvasTop(), await caretBox(tab)];
  assert.ok(top < -150 && bottom > 220 && bottom < 250, `${top}, ${bottom}`);

  await tab.heard();
  await tab.tap(700, 100);
  assert.deepEqual(brief(await tab.heard("pointer_down"), "position"), [
    `pointer_down 700,${440 + top}`,
  ]);
  assert.equal(await canvasTop(), 0);
});
