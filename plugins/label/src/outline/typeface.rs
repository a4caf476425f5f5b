//! A face in a style, with the faces that fill its gaps.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use copra::prelude::*;
use copra::standard::font::OutlineFont;
use cosmic_text::fontdb::{self, Database, FaceInfo, Source, Stretch, Weight};
use cosmic_text::{Fallback, FontSystem, PlatformFallback, ShapeLine};
use rustc_hash::FxHashMap;
use swash::tag_from_bytes;
use unicode_script::Script;

use super::face::{Face, Style};
use super::language::Language;
use super::local_forms::LocalForms;
use super::presentation::{Form, form_in, has_pictures};
use super::raster::{Layer, RasterOptions, Rasteriser};
use super::sharpness::Level;
use super::word_cache::WordCache;
use super::wrapping::ShapedGlyph;

const EMBEDDED: &[u8] = include_bytes!("../../fonts/Roboto-Medium.ttf");
const EMBEDDED_BOLD: &[u8] = include_bytes!("../../fonts/Roboto-Black.ttf");
/// The family of the faces that are there for emoji alone. Their digits and spaces suit no text.
const EMOJI: &str = "<emoji>";

pub enum Origin {
    Embedded,
    Asset(Asset<OutlineFont>, u32),
    System(FaceInfo),
}

/// The platform's order of fallback, without the faces for emoji.
struct TextFallback;

impl Fallback for TextFallback {
    fn common_fallback(&self) -> &[&'static str] {
        PlatformFallback.common_fallback()
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        &[EMOJI]
    }

    fn script_fallback(&self, script: Script, locale: &str) -> &[&'static str] {
        PlatformFallback.script_fallback(script, locale)
    }
}

/// Memory that is used again for each paragraph.
#[derive(Default)]
pub struct Scratch {
    pub shaped: Option<ShapeLine>,
    /// The bytes that are to be shaped in another face than the first, and that face.
    pub spans: Vec<(Range<usize>, u16)>,
    pub glyphs: Vec<ShapedGlyph>,
}

/// Each has a font system of its own: two files of one family cannot be taken for each other,
/// fallback tries only faces known to help, and all its memory goes with it.
pub struct Typeface {
    pub(super) origin: Origin,
    pub(super) style: Style,
    language: Language,
    pub(super) fonts: FontSystem,
    /// The face itself, then its fallbacks.
    pub(super) faces: Vec<Face>,
    /// The face that was found for each emoji, in the form that was wanted.
    pub(super) emoji_faces: FxHashMap<(char, Form), u16>,
    /// The face of the config's `fallback` that was found for each character.
    pub(super) listed_faces: FxHashMap<char, Option<u16>>,
    /// The place in `faces` of each of those, by its place in that list.
    pub(super) listed_places: FxHashMap<usize, u16>,
    /// For each face and glyph that has been tried, whether it draws nothing.
    blank: RefCell<FxHashMap<(u16, u16), bool>>,
    /// The place in `faces` of the embedded font, once its box has been needed.
    box_face: Option<u16>,
    /// In ems, as is `baseline`, which is measured from the line's top.
    pub(super) line_height: f32,
    pub(super) baseline: f32,
    pub(super) words: WordCache,
    pub(super) scratch: Scratch,
}

/// The database's own reader is not used: it refuses web fonts whose names were stripped.
fn face_in(data: Arc<dyn AsRef<[u8]> + Send + Sync>, index: u32) -> Option<FaceInfo> {
    let attributes = swash::FontRef::from_index((*data).as_ref(), index as usize)?.attributes();
    let upright = attributes.style() == swash::Style::Normal;
    Some(FaceInfo {
        id: fontdb::ID::dummy(),
        source: Source::Binary(data),
        index,
        families: Vec::new(),
        post_script_name: String::new(),
        style: if upright { fontdb::Style::Normal } else { fontdb::Style::Italic },
        weight: Weight(attributes.weight().0),
        stretch: Stretch::Normal,
        monospaced: false,
    })
}

pub fn face_of_asset(font: &OutlineFont, index: u32) -> Option<FaceInfo> {
    face_in(Arc::new(Arc::clone(&font.data.0)), index)
}

pub fn is_embedded(character: char) -> bool {
    form_in(EMBEDDED, 0, character).is_some()
}

pub fn embedded(style: Style) -> Option<FaceInfo> {
    face_in(Arc::new(if style.bold { EMBEDDED_BOLD } else { EMBEDDED }), 0)
}

impl Typeface {
    pub fn new(origin: Origin, style: Style, language: &Language) -> Result<Self> {
        const UNUSABLE: &str = "the font is damaged; export it again";
        let face = match &origin {
            Origin::Embedded => embedded(style),
            Origin::Asset(font, index) => face_of_asset(font, *index),
            Origin::System(face) => Some(face.clone()),
        };
        let face = FaceInfo { families: Vec::new(), ..face.context(UNUSABLE)? };
        let mut typeface = Self {
            origin,
            style,
            language: language.clone(),
            fonts: FontSystem::new_with_locale_and_db_and_fallback(
                language.locale().into(),
                Database::new(),
                TextFallback,
            ),
            faces: Vec::new(),
            emoji_faces: FxHashMap::default(),
            listed_faces: FxHashMap::default(),
            listed_places: FxHashMap::default(),
            blank: RefCell::default(),
            box_face: None,
            line_height: 0.0,
            baseline: 0.0,
            words: WordCache::default(),
            scratch: Scratch::default(),
        };
        typeface.add(face, Form::Text).context(UNUSABLE)?;
        let metrics = *typeface.faces[0].font.metrics();
        let (em, gap) = (f32::from(metrics.units_per_em), metrics.leading.max(0.0));
        typeface.line_height = (metrics.ascent + metrics.descent.abs() + gap).max(0.0) / em;
        typeface.baseline = (metrics.ascent + gap / 2.0) / em;
        Ok(typeface)
    }

    pub fn is(&self, font: &Asset<OutlineFont>, index: u32, style: Style) -> bool {
        matches!(&self.origin, Origin::Asset(own, at) if own == font && *at == index)
            && self.style == style
    }

    /// Adds a face that is wanted for characters of this form, and gives its place.
    pub(super) fn add(&mut self, mut face: FaceInfo, form: Form) -> Option<u16> {
        let number = u16::try_from(self.faces.len()).ok()?;
        let names = ["even", "odd"].map(|run| format!("<face {number} {run}>"));
        let fills_gaps = form == Form::Text;
        let named = |name: &str| (name.to_owned(), fontdb::Language::English_UnitedStates);
        if !fills_gaps {
            face.families = vec![named(EMOJI)];
        }
        face.families.extend(names.iter().map(|name| named(name)));
        let weight = self.style.weight();
        let (light, upright) =
            (face.weight < Weight::SEMIBOLD, face.style == fontdb::Style::Normal);
        // The face is chosen already, so the shaper is told that it is just what is asked for.
        let face =
            FaceInfo { weight, style: fontdb::Style::Normal, stretch: Stretch::Normal, ..face };
        let (index, id) = (face.index, self.fonts.db_mut().push_face_info(face));
        let font = self.fonts.get_font(id, weight).filter(|font| font.metrics().units_per_em > 0);
        let Some(font) = font else {
            self.fonts.db_mut().remove_face(id);
            return None;
        };
        let (axes, axis) = (font.as_swash().variations(), tag_from_bytes(b"wght"));
        self.faces.push(Face {
            coordinates: axes.normalized_coords([(axis, f32::from(weight.0))]).collect(),
            faux_bold: self.style.bold && light && axes.find_by_tag(axis).is_none(),
            faux_italic: self.style.italic && upright,
            has_pictures: has_pictures(font.as_swash()),
            font: Arc::clone(&font),
            local_forms: LocalForms::new(&font, &self.language),
            index,
            names,
            fills_gaps,
        });
        Some(number)
    }

    /// Whether a glyph draws nothing, perhaps as its picture is of a kind that cannot be drawn.
    pub(super) fn has_blank_picture(&self, face_number: u16, glyph: u16) -> bool {
        let face = &self.faces[usize::from(face_number)];
        face.has_pictures
            && *self.blank.borrow_mut().entry((face_number, glyph)).or_insert_with(|| {
                let options = RasterOptions::new(Layer::Fill, Level::of(16.0), 0.0, 0.0);
                Rasteriser::default().silhouette(face, glyph, options).is_none()
            })
    }

    /// The place in `faces` of the shaper's font.
    pub(super) fn face_number(faces: &[Face], font: fontdb::ID) -> u16 {
        faces.iter().position(|face| face.font.id() == font).unwrap_or(0) as u16
    }

    pub(super) fn embedded_face(&mut self) -> Option<u16> {
        if self.box_face.is_none() {
            self.box_face = self.add(embedded(self.style)?, Form::Text);
        }
        self.box_face
    }
}
