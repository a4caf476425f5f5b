//! A face in a style, with the faces that fill its gaps.

use std::sync::Arc;

use copra::prelude::*;
use copra::standard::font::OutlineFont;
use cosmic_text::fontdb::{self, Database, FaceInfo, Language, Source, Stretch, Weight};
use cosmic_text::{Attrs, Family, FontSystem};
use swash::tag_from_bytes;

use super::shaping::Scratch;
use super::system::{SystemFonts, covers};
use super::words::Words;

const EMBEDDED: &[u8] = include_bytes!("../../fonts/Roboto-Medium.ttf");
const EMBEDDED_BOLD: &[u8] = include_bytes!("../../fonts/Roboto-Black.ttf");
/// The family that the first face is given, which no installed font has.
const PRIMARY: &str = "<primary>";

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

pub enum Origin {
    Embedded,
    Asset(Asset<OutlineFont>, u32),
    System(FaceInfo),
}

pub struct Face {
    pub font: Arc<cosmic_text::Font>,
    /// Where a variable font's axes are set.
    pub coordinates: Vec<i16>,
    /// Whether its glyphs must be made bold, or italic, because they are not.
    pub thicken: bool,
    pub slant: bool,
}

/// Each has a font system of its own: two files of one family cannot be taken for each other,
/// fallback tries only faces known to help, and all its memory goes with it.
pub struct Typeface {
    origin: Origin,
    style: Style,
    pub(super) fonts: FontSystem,
    /// The face itself, then its fallbacks.
    pub(super) faces: Vec<Face>,
    /// In ems, as is `baseline`, which is measured from the line's top.
    pub(super) line_height: f32,
    pub(super) baseline: f32,
    pub(super) words: Words,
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

fn embedded(style: Style) -> Option<FaceInfo> {
    face_in(Arc::new(if style.bold { EMBEDDED_BOLD } else { EMBEDDED }), 0)
}

impl Typeface {
    pub fn new(origin: Origin, style: Style) -> Result<Self> {
        const UNUSABLE: &str = "the font is damaged; export it again";
        let face = match &origin {
            Origin::Embedded => embedded(style),
            Origin::Asset(font, index) => face_in(Arc::new(Arc::clone(&font.data.0)), *index),
            Origin::System(face) => Some(face.clone()),
        };
        let mut face = face.context(UNUSABLE)?;
        face.families = vec![(PRIMARY.to_owned(), Language::English_UnitedStates)];
        let mut typeface = Self {
            origin,
            style,
            fonts: FontSystem::new_with_locale_and_db(
                super::system::LOCALE.into(),
                Database::new(),
            ),
            faces: Vec::new(),
            line_height: 0.0,
            baseline: 0.0,
            words: Words::default(),
            scratch: Scratch::default(),
        };
        let metrics = *typeface.add(face).context(UNUSABLE)?.font.metrics();
        let (em, gap) = (f32::from(metrics.units_per_em), metrics.leading.max(0.0));
        typeface.line_height = (metrics.ascent + metrics.descent.abs() + gap).max(0.0) / em;
        typeface.baseline = (metrics.ascent + gap / 2.0) / em;
        Ok(typeface)
    }

    pub fn is(&self, font: &Asset<OutlineFont>, index: u32, style: Style) -> bool {
        matches!(&self.origin, Origin::Asset(own, at) if own == font && *at == index)
            && self.style == style
    }

    /// What asks the shaper for this typeface.
    pub(super) fn attributes(&self) -> Attrs<'static> {
        Attrs::new().family(Family::Name(PRIMARY)).weight(self.style.weight())
    }

    fn add(&mut self, face: FaceInfo) -> Option<&Face> {
        let weight = self.style.weight();
        let (light, upright) =
            (face.weight < Weight::SEMIBOLD, face.style == fontdb::Style::Normal);
        // The face is chosen already, so the shaper is told that it is just what is asked for.
        let face =
            FaceInfo { weight, style: fontdb::Style::Normal, stretch: Stretch::Normal, ..face };
        let id = self.fonts.db_mut().push_face_info(face);
        let font = self.fonts.get_font(id, weight).filter(|font| font.metrics().units_per_em > 0);
        let Some(font) = font else {
            self.fonts.db_mut().remove_face(id);
            return None;
        };
        let (axes, axis) = (font.as_swash().variations(), tag_from_bytes(b"wght"));
        self.faces.push(Face {
            coordinates: axes.normalized_coords([(axis, f32::from(weight.0))]).collect(),
            thicken: self.style.bold && light && axes.find_by_tag(axis).is_none(),
            slant: self.style.italic && upright,
            font: Arc::clone(&font),
        });
        self.faces.last()
    }

    /// The place in `faces` of the shaper's font.
    pub(super) fn face_number(faces: &[Face], font: fontdb::ID) -> u16 {
        faces.iter().position(|face| face.font.id() == font).unwrap_or(0) as u16
    }

    /// Adds a face that has the character, if none here does and one is to be found.
    pub(super) fn cover(&mut self, cx: &Cx, system: &mut SystemFonts, character: char) -> bool {
        let known = |face: &Face| face.font.as_swash().charmap().map(character) != 0;
        if character.is_control() || system.lacks(character) || self.faces.iter().any(known) {
            return false;
        }
        let face = match covers(EMBEDDED, 0, character) {
            true => embedded(self.style),
            false => system.covering(cx, character, self.style),
        };
        face.and_then(|face| self.add(face)).is_some()
    }
}
