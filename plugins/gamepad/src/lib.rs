//! Gamepads, as the `pad_*` keys, the sticks and the triggers of the engine's input.

mod pads;

use copra::prelude::*;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};

use crate::pads::{Change, Pads};

#[derive(Properties)]
struct Config {
    /// How far a stick can lean, as a fraction of its travel, and still count as centred.
    #[property(default = 0.2)]
    dead_zone: f32,
}

#[derive(Default)]
struct Gamepads {
    pads: Pads,
    wants_opening: bool,
    gilrs: Option<Gilrs>,
}

impl Plugin for Gamepads {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        registry.config::<Config>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        let Config { dead_zone } = cx.config()?;
        if !(0.0..=0.9).contains(&dead_zone) {
            let why = format!("expected a number from 0 to 0.9, found {dead_zone}");
            return Err(Error::new(why).in_key("dead_zone"));
        }
        self.pads = Pads::new(dead_zone);
        self.wants_opening = !cx.run_info().headless;
        Ok(())
    }

    fn poll_input(&mut self, cx: &Cx) -> Result {
        if std::mem::take(&mut self.wants_opening) {
            // Its filters would apply a second dead zone, which the config could not change.
            let builder = GilrsBuilder::new().with_default_filters(false);
            let opened = builder.with_force_feedback(false).set_update_state(false).build();
            self.gilrs = opened.map_err(|error| cx.info(format_args!("no gamepads: {error}"))).ok();
        }
        let Some(gilrs) = &mut self.gilrs else { return Ok(()) };
        let mut inject = |input| cx.input().inject(&input);
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let change = match event.event {
                EventType::ButtonPressed(button, _) => Change::Button(button, true),
                EventType::ButtonReleased(button, _) => Change::Button(button, false),
                EventType::ButtonChanged(button, value, _) => Change::Pressure(button, value),
                EventType::AxisChanged(axis, value, _) => {
                    let right_stick = gilrs.gamepad(event.id).axis_code(Axis::RightStickX);
                    Change::of_axis(axis, value, right_stick.is_some())
                }
                EventType::Disconnected => Change::Disconnected,
                _ => continue,
            };
            self.pads.apply(event.id.into(), change, &mut inject)?;
        }
        self.pads.end_poll(&mut inject)
    }

    fn on_event(&mut self, _: &Cx, event: &Event<'_>) -> Result {
        if let Some(FocusChanged { focused }) = event.get() {
            self.pads.set_focused(focused);
        }
        Ok(())
    }
}

copra::export_plugin!(Gamepads);
