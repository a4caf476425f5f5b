import { type Pair, type Session, launch } from "copra/testing";

/** Where the hero starts. */
export const START: Pair = [768, 432];

/** A battle to which no waves come, with no title before it. */
export function emptyBattle() {
  return launch({ scene: "scenes/play.toml" }).set("arena", "waves.enabled", false).step();
}

/** Adds a prefab to the battle, so far from the hero's start. */
export function add(game: Session, prefab: string, [x, y]: Pair, keys: object = {}) {
  const position = [START[0] + x, START[1] + y];
  return game.spawn("actors", { prefab: `prefabs/${prefab}.toml`, position, ...keys });
}

export function wounds(game: Session): number {
  return game.get("hero", "health.lost");
}

export function score(game: Session): number {
  return game.get("arena", "arena.score");
}
