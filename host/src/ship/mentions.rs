//! Whether a library has a word as a string of its own. Rust packs strings together with nothing
//! between them, and every library has "pin" in "wrapping"; so a string is taken to begin where the
//! library points, and to end where it points next.

use std::path::Path;

use copra::{Context, Result};
use copra_abi::Interface;
use copra_abi::scene::Scene;
use memchr::{memchr_iter, memmem};
use object::{Architecture, Object, ObjectSection, SectionKind};
use rustc_hash::FxHashSet;

use crate::paths::shown;

/// Addresses are kept to their low half, since the high half of a pointer in a file may hold flags.
struct Section {
    address: u32,
    bytes: Vec<u8>,
}

impl Section {
    fn from(&self, address: u32) -> Option<&[u8]> {
        self.bytes.get(address.wrapping_sub(self.address) as usize..)
    }
}

pub struct Mentions {
    code: Vec<Section>,
    data: Vec<Section>,
    /// None if the library's code is not understood: then any place may be a string's beginning.
    pointed_at: Option<FxHashSet<u32>>,
}

fn little_endian(bytes: &[u8]) -> Option<u32> {
    bytes.first_chunk().map(|bytes| u32::from_le_bytes(*bytes))
}

/// Where x86-64 instructions point from their own place, and some more by chance.
fn operands(code: &Section) -> impl Iterator<Item = u32> {
    let modes = (0..8).flat_map(|register| memchr_iter(register << 3 | 0b101, &code.bytes));
    modes.filter_map(|at| {
        let end = code.address.wrapping_add(at as u32 + 5);
        Some(end.wrapping_add(little_endian(&code.bytes[at + 1..])?))
    })
}

impl Mentions {
    pub fn in_library(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).context(shown(path))?;
        let mut mentions = Self { code: Vec::new(), data: Vec::new(), pointed_at: None };
        let Ok(file) = object::File::parse(&*bytes) else {
            mentions.data.push(Section { address: 0, bytes });
            return Ok(mentions);
        };
        // A section without an address, such as that of the symbols, is never loaded.
        for section in file.sections().filter(|section| section.address() != 0) {
            let is_code = section.kind() == SectionKind::Text;
            let (address, bytes) = (section.address() as u32, section.data()?.to_vec());
            if is_code { &mut mentions.code } else { &mut mentions.data }
                .push(Section { address, bytes });
        }
        if file.architecture() == Architecture::X86_64 {
            mentions.pointed_at = Some(mentions.pointers());
            // Every library that the SDK makes asks for this, so missing it means missing others.
            if !mentions.has(Scene::ID) {
                mentions.pointed_at = None;
            }
        }
        Ok(mentions)
    }

    fn data_from(&self, address: u32) -> Option<&[u8]> {
        self.data.iter().find_map(|data| data.from(address).filter(|rest| !rest.is_empty()))
    }

    fn pointers(&self) -> FxHashSet<u32> {
        const LONGEST_TABLE: usize = 256;
        let is_data = |address: &u32| self.data_from(*address).is_some();
        let from_code: FxHashSet<_> = self.code.iter().flat_map(operands).filter(is_data).collect();
        // A `match` that gives strings becomes a table of their distances from the table.
        let in_tables = from_code.iter().filter(|&table| table % 4 == 0).flat_map(|&table| {
            let distances = self.data_from(table).unwrap_or_default().chunks(4).take(LONGEST_TABLE);
            distances
                .filter_map(little_endian)
                .map(move |it| table.wrapping_add(it))
                .take_while(is_data)
        });
        let in_data =
            self.data.iter().flat_map(|data| data.bytes.chunks(8).filter_map(little_endian));
        in_data.filter(is_data).chain(in_tables).chain(from_code.iter().copied()).collect()
    }

    fn is_string_at(&self, start: u32, length: u32) -> bool {
        let Some(pointed_at) = &self.pointed_at else { return true };
        let end = start.wrapping_add(length);
        let next = self.data_from(end).and_then(<[u8]>::first);
        let goes_on = next.is_some_and(|next| next.is_ascii_alphabetic() || b" _,;".contains(next));
        // Linkers pool strings of these lengths, and may leave unused ones between them.
        let may_be_pooled = length >= 4 && length.is_power_of_two() && start.is_multiple_of(length);
        pointed_at.contains(&start) && (!goes_on || may_be_pooled || pointed_at.contains(&end))
    }

    /// An optimised copy of a short string is made by instructions that hold its pieces.
    fn is_in_code(&self, word: &[u8]) -> bool {
        const REACH: usize = 48;
        let piece = if word.len() >= 8 { 8 } else { 4 };
        let Some((head, tail)) = word.split_at_checked(piece).filter(|_| word.len() <= 16) else {
            return false;
        };
        self.code.iter().any(|Section { bytes, .. }| {
            memmem::find_iter(bytes, head).any(|at| {
                let near = &bytes[at.saturating_sub(REACH)..bytes.len().min(at + REACH)];
                memmem::find(near, tail).is_some()
            })
        })
    }

    pub fn has(&self, word: &str) -> bool {
        let is_in = |data: &Section| {
            let mut starts = memmem::find_iter(&data.bytes, word);
            starts.any(|at| {
                self.is_string_at(data.address.wrapping_add(at as u32), word.len() as u32)
            })
        };
        self.data.iter().any(is_in) || self.is_in_code(word.as_bytes())
    }
}
