//! Reading the collision shapes of a map's tile layers, a part at a time.

use copra::glam::{DVec2, IVec2, ivec2};
use copra::prelude::*;
use copra::standard::physics::TileColliderDef;
use copra::standard::tilemap::{CellRect, MapInfo, Orientation, Tile, Tilemap};
use rustc_hash::FxHashMap;

use super::shapes::Shapes;
use crate::geometry::bounds;

/// The middles of a layer's cells. In every orientation they repeat after two columns or rows.
struct Lattice {
    first: [DVec2; 4],
    steps: [DVec2; 2],
}

impl Lattice {
    fn read(cx: &Cx, map: Tilemap, layer: &str) -> Result<Self> {
        // Measured over many cells, a step has little rounding error.
        const PAIRS: i32 = 1024;
        let at = |x, y| map.cell_center(cx, layer, ivec2(x, y)).map(|center| center.as_dvec2());
        let first = [at(0, 0)?, at(1, 0)?, at(0, 1)?, at(1, 1)?];
        let far = [at(2 * PAIRS, 0)?, at(0, 2 * PAIRS)?];
        Ok(Self { first, steps: far.map(|far| (far - first[0]) / f64::from(PAIRS)) })
    }

    fn center(&self, cell: IVec2) -> Vec2 {
        let pairs = (cell >> 1_i32).as_dvec2();
        let first = self.first[((cell.x & 1) + 2 * (cell.y & 1)) as usize];
        (first + self.steps[0] * pairs.x + self.steps[1] * pairs.y).as_vec2()
    }
}

struct Layer {
    path: String,
    lattice: Lattice,
}

/// What a tile collides with.
enum Kind {
    /// Its whole cell, which is a rectangle.
    Block,
    /// Shapes about the middle of its cell.
    Shaped(Shapes),
}

pub struct TileLayers {
    map: Tilemap,
    layers: Vec<Layer>,
    pub cell_size: Vec2,
    is_orthogonal: bool,
    /// What a tile with no shapes of its own has.
    filling: Shapes,
    ledges: bool,
    kinds: FxHashMap<Tile, Kind>,
    /// How far the shapes of the tiles met so far reach from the middles of their cells.
    pub reach: Vec2,
    pub cells_read: usize,
}

/// The least and greatest cells of a rectangle of blocks.
type Blocks = [IVec2; 2];

/// Joins each row of blocks to an equal one right above it.
fn stack(rows: Vec<Blocks>) -> Vec<Blocks> {
    let mut stacked: Vec<Blocks> = Vec::new();
    for [first, last] in rows {
        let is_above = |[min, max]: &&mut Blocks| min.x == first.x && *max + IVec2::Y == last;
        match stacked.iter_mut().rev().find(is_above) {
            Some([_, max]) => *max = last,
            None => stacked.push([first, last]),
        }
    }
    stacked
}

impl TileLayers {
    pub fn new(cx: &Cx, map: Tilemap, info: &MapInfo, def: &TileColliderDef) -> Result<Self> {
        let polygons = if def.fill { vec![map.cell_outline(cx)?] } else { Vec::new() };
        Ok(Self {
            map,
            layers: Vec::new(),
            cell_size: info.tile_size,
            is_orthogonal: info.orientation == Orientation::Orthogonal,
            filling: Shapes { polygons, lines: Vec::new() },
            ledges: def.one_way && !def.sensor,
            kinds: FxHashMap::default(),
            reach: Vec2::ZERO,
            cells_read: 0,
        })
    }

    pub fn add(&mut self, cx: &Cx, path: &str) -> Result {
        let lattice = Lattice::read(cx, self.map, path)?;
        self.layers.push(Layer { path: path.to_owned(), lattice });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// Finds out a tile's shapes. True if it has any.
    fn learn(&mut self, cx: &Cx, tile: Tile) -> Result<bool> {
        if let Some(kind) = self.kinds.get(&tile) {
            return Ok(!matches!(kind, Kind::Shaped(shapes) if shapes.count() == 0));
        }
        let own = self.map.tile_info(cx, tile)?.shapes.into_iter().map(|object| object.shape);
        let mut shapes = Shapes::new(own, self.ledges)?;
        if shapes.count() == 0 {
            shapes.add_shifted(&self.filling, Vec2::ZERO);
        }
        self.reach = self.reach.max(shapes.reach());
        let (has_any, is_block) =
            (shapes.count() > 0, self.is_orthogonal && shapes.are_rectangle(self.cell_size));
        self.kinds.insert(tile, if is_block { Kind::Block } else { Kind::Shaped(shapes) });
        Ok(has_any)
    }

    /// Learns the tiles in some cells of a layer. It gives the box round the middles of those
    /// cells, and whether any of the tiles collides.
    pub fn survey(&mut self, cx: &Cx, path: &str, rect: CellRect) -> Result<([Vec2; 2], bool)> {
        let mut tiles = self.map.cells_in(cx, path, rect)?.tiles;
        self.cells_read += tiles.len();
        tiles.dedup();
        let mut collides = false;
        for tile in tiles.into_iter().filter(|tile| !tile.is_empty()) {
            collides |= self.learn(cx, tile)?;
        }
        let layer = self.layers.iter().find(|layer| layer.path == path);
        let lattice = &layer.context("it is no tile layer")?.lattice;
        let (min, max) = (rect.origin, rect.origin + rect.size.as_ivec2() - 1);
        let corners = [min, ivec2(min.x, max.y), ivec2(max.x, min.y), max];
        let [min, max] = bounds(&corners.map(|cell| lattice.center(cell)));
        // Staggered rows stick out beyond the corners.
        let stagger = if self.is_orthogonal { Vec2::ZERO } else { self.cell_size / 2.0 };
        Ok(([min - stagger, max + stagger], collides))
    }

    /// The shapes of the tiles whose cells have their middles from `min` up to but not including
    /// `max`. Those tiles must have been surveyed.
    pub fn shapes(&mut self, cx: &Cx, [min, max]: [Vec2; 2]) -> Result<Shapes> {
        let mut all = Shapes::default();
        for Layer { path, lattice } in &self.layers {
            let (mut first, mut last) = (IVec2::MAX, IVec2::MIN);
            for corner in [min, vec2(min.x, max.y), vec2(max.x, min.y), max] {
                let cell = self.map.cell_at(cx, path, corner)?;
                (first, last) = (first.min(cell - 1), last.max(cell + 1));
            }
            let rect = CellRect { origin: first, size: (last - first + 1).as_uvec2() };
            let cells = self.map.cells_in(cx, path, rect)?;
            self.cells_read += cells.tiles.len();
            let mut rows: Vec<Blocks> = Vec::new();
            for (cell, tile) in cells.filled() {
                let center = lattice.center(cell);
                if center.cmplt(min).any() || center.cmpge(max).any() {
                    continue;
                }
                match (self.kinds.get(&tile), rows.last_mut()) {
                    (Some(Kind::Block), Some([_, end])) if *end + IVec2::X == cell => *end = cell,
                    (Some(Kind::Block), _) => rows.push([cell; 2]),
                    (Some(Kind::Shaped(shapes)), _) => all.add_shifted(shapes, center),
                    (None, _) => {}
                }
            }
            // Each row of one-way tiles has a top of its own.
            for blocks in if self.ledges { rows } else { stack(rows) } {
                let [min, max] = bounds(&blocks.map(|cell| lattice.center(cell)));
                let (min, max) = (min - self.cell_size / 2.0, max + self.cell_size / 2.0);
                all.polygons.push(vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)]);
            }
        }
        all.check()?;
        Ok(all)
    }
}
