import {
  Body,
  Color,
  Component,
  Integer,
  Label,
  Node,
  PartName,
  Prefab,
  Sprite,
  Vec2,
  animate,
  component,
  property,
  randomRange,
} from "copra";
import { type Arena, findArena } from "../battle/arena";
import { Paths } from "../battle/paths";

/** Something that a monster may leave behind: a pickup, or more monsters. */
class Drop {
  @property(Prefab) prefab = "";
  @property({ range: [0, 1] }) chance = 1;
  @property(Integer) count = 1;
}

/** Goes after the hero. Its other components, such as `caster`, give it ways to attack. */
@component("monster")
export class Monster extends Component {
  @property speed = 70;
  /** How many degrees it weaves to each side. */
  @property weave = 0;
  @property(Integer) points = 50;
  @property(PartName) animation = "";
  /** The colour of the mess that it leaves. */
  @property color = new Color();
  @property([Drop]) drops: Drop[] = [];
  @property(Node) look!: Node;

  /** A velocity that an attack holds it to, in place of the chase. */
  heldTo: Vec2 | null = null;
  age = randomRange(0, 10);
  arena!: Arena;
  paths!: Paths;
  body!: Body;
  sprite!: Sprite;

  onLoad() {
    this.arena = findArena();
    this.paths = this.arena.requireComponent(Paths);
    this.body = this.requireComponent(Body);
    this.sprite = this.look.requireComponent(Sprite);
    this.look.run(animate({ animation: this.animation }).speed(randomRange(0.9, 1.1)).forever());
    this.node.on("health_changed", this.onHit, this);
    this.node.on("died", this.onDied, this);
  }

  /** The way from it to the hero, as the crow flies. */
  get toHero() {
    return this.arena.hero.position.subtract(this.node.position);
  }

  fixedUpdate(dt: number) {
    this.age += dt;
    const wanted = this.heldTo ?? this.chase();
    // It comes round to that by degrees, so a hit can knock it back.
    this.body.velocity = this.body.velocity.lerp(wanted, 0.12);
    if (Math.abs(wanted.x) > 20) this.sprite.flipX = wanted.x < 0;
  }

  chase() {
    if (!this.arena.hero.active) return Vec2.ZERO;
    const direction = this.paths.directionFrom(this.node.position);
    return direction.rotate(this.weave * Math.sin(5 * this.age)).scale(this.speed);
  }

  onHit() {
    this.arena.play("hit");
  }

  onDied() {
    const { arena, color } = this;
    const here = this.node.position;
    arena.spawn("prefabs/effects/splash.toml", here).color = color;
    arena.spawn("prefabs/effects/stain.toml", here, arena.floor).color = color;
    arena
      .spawn("prefabs/effects/points.toml", here)
      .requireComponent(Label).text = `${this.points}`;
    arena.addScore(this.points);
    arena.play("pop");
    arena.shake(Math.min(this.points / 40, 16));

    for (const { prefab, chance, count } of this.drops) {
      if (Math.random() >= chance) continue;
      for (let i = 0; i < count; i++) {
        const scatter = Vec2.fromAngle(randomRange(0, 360)).scale(count > 1 ? 16 : 8);
        arena.spawn(prefab, here.add(scatter), arena.actors);
      }
    }
    this.node.destroy();
  }
}
