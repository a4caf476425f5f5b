import {
  type ActionPressed,
  Component,
  type Events,
  type FocusChanged,
  Label,
  Node,
  Prefab,
  component,
  events,
  getGame,
  instantiate,
  property,
  tween,
} from "copra";
import { Arena } from "../battle/arena";
import { Waves } from "../battle/waves";
import { Emberkeep } from "../game";

/** Pauses the battle, and ends it. */
@component("play_screen")
export class PlayScreen extends Component {
  @property(Arena) arena!: Arena;
  @property(Prefab) pauseMenu = "";
  @property(Prefab) gameOverMenu = "";
  /** The pause menu, while it is open. */
  @property({ type: Node, hidden: true }) menu: Node | null = null;
  @property({ hidden: true }) isBest = false;
  @property({ type: Node, hidden: true }) touchControls: Node | null = null;

  onLoad() {
    events.on("action_pressed", this.onAction, this);
    events.on("focus_changed", this.onFocusChanged, this);
    this.node.on("resume", this.resume, this);
    this.node.on("score_changed", this.onScoreChanged, this);
    this.node.on("hero_fell", this.endGame, this);
  }

  /** The sticks and buttons are there while the player uses a touch screen, and no menu shows. */
  update() {
    const areWanted = getGame(Emberkeep).usesTouch && !this.menu && this.arena.hero.active;
    if (areWanted && !this.touchControls) {
      this.touchControls = instantiate("prefabs/ui/touch_controls.toml", this.node);
    } else if (!areWanted && this.touchControls) {
      this.touchControls.destroy();
      this.touchControls = null;
    }
  }

  /** A best score is saved at once, so a player who leaves in the middle keeps it. */
  onScoreChanged({ score }: Events["score_changed"]) {
    this.isBest = getGame(Emberkeep).submit(score);
  }

  onAction({ action }: ActionPressed) {
    if (action !== "pause") return;
    if (this.menu) this.resume();
    else this.pause();
  }

  onFocusChanged({ focused }: FocusChanged) {
    if (!focused) this.pause();
  }

  pause() {
    if (this.menu || !this.arena.hero.active) return;
    this.arena.node.paused = true;
    this.menu = instantiate(this.pauseMenu, this.node);
  }

  resume() {
    this.menu?.destroy();
    this.menu = null;
    this.arena.node.paused = false;
  }

  async endGame() {
    const { arena } = this;
    await arena.node.run(tween(1.4, "camera.zoom", 1.5).ease("sine_in_out"));
    arena.node.paused = true;

    const verdict = this.isBest ? "A new best!" : `Best ${getGame(Emberkeep).best}`;
    const menu = instantiate(this.gameOverMenu, this.node);
    const { wave } = arena.requireComponent(Waves);
    menu.find("total").requireComponent(Label).text = `${arena.score}`;
    menu.find("verdict").requireComponent(Label).text = `Wave ${wave}  ·  ${verdict}`;
  }
}
