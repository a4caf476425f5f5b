//! Painting tiles into pixels on the CPU, for a layer that has too many in view to be quads.

use std::collections::HashMap;
use std::ops::Range;

use copra::glam::{IVec2, UVec4, ivec2};
use copra::prelude::*;
use copra::standard::tilemap::{Orientation, Tile};

use crate::grid::{Edited, Span};
use crate::map::Map;
use crate::paint::VisibleCell;
use crate::tileset::TileImage;

type Pixel = [u8; 4];

/// A tile as it stands in its cell.
struct PlacedTile<'a> {
    tile_image: TileImage<'a>,
    pixels: &'a [Pixel],
    /// From the middle of its cell to its own pixels.
    to_art: Affine2,
    /// Its box, from the middle of its cell.
    hull: Rect,
    /// Its average colour, not premultiplied, if it is too small to show more than that.
    average: Option<UVec4>,
}

impl<'a> PlacedTile<'a> {
    fn new(cx: &Cx, map: &'a Map, tile: Tile, texel: f32) -> Option<Self> {
        let (tileset, index) = map.tileset(tile)?;
        let tile_image = tileset.tile_image(tileset.frame(index, 0).0)?;
        let placed = tileset.in_cell(tile, tile_image.rect.size, &map.layout);
        let hull = Rect::from_size(tile_image.rect.size).transformed(placed);
        let pixels = tile_image.bitmap.pixels(cx);
        let mut brush = Self { tile_image, pixels, to_art: placed.inverse(), hull, average: None };
        brush.average = (hull.size.max_element() <= 2.0 * texel).then(|| brush.average());
        Some(brush)
    }

    fn average(&self) -> UVec4 {
        // A large tile is sampled, since this is done again for each page.
        let size = self.tile_image.rect.size;
        let counts = size.as_ivec2().clamp(IVec2::ONE, IVec2::splat(16));
        let points = Span { min: IVec2::ZERO, max: counts }.cells();
        let sum: UVec4 =
            points.map(|at| self.pixel((at.as_vec2() + 0.5) / counts.as_vec2() * size)).sum();
        sum * 255 / sum.w.max(1)
    }

    /// The premultiplied colour at a point of its own pixels.
    fn pixel(&self, point: Vec2) -> UVec4 {
        let (rect, whole) = (self.tile_image.rect, self.tile_image.bitmap.texture().size());
        if point.min_element() < 0.0 || point.cmpge(rect.size).any() {
            return UVec4::ZERO;
        }
        let at = (rect.origin + point).as_uvec2().min(whole - 1);
        let found = self.pixels.get(at.y as usize * whole.x as usize + at.x as usize);
        found.map_or(UVec4::ZERO, |pixel| pixel.map(u32::from).into())
    }

    /// Paints over `beneath` what it has at a point from the middle of its cell.
    fn paint(&self, point: Vec2, beneath: &mut Pixel) {
        let found = self.pixel(self.to_art.transform_point2(point));
        let color = self.average.map_or(found, |average| average * found.w / 255);
        let shining_through = UVec4::from(beneath.map(u32::from)) * (255 - found.w) / 255;
        *beneath = (color + shining_through).to_array().map(|level| level.min(255) as u8);
    }
}

/// The pixel of the layer that each texel shows, along one axis.
struct Samples(Vec<f32>);

impl Samples {
    /// With a `scatter`, each texel samples a different part of itself. Otherwise a texel that is
    /// as large as a cell would show the same corner of every tile.
    fn new(texels: Range<i32>, texel: f32, scatter: Option<f64>) -> Self {
        let sample = |i: i32| {
            let within = scatter.map_or(0.5, |step| (f64::from(i) * step).rem_euclid(1.0) as f32);
            i as f32 * texel + (within * texel).floor().min(texel - 1.0) + 0.5
        };
        Self(texels.map(sample).collect())
    }

    /// The places of those from `min` to `max`.
    fn between(&self, min: f32, max: f32) -> Range<usize> {
        self.0.partition_point(|&at| at < min)..self.0.partition_point(|&at| at <= max)
    }
}

/// The premultiplied pixels of a rectangle of texels, each `texel` pixels of the layer wide; none
/// if no tile shows there. An animated tile shows its first frame.
pub fn paint(cx: &Cx, map: &Map, cells: Edited<'_>, texels: Span, texel: f32) -> Option<Vec<u8>> {
    let layout = &map.layout;
    let is_scattered = 2.0 * texel >= layout.cell.min_element();
    // The steps of the R2 sequence, which spreads points evenly.
    let columns =
        Samples::new(texels.min.x..texels.max.x, texel, is_scattered.then_some(0.754_877_666));
    let rows =
        Samples::new(texels.min.y..texels.max.y, texel, is_scattered.then_some(0.569_840_291));
    let covered = |center: Vec2, hull: Rect| {
        let (min, max) = (center + hull.origin, center + hull.max());
        let across = columns.between(min.x, max.x);
        (!across.is_empty())
            .then(|| (across, rows.between(min.y, max.y)))
            .filter(|(_, down)| !down.is_empty())
    };
    let is_sampled = |&row: &i32| {
        // Except on an isometric map, the cells of a row lie at one height or two.
        let mut heights = (0..2).map(|column| layout.tile_center(ivec2(column, row)).y);
        layout.orientation == Orientation::Isometric
            || heights.any(|y| !rows.between(y - map.reach.y, y + map.reach.y).is_empty())
    };

    let area = Rect::from_corners(texels.min.as_vec2() * texel, texels.max.as_vec2() * texel);
    let span = map.cells_showing_in(area).intersection(cells.bounds());
    let reach = Rect::from_corners(-map.reach, map.reach);
    let (mut brushes, mut seen) = (HashMap::new(), Vec::<VisibleCell>::new());
    for row in (span.min.y..span.max.y).filter(is_sampled) {
        let row = Span { min: ivec2(span.min.x, row), max: ivec2(span.max.x, row + 1) };
        cells.each_in(row, |cell, tile| {
            let center = layout.tile_center(cell);
            if covered(center, reach).is_some()
                && let Some(brush) =
                    brushes.entry(tile.0).or_insert_with(|| PlacedTile::new(cx, map, tile, texel))
                && covered(center, brush.hull).is_some()
            {
                seen.push((layout.depth(cell), cell, tile));
            }
        });
    }
    if seen.is_empty() {
        return None;
    }

    seen.sort_unstable_by_key(|&(depth, ..)| depth);
    let mut pixels = vec![Pixel::default(); texels.count()];
    for (_, cell, tile) in seen {
        let center = layout.tile_center(cell);
        let Some(brush) = &brushes[&tile.0] else { continue };
        let Some((across, down)) = covered(center, brush.hull) else { continue };
        for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
            let point = vec2(columns.0[x], rows.0[y]) - center;
            brush.paint(point, &mut pixels[y * columns.0.len() + x]);
        }
    }
    Some(pixels.into_flattened())
}
