//! Passing on to the page what the game has asked of its window.

use std::rc::Rc;

use copra::records::CursorShape;
use copra::{Property, Value};
use copra_core::engine::Engine;
use copra_core::window::{Image, InputMethod, update, update_image};
use glam::UVec2;

use super::page::GameWindow;

/// What the page has been given.
#[derive(Default)]
pub struct Applied {
    title: String,
    icon: Option<Rc<Image>>,
    cursor_image: Option<Rc<Image>>,
    hotspot: UVec2,
    shape: &'static str,
    pub is_fullscreen: bool,
    asks_before_closing: bool,
    /// Its caret is in fractions of the picture, from the lower left.
    keyboard: Option<InputMethod>,
}

fn css_cursor(shape: CursorShape) -> &'static str {
    match shape {
        CursorShape::Hand => "pointer",
        CursorShape::Text => "text",
        CursorShape::Crosshair => "crosshair",
        CursorShape::Wait => "wait",
        CursorShape::Progress => "progress",
        CursorShape::Help => "help",
        CursorShape::NotAllowed => "not-allowed",
        CursorShape::Move => "move",
        CursorShape::Grab => "grab",
        CursorShape::Grabbing => "grabbing",
        CursorShape::ResizeHorizontal => "ew-resize",
        CursorShape::ResizeVertical => "ns-resize",
        CursorShape::ResizeRising => "nesw-resize",
        CursorShape::ResizeFalling => "nwse-resize",
        _ => "default",
    }
}

impl Applied {
    /// The page starts with the config's title, or with one of its own.
    pub fn new(engine: &Engine) -> Self {
        Self { title: engine.config.settings.window.title.clone(), ..Self::default() }
    }

    /// The title and the icon.
    pub fn update_tab(&mut self, engine: &Engine, page: &GameWindow) {
        let title = &engine.display.window.borrow().title;
        if *title != self.title {
            self.title.clone_from(title);
            page.set_title(if title.is_empty() { &engine.info.game } else { title });
        }
        if update_image(&mut self.icon, engine.window.icon.image()) {
            let (pixels, width) =
                self.icon.as_ref().map_or((&[][..], 0), |icon| (&icon.pixels, icon.size.x));
            page.set_icon(pixels, width);
        }
    }

    /// What bears on the player's mouse, keyboard and screen.
    pub fn update_controls(&mut self, engine: &Engine, page: &GameWindow) {
        self.update_cursor(engine, page);
        self.update_keyboard(engine, page);
        let settings = engine.display.window.borrow();
        if update(&mut self.is_fullscreen, settings.fullscreen) {
            page.set_fullscreen(settings.fullscreen);
        }
        let asks = settings.ask_before_closing && !engine.failures.halted.get();
        if update(&mut self.asks_before_closing, asks) {
            page.ask_before_closing(asks);
        }
    }

    fn update_cursor(&mut self, engine: &Engine, page: &GameWindow) {
        // The player needs the cursor to leave a game that has failed.
        let shows = engine.display.window.borrow().cursor_visible || engine.failures.halted.get();
        let image = engine.window.cursor_image.image().filter(|_| shows);
        let hotspot = image.as_ref().map_or(UVec2::ZERO, |it| engine.window.cursor_hotspot(it));
        let shape = match image {
            Some(_) => "",
            None if shows => css_cursor(engine.cursor()),
            None => "none",
        };
        if update_image(&mut self.cursor_image, image)
            | update(&mut self.hotspot, hotspot)
            | update(&mut self.shape, shape)
        {
            match &self.cursor_image {
                Some(it) => page.set_cursor_image(&it.pixels, it.size.x, hotspot.x, hotspot.y),
                None => page.set_cursor(shape),
            }
        }
    }

    fn update_keyboard(&mut self, engine: &Engine, page: &GameWindow) {
        let wanted = engine.window.keyboard().map(|wanted| {
            let fit = engine.display.fit();
            let to_fractions = glam::Affine2::from_scale(fit.pixels.as_vec2().recip());
            InputMethod {
                caret: wanted.caret.transformed(to_fractions * fit.to_pixels()),
                ..wanted
            }
        });
        let before = std::mem::replace(&mut self.keyboard, wanted);
        match wanted {
            _ if wanted == before => {}
            None => page.stop_typing(),
            Some(InputMethod { node, caret, kind }) => {
                let Value::Text(kind) = kind.to_value() else { return };
                let is_new = before.is_none_or(|before| before.node != node);
                page.start_typing(&kind, is_new, caret.origin.x, 1.0 - caret.max().y, caret.size.y);
            }
        }
    }
}
