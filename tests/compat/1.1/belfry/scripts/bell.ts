import { type ActionPressed, type Canvas, Component, Enum, Integer, Translate } from "copra";
import { component, events, inputActions, moveBy, property } from "copra";

enum Mood {
  Soft,
  VeryLoud,
}

class Peal {
  @property(Integer) count = 1;
}

/** Rings when the player says so. */
@component("bell")
export class Bell extends Component {
  @property(Enum(Mood)) mood = Mood.Soft;
  @property(Translate) sign: Translate | null = null;
  @property([Peal]) peals: Peal[] = [];
  @property(Integer) strokes = 0;
  @property(Integer) ticks = 0;

  start() {
    events.on("action_pressed", this.ring, this);
    this.schedule(this.tick, 0.5);
  }

  update(dt: number) {
    this.node.x += inputActions.axis("walk", null) * 60 * dt;
  }

  draw(canvas: Canvas) {
    canvas.rect([0, 0, 10, 10], this.mood === Mood.VeryLoud ? "#00c800" : "#ffffff");
  }

  tick() {
    this.ticks += 1;
  }

  async ring({ action }: ActionPressed) {
    if (action !== "ring") return;
    await this.node.run(moveBy(0.1, [0, 5]));
    const count = this.peals[0].count;
    this.strokes += count;
    if (this.sign) this.sign.args = { n: this.strokes };
    this.node.emit("rung", count);
  }
}
