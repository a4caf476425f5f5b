import { Component, type Events, component, getGame, input, inputActions, pads } from "copra";
import { Emberkeep } from "../game";
import { findArena } from "./arena";
import { Hero } from "./hero";

/** Steers the hero by the named actions in config.toml, so keys and pads need no code apart. */
@component("controls")
export class Controls extends Component {
  lastPointer = input.pointer;
  aimsWithMouse = false;

  onLoad() {
    this.node.on("health_changed", this.onHealthChanged, this);
  }

  update() {
    const hero = this.requireComponent(Hero);
    hero.heading = inputActions.vector("move");
    if (inputActions.pressed("dash")) hero.dash();

    // Whichever was used last does the aiming: the mouse, or the arrows or right stick.
    const stick = inputActions.vector("aim");
    const isStickPushed = stick.length > 0.3;
    if (input.clicked || !input.pointer.equals(this.lastPointer)) this.aimsWithMouse = true;
    if (getGame(Emberkeep).usesTouch) this.aimsWithMouse = false;
    this.lastPointer = input.pointer;
    if (isStickPushed) {
      this.aimsWithMouse = false;
      hero.aim = stick.normalize();
    } else if (this.aimsWithMouse) {
      const target = findArena().actors.fromScreen(input.pointer);
      hero.aim = target.subtract(this.node.position).normalize();
    }
    hero.isCasting = isStickPushed || inputActions.down("cast");
  }

  onHealthChanged({ change }: Events["health_changed"]) {
    if (change < 0) pads.rumblePlayer(1, 0.8, 0.4, 0.25);
  }
}
