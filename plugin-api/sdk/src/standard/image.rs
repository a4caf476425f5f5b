//! Images and atlases.

use glam::{Vec2, vec2};

use crate::draw::{Quad, Texture};
use crate::{Asset, AssetKind, Cx, Properties, Rect, Result, Value};

/// A whole picture.
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct Image {
    /// Its pixels.
    pub texture: Texture,
    /// Pixels for each design unit.
    #[property(default = 1.0)]
    pub scale: f32,
}

impl AssetKind for Image {
    const KIND: &'static str = "image";
}

impl Image {
    /// The image of a texture, with so many pixels for each design unit.
    pub fn new(texture: Texture, scale: f32) -> Self {
        Self { texture, scale }
    }

    /// Its size in design units.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.texture.size().as_vec2() / self.scale
    }

    /// The whole image as a frame, or a rectangle of it in design units from the top left.
    #[inline]
    pub fn frame(&self, part: Option<Rect>) -> Frame {
        let part = part.unwrap_or(Rect::from_size(self.size()));
        let rect = Rect { origin: part.origin * self.scale, size: part.size * self.scale };
        let (texture, scale) = (self.texture.clone(), self.scale);
        Frame { texture, rect, source_size: rect.size, scale, ..Frame::default() }
    }
}

/// An image whose file has its colours multiplied by alpha already, but may not say so itself.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct PremultipliedImage {
    /// The picture.
    #[property(flatten)]
    pub image: Image,
}

impl AssetKind for PremultipliedImage {
    const KIND: &'static str = "premultiplied_image";
}

/// Many pictures in one image. While it is loaded, each is a [`Frame`] known by name.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct Atlas {
    /// The names of its frames.
    pub names: Vec<String>,
    /// The image that holds them.
    pub image: Option<Asset<Image>>,
}

impl AssetKind for Atlas {
    const KIND: &'static str = "atlas";
}

/// A file of [`Animation`](crate::Animation)s. While it is loaded, each is known by name.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct Animations {
    /// The names of its animations.
    pub names: Vec<String>,
}

impl AssetKind for Animations {
    const KIND: &'static str = "animations";
}

/// An `animate` action on the event's node has reached a frame that has a `notification` in its
/// animation file.
#[derive(Clone, Debug, Default, Properties, crate::Event)]
#[non_exhaustive]
pub struct AnimationNotification {
    /// The animation's name.
    pub animation: String,
    /// The frame's place in the file's list, from 0.
    pub index: u32,
    /// The record that the file gives.
    pub notification: Value,
}

/// A picture within a texture. Its lengths are pixels.
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct Frame {
    /// The texture that holds it.
    pub texture: Texture,
    /// Where it lies, from the texture's top left. The size is that of the upright picture.
    pub rect: Rect,
    /// Whether it lies turned a quarter clockwise, and so covers height × width.
    pub rotated: bool,
    /// From the middle of the untrimmed picture to the middle of `rect`, y up.
    pub offset: Vec2,
    /// The size of the picture before its transparent edges were trimmed.
    pub source_size: Vec2,
    /// Pixels for each design unit.
    #[property(default = 1.0)]
    pub scale: f32,
    /// Its outline, if it was packed as a polygon.
    pub polygon: Option<FramePolygon>,
    /// Its pivot point, as a fraction of the untrimmed size from the lower left.
    pub anchor: Option<Vec2>,
}

/// The triangles of a frame that was packed as a polygon.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
pub struct FramePolygon {
    /// Each corner, in pixels from the lower left of the untrimmed picture.
    pub positions: Vec<Vec2>,
    /// Each corner, in pixels from the top left of the texture.
    pub texels: Vec<Vec2>,
    /// Three corners for each triangle.
    pub indices: Vec<u32>,
}

impl AssetKind for Frame {
    const KIND: &'static str = "frame";
}

impl Frame {
    /// The untrimmed size in design units.
    pub fn size(&self) -> Vec2 {
        self.source_size / self.scale
    }

    /// Where the pixels lie within the untrimmed picture, taking that as a unit square with the
    /// origin at the lower left.
    pub fn trimmed(&self) -> Rect {
        let source = self.source_size.max(Vec2::splat(f32::MIN_POSITIVE));
        Rect::from_center(0.5 + self.offset / source, self.rect.size / source)
    }

    /// The texture coordinates of a point of that unit square.
    pub fn uv(&self, point: Vec2) -> Vec2 {
        let within = (point - 0.5) * self.source_size - self.offset + self.rect.size / 2.0;
        let texel = match self.rotated {
            true => vec2(within.y, within.x),
            false => vec2(within.x, self.rect.size.y - within.y),
        };
        (self.rect.origin + texel) / self.texture.size().as_vec2()
    }

    /// The quad that shows `part` of that unit square over `area`, or none if all of the part was
    /// trimmed away. An area of negative size mirrors it.
    pub fn quad(&self, part: Rect, area: Rect) -> Option<Quad> {
        let trimmed = self.trimmed();
        let (min, max) = (part.origin.max(trimmed.origin), part.max().min(trimmed.max()));
        if !max.cmpgt(min).all() {
            return None;
        }
        let place = |point: Vec2| area.origin + (point - part.origin) / part.size * area.size;
        let (top_left, bottom_right) = (vec2(min.x, max.y), vec2(max.x, min.y));
        // The corners that lie at the top left, top right and bottom left in the texture.
        let [origin, right, below] = match self.rotated {
            true => [min, top_left, bottom_right],
            false => [top_left, max, min],
        };
        let uv = Rect::from_corners(self.uv(min), self.uv(max));
        let (across, down) = (place(right) - place(origin), place(below) - place(origin));
        Some(Quad { origin: place(origin), across, down, ..Quad::new(area).uv(uv) })
    }
}

/// What a component shows when it takes either an `image` or a `frame`. It keeps that loaded.
#[derive(Clone, Debug)]
pub enum Picture {
    /// A whole image.
    Image(Asset<Image>),
    /// An atlas's frame.
    Frame(Asset<Frame>),
}

impl Picture {
    /// Loads `frame`, or if that is empty `image`; none if both are. An error blames that key.
    #[track_caller]
    #[inline]
    pub fn load(cx: &Cx, image: impl AsRef<str>, frame: impl AsRef<str>) -> Result<Option<Self>> {
        let (image, frame) = (image.as_ref(), frame.as_ref());
        Ok(if !frame.is_empty() {
            Some(Self::Frame(cx.load(frame).map_err(|error| error.at_key("frame"))?))
        } else if !image.is_empty() {
            Some(Self::Image(cx.load(image).map_err(|error| error.at_key("image"))?))
        } else {
            None
        })
    }

    /// The anchor that it gives a node which has not been given one.
    #[inline]
    pub fn anchor(&self) -> Option<Vec2> {
        if let Self::Frame(frame) = self { frame.anchor } else { None }
    }

    /// The picture as a frame.
    pub fn frame(&self) -> Frame {
        match self {
            Self::Image(image) => image.frame(None),
            Self::Frame(frame) => Frame::clone(frame),
        }
    }
}
