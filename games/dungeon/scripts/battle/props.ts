import { Component, Dictionary, Node, Prefab, Tilemap, component, property } from "copra";
import { findArena } from "./arena";

/** Builds a prefab for each of the map's objects, and again after a wave if it was destroyed. */
@component("props")
export class Props extends Component {
  @property(Tilemap) map!: Tilemap;
  /** The prefab for each class of object. */
  @property(Dictionary(Prefab)) prefabs: Record<string, Prefab> = {};
  built = new Map<number, Node>();

  start() {
    this.build();
    this.node.on("wave_cleared", this.build, this);
  }

  build() {
    const arena = findArena();
    for (const object of this.map.objects("things")) {
      const prefab = this.prefabs[object.class];
      if (!prefab || this.built.get(object.id)?.isValid) continue;
      this.built.set(object.id, arena.spawn(prefab, object.position, arena.actors));
    }
  }
}
