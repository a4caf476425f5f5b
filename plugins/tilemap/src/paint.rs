//! Turning the part of a map that is in view into quads.

use copra::glam::{BVec2, IVec2};
use copra::prelude::*;
use copra::standard::tilemap::{Orientation, Tile};

use crate::grid::{Edited, Span};
use crate::map::{Look, Map, Placed};
use crate::tileset::{Art, Tileset};

/// The most copies of a repeating image along one axis.
const MOST_REPEATS: f32 = 1024.0;

/// A cell that is in view, behind the key that sorts it.
pub type Seen = ([i32; 2], IVec2, Tile);

/// Paints one layer.
pub struct Painter<'a> {
    map: &'a Map,
    canvas: &'a mut Canvas,
    /// What must be covered, in the node's space.
    window: Rect,
    /// From the layer's pixels to the node's space.
    to_node: Affine2,
    color: Color,
    /// The millisecond that animated tiles are shown at.
    now: u64,
    /// The first millisecond at which a tile that was painted looks different.
    pub next_change: u64,
}

impl<'a> Painter<'a> {
    pub fn new(map: &'a Map, look: &Look, canvas: &'a mut Canvas, window: Rect, now: u64) -> Self {
        canvas.blend(look.blend);
        let to_node = map.to_node * Affine2::from_translation(look.offset);
        let color = look.tint.map(|level| (level * 255.0).round() as u8).into();
        Self { map, canvas, window, to_node, color, now, next_change: u64::MAX }
    }

    /// The window in the layer's pixels.
    fn area(&self) -> Rect {
        self.window.transformed(self.to_node.inverse())
    }

    fn current_art(&mut self, tile: Tile) -> Option<(&'a Tileset, Art<'a>)> {
        let (tileset, index) = self.map.tileset(tile)?;
        let (shown, until) = tileset.frame(index, self.now);
        self.next_change = self.next_change.min(until);
        Some((tileset, tileset.art(shown)?))
    }

    /// `seen` is only memory to work in.
    pub fn tiles(&mut self, cells: Edited<'_>, seen: &mut Vec<Seen>) {
        let (layout, area) = (&self.map.layout, self.area());
        let middles = Rect::from_corners(area.origin - self.map.reach, area.max() + self.map.reach);
        seen.clear();
        cells.each_in(layout.cells_around(middles).meet(Span::ALL), |cell, tile| {
            if middles.contains(layout.center(cell)) {
                seen.push((layout.depth(cell), cell, tile));
            }
        });
        seen.sort_unstable_by_key(|&(depth, ..)| depth);
        for run in seen.chunk_by(|a, b| a.2 == b.2) {
            let tile = run[0].2;
            let Some((tileset, art)) = self.current_art(tile) else { continue };
            let quad =
                art.quad(self.to_node * tileset.in_cell(tile, art.rect.size, layout), self.color);
            let shifts =
                run.iter().map(|&(_, cell, _)| self.to_node.matrix2 * layout.tile_center(cell));
            let quads = shifts.map(|shift| Quad { origin: quad.origin + shift, ..quad });
            self.canvas.texture(art.texture).quads(quads);
        }
    }

    pub fn image(&mut self, texture: &Texture, repeat: BVec2) {
        let art = Art { texture, rect: Rect::from_size(texture.size().as_vec2()) };
        let (size, area) = (art.rect.size, self.area());
        let middle = (area.center() / size).floor();
        let min = (area.origin / size).floor().max(middle - MOST_REPEATS / 2.0);
        let max = (area.max() / size).ceil().min(middle + MOST_REPEATS / 2.0);
        let copies = Span {
            min: Vec2::select(repeat, min, min.max(Vec2::ZERO)).as_ivec2(),
            max: Vec2::select(repeat, max, max.min(Vec2::ONE)).as_ivec2(),
        };
        let place = |copy: IVec2| self.to_node * Affine2::from_translation(copy.as_vec2() * size);
        let quads = copies.cells().map(|copy| art.quad(place(copy), self.color));
        self.canvas.texture(texture).quads(quads);
    }

    pub fn object(&mut self, placed: &Placed, color: Color) {
        if !placed.object.visible || !placed.hull.overlaps(self.window) {
            return;
        }
        let Some((stand, size)) = placed.stand else {
            return self.line(&placed.outline, color.with_alpha(self.color.a));
        };
        if let Some((tileset, art)) = self.current_art(placed.object.tile) {
            let hexagonal = self.map.layout.orientation == Orientation::Hexagonal;
            let fitted = tileset.fitted(placed.object.tile, art.rect.size, size, hexagonal);
            self.canvas.texture(art.texture).quad(art.quad(stand * fitted, self.color));
        }
    }

    fn line(&mut self, points: &[Vec2], color: Color) {
        const WIDTH: f32 = 2.0;
        let plain = Quad::new(Rect::default()).color(color);
        let segments = points.windows(2).map(|ends| {
            let across = ends[1] - ends[0];
            let down = across.normalize_or_zero().perp() * WIDTH;
            Quad { origin: ends[0] - down / 2.0, across, down, ..plain }
        });
        self.canvas.texture(&Texture::default()).quads(segments);
    }
}
