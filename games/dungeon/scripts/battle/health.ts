import { Component, Integer, Node, ProgressBar, component, property, tween } from "copra";

/** Lets a node be hurt. It sends `health_changed` and `died`, and others decide what follows. */
@component("health")
export class Health extends Component {
  @property({ type: Integer, min: 1 }) max = 1;
  @property({ type: Integer, hidden: true }) lost = 0;
  /** A node with the material `flash.wgsl`, which turns white at a hit. */
  @property(Node) look!: Node;
  @property(ProgressBar) bar: ProgressBar | null = null;
  /** The seconds for which nothing can hurt it after a hit. */
  @property({ min: 0 }) recovery = 0;
  /** The seconds until it can be hurt again. */
  @property({ hidden: true }) safeFor = 0;

  get points() {
    return this.max - this.lost;
  }

  update(dt: number) {
    this.safeFor = Math.max(0, this.safeFor - dt);
  }

  damage(points: number) {
    if (this.safeFor > 0 || this.points === 0) return;
    this.safeFor = this.recovery;
    this.look.run(tween(0.15, "material.uniforms.amount", 0, { from: 1 }));
    this.change(-Math.min(points, this.points));
    if (this.points === 0) this.node.emit("died");
  }

  heal(points: number) {
    this.change(Math.min(points, this.lost));
  }

  change(change: number) {
    this.lost -= change;
    if (this.bar) this.bar.value = this.points / this.max;
    this.node.emit("health_changed", { points: this.points, change });
  }
}
