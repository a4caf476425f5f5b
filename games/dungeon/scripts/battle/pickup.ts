import { Component, Enum, Integer, Prefab, blink, component, property, wait } from "copra";
import { type Arena, findArena } from "./arena";
import { Hero } from "./hero";

const PULL_DISTANCE = 100;
const REACH = 24;

/** Lies about for a while, and flies to the hero when he comes near. */
@component("pickup")
export class Pickup extends Component {
  @property(Enum("gem", "heart", "flask")) kind = "gem";
  @property(Integer) points = 25;
  /** What shows when it is taken. */
  @property(Prefab) burst = "";
  arena!: Arena;

  onLoad() {
    this.arena = findArena();
  }

  async start() {
    await wait(10);
    await this.node.run(blink(2, 10));
    this.node.destroy();
  }

  update(dt: number) {
    const { hero } = this.arena;
    const way = hero.position.subtract(this.node.position);
    if (way.length > PULL_DISTANCE || !hero.active) return;
    const speed = 120 + 6 * (PULL_DISTANCE - way.length);
    if (way.length < REACH) this.giveTo(hero.requireComponent(Hero));
    else this.node.translate(way.limit(speed * dt));
  }

  giveTo(hero: Hero) {
    if (this.kind === "heart") hero.health.heal(1);
    if (this.kind === "flask") hero.addBolt();
    this.arena.addScore(this.points);
    this.arena.play(this.kind === "gem" ? "gem" : "power");
    this.arena.spawn(this.burst, this.node.position);
    this.node.destroy();
  }
}
