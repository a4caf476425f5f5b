//! The cells of a layer, kept in chunks so that empty and unseen parts cost nothing.

use std::collections::BTreeMap;

use copra::glam::{IVec2, UVec2, ivec2};
use copra::prelude::*;
use copra::reflect::{Encoder, Schema, Wire};
use copra::standard::tilemap::{Cells, Tile};

/// Cells along a chunk's side, as in Tiled, whose box for an infinite map is whole chunks.
const SIDE: i32 = 16;
/// How far from the origin a cell may lie.
pub const FARTHEST: i32 = 1 << 20;
/// The most cells in one rectangle.
pub const MOST_CELLS: u64 = 1 << 24;

type Chunk = [Tile; (SIDE * SIDE) as usize];
/// A chunk's row and column.
type Key = (i32, i32);

/// The cells from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub min: IVec2,
    pub max: IVec2,
}

impl Span {
    pub const ALL: Self = Self { min: IVec2::splat(-FARTHEST), max: IVec2::splat(FARTHEST) };

    /// A rectangle that has not too many cells, wherever it lies.
    pub fn counted(min: IVec2, size: UVec2) -> Result<Self> {
        let [columns, rows] = size.to_array();
        if u64::from(columns) * u64::from(rows) > MOST_CELLS {
            bail!(
                "{columns} by {rows} cells are more than the limit of {MOST_CELLS}; split the map"
            );
        }
        Ok(Self { min, max: min.saturating_add_unsigned(size) })
    }

    /// A rectangle that is within the limits.
    pub fn checked(min: IVec2, size: UVec2) -> Result<Self> {
        let span = Self::counted(min, size)?;
        if !Self::ALL.holds(span) {
            bail!("the cells from {min} lie further than {FARTHEST} from the origin");
        }
        Ok(span)
    }

    pub fn size(self) -> UVec2 {
        self.max.saturating_sub(self.min).max(IVec2::ZERO).as_uvec2()
    }

    pub fn count(self) -> usize {
        self.size().x as usize * self.size().y as usize
    }

    /// The columns and rows of the chunks that it touches.
    fn chunks(self) -> Self {
        Self { min: self.min >> 4, max: (self.max + (SIDE - 1)) >> 4 }
    }

    /// How many cells the chunks that it touches have.
    pub fn stored_count(self) -> usize {
        self.chunks().count() * (SIDE * SIDE) as usize
    }

    /// Its part of each chunk.
    pub fn by_chunk(self) -> impl Iterator<Item = Self> {
        let parts =
            self.chunks().cells().map(move |at| Self::of_chunk((at.y, at.x)).intersection(self));
        parts.filter(|part| part.count() > 0)
    }

    pub fn holds(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn join(self, other: Self) -> Self {
        match (self.count(), other.count()) {
            (0, _) => other,
            (_, 0) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    /// Each cell, row after row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| ivec2(x, y)))
    }

    fn of_chunk((row, column): Key) -> Self {
        let min = ivec2(column, row) * SIDE;
        Self { min, max: min + SIDE }
    }
}

fn key(cell: IVec2) -> Key {
    (cell.y.div_euclid(SIDE), cell.x.div_euclid(SIDE))
}

fn place(cell: IVec2) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

/// Chunks of cells: a layer as loaded, or the chunks of it that one node has changed.
#[derive(Default)]
pub struct Grid {
    chunks: BTreeMap<Key, Box<Chunk>>,
    bounds: Span,
}

/// A grid with no chunks.
pub static UNCHANGED: Grid =
    Grid { chunks: BTreeMap::new(), bounds: Span { min: IVec2::ZERO, max: IVec2::ZERO } };

impl Grid {
    /// The hull of its chunks.
    pub fn bounds(&self) -> Span {
        self.bounds
    }

    /// How many cells its chunks have.
    pub fn stored_count(&self) -> usize {
        self.chunks.len() * (SIDE * SIDE) as usize
    }

    /// Every tile that is not empty.
    pub fn filled(&self) -> impl Iterator<Item = Tile> {
        self.chunks.values().flat_map(|chunk| chunk.iter().copied()).filter(|tile| !tile.is_empty())
    }

    /// Fills `span` row after row. A new chunk starts as a copy of the one in `base`.
    pub fn write(&mut self, base: &Self, span: Span, tiles: &[Tile]) {
        let rows = (span.min.y..span.max.y).zip(tiles.chunks(span.size().x.max(1) as usize));
        for (y, mut row) in rows {
            let mut cell = ivec2(span.min.x, y);
            while !row.is_empty() {
                let run;
                (run, row) = row.split_at(row.len().min((SIDE - cell.x.rem_euclid(SIDE)) as usize));
                self.write_run(base, cell, run);
                cell.x += run.len() as i32;
            }
        }
    }

    fn write_run(&mut self, base: &Self, start: IVec2, run: &[Tile]) {
        let (key, original) = (key(start), base.chunks.get(&key(start)));
        let is_new = original.is_none() && !self.chunks.contains_key(&key);
        if is_new && run.iter().all(|tile| tile.is_empty()) {
            return;
        }
        let copy = || original.cloned().unwrap_or_else(|| Box::new([Tile::EMPTY; _]));
        self.chunks.entry(key).or_insert_with(copy)[place(start)..][..run.len()]
            .copy_from_slice(run);
        self.bounds = self.bounds.join(Span::of_chunk(key));
    }

    fn chunks_in(&self, span: Span) -> impl Iterator<Item = (&Key, &Box<Chunk>)> {
        let span = span.intersection(self.bounds);
        let (first, last) = (key(span.min), key(span.max.saturating_sub(IVec2::ONE)));
        let rows = (first.0..=last.0).take_while(move |_| span.count() > 0);
        rows.flat_map(move |row| self.chunks.range((row, first.1)..=(row, last.1)))
    }
}

/// A layer as one node has it.
#[derive(Clone, Copy)]
pub struct Edited<'a> {
    pub base: &'a Grid,
    pub changes: &'a Grid,
}

impl<'a> Edited<'a> {
    pub fn get(self, cell: IVec2) -> Tile {
        let chunk =
            self.changes.chunks.get(&key(cell)).or_else(|| self.base.chunks.get(&key(cell)));
        chunk.map_or(Tile::EMPTY, |chunk| chunk[place(cell)])
    }

    pub fn bounds(self) -> Span {
        self.base.bounds.join(self.changes.bounds)
    }

    fn chunks_in(self, span: Span) -> impl Iterator<Item = (&'a Key, &'a Box<Chunk>)> {
        let is_kept = move |(key, _): &(&Key, _)| !self.changes.chunks.contains_key(key);
        self.base.chunks_in(span).filter(is_kept).chain(self.changes.chunks_in(span))
    }

    /// The parts of `span` that lie in chunks with tiles.
    pub fn stored_in(self, span: Span) -> impl Iterator<Item = Span> {
        self.chunks_in(span).map(move |(&key, _)| Span::of_chunk(key).intersection(span))
    }

    /// Whether more than `limit` cells of `span` lie in chunks with tiles.
    pub fn exceeds(self, span: Span, limit: usize) -> bool {
        let mut count = 0;
        span.count() > limit
            && self.stored_in(span).any(|part| {
                count += part.count();
                count > limit
            })
    }

    /// The cells of `span`, which must not be too many.
    pub fn read(self, span: Span) -> Cells {
        let mut tiles = vec![Tile::EMPTY; span.count()];
        self.each_in(span, |cell, tile| {
            let within = (cell - span.min).as_uvec2();
            tiles[(within.y * span.size().x + within.x) as usize] = tile;
        });
        Cells { origin: span.min, size: span.size(), tiles }
    }

    /// Calls `visit` with each cell of `span` that is not empty, in no particular order.
    pub fn each_in(self, span: Span, mut visit: impl FnMut(IVec2, Tile)) {
        for (&key, chunk) in self.chunks_in(span) {
            for cell in Span::of_chunk(key).intersection(span).cells() {
                let tile = chunk[place(cell)];
                if !tile.is_empty() {
                    visit(cell, tile);
                }
            }
        }
    }
}

/// The rectangle that `cells` claims to be, if it has that many tiles.
pub fn span_of(cells: &Cells) -> Result<Span> {
    let span = Span::checked(cells.origin, cells.size)?;
    if cells.tiles.len() != span.count() {
        bail!(
            "{} cells need {} tiles, but there are {}",
            cells.size,
            span.count(),
            cells.tiles.len()
        );
    }
    Ok(span)
}

impl Property for Grid {
    fn schema() -> Schema {
        Vec::<Cells>::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.list(|out| {
            for (&key, chunk) in &self.chunks {
                let span = Span::of_chunk(key);
                Cells { origin: span.min, size: span.size(), tiles: chunk.to_vec() }.encode(out);
            }
        });
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        let mut grid = Self::default();
        for cells in value.decode::<Vec<Cells>>()? {
            let (span, key) = (span_of(&cells)?, key(cells.origin));
            // An empty chunk is kept too: it hides the one that was loaded.
            let chunk = cells.tiles.try_into().ok().filter(|_| span == Span::of_chunk(key));
            grid.chunks
                .insert(key, chunk.context("changed tiles come in whole chunks of 16 by 16")?);
            grid.bounds = grid.bounds.join(span);
        }
        Ok(grid)
    }
}
