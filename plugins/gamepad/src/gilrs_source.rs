//! The system's gamepads, through gilrs.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use copra::prelude::*;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat};
use gilrs::{Axis, Event, EventType, Gilrs, GilrsBuilder};

use crate::source::{Change, Rumble, Source};

/// gilrs sets the motors on a thread of its own, every 50 ms.
const MOTOR_DELAY: Duration = Duration::from_millis(120);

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
                EventType::Connected => Change::Connected {
                    name: pad.name().to_owned(),
                    vendor: pad.vendor_id().unwrap_or(0),
                    can_rumble: pad.is_ff_supported(),
                },
                EventType::ButtonPressed(button, _) => Change::Button(button, true),
                EventType::ButtonReleased(button, _) => Change::Button(button, false),
                EventType::ButtonChanged(button, value, _) => Change::Pressure(button, value),
                EventType::AxisChanged(axis, value, _) => {
                    Change::of_axis(axis, value, pad.axis_code(Axis::RightStickX).is_some())
                }
                EventType::Disconnected => Change::Disconnected,
                _ => continue,
            };
            return Some((event.id.into(), change));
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
