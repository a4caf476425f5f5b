import { Integer, Prefab, Vec2, component, property, scaleTo, wait } from "copra";
import { fan } from "../battle/shot";
import { Attack } from "./attack";
import type { Monster } from "./monster";

/** Stops, swells, and casts a fan of shots at the hero. */
@component("caster")
export class Caster extends Attack {
  @property(Prefab) shot = "";
  @property({ type: Integer, min: 1 }) count = 1;
  /** The degrees between the shots. */
  @property spread = 0;

  async strike(monster: Monster) {
    monster.heldTo = Vec2.ZERO;
    await monster.look.run(scaleTo(0.4, 1.2).ease("sine_in"));
    fan(this.shot, this.node.position, monster.toHero, this.count, this.spread);
    monster.arena.play("curse");
    monster.look.run(scaleTo(0.15, 1));
    await wait(0.6);
  }
}
