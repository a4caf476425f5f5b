//! Finding a face for a character that a label's own font lacks, or has in the wrong form.

use copra::prelude::*;
use copra::standard::font::{LoadedFonts, OutlineFont};
use cosmic_text::fontdb::FaceInfo;
use rustc_hash::FxHashSet;

use super::presentation::{Form, Presentation, form_in, presentation};
use super::typeface::{embedded, face_of_asset, is_embedded};
use super::{Origin, Style, SystemFonts, Typeface};

const MOST_WARNINGS: usize = 8;

/// Where such a face comes from: the embedded font, the game's fonts, and then the machine's.
#[derive(Default)]
pub struct FallbackFonts {
    pub system: SystemFonts,
    /// The config's font files, until they are first searched. From then on they stay loaded.
    unloaded: Vec<String>,
    loaded: Vec<Asset<OutlineFont>>,
    warned_of: FxHashSet<char>,
}

impl FallbackFonts {
    pub fn new(files: Vec<String>, use_system_fonts: bool) -> Self {
        Self { system: SystemFonts::new(use_system_fonts), unloaded: files, ..Self::default() }
    }

    fn find(&mut self, cx: &Cx, character: char, form: Form, style: Style) -> Option<FaceInfo> {
        if form == Form::Text && is_embedded(character) {
            return embedded(style);
        }
        self.find_loaded(cx, character, form)
            .or_else(|| self.system.covering(cx, character, form, style))
    }

    fn find_loaded(&mut self, cx: &Cx, character: char, form: Form) -> Option<FaceInfo> {
        // A file that fails is reported to the label that names it.
        self.loaded.extend(self.unloaded.drain(..).filter_map(|file| cx.load(&file).ok()));
        let faces = cx.interface::<LoadedFonts>().ok()?.faces_with(cx, character.into()).ok()?;
        faces.into_iter().find_map(|face| {
            let font = cx.load_exact::<OutlineFont>(&face.file).ok()?;
            let suits = form_in(&font.data.0, face.index, character) == Some(form);
            suits.then(|| face_of_asset(&font, face.index))?
        })
    }

    fn warn_of(&mut self, cx: &Cx, character: char) {
        if self.warned_of.len() < MOST_WARNINGS && self.warned_of.insert(character) {
            let code = u32::from(character);
            cx.warn(format!(
                "no font has {character:?} (U+{code:04X}); give the label one that does"
            ));
        }
    }
}

impl Typeface {
    /// A face that has the character in this form, which is added if need be.
    pub(super) fn face_with(
        &mut self,
        cx: &Cx,
        fonts: &mut FallbackFonts,
        character: char,
        form: Form,
    ) -> Option<u16> {
        let known = self.faces.iter().position(|face| face.form_of(character) == Some(form));
        match known {
            Some(known) => Some(known as u16),
            None => self.add(fonts.find(cx, character, form, self.style)?, form),
        }
    }

    /// The face that an emoji is to be shaped in. None leaves it to the first, like any letter.
    pub(super) fn emoji_face(
        &mut self,
        cx: &Cx,
        fonts: &mut FallbackFonts,
        grapheme: &str,
    ) -> Option<u16> {
        let (Presentation { form, selected }, first) =
            presentation(grapheme).zip(grapheme.chars().next())?;
        // A font that the game ships shows its own symbols, unless a selector says otherwise.
        let may_stay = form == Form::Text || matches!(self.origin, Origin::Asset(..));
        if !selected && may_stay && self.faces[0].form_of(first).is_some() {
            return None;
        }
        if let Some(&known) = self.emoji_faces.get(&(first, form)) {
            return Some(known);
        }
        let forms = [form, if form == Form::Text { Form::Colour } else { Form::Text }];
        let face = forms.into_iter().find_map(|form| self.face_with(cx, fonts, first, form))?;
        self.emoji_faces.insert((first, form), face);
        Some(face)
    }

    /// Adds a face for the shaper to fall back on, if none here has the character and one does.
    pub(super) fn cover(&mut self, cx: &Cx, fonts: &mut FallbackFonts, character: char) -> bool {
        let is_known = self.faces.iter().any(|face| face.fills_gaps && face.maps(character));
        if is_known || character.is_control() {
            return false;
        }
        let forms = [Form::Text, Form::Colour];
        let found = forms.into_iter().find_map(|form| fonts.find(cx, character, form, self.style));
        if found.is_none() {
            fonts.warn_of(cx, character);
        }
        found.and_then(|face| self.add(face, Form::Text)).is_some()
    }
}
