//! The outline fonts that are loaded, in which labels look for characters that their own lack.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use copra::prelude::*;
use copra::standard::font::{FontFace, OutlineFont};
use ttf_parser::{Face, fonts_in_collection};

/// In the order of loading. It is not in the plugin, which may be in use while a font loads.
#[derive(Default)]
struct Loaded(RefCell<Vec<(AssetPath, Weak<[u8]>)>>);

pub fn add(cx: &Cx, file: AssetPath, font: &OutlineFont) {
    cx.state::<Loaded>().0.borrow_mut().push((file, Arc::downgrade(&font.data.0)));
}

/// Until then, a freed font's entry keeps its memory allocated.
pub fn forget_freed(cx: &Cx) {
    cx.state::<Loaded>().0.borrow_mut().retain(|(_, data)| data.strong_count() > 0);
}

pub fn faces_with(cx: &Cx, character: char) -> Vec<FontFace> {
    let mut found = Vec::new();
    for (file, data) in cx.state::<Loaded>().0.borrow().iter() {
        let Some(data) = data.upgrade() else { continue };
        for index in 0..fonts_in_collection(&data).unwrap_or(1) {
            if Face::parse(&data, index).is_ok_and(|face| face.glyph_index(character).is_some()) {
                let mut face = FontFace::default();
                (face.file, face.index) = (file.clone(), index);
                found.push(face);
            }
        }
    }
    found
}
