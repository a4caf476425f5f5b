// The game's own events. With this, `on` and `emit` check their details.

import "copra";

declare module "copra" {
  interface Events {
    /** A node's `health` went down or up. */
    health_changed: { points: number; change: number };
    /** A node's `health` ran out. */
    died: void;
    hero_fell: void;
    score_changed: { score: number };
    wave_began: { wave: number; hasBoss: boolean };
    wave_cleared: void;
  }
}
