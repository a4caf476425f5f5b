//! Enemies. Their waves move them, and their prefabs arm them.

use copra::prelude::*;

use super::events::{Hit, Scored};
use super::field;

/// Takes hits, and at last blows up for points.
#[derive(Properties)]
pub struct Enemy {
    /// How near something must come to hit it.
    #[property(default = 22.0)]
    pub radius: f32,
    /// How much damage destroys it.
    #[property(default = 1)]
    health: u32,
    /// What destroying it earns.
    points: u32,
    /// The prefab that it blows up into.
    #[property(default = "prefabs/explosion.toml".into())]
    explosion: AssetPath,
    /// The sound of that.
    #[property(default = "sounds/explosion.wav".into())]
    sound: AssetPath,
    /// A prefab that it leaves behind, if any.
    drop: AssetPath,
    /// A node that shrinks with its health, if any.
    health_bar: Node,
    #[property(hidden)]
    damage: u32,
}

impl Enemy {
    fn flinch(&self, cx: &Cx) -> Result {
        if !self.health_bar.is_none() {
            self.health_bar
                .set_scale_xy(cx, [1.0 - self.damage as f32 / self.health as f32, 1.0])?;
        }
        cx.node().set_color(cx, [255, 130, 130])?;
        cx.node().run(cx, tint_to(0.12, Color::WHITE))?;
        field::noise(cx, "sounds/hit.wav")
    }

    fn blow_up(&self, cx: &Cx) -> Result {
        field::spawn(cx, &self.explosion, Vec2::ZERO)?.set_rotation(cx, cx.random(0.0..360.0))?;
        field::noise(cx, self.sound.clone())?;
        let points = field::spawn(cx, "prefabs/points.toml", Vec2::ZERO)?;
        points.component::<Label>(cx)?.set_text(cx, self.points.to_string())?;
        if !self.drop.is_empty() {
            field::spawn(cx, &self.drop, Vec2::ZERO)?;
        }
        cx.node().parent(cx)?.emit(cx, Scored { points: self.points })?;
        cx.node().destroy(cx)
    }
}

impl Component for Enemy {
    const TYPE: &'static str = "enemy";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let Some(Hit { damage }) = event.get() else { return Ok(()) };
        self.damage += damage;
        if self.damage < self.health { self.flinch(cx) } else { self.blow_up(cx) }
    }
}
