//! Cutting triangles anew so that they cover each point once. A stroke overlaps itself at sharp
//! turns and where it crosses, which shows wherever it is not opaque.

use copra::draw::Vertex;
use copra::prelude::*;
use lyon::tessellation::{FillGeometryBuilder, FillOptions, FillTessellator, Orientation};

use crate::outline::to_lyon;

/// The filler looks at each edge that its sweep is crossing, at each vertex. This many take it
/// about a second.
const MOST_WORK: f32 = 5e7;

/// The outline of some triangles, with its memory kept for the next.
#[derive(Default)]
pub struct Overlaps {
    /// Each edge's start and end, as indices and as places.
    edges: Vec<([u32; 2], [Vec2; 2])>,
    is_used: Vec<bool>,
}

impl Overlaps {
    /// Takes the edges of triangles, all turned the same way, but for those that two share.
    pub fn trace(&mut self, vertices: &[Vertex], indices: &[u32]) {
        let place = |index: u32| vertices[index as usize].position;
        self.edges.clear();
        for &[a, b, c] in indices.as_chunks().0 {
            let is_clockwise = (place(b) - place(a)).perp_dot(place(c) - place(a)) < 0.0;
            let [b, c] = if is_clockwise { [c, b] } else { [b, c] };
            self.edges.extend([[a, b], [b, c], [c, a]].map(|ends| (ends, ends.map(place))));
        }
        self.edges.sort_unstable_by_key(|&([from, to], _)| (from.min(to), from.max(to), from));
        let mut kept = 0_usize;
        for index in 0..self.edges.len() {
            let edge @ ([from, to], _) = self.edges[index];
            if kept > 0 && self.edges[kept - 1].0 == [to, from] {
                kept -= 1;
            } else {
                self.edges[kept] = edge;
                kept += 1;
            }
        }
        self.edges.truncate(kept);
        self.edges.sort_unstable_by_key(|&(ends, _)| ends);
    }

    /// The cheaper way to sweep, if either is affordable.
    fn sweep(&self) -> Option<Orientation> {
        let (mut min, mut max, mut travel) = (Vec2::INFINITY, Vec2::NEG_INFINITY, Vec2::ZERO);
        for &(_, [from, to]) in &self.edges {
            (min, max, travel) = (min.min(from), max.max(from), travel + (to - from).abs());
        }
        let work = travel / (max - min) * self.edges.len() as f32;
        let sweep = if work.x < work.y { Orientation::Horizontal } else { Orientation::Vertical };
        (work.min_element() <= MOST_WORK).then_some(sweep)
    }

    /// Fills what was traced. False if it is too tangled, and then `output` is to be ignored.
    pub fn fill(
        &mut self,
        filler: &mut FillTessellator,
        tolerance: f32,
        output: &mut dyn FillGeometryBuilder,
    ) -> bool {
        let Some(sweep) = self.sweep() else { return false };
        let options =
            FillOptions::non_zero().with_sweep_orientation(sweep).with_tolerance(tolerance);
        let mut path = filler.builder(&options, output);
        self.is_used.clear();
        self.is_used.resize(self.edges.len(), false);
        // As many edges leave a vertex as reach it, so every walk comes back to its start.
        for first in 0..self.edges.len() {
            let mut next = Some(first).filter(|&first| !self.is_used[first]);
            if next.is_none() {
                continue;
            }
            path.begin(to_lyon(self.edges[first].1[0]));
            while let Some(edge) = next {
                let ([_, end], [_, place]) = self.edges[edge];
                self.is_used[edge] = true;
                path.line_to(to_lyon(place));
                let start = self.edges.partition_point(|&([from, _], _)| from < end);
                let mut leaving =
                    (start..self.edges.len()).take_while(|&it| self.edges[it].0[0] == end);
                next = leaving.find(|&it| !self.is_used[it]);
            }
            path.end(true);
        }
        path.build().is_ok()
    }
}
