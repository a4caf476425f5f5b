/** The bits of a collider's `layers` and `mask`. The prefabs give them as numbers. */
export enum Layer {
  Wall = 1,
  Lava = 2,
  Hero = 4,
  Monster = 8,
  Barrel = 16,
  Shot = 32,
}
