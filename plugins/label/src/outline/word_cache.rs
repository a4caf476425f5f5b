//! Words that have been shaped before.

use std::hash::BuildHasher;

use cosmic_text::{Attrs, AttrsList, FontSystem, ShapeWord, Shaping};
use rustc_hash::FxBuildHasher;

pub const SLOTS: usize = 512;

/// Each word has one slot, and takes it from whatever was there.
#[derive(Default)]
pub struct WordCache(Vec<(String, ShapeWord)>);

impl WordCache {
    /// Shapes a word unless it is known, and gives its slot.
    pub fn shape(&mut self, fonts: &mut FontSystem, attributes: &Attrs<'_>, text: &str) -> usize {
        let Self(slots) = self;
        slots
            .resize_with(SLOTS, || (String::new(), ShapeWord { blank: false, glyphs: Vec::new() }));
        let slot = FxBuildHasher.hash_one(text) as usize % SLOTS;
        let (known, word) = &mut slots[slot];
        if known != text || word.glyphs.iter().any(|glyph| glyph.glyph_id == 0) {
            let (attributes, all) = (AttrsList::new(attributes), 0..text.len());
            word.build(fonts, text, &attributes, all, 0.into(), false, Shaping::Advanced);
            text.clone_into(known);
        }
        slot
    }

    pub fn get(&self, slot: usize) -> &ShapeWord {
        &self.0[slot].1
    }
}
