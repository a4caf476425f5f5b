//! Ways of showing a subtree: clipped, through a camera, or into a texture.

use copra_abi::draw::{self as raw, ViewFlags};
use copra_abi::views::Views;
use copra_abi::{Affine, Interface, ViewId};
use copra_reflect::{Color, Lift, Rect, Result};
use glam::{Affine2, Vec2};

use super::Texture;
use crate::boundary::Found;
use crate::runtime::Runtime;
use crate::{Cx, Node};

/// Limits where a node's descendants show. The default is the node's own box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clip {
    /// A child whose subtree gives the shape and is itself never seen.
    pub stencil: Node,
    /// The shape is where the stencil's alpha, from 0 to 1, is above this.
    pub alpha_threshold: f32,
    /// Show only outside the shape.
    pub inverted: bool,
}

/// How a view looks at its root's descendants.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ViewOptions {
    /// The texture drawn into, before anything that shows it; none for a camera.
    pub target: Option<Texture>,
    /// For a camera, from the scene to the scene as shown. Otherwise from the root's own space to
    /// the target's pixels, with the origin at the lower left.
    pub transform: Affine2,
    /// What the target is cleared to; none to draw over what it holds.
    pub clear: Option<Color>,
    /// Whether the descendants show only in the target, and not in their place in the scene.
    pub exclusive: bool,
    /// Whether the target is left as it is.
    pub frozen: bool,
}

impl ViewOptions {
    /// A camera: the descendants are drawn and picked in their place, through `transform`. Their
    /// positions in the scene do not change, so moving a camera costs nothing for each node.
    pub fn camera(transform: Affine2) -> Self {
        Self { target: None, transform, clear: None, exclusive: false, frozen: false }
    }

    /// Draws `area` of the root's space into the whole of `target`, and nowhere else.
    pub fn capture(target: &Texture, area: Rect) -> Self {
        let scale = Affine2::from_scale(target.size().as_vec2() / area.size);
        Self {
            target: Some(target.clone()),
            transform: scale * Affine2::from_translation(-area.origin),
            clear: Some(Color::CLEAR),
            exclusive: true,
            frozen: false,
        }
    }
}

/// A way of looking at a node's descendants whenever that node is shown. It ends when dropped.
pub struct View {
    id: ViewId,
    root: Node,
    runtime: &'static Runtime,
}

impl View {
    /// Starts looking at `root`'s descendants.
    #[track_caller]
    pub fn new(cx: &Cx, root: Node, options: &ViewOptions) -> Result<Self> {
        let mut view = Self { id: ViewId::NONE, root, runtime: cx.runtime };
        view.set(cx, options)?;
        Ok(view)
    }

    /// Changes how it looks.
    #[track_caller]
    pub fn set(&mut self, cx: &Cx, options: &ViewOptions) -> Result {
        let view = raw::View {
            root: self.root.0,
            target: options.target.as_ref().map(Texture::id).unwrap_or_default(),
            transform: Affine(options.transform.to_cols_array()),
            clear: options.clear.unwrap_or(Color::CLEAR).to_array(),
            flags: ViewFlags(0)
                .with(ViewFlags::EXCLUSIVE, options.exclusive)
                .with(ViewFlags::KEEP, options.clear.is_none())
                .with(ViewFlags::FROZEN, options.frozen),
        };
        self.id = (cx.api().draw.set_view)(cx.host(), self.id, view).lift()?;
        Ok(())
    }
}

impl Drop for View {
    fn drop(&mut self) {
        (self.runtime.api.draw.remove_view)(self.runtime.host, self.id);
    }
}

/// Where a node ends up, through every camera above it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projection {
    /// From the node's space to the pixels of what it is drawn into: the scene's part of the
    /// screen, or the target of an exclusive view. The origin is at the lower left.
    pub to_pixels: Affine2,
    /// How many pixels that has.
    pub pixels: Vec2,
    /// From the node's space to scene units as the pointer has them.
    pub to_pointer: Affine2,
}

impl Projection {
    fn from_raw(raw: raw::Projection) -> Self {
        Self {
            to_pixels: Affine2::from_cols_array(&raw.to_pixels.0),
            pixels: raw.pixels.into(),
            to_pointer: Affine2::from_cols_array(&raw.to_pointer.0),
        }
    }

    /// The hull, in the node's space, of all that can be seen; none if it is scaled to nothing.
    pub fn visible(&self) -> Option<Rect> {
        let area = Rect::from_size(self.pixels).transformed(self.to_pixels.inverse());
        (area.origin.is_finite() && area.size.is_finite()).then_some(area)
    }

    /// How many pixels one unit of the node's space covers, along its longer axis.
    pub fn pixels_per_unit(&self) -> f32 {
        self.to_pixels.x_axis.length().max(self.to_pixels.y_axis.length())
    }
}

impl Node {
    /// Clips its descendants, or with `None` stops. Nested clips intersect.
    #[track_caller]
    pub fn set_clip(self, cx: &Cx, clip: Option<Clip>) -> Result {
        let Some(Clip { stencil, alpha_threshold, inverted }) = clip else {
            (cx.api().draw.remove_clip)(cx.host(), self.0);
            return Ok(());
        };
        let clip = raw::Clip { stencil: stencil.0, alpha_threshold, inverted };
        (cx.api().draw.set_clip)(cx.host(), self.0, clip).lift()
    }

    /// Where it ends up, as of now.
    #[track_caller]
    pub fn projection(self, cx: &Cx) -> Result<Projection> {
        (cx.api().draw.projection)(cx.host(), self.0).lift().map(Projection::from_raw)
    }

    /// Replaces `found` with every place where it ends up: first its
    /// [`projection`](Self::projection), then one for each other target that it is drawn into,
    /// such as a minimap.
    #[track_caller]
    pub fn projections(self, cx: &Cx, found: &mut Vec<Projection>) -> Result {
        if cx.runtime.views.get().is_none() {
            let _ = cx.runtime.views.set(Found::find(&cx.runtime.core, Views::ID, "")?);
        }
        found.clear();
        found.push(self.projection(cx)?);
        while let Some(views) = cx.runtime.views.get()
            && let index = found.len() as u32 - 1
            && let Some(other) =
                (views.other_projection)(cx.host(), self.0, index).lift()?.into_option()
        {
            found.push(Projection::from_raw(other));
        }
        Ok(())
    }
}
