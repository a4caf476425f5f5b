//! Fonts, as loaders make them and labels use them.

use std::sync::Arc;

use glam::Vec2;

use super::image::Image;
use crate::reflect::{Encoder, Schema, Wire};
use crate::{Asset, AssetKind, AssetPath, Cx, Properties, Property, Rect, Result};

/// A font whose glyphs are pictures. Its lengths are pixels.
#[derive(Clone, Debug, Properties)]
#[non_exhaustive]
pub struct BitmapFont {
    /// The distance from one line to the next.
    pub line_height: f32,
    /// Pixels for each design unit.
    #[property(default = 1.0)]
    pub scale: f32,
    /// The images that hold the glyphs.
    pub pages: Vec<Asset<Image>>,
    /// The glyphs.
    pub glyphs: Vec<BitmapGlyph>,
    /// The pairs of characters that lie nearer or further apart.
    pub kernings: Vec<Kerning>,
    /// The em that it was made at. If this is 0, the line height is taken for it.
    pub size: f32,
    /// The distance from the top of a line to its baseline, or 0 if that is not known.
    pub base: f32,
}

impl AssetKind for BitmapFont {
    const KIND: &'static str = "bitmap_font";
}

/// The picture of one character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct BitmapGlyph {
    /// The character's code point. -1 stands for every character that the font lacks.
    pub id: i32,
    /// Its place in the font's `pages`.
    pub page: u32,
    /// Where it lies, from the page's top left.
    pub rect: Rect,
    /// How far it is drawn to the right of the pen, and below the line's top.
    pub offset: Vec2,
    /// How far it moves the pen.
    pub advance: f32,
}

/// A move of the pen between two characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Properties)]
pub struct Kerning {
    /// The first character's code point.
    pub first: i32,
    /// The second character's code point.
    pub second: i32,
    /// How far the pen moves.
    pub amount: f32,
}

/// A TrueType or OpenType font, or a collection of them.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct OutlineFont {
    /// The content of a TTF, OTF or TTC file.
    pub data: FontData,
    /// The full name of each face, such as `Lato Bold`, in the file's order.
    pub faces: Vec<String>,
}

impl AssetKind for OutlineFont {
    const KIND: &'static str = "outline_font";
}

/// The bytes of a font, which a shaper can share without copying them.
#[derive(Clone, Debug, Default)]
pub struct FontData(pub Arc<[u8]>);

impl Property for FontData {
    fn schema() -> Schema {
        Schema::Bytes
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.bytes(&self.0);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        Ok(Self(value.decode::<Box<[u8]>>()?.into()))
    }
}

/// One face of an [`OutlineFont`]. While that is loaded, each is known by its name.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct FontFace {
    /// The font's file.
    pub file: AssetPath,
    /// Its place in the font's `faces`.
    pub index: u32,
}

impl AssetKind for FontFace {
    const KIND: &'static str = "font_face";
}

/// The font files that are loaded. A label looks in them for a character that its own font lacks.
#[crate::interface(LoadedFonts = "copra.loaded-fonts/1")]
pub trait LoadedFontsProvider {
    /// The faces that have a character, in the order in which their files were loaded.
    fn faces_with(&mut self, cx: &Cx, code_point: u32) -> Result<Vec<FontFace>>;
}
