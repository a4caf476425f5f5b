import {
  Component,
  Label,
  Node,
  Prefab,
  component,
  director,
  find,
  getGame,
  instantiate,
  property,
  wait,
} from "copra";
import { Emberkeep } from "../game";

/** The first screen, with a battle that plays itself behind the menu. */
@component("title_screen")
export class TitleScreen extends Component {
  @property(Prefab) demo = "";
  /** The parent of the battle. */
  @property(Node) stage!: Node;
  @property(Label) best!: Label;

  onLoad() {
    const { best } = getGame(Emberkeep);
    this.best.text = best > 0 ? `Best ${best}` : "";
    instantiate(this.demo, this.stage);
    this.node.on("hero_fell", this.restartDemo, this);
    this.node.on("quit", this.quit, this);
  }

  async restartDemo() {
    await wait(2);
    find("arena").destroy();
    instantiate(this.demo, this.stage);
  }

  quit() {
    director.quit();
  }
}
