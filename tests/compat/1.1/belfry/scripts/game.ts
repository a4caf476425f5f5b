// A game as it was written for 1.1.

import { Game, director, events, game, property, storage, until, wait } from "copra";

@game
export class Belfry extends Game {
  @property best = 0;
  @property rings = 0;
  @property luck = 0;
  @property closed = false;

  start() {
    this.best = Number(storage.get("best") ?? 0);
    events.on("rung", this.count, this);
    void this.closeLater();
  }

  count(strokes: number) {
    this.rings += strokes;
    this.luck = Math.sin(Math.random()) ** 2;
  }

  async closeLater() {
    await until(() => this.rings >= 4);
    await wait(0.25);
    this.closed = true;
    director.scene.name = "closed";
  }
}
