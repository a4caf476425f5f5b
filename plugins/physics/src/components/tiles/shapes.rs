//! Collision shapes of tiles and objects, as polygons and lines.

use copra::prelude::*;
use copra::standard::tilemap::{MapObject, ObjectShape};

use crate::check;
use crate::geometry::{bounds, forms, outline};

#[derive(Default)]
pub struct Shapes {
    pub polygons: Vec<Vec<Vec2>>,
    pub lines: Vec<Vec<Vec2>>,
}

impl Shapes {
    /// The shapes of one tile or object. For `ledges` they become outlines, whose tops are those.
    pub fn new(shapes: impl IntoIterator<Item = ObjectShape>, ledges: bool) -> Result<Self> {
        let mut all = Self::default();
        shapes.into_iter().for_each(|shape| all.add(shape));
        all.check()?;
        if ledges {
            all.polygons = outline::merge(&all.polygons);
        }
        Ok(all)
    }

    /// An object's shape, or if it is a tile that has collision shapes, those.
    pub fn of_object(object: MapObject, ledges: bool) -> Result<Self> {
        let of_tile = Self::new(object.tile_shapes, ledges)?;
        if of_tile.count() > 0 { Ok(of_tile) } else { Self::new([object.shape], ledges) }
    }

    fn add(&mut self, shape: ObjectShape) {
        let placed = |center, size, rotation: f32, unit: &mut dyn Iterator<Item = Vec2>| {
            let place = Affine2::from_scale_angle_translation(size, -rotation.to_radians(), center);
            unit.map(|point| place.transform_point2(point)).collect()
        };
        match shape {
            ObjectShape::Rectangle { center, size, rotation } => {
                let corners = Rect::from_center(Vec2::ZERO, Vec2::ONE).corners();
                self.polygons.push(placed(center, size, rotation, &mut corners.into_iter()));
            }
            ObjectShape::Ellipse { center, size, rotation } => {
                let mut circle = forms::circle_outline(Vec2::ZERO, 0.5);
                self.polygons.push(placed(center, size, rotation, &mut circle));
            }
            ObjectShape::Polygon { points } if !points.is_empty() => self.polygons.push(points),
            ObjectShape::Polyline { points } if !points.is_empty() => self.lines.push(points),
            _ => {}
        }
    }

    pub fn add_shifted(&mut self, other: &Self, by: Vec2) {
        let shifted = |points: &Vec<Vec2>| points.iter().map(|point| point + by).collect();
        self.polygons.extend(other.polygons.iter().map(shifted));
        self.lines.extend(other.lines.iter().map(shifted));
    }

    pub fn count(&self) -> usize {
        self.polygons.len() + self.lines.len()
    }

    fn points(&self) -> impl Iterator<Item = Vec2> {
        self.polygons.iter().chain(&self.lines).flatten().copied()
    }

    /// How far they reach from the origin.
    pub fn reach(&self) -> Vec2 {
        self.points().map(Vec2::abs).fold(Vec2::ZERO, Vec2::max)
    }

    /// Whether they are just the rectangle of this size about the origin.
    pub fn are_rectangle(&self, size: Vec2) -> bool {
        let ([corners], []) = (&self.polygons[..], &self.lines[..]) else { return false };
        let [min, max] = bounds(corners);
        let area = crate::geometry::polygon::signed_area(corners).abs();
        min.abs_diff_eq(-size / 2.0, 1e-3)
            && max.abs_diff_eq(size / 2.0, 1e-3)
            && area >= size.element_product() * (1.0 - 1e-5)
    }

    pub fn check(&self) -> Result {
        self.points().try_for_each(|point| check::point("a corner of a shape in the map", point))
    }
}
