//! Guns, the player's and the enemies'.

use copra::prelude::*;

use super::barrel::Barrel;
use super::field::{self, AREA};
use super::ship::Ship;

/// Where a gun points.
#[derive(Clone, Copy, Default, Property)]
enum Aim {
    #[default]
    Up,
    Down,
    /// At the nearest one.
    AtShip,
}

/// Fires at a steady rate while its node is on the screen.
#[derive(Properties)]
pub struct Gun {
    /// The prefab that it fires.
    #[property(required)]
    bullet: AssetPath,
    /// The sound of a volley.
    #[property(required)]
    sound: AssetPath,
    /// Seconds between volleys.
    #[property(default = 1.0)]
    interval: f32,
    aim: Aim,
    #[property(default = vec![Barrel::default()])]
    barrels: Vec<Barrel>,
}

/// A gun's timer. A node may have several guns, so it says whose.
#[derive(Default, Properties, Event)]
struct Reloaded {
    gun: copra::AnyComponent,
}

impl Gun {
    fn fire(&self, cx: &Cx) -> Result {
        let position = cx.node().position(cx)?;
        if !AREA.contains(position) {
            return Ok(());
        }
        let aim = match self.aim {
            Aim::Up => Vec2::Y,
            Aim::Down => Vec2::NEG_Y,
            Aim::AtShip => {
                let ships = field::all::<Ship>(cx)?.map(|(_, at)| at - position);
                ships.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(Vec2::NEG_Y)
            }
        };
        for barrel in &self.barrels {
            let bullet = field::spawn(cx, &self.bullet, barrel.at)?;
            bullet.set_rotation(cx, aim.x.atan2(aim.y).to_degrees() + barrel.angle)?;
        }
        field::noise(cx, self.sound.clone())
    }
}

impl Component for Gun {
    const TYPE: &'static str = "gun";

    fn start(&mut self, cx: &Cx) -> Result {
        cx.node().every(cx, self.interval, Reloaded { gun: cx.component() })?;
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(Reloaded { gun }) = event.get()
            && gun == cx.component()
        {
            self.fire(cx)?;
        }
        Ok(())
    }
}
