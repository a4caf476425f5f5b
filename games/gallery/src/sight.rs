//! Line of sight: the polygon of all that can be seen from a point.

use copra::prelude::*;
use copra::standard::shapes::{Draw, Shape};
use copra::standard::tilemap::{ObjectShape, Tilemap};

/// Radians to either side of a corner at which rays are cast, so that one slips past it.
const GRAZE: f32 = 0.0005;

/// Keeps the `draw` on its node in the shape of what an eye sees among a map's `walls` objects,
/// which are upright rectangles. The eye, the map and this node share one space.
#[derive(Default, Properties)]
pub struct Sight {
    /// The node that looks.
    #[property(required)]
    eye: Node,
    /// The node with the tile map.
    #[property(required)]
    map: Node,
    /// The ends of each side of each wall.
    #[property(hidden)]
    sides: Vec<[Vec2; 2]>,
    #[property(skip)]
    angles: Vec<f32>,
    #[property(skip)]
    corners: Vec<Vec2>,
}

/// Where a ray first meets a side.
fn cast(sides: &[[Vec2; 2]], eye: Vec2, direction: Vec2) -> Option<Vec2> {
    let distances = sides.iter().filter_map(|&[from, to]| {
        let (side, gap) = (to - from, from - eye);
        let distance = gap.perp_dot(side) / direction.perp_dot(side);
        let along = gap.perp_dot(direction) / direction.perp_dot(side);
        (distance > 0.0 && (0.0..=1.0).contains(&along)).then_some(distance)
    });
    distances.min_by(f32::total_cmp).map(|distance| eye + distance * direction)
}

impl Component for Sight {
    const TYPE: &'static str = "sight";

    fn start(&mut self, cx: &Cx) -> Result {
        for wall in self.map.component::<Tilemap>(cx)?.objects(cx, "walls")? {
            if let ObjectShape::Rectangle { center, size, .. } = wall.shape {
                let [a, b, c, d] = Rect::from_center(center, size).corners();
                self.sides.extend([[a, b], [b, c], [c, d], [d, a]]);
            }
        }
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        let eye = self.eye.position(cx)?;
        let to_corners = self.sides.iter().map(|&[corner, _]| (corner - eye).to_angle());
        self.angles.clear();
        self.angles.extend(to_corners.flat_map(|angle| [angle - GRAZE, angle + GRAZE]));
        self.angles.sort_unstable_by(f32::total_cmp);
        let rays = self.angles.iter().map(|&angle| Vec2::from_angle(angle));
        self.corners.clear();
        self.corners.extend(rays.filter_map(|ray| cast(&self.sides, eye, ray)));

        // The shape only borrows the list's memory, so that a frame allocates nothing here.
        let shapes = [Shape::polygon(std::mem::take(&mut self.corners)).into()];
        cx.node().component::<Draw>(cx)?.replace(cx, &shapes)?;
        if let [Shape::Polygon(polygon)] = shapes {
            self.corners = polygon.points;
        }
        Ok(())
    }
}
