import { Component, Node, Tilemap, Vec2, component, property, vec2 } from "copra";

/** Finds the way to the hero around walls and lava. One search serves all the monsters. */
@component("paths")
export class Paths extends Component {
  @property(Tilemap) map!: Tilemap;
  @property(Node) hero!: Node;
  columns = 0;
  isOpen: boolean[] = [];
  /** How many steps each cell is from the hero's. Cells are numbered row by row. */
  steps: number[] = [];

  onLoad() {
    const [walls, lava] = [this.map.cells("walls"), this.map.cells("lava").tiles];
    this.columns = walls.size.x;
    this.isOpen = walls.tiles.map((tile, cell) => tile === 0 && lava[cell] === 0);
  }

  fixedUpdate() {
    const goal = this.cellAt(this.hero.position);
    if (this.steps[goal] !== 0) this.search(goal);
  }

  /** Which way to walk from a point. */
  directionFrom(point: Vec2) {
    const { columns, steps, isOpen } = this;
    const here = this.cellAt(point);
    let [fewest, way] = [steps[here], this.hero.position.subtract(point)];
    if (fewest <= 1) return way.normalize();
    for (let down = -1; down <= 1; down++) {
      for (let right = -1; right <= 1; right++) {
        const next = here + down * columns + right;
        // A diagonal step must not cut a corner.
        if (steps[next] < fewest && isOpen[here + right] && isOpen[here + down * columns]) {
          fewest = steps[next];
          way = this.centerOf(next).subtract(point);
        }
      }
    }
    return way.normalize();
  }

  search(goal: number) {
    const steps = this.isOpen.map(() => Infinity);
    const [queue, sides] = [[goal], [-1, 1, -this.columns, this.columns]];
    steps[goal] = 0;
    for (const cell of queue) {
      for (const side of sides) {
        if (!this.isOpen[cell + side] || steps[cell + side] < Infinity) continue;
        steps[cell + side] = steps[cell] + 1;
        queue.push(cell + side);
      }
    }
    this.steps = steps;
  }

  cellAt(point: Vec2) {
    const { x, y } = this.map.cellAt("floor", point);
    return y * this.columns + x;
  }

  centerOf(cell: number) {
    return this.map.cellCenter("floor", vec2(cell % this.columns, Math.floor(cell / this.columns)));
  }
}
