//! Drawing text from the atlas: shadows, then outlines, then the glyphs themselves.

use copra::draw::Filter;
use copra::prelude::*;

use super::layer_quads::LayerQuads;
use super::merging::Merger;
use super::raster::{Layer, RasterOptions};
use super::sharpness::Level;
use super::{Atlas, Typeface};
use crate::layout::Placed;

/// Memory that is used again for each label.
#[derive(Default)]
pub struct Painter {
    merger: Merger,
    quads: Vec<(usize, Quad)>,
}

impl Typeface {
    pub fn draw(
        &self,
        cx: &Cx,
        text: &Placed<'_>,
        level: Level,
        (atlas, Painter { merger, quads }): (&mut Atlas, &mut Painter),
        canvas: &mut Canvas,
    ) -> Result {
        let (def, em) = (text.def, text.def.font_size);
        if em == 0.0 {
            return Ok(());
        }
        let has_shadow = def.shadow_offset != Vec2::ZERO || def.shadow_blur > 0.0;
        let (outline, blur) = (def.outline_width / em, def.shadow_blur / em);
        let layers = [
            (has_shadow, Layer::Shadow, outline, blur, def.shadow_offset, def.shadow_color),
            (outline > 0.0, Layer::Outline, outline, 0.0, Vec2::ZERO, def.outline_color),
            (true, Layer::Fill, 0.0, 0.0, Vec2::ZERO, def.color),
        ];
        canvas.filter(Filter::Linear);
        for (shown, layer, grow, blur, offset, color) in layers {
            if !shown || color.a == 0 {
                continue;
            }
            let options = RasterOptions::new(layer, level, grow, blur);
            let shift = offset - vec2(0.0, self.baseline * em);
            quads.clear();
            let mut out = LayerQuads { quads, shift, color };
            if layer != Layer::Fill && merger.prepare(cx, self, text, options, atlas)? {
                merger.draw(cx, em / level.em(), atlas, &mut out)?;
            } else {
                self.draw_singly(cx, text, options, atlas, &mut out)?;
            }
            // Order matters only between layers, so each takes one draw call for a page.
            quads.sort_unstable_by_key(|&(page, _)| page);
            for run in quads.chunk_by(|a, b| a.0 == b.0) {
                canvas.texture(atlas.texture(run[0].0)).quads(run.iter().map(|&(_, quad)| quad));
            }
        }
        Ok(())
    }

    fn draw_singly(
        &self,
        cx: &Cx,
        text: &Placed<'_>,
        options: RasterOptions,
        atlas: &mut Atlas,
        out: &mut LayerQuads<'_>,
    ) -> Result {
        let (em, color) = (text.def.font_size, out.color);
        for (glyph, pen) in text.glyphs() {
            let face = &self.faces[usize::from(glyph.face)];
            let mut sprite = atlas.sprite(cx, face, glyph.id as u16, options)?;
            if sprite.is_some_and(|sprite| sprite.uses_foreground) {
                let mut options = options;
                options.foreground = [color.r, color.g, color.b];
                sprite = atlas.sprite(cx, face, glyph.id as u16, options)?;
            }
            let Some(sprite) = sprite else { continue };
            let origin = pen + out.shift + sprite.area.origin * em;
            let quad = Quad::new(Rect { origin, size: sprite.area.size * em });
            let tint = if sprite.coloured { Color::WHITE.with_alpha(color.a) } else { color };
            out.quads.push((sprite.page, quad.uv(sprite.uv).color(tint)));
        }
        Ok(())
    }
}
