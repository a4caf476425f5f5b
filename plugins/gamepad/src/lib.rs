//! Reads gamepads, injects what each one does into the engine's input, and runs their motors.

#[cfg(not(target_family = "wasm"))]
mod gilrs_source;
mod pads;
mod source;
#[cfg(target_family = "wasm")]
mod web;

use copra::prelude::*;
use copra_input::{Gamepad, GamepadProvider};

#[cfg(not(target_family = "wasm"))]
use crate::gilrs_source::GilrsSource as SystemSource;
use crate::pads::Pads;
use crate::source::Rumble;
#[cfg(target_family = "wasm")]
use crate::web::WebSource as SystemSource;

/// Pads do not wake a game that sleeps, so it must look for their input, and for new ones, this often.
const INPUT_SECONDS: f32 = 0.05;
const PLUGGING_SECONDS: f32 = 1.0;

#[derive(Properties)]
struct Config {
    /// How far a stick can lean, as a fraction of its travel, and still count as centred.
    #[property(default = 0.2)]
    dead_zone: f32,
}

#[derive(Default)]
struct Gamepads {
    dead_zone: f32,
    wants_opening: bool,
    is_replaying: bool,
    pads: Option<Pads<SystemSource>>,
}

impl Plugin for Gamepads {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        registry.config::<Config>().interface::<Gamepad, Self>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        let Config { dead_zone } = cx.config()?;
        if !(0.0..=0.9).contains(&dead_zone) {
            let why = format!("expected a number from 0 to 0.9, found {dead_zone}");
            return Err(Error::new(why).in_key("dead_zone"));
        }
        let run = cx.run_info();
        (self.dead_zone, self.wants_opening, self.is_replaying) =
            (dead_zone, !run.headless, run.replaying);
        Ok(())
    }

    fn poll_input(&mut self, cx: &Cx) -> Result {
        if std::mem::take(&mut self.wants_opening) {
            let opened =
                SystemSource::open().map_err(|error| cx.info(format_args!("no gamepads: {error}")));
            self.pads = opened.ok().map(|source| Pads::new(source, self.dead_zone));
        }
        let Some(pads) = &mut self.pads else { return Ok(()) };
        pads.poll(&mut |input| cx.input().inject(&input))?;
        let seconds = if pads.has_any() { INPUT_SECONDS } else { PLUGGING_SECONDS };
        cx.window()?.request_frame(cx, seconds)
    }

    fn on_event(&mut self, _: &Cx, event: &Event<'_>) -> Result {
        if let (Some(FocusChanged { focused }), Some(pads)) = (event.get(), &mut self.pads) {
            pads.set_focused(focused);
        }
        Ok(())
    }

    fn stop(&mut self, _: &Cx) -> Result {
        if let Some(pads) = self.pads.take() {
            pads.close();
        }
        Ok(())
    }
}

impl GamepadProvider for Gamepads {
    fn set_motors(&mut self, _: &Cx, pad: u32, strong: f32, weak: f32, seconds: f32) -> Result {
        // The pads of a recording are not the ones that are plugged in now.
        if let Some(pads) = self.pads.as_mut().filter(|_| !self.is_replaying) {
            pads.set_motors(pad, Rumble::new(strong, weak, seconds));
        }
        Ok(())
    }
}

copra::export_plugin!(Gamepads);
