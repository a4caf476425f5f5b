//! What the game asks of its window, and what the window tells it beside input. Whatever shows
//! the game reads the requests from here after each frame.

mod applied;
mod clipboard;
mod dropped;
mod images;
mod recording;
mod sleep;

use std::cell::{Cell, RefCell};

pub use applied::{update, update_image};
pub use clipboard::{Clipboard, SystemClipboard};
use copra::records::{CursorShape, FullscreenChanged, KeyboardKind, ScreenChanged, TextPreedit};
use copra::{Properties, Rect, Result, Wire, bail, unknown};
use copra_abi::NodeId;
pub use dropped::{DroppedFiles, ReadDropped};
use glam::{Affine2, Vec2, vec2};
pub use images::{Image, ImageSlot};
pub use recording::{PlayerRecording, recording_name};
use rustc_hash::FxHashMap;
pub use sleep::{LONGEST_SLEEP, LONGEST_STEP, Sleep};

use crate::assets::Assets;
use crate::config;
use crate::display::Display;
use crate::draw::Drawing;

/// In characters. No input method composes nearly as much.
const LONGEST_PREEDIT: usize = 1000;

/// Where the input method is wanted.
#[derive(Clone, Copy, PartialEq)]
pub struct InputMethod {
    /// `NONE` for the game itself.
    pub node: NodeId,
    pub caret: Rect,
    pub kind: KeyboardKind,
}

pub struct Window {
    display: &'static Display,
    drawing: &'static RefCell<Drawing>,
    pub icon: ImageSlot,
    pub cursor_image: ImageSlot,
    pub clipboard: Clipboard,
    pub dropped: DroppedFiles,
    pub recording: PlayerRecording,
    pub sleep: Sleep,
    hover_cursors: RefCell<FxHashMap<NodeId, CursorShape>>,
    /// Its caret is in the node's space.
    input_method: Cell<Option<InputMethod>>,
    scale_factor: Cell<f32>,
}

fn no_key(key: &str) -> copra::Error {
    unknown("window key", key, config::Window::fields().iter().map(|field| &field.name))
}

impl Window {
    pub fn new(assets: &'static Assets, drawing: &'static RefCell<Drawing>) -> Self {
        let display = assets.display;
        Self {
            display,
            drawing,
            icon: ImageSlot::new(assets, drawing, "icon", 1024),
            cursor_image: ImageSlot::new(assets, drawing, "cursor_image", 256),
            clipboard: Clipboard::new(display.tape),
            dropped: DroppedFiles::new(assets.platform.files(), display.events, display.tape),
            recording: PlayerRecording::new(display, &assets.files.raw),
            sleep: Sleep::default(),
            hover_cursors: RefCell::default(),
            input_method: Cell::default(),
            scale_factor: Cell::new(1.0),
        }
    }

    /// Loads the images that the config names, once the plugins have started.
    pub fn load_images(&self) -> Result {
        let config = self.display.config;
        let config::Window { icon, cursor_image, .. } = &config.settings.window;
        let loaded = self.icon.load(icon).and_then(|()| self.cursor_image.load(cursor_image));
        loaded.map_err(|error| config.blame("window", error))
    }

    pub fn get(&self, key: &str, out: &mut copra::Encoder<'_>) -> Result {
        if self.display.window.borrow().get(key, out) { Ok(()) } else { Err(no_key(key)) }
    }

    pub fn set(&self, key: &str, value: Wire<'_>) -> Result {
        self.change(|settings| match settings.set(key, value) {
            Ok(true) => Ok(()),
            Ok(false) => Err(no_key(key)),
            Err(error) => Err(error.in_key(key)),
        })
    }

    /// Changes the settings, unless the new ones are invalid.
    pub fn change(&self, change: impl FnOnce(&mut config::Window) -> Result) -> Result {
        let mut settings = self.display.window.borrow().clone();
        change(&mut settings)?;
        settings.check()?;
        self.icon.load(&settings.icon)?;
        self.cursor_image.load(&settings.cursor_image)?;
        let insets = settings.safe_insets;
        if self.display.window.replace(settings).safe_insets != insets {
            self.display.events.announce(NodeId::NONE, &ScreenChanged {});
        }
        Ok(())
    }

    pub fn scale_factor(&self) -> f32 {
        self.scale_factor.get()
    }

    pub fn set_scale_factor(&self, factor: f32) -> Result {
        if !(0.1..=100.0).contains(&factor) {
            bail!("the scale factor must be from 0.1 to 100, not {factor}");
        }
        if self.scale_factor.replace(factor) != factor {
            self.display.events.announce(NodeId::NONE, &ScreenChanged {});
        }
        Ok(())
    }

    /// Takes a change of full screen that the game did not ask for.
    pub fn note_fullscreen(&self, on: bool) {
        if std::mem::replace(&mut self.display.window.borrow_mut().fullscreen, on) != on {
            let mut event = FullscreenChanged::default();
            event.fullscreen = on;
            self.display.events.announce(NodeId::NONE, &event);
        }
    }

    pub fn safe_area(&self) -> Rect {
        let (fit, insets) = (self.display.fit(), self.display.window.borrow().safe_insets);
        if insets == [0.0; 4] {
            return fit.visible;
        }
        let [left, top, right, bottom] = insets.map(|inset| inset * self.scale_factor());
        let (pixels, visible) = (fit.pixels.as_vec2(), fit.visible);
        let min =
            fit.to_scene(vec2(left, pixels.y - bottom)).max(visible.origin).min(visible.max());
        let max = fit.to_scene(vec2(pixels.x - right, top)).min(visible.max()).max(min);
        Rect::from_corners(min, max)
    }

    pub fn set_hover_cursor(&self, node: NodeId, shape: Option<CursorShape>) -> Result {
        let (scene, all) =
            (self.display.events.scene.borrow(), &mut *self.hover_cursors.borrow_mut());
        let Some(shape) = shape else {
            all.remove(&node);
            return Ok(());
        };
        scene.slot(node)?;
        if all.len() == all.capacity() {
            all.retain(|&node, _| scene.try_slot(node).is_some());
            all.reserve(all.len());
        }
        all.insert(node, shape);
        Ok(())
    }

    /// The cursor's shape while the mouse is on a node. An image, if there is one, shows instead.
    pub fn cursor_on(&self, node: NodeId) -> CursorShape {
        let own = self.hover_cursors.borrow().get(&node).copied();
        own.unwrap_or_else(|| self.display.window.borrow().cursor)
    }

    pub fn enable_input_method(&self, node: NodeId, caret: Rect, kind: KeyboardKind) -> Result {
        if !(caret.origin.is_finite() && caret.size.is_finite()) {
            bail!("the caret's rectangle must be finite");
        }
        if !node.is_none() {
            self.display.events.scene.borrow().slot(node)?;
        }
        self.input_method.set(Some(InputMethod { node, caret, kind }));
        Ok(())
    }

    pub fn disable_input_method(&self, node: NodeId) {
        self.input_method.set(self.input_method.get().filter(|wanted| wanted.node != node));
    }

    /// [`Self::keyboard`], unless that is for a password, which no input method may compose.
    pub fn input_method(&self) -> Option<InputMethod> {
        self.keyboard().filter(|wanted| wanted.kind != KeyboardKind::Password)
    }

    /// Where text is being typed, with the caret in scene units. None while its node is not shown.
    pub fn keyboard(&self) -> Option<InputMethod> {
        let InputMethod { node, mut caret, kind } = self.input_method.get()?;
        if !node.is_none() {
            let scene = self.display.events.scene.borrow();
            let slot = scene.living(node).ok().filter(|&slot| scene.is_shown(slot))?;
            let projection = self.drawing.borrow().projection(&scene, slot, self.display.fit());
            caret = caret.transformed(Affine2::from_cols_array(&projection.ok()?.to_pointer.0));
        }
        Some(InputMethod { node, caret, kind })
    }

    /// Tells the node that has the input method what is being composed.
    pub fn preedit(&self, text: &str, cursor: Option<[usize; 2]>) {
        let Some(InputMethod { node, .. }) = self.input_method() else { return };
        let kept = || text.char_indices().filter(|it| !it.1.is_control()).take(LONGEST_PREEDIT);
        let place = |index| kept().take_while(|it| it.0 < index).map(|it| it.1.len_utf8()).sum();
        let mut event = TextPreedit::default();
        event.text = kept().map(|it| it.1).collect();
        event.cursor = cursor.map(|[from, to]| [from.min(to), from.max(to)].map(place));
        self.display.events.announce(node, &event);
    }

    /// The pixel of the cursor's image that clicks.
    pub fn cursor_hotspot(&self, image: &Image) -> glam::UVec2 {
        let hotspot = self.display.window.borrow().cursor_hotspot * image.scale;
        hotspot.max(Vec2::ZERO).as_uvec2().min(image.size - 1)
    }
}
