//! PowerVR textures, versions 2 and 3, whose pixels are not compressed.

use std::io::{self, Read};

use copra::glam::UVec2;
use copra::prelude::*;
use flate2::read::{GzDecoder, ZlibDecoder};
use image::metadata::Orientation;

use crate::pixels::{Pixels, checked_size};

/// The length of the header in either version.
pub const HEADER: usize = 52;
const MOST_METADATA: u32 = 1 << 20;
const DAMAGED: &str = "the PVR texture is damaged or cut short";
const ADVICE: &str = "export it as RGBA8888 or as PNG";

/// The name and the bits of each channel, as version 3 gives them; unused ones have no bits.
type Channels = ([u8; 4], [u8; 4]);

struct Layout {
    size: UVec2,
    channels: Channels,
    premultiplied: bool,
    orientation: Orientation,
}

pub fn is_pvr(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PVR\x03")
        || bytes.starts_with(b"\x03RVP")
        || bytes.starts_with(&(HEADER as u32).to_le_bytes()) && bytes.get(44..48) == Some(b"PVR!")
}

/// Decodes cocos's zlib wrapper.
pub fn decode_ccz(bytes: &[u8]) -> Result<Pixels> {
    if bytes.starts_with(b"CCZp") {
        bail!("this is an encrypted .pvr.ccz, which is not supported; export it without a key");
    }
    let (header, stream) = bytes.split_first_chunk::<16>().context(DAMAGED)?;
    match u16::from_be_bytes([header[4], header[5]]) {
        0 => decode(ZlibDecoder::new(stream)),
        2 => decode_gzip(stream),
        3 => decode(stream),
        method => bail!("this .pvr.ccz is packed by method {method}; export it with zlib"),
    }
}

pub fn decode_gzip(bytes: &[u8]) -> Result<Pixels> {
    decode(GzDecoder::new(bytes))
}

/// Decodes the first surface of the largest mipmap.
pub fn decode(mut file: impl Read) -> Result<Pixels> {
    let header = read(&mut file, HEADER)?;
    if !is_pvr(&header) {
        bail!("what is packed in it is not a PVR texture");
    }
    let words: Vec<u32> = header.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let layout = match header[0] {
        b'P' => version_3(&words, &mut file)?,
        3 => bail!("this PVR texture is big-endian, which is not supported; {ADVICE}"),
        _ => version_2(&words)?,
    };
    let stride = stride(layout.channels)?;
    let row = stride * layout.size.x as usize;
    let stored = read(&mut file, row * layout.size.y as usize)?;
    // Reading on through the mipmaps reaches a wrapper's checksum.
    io::copy(&mut file.take(stored.len() as u64 + 1024), &mut io::sink()).context(DAMAGED)?;

    let rgba = if layout.channels == (*b"rgba", [8; 4]) {
        stored
    } else {
        stored.chunks_exact(stride).flat_map(|pixel| unpack(pixel, layout.channels)).collect()
    };
    Pixels { size: layout.size, rgba, premultiplied: layout.premultiplied }
        .upright(layout.orientation)
}

/// Allocates only for what the file really holds.
fn read(file: &mut impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if file.take(length as u64).read_to_end(&mut bytes).context(DAMAGED)? < length {
        bail!("{DAMAGED}");
    }
    Ok(bytes)
}

fn compressed(name: &str) -> Error {
    Error::new(format!(
        "this PVR texture is compressed as {name}, which is not supported; {ADVICE}"
    ))
}

fn version_2(words: &[u32]) -> Result<Layout> {
    const TWIDDLED: u32 = 0x200;
    const FLIPPED: u32 = 0x1_0000;
    let (height, width, flags) = (words[1], words[2], words[4]);
    let channels = match flags & 0xff {
        0x10 => (*b"rgba", [4, 4, 4, 4]),
        0x11 => (*b"rgba", [5, 5, 5, 1]),
        0x12 => (*b"rgba", [8, 8, 8, 8]),
        0x13 => (*b"rgb\0", [5, 6, 5, 0]),
        0x14 => (*b"rgbx", [5, 5, 5, 1]),
        0x15 => (*b"rgb\0", [8, 8, 8, 0]),
        0x16 => (*b"l\0\0\0", [8, 0, 0, 0]),
        0x17 => (*b"la\0\0", [8, 8, 0, 0]),
        0x1a => (*b"bgra", [8, 8, 8, 8]),
        0x1b => (*b"a\0\0\0", [8, 0, 0, 0]),
        0x0c | 0x18 => return Err(compressed("PVRTC2")),
        0x0d | 0x19 => return Err(compressed("PVRTC4")),
        0x1c | 0x1d => return Err(compressed("PVRTC-II")),
        0x20..=0x24 => return Err(compressed("DXT")),
        0x36..=0x38 => return Err(compressed("ETC1")),
        other => bail!("the PVR pixel format {other:#04x} is not supported; {ADVICE}"),
    };
    if flags & TWIDDLED != 0 {
        bail!("this PVR texture is twiddled, which is not supported; {ADVICE}");
    }
    let size = checked_size((width, height))?;
    let orientation = mirrored(false, flags & FLIPPED != 0);
    Ok(Layout { size, channels, premultiplied: false, orientation })
}

fn version_3(words: &[u32], file: &mut impl Read) -> Result<Layout> {
    const PREMULTIPLIED: u32 = 2;
    let (flags, names, bits, channel_type) = (words[1], words[2], words[3], words[5]);
    let (height, width, metadata_length) = (words[6], words[7], words[12]);
    if bits == 0 {
        return Err(compressed(&match names {
            0 | 1 => "PVRTC2".to_owned(),
            2 | 3 => "PVRTC4".to_owned(),
            4 | 5 => "PVRTC-II".to_owned(),
            6 => "ETC1".to_owned(),
            7..=11 => format!("DXT{}", names - 6),
            12..=15 => format!("BC{}", names - 8),
            22..=26 => "ETC2".to_owned(),
            27..=50 => "ASTC".to_owned(),
            other => format!("format {other}"),
        }));
    }
    if channel_type % 2 == 1 || channel_type > 10 {
        bail!("this PVR texture has signed or floating-point channels; {ADVICE}");
    }
    if metadata_length > MOST_METADATA {
        bail!("{DAMAGED}: it claims {metadata_length} bytes of metadata");
    }
    Ok(Layout {
        size: checked_size((width, height))?,
        channels: (names.to_le_bytes(), bits.to_le_bytes()),
        premultiplied: flags & PREMULTIPLIED != 0,
        orientation: orientation(&read(file, metadata_length as usize)?),
    })
}

fn mirrored(x_points_left: bool, y_points_up: bool) -> Orientation {
    match (x_points_left, y_points_up) {
        (false, false) => Orientation::NoTransforms,
        (true, false) => Orientation::FlipHorizontal,
        (false, true) => Orientation::FlipVertical,
        (true, true) => Orientation::Rotate180,
    }
}

fn orientation(mut metadata: &[u8]) -> Orientation {
    const ORIENTATION: &[u8] = b"PVR\x03\x03\0\0\0";
    while let Some((&[ref key @ .., a, b, c, d], rest)) = metadata.split_first_chunk::<12>() {
        if let (ORIENTATION, &[x, y, ..]) = (&key[..], rest) {
            return mirrored(x != 0, y != 0);
        }
        metadata = rest.get(u32::from_le_bytes([a, b, c, d]) as usize..).unwrap_or_default();
    }
    Orientation::NoTransforms
}

fn is_bytewise(bits: [u8; 4]) -> bool {
    bits.iter().all(|bits| matches!(bits, 0 | 8))
}

/// The bytes in a pixel, if [`unpack`] can read it.
fn stride((names, bits): Channels) -> Result<usize> {
    let total: usize = bits.iter().copied().map(usize::from).sum();
    let used = || names.into_iter().zip(bits).filter(|&(_, bits)| bits != 0);
    let known = used().all(|(name, _)| b"rgbalix".contains(&name));
    if !known || !(is_bytewise(bits) || total == 16) {
        let format: String =
            used().map(|(name, bits)| format!("{}{bits}", name.escape_ascii())).collect();
        bail!("the PVR pixel format {format} is not supported; {ADVICE}");
    }
    Ok(total / 8)
}

/// Whole bytes are stored in the order named. Smaller channels fill a little-endian word from its top.
fn unpack(pixel: &[u8], (names, bits): Channels) -> [u8; 4] {
    let join = |word: u32, &byte: &u8| word << 8 | u32::from(byte);
    let word = match is_bytewise(bits) {
        true => pixel.iter().fold(0, join),
        false => pixel.iter().rfold(0, join),
    };
    let (mut rgba, mut shift) = ([0, 0, 0, 255], 8 * pixel.len() as u8);
    for (name, bits) in names.into_iter().zip(bits).filter(|&(_, bits)| bits != 0) {
        shift -= bits;
        let most = (1 << bits) - 1;
        let level = (((word >> shift & most) * 255 + most / 2) / most) as u8;
        match name {
            b'r' => rgba[0] = level,
            b'g' => rgba[1] = level,
            b'b' => rgba[2] = level,
            b'a' => rgba[3] = level,
            b'l' | b'i' => rgba[..3].fill(level),
            _ => {}
        }
    }
    rgba
}
