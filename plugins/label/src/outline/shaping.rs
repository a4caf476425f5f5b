//! From text to glyphs, in the order of the text.

use copra::prelude::*;
use copra::standard::label::LabelDef;
use cosmic_text::{AttrsList, FeatureTag, ShapeLine, Shaping};
use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

use super::presentation::{Form, is_visible};
use super::wrapping::{ShapedGlyph, wrap};
use super::{FallbackFonts, Typeface};
use crate::layout::{Glyph, Layout, paragraphs};

const TAB_WIDTH: u16 = 4;

impl Typeface {
    pub fn lay_out(
        &mut self,
        cx: &Cx,
        fonts: &mut FallbackFonts,
        def: &LabelDef,
        out: &mut Layout,
    ) {
        out.line_height = self.line_height * def.font_size;
        for bytes in paragraphs(&def.text) {
            if !self.lay_out_plain(def, bytes.clone(), out) {
                self.shape_with_fallback(cx, fonts, def, &def.text[bytes.clone()]);
                wrap(&self.scratch.glyphs, def, bytes, out);
            }
        }
    }

    fn shape_with_fallback(
        &mut self,
        cx: &Cx,
        fonts: &mut FallbackFonts,
        def: &LabelDef,
        text: &str,
    ) {
        self.scratch.spans.clear();
        if !text.is_ascii() {
            for (at, grapheme) in text.grapheme_indices(true) {
                let face = self.emoji_face(cx, fonts, grapheme);
                self.scratch.spans.extend(face.map(|face| (at..at + grapheme.len(), face)));
            }
        }
        self.shape(def, text);
        let covered = self.cover_missing(cx, fonts, text);
        if self.replace_blank(cx, fonts, text) || covered {
            self.shape(def, text);
        }
        // What no face can draw shows as the embedded font's box.
        for cluster in self.blank_clusters(text) {
            let Some(face) = self.embedded_face() else { return };
            let first = &mut self.scratch.glyphs[cluster].glyph;
            (first.face, first.id) = (face, 0);
        }
    }

    /// Adds faces for the characters that came out as boxes, and says whether it found any.
    fn cover_missing(&mut self, cx: &Cx, fonts: &mut FallbackFonts, text: &str) -> bool {
        let missing = self.scratch.glyphs.iter().filter(|shaped| shaped.glyph.id == 0);
        let mut seen = FxHashSet::default();
        let characters = missing.flat_map(|shaped| text[shaped.glyph.text.clone()].chars());
        let characters: Vec<_> = characters.filter(|&character| seen.insert(character)).collect();
        let mut found = false;
        for character in characters {
            found |= self.cover(cx, fonts, character);
        }
        found
    }

    /// Gives other faces the characters whose pictures cannot be drawn. False if there are none.
    fn replace_blank(&mut self, cx: &Cx, fonts: &mut FallbackFonts, text: &str) -> bool {
        let before = self.scratch.spans.len();
        for cluster in self.blank_clusters(text) {
            let bytes = self.scratch.glyphs[cluster].glyph.text.clone();
            let first = text[bytes.clone()].chars().next().unwrap_or_default();
            let face = self.face_with(cx, fonts, first, Form::Text);
            self.scratch.spans.extend(face.map(|face| (bytes, face)));
        }
        self.scratch.spans.len() > before
    }

    /// The first glyph of each cluster that ought to show, and would not.
    fn blank_clusters(&self, text: &str) -> Vec<usize> {
        let (mut blank, mut first) = (Vec::new(), 0);
        for cluster in self.scratch.glyphs.chunk_by(ShapedGlyph::shares_text_with) {
            let is_blank = |ShapedGlyph { glyph, .. }: &ShapedGlyph| {
                self.has_blank_picture(glyph.face, glyph.id as u16)
            };
            if cluster.iter().all(is_blank)
                && text[cluster[0].glyph.text.start..].starts_with(is_visible)
            {
                blank.push(first);
            }
            first += cluster.len();
        }
        blank
    }

    pub(super) fn shape(&mut self, def: &LabelDef, text: &str) {
        let in_face = |face: u16| {
            let mut attributes = self.faces[usize::from(face)].attributes(self.style);
            if def.letter_spacing != 0.0 && def.font_size >= 0.01 {
                attributes = attributes.letter_spacing(def.letter_spacing / def.font_size);
                attributes.font_features.disable(FeatureTag::STANDARD_LIGATURES);
            }
            attributes
        };
        let mut attributes = AttrsList::new(&in_face(0));
        for (bytes, face) in &self.scratch.spans {
            attributes.add_span(bytes.clone(), &in_face(*face));
        }
        let (fonts, shaping) = (&mut self.fonts, Shaping::Advanced);
        let shaped = match &mut self.scratch.shaped {
            Some(shaped) => {
                shaped.build(fonts, text, &attributes, shaping, TAB_WIDTH);
                shaped
            }
            none => none.insert(ShapeLine::new(fonts, text, &attributes, shaping, TAB_WIDTH)),
        };
        let glyphs = &mut self.scratch.glyphs;
        glyphs.clear();
        for span in &shaped.spans {
            let first = glyphs.len();
            glyphs.extend(span.words.iter().flat_map(|word| &word.glyphs).map(|glyph| {
                let glyph = Glyph {
                    id: glyph.glyph_id.into(),
                    face: Self::face_number(&self.faces, glyph.font_id),
                    right_to_left: span.level.is_rtl(),
                    text: glyph.start..glyph.end,
                    x: 0.0,
                    advance: glyph.x_advance * def.font_size,
                    offset: vec2(glyph.x_offset, glyph.y_offset) * def.font_size,
                };
                ShapedGlyph { glyph, level: span.level }
            }));
            // The shaper lists each span in the paragraph's direction.
            if span.level.is_rtl() != shaped.rtl {
                glyphs[first..].reverse();
            }
        }
        // It also puts a right-to-left word's runs of different faces in the wrong order.
        glyphs.sort_by_key(|shaped| shaped.glyph.text.start);
    }
}
