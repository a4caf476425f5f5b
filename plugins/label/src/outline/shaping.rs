//! From text to glyphs, in the order of the text.

use std::ops::Range;

use copra::prelude::*;
use cosmic_text::{AttrsList, FeatureTag, FontSystem, ShapeLine, Shaping};
use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

use super::face::Face;
use super::presentation::{Form, is_visible};
use super::wrapping::{ShapedGlyph, sort_by_text, wrap};
use super::{FallbackFonts, Typeface};
use crate::characters::{is_invisible, paragraphs};
use crate::content::Content;
use crate::layout::{Glyph, Layout};

const TAB_WIDTH: u16 = 4;
/// The shaper looks through all of a paragraph's spans for each word, so it is given no more.
const MOST_SPANS: usize = 64;

/// Shapes again, each with its own spans alone, the words of a line that was shaped without any.
fn shape_spans_by_word(line: &mut ShapeLine, fonts: &mut FontSystem, text: &str, all: &AttrsList) {
    for span in &mut line.spans {
        for word in span.words.iter_mut().filter(|word| !word.blank) {
            let start = word.glyphs.iter().map(|glyph| glyph.start).min().unwrap_or_default();
            let end = word.glyphs.iter().map(|glyph| glyph.end).max().unwrap_or_default();
            let (mut own, mut is_plain) = (AttrsList::new(&all.defaults()), true);
            for (at, character) in text[start..end].char_indices() {
                let attributes = all.get_span(start + at);
                is_plain &= attributes == all.defaults();
                own.add_span(start + at..start + at + character.len_utf8(), &attributes);
            }
            if !is_plain {
                word.build(fonts, text, &own, start..end, span.level, false, Shaping::Advanced);
                if line.rtl {
                    word.glyphs.reverse();
                }
            }
        }
    }
}

impl Typeface {
    /// Lays out text that has no markup.
    pub(super) fn lay_out(
        &mut self,
        cx: &Cx,
        fonts: &mut FallbackFonts,
        content: &Content<'_>,
        out: &mut Layout,
    ) {
        for bytes in paragraphs(content.text) {
            if !self.lay_out_plain(content, bytes.clone(), out) {
                self.shape_with_fallback(cx, fonts, content, bytes.clone());
                wrap(&self.scratch.glyphs, content, bytes, out);
            }
        }
    }

    /// Shapes the paragraph at `bytes` into the scratch memory.
    pub(super) fn shape_with_fallback(
        &mut self,
        cx: &Cx,
        fonts: &mut FallbackFonts,
        content: &Content<'_>,
        bytes: Range<usize>,
    ) {
        let text = &content.text[bytes.clone()];
        self.scratch.spans.clear();
        if !text.is_ascii() || fonts.has_list() {
            for (at, grapheme) in text.grapheme_indices(true) {
                let face = self.emoji_face(cx, fonts, grapheme).or_else(|| {
                    let first = grapheme.chars().next().filter(|_| fonts.has_list())?;
                    self.listed_face(cx, fonts, first)
                });
                self.scratch.spans.extend(face.map(|face| (at..at + grapheme.len(), face)));
            }
        }
        self.shape(content, bytes.clone());
        let covered = self.cover_missing(cx, fonts, text);
        if self.replace_blank(cx, fonts, text) || covered {
            self.shape(content, bytes);
        }
        self.use_local_forms(text, content.em);
        // What no face can draw shows as the embedded font's box.
        for cluster in self.blank_clusters(text) {
            let Some(face) = self.embedded_face() else { return };
            let first = &mut self.scratch.glyphs[cluster].glyph;
            (first.face, first.id) = (face, 0);
        }
    }

    fn use_local_forms(&mut self, text: &str, em: f32) {
        for ShapedGlyph { glyph, .. } in &mut self.scratch.glyphs {
            if let Face { font, local_forms: Some(forms), .. } =
                &mut self.faces[usize::from(glyph.face)]
                && let Ok(character) = text[glyph.text.clone()].parse()
                && let Some(form) = forms.of(font, character).filter(|form| form.from == glyph.id)
            {
                (glyph.id, glyph.advance) = (form.to, glyph.advance + form.growth * em);
            }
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

    pub(super) fn shape(&mut self, content: &Content<'_>, bytes: Range<usize>) {
        let (def, text, start) = (content.def, &content.text[bytes.clone()], bytes.start);
        let in_face = |face: u16, is_odd_run: bool| {
            let mut attributes = self.faces[usize::from(face)].attributes(self.style, is_odd_run);
            if def.letter_spacing != 0.0 && def.font_size >= 0.01 {
                attributes = attributes.letter_spacing(def.letter_spacing / def.font_size);
                attributes.font_features.disable(FeatureTag::STANDARD_LIGATURES);
            }
            attributes
        };
        let mut attributes = AttrsList::new(&in_face(0, false));
        let spans = content.markup.map_or(&[][..], |markup| markup.spans_in(bytes));
        // The even ones too: the shaper does not split a word where a span gives way to none.
        for span in spans {
            let within =
                span.text.start.saturating_sub(start)..text.len().min(span.text.end - start);
            attributes.add_span(within, &in_face(0, span.is_odd_run));
        }
        for (bytes, face) in &self.scratch.spans {
            let span = content.markup.and_then(|markup| markup.span_at(start + bytes.start));
            attributes
                .add_span(bytes.clone(), &in_face(*face, span.is_some_and(|it| it.is_odd_run)));
        }
        let by_word = (attributes.spans_iter().count() > MOST_SPANS)
            .then(|| std::mem::replace(&mut attributes, AttrsList::new(&in_face(0, false))));
        let (fonts, shaping) = (&mut self.fonts, Shaping::Advanced);
        let shaped = match &mut self.scratch.shaped {
            Some(shaped) => {
                shaped.build(fonts, text, &attributes, shaping, TAB_WIDTH);
                shaped
            }
            none => none.insert(ShapeLine::new(fonts, text, &attributes, shaping, TAB_WIDTH)),
        };
        if let Some(attributes) = by_word {
            shape_spans_by_word(shaped, fonts, text, &attributes);
        }
        let glyphs = &mut self.scratch.glyphs;
        glyphs.clear();
        for span in &shaped.spans {
            let first = glyphs.len();
            glyphs.extend(span.words.iter().flat_map(|word| &word.glyphs).map(|glyph| {
                // Letter spacing must not widen the marks that Fluent puts around an argument.
                let is_mark = def.letter_spacing != 0.0
                    && text[glyph.start..glyph.end].chars().all(is_invisible);
                let glyph = Glyph {
                    id: glyph.glyph_id.into(),
                    face: Self::face_number(&self.faces, glyph.font_id),
                    right_to_left: span.level.is_rtl(),
                    text: glyph.start..glyph.end,
                    x: 0.0,
                    advance: if is_mark { 0.0 } else { glyph.x_advance * def.font_size },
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
        sort_by_text(glyphs);
    }
}
