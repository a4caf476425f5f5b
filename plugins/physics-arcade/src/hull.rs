//! A piece's form, turned by its body's angle. Bodies do not spin, so it seldom changes.

use copra::prelude::*;
use copra::standard::physics::backend::Geometry;

use crate::bounds::Bounds;

/// Which overlap test suits a hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    UprightBox,
    Circle,
    #[default]
    Convex,
}

/// All that lies within `radius` of a convex outline, measured from the body's origin.
#[derive(Clone, Debug, Default)]
pub struct Hull {
    pub form: Form,
    pub points: Vec<Vec2>,
    pub radius: f32,
    /// Each face's outward normal, and how far along it the face is.
    pub faces: Vec<(Vec2, f32)>,
    pub bounds: Bounds,
    /// Its least width; infinite for a segment, which has no inside to be measured against.
    pub thickness: f32,
}

/// An angle as a unit vector. A quarter turn is exact, so that it leaves a box upright.
pub fn rotation(angle: f32) -> Vec2 {
    let turn = Vec2::from_angle(angle);
    if turn.abs().min_element() < 1e-6 { turn.round() } else { turn }
}

impl Hull {
    pub fn new(geometry: &Geometry, rotation: Vec2) -> Self {
        let mut hull = Self::default();
        hull.set(geometry, rotation);
        hull
    }

    pub fn set(&mut self, geometry: &Geometry, rotation: Vec2) {
        let upright = rotation.x == 0.0 || rotation.y == 0.0;
        let mut outline = |points: &[Vec2], radius, form| {
            self.points.clear();
            self.points.extend(points.iter().map(|&point| rotation.rotate(point)));
            (self.radius, self.form) = (radius, form);
        };
        match *geometry {
            Geometry::Box { center, half_size } => {
                let form = if upright { Form::UprightBox } else { Form::Convex };
                outline(&Rect::from_center(center, 2.0 * half_size).corners(), 0.0, form);
            }
            Geometry::Circle { center, radius } => outline(&[center], radius, Form::Circle),
            Geometry::Capsule { from, to, radius } => outline(&[from, to], radius, Form::Convex),
            Geometry::Segment { from, to, .. } => outline(&[from, to], 0.0, Form::Convex),
            Geometry::Polygon { ref points } => outline(points, 0.0, Form::Convex),
        }
        let corners = self.points.iter().copied().map(Bounds::at);
        self.bounds = corners.fold(Bounds::EMPTY, Bounds::union).grown(self.radius);
        self.find_faces();
        let widths = self.faces.iter().map(|&(normal, reach)| reach + self.reach(-normal));
        self.thickness = match self.points.len() {
            _ if self.radius > 0.0 => 2.0 * self.radius,
            2 => f32::INFINITY,
            _ => widths.fold(f32::INFINITY, f32::min).max(0.0),
        };
    }

    fn find_faces(&mut self) {
        self.faces.clear();
        for (i, &from) in self.points.iter().enumerate() {
            let to = self.points[(i + 1) % self.points.len()];
            let Some(along) = (to - from).try_normalize() else { continue };
            self.faces.push((-along.perp(), -along.perp().dot(from)));
            // A line's ends count as faces, or nothing would part it from another in line with it.
            if self.points.len() == 2 {
                self.faces.push((along, along.dot(to)));
            }
        }
    }

    /// How far the outline goes in a direction, leaving out the radius.
    pub fn reach(&self, direction: Vec2) -> f32 {
        self.points.iter().map(|point| point.dot(direction)).fold(f32::NEG_INFINITY, f32::max)
    }

    /// The span, along `across`, of the corner or face that leads in a direction.
    pub fn leading_span(&self, direction: Vec2, across: Vec2, tolerance: f32) -> [f32; 2] {
        let least = self.reach(direction) - tolerance;
        let leading = self.points.iter().filter(|point| point.dot(direction) >= least);
        leading.fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], point| {
            [low.min(point.dot(across)), high.max(point.dot(across))]
        })
    }
}
