// A component: behaviour that a scene file can put on any node.

import { Component, Vec2, clamp, component, input, property, screen } from "copra";

/** Follows the arrow keys, a gamepad or the mouse, from side to side. */
@component("paddle")
export class Paddle extends Component {
  /** How far the keys move it in a second. */
  @property speed = 500;
  lastPointer = Vec2.ZERO;

  update(dt: number) {
    const { node } = this;
    if (!input.pointer.equals(this.lastPointer)) {
      this.lastPointer = input.pointer;
      node.x = input.pointer.x;
    }
    const margin = node.width / 2;
    const x = node.x + input.direction.x * this.speed * dt;
    node.x = clamp(x, margin, screen.designSize.x - margin);
  }
}
