//! The page's reports as the engine's input.

use copra::records::{Modifiers, RawInput};
use copra_abi::Key;
use copra_core::engine::Engine;
use copra_core::input::layout::{KnownLayout, meaning_of_character};
use glam::{DVec2, UVec2, dvec2};

use super::page::Report;

pub struct Translator {
    layout: KnownLayout,
    /// Whether the engine follows the canvas's size, density and safe area.
    follows_canvas: bool,
    scale_factor: f32,
}

fn key_in(report: &Report, field: &str) -> Option<Key> {
    let name = report.text(field);
    Key::NAMED.iter().find(|named| named.1 == name).map(|named| named.0)
}

fn pair_in(report: &Report) -> DVec2 {
    dvec2(report.number("x"), report.number("y"))
}

fn modifiers_in(report: &Report) -> Modifiers {
    let mut all = Modifiers::default();
    [all.shift, all.control, all.alt, all.super_key, all.command] =
        ["shift", "control", "alt", "meta", "command"].map(|field| report.flag(field));
    all
}

impl Translator {
    pub fn new(follows_canvas: bool) -> Self {
        Self { layout: KnownLayout::default(), follows_canvas, scale_factor: 1.0 }
    }

    /// Queues what a report means. A new size takes effect at once.
    pub fn take(&mut self, engine: &Engine, report: &Report, queue: &mut Vec<RawInput>) {
        let position = || {
            let fit = engine.display.fit();
            fit.to_scene((pair_in(report) * fit.pixels.as_dvec2()).as_vec2())
        };
        let pointer = || report.number("pointer") as u32;
        let input = match &*report.text("kind") {
            "key" if let Some(key) = key_in(report, "key") => {
                RawInput::Key { key, down: report.flag("down"), repeat: report.flag("repeat") }
            }
            "character"
                if let Some(key) = key_in(report, "key")
                    && let Some(typed) = report.text("text").chars().next() =>
            {
                return self.layout.tell(key, meaning_of_character(key, typed), queue);
            }
            "meaning"
                if let Some(key) = key_in(report, "key")
                    && let Some(logical) = key_in(report, "logical") =>
            {
                return self.layout.tell(key, (logical, report.text("text")), queue);
            }
            "modifiers" => RawInput::Modifiers(modifiers_in(report)),
            "text" => RawInput::Text { text: report.text("text") },
            "preedit" => {
                let text = report.text("text");
                let cursor = ["from", "to"].map(|field| report.number(field) as usize);
                RawInput::Preedit { cursor: (!text.is_empty()).then_some(cursor), text }
            }
            "mouse" => RawInput::Mouse { position: position() },
            "touch" => RawInput::Touch {
                pointer: pointer(),
                position: position(),
                down: report.flag("down"),
            },
            "touch_cancel" => RawInput::TouchCancel { pointer: pointer() },
            "wheel" => RawInput::Wheel { by: pair_in(report).as_vec2() },
            "focus" => RawInput::Focus { focused: report.flag("on") },
            "fullscreen" => RawInput::Fullscreen { on: report.flag("on") },
            "drop" => RawInput::DropFile { path: report.text("path") },
            "size" if self.follows_canvas => return self.resize(engine, report, queue),
            "safe_area" if self.follows_canvas => {
                let insets = ["left", "top", "right", "bottom"].map(|it| report.number(it) as f32);
                RawInput::SafeArea { insets }
            }
            _ => return,
        };
        queue.push(input);
    }

    /// A canvas that is too large for the GPU is drawn at a lower density.
    fn resize(&mut self, engine: &Engine, report: &Report, queue: &mut Vec<RawInput>) {
        let (pixels, largest) = (pair_in(report), engine.drawing.borrow().textures.largest_side);
        let shrink = (f64::from(largest) / pixels.max_element()).min(1.0);
        engine.display.resize((pixels * shrink).round().as_uvec2().max(UVec2::ONE));
        let factor = ((report.number("factor") * shrink) as f32).clamp(0.1, 100.0);
        if std::mem::replace(&mut self.scale_factor, factor) != factor {
            queue.push(RawInput::ScaleFactor { factor });
        }
    }
}
