//! The rules: score, lives and the end of the game.

use copra::prelude::*;

use super::autopilot::Autopilot;
use super::controls::{Controls, input_of};
use super::events::{GameOver, Scored, ShipGained, ShipLost, Status};
use super::field::AREA;

/// As many as the display has icons for.
const MOST_LIVES: u32 = 5;
/// Each player's.
const SHIPS: [&str; 2] = ["prefabs/ship.toml", "prefabs/ship_2.toml"];

/// Keeps the score, which the players share, and sends out a ship for each of their lives.
#[derive(Properties)]
pub struct Arena {
    /// Whether the game plays itself, with no end of ships.
    demo: bool,
    /// For each player, the ships that are left, counting the one in play.
    #[property(default = vec![3])]
    lives: Vec<u32>,
    #[property(hidden)]
    score: u32,
}

/// The timer between the loss of a ship and what follows.
#[derive(Default, Properties, Event)]
struct DustSettled {
    player: u32,
}

impl Arena {
    fn lives_of(&mut self, player: u32) -> Result<&mut u32> {
        let index = (player as usize).wrapping_sub(1);
        self.lives.get_mut(index).context(format_args!("there is no player {player}"))
    }

    /// None for someone who plays alone.
    fn one_of_several(&self, player: u32) -> Option<u32> {
        (self.lives.len() > 1).then_some(player)
    }

    fn launch_ship(&self, cx: &Cx, player: u32) -> Result {
        let ship = cx.node().instantiate(cx, SHIPS[player as usize - 1])?;
        let x = AREA.size.x * player as f32 / (self.lives.len() + 1) as f32;
        ship.set_position(cx, vec2(x, ship.position(cx)?.y))?;
        if self.demo {
            ship.add(cx, Autopilot::default())?;
        } else {
            ship.add(cx, Controls::new(self.one_of_several(player)))?;
        }
        Ok(())
    }

    fn lose_ship(&mut self, cx: &Cx, player: u32) -> Result {
        let lives = self.lives_of(player)?;
        *lives = lives.saturating_sub(1);
        if !self.demo {
            input_of(cx, self.one_of_several(player)).rumble(1.0, 0.6, 0.4)?;
        }
        cx.node().run(cx, shake())?;
        cx.node().after(cx, 1.4, DustSettled { player })?;
        self.report(cx)
    }

    fn report(&self, cx: &Cx) -> Result {
        cx.emit(Status { score: self.score, lives: self.lives.clone() })
    }
}

fn shake() -> Action {
    let jolts = [[9.0, -6.0], [-8.0, 5.0], [6.0, 4.0], [-4.0, -3.0], [2.0, 1.0], [0.0, 0.0]];
    sequence(jolts.map(|to| move_to(0.05, to)))
}

impl Component for Arena {
    const TYPE: &'static str = "arena";

    fn on_load(&mut self, _: &Cx) -> Result {
        if !(1..=SHIPS.len()).contains(&self.lives.len()) {
            return Err(Error::new("give the lives of one or two players").in_key("lives"));
        }
        Ok(())
    }

    fn start(&mut self, cx: &Cx) -> Result {
        (1..=self.lives.len() as u32).try_for_each(|player| self.launch_ship(cx, player))?;
        self.report(cx)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(Scored { points }) = event.get() {
            self.score = self.score.saturating_add(points);
            self.report(cx)?;
        } else if let Some(ShipGained { player }) = event.get() {
            let lives = self.lives_of(player)?;
            *lives = MOST_LIVES.min(*lives + 1);
            self.report(cx)?;
        } else if let Some(ShipLost { player }) = event.get() {
            self.lose_ship(cx, player)?;
        } else if let Some(DustSettled { player }) = event.get() {
            if self.demo || *self.lives_of(player)? > 0 {
                self.launch_ship(cx, player)?;
            } else if self.lives.iter().all(|&lives| lives == 0) {
                cx.emit(GameOver { score: self.score })?;
            }
        }
        Ok(())
    }
}
