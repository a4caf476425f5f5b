//! Passing on to the window what the game has asked of its icon, its cursor and the input method.

use std::rc::Rc;

use copra::records::{CursorShape, EventData, TextInput};
use copra_core::engine::Engine;
use copra_core::window::{Image, InputMethod, update, update_image};
use glam::UVec2;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Icon, Window};

/// What the window has been given.
#[derive(Default)]
pub struct Applied {
    icon: Option<Rc<Image>>,
    cursor_image: Option<Rc<Image>>,
    hotspot: UVec2,
    shape: CursorShape,
    is_hidden: bool,
    is_confined: bool,
    has_failed_to_confine: bool,
    allows_ime: bool,
    /// Its caret is in pixels from the lower left.
    input_method: Option<InputMethod>,
}

fn system_cursor(shape: CursorShape) -> CursorIcon {
    match shape {
        CursorShape::Hand => CursorIcon::Pointer,
        CursorShape::Text => CursorIcon::Text,
        CursorShape::Crosshair => CursorIcon::Crosshair,
        CursorShape::Wait => CursorIcon::Wait,
        CursorShape::Progress => CursorIcon::Progress,
        CursorShape::Help => CursorIcon::Help,
        CursorShape::NotAllowed => CursorIcon::NotAllowed,
        CursorShape::Move => CursorIcon::Move,
        CursorShape::Grab => CursorIcon::Grab,
        CursorShape::Grabbing => CursorIcon::Grabbing,
        CursorShape::ResizeHorizontal => CursorIcon::EwResize,
        CursorShape::ResizeVertical => CursorIcon::NsResize,
        CursorShape::ResizeRising => CursorIcon::NeswResize,
        CursorShape::ResizeFalling => CursorIcon::NwseResize,
        _ => CursorIcon::Default,
    }
}

impl Applied {
    pub fn update(&mut self, engine: &Engine, window: &Window, event_loop: &ActiveEventLoop) {
        if update_image(&mut self.icon, engine.window.icon.image()) {
            let icon = |image: &Image| {
                Icon::from_rgba(image.pixels.clone(), image.size.x, image.size.y).ok()
            };
            window.set_window_icon(self.icon.as_deref().and_then(icon));
        }
        // In a replay the mouse and the keyboard are the viewer's.
        if !engine.info.replaying || engine.tape.replay_has_ended() {
            self.update_cursor(engine, window, event_loop);
            self.update_confinement(engine, window);
            self.update_input_method(engine, window);
        }
    }

    fn update_cursor(&mut self, engine: &Engine, window: &Window, event_loop: &ActiveEventLoop) {
        let image = engine.window.cursor_image.image();
        let hotspot = image.as_ref().map_or(UVec2::ZERO, |it| engine.window.cursor_hotspot(it));
        let shape = if image.is_some() { CursorShape::default() } else { engine.cursor() };
        if update_image(&mut self.cursor_image, image)
            | update(&mut self.hotspot, hotspot)
            | update(&mut self.shape, shape)
        {
            let custom = self.cursor_image.as_ref().and_then(|image| {
                let (size, hotspot) = (image.size.as_u16vec2(), hotspot.as_u16vec2());
                CustomCursor::from_rgba(&*image.pixels, size.x, size.y, hotspot.x, hotspot.y).ok()
            });
            match custom {
                Some(custom) => window.set_cursor(event_loop.create_custom_cursor(custom)),
                None => window.set_cursor(system_cursor(shape)),
            }
        }
        // The player needs the cursor to leave a game that has failed.
        let hides = !engine.display.window.borrow().cursor_visible && !engine.failures.halted.get();
        if update(&mut self.is_hidden, hides) {
            window.set_cursor_visible(!hides);
        }
    }

    fn update_confinement(&mut self, engine: &Engine, window: &Window) {
        let confines = engine.display.window.borrow().cursor_confined
            && !engine.failures.halted.get()
            && window.has_focus();
        if confines == self.is_confined {
            return;
        }
        let mode = if confines { CursorGrabMode::Confined } else { CursorGrabMode::None };
        // X11 refuses while another program holds the pointer, so the next frame tries again.
        match window.set_cursor_grab(mode) {
            Ok(()) => self.is_confined = confines,
            Err(why) if update(&mut self.has_failed_to_confine, true) => {
                log::debug!("cannot confine the cursor: {why}")
            }
            Err(_) => {}
        }
    }

    fn update_input_method(&mut self, engine: &Engine, window: &Window) {
        let in_pixels = |wanted: InputMethod| InputMethod {
            caret: wanted.caret.transformed(engine.display.fit().to_pixels()),
            ..wanted
        };
        let wanted = engine.window.input_method().map(in_pixels);
        let before = std::mem::replace(&mut self.input_method, wanted);
        // What was being composed for one node must not end up in another.
        if before.zip(wanted).is_some_and(|(before, wanted)| before.node != wanted.node) {
            window.set_ime_allowed(false);
            self.allows_ime = false;
        }
        // macOS needs its input method for dead keys. The input method hides composed keys from
        // the game, so it is on only while the game listens for text.
        let allows = wanted.is_some()
            || cfg!(target_os = "macos") && engine.dispatcher.has_listener(TextInput::NAME);
        if update(&mut self.allows_ime, allows) {
            window.set_ime_allowed(allows);
        }
        if let Some(InputMethod { caret, .. }) = wanted.filter(|_| wanted != before) {
            // X11 takes only a point, and opens its list below that.
            let handle = window.window_handle().map(|handle| handle.as_raw());
            let is_x11 = matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)));
            let top = if is_x11 { caret.origin.y } else { caret.max().y };
            let height = engine.display.fit().pixels.y as f32;
            window.set_ime_cursor_area(
                PhysicalPosition::new(caret.origin.x, height - top),
                PhysicalSize::new(caret.size.x.max(1.0), caret.size.y.max(1.0)),
            );
        }
    }
}
