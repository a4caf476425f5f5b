import { assert, assertEqual, assertNear, launch, test } from "copra/testing";
import { add, emptyBattle } from "./setup";

test("a pause stops the battle, through a visit to the options", () => {
  const game = add(emptyBattle(), "monsters/slime", [300, 0]).step(10).tap("escape").step(20);
  const place = game.position("slime");
  game.click("options").step(30).tap("escape").step(30);
  assertEqual(game.position("slime"), place);
  game.tap("pad_start").step(20);
  assert(!game.has("pause_menu") && game.position("slime")[0] < place[0]);
});

test("the battle pauses when the window loses the focus", () => {
  assert(emptyBattle().input({ type: "focus", focused: false }).step().has("pause_menu"));
});

test("options and keys are kept for the next run", () => {
  const first = launch().click("options").step(30).tap("left").click("shake");
  first.click("up_key").tap("i").step();
  const game = launch({ dataOf: first }).click("options").step(30);
  assertNear(game.get("music", "slider.value"), 0.6);
  assertEqual([game.get("shake", "toggle.on"), game.get("up_key", "button.text")], [false, "I"]);
});

test("closing the window in a battle keeps its score", () => {
  const first = add(emptyBattle(), "pickups/gem", [0, 0]).step(3);
  assertEqual(launch({ dataOf: first }).get("best", "label.text"), "Best 25");
});

test("the battle behind the title starts again when its hero falls", () => {
  const game = launch().step().emit("hero", "died").step(2);
  assertEqual(game.get("hero", "active"), false);
  assertEqual(game.step(125).get("hero", "active"), true);
});
