//! Between places in the text and places in the node.

use copra::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use crate::layout::{Line, Placed};

impl Placed<'_> {
    /// Each byte index at which a caret may stand in a line, with its x from the line's left edge.
    fn stops<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = (usize, f32)> {
        let clusters = self.layout.glyphs_of(line).chunk_by(|a, b| a.text == b.text);
        let stops = clusters.flat_map(move |cluster| {
            let left = cluster.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let right = cluster.iter().map(|glyph| glyph.x + glyph.advance).fold(left, f32::max);
            let (from, to) = if cluster[0].right_to_left { (right, left) } else { (left, right) };
            let bytes = cluster[0].text.clone();
            // A ligature's width is shared evenly among the letters that it joins.
            let letters = self.def.text[bytes.clone()].grapheme_indices(true);
            let share = (to - from) / letters.clone().count() as f32;
            let end = (bytes.end == line.text.end).then_some((bytes.end, to));
            let stop = move |(nth, (at, _))| (bytes.start + at, from + share * nth as f32);
            letters.enumerate().map(stop).chain(end)
        });
        stops.chain(line.text.is_empty().then_some((line.text.start, 0.0)))
    }

    pub fn caret(&self, index: usize) -> Rect {
        let height = self.layout.line_height;
        let begun = self.lines().take_while(|(line, _)| line.text.start <= index).last();
        let Some((line, corner)) = begun.or_else(|| self.lines().next()) else {
            return Rect::default();
        };
        let stop = self.stops(line).filter(|stop| stop.0 <= index).max_by_key(|stop| stop.0);
        Rect::new(corner.x + stop.map_or(0.0, |stop| stop.1), corner.y - height, 0.0, height)
    }

    pub fn index_at(&self, point: Vec2) -> usize {
        let middle = |corner: Vec2| corner.y - self.layout.line_height / 2.0;
        let Some((line, corner)) = nearest(self.lines(), point.y, |(_, corner)| middle(*corner))
        else {
            return 0;
        };
        nearest(self.stops(line), point.x - corner.x, |stop| stop.1)
            .map_or(line.text.start, |stop| stop.0)
    }
}

fn nearest<T>(items: impl Iterator<Item = T>, to: f32, place: impl Fn(&T) -> f32) -> Option<T> {
    // Far away, floats could no longer tell the distances apart.
    let distance = |item: &T| (f64::from(place(item)) - f64::from(to.clamp(-1e9, 1e9))).abs();
    items.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
