//! A convex part of a body.

use std::f32::consts::FRAC_1_SQRT_2;

use copra::prelude::*;
use copra::standard::physics::Region;
use copra::standard::physics::backend::{self, Geometry};

use super::NEAR;
use crate::bounds::Bounds;
use crate::hull::Hull;

pub struct Piece {
    pub spec: backend::Piece,
    pub hull: Hull,
    /// The world's graze, or less for a piece so thin that a graze would be much of it.
    pub graze: f32,
    /// What rays are cast against, in the body's space.
    pub targets: Vec<Region>,
    /// The side from which it is solid, in the world's space.
    one_way: Option<Vec2>,
}

impl Piece {
    pub fn new(spec: &backend::Piece, rotation: Vec2, graze: f32) -> Self {
        let hull = Hull::new(&spec.geometry, rotation);
        Self {
            spec: spec.clone(),
            graze: graze.min(hull.thickness / 16.0),
            hull,
            targets: targets(&spec.geometry),
            one_way: spec.one_way.map(|side| rotation.rotate(side)),
        }
    }

    pub fn turn(&mut self, rotation: Vec2) {
        self.hull.set(&self.spec.geometry, rotation);
        self.one_way = self.spec.one_way.map(|side| rotation.rotate(side));
    }

    /// Where other pieces are near it, when its body is at a position.
    pub fn surroundings(&self, position: Vec2) -> Bounds {
        self.hull.bounds.grown(NEAR * self.graze).shifted(position)
    }

    /// Whether the two are on different bodies, and their filters let them meet.
    pub fn notices(&self, other: &Self) -> bool {
        let (own, other) = (&self.spec, &other.spec);
        own.body != other.body && own.layers & other.mask != 0 && other.layers & own.mask != 0
    }

    /// Whether one-way sides let it stop another that lies along a normal from it.
    pub fn stops(&self, other: &Self, normal: Vec2) -> bool {
        let faces = |side: Option<Vec2>, normal: Vec2| {
            side.is_none_or(|side| side.dot(normal) >= FRAC_1_SQRT_2 - 1e-4)
        };
        faces(self.one_way, normal) && faces(other.one_way, -normal)
    }
}

fn targets(geometry: &Geometry) -> Vec<Region> {
    match *geometry {
        Geometry::Box { center, half_size } => {
            vec![Region::rect(Rect::from_center(center, 2.0 * half_size))]
        }
        Geometry::Circle { center, radius } => vec![Region::circle(center, radius)],
        Geometry::Capsule { from, to, radius } => {
            let side = (to - from).normalize_or_zero().perp() * radius;
            let middle = Region::polygon([from - side, to - side, to + side, from + side]);
            vec![Region::circle(from, radius), Region::circle(to, radius), middle]
        }
        Geometry::Polygon { ref points } => vec![Region::polygon(points.as_slice())],
        Geometry::Segment { from, to, .. } => vec![Region::polygon([from, to])],
    }
}
