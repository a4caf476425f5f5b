//! TIFF, of which the `image` crate misreads some.

use std::io::Cursor;

use copra::prelude::*;
use image::ImageFormat;
use image::metadata::Orientation;
use tiff::decoder::{Decoder as TiffDecoder, DecodingResult};
use tiff::tags::Tag;

use crate::pixels::{Pixels, checked_size};
use crate::raster::decode_any;

/// The textures that Particle Designer embeds are TIFFs as macOS writes them: premultiplied, which
/// `image` does not report, and often grey with alpha, which it does not read.
pub fn decode(bytes: &[u8]) -> Result<Pixels> {
    const DAMAGED: &str = "the TIFF is damaged or cut short";
    const ASSOCIATED_ALPHA: u16 = 1;
    let mut tiff = TiffDecoder::new(Cursor::new(bytes)).context(DAMAGED)?;
    let size = checked_size(tiff.dimensions().context(DAMAGED)?)?;
    let extra = tiff.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).context(DAMAGED)?;
    let premultiplied = extra.is_some_and(|extra| extra.first() == Some(&ASSOCIATED_ALPHA));
    if !matches!(tiff.colortype(), Ok(tiff::ColorType::Multiband { num_samples: 2, .. })) {
        let pixels = decode_any(bytes, ImageFormat::Tiff)?;
        return Ok(Pixels { premultiplied: premultiplied || pixels.premultiplied, ..pixels });
    }
    let orientation = tiff.find_tag_unsigned(Tag::Orientation).ok().flatten();
    let orientation = orientation.and_then(Orientation::from_exif);
    let samples = match tiff.read_image().context(DAMAGED)? {
        DecodingResult::U8(samples) => samples,
        DecodingResult::U16(samples) => samples.iter().map(|level| (level >> 8) as u8).collect(),
        _ => Vec::new(),
    };
    if samples.len() != 2 * size.element_product() as usize {
        bail!("this kind of grey TIFF is not supported; save it as PNG");
    }
    let pairs = samples.as_chunks().0.iter();
    let rgba = pairs.flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    Pixels { size, rgba, premultiplied }.upright(orientation.unwrap_or(Orientation::NoTransforms))
}
