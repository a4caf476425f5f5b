//! The rules: the clock, the coins, the finish and starting again.

use copra::prelude::*;

use crate::driver::Driver;
use crate::rover::Rover;
use crate::triggers::{CoinTaken, FinishReached};

const RESTART_KEYS: [Key; 2] = [Key::R, Key::PAD_START];
const SECONDS_BETWEEN_DEMOS: f32 = 5.0;

/// Keeps the score of the course beneath its node.
#[derive(Default, Properties)]
pub struct Race {
    pub rover: Node,
    pub finish: Node,
    /// Game time, so slow motion costs nothing.
    pub seconds: f32,
    pub coins: u32,
    pub total_coins: u32,
    pub finished: bool,
}

#[derive(Default, Properties, Event)]
struct DemoEnded {}

impl Race {
    pub fn is_demo(&self, cx: &Cx) -> Result<bool> {
        Ok(self.rover.component::<Driver>(cx)?.get(cx)?.autopilot)
    }

    fn end(&mut self, cx: &Cx) -> Result {
        self.finished = true;
        self.rover.component::<Rover>(cx)?.get(cx)?.parked = true;
        self.finish.find_component::<Particles>(cx, "confetti")?.release(cx, 160)?;
        cx.node().after(cx, SECONDS_BETWEEN_DEMOS, DemoEnded {})?;
        Ok(())
    }
}

fn restart(cx: &Cx, demo: bool) -> Result {
    if cx.director().in_transition() {
        return Ok(());
    }
    let scene = cx.load_scene("race.toml")?;
    scene.find_component::<Driver>(cx, "rover")?.get(cx)?.autopilot = demo;
    cx.director().with(Transition::fade(0.5, [38, 20, 48])).replace(scene)
}

impl Component for Race {
    const TYPE: &'static str = "race";

    fn start(&mut self, cx: &Cx) -> Result {
        let things = cx.node().find_component::<Tilemap>(cx, "course")?.objects(cx, "things")?;
        self.total_coins = things.iter().filter(|thing| thing.class == "coin").count() as u32;
        self.rover = cx.node().find(cx, "rover")?;
        self.finish = cx.node().find(cx, "finish")?;
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        if !self.finished {
            self.seconds += cx.dt();
        }
        if RESTART_KEYS.into_iter().any(|key| cx.input().pressed(key)) {
            restart(cx, false)?;
        }
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.get::<CoinTaken>().is_some() {
            self.coins += 1;
        } else if event.get::<FinishReached>().is_some() && !self.finished {
            self.end(cx)?;
        } else if event.get::<DemoEnded>().is_some() && self.is_demo(cx)? {
            restart(cx, true)?;
        }
        Ok(())
    }
}
