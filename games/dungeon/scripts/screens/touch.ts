import {
  Component,
  Node,
  type PointerDown,
  type PointerMove,
  type PointerUp,
  Vec2,
  component,
  inputActions,
  property,
} from "copra";

/** How far a thumb moves from where it landed to push a stick all the way. */
const REACH = 44;
const PLAYER = 1;

/** A stick that jumps to where a thumb lands in its node, and holds four named actions. */
@component("touch_stick")
export class TouchStick extends Component {
  /** What comes before `left`, `right`, `down` and `up` in the names of its actions. */
  @property prefix = "";
  @property(Node) base!: Node;
  @property(Node) knob!: Node;
  finger: number | null = null;
  home: Vec2 = Vec2.ZERO;

  onLoad() {
    this.home = this.base.position;
    this.node.on("pointer_down", this.grab, this);
    this.node.on("pointer_move", this.drag, this);
    this.node.on("pointer_up", this.release, this);
    this.node.on("pointer_cancel", this.release, this);
  }

  onDisable() {
    this.push(Vec2.ZERO);
  }

  grab({ pointer, local }: PointerDown) {
    if (this.finger !== null) return;
    this.finger = pointer;
    this.base.position = local;
  }

  drag({ pointer, local }: PointerMove) {
    if (pointer !== this.finger) return;
    const tilt = local.subtract(this.base.position).scale(1 / REACH);
    this.push(tilt.length > 1 ? tilt.normalize() : tilt);
  }

  release({ pointer }: PointerUp) {
    if (pointer !== this.finger) return;
    this.finger = null;
    this.base.position = this.home;
    this.push(Vec2.ZERO);
  }

  push(tilt: Vec2) {
    this.knob.position = tilt.scale(REACH);
    const strengths = { left: -tilt.x, right: tilt.x, down: -tilt.y, up: tilt.y };
    for (const [way, strength] of Object.entries(strengths)) {
      inputActions.hold(this.prefix + way, PLAYER, Math.max(0, Math.min(strength, 1)));
    }
  }
}
