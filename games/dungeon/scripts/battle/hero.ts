import {
  Body,
  Collider,
  Component,
  type Events,
  Integer,
  Node,
  Particles,
  Prefab,
  Sprite,
  Vec2,
  animate,
  component,
  fadeTo,
  physics,
  property,
  sequence,
  vec2,
  wait,
} from "copra";
import { findArena } from "./arena";
import { Health } from "./health";
import { Layer } from "./layers";
import { fan } from "./shot";

const MOST_BOLTS = 5;
const DASH_SECONDS = 0.18;

/** The wizard. `controls` or `autopilot` tells him what to do. */
@component("hero")
export class Hero extends Component {
  @property speed = 215;
  @property dashSpeed = 760;
  /** The seconds from one cast to the next. */
  @property({ min: 0.02 }) castInterval = 0.19;
  /** How many bolts a cast has. A flask adds one, and a wound takes one away. */
  @property({ type: Integer, range: [1, MOST_BOLTS] }) bolts = 1;
  @property(Prefab) bolt = "";
  @property(Prefab) grave = "";
  @property(Node) look!: Node;
  @property(Node) staff!: Node;
  @property(Particles) trail!: Particles;

  /** Where to walk, at most 1 long. */
  heading: Vec2 = Vec2.ZERO;
  aim = vec2(1, 0);
  isCasting = false;
  canCast = true;
  canDash = true;
  isDashing = false;
  body!: Body;
  health!: Health;

  onLoad() {
    this.body = this.requireComponent(Body);
    this.health = this.requireComponent(Health);
    this.look.run(animate({ animation: "wizard" }).forever().tag("walk"));
    this.node.on("health_changed", this.onHealthChanged, this);
    this.node.on("died", this.onDied, this);
  }

  fixedUpdate() {
    if (this.isDashing) return;
    this.body.velocity = this.body.velocity.lerp(this.heading.scale(this.speed), 0.25);

    // A contact is sent only when it begins, but a monster that stays must go on hurting.
    const center = this.node.position;
    const [touch] = physics.overlapping(
      { type: "circle", center, radius: 15 },
      { mask: Layer.Monster },
    );
    if (touch && this.health.safeFor === 0) {
      this.health.damage(1);
      this.body.velocity = center.subtract(touch.node.position).normalize().scale(600);
    }
  }

  update() {
    this.staff.rotation = this.aim.angle;
    this.staff.z = this.aim.y > 0.5 ? -1 : 1;
    this.look.requireComponent(Sprite).flipX = this.aim.x < 0;
    if (this.heading.length > 0.1) this.look.resumeActions("walk");
    else this.look.pauseActions("walk");
    if (this.isCasting && this.canCast) this.cast();
  }

  async cast() {
    fan(this.bolt, this.node.position, this.aim, this.bolts, 7);
    findArena().play("cast");
    this.canCast = false;
    await wait(this.castInterval);
    this.canCast = true;
  }

  /** A quick leap, through monsters and their shots. */
  async dash() {
    if (!this.canDash) return;
    const direction = this.heading.length > 0.1 ? this.heading : this.aim;
    this.body.velocity = direction.normalize().scale(this.dashSpeed);
    this.health.safeFor = Math.max(this.health.safeFor, DASH_SECONDS + 0.15);
    findArena().play("dash");

    this.canDash = false;
    this.setDashing(true);
    await wait(DASH_SECONDS);
    this.setDashing(false);
    await wait(0.6);
    this.canDash = true;
  }

  setDashing(isDashing: boolean) {
    const collider = this.requireComponent(Collider);
    const passed = Layer.Monster | Layer.Shot;
    collider.mask = isDashing ? collider.mask & ~passed : collider.mask | passed;
    this.isDashing = this.trail.emitting = isDashing;
  }

  addBolt() {
    this.bolts = Math.min(this.bolts + 1, MOST_BOLTS);
  }

  onHealthChanged({ change }: Events["health_changed"]) {
    if (change >= 0) return;
    this.bolts = Math.max(this.bolts - 1, 1);
    const beat = this.health.recovery / 12;
    this.look.run(sequence(fadeTo(beat, 90), fadeTo(beat, 255)).repeat(6));
    findArena().play("hurt");
    findArena().shake(10);
  }

  onDied() {
    const arena = findArena();
    arena.spawn(this.grave, this.node.position, arena.actors);
    arena.play("defeat");
    this.node.emit("hero_fell");
    this.node.active = false;
  }
}
