//! Whether a library has a word as a string of its own. Rust packs strings together with nothing
//! between them, and every library has "pin" in "wrapping"; so a string is taken to begin where the
//! library points, and to end where it points next.

use std::ops::Range;
use std::path::Path;

use copra::{Context, Result};
use copra_abi::Interface;
use copra_abi::scene::Scene;
use copra_player::paths::shown;
use memchr::{memchr_iter, memmem};
use object::{Architecture, BinaryFormat, Object, ObjectSection, SectionKind};

#[derive(Default)]
pub struct Mentions {
    /// The library as it lies in memory.
    image: Vec<u8>,
    code: Vec<Range<usize>>,
    data: Vec<Range<usize>>,
    /// Those parts of the data that may have addresses in them.
    with_pointers: Vec<Range<usize>>,
    /// For each byte. None if the code is not understood: then a string may begin anywhere.
    pointed_at: Option<Vec<bool>>,
}

fn number_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Whether the sections' places make sense. The system reads none of them, so a library may load
/// and work with any.
fn fits(file: &object::File<'_>, length: usize) -> bool {
    let (room, base) = (length as u64 + (256 << 20), file.relative_address_base());
    let mut total = 0;
    file.sections().all(|section| {
        total += section.data().map_or(room, |bytes| bytes.len() as u64);
        total <= length as u64 && section.address().saturating_sub(base) < room
    })
}

impl Mentions {
    pub fn in_library(path: &Path) -> Result<Self> {
        Self::in_bytes(std::fs::read(path).context(shown(path))?)
    }

    pub fn in_bytes(bytes: Vec<u8>) -> Result<Self> {
        let Some(file) = object::File::parse(&*bytes).ok().filter(|it| fits(it, bytes.len()))
        else {
            let all = 0..bytes.len();
            return Ok(Self { data: vec![all], image: bytes, ..Self::default() });
        };
        let (mut mentions, base) = (Self::default(), file.relative_address_base());
        // A section without an address, such as that of the symbols, is never loaded.
        for section in file.sections().filter(|section| section.address() > base) {
            let (start, bytes) = ((section.address() - base) as usize, section.data()?);
            let range = start..start + bytes.len();
            mentions.image.resize(range.end.max(mentions.image.len()), 0);
            mentions.image[range.clone()].copy_from_slice(bytes);
            let is_code = section.kind() == SectionKind::Text;
            let is_constant = section.kind() == SectionKind::ReadOnlyData;
            if !(is_code || is_constant && file.format() == BinaryFormat::Elf) {
                mentions.with_pointers.push(range.clone());
            }
            if is_code { &mut mentions.code } else { &mut mentions.data }.push(range);
        }
        if file.architecture() == Architecture::X86_64 {
            mentions.pointed_at = Some(mentions.pointers(base as u32));
            // Every library that the SDK makes asks for this, so missing it means missing others.
            if !mentions.has(Scene::ID) {
                mentions.pointed_at = None;
            }
        }
        Ok(mentions)
    }

    /// The place that is as far from `from` as the number at `at` says.
    fn displaced(&self, from: usize, at: usize) -> Option<usize> {
        let distance = number_at(&self.image, at).filter(|&distance| distance != 0)?;
        from.checked_add_signed(distance as i32 as isize).filter(|&to| to < self.image.len())
    }

    /// Every place that x86-64 code or its data points at, and some more by chance.
    fn pointers(&self, base: u32) -> Vec<bool> {
        const RELATIVE_OPERAND: u8 = 0b101;
        const LONGEST_TABLE: usize = 256;
        let (mut pointed_at, mut tables) = (vec![false; self.image.len()], Vec::new());
        for (code, register) in self.code.iter().flat_map(|code| (0..8).map(move |it| (code, it))) {
            for at in memchr_iter(register << 3 | RELATIVE_OPERAND, &self.image[code.clone()]) {
                let Some(to) = self.displaced(code.start + at + 5, code.start + at + 1) else {
                    continue;
                };
                if !std::mem::replace(&mut pointed_at[to], true) && to % 4 == 0 {
                    tables.push(to);
                }
            }
        }
        // A `match` that gives strings becomes a table of their distances from the table.
        for table in tables {
            let entries = (table..).step_by(4).take(LONGEST_TABLE);
            entries.map_while(|at| self.displaced(table, at)).for_each(|to| pointed_at[to] = true);
        }
        // Only the low half of a pointer is read, since in a file the high half may hold flags.
        for at in self.with_pointers.iter().flat_map(|data| data.clone().step_by(8)) {
            let to = number_at(&self.image, at).unwrap_or(base).wrapping_sub(base) as usize;
            if let Some(place) = pointed_at.get_mut(to) {
                *place = true;
            }
        }
        pointed_at
    }

    fn places(&self, sections: &[Range<usize>], bytes: &[u8]) -> impl Iterator<Item = usize> {
        sections.iter().flat_map(move |section| {
            memmem::find_iter(&self.image[section.clone()], bytes).map(|at| section.start + at)
        })
    }

    fn may_begin_at(&self, place: usize) -> bool {
        self.pointed_at.as_ref().is_none_or(|pointed_at| pointed_at.get(place) == Some(&true))
    }

    fn is_string(&self, start: usize, length: usize) -> bool {
        let next = self.image.get(start + length).unwrap_or(&0);
        // Linkers pool strings of these lengths, and may leave unused ones between them.
        let may_be_pooled = length >= 4 && length.is_power_of_two() && start.is_multiple_of(length);
        let goes_on = next.is_ascii_alphabetic() && !may_be_pooled || b" _,;".contains(next);
        self.may_begin_at(start) && (!goes_on || self.may_begin_at(start + length))
    }

    /// An optimised copy of a short string is made by instructions that hold its pieces.
    fn is_in_code(&self, word: &[u8]) -> bool {
        const REACH: usize = 48;
        let piece = if word.len() >= 8 { 8 } else { 4 };
        let Some((head, tail)) = word.split_at_checked(piece).filter(|_| word.len() <= 16) else {
            return false;
        };
        self.places(&self.code, head).any(|at| {
            let near = &self.image[at.saturating_sub(REACH)..self.image.len().min(at + REACH)];
            memmem::find(near, tail).is_some()
        })
    }

    /// Enough for a word that is handed to the host as it is, such as an interface's id.
    pub fn has(&self, word: &str) -> bool {
        self.places(&self.data, word.as_bytes()).any(|at| self.is_string(at, word.len()))
    }

    /// For a word that may be copied into a value first, such as the type of a transition.
    pub fn has_or_spells(&self, word: &str) -> bool {
        self.has(word) || self.is_in_code(word.as_bytes())
    }

    /// What may be strings that begin so.
    pub fn beginning_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        const LONGEST: usize = 256;
        let starts = self.places(&self.data, prefix.as_bytes()).filter(|&at| self.may_begin_at(at));
        starts.flat_map(move |start| {
            let ends = start + prefix.len()..self.image.len().min(start + LONGEST);
            let ends = ends.filter(move |end| self.is_string(start, end - start));
            ends.filter_map(move |end| str::from_utf8(&self.image[start..end]).ok())
        })
    }
}
