//! Colours.

use crate::impls::property;
use crate::{Encoder, Item, Property, Result, Schema, Wire};

/// An sRGB colour with alpha, not premultiplied. The default is white.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Nothing at all.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// `[r, g, b, a]`.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The colour a fraction `t` of the way to `end`.
    pub fn lerp(self, end: Self, t: f32) -> Self {
        let (from, to) = (self.to_array().map(f32::from), end.to_array().map(f32::from));
        Self::from(std::array::from_fn::<_, 4, _>(|i| {
            (from[i] + (to[i] - from[i]) * t).round() as u8
        }))
    }

    fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|rest| !rest.starts_with('+'))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some((number << 8 | 255).to_be_bytes().into()),
            8 => Some(number.to_be_bytes().into()),
            _ => None,
        }
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl From<[u8; 3]> for Color {
    fn from([r, g, b]: [u8; 3]) -> Self {
        Self::rgb(r, g, b)
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

property!([] Color: Schema::Color, |this, out| this.to_array().encode(out), |value| {
    let color = match value.item()? {
        Item::Text(text) => Self::from_hex(text),
        Item::List(items) if items.clone().count() == 3 => {
            value.decode::<[u8; 3]>().ok().map(Self::from)
        }
        _ => value.decode::<[u8; 4]>().ok().map(Self::from),
    };
    color.ok_or_else(|| value.mismatch("[r, g, b] or [r, g, b, a] from 0 to 255, or \"#rrggbb\""))
});
