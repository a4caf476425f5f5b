//! One face of a font file, and the style that is asked of it.

use std::sync::Arc;

use cosmic_text::fontdb::Weight;
use cosmic_text::{Attrs, Family};

use super::local_forms::LocalForms;
use super::presentation::{Form, form_in};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
}

impl Style {
    pub fn weight(self) -> Weight {
        if self.bold { Weight::BOLD } else { Weight::NORMAL }
    }
}

pub struct Face {
    pub font: Arc<cosmic_text::Font>,
    /// Its place in its file.
    pub index: u32,
    /// Two names that ask the shaper for just this face, and that no installed font has. It
    /// shapes text apart where the name changes.
    pub names: [String; 2],
    pub local_forms: Option<LocalForms>,
    /// Whether the shaper may take from it whatever other faces lack.
    pub fills_gaps: bool,
    /// Whether it has glyphs that are not plain outlines.
    pub has_pictures: bool,
    /// Where a variable font's axes are set.
    pub coordinates: Vec<i16>,
    /// Whether its glyphs must be made bold, or italic, because they are not.
    pub faux_bold: bool,
    pub faux_italic: bool,
}

impl Face {
    pub fn attributes(&self, style: Style, is_odd_run: bool) -> Attrs<'_> {
        Attrs::new()
            .family(Family::Name(&self.names[usize::from(is_odd_run)]))
            .weight(style.weight())
    }

    pub fn maps(&self, character: char) -> bool {
        self.font.as_swash().charmap().map(character) != 0
    }

    pub fn form_of(&self, character: char) -> Option<Form> {
        form_in(self.font.data(), self.index, character)
    }
}
