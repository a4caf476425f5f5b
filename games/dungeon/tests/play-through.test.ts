import { type Session, assert, assertEqual, launch, test } from "copra/testing";
import { score, wounds } from "./setup";

/** Runs the game for at most so many seconds, and looks at it twice in each. */
function playUntil(game: Session, seconds: number, isDone: () => boolean) {
  for (let looks = 0; !isDone(); looks++) {
    assert(looks < 2 * seconds, `it did not happen in ${seconds} seconds`);
    game.step(30);
  }
}

test("from the title, through a wave, to a best score that the next run shows", () => {
  const game = launch().tap("enter").step(45);
  game.set("hero", "controls.enabled", false).set("hero", "autopilot.enabled", true);
  playUntil(game, 60, () => game.get("wave", "label.text") === "Wave 2");
  assert(score(game) >= 600);

  // With nobody at the controls, the second wave wins.
  game.set("hero", "autopilot.enabled", false).set("hero", "controls.enabled", true);
  playUntil(game, 60, () => game.has("game_over"));
  const total = score(game);
  assertEqual(game.get("total", "label.text"), `${total}`);
  assertEqual(game.get("verdict", "label.text"), "Wave 2  ·  A new best!");

  game.tap("enter").step(45);
  assertEqual([score(game), wounds(game)], [0, 0]);
  assertEqual(launch({ dataOf: game }).get("best", "label.text"), `Best ${total}`);
});
