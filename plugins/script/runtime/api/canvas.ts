import { writeVector } from "../codecs";
import type { Entries } from "../schema";
import { Color, type ColorLike, type RectLike, type Vec2Like } from "./maths";

export interface Mesh {
  points: readonly Vec2Like[];
  /** Three places in `points` for each triangle. */
  indices: readonly number[];
  /** One for each point. The last serves for those that are left. */
  colors?: readonly ColorLike[];
  image?: string;
  /** For each point, what it shows of the image, from 0 to 1 with the origin at the top left. */
  uvs?: readonly Vec2Like[];
}

/** Collects what a component looks like, back to front, in its node's space. */
export class Canvas {
  /** @internal */
  readonly commands: Entries[] = [];

  /** Sets the blend for what follows. */
  blend(blend: "normal" | "add" | "multiply" | "screen"): void {
    this.commands.push({ type: "blend", blend });
  }

  /** Fills a rectangle. */
  rect(rect: RectLike, color: ColorLike = Color.WHITE): void {
    this.commands.push({ type: "fill", rect, color });
  }

  /** Stretches an image over a rectangle. */
  image(path: string, rect: RectLike, color: ColorLike = Color.WHITE): void {
    this.commands.push({ type: "picture", image: path, frame: "", rect, color });
  }

  /** Stretches an atlas's frame over a rectangle. */
  frame(name: string, rect: RectLike, color: ColorLike = Color.WHITE): void {
    this.commands.push({ type: "picture", image: "", frame: name, rect, color });
  }

  /** Draws triangles. */
  mesh({ points, indices, colors = [], image = "", uvs = [] }: Mesh): void {
    this.commands.push({
      type: "mesh",
      points: points.map(writeVector),
      uvs: uvs.map(writeVector),
      indices,
      colors,
      image,
    });
  }
}
