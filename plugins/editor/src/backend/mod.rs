//! Runs egui on the engine: its input comes from events, and its output goes to a canvas and to
//! the window.

pub mod accessibility;
pub mod fonts;
mod input;
mod mesh;
mod painter;

use copra::prelude::*;
use copra::window::CursorShape;
use egui::{CursorIcon, OutputCommand, ViewportId};
use input::Input;
use painter::Painter;
pub use painter::Surface;

use crate::theme;

pub struct Backend {
    pub ctx: egui::Context,
    pub input: Input,
    /// The widgets of the last frame, once AccessKit has been turned on.
    pub tree: Option<egui::accesskit::TreeUpdate>,
    painter: Painter,
    cursor: CursorShape,
    caret: Option<Rect>,
}

fn cursor(icon: CursorIcon) -> CursorShape {
    use CursorIcon::*;
    match icon {
        PointingHand => CursorShape::Hand,
        Text | VerticalText => CursorShape::Text,
        Crosshair | Cell => CursorShape::Crosshair,
        Wait => CursorShape::Wait,
        Progress => CursorShape::Progress,
        Help => CursorShape::Help,
        NotAllowed | NoDrop => CursorShape::NotAllowed,
        Move | AllScroll => CursorShape::Move,
        Grab => CursorShape::Grab,
        Grabbing => CursorShape::Grabbing,
        ResizeHorizontal | ResizeEast | ResizeWest | ResizeColumn => CursorShape::ResizeHorizontal,
        ResizeVertical | ResizeNorth | ResizeSouth | ResizeRow => CursorShape::ResizeVertical,
        ResizeNeSw | ResizeNorthEast | ResizeSouthWest => CursorShape::ResizeRising,
        ResizeNwSe | ResizeNorthWest | ResizeSouthEast => CursorShape::ResizeFalling,
        _ => CursorShape::Arrow,
    }
}

impl Backend {
    pub fn new(cx: &Cx) -> Result<Self> {
        let ctx = egui::Context::default();
        theme::install(&ctx);
        fonts::install(&ctx);
        // These are commands of the editor's own, so that they show in its menus.
        ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
            // What has been typed is then written before a click can change the selection.
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        ctx.set_os(egui::os::OperatingSystem::from_target_os());
        cx.window()?.set_sleep_when_idle(cx, true)?;
        let (input, painter) = (Input::default(), Painter::new(cx)?);
        Ok(Self { ctx, input, tree: None, painter, cursor: CursorShape::Arrow, caret: None })
    }

    pub fn hear(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        self.input.hear(cx, event, self.ctx.pixels_per_point())
    }

    /// Runs a frame. `contents` lays it out, and gives the engine's textures that it has used.
    pub fn frame(
        &mut self,
        cx: &Cx,
        mut contents: impl FnMut(&mut egui::Ui) -> Vec<Texture>,
    ) -> Result {
        let (window, pixels) = (cx.window()?, cx.screen().pixels.as_vec2());
        // One unit of the scene is one pixel.
        if cx.screen().design_size != pixels {
            cx.scene().set_design(cx, pixels, copra::Policy::ExactFit)?;
        }
        self.input.hold(window.modifiers(cx)?);
        let density = window.scale_factor(cx)?;
        let size = egui::vec2(pixels.x, pixels.y) / (density * self.ctx.zoom_factor());
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
            max_texture_side: Some(4096),
            time: Some(cx.time().elapsed),
            events: self.input.take(),
            focused: !self.input.has_lost_focus,
            ..Default::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(density);

        let mut lent = Vec::new();
        let output = self.ctx.run_ui(input, |ui| lent = contents(ui));
        self.painter.paint(cx, &self.ctx, output.shapes, output.textures_delta, lent)?;
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|root| root.repaint_delay);
        let delay = delay.map_or(1.0, |delay| delay.as_secs_f32().min(1.0));
        window.request_frame(cx, if self.input.is_waiting() { 0.0 } else { delay })?;
        self.tell_window(cx, output.platform_output)
    }

    fn tell_window(&mut self, cx: &Cx, output: egui::PlatformOutput) -> Result {
        let window = cx.window()?;
        for command in output.commands {
            if let OutputCommand::CopyText(text) = command {
                window.set_clipboard(cx, &text)?;
            }
        }
        let shape = cursor(output.cursor_icon);
        if std::mem::replace(&mut self.cursor, shape) != shape {
            window.set_cursor(cx, shape)?;
        }
        let caret = output.ime.map(|ime| {
            let caret = ime.cursor_rect * self.ctx.pixels_per_point();
            let bottom = cx.screen().pixels.y as f32 - caret.max.y;
            Rect::new(caret.min.x, bottom, caret.width(), caret.height())
        });
        if std::mem::replace(&mut self.caret, caret) != caret {
            match caret {
                Some(caret) => window.enable_input_method(cx, Node::default(), caret)?,
                None => window.disable_input_method(cx, Node::default())?,
            }
        }
        self.tree = output.accesskit_update;
        Ok(())
    }
}
