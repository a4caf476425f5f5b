//! The pieces of text in a game's files and library, any of which may name a file or a type.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;

use copra::{AssetPath, Context, Result, decode_text};
use copra_core::document::{Data, Doc};
use copra_core::paths::extension;
use copra_player::desktop::Disk;
use copra_player::paths::shown;
use memchr::memmem;
use object::{Object, ObjectSection, SectionKind};

/// More than any text file has, and enough to tell the format of any other.
const MOST_READ: u64 = 64 << 20;

pub fn beginning(path: &AssetPath) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(&**path).and_then(|file| file.take(MOST_READ).read_to_end(&mut bytes));
    read.context(shown(&**path)).map(|_| bytes)
}

/// A scene, a prefab or another file in TOML or JSON.
pub fn document(path: &AssetPath, bytes: &[u8]) -> Option<Doc> {
    let is_document = matches!(&*extension(&**path), "toml" | "json");
    is_document.then(|| Doc::parse(&Disk, path.clone(), bytes).ok())?
}

/// Every text in a document, with its value and the key that it is under.
pub fn leaves(doc: &Doc) -> Vec<(&str, &str, &Doc)> {
    let (mut waiting, mut leaves) = (vec![("", doc)], Vec::new());
    while let Some((key, doc)) = waiting.pop() {
        match &doc.data {
            Data::Leaf(_) => leaves.extend(doc.text().ok().map(|text| (key, text, doc))),
            Data::List(items) => waiting.extend(items.iter().rev().map(|item| (key, item))),
            Data::Table(all) => waiting.extend(all.iter().rev().map(|(key, doc)| (&**key, doc))),
        }
    }
    leaves
}

/// A file's text, unless it has none.
pub fn text(bytes: &[u8]) -> Option<String> {
    decode_text(bytes).ok().filter(|text| !text.contains('\0')).map(Into::into)
}

/// What lies between the quotes and tags of a text such as XML, each once with its first line.
pub fn pieces(text: &str) -> impl Iterator<Item = (&str, u32)> {
    let pieces = text.lines().zip(1..).flat_map(|(line, number)| {
        line.split(['"', '\'', '<', '>']).map(move |piece| (piece.trim(), number))
    });
    let mut seen = BTreeSet::new();
    pieces.filter(move |(piece, _)| piece.contains('.') && seen.insert(*piece))
}

/// Whether a library's code has a short string in two pieces near each other. An optimised copy of
/// such a string is made by instructions that hold its pieces, and the whole may be nowhere.
pub fn is_in_pieces(library: &[u8], text: &str) -> bool {
    let Ok(file) = object::File::parse(library) else { return false };
    let code = file.sections().filter(|section| section.kind() == SectionKind::Text);
    code.flat_map(|section| section.data()).any(|code| has_pieces(code, text))
}

fn has_pieces(code: &[u8], text: &str) -> bool {
    const REACH: usize = 48;
    let piece = if text.len() >= 8 { 8 } else { 4 };
    let pieces = text.as_bytes().split_at_checked(piece).filter(|_| text.len() <= 16);
    let Some((head, tail)) = pieces else { return false };
    memmem::find_iter(code, head).any(|at| {
        memmem::find(&code[at.saturating_sub(REACH)..code.len().min(at + REACH)], tail).is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_string_is_found_in_the_instructions_that_copy_it() {
        let code = b"\x48\xb9particle\x48\x89\x08\xc6\x40\x08s";
        assert!(has_pieces(code, "particles"));
        assert!(!has_pieces(code, "particle_set"));
        assert!(!has_pieces(&[b"particle", &[0; 64][..], b"s"].concat(), "particles"));
    }
}
