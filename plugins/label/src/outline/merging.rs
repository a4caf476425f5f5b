//! Drawing the outlines or shadows of a label's glyphs as one shape, so that where they overlap a
//! translucent one is no stronger than elsewhere.

use copra::prelude::*;

use super::atlas::Atlas;
use super::cells::{Cells, Extent};
use super::layer_quads::{InkedGlyph, LayerQuads};
use super::raster::RasterOptions;
use super::union::SUBTEXELS;

/// The texels beyond a cell that filtering reads, and a little more against rounding.
const BORDER: f32 = 0.75;

/// Memory that is used again for each label.
#[derive(Default)]
pub struct Merger {
    extents: Vec<Extent>,
    /// For each extent, its silhouette's number in the atlas.
    silhouettes: Vec<usize>,
    cells: Cells,
    key: Vec<[i32; 3]>,
}

impl Merger {
    /// Finds where glyphs of one size overlap. False if they are to be drawn singly.
    pub fn prepare(
        &mut self,
        cx: &Cx,
        glyphs: &[InkedGlyph],
        options: RasterOptions,
        atlas: &mut Atlas,
    ) -> Result<bool> {
        let em = options.level.em();
        self.extents.clear();
        self.silhouettes.clear();
        for glyph in glyphs {
            let face = &glyph.typeface.borrow().faces[usize::from(glyph.face)];
            let Some((number, it)) = atlas.silhouette(cx, face, glyph.id, options)? else {
                continue;
            };
            let to_texels = vec2(em, -em) / glyph.em;
            let pen = glyph.pen * to_texels;
            if it.em != em || !pen.is_finite() {
                return Ok(false);
            }
            let size = it.size.as_vec2();
            let origin = pen + vec2(it.corner.x, -it.corner.y - size.y);
            // The ink fades out halfway through the clear border.
            let (min, max) = (origin + 0.5, origin + size - 0.5);
            self.extents.push(Extent { min, max, baseline: glyph.baseline * to_texels.y });
            self.silhouettes.push(number);
        }
        Ok(self.cells.cut(&self.extents, (em / 16.0).ceil(), options.blur_reach()))
    }

    /// Draws what was prepared. `texel` is the size of one in the node's space.
    pub fn draw(
        &mut self,
        cx: &Cx,
        texel: f32,
        atlas: &mut Atlas,
        out: &mut LayerQuads<'_>,
    ) -> Result {
        // On this grid sums are exact, so that neighbouring cells meet with no crack.
        let grid = (texel.log2().floor() - 6.0).exp2();
        let shift = out.shift;
        let to_node = |point: Vec2| ((point * vec2(texel, -texel) + shift) / grid).round() * grid;
        for cell in &self.cells.cells {
            let members = &self.cells.members[cell.members.clone()];
            let first = self.extents[members[0]];
            let origin = first.min - 0.5;
            let (mut from, mut to) = (cell.min, cell.max);
            if members.len() == 1 {
                // The whole width, so that the picture serves beside any neighbour.
                (from.x, to.x) = (first.min.x, first.max.x);
            }
            let (min, max) = ((from - origin - BORDER).floor(), (to - origin + BORDER).ceil());
            self.key.clear();
            self.key.extend(members.iter().map(|&index| {
                let offset = ((self.extents[index].min - first.min) * SUBTEXELS as f32).round();
                [offset.x as i32, offset.y as i32, self.silhouettes[index] as i32]
            }));
            let (page, corner) = atlas.union(cx, &mut self.key, min.as_ivec2(), max.as_ivec2())?;
            let texels = atlas.texture(page).size().as_vec2();
            let uv = |point: Vec2| (corner.as_vec2() + (point - origin - min)) / texels;
            let area = Rect::from_corners(to_node(cell.min), to_node(cell.max));
            let uv = Rect::from_corners(uv(cell.min), uv(cell.max));
            out.quads.push((page, Quad::new(area).uv(uv).color(out.color.unwrap_or_default())));
        }
        Ok(())
    }
}
