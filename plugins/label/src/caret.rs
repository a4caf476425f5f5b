//! Between places in the text and places in the node.

use std::ops::Range;

use copra::prelude::*;
use copra::standard::label::TextLine;
use unicode_segmentation::UnicodeSegmentation;

use crate::characters::directions;
use crate::layout::Line;
use crate::placed::{Placed, PlacedLine};

/// How wide a selected line break is, in heights of its line.
const BREAK_WIDTH: f32 = 0.25;

impl Placed<'_> {
    /// The bytes of each letter of a line from left to right, with the x at which it starts and
    /// the x at which it ends, from the line's left edge.
    fn letters<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = (Range<usize>, f32, f32)> {
        self.layout.glyphs_of(line).chunk_by(|a, b| a.text == b.text).flat_map(move |cluster| {
            let left = cluster.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let right = cluster.iter().map(|glyph| glyph.x + glyph.advance).fold(left, f32::max);
            let (from, to) = if cluster[0].right_to_left { (right, left) } else { (left, right) };
            let bytes = cluster[0].text.clone();
            // A ligature's width is shared evenly among the letters that it joins.
            let letters = self.content.text[bytes.clone()].grapheme_indices(true);
            let count = letters.clone().count();
            let x = move |nth: usize| (from + (to - from) * nth as f32 / count as f32) * self.scale;
            letters.enumerate().map(move |(nth, (at, letter))| {
                (bytes.start + at..bytes.start + at + letter.len(), x(nth), x(nth + 1))
            })
        })
    }

    /// Each byte index at which a caret may stand in a line, with its x from the line's left edge.
    fn stops<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = (usize, f32)> {
        let stops = self.letters(line).flat_map(|(bytes, from, to)| {
            let end = (bytes.end == line.text.end).then_some((bytes.end, to));
            [(bytes.start, from)].into_iter().chain(end)
        });
        stops.chain(line.text.is_empty().then_some((line.text.start, 0.0)))
    }

    pub fn text_lines(&self) -> impl Iterator<Item = TextLine> {
        let mut is_right_to_left = directions(self.content.text);
        self.lines().map(move |PlacedLine { line, rect, .. }| {
            let mut described = TextLine::default();
            (described.start, described.end) = (line.text.start, line.text.end);
            (described.rect, described.right_to_left) = (rect, is_right_to_left(line.text.start));
            described
        })
    }

    pub fn selection(&self, bytes: Range<usize>, rects: &mut Vec<Rect>) {
        let next_starts = self.layout.lines.iter().skip(1).map(|next| Some(next.text.start));
        let lines = self.layout.lines.iter().zip(self.text_lines());
        for ((line, described), next) in lines.zip(next_starts.chain([None])) {
            if line.text.start >= bytes.end || next.is_some_and(|next| next <= bytes.start) {
                continue;
            }
            let (first, Rect { origin, size }) = (rects.len(), described.rect);
            let mut add = |from: f32, to: f32| {
                rects.push(Rect::from_corners(origin + vec2(from, 0.0), origin + vec2(to, size.y)));
            };
            let letters = self.letters(line).filter(|letter| bytes.contains(&letter.0.start));
            letters.for_each(|(_, from, to)| add(from, to));
            if bytes.contains(&line.text.end) && next.is_some_and(|next| next > line.text.end) {
                match described.right_to_left {
                    true => add(-BREAK_WIDTH * size.y, 0.0),
                    false => add(size.x, size.x + BREAK_WIDTH * size.y),
                }
            }
            // A bitmap font's letter spacing lies between the advances.
            join_neighbours(rects, first, self.content.def.letter_spacing.max(0.0) + size.y / 8.0);
        }
    }

    pub fn caret(&self, index: usize) -> Rect {
        let begun = self.lines().take_while(|it| it.line.text.start <= index).last();
        let Some(PlacedLine { line, rect, .. }) = begun.or_else(|| self.lines().next()) else {
            return Rect::default();
        };
        let stop = self.stops(line).filter(|stop| stop.0 <= index).max_by_key(|stop| stop.0);
        Rect::new(rect.origin.x + stop.map_or(0.0, |stop| stop.1), rect.origin.y, 0.0, rect.size.y)
    }

    pub fn index_at(&self, point: Vec2) -> usize {
        let Some(PlacedLine { line, rect, .. }) =
            nearest(self.lines(), point.y, |line| line.rect.center().y)
        else {
            return 0;
        };
        nearest(self.stops(line), point.x - rect.origin.x, |stop| stop.1)
            .map_or(line.text.start, |stop| stop.0)
    }
}

/// Joins those of the rectangles from `first` on that are at most `gap` apart in their line.
fn join_neighbours(rects: &mut Vec<Rect>, first: usize, gap: f32) {
    rects[first..].sort_unstable_by(|a, b| a.origin.x.total_cmp(&b.origin.x));
    let mut kept = first;
    for index in first..rects.len() {
        let rect = rects[index];
        match rects[first..kept].last_mut() {
            Some(last) if rect.origin.x <= last.max().x + gap => {
                last.size.x = last.size.x.max(rect.max().x - last.origin.x);
            }
            _ => {
                rects[kept] = rect;
                kept += 1;
            }
        }
    }
    rects.truncate(kept);
}

fn nearest<T>(items: impl Iterator<Item = T>, to: f32, place: impl Fn(&T) -> f32) -> Option<T> {
    // Far away, floats could no longer tell the distances apart.
    let distance = |item: &T| (f64::from(place(item)) - f64::from(to.clamp(-1e9, 1e9))).abs();
    items.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
