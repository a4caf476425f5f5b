//! Sending in the enemies.

use copra::prelude::*;

use super::events::{Announcement, Noise};
use super::field::AREA;

/// How much faster each round is than the first.
const HASTE_PER_ROUND: f32 = 0.2;

/// A line of enemies that fly one path.
#[derive(Properties)]
struct Wave {
    /// Their prefab.
    #[property(required)]
    enemy: AssetPath,
    #[property(default = 1)]
    count: u32,
    /// Seconds between one and the next.
    #[property(default = 0.3)]
    gap: f32,
    /// The points that they pass through. The first and last are off the screen.
    #[property(required)]
    path: Vec<Vec2>,
    /// Seconds from one end of the path to the other.
    #[property(required)]
    duration: f32,
    /// Whether as many again fly the mirror image of the path.
    mirrored: bool,
    /// Seconds until the next wave.
    #[property(default = 2.0)]
    rest: f32,
    /// Whether it comes with an alarm, and no wave follows until it is gone.
    boss: bool,
}

/// Sends in a list of waves over and over, faster in each round.
#[derive(Default, Properties)]
pub struct Waves {
    #[property(required)]
    list: Vec<Wave>,
    /// How many waves have been sent.
    #[property(hidden)]
    sent: usize,
    #[property(hidden)]
    boss: Node,
}

#[derive(Default, Properties, Event)]
struct NextWave {}

impl Wave {
    /// Gives the last enemy that it sent.
    fn send(&self, cx: &Cx, pace: f32) -> Result<Node> {
        let mut enemy = Node::NONE;
        let mirror = self.path.iter().map(|point| vec2(AREA.size.x - point.x, point.y)).collect();
        for path in [Some(&self.path), self.mirrored.then_some(&mirror)].into_iter().flatten() {
            let start = *path.first().context("a wave's path is empty")?;
            let flight = cardinal_spline_to(self.duration, path.iter().copied(), 0.0);
            for place in 0..self.count {
                enemy = cx.node().instantiate(cx, &self.enemy)?;
                enemy.set_position(cx, start)?;
                let wait = delay(self.gap * place as f32);
                enemy.run(cx, sequence([wait, flight.clone(), remove_self()]).speed(pace))?;
            }
        }
        Ok(enemy)
    }
}

impl Waves {
    fn send_next(&mut self, cx: &Cx) -> Result {
        let (round, index) = (self.sent / self.list.len(), self.sent % self.list.len());
        let (wave, pace) = (&self.list[index], 1.0 + HASTE_PER_ROUND * round as f32);
        let last = wave.send(cx, pace)?;
        if wave.boss {
            self.boss = last;
            cx.emit(Announcement { message: "title-warning".into(), round: round + 1 })?;
            cx.emit(Noise { clip: "sounds/alarm.wav".into(), pan: 0.0 })?;
        } else if index == 0 {
            cx.emit(Announcement { message: "title-round".into(), round: round + 1 })?;
        }
        self.sent += 1;
        cx.node().after(cx, wave.rest / pace, NextWave {})?;
        Ok(())
    }
}

impl Component for Waves {
    const TYPE: &'static str = "waves";

    fn on_load(&mut self, _: &Cx) -> Result {
        if self.list.is_empty() {
            return Err(Error::new("give at least one wave").in_key("list"));
        }
        Ok(())
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.send_next(cx)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let Some(NextWave {}) = event.get() else { return Ok(()) };
        if self.boss.exists(cx) {
            cx.node().after(cx, 2.0, NextWave {})?;
            return Ok(());
        }
        self.send_next(cx)
    }
}
