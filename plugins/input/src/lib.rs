//! Named actions that players can rebind, each gamepad on its own, and controls on a touch screen.
//!
//! All of its state follows from raw input, saved data and the kind of device, which a recording holds.

mod action_provider;
mod bindings;
mod components;
mod config;
mod controls;
mod devices;
mod feed;
mod input;
mod names;
mod pad;
mod pad_provider;
mod press;
mod saved;
mod states;
mod touch_controls;
mod touch_screen;
#[cfg(target_family = "wasm")]
mod web;

use copra::FixedStep;
use copra::prelude::*;
use copra::standard::storage::StorageClient;
use copra::window::KeyboardLayoutChanged;
use copra_input::{
    ActionPressed, ActionReleased, BindingsChanged, CaptureEnded, DeviceChanged, Gamepad,
    InputActions, PadAssigned, PadConnected, PadDisconnected, PadPressed, PadReleased, Pads,
};
use copra_locale::{LanguageChanged, Locale};

use crate::components::{BindingText, Rebind, ResetBindings};
use crate::config::Config;
use crate::input::Input;
use crate::press::Span;
use crate::touch_controls::{TouchButton, TouchVisibility};
use crate::touch_screen::TouchScreen;

impl Plugin for Input {
    fn register(registry: &mut Registry) {
        registry.needs_restart().filter_input().config::<Config>();
        registry.optional::<StorageClient>().optional::<Gamepad>().optional::<Locale>();
        registry.interface::<InputActions, Self>().interface::<Pads, Self>();
        registry.component::<Rebind>().component::<BindingText>().component::<ResetBindings>();
        registry.component::<TouchButton>().component::<TouchVisibility>();
        registry.event::<ActionPressed>().event::<ActionReleased>().event::<DeviceChanged>();
        registry.event::<BindingsChanged>().event::<CaptureEnded>();
        registry.event::<PadConnected>().event::<PadDisconnected>().event::<PadAssigned>();
        registry.event::<PadPressed>().event::<PadReleased>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        *self = Self::new(&cx.config()?)?;
        self.touch_screen = TouchScreen::new(cx)?;
        Ok(())
    }

    fn poll_input(&mut self, cx: &Cx) -> Result {
        self.begin_frame(cx)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        self.read_mouse(cx)?;
        if let Some(raw) = event.get::<RawInput>() {
            self.touch_screen.follow(&raw);
            if self.take(cx, raw)? {
                event.stop();
            }
        } else if let Some(FixedStep { running, .. }) = event.get() {
            if self.span == Span::FixedStep {
                self.forget_changes(Span::FixedStep);
            }
            self.span = if running { Span::FixedStep } else { Span::Frame };
        } else if event.is_a::<KeyboardLayoutChanged>() || event.is_a::<LanguageChanged>() {
            self.are_texts_stale = true;
        }
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        touch_controls::update_visibility(self, cx)?;
        components::update_all(self, cx)
    }
}

copra::export_plugin!(Input);
