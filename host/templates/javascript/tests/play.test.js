// Plays the game without a window, a frame at a time. Run it with `copra test`.

import { assertEqual, launch, test } from "copra/testing";

test("the opening looks as it did", () => {
  // After changing the look on purpose, run: copra test --accept
  launch().screenshot().assertMatches("tests/opening.png");
});

test("the paddle follows the keys and stops at the edge", () => {
  const game = launch();
  game.key("left").step(120);
  assertEqual(game.node("paddle").bounds[0], 0);
});

test("a served ball breaks a brick", () => {
  const game = launch();
  game.tap("space").stepUntil(300, () => game.game().score > 0);
  assertEqual(game.get("score", "label.text"), "Score 10");
});

test("a missed ball costs a life", () => {
  const game = launch();
  game.tap("space").set("ball", "position", [50, -100]).step();
  assertEqual(game.game().lives, 2);
});
