import { Color, Component, Node, Sprite, component, find, property } from "copra";

/** Lights up the arena around its node, with a glow that it keeps under the node `lights`. */
@component("light")
export class Light extends Component {
  @property({ min: 0 }) radius = 100;
  @property color = new Color();
  /** How much of its brightness comes and goes. */
  @property({ range: [0, 1] }) flicker = 0;
  glow!: Node;
  phase = Math.random() * 100;

  onEnable() {
    this.glow = new Node("glow", find("lights"));
    this.glow.addComponent(Sprite, { frame: "glow", blend: "screen" });
    this.glow.size = [2 * this.radius, 2 * this.radius];
    this.glow.color = this.color;
    this.lateUpdate(0);
  }

  lateUpdate(dt: number) {
    const { glow, node } = this;
    this.phase += dt;
    const dimming = this.flicker * Math.abs(Math.sin(7 * this.phase) * Math.sin(3 * this.phase));
    glow.position = node.position;
    glow.opacity = node.opacity * (1 - dimming);
  }

  onDisable() {
    // When the whole arena goes, the glow may have gone first.
    if (this.glow.isValid) this.glow.destroy();
  }
}
