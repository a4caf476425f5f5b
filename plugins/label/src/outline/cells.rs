//! Cutting the area of overlapping glyphs into rectangles that do not overlap.
//!
//! Each line of text is a band, and a band is cut wherever a glyph begins or ends. So the same
//! glyphs reach into all of a cell, and the same pair of letters gives the same cell in any text.

use std::ops::Range;

use copra::prelude::*;

use super::raster::LARGEST_SIDE;

/// Past these, glyphs are in a heap or the text fills many screens, and merging would take too long.
const MOST_IN_A_CELL: usize = 32;
const MOST_BANDS_OF_A_GLYPH: usize = 8;
const MOST_SHARED_TEXELS: f32 = 32e6;

/// Where a glyph may have ink, in texels with y down.
#[derive(Clone, Copy)]
pub struct Extent {
    pub min: Vec2,
    pub max: Vec2,
    /// The y of its line.
    pub baseline: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub min: Vec2,
    pub max: Vec2,
    /// Its part of [`Cells::members`].
    pub members: Range<usize>,
}

#[derive(Default)]
pub struct Cells {
    pub cells: Vec<Cell>,
    /// The glyphs that reach into each cell, from left to right.
    pub members: Vec<usize>,
    /// For each line, its baseline and where its band ends.
    bands: Vec<(f32, f32)>,
    /// Each band with each glyph that reaches into it.
    entries: Vec<(usize, usize)>,
    open: Vec<usize>,
}

fn span(glyphs: impl Iterator<Item = Extent>) -> (f32, f32) {
    let none = (f32::INFINITY, f32::NEG_INFINITY);
    glyphs.fold(none, |(top, bottom), glyph| (top.min(glyph.min.y), bottom.max(glyph.max.y)))
}

impl Cells {
    /// Cuts glyphs that are listed line by line. Bands end at multiples of `step` from their
    /// baselines where they can. A cell costs as much as one that is `margin` larger.
    ///
    /// False if the glyphs are better drawn singly: none overlap, or too many do.
    pub fn cut(&mut self, glyphs: &[Extent], step: f32, margin: f32) -> bool {
        self.cells.clear();
        self.members.clear();
        self.find_bands(glyphs);
        self.entries.clear();
        for (index, glyph) in glyphs.iter().enumerate() {
            let first = self.bands.partition_point(|&(_, end)| end <= glyph.min.y);
            let last = self.bands.partition_point(|&(_, end)| end < glyph.max.y);
            if last >= first + MOST_BANDS_OF_A_GLYPH {
                return false;
            }
            self.entries.extend((first..=last).map(|band| (band, index)));
        }
        let mut entries = std::mem::take(&mut self.entries);
        entries.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then(glyphs[a.1].min.x.total_cmp(&glyphs[b.1].min.x)).then(a.cmp(b))
        });
        let is_cut =
            entries.chunk_by(|a, b| a.0 == b.0).all(|band| self.cut_band(glyphs, band, step));
        self.entries = entries;
        let shared = self.cells.iter().filter(|cell| cell.members.len() > 1);
        let texels: f32 =
            shared.map(|cell| (cell.max - cell.min + 2.0 * margin).element_product()).sum();
        is_cut && texels > 0.0 && texels <= MOST_SHARED_TEXELS
    }

    /// Parts each line from the next halfway between their ink, which mostly cuts no glyph.
    fn find_bands(&mut self, glyphs: &[Extent]) {
        self.bands.clear();
        let mut lines = glyphs.chunk_by(|a, b| a.baseline == b.baseline).peekable();
        let mut end = f32::NEG_INFINITY;
        while let Some(line) = lines.next() {
            let next_top = lines.peek().map_or(f32::INFINITY, |next| span(next.iter().copied()).0);
            let (baseline, middle) =
                (line[0].baseline, span(line.iter().copied()).1.midpoint(next_top));
            end = end.max(baseline + (middle - baseline).round());
            self.bands.push((baseline, end));
        }
    }

    fn cut_band(&mut self, glyphs: &[Extent], entries: &[(usize, usize)], step: f32) -> bool {
        let band = entries[0].0;
        let (baseline, end) = self.bands[band];
        let start = band.checked_sub(1).map_or(f32::NEG_INFINITY, |above| self.bands[above].1);
        let (top, bottom) = span(entries.iter().map(|&(_, index)| glyphs[index]));
        let top = start.max(baseline + ((top - baseline) / step).floor() * step);
        let bottom = end.min(baseline + ((bottom - baseline) / step).ceil() * step);
        if bottom <= top {
            return true;
        }
        let mut waiting = entries.iter().map(|&(_, index)| index).peekable();
        let mut left = f32::NEG_INFINITY;
        self.open.clear();
        loop {
            self.open
                .extend(std::iter::from_fn(|| waiting.next_if(|&it| glyphs[it].min.x <= left)));
            self.open.retain(|&index| glyphs[index].max.x > left);
            let ends = self.open.iter().map(|&index| glyphs[index].max.x);
            let next_start = waiting.peek().map(|&index| glyphs[index].min.x);
            let Some(right) = ends.chain(next_start).reduce(f32::min) else { break };
            if self.open.len() > MOST_IN_A_CELL || bottom - top > LARGEST_SIDE {
                return false;
            }
            if !self.open.is_empty() {
                let members = self.members.len()..self.members.len() + self.open.len();
                self.members.extend(&self.open);
                self.cells.push(Cell { min: vec2(left, top), max: vec2(right, bottom), members });
            }
            left = right;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A glyph of 10 by 10 that stands on its line.
    fn glyph(x: f32, baseline: f32) -> Extent {
        Extent { min: vec2(x, baseline - 10.0), max: vec2(x + 10.0, baseline), baseline }
    }

    #[test]
    fn each_point_lies_in_one_cell_which_lists_the_glyphs_that_reach_it() {
        let glyphs = [glyph(0.0, 0.0), glyph(7.0, 0.0), glyph(30.0, 0.0), glyph(4.0, 8.0)];
        let mut cut = Cells::default();
        assert!(cut.cut(&glyphs, 4.0, 0.0));
        for point in (0..45 * 20).map(|at| vec2((at % 45) as f32, (at / 45 - 11) as f32) + 0.5) {
            let holds = |min, max| Rect::from_corners(min, max).contains(point);
            let cells: Vec<_> = cut.cells.iter().filter(|cell| holds(cell.min, cell.max)).collect();
            assert!(cells.len() <= 1, "{point}");
            for index in (0..glyphs.len()).filter(|&it| holds(glyphs[it].min, glyphs[it].max)) {
                assert!(cut.members[cells[0].members.clone()].contains(&index), "{point}");
            }
        }
    }

    #[test]
    fn glyphs_that_are_apart_or_in_a_heap_are_left_single() {
        assert!(!Cells::default().cut(&[glyph(0.0, 0.0), glyph(10.0, 0.0)], 4.0, 0.0));
        assert!(!Cells::default().cut(&[glyph(0.0, 0.0); 1000], 4.0, 0.0));
    }
}
