//! A layer's offset, tint and blending.

use copra::draw::BlendFactor;
use copra::prelude::*;

/// How a layer is drawn, with what its groups add.
#[derive(Clone, Copy)]
pub struct LayerStyle {
    pub group: Option<usize>,
    pub offset: Vec2,
    /// The tint, with the opacity in its alpha, each from 0 to 1.
    pub tint: [f32; 4],
    pub blend: [BlendFactor; 2],
}

impl LayerStyle {
    pub fn color(&self) -> Color {
        self.tint.map(|level| (level * 255.0).round() as u8).into()
    }
}
