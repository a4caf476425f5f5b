//! Snapping to the grid, and to the edges and middles of other things.

use copra::Rect;
use copra::glam::{Affine2, Vec2};

use super::{precision, round_to, stretch};

/// The x of an upright line and the y of a level one, to which something has snapped.
pub type Guides = [Option<f32>; 2];

#[derive(Default)]
pub struct Snapper {
    grid: Option<f32>,
    /// For each axis, in order.
    lines: [Vec<f32>; 2],
    /// How far a line attracts.
    reach: f32,
    /// To the scene as it is shown, from the space that the grid and whole units are in.
    space: Affine2,
}

fn marks(rect: Rect, axis: usize) -> [f32; 3] {
    [rect.center()[axis], rect.origin[axis], rect.max()[axis]]
}

impl Snapper {
    pub fn new(grid: Option<f32>, boxes: &[Rect], reach: f32) -> Self {
        let lines = [0, 1].map(|axis| {
            let mut lines: Vec<_> = boxes.iter().flat_map(|rect| marks(*rect, axis)).collect();
            lines.sort_unstable_by(f32::total_cmp);
            lines
        });
        Self { grid, lines, reach, space: Affine2::IDENTITY }
    }

    pub fn in_space(self, space: Affine2) -> Self {
        Self { space, ..self }
    }

    /// One that only keeps to whole units.
    pub fn turned_off(&self) -> Self {
        Self::default().in_space(self.space)
    }

    /// A way in whole units, or in finer steps if those are large at this zoom.
    pub fn round(&self, way: Vec2, zoom: f32) -> Vec2 {
        let (map, step) = (self.space.matrix2, precision(zoom * stretch(self.space)));
        map * (map.inverse() * way).map(|length| round_to(length, step))
    }

    /// The nearest point of the grid, if there is a grid.
    pub fn on_grid(&self, point: Vec2) -> Option<Vec2> {
        let (cell, inner) = (self.grid?, self.space.inverse().transform_point2(point));
        Some(self.space.transform_point2(inner.map(|length| round_to(length, cell))))
    }

    pub fn has_grid(&self) -> bool {
        self.grid.is_some()
    }

    /// The shortest way from one of the marks to a line within reach, and that line.
    fn nearest(&self, axis: usize, marks: [f32; 3]) -> Option<(f32, f32)> {
        let lines = &self.lines[axis];
        let neighbours = |mark: f32| {
            let after = lines.partition_point(|line| *line < mark);
            let near = &lines[after.saturating_sub(1)..lines.len().min(after + 1)];
            near.iter().map(move |line| (line - mark, *line))
        };
        let within = marks.into_iter().flat_map(neighbours).filter(|it| it.0.abs() <= self.reach);
        within.min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))
    }

    /// How much further a box must go for an edge or its middle to meet a line, or else for
    /// `pivot` to be on the grid.
    pub fn correction(&self, rect: Rect, pivot: Vec2) -> (Vec2, Guides) {
        let found = [0, 1].map(|axis| self.nearest(axis, marks(rect, axis)));
        let by = [0, 1].map(|axis| match (found[axis], self.on_grid(pivot)) {
            (Some((by, _)), _) => by,
            (None, Some(point)) => point[axis] - pivot[axis],
            (None, None) => 0.0,
        });
        (by.into(), found.map(|found| found.map(|(_, line)| line)))
    }

    pub fn point(&self, point: Vec2) -> (Vec2, Guides) {
        let (by, guides) = self.correction(Rect::from_center(point, Vec2::ZERO), point);
        (point + by, guides)
    }
}

#[cfg(test)]
mod tests {
    use copra::glam::vec2;

    use super::*;

    const WALL: [Rect; 1] = [Rect::new(100.0, 0.0, 50.0, 200.0)];

    #[test]
    fn the_nearest_edge_or_middle_within_reach_meets_a_line() {
        let snapper = Snapper::new(None, &WALL, 5.0);
        let near = Rect::new(77.0, 88.0, 20.0, 20.0);
        assert_eq!(snapper.correction(near, near.center()), (vec2(3.0, 2.0), [Some(100.0); 2]));
        let far = Rect::new(70.0, 40.0, 20.0, 20.0);
        assert_eq!(snapper.correction(far, far.center()), (Vec2::ZERO, [None; 2]));
    }

    #[test]
    fn the_grid_takes_an_axis_that_no_line_does() {
        let snapper = Snapper::new(Some(16.0), &WALL, 5.0);
        assert_eq!(snapper.point(vec2(152.0, -41.0)), (vec2(150.0, -48.0), [Some(150.0), None]));
    }
}
