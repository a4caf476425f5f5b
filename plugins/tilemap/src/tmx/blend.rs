//! The blend modes of layers.

use copra::draw::BlendFactor as Factor;
use copra::prelude::*;

/// The factors that draw a mode; none if a GPU's fixed blending cannot.
pub fn factors(mode: &str) -> Option<[Factor; 2]> {
    Some(match mode {
        "" | "normal" => Blend::Normal.factors(),
        "add" => Blend::Add.factors(),
        "multiply" => Blend::Multiply.factors(),
        "screen" => Blend::Screen.factors(),
        "darken" => [Factor::MIN; 2],
        "lighten" => [Factor::MAX; 2],
        "exclusion" => [Factor::ONE_MINUS_TARGET_COLOR, Factor::ONE_MINUS_SOURCE_COLOR],
        _ => return None,
    })
}

/// Why a layer with this mode and opacity will not look as it does in Tiled.
pub fn warning(mode: &str, opacity: f32) -> Option<String> {
    match mode {
        "darken" | "lighten" if opacity < 1.0 => Some(format!(
            "the blend mode \"{mode}\" is exact only at full opacity, so the layer is drawn too faint"
        )),
        _ if factors(mode).is_none() => Some(format!(
            "the blend mode \"{mode:.40}\" cannot be drawn, so the layer is drawn as normal; \
             use add, multiply, screen, darken, lighten or exclusion"
        )),
        _ => None,
    }
}
