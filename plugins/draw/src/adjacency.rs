//! Which triangles lie side by side, for finding the outline of what the tessellator has made.

use std::ops::Range;

use copra::draw::Vertex;

use crate::rim::{Rim, signed_area};

const NONE: u32 = u32::MAX;
/// Most polygons need a flip or two for each triangle, but the worst need as many as they have.
const MOST_FLIPS_EACH: usize = 16;

/// An edge is named by the place of its first vertex in the list of indices.
#[derive(Default)]
pub struct Adjacency {
    /// For each edge, the same edge of the triangle on its other side.
    twins: Vec<u32>,
    sorted: Vec<(u64, u32)>,
    unchecked: Vec<u32>,
    is_claimed: Vec<bool>,
}

fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

fn previous(edge: u32) -> u32 {
    next(next(edge))
}

impl Adjacency {
    pub fn find(&mut self, indices: &[u32]) {
        let key = |edge: u32| {
            let [from, to] = [edge, next(edge)].map(|it| u64::from(indices[it as usize]));
            (from.min(to) << 32 | from.max(to), edge)
        };
        self.sorted.clear();
        self.sorted.extend((0..indices.len() as u32).map(key));
        self.sorted.sort_unstable();
        self.twins.clear();
        self.twins.resize(indices.len(), NONE);
        for same in self.sorted.chunk_by(|a, b| a.0 == b.0) {
            for &[(_, a), (_, b)] in same.as_chunks().0 {
                (self.twins[a as usize], self.twins[b as usize]) = (b, a);
            }
        }
    }

    /// The vertices of each edge that only one triangle has.
    pub fn outer_edges(&self, indices: &[u32]) -> impl Iterator<Item = [u32; 2]> {
        let outer = (0..).zip(&self.twins).filter(|(_, twin)| **twin == NONE);
        outer.map(|(edge, _)| [edge, next(edge)].map(|it| indices[it as usize]))
    }

    /// Whether any of these vertices is on no outer edge.
    pub fn has_inner_vertex(&mut self, vertices: Range<usize>, indices: &[u32]) -> bool {
        self.is_claimed.clear();
        self.is_claimed.resize(vertices.len(), false);
        for (&vertex, _) in indices.iter().zip(&self.twins).filter(|(_, twin)| **twin == NONE) {
            self.is_claimed[vertex as usize - vertices.start] = true;
        }
        self.is_claimed.contains(&false)
    }

    fn join(&mut self, edge: u32, twin: u32) {
        self.twins[edge as usize] = twin;
        if twin != NONE {
            self.twins[twin as usize] = edge;
        }
    }

    /// Flips edges until the triangles are Delaunay's. A sliver would turn over when the outline
    /// is moved inwards, and show as a streak in a translucent shape.
    fn remove_slivers(&mut self, vertices: &[Vertex], indices: &mut [u32], side: f32) {
        self.unchecked.clear();
        self.unchecked.extend((0..).zip(&self.twins).filter(|it| it.0 < *it.1).map(|it| it.0));
        let mut flips_left = MOST_FLIPS_EACH * indices.len() / 3;
        while let Some(edge) = self.unchecked.pop().filter(|_| flips_left > 0) {
            let twin = self.twins[edge as usize];
            if twin == NONE || indices[twin as usize] == indices[edge as usize] {
                continue;
            }
            let [left, right] = [edge, twin].map(previous);
            let corners = [edge, twin, left, right].map(|it| indices[it as usize]);
            let [a, b, c, d] = corners.map(|it| vertices[it as usize].position.as_dvec2());
            let (a, b, c, side) = (a - d, b - d, c - d, f64::from(side));
            let terms = [(a, b, c), (b, c, a), (c, a, b)]
                .map(|(own, from, to)| side * own.length_squared() * from.perp_dot(to));
            let is_in_circle =
                terms.iter().sum::<f64>() > 1e-6 * terms.iter().map(|it| it.abs()).sum::<f64>();
            let is_convex = side * c.perp_dot(a) > 0.0 && side * b.perp_dot(c) > 0.0;
            if is_in_circle && is_convex {
                (indices[edge as usize], indices[twin as usize]) = (corners[3], corners[2]);
                let beyond = [right, left].map(|it| self.twins[it as usize]);
                self.join(edge, beyond[0]);
                self.join(twin, beyond[1]);
                self.join(left, right);
                self.unchecked.extend([edge, next(edge), twin, next(twin)]);
                flips_left -= 1;
            }
        }
    }

    /// Adds the outline of the triangles that were found, and gives their area. They must all turn
    /// one way and not overlap, and their vertices are those from `first` on. Where the outline
    /// touches itself, each side gets a vertex of its own.
    pub fn trace(
        &mut self,
        (vertices, first): (&mut Vec<Vertex>, usize),
        indices: &mut [u32],
        rim: &mut Rim,
    ) -> f32 {
        let area = |it: &[u32; 3]| signed_area(it.iter().map(|&it| vertices[it as usize].position));
        let area: f32 = indices.as_chunks().0.iter().map(area).sum();
        self.remove_slivers(vertices, indices, area.signum());
        self.is_claimed.clear();
        self.is_claimed.resize(vertices.len() - first, false);
        for arriving in (0..).zip(&self.twins).filter(|it| *it.1 == NONE).map(|it| it.0) {
            let shared = indices[next(arriving) as usize];
            let mut own = shared;
            let claim = self.is_claimed.get_mut(shared as usize - first);
            if claim.is_none_or(|claim| std::mem::replace(claim, true)) {
                own = vertices.len() as u32;
                vertices.push(vertices[shared as usize]);
            }
            // Round the vertex, from triangle to triangle, to the outer edge that leaves it.
            let mut leaving = next(arriving);
            indices[leaving as usize] = own;
            while let twin = self.twins[leaving as usize]
                && twin != NONE
                && indices[next(twin) as usize] == shared
            {
                leaving = next(twin);
                indices[leaving as usize] = own;
            }
            let corner = [arriving, leaving, next(leaving)];
            let corner = corner.map(|it| vertices[indices[it as usize] as usize].position);
            vertices[own as usize].uv = rim.corner(corner, area.signum());
        }
        rim.edges.extend(self.outer_edges(indices));
        area.abs()
    }
}
