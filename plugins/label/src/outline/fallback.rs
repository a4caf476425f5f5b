//! Finding a face for a character that a label's own font lacks, or has in the wrong form.

use copra::prelude::*;
use copra::standard::font::{LoadedFonts, OutlineFont};
use cosmic_text::fontdb::FaceInfo;
use rustc_hash::FxHashSet;

use super::language::{Language, is_cjk};
use super::presentation::{Form, Presentation, form_in, is_visible, presentation};
use super::typeface::{embedded, face_of_asset, is_embedded};
use super::{Origin, Style, SystemFonts, Typeface};
use crate::characters::is_invisible;
use crate::markup::OBJECT;

const MOST_WARNINGS: usize = 8;

/// A face of the config's `fallback`.
struct Listed {
    font: Asset<OutlineFont>,
    index: u32,
    /// See [`Language::distance_to`].
    distance: u8,
}

/// Where such a face comes from: the config's `fallback`, the embedded font, the game's other
/// fonts, and then the machine's.
#[derive(Default)]
pub struct FallbackFonts {
    pub system: SystemFonts,
    language: Language,
    listed: Vec<Listed>,
    listed_families: Vec<String>,
    /// The files of the config's `fonts`. From when they are first searched, they stay loaded.
    files: Vec<String>,
    loaded: Option<Vec<Asset<OutlineFont>>>,
    warned_of: FxHashSet<char>,
}

impl FallbackFonts {
    pub fn new(files: Vec<String>, use_system_fonts: bool) -> Self {
        Self { system: SystemFonts::new(use_system_fonts), files, ..Self::default() }
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    /// Says whether it has changed, after which the list and the typefaces must be made anew.
    pub fn set_language(&mut self, language: Language) -> bool {
        std::mem::replace(&mut self.language, language) != self.language
    }

    /// Sets the faces and the system families of the config's `fallback`.
    pub fn list(&mut self, faces: Vec<(Asset<OutlineFont>, u32)>, families: Vec<String>) {
        let listed = faces.into_iter().map(|(font, index)| Listed {
            distance: self.language.distance_to(&font.data.0, index),
            font,
            index,
        });
        (self.listed, self.listed_families) = (listed.collect(), families);
    }

    pub fn has_list(&self) -> bool {
        !self.listed.is_empty() || !self.listed_families.is_empty()
    }

    pub fn forget_files(&mut self) {
        self.loaded = None;
    }

    /// The listed face for a character, with its place in the list.
    fn find_listed(&mut self, cx: &Cx, character: char, style: Style) -> Option<(usize, FaceInfo)> {
        let has = |file: &[u8], index| form_in(file, index, character) == Some(Form::Text);
        let found = self.listed.iter().enumerate().filter(|(_, it)| has(&it.font.data.0, it.index));
        if let Some((place, face)) =
            found.min_by_key(|(_, it)| it.distance * u8::from(is_cjk(character)))
        {
            return Some((place, face_of_asset(&face.font, face.index)?));
        }
        // What the embedded font has is not worth a search of the machine.
        let families = self.listed_families.iter().filter(|_| !is_embedded(character));
        (self.listed.len()..).zip(families).find_map(|(place, family)| {
            let face = self.system.family(cx, family, style)?;
            self.system.has(&face, character, Form::Text).then_some((place, face))
        })
    }

    fn find(&mut self, cx: &Cx, character: char, form: Form, style: Style) -> Option<FaceInfo> {
        if form == Form::Text && is_embedded(character) {
            return embedded(style);
        }
        self.find_loaded(cx, character, form)
            .or_else(|| self.system.covering(cx, character, form, style, &self.language))
    }

    fn find_loaded(&mut self, cx: &Cx, character: char, form: Form) -> Option<FaceInfo> {
        // A file that fails is reported to the label that names it.
        let load_all = || self.files.iter().filter_map(|file| cx.load(file).ok()).collect();
        self.loaded.get_or_insert_with(load_all);
        let faces = cx.interface::<LoadedFonts>().ok()?.faces_with(cx, character.into()).ok()?;
        let suitable = faces.into_iter().filter_map(|face| {
            let font = cx.load_exact::<OutlineFont>(&face.file).ok()?;
            (form_in(&font.data.0, face.index, character) == Some(form))
                .then_some((font, face.index))
        });
        let (font, index) = suitable.min_by_key(|(font, index)| {
            is_cjk(character).then(|| self.language.distance_to(&font.data.0, *index))
        })?;
        face_of_asset(&font, index)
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

    /// The face of the config's `fallback` for a character that the first face lacks. The shaper
    /// is told of it, since it would take whichever face was needed first.
    pub(super) fn listed_face(
        &mut self,
        cx: &Cx,
        fonts: &mut FallbackFonts,
        character: char,
    ) -> Option<u16> {
        if let Some(&known) = self.listed_faces.get(&character) {
            return known;
        }
        let is_missing =
            is_visible(character) && character != OBJECT && !self.faces[0].maps(character);
        let found = is_missing.then(|| fonts.find_listed(cx, character, self.style)).flatten();
        let number = found.and_then(|(place, face)| {
            let known = self.listed_places.get(&place).copied();
            let number = known.or_else(|| self.add(face, Form::Text))?;
            self.listed_places.insert(place, number);
            Some(number)
        });
        self.listed_faces.insert(character, number);
        number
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
        if is_known || character.is_control() || character == OBJECT || is_invisible(character) {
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
