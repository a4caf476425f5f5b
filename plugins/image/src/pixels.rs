//! What every decoder makes.

use copra::glam::UVec2;
use copra::prelude::*;

/// What every desktop GPU takes.
const LONGEST_SIDE: u32 = 16_384;

pub struct Pixels {
    pub size: UVec2,
    /// Top row first.
    pub rgba: Vec<u8>,
    pub premultiplied: bool,
}

/// Checks the size that a header claims, before anything is allocated for it.
pub fn checked_size((width, height): (u32, u32)) -> Result<UVec2> {
    if width == 0 || height == 0 {
        bail!("the image is {width} by {height}, so it has no pixels");
    }
    if width.max(height) > LONGEST_SIDE {
        bail!(
            "the image is {width} by {height} pixels, and the limit is {LONGEST_SIDE} on each \
             side; scale it down or split it"
        );
    }
    Ok(UVec2::new(width, height))
}
