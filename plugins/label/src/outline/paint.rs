//! Drawing text from the atlas: shadows, then outlines, then the glyphs themselves.

use std::rc::Rc;

use copra::draw::Filter;
use copra::prelude::*;

use super::atlas::Atlas;
use super::family::Family;
use super::layer_quads::{InkedGlyph, LayerQuads};
use super::merging::Merger;
use super::raster::{Layer, RasterOptions};
use super::sharpness::Level;
use crate::brush::Brush;
use crate::placed::Placed;

/// The atlas, and memory that is used again for each label.
#[derive(Default)]
pub struct Painter {
    pub atlas: Atlas,
    merger: Merger,
    glyphs: Vec<InkedGlyph>,
    quads: Vec<(usize, Quad)>,
}

impl Painter {
    pub fn draw(
        &mut self,
        cx: &Cx,
        family: &Family,
        text: &Placed<'_>,
        pixels_per_unit: f32,
        brush: &mut Brush<'_>,
    ) -> Result {
        if text.content.em * text.scale == 0.0 {
            return Ok(());
        }
        self.glyphs.extend(text.glyphs().filter(|it| it.style.image.is_none()).map(|it| {
            InkedGlyph {
                typeface: Rc::clone(family.typeface(&it.style)),
                face: it.glyph.face,
                id: it.glyph.id as u16,
                pen: it.pen,
                baseline: it.baseline,
                em: text.content.em * it.scale,
                color: text.color_of(&it.style),
            }
        }));
        let drawn = self.draw_layers(cx, text, pixels_per_unit, brush);
        // They would keep their fonts loaded.
        self.glyphs.clear();
        drawn
    }

    fn draw_layers(
        &mut self,
        cx: &Cx,
        text: &Placed<'_>,
        pixels_per_unit: f32,
        brush: &mut Brush<'_>,
    ) -> Result {
        let (Self { atlas, merger, glyphs, quads }, def) = (self, text.content.def);
        let has_shadow = def.shadow_offset != Vec2::ZERO || def.shadow_blur > 0.0;
        let [outline, blur] = [def.outline_width, def.shadow_blur].map(|it| it * text.scale);
        let offset = def.shadow_offset * text.scale;
        let layers = [
            (has_shadow, Layer::Shadow, outline, blur, offset, Some(def.shadow_color)),
            (outline > 0.0, Layer::Outline, outline, 0.0, Vec2::ZERO, Some(def.outline_color)),
            (true, Layer::Fill, 0.0, 0.0, Vec2::ZERO, None),
        ];
        brush.canvas.filter(Filter::Linear);
        for (shown, layer, grow, blur, shift, color) in layers {
            if !shown || color.unwrap_or(def.color).a == 0 {
                continue;
            }
            quads.clear();
            let mut out = LayerQuads { quads, shift, color };
            for run in glyphs.chunk_by(|a, b| a.em == b.em) {
                let (em, level) = (run[0].em, Level::of(run[0].em * pixels_per_unit));
                let level = level.for_blur(blur / em);
                let options = RasterOptions::new(layer, level, grow / em, blur / em);
                if layer != Layer::Fill && merger.prepare(cx, run, options, atlas)? {
                    merger.draw(cx, em / level.em(), atlas, &mut out)?;
                } else {
                    draw_singly(cx, run, options, atlas, &mut out)?;
                }
            }
            // Order matters only between layers, so each takes one draw call for a page.
            quads.sort_unstable_by_key(|&(page, _)| page);
            for run in quads.chunk_by(|a, b| a.0 == b.0) {
                brush.quads(atlas.texture(run[0].0), run.iter().map(|&(_, quad)| quad));
            }
            // A line cannot be blurred, so its shadow is made fainter instead.
            let faint = |it: Color| if blur > 0.0 { it.with_alpha(it.a / 2) } else { it };
            let grow = grow.min(text.content.em * text.scale);
            brush.rules(text, pixels_per_unit.recip(), shift, grow, color.map(faint));
        }
        Ok(())
    }
}

fn draw_singly(
    cx: &Cx,
    glyphs: &[InkedGlyph],
    options: RasterOptions,
    atlas: &mut Atlas,
    out: &mut LayerQuads<'_>,
) -> Result {
    for glyph in glyphs {
        let face = &glyph.typeface.borrow().faces[usize::from(glyph.face)];
        let color = out.color.unwrap_or(glyph.color);
        let mut sprite = atlas.sprite(cx, face, glyph.id, options)?;
        if sprite.is_some_and(|sprite| sprite.uses_foreground) {
            let mut options = options;
            options.foreground = [color.r, color.g, color.b];
            sprite = atlas.sprite(cx, face, glyph.id, options)?;
        }
        let Some(sprite) = sprite else { continue };
        let origin = glyph.pen + out.shift + sprite.area.origin * glyph.em;
        let quad = Quad::new(Rect { origin, size: sprite.area.size * glyph.em });
        let tint = if sprite.coloured { Color::WHITE.with_alpha(color.a) } else { color };
        out.quads.push((sprite.page, quad.uv(sprite.uv).color(tint)));
    }
    Ok(())
}
