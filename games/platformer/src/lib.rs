//! Foxtrot, a small platformer that plays under any physics backend.
//!
//! `assets/level.toml` is the scene, and the objects of its Tiled map name the prefabs in
//! `assets/prefabs`. This library holds the components that those files name.

mod hud;
mod level;
mod look;
mod player;
mod trigger;

use copra::prelude::*;

#[derive(Default, Properties)]
struct Platformer {}

impl Game for Platformer {
    fn register(registry: &mut Registry) {
        registry.component::<hud::Hud>();
        registry.component::<level::Level>();
        registry.component::<look::Look>();
        registry.component::<player::Player>();
        registry.component::<trigger::Trigger>();
    }

    fn update(&mut self, cx: &Cx) -> Result {
        if cx.input().pressed(Key::R) || cx.input().pressed(Key::PAD_START) {
            let level = cx.load_scene("level.toml")?;
            cx.director().with(Transition::fade(0.5, Color::BLACK)).replace(level)?;
        }
        Ok(())
    }
}

copra::export_game!(Platformer);
