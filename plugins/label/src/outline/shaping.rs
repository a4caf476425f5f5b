//! From text to lines of glyphs.

use std::ops::Range;

use copra::prelude::*;
use copra::standard::label::LabelDef;
use cosmic_text::{
    Align, AttrsList, Ellipsize, FeatureTag, Hinting, LayoutLine, ShapeBuffer, ShapeLine, Shaping,
    Wrap,
};

use super::{SystemFonts, Typeface};
use crate::layout::{Glyph, Layout, paragraphs};

const TAB_WIDTH: u16 = 4;
/// Lets text fit in exactly its own width, however the advances were rounded as they were summed.
const WRAP_SLACK: f32 = 1.0001;

/// Memory that is used again for each paragraph.
#[derive(Default)]
pub struct Scratch {
    shaped: Option<ShapeLine>,
    buffer: ShapeBuffer,
    lines: Vec<LayoutLine>,
}

impl Typeface {
    pub fn lay_out(&mut self, cx: &Cx, system: &mut SystemFonts, def: &LabelDef, out: &mut Layout) {
        out.line_height = self.line_height * def.font_size;
        for bytes in paragraphs(&def.text) {
            if !self.lay_out_plain(def, bytes.clone(), out) {
                self.shape_with_fallback(cx, system, def, &def.text[bytes.clone()]);
                self.wrap(def, bytes, out);
            }
        }
    }

    fn shape_with_fallback(
        &mut self,
        cx: &Cx,
        system: &mut SystemFonts,
        def: &LabelDef,
        text: &str,
    ) {
        self.shape(def, text);
        let Some(shaped) = self.scratch.shaped.take() else { return };
        let glyphs = shaped.spans.iter().flat_map(|span| &span.words).flat_map(|word| &word.glyphs);
        let missing = glyphs.filter(|glyph| glyph.glyph_id == 0);
        let mut found = false;
        for character in missing.flat_map(|glyph| text[glyph.start..glyph.end].chars()) {
            found |= self.cover(cx, system, character);
        }
        self.scratch.shaped = Some(shaped);
        if found {
            self.shape(def, text);
        }
    }

    pub(super) fn shape(&mut self, def: &LabelDef, text: &str) {
        let mut attributes = self.attributes();
        if def.letter_spacing != 0.0 && def.font_size >= 0.01 {
            attributes = attributes.letter_spacing(def.letter_spacing / def.font_size);
            attributes.font_features.disable(FeatureTag::STANDARD_LIGATURES);
        }
        let (fonts, attributes) = (&mut self.fonts, &AttrsList::new(&attributes));
        match &mut self.scratch.shaped {
            Some(shaped) => shaped.build(fonts, text, attributes, Shaping::Advanced, TAB_WIDTH),
            none => {
                *none = Some(ShapeLine::new(fonts, text, attributes, Shaping::Advanced, TAB_WIDTH));
            }
        }
    }

    /// Cuts the paragraph that was last shaped into lines.
    pub(super) fn wrap(&mut self, def: &LabelDef, bytes: Range<usize>, out: &mut Layout) {
        let Scratch { shaped: Some(shaped), buffer, lines } = &mut self.scratch else { return };
        let width = wrap_width(def);
        let wrap = if width.is_some() { Wrap::WordOrGlyph } else { Wrap::None };
        // The shaper starts right-to-left lines at this width, so a huge one would cost precision.
        let words = shaped.spans.iter().flat_map(|span| &span.words);
        let whole: f32 = words.map(|word| word.width(def.font_size).abs()).sum();
        let width = width.map(|width| width.min(2.0 * whole));
        let (size, left, plain) = (def.font_size, Some(Align::Left), Hinting::Disabled);
        shaped.layout_to_buffer(
            buffer,
            size,
            width,
            wrap,
            Ellipsize::None,
            left,
            lines,
            None,
            plain,
        );
        for line in lines.iter() {
            let edge = match shaped.rtl {
                true => line.glyphs.last().map_or(0.0, |glyph| glyph.x),
                false => 0.0,
            };
            out.glyphs.extend(line.glyphs.iter().map(|glyph| Glyph {
                id: glyph.glyph_id.into(),
                face: Self::face_number(&self.faces, glyph.font_id),
                right_to_left: glyph.level.is_rtl(),
                text: bytes.start + glyph.start..bytes.start + glyph.end,
                x: glyph.x - edge,
                advance: glyph.w,
                offset: vec2(glyph.x_offset, glyph.y_offset) * size,
            }));
            let start = line.glyphs.iter().map(|glyph| glyph.start).min();
            let end = line.glyphs.iter().map(|glyph| glyph.end).max();
            if let (Some(start), Some(end)) = (start, end) {
                // The shaper also spaces the last glyph from nothing.
                out.end_line(bytes.start + start..bytes.start + end, line.w - def.letter_spacing);
            } else if lines.len() == 1 {
                out.end_line(bytes.start..bytes.start, 0.0);
            }
        }
    }
}

pub fn wrap_width(def: &LabelDef) -> Option<f32> {
    def.wrap_width.map(|width| (width + def.letter_spacing).max(0.0) * WRAP_SLACK)
}
