import {
  Camera,
  Component,
  Integer,
  Node,
  Prefab,
  Vec2,
  audio,
  component,
  find,
  getGame,
  instantiate,
  property,
  randomRange,
  tween,
} from "copra";
import { Emberkeep } from "../game";

/** The root of a battle. It keeps the score, and does what many of its parts need done. */
@component("arena")
export class Arena extends Component {
  @property(Node) hero!: Node;
  /** The parent of what lies on the ground. */
  @property(Node) floor!: Node;
  /** The parent of what stands on it, and is lit by the lights. */
  @property(Node) actors!: Node;
  /** The parent of what shines by itself. */
  @property(Node) effects!: Node;
  /** Whether it is only the title's background, with no sounds and no shaking. */
  @property quiet = false;
  @property(Integer) score = 0;

  /** Builds a prefab at a point, among the effects unless another parent is given. */
  spawn(prefab: Prefab, at: Vec2, parent = this.effects) {
    return instantiate(prefab, parent, { position: at });
  }

  addScore(points: number) {
    this.score += points;
    this.node.emit("score_changed", { score: this.score });
  }

  /** Plays a sound, a little differently each time. */
  play(sound: string) {
    if (!this.quiet) audio.play({ clip: `sounds/${sound}.wav`, pitch: randomRange(0.94, 1.06) });
  }

  shake(strength: number) {
    if (this.quiet || !getGame(Emberkeep).settings.shake) return;
    const from = Math.max(strength, this.requireComponent(Camera).shakeStrength);
    this.node.stopActions("shake");
    this.node.run(tween(0.35, "camera.shake_strength", 0, { from }).tag("shake"));
  }
}

/** The arena in the calling component's scene. */
export function findArena() {
  return find("arena").requireComponent(Arena);
}
