import { Body, Component, Integer, Prefab, component, physics, property, wait } from "copra";
import { findArena } from "./arena";
import { Health } from "./health";
import { Layer } from "./layers";

/** Blows up when it is shot to bits. The blast spares the hero, and sets off other barrels. */
@component("barrel")
export class Barrel extends Component {
  @property radius = 130;
  @property(Integer) damage = 10;
  @property(Prefab) blast = "";
  @property(Prefab) scorch = "";

  onLoad() {
    this.node.on("died", this.explode, this);
  }

  async explode() {
    await wait(0.1);
    const center = this.node.position;
    const caught = physics.overlapping(
      { type: "circle", center, radius: this.radius },
      { mask: Layer.Monster | Layer.Barrel, except: this.node },
    );
    for (const { node } of caught) {
      const away = node.position.subtract(center).normalize();
      node.requireComponent(Health).damage(this.damage);
      node.requireComponent(Body).applyImpulse(away.scale(1500));
    }
    const arena = findArena();
    arena.spawn(this.blast, center);
    arena.spawn(this.scorch, center, arena.floor);
    arena.play("boom");
    arena.shake(14);
    this.node.destroy();
  }
}
