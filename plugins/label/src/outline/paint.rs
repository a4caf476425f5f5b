//! Drawing text from the atlas: shadows, then outlines, then the glyphs themselves.

use copra::draw::Filter;
use copra::prelude::*;

use super::raster::{Layer, Recipe};
use super::sharpness::Level;
use super::{Atlas, Typeface};
use crate::layout::Placed;

impl Typeface {
    pub fn draw(
        &self,
        cx: &Cx,
        text: &Placed<'_>,
        level: Level,
        atlas: &mut Atlas,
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
            let recipe = Recipe::new(layer, level, grow, blur);
            let shift = offset - vec2(0.0, self.baseline * em);
            let mut current_page = None;
            for (glyph, pen) in text.glyphs() {
                let face = &self.faces[usize::from(glyph.face)];
                let Some(sprite) = atlas.sprite(cx, face, glyph.id as u16, recipe)? else {
                    continue;
                };
                if current_page.replace(sprite.page) != Some(sprite.page) {
                    canvas.texture(atlas.texture(sprite.page));
                }
                let origin = pen + shift + sprite.area.origin * em;
                let quad = Quad::new(Rect { origin, size: sprite.area.size * em });
                let tint = if sprite.coloured { Color::WHITE.with_alpha(color.a) } else { color };
                canvas.quad(quad.uv(sprite.uv).color(tint));
            }
        }
        Ok(())
    }
}
