import { type Pair, type Session, assert, assertEqual, test } from "copra/testing";
import { START, emptyBattle } from "./setup";

function touch(game: Session, pointer: number, position: Pair, down = true) {
  return game.input({ type: "touch", pointer, position, down }).step();
}

/** A battle in which the player has tapped the screen. The bolt which that cast is gone. */
function touchedBattle() {
  return touch(touch(emptyBattle(), 1, [480, 500]), 1, [480, 500], false).step(120);
}

test("the sticks show after a touch, and go when the mouse clicks", () => {
  assert(!emptyBattle().click([480, 500]).step().has("touch_controls"));
  const game = touchedBattle();
  assert(game.has("touch_controls"));
  assert(!game.click([480, 300]).step(2).has("touch_controls"));
});

test("one thumb walks while the other casts, and the hero stops when it lifts", () => {
  const game = touchedBattle();
  touch(touch(game, 1, [200, 200]), 1, [100, 200]);
  touch(touch(game, 2, [700, 200]), 2, [700, 300]).step(5);
  assert(game.position("bolt")[1] > START[1] + 30);
  const [x] = touch(game.step(20), 1, [100, 200], false).step(30).position("hero");
  assert(x < START[0] - 40);
  assertEqual(Math.round(game.step(10).position("hero")[0]), Math.round(x));
});

test("a button pauses", () => {
  assert(touch(touchedBattle(), 1, [900, 410]).step().has("pause_menu"));
});
