import {
  Body,
  Component,
  Integer,
  Prefab,
  type SensorBegan,
  Vec2,
  component,
  property,
} from "copra";
import { findArena } from "./arena";
import { Health } from "./health";

/** Flies until it hits something. Its collider's `mask` says what it can hit. */
@component("shot")
export class Shot extends Component {
  @property speed = 600;
  @property(Integer) damage = 1;
  /** The impulse that it gives to what it hits. */
  @property push = 0;
  /** What shows where it hits. */
  @property(Prefab) burst = "";

  onLoad() {
    this.node.on("sensor_began", this.onHit, this);
  }

  launch(direction: Vec2) {
    this.node.rotation = direction.angle;
    this.requireComponent(Body).velocity = direction.scale(this.speed);
  }

  onHit({ other }: SensorBegan) {
    if (!other.isValid) return;
    other.getComponent(Health)?.damage(this.damage);
    other.getComponent(Body)?.applyImpulse(Vec2.fromAngle(this.node.rotation).scale(this.push));
    findArena().spawn(this.burst, this.node.position);
    this.node.destroy();
  }
}

/** Launches some shots, so many degrees apart. */
export function fan(prefab: Prefab, from: Vec2, aim: Vec2, count: number, degrees: number) {
  const arena = findArena();
  for (let i = 0; i < count; i++) {
    const direction = Vec2.fromAngle(aim.angle + (i - (count - 1) / 2) * degrees);
    const shot = arena.spawn(prefab, from.add(direction.scale(22)));
    shot.requireComponent(Shot).launch(direction);
  }
}
