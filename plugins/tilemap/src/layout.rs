//! Where cells lie and in what order they are drawn, as in Tiled's renderers.

use copra::glam::{BVec2, IVec2, Mat2, ivec2};
use copra::prelude::*;
use copra::standard::tilemap::Orientation;

use crate::grid::{FARTHEST, Span};

#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub orientation: Orientation,
    /// The size of a cell's box.
    pub cell: Vec2,
    /// The map's rows, which say where an isometric map's top corner is.
    pub rows: u32,
    /// Whether columns are shifted, and not rows.
    pub stagger_x: bool,
    /// Whether the even ones are shifted, and not the odd.
    pub stagger_even: bool,
    /// The length of a hexagon's flat side.
    pub side: f32,
    /// Whether an orthogonal map is drawn from the right, and from the bottom.
    pub backwards: BVec2,
}

impl Layout {
    fn is_staggered(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered | Orientation::Hexagonal)
    }

    /// Staggered maps are worked out as if rows were shifted; this turns to and from that.
    fn turned<T>(&self, pair: impl Into<[T; 2]>) -> [T; 2] {
        let [x, y] = pair.into();
        if self.stagger_x { [y, x] } else { [x, y] }
    }

    /// The size of a cell's box. On a staggered map, Tiled rounds each tip down to whole pixels.
    pub fn cell_box(&self) -> Vec2 {
        if !self.is_staggered() {
            return self.cell;
        }
        let sides = Vec2::from(self.turned([0.0, self.side]));
        (((self.cell - sides) / 2.0).trunc() * 2.0 + sides).max(Vec2::splat(2.0))
    }

    /// How far a staggered cell's tip sticks out from its flat sides, and the distance of rows.
    fn tip_and_pitch(&self) -> (f32, f32) {
        let [_, height] = self.turned(self.cell_box());
        let tip = ((height - self.side) / 2.0).trunc();
        (tip, tip + self.side)
    }

    fn is_shifted(&self, row: i32) -> bool {
        (row & 1 == 1) != self.stagger_even
    }

    /// From the coordinates that objects have to pixels.
    pub fn projection(&self) -> Affine2 {
        if self.orientation != Orientation::Isometric {
            return Affine2::IDENTITY;
        }
        let slope = self.cell.x / self.cell.y / 2.0;
        let top = vec2((self.rows as f32 * self.cell.x / 2.0).floor(), 0.0);
        Affine2::from_mat2_translation(Mat2::from_cols(vec2(slope, 0.5), vec2(-slope, 0.5)), top)
    }

    pub fn center(&self, cell: IVec2) -> Vec2 {
        match self.orientation {
            Orientation::Isometric => {
                let (x, y) = cell.as_vec2().into();
                self.projection().translation + vec2(x - y, x + y + 1.0) * self.cell / 2.0
            }
            _ if self.is_staggered() => {
                let ([column, row], [width, _]) = (self.turned(cell), self.turned(self.cell_box()));
                let x = (column as f32 + if self.is_shifted(row) { 0.5 } else { 0.0 }) * width;
                Vec2::from(self.turned([x, row as f32 * self.tip_and_pitch().1]))
                    + self.cell_box() / 2.0
            }
            _ => (cell.as_vec2() + 0.5) * self.cell,
        }
    }

    /// Where a cell's tile is centred. Isometric cells of odd sizes begin between two pixels, and
    /// their tiles would be blurred there.
    pub fn tile_center(&self, cell: IVec2) -> Vec2 {
        let half = self.cell_box() / 2.0;
        (self.center(cell) - half).ceil() + half
    }

    /// The cell that holds a point, or on a staggered map one next to it.
    fn cell_near(&self, point: Vec2) -> IVec2 {
        let cell = match self.orientation {
            Orientation::Isometric => {
                let (x, y) = ((point - self.projection().translation) / self.cell).into();
                vec2(y + x, y - x)
            }
            _ if self.is_staggered() => {
                let [width, _] = self.turned(self.cell_box());
                point / Vec2::from(self.turned([width, self.tip_and_pitch().1]))
            }
            _ => point / self.cell,
        };
        cell.floor().as_ivec2().clamp(IVec2::splat(-2 * FARTHEST), IVec2::splat(2 * FARTHEST))
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let near = self.cell_near(point);
        if !self.is_staggered() {
            return near;
        }
        let ([width, height], (tip, _)) = (self.turned(self.cell_box()), self.tip_and_pitch());
        // Below 1 inside the cell's outline, and above it outside.
        let distance = |&cell: &IVec2| {
            let [x, y] = self.turned((point - self.center(cell)).abs());
            let across = 2.0 * x / width;
            across.max(2.0 * (y + tip * across) / height)
        };
        let around = Span { min: near - 1, max: near + 1 }.cells();
        around.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(near)
    }

    /// Holds every cell whose middle lies in `area`.
    pub fn cells_around(&self, area: Rect) -> Span {
        let [a, b, c, d] = area.corners().map(|corner| self.cell_near(corner));
        Span { min: a.min(b).min(c).min(d) - 2, max: a.max(b).max(c).max(d) + 2 }
    }

    /// The box of a rectangle of cells.
    pub fn hull(&self, span: Span) -> Rect {
        let (size, half) = (span.size().as_vec2(), self.cell_box() / 2.0);
        let mut origin = self.center(span.min) - half;
        match self.orientation {
            Orientation::Isometric => {
                origin.x = self.center(ivec2(span.min.x, span.max.y - 1)).x - half.x;
                Rect { origin: origin.floor(), size: (size.element_sum() * half).floor() }
            }
            _ if self.is_staggered() => {
                let ([columns, rows], [half_width, _]) = (self.turned(size), self.turned(half));
                let (tip, pitch) = self.tip_and_pitch();
                let shift = if rows > 1.0 { half_width } else { 0.0 };
                if self.is_shifted(self.turned(span.min)[1]) {
                    origin -= Vec2::from(self.turned([shift, 0.0]));
                }
                let size = self.turned([2.0 * columns * half_width + shift, rows * pitch + tip]);
                Rect { origin, size: size.into() }
            }
            _ => Rect { origin, size: size * self.cell },
        }
    }

    /// Sorts cells from back to front.
    pub fn depth(&self, cell: IVec2) -> [i32; 2] {
        match self.orientation {
            Orientation::Isometric => [cell.x + cell.y, cell.x],
            _ if !self.is_staggered() => {
                let cell = IVec2::select(self.backwards, -cell, cell);
                [cell.y, cell.x]
            }
            _ if self.stagger_x => [2 * cell.y + i32::from(self.is_shifted(cell.x)), cell.x],
            _ => [cell.y, cell.x],
        }
    }

    /// A cell's corners from its middle, anticlockwise if y points up.
    pub fn outline(&self) -> Vec<Vec2> {
        if self.orientation == Orientation::Orthogonal {
            return Rect::from_center(Vec2::ZERO, self.cell).corners().into();
        }
        let ([x, y], side) = (self.turned(self.cell_box() / 2.0), self.side / 2.0);
        let corners = [[x, -side], [x, side], [0.0, y], [-x, side], [-x, -side], [0.0, -y]];
        let mut corners = Vec::from(corners.map(|corner| Vec2::from(self.turned(corner))));
        corners.dedup();
        if self.stagger_x {
            corners.reverse();
        }
        corners
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layouts() -> impl Iterator<Item = Layout> {
        use Orientation::*;
        let kinds = [(Orthogonal, 0.0), (Isometric, 0.0), (Staggered, 0.0), (Hexagonal, 12.0)];
        kinds.into_iter().flat_map(|(orientation, side)| {
            (0..4).map(move |bits| Layout {
                orientation,
                cell: vec2(40.0, 24.0),
                rows: 7,
                stagger_x: bits & 1 == 1,
                stagger_even: bits & 2 == 2,
                side,
                backwards: BVec2::FALSE,
            })
        })
    }

    const SOME: Span = Span { min: ivec2(-3, -3), max: ivec2(4, 5) };

    #[test]
    fn a_point_just_inside_any_corner_is_in_its_cell() {
        for layout in layouts() {
            for cell in SOME.cells() {
                for corner in layout.outline() {
                    let point = layout.center(cell) + 0.95 * corner;
                    assert_eq!(layout.cell_at(point), cell, "{layout:?} at {corner}");
                }
            }
        }
    }

    #[test]
    fn hexagons_of_odd_sizes_lie_a_tip_and_a_side_apart() {
        for (length, side, pitch, whole) in
            [(27.0, 13.0, 20.0, 27.0), (27.0, 12.0, 19.0, 26.0), (28.0, 13.0, 20.0, 27.0)]
        {
            let (orientation, cell) = (Orientation::Hexagonal, Vec2::splat(length));
            let rows = Layout { orientation, cell, side, ..Layout::default() };
            let columns = Layout { stagger_x: true, ..rows };
            assert_eq!(rows.center(IVec2::Y).y - rows.center(IVec2::ZERO).y, pitch);
            assert_eq!(columns.center(IVec2::X).x - columns.center(IVec2::ZERO).x, pitch);
            assert_eq!([rows.cell_box().y, columns.cell_box().x], [whole; 2]);
        }
    }

    #[test]
    fn outlines_run_anticlockwise() {
        for layout in layouts() {
            assert!(layout.outline().windows(2).all(|pair| pair[0].perp_dot(pair[1]) > 0.0));
        }
    }

    #[test]
    fn the_hull_is_that_of_the_cells() {
        for layout in layouts() {
            let centers = || SOME.cells().map(|cell| layout.center(cell));
            let min = centers().fold(Vec2::MAX, Vec2::min) - layout.cell / 2.0;
            let max = centers().fold(Vec2::MIN, Vec2::max) + layout.cell / 2.0;
            assert_eq!(layout.hull(SOME), Rect::from_corners(min, max), "{layout:?}");
        }
    }

    #[test]
    fn the_cells_around_a_middle_include_its_cell() {
        for layout in layouts() {
            for cell in SOME.cells() {
                let around =
                    layout.cells_around(Rect::from_center(layout.center(cell), Vec2::ZERO));
                assert!(around.holds(Span { min: cell, max: cell + 1 }), "{layout:?}");
            }
        }
    }
}
