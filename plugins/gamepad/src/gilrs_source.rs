//! The system's gamepads, through gilrs.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use copra::prelude::*;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat};
use gilrs::{Axis, Button, Event, EventType, Gilrs, GilrsBuilder};

use crate::source::{self, Change, Rumble, Source};

/// gilrs calls the bumpers triggers, and the triggers second triggers.
pub const BUTTONS: [(Button, Key); 16] = [
    (Button::South, Key::PAD_SOUTH),
    (Button::East, Key::PAD_EAST),
    (Button::West, Key::PAD_WEST),
    (Button::North, Key::PAD_NORTH),
    (Button::LeftTrigger, Key::PAD_LEFT_BUMPER),
    (Button::RightTrigger, Key::PAD_RIGHT_BUMPER),
    (Button::LeftTrigger2, Key::PAD_LEFT_TRIGGER),
    (Button::RightTrigger2, Key::PAD_RIGHT_TRIGGER),
    (Button::Select, Key::PAD_SELECT),
    (Button::Start, Key::PAD_START),
    (Button::LeftThumb, Key::PAD_LEFT_STICK),
    (Button::RightThumb, Key::PAD_RIGHT_STICK),
    (Button::DPadUp, Key::PAD_UP),
    (Button::DPadDown, Key::PAD_DOWN),
    (Button::DPadLeft, Key::PAD_LEFT),
    (Button::DPadRight, Key::PAD_RIGHT),
];

/// gilrs sets the motors on a thread of its own, every 50 ms.
const MOTOR_DELAY: Duration = Duration::from_millis(120);

fn key_of(button: Button) -> Option<Key> {
    BUTTONS.iter().find(|&&(known, _)| known == button).map(|&(_, key)| key)
}

/// A pad that gilrs has no mapping for reports its triggers as the two Z axes, from -1 at rest.
/// On a pad with no other right stick those axes are that stick, and rest in the middle.
pub fn axis_change(axis: Axis, value: f32, has_right_stick: bool) -> Option<Change> {
    Some(match axis {
        Axis::LeftZ if has_right_stick => Change::TriggerAxis(0, (value + 1.0) / 2.0),
        Axis::RightZ if has_right_stick => Change::TriggerAxis(1, (value + 1.0) / 2.0),
        Axis::LeftStickX => Change::Axis(source::Axis::LeftStickX, value),
        Axis::LeftStickY => Change::Axis(source::Axis::LeftStickY, value),
        Axis::RightStickX => Change::Axis(source::Axis::RightStickX, value),
        Axis::RightStickY => Change::Axis(source::Axis::RightStickY, value),
        _ => return None,
    })
}

struct Playing {
    /// Dropping it stops the motors.
    _effect: Effect,
    end: Instant,
}

pub struct GilrsSource {
    gilrs: Gilrs,
    playing: BTreeMap<usize, Playing>,
    /// When a motor last had to stop.
    last_stop: Option<Instant>,
}

impl GilrsSource {
    pub fn open() -> Result<Self> {
        // Its filters would apply a second dead zone, which the config could not change.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        let mut gilrs = builder.build().map_err(|error| Error::new(error.to_string()))?;
        // Not every system announces the pads that are there from the start.
        for id in gilrs.gamepads().map(|(id, _)| id).collect::<Vec<_>>() {
            gilrs.insert_event(Event::new(id, EventType::Connected));
        }
        Ok(Self { gilrs, playing: BTreeMap::new(), last_stop: None })
    }

    /// None if the pad has gone or has no motors.
    fn play(&mut self, id: usize, Rumble { strong, weak, length }: Rumble) -> Option<Playing> {
        let (pad, _) = self.gilrs.gamepads().find(|&(pad, _)| usize::from(pad) == id)?;
        let mut builder = EffectBuilder::new();
        for kind in
            [BaseEffectType::Strong { magnitude: strong }, BaseEffectType::Weak { magnitude: weak }]
        {
            builder.add_effect(BaseEffect { kind, ..BaseEffect::default() });
        }
        // With a length, it ends even if the game hangs.
        builder.repeat(Repeat::For(length.into())).gamepads(&[pad]);
        let effect = builder.finish(&mut self.gilrs).ok()?;
        effect.play().ok()?;
        Some(Playing { _effect: effect, end: Instant::now() + length })
    }
}

impl Source for GilrsSource {
    fn next_change(&mut self) -> Option<(usize, Change)> {
        loop {
            let event = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)?;
            self.gilrs.update(&event);
            let pad = self.gilrs.gamepad(event.id);
            let change = match event.event {
                EventType::Connected => Some(Change::Connected {
                    name: pad.name().to_owned(),
                    vendor: pad.vendor_id().unwrap_or(0),
                    can_rumble: pad.is_ff_supported(),
                }),
                EventType::ButtonPressed(it, _) => key_of(it).map(|key| Change::Button(key, true)),
                EventType::ButtonReleased(it, _) => {
                    key_of(it).map(|key| Change::Button(key, false))
                }
                EventType::ButtonChanged(it, value, _) => {
                    key_of(it).map(|key| Change::Pressure(key, value))
                }
                EventType::AxisChanged(axis, value, _) => {
                    axis_change(axis, value, pad.axis_code(Axis::RightStickX).is_some())
                }
                EventType::Disconnected => Some(Change::Disconnected),
                _ => None,
            };
            if let Some(change) = change {
                return Some((event.id.into(), change));
            }
        }
    }

    fn set_motors(&mut self, id: usize, rumble: Option<Rumble>) {
        // The new effect starts before the old one ends, so that there is no gap.
        let old = match rumble.and_then(|rumble| self.play(id, rumble)) {
            Some(playing) => self.playing.insert(id, playing),
            None => self.playing.remove(&id),
        };
        self.last_stop = self.last_stop.max(old.map(|old| old.end.min(Instant::now())));
    }

    /// On some systems a motor runs on after the process has ended.
    fn flush(&mut self) {
        if let Some(stop) = self.last_stop {
            std::thread::sleep(MOTOR_DELAY.saturating_sub(stop.elapsed()));
        }
    }
}
