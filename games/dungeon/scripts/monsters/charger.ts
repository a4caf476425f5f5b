import { Particles, Vec2, component, property, sequence, tintTo, wait } from "copra";
import { Attack } from "./attack";
import type { Monster } from "./monster";

/** Glows as a warning, and then runs straight at where the hero was. */
@component("charger")
export class Charger extends Attack {
  @property speed = 520;
  @property(Particles) dust!: Particles;

  async strike(monster: Monster) {
    monster.heldTo = Vec2.ZERO;
    monster.arena.play("snort");
    await monster.look.run(sequence(tintTo(0.1, "#ff4040"), tintTo(0.1, "#ffffff")).repeat(3));

    monster.heldTo = monster.toHero.normalize().scale(this.speed);
    this.dust.emitting = true;
    await wait(0.7);
    this.dust.emitting = false;

    monster.heldTo = Vec2.ZERO;
    await wait(0.7);
  }
}
