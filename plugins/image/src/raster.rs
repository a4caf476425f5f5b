//! The common formats, through the `image` crate.

use std::io::Cursor;

use copra::prelude::*;
use image::metadata::Orientation;
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::pixels::{Pixels, checked_size, to_rgba};

/// The most that a decoder may allocate: the largest image at 16 bits for each channel.
const MOST_BYTES: u64 = 2 << 30;

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Pixels> {
    match format {
        ImageFormat::Png if bytes.get(12..16) == Some(b"CgBI") => {
            bail!("this PNG was crushed by Xcode (CgBI); use the original file")
        }
        // These two decoders can fill in what is missing without a word.
        ImageFormat::Jpeg if !jpeg_is_whole(bytes) => bail!("the JPEG is cut short; save it again"),
        ImageFormat::WebP if !riff_is_whole(bytes) => bail!("the WebP is cut short; save it again"),
        _ => decode_any(bytes, format),
    }
}

pub fn decode_any(bytes: &[u8], format: ImageFormat) -> Result<Pixels> {
    let explain = |error: ImageError| {
        let name = format!("{format:?}").to_uppercase();
        Error::from(&error).context(match error {
            ImageError::Unsupported(_) => format!("this kind of {name} is not supported"),
            ImageError::Limits(_) => format!("the {name} is too large"),
            _ => format!("the {name} is damaged or cut short"),
        })
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MOST_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let size = checked_size(decoder.dimensions())?;
    if decoder.total_bytes() > MOST_BYTES {
        bail!("its pixels take over 2 GiB; save it with 8 bits for each channel");
    }
    let (color, orientation) = (decoder.color_type(), orientation(&mut decoder));
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(explain)?;
    Pixels { size, rgba: to_rgba(samples, color), premultiplied: !color.has_alpha() }
        .upright(orientation)
}

/// Damaged metadata is no reason to refuse the pixels.
fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    // Many programs put JPEG's prefix into a WebP or a PNG too, where `image` does not expect it.
    let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
    let prefixed = exif.strip_prefix(b"Exif\0\0").and_then(Orientation::from_exif_chunk);
    prefixed.or_else(|| decoder.orientation().ok()).unwrap_or(Orientation::NoTransforms)
}

/// Whether the end marker follows the first scan. The headers are stepped over because they may
/// hold a whole thumbnail.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const SCAN: u8 = 0xda;
    const END: u8 = 0xd9;
    let mut rest = bytes;
    loop {
        rest = match rest {
            [0xff, SCAN, scan @ ..] => return scan.windows(2).any(|pair| pair == [0xff, END]),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                rest.get(2 + length..).unwrap_or_default()
            }
            [_, others @ ..] => others,
            [] => return false,
        };
    }
}

fn riff_is_whole(bytes: &[u8]) -> bool {
    // The last chunk's padding byte is sometimes left off.
    let length = bytes.get(4..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    length.is_some_and(|length| u64::from(length) + 7 <= bytes.len() as u64)
}
