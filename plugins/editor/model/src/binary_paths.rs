//! Changing the paths in binary property lists and binary bitmap fonts.

use std::io::Cursor;

use plist::stream::{BinaryReader, BinaryWriter, Event, Writer};

/// The keys of a property list that have a path, or a list of them.
pub const PLIST_KEYS: [&str; 3] = ["textureFileName", "realTextureFileName", "spritesheets"];
const PLIST: &[u8] = b"bplist00";
const FONT: &[u8] = b"BMF\x03";

/// Gives what a path must become, if it must change.
type Change<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(PLIST) || bytes.starts_with(FONT)
}

fn in_plist(bytes: &[u8], change: Change<'_>) -> Option<Vec<u8>> {
    /// Objects can be shared, so a small file may stand for an endless tree.
    const MOST_VALUES: usize = 2_000_000;
    const MOST_BYTES: usize = 64 << 20;
    let (mut new, mut length) = (Vec::new(), 0);
    let mut writer = BinaryWriter::new(&mut new);
    let (mut is_after_key, mut is_in_list) = (false, false);
    for (count, event) in BinaryReader::new(Cursor::new(bytes)).enumerate() {
        let (mut event, is_path) = (event.ok()?, std::mem::take(&mut is_after_key));
        match &mut event {
            Event::String(text) => {
                is_after_key = PLIST_KEYS.contains(&&**text);
                if let Some(path) = (is_path || is_in_list).then(|| change(text)).flatten() {
                    *text = path.into();
                }
                length += text.len();
            }
            Event::Data(data) => length += data.len(),
            other => is_in_list = is_path && matches!(other, Event::StartArray(_)),
        }
        if count > MOST_VALUES || length > MOST_BYTES {
            return None;
        }
        writer.write(event).ok()?;
    }
    drop(writer);
    Some(new)
}

fn in_font(bytes: &[u8], change: Change<'_>) -> Option<Vec<u8>> {
    const PAGES: u8 = 3;
    let (mut new, mut rest) = (FONT.to_vec(), bytes.strip_prefix(FONT)?);
    while let Some((&kind, after)) = rest.split_first() {
        let (length, after) = after.split_first_chunk()?;
        let (block, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let page = |name: &[u8]| {
            str::from_utf8(name).ok().and_then(&mut *change).map_or(name.to_vec(), Vec::from)
        };
        let block = match kind {
            PAGES => block.split(|&byte| byte == 0).map(page).collect::<Vec<_>>().join(&0),
            _ => block.to_vec(),
        };
        new.push(kind);
        new.extend(u32::try_from(block.len()).ok()?.to_le_bytes());
        new.extend(block);
        rest = after;
    }
    Some(new)
}

/// The file with its paths changed, and the same bytes if none is. None if it is damaged.
pub fn rewrite(bytes: &[u8], change: impl Fn(&str) -> Option<String>) -> Option<Vec<u8>> {
    let mut has_changed = false;
    let mut change = |path: &str| change(path).inspect(|_| has_changed = true);
    let rewrite = if bytes.starts_with(PLIST) { in_plist } else { in_font };
    let new = rewrite(bytes, &mut change)?;
    Some(if has_changed { new } else { bytes.to_vec() })
}
