//! The pieces of text in a game's files, any of which may name a file or a type.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;

use copra::{AssetPath, Context, Result, decode_text};
use copra_core::document::{Data, Doc};
use copra_core::paths::extension;
use copra_player::desktop::Disk;
use copra_player::paths::shown;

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
