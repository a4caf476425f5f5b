import { Component, Node, NodeList, component, director, moveBy, nextFrame, property } from "copra";
import { message, note } from "./note";

@component("drifter")
export class Drifter extends Component {
  @property push = 0;

  update(dt: number) {
    const { node } = this;
    node.x += Math.sin(node.y) + dt;
    node.rotation += node.scaleY / 3;
    node.opacity -= 70.1;
    // The engine must see these writes, and the script must see the engine's.
    if (Math.random() < 0.05) node.y = node.parent!.toScene([node.x, 1]).x / 7;
    if (Math.random() < 0.05) node.setProperty("drifter.push", node.x);
    if (Math.random() < 0.05) node.destroy();
  }

  onChange() {
    this.node.scale = [this.node.x / 9, this.push];
    this.node.width += 0.1;
  }
}

export async function nodes() {
  const root = new Node("root", director.scene);
  const everMade: Node[] = [];
  for (let frame = 0; frame < 8; frame++) {
    for (let made = 0; made < 90; made++) {
      const node = new Node("", root);
      node.setPosition(Math.random() * 99, made);
      node.addComponent(Drifter);
      if (made % 9 === 0) node.run(moveBy(0.05, [1, 2]));
      everMade.push(node);
    }
    root.x += 0.1;
    await nextFrame();
    const list = new NodeList(root.children);
    list.nodes[0].y = frame;
    note("positions", ...list.get("position").slice(0, 9));
    const read = (it: Node) => it.x + it.rotation + it.opacity + it.scale.x + it.size.x;
    const sums = everMade.map((it) => message(() => read(it)));
    note("fields", ...sums.map((it) => (typeof it === "number" ? it : "freed")));
  }
  const crowd = Array.from({ length: 5000 }, () => new Node("", root));
  for (let pass = 0; pass < 3; pass++) {
    crowd.forEach((node, place) => (node.x += crowd[place >> 1].x / 3 + place));
    crowd.forEach((node) => (node.y -= node.x));
    const positions = new NodeList(crowd).get("position");
    note("crowd", ...positions.filter((_, place) => place % 251 === 0));
  }
  for (const value of [NaN, 1e39, "1", null, -0, 3.4e38, 300]) {
    const set = (key: string) => message(() => ((root[key] = value), root[key]));
    note("set", ...["x", "scaleY", "rotation", "opacity", "height"].map(set));
    Object.assign(root, { x: 0, scaleY: 1, rotation: 0, height: 0 });
  }
  note("same", root.children[0] === root.children[0], root.children[0].parent === root);
}
