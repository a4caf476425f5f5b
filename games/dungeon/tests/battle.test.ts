import { assert, assertEqual, assertNear, test } from "copra/testing";
import { START, add, emptyBattle, score, wounds } from "./setup";

const STILL = { overrides: { "monster.speed": 0 } };

test("the keys walk the hero, and a wall stops him", () => {
  const game = emptyBattle().key("w").step(150);
  assertNear(game.position("hero"), [START[0], 759], 2);
});

test("the mouse, the arrows and a pad each cast where they aim", () => {
  const game = emptyBattle();
  add(game, "monsters/slime", [0, 150], STILL).mouse([480, 400]).key("mouse_left");
  game.stepUntil(60, () => !game.has("slime"));
  add(game, "monsters/slime", [-150, 0], STILL).key("mouse_left", false).key("left");
  game.stepUntil(60, () => !game.has("slime"));
  add(game, "monsters/slime", [150, 0], STILL).key("left", false);
  game.connectPad(1).padAxes(1, [0, 0], [1, 0]);
  game.stepUntil(60, () => !game.has("slime"));
  assertEqual(game.step().get("score", "label.text"), "150");
});

test("a monster finds its way around a pillar, and wounds once at a touch", () => {
  const game = emptyBattle().set("hero", "position", [576, 360]);
  add(game, "monsters/slime", [-192, -240]).stepUntil(400, () => wounds(game) > 0);
  assertEqual(wounds(game.step(60)), 1);
  assertEqual(game.get("last_heart", "sprite.frame"), "heart_lost");
});

test("a dash passes through a monster unharmed", () => {
  const game = add(emptyBattle(), "monsters/brute", [60, 0], STILL).tap("space").step(25);
  assert(game.position("hero")[0] > START[0] + 120);
  assertEqual(wounds(game), 0);
});

test("a wraith's curse and a brute's charge each reach the hero", () => {
  for (const monster of ["wraith", "brute"]) {
    const game = add(emptyBattle(), `monsters/${monster}`, [220, 0], STILL);
    game.stepUntil(360, () => wounds(game) > 0);
  }
});

test("a barrel's blast bursts an ooze into slimes", () => {
  const game = add(emptyBattle(), "props/barrel", [150, 0], { name: "bomb" });
  add(game, "monsters/ooze", [230, 60], STILL).key("right");
  game.stepUntil(90, () => !game.has("ooze"));
  assertEqual([game.has("bomb"), game.has("slime"), score(game)], [false, true, 200]);
});

test("pickups fly to the hero, and heal and strengthen him", () => {
  const game = emptyBattle().set("hero", "health.lost", 2);
  for (const pickup of ["gem", "heart", "flask"]) add(game, `pickups/${pickup}`, [70, 0]);
  game.step(30);
  assertEqual([score(game), wounds(game), game.get("hero", "hero.bolts")], [75, 1, 2]);
});

test("every fifth wave brings the boss", () => {
  const game = emptyBattle().set("arena", "waves.wave", 4).set("arena", "waves.enabled", true);
  game.stepUntil(120, () => game.has("lich"));
  assertEqual(game.get("banner", "label.text"), "The Lich King rises");
});
