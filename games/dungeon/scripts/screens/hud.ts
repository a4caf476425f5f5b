import {
  Component,
  type Events,
  Label,
  Node,
  Sprite,
  component,
  delay,
  fadeIn,
  fadeOut,
  getGame,
  inputActions,
  property,
  scaleTo,
  sequence,
} from "copra";
import { findArena } from "../battle/arena";
import { Emberkeep } from "../game";

/** Shows how the battle stands. It learns of that from the events that bubble up to the arena. */
@component("hud")
export class Hud extends Component {
  @property(Node) hearts!: Node;
  @property(Label) score!: Label;
  @property(Label) best!: Label;
  @property(Label) wave!: Label;
  @property(Label) banner!: Label;
  @property(Label) hint!: Label;
  /** The red edge of the screen. */
  @property(Node) wound!: Node;

  onLoad() {
    const arena = findArena();
    arena.hero.on("health_changed", this.showHealth, this);
    arena.node.on("score_changed", this.showScore, this);
    arena.node.on("wave_began", this.showWave, this);
    arena.node.on("wave_cleared", this.showCleared, this);
    arena.node.on("hero_fell", this.hide, this);
    const { best, usesTouch } = getGame(Emberkeep);
    this.best.text = best > 0 ? `Best ${best}` : "";

    const aim = inputActions.device(1) === "pad" ? "the right stick" : "the mouse or the arrows";
    const dash = inputActions.describe("dash", 1);
    const how = usesTouch
      ? "Walk with the left thumb  ·  Cast with the right"
      : `Cast with ${aim}  ·  Dash with ${dash}`;
    this.hint.text = `${how}  ·  Barrels explode`;
  }

  showHealth({ points, change }: Events["health_changed"]) {
    for (const [index, heart] of this.hearts.children.entries()) {
      heart.requireComponent(Sprite).frame = index < points ? "heart" : "heart_lost";
    }
    if (change < 0) this.wound.run(sequence(fadeIn(0.05), fadeOut(0.6)));
  }

  showScore({ score }: Events["score_changed"]) {
    this.score.text = `${score}`;
    this.score.node.run(sequence(scaleTo(0.04, 1.15), scaleTo(0.12, 1)));
  }

  showWave({ wave, hasBoss }: Events["wave_began"]) {
    this.wave.text = `Wave ${wave}`;
    this.announce(hasBoss ? "The Lich King rises" : `Wave ${wave}`);
  }

  showCleared() {
    this.announce("Cleared!");
  }

  announce(text: string) {
    const { node } = this.banner;
    this.banner.text = text;
    node.stopActions();
    node.scale = 0;
    node.run(
      sequence(scaleTo(0.35, 1).ease("back_out"), delay(1.1), scaleTo(0.25, 0).ease("back_in")),
    );
  }

  hide() {
    this.node.run(fadeOut(1));
  }
}
