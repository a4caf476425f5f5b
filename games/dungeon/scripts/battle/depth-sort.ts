import { Component, component } from "copra";

/** Draws its node's children from the far ones to the near ones. */
@component("depth_sort")
export class DepthSort extends Component {
  lateUpdate() {
    for (const child of this.node.children) child.z = -Math.round(child.y);
  }
}
