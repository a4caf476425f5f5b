//! A glyph's pixels.

use copra::glam::{UVec2, Vec2};

/// Premultiplied RGBA pixels.
pub struct Bitmap {
    pub pixels: Vec<u8>,
    pub size: UVec2,
    /// Its lower left corner from the pen, in texels.
    pub corner: Vec2,
    /// Texels for each em.
    pub em: f32,
    pub uses_foreground: bool,
}
