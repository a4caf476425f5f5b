//! Particle Designer's blend functions, on textures that are premultiplied.

use copra::draw::BlendFactor as Factor;
use copra::prelude::*;

use crate::settings::Settings;

const SOURCE_ALPHA: u32 = 770;
const SOURCE_ALPHA_SATURATE: u32 = 776;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blending {
    pub factors: [Factor; 2],
    /// Whether a particle's alpha counts. The renderer always multiplies colour by it, so where
    /// the function never reads it, particles have to be drawn opaque.
    pub fades: bool,
}

impl From<Blend> for Blending {
    fn from(blend: Blend) -> Self {
        Self { factors: blend.factors(), fades: true }
    }
}

impl Default for Blending {
    fn default() -> Self {
        Blend::Normal.into()
    }
}

impl Blending {
    pub fn of(settings: &Settings) -> Result<Self> {
        let function = settings.blend_function.map(Self::from_opengl).transpose();
        let function = function.map_err(|error| error.in_key("blend_function"))?;
        Ok(settings.blend.map(Self::from).or(function).unwrap_or_default())
    }

    pub fn from_opengl([source, target]: [u32; 2]) -> Result<Self> {
        let reads_alpha = |number| matches!(number, 770 | 771 | SOURCE_ALPHA_SATURATE);
        let first = match source {
            // The colour has been multiplied by alpha already.
            SOURCE_ALPHA | SOURCE_ALPHA_SATURATE => Factor::ONE,
            _ => factor(source)?,
        };
        let fades = reads_alpha(source) || reads_alpha(target);
        Ok(Self { factors: [first, factor(target)?], fades })
    }
}

fn factor(number: u32) -> Result<Factor> {
    Ok(match number {
        0 => Factor::ZERO,
        1 => Factor::ONE,
        768 => Factor::SOURCE_COLOR,
        769 => Factor::ONE_MINUS_SOURCE_COLOR,
        SOURCE_ALPHA | SOURCE_ALPHA_SATURATE => Factor::SOURCE_ALPHA,
        771 => Factor::ONE_MINUS_SOURCE_ALPHA,
        772 => Factor::TARGET_ALPHA,
        773 => Factor::ONE_MINUS_TARGET_ALPHA,
        774 => Factor::TARGET_COLOR,
        775 => Factor::ONE_MINUS_TARGET_COLOR,
        _ => bail!("{number} is not one of OpenGL's blend factors: 0, 1 and 768 to 776"),
    })
}
