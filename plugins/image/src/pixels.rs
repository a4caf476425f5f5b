//! What every decoder makes.

use copra::glam::UVec2;
use copra::prelude::*;
use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};

/// What every desktop GPU takes.
const LONGEST_SIDE: u32 = 16_384;

pub struct Pixels {
    pub size: UVec2,
    /// Top row first.
    pub rgba: Vec<u8>,
    pub premultiplied: bool,
}

impl Pixels {
    /// Turns and mirrors pixels that were stored in `orientation`, as viewers do.
    pub fn upright(self, orientation: Orientation) -> Result<Self> {
        let stored = RgbaImage::from_raw(self.size.x, self.size.y, self.rgba);
        let mut image = DynamicImage::from(stored.context("the image is cut short")?);
        image.apply_orientation(orientation);
        let size = UVec2::new(image.width(), image.height());
        Ok(Self { size, rgba: image.into_bytes(), premultiplied: self.premultiplied })
    }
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
