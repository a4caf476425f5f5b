//! Drawing into textures.

use std::path::Path;

use crate::draw::Filter;
use crate::{Color, Context, Cx, Event, Properties, Property, Rect, Result};

/// When a [`RenderTarget`] is drawn into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum TargetMode {
    /// It is cleared and drawn in every frame.
    #[default]
    EveryFrame,
    /// It is cleared once, and each frame is drawn over the last.
    Accumulate,
    /// It is cleared and drawn once, and then kept.
    Once,
}

/// Draws the node's descendants into a texture, which sprites and materials use as an image.
#[crate::handle(RenderTarget = "render_target")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct RenderTargetDef {
    /// The name by which anything added later finds the image. It has no `.`, `/` or `#`.
    pub image: String,
    /// The part of the node's space that is drawn; by default its box, or if that is empty the
    /// screen's area. The image keeps its first size when this changes.
    #[property(gizmo(rect, from_corner))]
    pub area: Option<Rect>,
    /// Pixels for each unit of `area`; by default, as many as the screen has.
    pub resolution: Option<f32>,
    /// When it is drawn into. Setting this starts afresh.
    pub mode: TargetMode,
    /// What it is cleared to.
    #[property(default = Color::CLEAR)]
    pub clear_color: Color,
    /// Shows the descendants in their place in the scene too.
    pub show: bool,
    /// How the image is sampled.
    pub filter: Filter,
}

impl RenderTarget {
    /// A target whose image is known by this name.
    pub fn named(image: impl Into<String>) -> RenderTargetDef {
        RenderTargetDef::default().image(image)
    }

    /// Has it cleared and drawn anew, whatever its mode.
    #[track_caller]
    pub fn restart(self, cx: &Cx) -> Result {
        self.set_mode(cx, self.mode(cx)?)
    }

    /// Writes what it held in the last picture as a PNG with transparency. The file is replaced
    /// whole or not at all, and may be under `user://`. It is an error before [`TargetDrawn`].
    #[track_caller]
    pub fn save_png(self, cx: &Cx, file: impl AsRef<Path>) -> Result {
        let file = file.as_ref().to_str().context("the path is not Unicode")?;
        cx.interface::<TargetFiles>()?.save_png(cx, self, file)
    }
}

/// A render target has been drawn for the first time since it started. It is sent at its node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct TargetDrawn {}

/// What lies behind [`RenderTarget::save_png`].
#[crate::interface(TargetFiles = "copra.target-files/1")]
pub trait TargetFilesProvider {
    /// Writes a target's pixels under `user://`. A game without scripts may name any path.
    fn save_png(&mut self, cx: &Cx, target: RenderTarget, file: &str) -> Result;
}
