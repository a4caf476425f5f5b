import { Component, Vec2, component, findAll, physics, property } from "copra";
import { Monster } from "../monsters/monster";
import { Hero } from "./hero";
import { Layer } from "./layers";
import { Pickup } from "./pickup";

/** Plays in place of `controls`: behind the title, and in tests. */
@component("autopilot")
export class Autopilot extends Component {
  /** The point that it circles while there is nothing to pick up. */
  @property home = new Vec2();

  start() {
    this.schedule(this.decide, 0.1);
  }

  decide() {
    const hero = this.requireComponent(Hero);
    const here = this.node.position;
    const monsters = this.offsetsTo(findAll(Monster));
    const target = monsters.find((offset) => offset.length < 400 && this.isClear(offset));
    hero.isCasting = target !== undefined;
    if (target) hero.aim = target.normalize();

    const prize = this.offsetsTo(findAll(Pickup)).find((offset) => this.isClear(offset, true));
    const homeward = this.home.subtract(here);
    let way = (prize ?? homeward.rotate(homeward.length > 170 ? 25 : 100)).normalize();
    for (const offset of monsters) {
      if (offset.length < 160) way = way.subtract(offset.scale(130 / (offset.length ** 2 + 1)));
    }
    // Of the ways that are open, it takes the nearest to the one that it wants.
    const ways = [0, 40, -40, 80, -80, 130].map((turn) => way.normalize().rotate(turn));
    hero.heading = ways.find((it) => this.isClear(it.scale(50), true)) ?? Vec2.ZERO;
    if (monsters[0]?.length < 50) hero.dash();
  }

  /** The ways from here to some components, shortest first. */
  offsetsTo(all: Component[]) {
    const here = this.node.position;
    return all.map((it) => it.node.position.subtract(here)).sort((a, b) => a.length - b.length);
  }

  isClear(offset: Vec2, isOnFoot = false) {
    const here = this.node.position;
    const mask = isOnFoot ? Layer.Wall | Layer.Lava : Layer.Wall;
    return physics.castRay(here, here.add(offset), { mask }) === null;
  }
}
