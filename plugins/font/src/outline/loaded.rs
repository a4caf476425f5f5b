//! The outline fonts that are loaded, in which labels look for characters that their own lack.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use copra::prelude::*;
use copra::standard::font::{FontFace, OutlineFont};
use ttf_parser::{Face, fonts_in_collection};

thread_local! {
    /// In the order of loading. It is not in the plugin, which may be in use while a font loads.
    static LOADED: RefCell<Vec<(AssetPath, Weak<[u8]>)>> = RefCell::default();
}

pub fn add(file: AssetPath, font: &OutlineFont) {
    LOADED.with_borrow_mut(|loaded| loaded.push((file, Arc::downgrade(&font.data.0))));
}

/// Until then, a freed font's entry keeps its memory allocated.
pub fn forget_freed() {
    LOADED.with_borrow_mut(|loaded| loaded.retain(|(_, data)| data.strong_count() > 0));
}

pub fn faces_with(character: char) -> Vec<FontFace> {
    let mut found = Vec::new();
    LOADED.with_borrow(|loaded| {
        for (file, data) in loaded.iter().filter_map(|(file, data)| Some((file, data.upgrade()?))) {
            for index in 0..fonts_in_collection(&data).unwrap_or(1) {
                if Face::parse(&data, index).is_ok_and(|face| face.glyph_index(character).is_some())
                {
                    let mut face = FontFace::default();
                    (face.file, face.index) = (file.clone(), index);
                    found.push(face);
                }
            }
        }
    });
    found
}
