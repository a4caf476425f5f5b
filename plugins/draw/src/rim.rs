//! The outlines along which shapes fade out, and the way outwards at each of their corners.

use copra::draw::Vertex;
use copra::prelude::*;

/// As far as the engine follows a mitre.
pub const LONGEST_MITRE: f32 = 64.0;
/// At a notch the mitre leads into the shape, where a long one would leave a faint line.
const LONGEST_NOTCH_MITRE: f32 = 4.0;
/// A corner of 60° or more keeps its mitre, however short its edges are.
const SAFE_MITRE: f32 = 2.0;

/// Each vertex's way outwards is kept as its `uv`.
#[derive(Default)]
pub struct Rim {
    /// The two vertices of each edge.
    pub edges: Vec<[u32; 2]>,
    /// For each vertex, half the thickness and half the length of its shape.
    pub half_sizes: Vec<Vec2>,
    /// Where each shape ends, in the indices and in `edges`.
    ends: Vec<[usize; 2]>,
    /// About how many units a pixel is.
    pub pixel: f32,
    /// Whether it has cut a mitre short or merged corners, which a larger scale has room for.
    pub depends_on_scale: bool,
    /// Of the shape being added: its perimeter, and the sum of the tangents of half its turns.
    perimeter: f32,
    turning: f32,
    /// Where each run of vertices at one point begins.
    runs: Vec<usize>,
}

/// Positive if the points go round anticlockwise.
pub fn signed_area(points: impl Iterator<Item = Vec2> + Clone) -> f32 {
    let first = points.clone().next().unwrap_or_default();
    let sides = points.clone().zip(points.skip(1));
    sides.map(|(from, to)| (from - first).perp_dot(to - first)).sum::<f32>() / 2.0
}

impl Rim {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.half_sizes.clear();
        self.ends.clear();
        (self.depends_on_scale, self.perimeter, self.turning) = (false, 0.0, 0.0);
    }

    /// The way outwards at the middle one of three points. `side` is 1 if the shape lies to their
    /// left, and -1 if to their right.
    pub fn corner(&mut self, [before, at, after]: [Vec2; 3], side: f32) -> Vec2 {
        let (arriving, first) = (at - before).normalize_and_length();
        let (leaving, second) = (after - at).normalize_and_length();
        let bend = (1.0 + arriving.dot(leaving)).max(1e-6);
        self.perimeter += first;
        let turn = side * arriving.perp_dot(leaving) / bend;
        // A narrow notch says nothing of how thick the rest is.
        self.turning += turn.max(-1.0);
        let mitre = -side * (arriving + leaving).perp() / bend;
        let mitre =
            mitre.clamp_length_max(if turn < 0.0 { LONGEST_NOTCH_MITRE } else { LONGEST_MITRE });
        // A corner that moved past its neighbours would turn its triangles over.
        let room = (first.min(second) / self.pixel / 2.0).max(SAFE_MITRE);
        self.depends_on_scale |= mitre.length_squared() > room * room;
        mitre.clamp_length_max(room)
    }

    /// Adds a closed outline, whose vertices are numbered from `first`.
    pub fn add_loop(&mut self, vertices: &mut [Vertex], first: u32, side: f32) {
        // Arcs that meet leave two vertices at one point, or apart by only a rounding error.
        let apart = |a: Vec2, b: Vec2| {
            !a.abs_diff_eq(b, (self.pixel / 256.0).max(a.abs().max_element() * 5e-7))
        };
        let mut runs = std::mem::take(&mut self.runs);
        runs.clear();
        for (index, vertex) in vertices.iter().enumerate() {
            if runs.last().is_none_or(|&run| apart(vertices[run].position, vertex.position)) {
                runs.push(index);
            }
        }
        if let [_, .., last] = runs[..]
            && !apart(vertices[last].position, vertices[0].position)
        {
            runs.remove(0);
        }
        let (count, all) = (runs.len(), vertices.len());
        self.depends_on_scale |= count < all;
        for run in (0..count).filter(|_| count > 2) {
            let [before, start, end] = [run + count - 1, run, run + 1].map(|it| runs[it % count]);
            let outward = self.corner([before, start, end].map(|it| vertices[it].position), side);
            let end = if end < start { end + all } else { end };
            (start..end).for_each(|index| vertices[index % all].uv = outward);
            self.edges.push([end - 1, end].map(|index| first + (index % all) as u32));
        }
        self.runs = runs;
    }

    /// Half the thickness of the shape whose corners have been given: how far its edges can move
    /// inwards before no area is left. That is exact for a rectangle, a triangle and a disc.
    pub fn half_thickness(&self, area: f32) -> f32 {
        let [perimeter, turning, area] = [self.perimeter, self.turning, area].map(f64::from);
        let root = (perimeter * perimeter - 4.0 * turning * area).max(0.0).sqrt();
        if perimeter > 0.0 { (2.0 * area / (perimeter + root)) as f32 } else { 0.0 }
    }

    /// Ends a shape. It has all the vertices and indices that no earlier one had.
    pub fn end_shape(&mut self, vertices: &[Vertex], indices: &[u32], half_thickness: f32) {
        let own = vertices[self.half_sizes.len()..].iter().map(|vertex| vertex.position);
        let widen = |(min, max): (Vec2, Vec2), at| (min.min(at), max.max(at));
        let (min, max) = own.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), widen);
        let half_size = vec2(half_thickness, (max - min).max_element() / 2.0);
        self.half_sizes.resize(vertices.len(), half_size);
        self.ends.push([indices.len(), self.edges.len()]);
        (self.perimeter, self.turning) = (0.0, 0.0);
    }

    /// Draws each shape's triangles and then its rim.
    pub fn draw(&self, canvas: &mut Canvas, vertices: &[Vertex], indices: &[u32]) {
        let pairs = vertices.iter().zip(&self.half_sizes);
        let pairs = pairs.flat_map(|(&vertex, &uv)| [vertex, Vertex { uv, ..vertex }]);
        let strip = |edge: &[u32; 2]| {
            let [a, b] = edge.map(|index| 2 * index);
            [a, a + 1, b + 1, a, b + 1, b]
        };
        let shape = |(start, end): (&[usize; 2], &[usize; 2])| {
            let inside = indices[start[0]..end[0]].iter().map(|index| 2 * index);
            inside.chain(self.edges[start[1]..end[1]].iter().flat_map(strip))
        };
        let shapes = [[0; 2]].iter().chain(&self.ends).zip(&self.ends);
        canvas.smooth(true).mesh(pairs, shapes.flat_map(shape));
    }
}
