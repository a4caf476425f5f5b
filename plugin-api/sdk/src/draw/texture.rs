//! Pictures on the GPU.

use std::fmt;
use std::rc::Rc;

use copra_abi::draw::TextureFlags;
use copra_abi::{ByValue, RVec, TextureId};
use copra_reflect::{Encoder, HandleKind, Lift, Property, Result, Schema, Wire};
use glam::UVec2;

use crate::Cx;
use crate::runtime::Runtime;

/// How a texture is sampled between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Filter {
    /// As the texture was made; for a texture, as the config's `render.pixel_art` says.
    #[default]
    Auto,
    /// Smooth.
    Linear,
    /// Crisp.
    Nearest,
}

/// What a texture is for and how it is sampled. Start from the default.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TextureOptions {
    /// How it is sampled.
    pub filter: Filter,
    /// Whether it has mipmaps. Not with `dynamic` or `target`.
    pub mipmaps: bool,
    /// Whether coordinates outside 0 to 1 wrap round.
    pub repeat: bool,
    /// Whether [`Texture::write`] may change it.
    pub dynamic: bool,
    /// Whether a [`View`](super::View) may draw into it.
    pub target: bool,
}

impl TextureOptions {
    /// For a texture that [`Texture::write`] changes.
    pub fn dynamic() -> Self {
        Self { dynamic: true, ..Self::default() }
    }

    /// For a texture that a view draws into.
    pub fn target() -> Self {
        Self { target: true, ..Self::default() }
    }
}

struct Held {
    id: TextureId,
    size: UVec2,
    runtime: &'static Runtime,
}

impl Drop for Held {
    fn drop(&mut self) {
        (self.runtime.api.draw.release_texture)(self.runtime.host, self.id);
    }
}

/// A picture on the GPU, freed with its last use. The default is plain white.
///
/// Pixels are RGBA bytes, top row first, with colour [premultiplied](premultiply) by alpha.
#[derive(Clone, Default)]
pub struct Texture(Option<Rc<Held>>);

impl Texture {
    /// Makes a texture, transparent if `pixels` is empty.
    #[track_caller]
    pub fn new(cx: &Cx, size: UVec2, pixels: &[u8], options: TextureOptions) -> Result<Self> {
        let flags = TextureFlags(0)
            .with(TextureFlags::NEAREST, options.filter == Filter::Nearest)
            .with(TextureFlags::LINEAR, options.filter == Filter::Linear)
            .with(TextureFlags::MIPMAPS, options.mipmaps)
            .with(TextureFlags::REPEAT, options.repeat)
            .with(TextureFlags::DYNAMIC, options.dynamic)
            .with(TextureFlags::TARGET, options.target);
        let id =
            (cx.api().draw.create_texture)(cx.host(), ByValue(size.into()), flags, pixels.into())
                .lift()?;
        Ok(Self(Some(Rc::new(Held { id, size, runtime: cx.runtime }))))
    }

    pub(crate) fn id(&self) -> TextureId {
        self.0.as_ref().map_or(TextureId::NONE, |held| held.id)
    }

    /// Its size in pixels.
    pub fn size(&self) -> UVec2 {
        self.0.as_ref().map_or(UVec2::ONE, |held| held.size)
    }

    /// Replaces a rectangle of a `dynamic` texture, given its top left corner and its size.
    #[track_caller]
    pub fn write(&self, cx: &Cx, corner: UVec2, size: UVec2, pixels: &[u8]) -> Result {
        let area = ByValue([corner.x, corner.y, size.x, size.y]);
        (cx.api().draw.write_texture)(cx.host(), self.id(), area, pixels.into()).lift()
    }

    /// Waits for the GPU and gives the pixels, as of the last picture.
    #[track_caller]
    pub fn read(&self, cx: &Cx) -> Result<Vec<u8>> {
        let mut pixels = RVec::new();
        (cx.api().draw.read_texture)(cx.host(), self.id(), &mut pixels).lift()?;
        Ok(pixels.into())
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(f)
    }
}

impl Property for Texture {
    fn schema() -> Schema {
        Schema::Handle
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.handle(HandleKind::TEXTURE, self.id().into());
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        let id = TextureId::from(value.handle(HandleKind::TEXTURE)?);
        if id.is_none() {
            return Ok(Self::default());
        }
        let runtime = Runtime::get()?;
        let size = (runtime.api.draw.retain_texture)(runtime.host, id).lift()?.into();
        Ok(Self(Some(Rc::new(Held { id, size, runtime }))))
    }
}

/// Multiplies the colour of RGBA pixels by their alpha.
pub fn premultiply(pixels: &mut [u8]) {
    for [r, g, b, a] in pixels.as_chunks_mut().0 {
        for level in [r, g, b] {
            *level = ((u16::from(*level) * u16::from(*a) + 127) / 255) as u8;
        }
    }
}
