//! What every decoder makes.

use copra::glam::UVec2;
use copra::prelude::*;
use image::ColorType;
use image::metadata::Orientation;

/// What every desktop GPU takes.
const LONGEST_SIDE: u32 = 16_384;

pub struct Pixels {
    pub size: UVec2,
    /// Top row first.
    pub rgba: Vec<u8>,
    pub premultiplied: bool,
}

// `image` can do both of these, but then links every conversion between its ten kinds of pixel,
// which is most of what a browser would download of this plugin.

impl Pixels {
    /// Turns and mirrors pixels that were stored in `orientation`, as viewers do.
    pub fn upright(self, orientation: Orientation) -> Result<Self> {
        let ((width, height), stored) = (self.size.into(), self.rgba.as_chunks::<4>().0);
        if stored.len() != self.size.element_product() as usize {
            bail!("the image is cut short");
        }
        let (transposed, from_right, from_bottom) = match orientation {
            Orientation::NoTransforms => return Ok(self),
            Orientation::FlipHorizontal => (false, true, false),
            Orientation::FlipVertical => (false, false, true),
            Orientation::Rotate180 => (false, true, true),
            Orientation::Rotate90FlipH => (true, false, false),
            Orientation::Rotate270 => (true, true, false),
            Orientation::Rotate90 => (true, false, true),
            Orientation::Rotate270FlipH => (true, true, true),
        };
        let size = if transposed { UVec2::new(height, width) } else { self.size };
        let pixel = |x: u32, y: u32| {
            let (x, y) = if transposed { (y, x) } else { (x, y) };
            let x = if from_right { width - 1 - x } else { x };
            let y = if from_bottom { height - 1 - y } else { y };
            stored[(y * width + x) as usize]
        };
        let mut rgba = Vec::with_capacity(self.rgba.len());
        (0..size.y).for_each(|y| rgba.extend((0..size.x).flat_map(|x| pixel(x, y))));
        Ok(Self { size, rgba, ..self })
    }
}

/// Pixels of four bytes, from the samples that a decoder gives.
pub fn to_rgba(samples: Vec<u8>, color: ColorType) -> Vec<u8> {
    let from_16_bits = |&bytes| ((u32::from(u16::from_ne_bytes(bytes)) + 128) / 257) as u8;
    let from_float = |&bytes| (f32::from_ne_bytes(bytes) * 255.0).round() as u8;
    let levels = match color.bytes_per_pixel() / color.channel_count() {
        1 => samples,
        2 => samples.as_chunks().0.iter().map(from_16_bits).collect(),
        _ => samples.as_chunks().0.iter().map(from_float).collect(),
    };
    let pixels: Vec<_> = match color.channel_count() {
        1 => levels.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => levels.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => levels.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        _ => return levels,
    };
    pixels.into_flattened()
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

#[cfg(test)]
mod tests {
    use image::{DynamicImage, Rgba32FImage};

    use super::*;

    fn sample() -> DynamicImage {
        let levels = (0..24).map(|at| at as f32 / 22.0 - 0.02).collect();
        Rgba32FImage::from_raw(3, 2, levels).unwrap().into()
    }

    #[test]
    fn every_orientation_is_undone_as_the_image_crate_does_it() {
        for orientation in (1..=8).map(|exif| Orientation::from_exif(exif).unwrap()) {
            let mut wanted = DynamicImage::from(sample().into_rgba8());
            let (size, rgba) = (UVec2::new(3, 2), wanted.as_bytes().to_vec());
            let turned = Pixels { size, rgba, premultiplied: false }.upright(orientation).unwrap();
            wanted.apply_orientation(orientation);
            assert_eq!((turned.size.x, turned.rgba), (wanted.width(), wanted.into_bytes()));
        }
    }

    #[test]
    fn every_kind_of_pixel_is_converted_as_the_image_crate_does_it() {
        let all = sample();
        let kinds: [DynamicImage; _] = [
            all.to_luma8().into(),
            all.to_luma_alpha8().into(),
            all.to_rgb8().into(),
            all.to_rgba8().into(),
            all.to_luma16().into(),
            all.to_luma_alpha16().into(),
            all.to_rgb16().into(),
            all.to_rgba16().into(),
            all.to_rgb32f().into(),
            all,
        ];
        for image in kinds {
            let converted = to_rgba(image.as_bytes().to_vec(), image.color());
            assert_eq!(converted, image.to_rgba8().into_raw(), "{:?}", image.color());
        }
    }
}
