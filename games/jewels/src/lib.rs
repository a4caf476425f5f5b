//! A match-three game. What is on the screen is in `assets/main.toml`.

mod board;
mod controls;
mod grid;
mod jewel;
mod kind;
mod round;

use copra::prelude::*;

#[derive(Default, Properties)]
struct Jewels;

impl Game for Jewels {
    fn register(registry: &mut Registry) {
        registry.component::<board::Board>();
        registry.component::<controls::Controls>();
        registry.component::<round::Round>();
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let by_key = event
            .get::<KeyDown>()
            .is_some_and(|down| !down.repeat && [Key::R, Key::PAD_START].contains(&down.key));
        if by_key || event.is("restart") {
            let fade = Transition::fade(0.4, Color::BLACK);
            cx.director().with(fade).replace(cx.load_scene("main.toml")?)?;
        }
        Ok(())
    }
}

copra::export_game!(Jewels);
