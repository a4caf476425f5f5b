//! Telling formats apart by their content.

use std::io::Read;

use copra::Error;
use flate2::read::GzDecoder;
use image::ImageFormat;

use crate::pvr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Raster(ImageFormat),
    Pvr,
    PvrCcz,
    PvrGzip,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        Some(Self::Raster(match bytes {
            [0x89, b'P', b'N', b'G', ..] => ImageFormat::Png,
            [0xff, 0xd8, 0xff, ..] => ImageFormat::Jpeg,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => ImageFormat::WebP,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => ImageFormat::Tiff,
            [b'C', b'C', b'Z', b'!' | b'p', ..] => return Some(Self::PvrCcz),
            [0x1f, 0x8b, ..] => return is_gzipped_pvr(bytes).then_some(Self::PvrGzip),
            _ if pvr::is_pvr(bytes) => return Some(Self::Pvr),
            _ if is_bmp(bytes) => ImageFormat::Bmp,
            _ if is_tga(bytes) => ImageFormat::Tga,
            _ => return None,
        }))
    }
}

fn is_gzipped_pvr(bytes: &[u8]) -> bool {
    let mut header = [0; pvr::HEADER];
    GzDecoder::new(bytes).read_exact(&mut header).is_ok() && pvr::is_pvr(&header)
}

/// A binary BMFont starts with "BM" too, so the length of the second header must be a known one.
fn is_bmp(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BM")
        && matches!(bytes.get(14..18), Some([12 | 16 | 40 | 52 | 56 | 64 | 108 | 124, 0, 0, 0]))
}

/// TGA has no signature, but few other files have a header that makes sense as one.
fn is_tga(bytes: &[u8]) -> bool {
    let Some(header) = bytes.first_chunk::<18>() else { return false };
    let (palette, kind, entry_bits, pixel_bits) = (header[1], header[2], header[7], header[16]);
    let colours = match (palette, kind) {
        (1, 1..=3 | 9..=11) => matches!(entry_bits, 15 | 16 | 24 | 32),
        (0, 2 | 3 | 10 | 11) => true,
        _ => false,
    };
    let has_pixels = header[12..14] != [0, 0] && header[14..16] != [0, 0];
    colours && has_pixels && matches!(pixel_bits, 8 | 15 | 16 | 24 | 32)
}

/// Says what a file is, given that it is of no [`Format`].
pub fn refusal(bytes: &[u8]) -> Error {
    const OTHERS: [(&[u8], &str); 6] = [
        (b"GIF8", "a GIF"),
        (b"8BPS", "a Photoshop document"),
        (b"\xabKTX", "a KTX texture"),
        (b"PKM ", "an ETC-compressed PKM texture"),
        (b"DDS ", "a DDS texture"),
        (b"\x13\xab\xa1\x5c", "an ASTC-compressed texture"),
    ];
    let other = OTHERS.iter().find(|(signature, _)| bytes.starts_with(signature));
    Error::new(if let Some((_, name)) = other {
        format!("this is {name}, which is not supported; save it as PNG")
    } else if bytes.is_empty() {
        "the file is empty".to_owned()
    } else if bytes.starts_with(b"version https://git-lfs") {
        "this is a Git LFS pointer, not the image; run `git lfs pull`".to_owned()
    } else if bytes.trim_ascii_start().starts_with(b"<") {
        "this is a web page or other markup, not an image".to_owned()
    } else {
        "this is not a PNG, JPEG, WebP, BMP, TGA, TIFF or PVR image".to_owned()
    })
}
