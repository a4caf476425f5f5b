//! The quads of a label's shadow, outline or fill.

use copra::prelude::*;

/// Collects one layer of a label.
pub struct LayerQuads<'a> {
    /// Each with its page of the atlas.
    pub quads: &'a mut Vec<(usize, Quad)>,
    /// From the top of a line to where the layer has its baseline.
    pub shift: Vec2,
    pub color: Color,
}
