import { Component, physics, property, randomRange, wait } from "copra";
import { Layer } from "../battle/layers";
import { Monster } from "./monster";

/** The base of a monster's attacks. It strikes now and then, when the hero is in sight. */
export abstract class Attack extends Component {
  /** About how many seconds pass between attacks. */
  @property({ min: 0.1 }) interval = 2;
  @property range = 350;

  abstract strike(monster: Monster): Promise<void>;

  async start() {
    const monster = this.requireComponent(Monster);
    // The loop needs no way out, since a wait ends with its component.
    while (true) {
      await wait(this.interval * randomRange(0.7, 1.3));
      while (monster.heldTo || !this.seesHero(monster)) await wait(0.2);
      await this.strike(monster);
      monster.heldTo = null;
    }
  }

  seesHero({ arena, toHero }: Monster) {
    if (!arena.hero.active || toHero.length > this.range) return false;
    return !physics.castRay(this.node.position, arena.hero.position, { mask: Layer.Wall });
  }
}
