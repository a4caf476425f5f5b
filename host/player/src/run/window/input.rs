//! winit's events as the engine's input.

use copra::records::{Modifiers, RawInput};
use copra_core::draw::Fit;
use glam::{UVec2, Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{Ime, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::layout::Layout;
use crate::run::keys;

const PIXELS_PER_LINE: f32 = 40.0;

pub struct Translator {
    pub layout: Layout,
    /// It is kept up to date during a replay too.
    pub modifiers: ModifiersState,
}

fn modifiers(held: ModifiersState) -> Modifiers {
    let mut all = Modifiers::default();
    (all.shift, all.control) = (held.shift_key(), held.control_key());
    (all.alt, all.super_key) = (held.alt_key(), held.super_key());
    all.command = if cfg!(target_os = "macos") { all.super_key } else { all.control };
    all
}

impl Translator {
    /// Queues what an event of a window of so many `pixels` means.
    pub fn take(&mut self, event: WindowEvent, fit: Fit, pixels: UVec2, queue: &mut Vec<RawInput>) {
        // A replay's picture is stretched over the window.
        let stretch = fit.pixels.as_vec2() / pixels.as_vec2();
        let to_scene =
            |at: PhysicalPosition<f64>| fit.to_scene(vec2(at.x as f32, at.y as f32) * stretch);
        let input = match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. }
                if !(is_synthetic && event.state.is_pressed()) =>
            {
                let (down, repeat) = (event.state.is_pressed(), event.repeat);
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Some(key) = keys::key(code)
                {
                    if down {
                        self.layout.learn(key, &event, queue);
                    }
                    queue.push(RawInput::Key { key, down, repeat });
                }
                let Some(text) = keys::text(&event, self.modifiers) else { return };
                RawInput::Text { text: text.into() }
            }
            WindowEvent::ModifiersChanged(held) => RawInput::Modifiers(modifiers(held.state())),
            WindowEvent::Ime(Ime::Commit(text)) => RawInput::Text { text },
            WindowEvent::Ime(Ime::Preedit(text, cursor)) => {
                RawInput::Preedit { text, cursor: cursor.map(Into::into) }
            }
            WindowEvent::Ime(Ime::Disabled) => {
                RawInput::Preedit { text: String::new(), cursor: None }
            }
            WindowEvent::CursorMoved { position, .. } => {
                RawInput::Mouse { position: to_scene(position) }
            }
            WindowEvent::MouseInput { state, button, .. }
                if let Some(key) = keys::button(button) =>
            {
                RawInput::Key { key, down: state.is_pressed(), repeat: false }
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
                RawInput::Wheel { by: vec2(x, y) }
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                RawInput::Wheel { by: Vec2::new(by.x as f32, by.y as f32) / PIXELS_PER_LINE }
            }
            WindowEvent::Touch(touch) => {
                let pointer = (touch.id % u64::from(u32::MAX)) as u32 + 1;
                let (position, down) = (to_scene(touch.location), touch.phase != TouchPhase::Ended);
                match touch.phase {
                    TouchPhase::Cancelled => RawInput::TouchCancel { pointer },
                    _ => RawInput::Touch { pointer, position, down },
                }
            }
            WindowEvent::Focused(focused) => {
                if focused {
                    self.layout.ask_system(queue);
                }
                RawInput::Focus { focused }
            }
            WindowEvent::CloseRequested => RawInput::Close,
            WindowEvent::DroppedFile(path) => {
                RawInput::DropFile { path: path.to_string_lossy().into_owned() }
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                RawInput::ScaleFactor { factor: scale_factor as f32 }
            }
            _ => return,
        };
        queue.push(input);
    }
}
