//! The glyphs of a label, and the quads of its shadow, outline or fill.

use copra::prelude::*;

use super::family::SharedTypeface;

/// A glyph that is to be drawn. Its lengths are in the node's space.
pub struct InkedGlyph {
    pub typeface: SharedTypeface,
    pub face: u16,
    pub id: u16,
    pub pen: Vec2,
    pub baseline: f32,
    pub em: f32,
    pub color: Color,
}

/// Collects one layer of a label.
pub struct LayerQuads<'a> {
    /// Each with its page of the atlas.
    pub quads: &'a mut Vec<(usize, Quad)>,
    pub shift: Vec2,
    /// Without one, each glyph has its own.
    pub color: Option<Color>,
}
