//! The sides of outlines, cut at the borders of chunks and joined again across them.

use std::collections::BTreeSet;

use copra::prelude::*;
use copra::standard::physics::backend::Geometry;
use rustc_hash::FxHashMap;

use crate::geometry::edges;
use crate::geometry::outline::{Chunk, Point, snap, unsnap};

/// A segment, with the far ends of its neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    from: Point,
    to: Point,
    before: Option<Point>,
    after: Option<Point>,
    /// The same for any part of it, and for any side that is parallel.
    direction: Point,
    /// Whether it goes on in another chunk, before its start and after its end.
    cut: [bool; 2],
}

/// The shortest step on the grid that leads from one point towards another.
fn direction(from: Point, to: Point) -> Point {
    let [mut a, mut b] = (to - from).abs().to_array();
    while b != 0 {
        (a, b) = (b, a % b);
    }
    (to - from) / a.max(1)
}

impl Side {
    fn new([from, to]: [Point; 2], before: Option<Point>, after: Option<Point>) -> Self {
        Self { from, to, before, after, direction: direction(from, to), cut: [false; 2] }
    }

    /// Its part in a chunk, which has its least borders and not its greatest.
    fn clipped(self, [min, max]: [Point; 2]) -> Option<Self> {
        let (start, along) = (self.from.as_dvec2(), (self.to - self.from).as_dvec2());
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            if along[axis] != 0.0 {
                let [a, b] = [min, max].map(|at| (at[axis] as f64 - start[axis]) / along[axis]);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if !(min[axis]..max[axis]).contains(&self.from[axis]) {
                return None;
            }
        }
        let [from, to] = [enters, leaves].map(|at| (start + along * at).round().as_i64vec2());
        let cut = [from != self.from, to != self.to];
        let before = if cut[0] { Some(self.from) } else { self.before };
        let after = if cut[1] { Some(self.to) } else { self.after };
        (enters < leaves && from != to).then_some(Self { from, to, before, after, cut, ..self })
    }

    /// Where it goes on, before its start and after its end.
    fn joints(&self) -> [Option<Joint>; 2] {
        [0, 1].map(|end| self.cut[end].then_some(([self.from, self.to][end], self.direction)))
    }
}

/// The sides of closed outlines.
pub fn of_outlines(outlines: &[Vec<Vec2>]) -> Vec<Side> {
    let mut sides = Vec::new();
    for outline in outlines {
        let mut corners = Vec::from_iter(outline.iter().copied().map(snap));
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        let at = |i: usize| corners[i % corners.len()];
        let side = |i| Side::new([at(i + 1), at(i + 2)], Some(at(i)), Some(at(i + 3)));
        sides.extend((0..corners.len()).map(side));
    }
    sides
}

/// The sides that face up, of outlines that have the solid on their left and may overlap.
pub fn of_ledges(outlines: &[Vec<Vec2>]) -> Vec<Side> {
    let faces_up = |&[from, to]: &[Vec2; 2]| (from - to).normalize_or_zero().x > 0.7;
    of_segments(outlines.iter().flat_map(|outline| edges(outline)).filter(faces_up))
}

/// The sides of open lines.
pub fn of_lines(lines: &[Vec<Vec2>]) -> Vec<Side> {
    of_segments(lines.iter().flat_map(|line| line.windows(2).map(|ends| [ends[0], ends[1]])))
}

/// Merges segments that adjoin in a straight line, and makes neighbours of two that share an end.
fn of_segments(segments: impl Iterator<Item = [Vec2; 2]>) -> Vec<Side> {
    let order = |point: Point| point.to_array();
    let forwards = |[a, b]: [Point; 2]| if order(a) < order(b) { [a, b] } else { [b, a] };
    let ends = segments.map(|ends| forwards(ends.map(snap))).filter(|[from, to]| from != to);
    let mut sides = Vec::from_iter(ends.map(|ends| Side::new(ends, None, None)));
    let line = |side: &Side| (order(side.direction), side.direction.perp_dot(side.from));
    sides.sort_unstable_by_key(|side| (line(side), order(side.from)));
    sides.dedup_by(|next, last| {
        let adjoins = line(next) == line(last) && order(next.from) <= order(last.to);
        if adjoins && order(next.to) > order(last.to) {
            last.to = next.to;
        }
        adjoins
    });
    let mut far_ends = FxHashMap::<Point, Vec<Point>>::default();
    for side in &sides {
        far_ends.entry(side.from).or_default().push(side.to);
        far_ends.entry(side.to).or_default().push(side.from);
    }
    let neighbour = |end: Point, own: Point| match far_ends[&end][..] {
        [a, b] => Some(if a == own { b } else { a }),
        _ => None,
    };
    for side in &mut sides {
        (side.before, side.after) = (neighbour(side.from, side.to), neighbour(side.to, side.from));
    }
    sides
}

/// Where a side crosses into another chunk, and in what direction.
type Joint = (Point, Point);

/// Every chunk's sides. A straight side through several chunks is one segment, of the first.
#[derive(Default)]
pub struct Sides {
    by_chunk: FxHashMap<Chunk, Vec<Side>>,
    /// The parts that start at each joint, and those that end there.
    starting: FxHashMap<Joint, (Chunk, Side)>,
    ending: FxHashMap<Joint, (Chunk, Side)>,
    replaced: BTreeSet<Chunk>,
    /// The joints that the replaced chunks had or have.
    disturbed: Vec<Joint>,
}

impl Sides {
    /// Gives a chunk its parts of `sides`, which must be right up to a little beyond its `bounds`.
    pub fn replace(&mut self, chunk: Chunk, bounds: [Point; 2], sides: Vec<Side>) {
        let new = Vec::from_iter(sides.into_iter().filter_map(|side| side.clipped(bounds)));
        let old = self.by_chunk.remove(&chunk).unwrap_or_default();
        if old.is_empty() && new.is_empty() {
            return;
        }
        for (end, parts) in [&mut self.starting, &mut self.ending].into_iter().enumerate() {
            for joint in old.iter().filter_map(|side| side.joints()[end]) {
                parts.remove(&joint);
                self.disturbed.push(joint);
            }
            for &side in &new {
                let joint = side.joints()[end];
                parts.extend(joint.map(|joint| (joint, (chunk, side))));
                self.disturbed.extend(joint);
            }
        }
        self.by_chunk.insert(chunk, new);
        self.replaced.insert(chunk);
    }

    fn previous(&self, side: &Side) -> Option<&(Chunk, Side)> {
        self.ending.get(&side.joints()[0]?)
    }

    fn next(&self, side: &Side) -> Option<&Side> {
        self.starting.get(&side.joints()[1]?).map(|(_, next)| next)
    }

    /// The chunks whose segments may have changed since this was last called.
    pub fn take_changed(&mut self) -> BTreeSet<Chunk> {
        let replaced = std::mem::take(&mut self.replaced);
        let mut changed = replaced.clone();
        for joint in std::mem::take(&mut self.disturbed) {
            changed.extend(self.starting.get(&joint).map(|(chunk, _)| chunk));
            // A chunk that was replaced has disturbed its own joints, and is followed from those.
            let earlier =
                std::iter::successors(self.ending.get(&joint), |(_, side)| self.previous(side));
            let first = earlier.take_while(|(chunk, _)| !replaced.contains(chunk)).last();
            changed.extend(first.map(|(chunk, _)| chunk));
        }
        changed
    }

    /// The segments that start in a chunk.
    pub fn segments(&self, chunk: Chunk) -> Vec<Geometry> {
        let parts = self.by_chunk.get(&chunk).into_iter().flatten();
        let whole = |first: &Side| {
            let last = std::iter::successors(Some(first), |side| self.next(side)).last();
            let (from, before) = (unsnap(first.from), first.before.map(unsnap));
            let (to, after) = last.map(|last| (unsnap(last.to), last.after.map(unsnap)))?;
            // Far from the origin, an `f32` is coarser than the grid.
            (from != to).then_some(Geometry::Segment { from, to, before, after })
        };
        parts.filter(|side| self.previous(side).is_none()).filter_map(whole).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::bounds;
    use crate::geometry::outline::{Chunks, merge};

    /// A square, one of two slopes, or nothing, in a grid of 9 by 9 cells.
    fn tile(place: usize, kind: u8) -> Option<Vec<Vec2>> {
        let corner = vec2((place % 9) as f32, (place / 9) as f32) * 4.0;
        let mut corners = Rect { origin: corner, size: Vec2::splat(4.0) }.corners().to_vec();
        match kind {
            0 => return None,
            1 | 2 => drop(corners.remove(usize::from(kind) + 1)),
            _ => {}
        }
        Some(corners)
    }

    /// Segments cut into parts that each cross one cell, in order.
    fn steps(segments: &[[Point; 2]]) -> Vec<[[i64; 2]; 2]> {
        let mut steps = Vec::new();
        for &[from, to] in segments {
            let step = direction(from, to) * snap(Vec2::splat(4.0));
            let count = (to - from).abs().max_element() / step.abs().max_element();
            steps.extend((0..count).map(|i| [(from + step * i).into(), step.into()]));
        }
        steps.sort_unstable();
        steps
    }

    proptest! {
        #[test]
        fn after_any_edits_the_segments_are_those_of_the_whole_map(
            mut kinds in vec(0..8_u8, 81),
            edits in vec((0..81_usize, 0..5_u8), 1..12),
            ledges: bool,
        ) {
            let chunks = Chunks { origin: Point::ZERO, size: snap(Vec2::splat(8.0)) };
            let trace = |polygons: &[Vec<Vec2>]| {
                if ledges { of_ledges(polygons) } else { of_outlines(&merge(polygons)) }
            };
            let (mut sides, mut sections) = (Sides::default(), BTreeMap::new());
            for (round, (place, kind)) in edits.into_iter().enumerate() {
                kinds[place] = kind;
                let polygons = Vec::from_iter((0..81).filter_map(|i| tile(i, kinds[i])));
                let [min, max] = match round {
                    0 => [Vec2::ZERO, Vec2::splat(36.0)],
                    _ => bounds(&tile(place, 3).unwrap()),
                };
                for chunk in chunks.touching([min - 1.0, max + 1.0]) {
                    let [min, max] = chunks.bounds(chunk).map(unsnap);
                    let area = Rect::from_corners(min, max).grow(1.0);
                    let mut near = polygons.clone();
                    near.retain(|corners| {
                        let [min, max] = bounds(corners);
                        area.overlaps(Rect::from_corners(min, max))
                    });
                    sides.replace(chunk, chunks.bounds(chunk), trace(&near));
                }
                for chunk in sides.take_changed() {
                    sections.insert(chunk, sides.segments(chunk));
                }
                let got = Vec::from_iter(sections.values().flatten().map(|form| match *form {
                    Geometry::Segment { from, to, .. } => [from, to].map(snap),
                    _ => unreachable!(),
                }));
                let wanted = Vec::from_iter(trace(&polygons).iter().map(|it| [it.from, it.to]));
                prop_assert_eq!(steps(&got), steps(&wanted));
                // A straight side may be in two parts only where another's corner touches it.
                for &[from, to] in &got {
                    let next = Vec::from_iter(got.iter().filter(|[start, _]| *start == to));
                    let goes_on = matches!(next[..], [&[_, end]] if direction(to, end) == direction(from, to));
                    prop_assert!(!goes_on, "a seam at {}", unsnap(to));
                }
            }
        }
    }
}
