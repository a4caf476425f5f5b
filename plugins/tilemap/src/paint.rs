//! Turning the part of a map that is in view into quads.

use copra::glam::{BVec2, IVec2};
use copra::prelude::*;
use copra::standard::tilemap::{Orientation, Tile};

use crate::grid::{Edited, Span};
use crate::map::{Map, PlacedObject};
use crate::style::LayerStyle;
use crate::tileset::{Bitmap, TileImage, Tileset};

/// The most copies of a repeating image.
const MOST_COPIES: f32 = (1 << 20) as f32;

/// A cell that is in view, behind the key that sorts it.
pub type VisibleCell = ([i32; 2], IVec2, Tile);

/// Paints one layer.
pub struct Painter<'a> {
    pub map: &'a Map,
    canvas: &'a mut Canvas,
    /// From the layer's pixels to the node's space.
    to_node: Affine2,
    /// How far parallax shifts the layer, in the node's space.
    shift: Vec2,
    color: Color,
    /// The millisecond that animated tiles are shown at.
    now: u64,
    /// The first millisecond at which a tile that was painted looks different.
    pub next_change: u64,
}

impl<'a> Painter<'a> {
    pub fn new(
        map: &'a Map,
        style: &LayerStyle,
        canvas: &'a mut Canvas,
        shift: Vec2,
        now: u64,
    ) -> Self {
        canvas.blend_factors(style.blend);
        let mut to_node = map.to_node * Affine2::from_translation(style.offset);
        to_node.translation += shift;
        Self { map, canvas, to_node, shift, color: style.color(), now, next_change: u64::MAX }
    }

    /// A rectangle of the node's space in the layer's pixels.
    pub fn area(&self, window: Rect) -> Rect {
        window.transformed(self.to_node.inverse())
    }

    fn current_image(&mut self, tile: Tile) -> Option<(&'a Tileset, TileImage<'a>)> {
        let (tileset, index) = self.map.tileset(tile)?;
        let (shown, until) = tileset.frame(index, self.now);
        self.next_change = self.next_change.min(until);
        Some((tileset, tileset.tile_image(shown)?))
    }

    /// Adds the cells that show in an area of the layer's pixels to `seen`.
    pub fn find_tiles(&self, cells: Edited<'_>, area: Rect, seen: &mut Vec<VisibleCell>) {
        let (layout, middles) = (&self.map.layout, self.map.within_reach(area));
        cells.each_in(self.map.cells_showing_in(area), |cell, tile| {
            if middles.contains(layout.center(cell)) {
                seen.push((layout.depth(cell), cell, tile));
            }
        });
    }

    /// Paints cells from back to front, each once.
    pub fn tiles(&mut self, seen: &mut Vec<VisibleCell>) {
        let layout = &self.map.layout;
        seen.sort_unstable_by_key(|&(depth, ..)| depth);
        seen.dedup_by_key(|&mut (_, cell, _)| cell);
        for run in seen.chunk_by(|a, b| a.2 == b.2) {
            let tile = run[0].2;
            let Some((tileset, tile_image)) = self.current_image(tile) else { continue };
            let quad = tile_image.quad(
                self.to_node * tileset.in_cell(tile, tile_image.rect.size, layout),
                self.color,
            );
            let shifts =
                run.iter().map(|&(_, cell, _)| self.to_node.matrix2 * layout.tile_center(cell));
            let quads = shifts.map(|shift| Quad { origin: quad.origin + shift, ..quad });
            self.canvas.texture(tile_image.bitmap.texture()).quads(quads);
        }
    }

    /// Paints the part `uv` of a texture over an area of the layer's pixels.
    pub fn texture(&mut self, texture: &Texture, uv: Rect, area: Rect) {
        let origin = self.to_node.transform_point2(area.origin);
        let (across, down) = (self.to_node.x_axis * area.size.x, self.to_node.y_axis * area.size.y);
        self.canvas.texture(texture).quad(Quad { origin, across, down, uv, color: self.color });
    }

    pub fn image(&mut self, bitmap: &Bitmap, repeat: BVec2, window: Rect) {
        let (tile_image, area) = (bitmap.tile_image(None), self.area(window));
        let counts = |size: Vec2| Vec2::select(repeat, area.size / size + 1.0, Vec2::ONE);
        // So many copies are a few pixels each, and larger ones cover the view as well.
        let mut size = tile_image.rect.size;
        while counts(size).element_product() > MOST_COPIES {
            let denser = counts(size).max_position();
            size[denser] *= 2.0;
        }
        let (min, max) = ((area.origin / size).floor(), (area.max() / size).ceil());
        let copies = Span {
            min: Vec2::select(repeat, min, min.max(Vec2::ZERO)).as_ivec2(),
            max: Vec2::select(repeat, max, max.min(Vec2::ONE)).as_ivec2(),
        };
        let place = |copy: IVec2| {
            Affine2::from_scale_angle_translation(
                size / tile_image.rect.size,
                0.0,
                copy.as_vec2() * size,
            )
        };
        let quads =
            copies.cells().map(|copy| tile_image.quad(self.to_node * place(copy), self.color));
        self.canvas.texture(bitmap.texture()).quads(quads);
    }

    pub fn object(&mut self, placed: &PlacedObject, color: Color, window: Rect) {
        let hull = Rect { origin: placed.hull.origin + self.shift, ..placed.hull };
        if !placed.object.visible || !hull.overlaps(window) {
            return;
        }
        let alpha = (f32::from(self.color.a) * placed.object.opacity).round() as u8;
        let Some((tile_box, size)) = placed.tile_box else {
            return self.line(&placed.outline, color.with_alpha(alpha));
        };
        if let Some((tileset, tile_image)) = self.current_image(placed.object.tile) {
            let hexagonal = self.map.layout.orientation == Orientation::Hexagonal;
            let fitted = tileset.fitted(placed.object.tile, tile_image.rect.size, size, hexagonal);
            let quad = tile_image.quad(tile_box * fitted, self.color.with_alpha(alpha));
            let origin = quad.origin + self.shift;
            self.canvas.texture(tile_image.bitmap.texture()).quad(Quad { origin, ..quad });
        }
    }

    fn line(&mut self, points: &[Vec2], color: Color) {
        const WIDTH: f32 = 2.0;
        let plain = Quad::new(Rect::default()).color(color);
        let segments = points.windows(2).map(|ends| {
            let across = ends[1] - ends[0];
            let down = across.normalize_or_zero().perp() * WIDTH;
            Quad { origin: ends[0] + self.shift - down / 2.0, across, down, ..plain }
        });
        self.canvas.texture(&Texture::default()).quads(segments);
    }
}
