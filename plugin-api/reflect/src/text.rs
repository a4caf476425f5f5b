//! Text files as people save them.

use std::borrow::Cow;

use crate::{Result, bail};

/// Decodes UTF-8 with or without a byte order mark, or UTF-16 with one.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        [1..=255, 0, ..] | [0, 1..=255, ..] => {
            bail!("this is UTF-16 without a byte order mark, or not text; save it as UTF-8")
        }
        _ => return utf8(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)).map(Cow::Borrowed),
    };
    let (pairs, rest) = bytes[2..].as_chunks();
    match char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>() {
        Ok(text) if rest.is_empty() => Ok(text.into()),
        _ => bail!("this is damaged UTF-16; save it as UTF-8"),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    std::str::from_utf8(bytes).or_else(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        bail!("line {line} is not UTF-8; save the file as UTF-8")
    })
}
