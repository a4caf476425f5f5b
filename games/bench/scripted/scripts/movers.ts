// The `scripts` workload: sprites that bounce, each by a component of its own.

import { Component, Node, Sprite, assets, component, property } from "copra";

@component("mover")
export class Mover extends Component {
  @property speedX = 0;
  @property speedY = 0;

  update(dt: number) {
    const node = this.node;
    const x = (node.x += this.speedX * dt);
    const y = (node.y += this.speedY * dt);
    if (x < 0 || x > 1280) this.speedX = -this.speedX;
    if (y < 0 || y > 720) this.speedY = -this.speedY;
  }
}

let state = 1;

/** The same random numbers as the other engines' benchmarks use. */
function range(low: number, high: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return low + ((high - low) * (state >>> 8)) / (1 << 24);
}

@component("spawner")
export class Spawner extends Component {
  @property count = 0;

  onLoad() {
    assets.createImage("square", 4, 4, new Uint8Array(64).fill(255));
    for (let made = 0; made < this.count; made++) {
      const node = new Node("", this.node);
      node.setPosition(range(0, 1280), range(0, 720));
      node.addComponent(Sprite, { image: "square" });
      node.addComponent(Mover, { speedX: range(-100, 100), speedY: range(-100, 100) });
    }
  }
}
