//! The rules: score, lives and the end of the game.

use copra::prelude::*;

use super::autopilot::Autopilot;
use super::controls::Controls;
use super::events::{Bonus, GameOver, Scored, ShipLost, Status};

/// As many as the display has icons for.
const MOST_LIVES: u32 = 5;

/// Keeps the score, and sends out a ship for each life.
#[derive(Properties)]
pub struct Arena {
    /// Whether the game plays itself, with no end of ships.
    demo: bool,
    /// The ships that are left, counting the one in play.
    #[property(default = 3)]
    lives: u32,
    #[property(hidden)]
    score: u32,
}

/// The timer between the loss of a ship and what follows.
#[derive(Default, Properties, Event)]
struct DustSettled {}

impl Arena {
    fn launch_ship(&self, cx: &Cx) -> Result {
        let ship = cx.node().instantiate(cx, "prefabs/ship.toml")?;
        if self.demo {
            ship.add(cx, Autopilot::default())?;
        } else {
            ship.add(cx, Controls::default())?;
        }
        Ok(())
    }

    fn report(&self, cx: &Cx) -> Result {
        cx.emit(Status { score: self.score, lives: self.lives })
    }
}

fn shake() -> Action {
    let jolts = [[9.0, -6.0], [-8.0, 5.0], [6.0, 4.0], [-4.0, -3.0], [2.0, 1.0], [0.0, 0.0]];
    sequence(jolts.map(|to| move_to(0.05, to)))
}

impl Component for Arena {
    const TYPE: &'static str = "arena";

    fn start(&mut self, cx: &Cx) -> Result {
        self.launch_ship(cx)?;
        self.report(cx)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(Scored { points }) = event.get() {
            self.score = self.score.saturating_add(points);
            self.report(cx)?;
        } else if let Some(Bonus::Life) = event.get() {
            self.lives = MOST_LIVES.min(self.lives + 1);
            self.report(cx)?;
        } else if let Some(ShipLost {}) = event.get() {
            self.lives = self.lives.saturating_sub(1);
            cx.node().run(cx, shake())?;
            cx.node().after(cx, 1.4, DustSettled {})?;
            self.report(cx)?;
        } else if let Some(DustSettled {}) = event.get() {
            if self.demo || self.lives > 0 {
                self.launch_ship(cx)?;
            } else {
                cx.emit(GameOver { score: self.score })?;
            }
        }
        Ok(())
    }
}
