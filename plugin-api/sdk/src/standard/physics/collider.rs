//! What touches: colliders.

use glam::Vec2;

use crate::{Properties, Property};

/// The form of a collider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum ColliderShape {
    /// A rectangle of `size`.
    #[default]
    Box,
    /// A disc of `radius`.
    Circle,
    /// A rectangle of `size` whose shorter sides are half circles.
    Capsule,
    /// The inside of `points`, convex or not, whose edges do not cross.
    Polygon,
    /// The line between two `points`.
    Segment,
    /// Lines through `points`, whose joins nothing catches on.
    Chain,
}

/// A shape that collides, centred on its node's position and scaled with the node. It belongs to
/// the body on its node or on the nearest ancestor; with none, it is static.
#[crate::handle(Collider = "collider")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ColliderDef {
    /// Its form.
    pub shape: ColliderShape,
    /// The width and height of a box or a capsule.
    #[property(soft_min = 0, gizmo(box, center = "offset", when("shape", "box")))]
    #[property(gizmo(capsule, center = "offset", when("shape", "capsule")))]
    pub size: Vec2,
    /// The radius of a circle.
    #[property(soft_min = 0, gizmo(radius, center = "offset", when("shape", "circle")))]
    pub radius: f32,
    /// The corners of a polygon, segment or chain, from the node's position.
    #[property(gizmo(polygon, center = "offset", when("shape", "polygon")))]
    #[property(gizmo(polyline, center = "offset", when("shape", "segment")))]
    #[property(gizmo(polyline, center = "offset", closed = "closed", when("shape", "chain")))]
    pub points: Vec<Vec2>,
    /// Joins a chain's last point to its first.
    pub closed: bool,
    /// Moves it away from the node's position.
    #[property(gizmo(point))]
    pub offset: Vec2,
    /// Mass for each square unit.
    #[property(default = 1.0, soft_min = 0)]
    pub density: f32,
    /// Grip. A pair has the square root of the product of its two values.
    #[property(default = 0.6, soft_min = 0, soft_max = 1)]
    pub friction: f32,
    /// The share of speed that a bounce keeps. A pair has the greater of its two values.
    #[property(soft_min = 0, soft_max = 1)]
    pub restitution: f32,
    /// Makes it report overlaps instead of colliding. A sensor has no mass.
    pub sensor: bool,
    /// Makes it stop only what lands on its top.
    pub one_way: bool,
    /// The layers that it is in, one bit for each.
    #[property(default = 1)]
    pub layers: u32,
    /// The layers that it meets. Two colliders meet if each is in a layer of the other's mask.
    #[property(default = u32::MAX)]
    pub mask: u32,
}

impl Collider {
    /// A box.
    pub fn rect(width: f32, height: f32) -> ColliderDef {
        ColliderDef::default().size([width, height])
    }

    /// A circle.
    pub fn circle(radius: f32) -> ColliderDef {
        ColliderDef::default().shape(ColliderShape::Circle).radius(radius)
    }

    /// A capsule that fits a box.
    pub fn capsule(width: f32, height: f32) -> ColliderDef {
        Self::rect(width, height).shape(ColliderShape::Capsule)
    }

    /// A polygon, convex or not.
    pub fn polygon(points: impl Into<Vec<Vec2>>) -> ColliderDef {
        ColliderDef::default().shape(ColliderShape::Polygon).points(points)
    }

    /// A line.
    pub fn segment(from: Vec2, to: Vec2) -> ColliderDef {
        ColliderDef::default().shape(ColliderShape::Segment).points([from, to])
    }

    /// Lines through some points.
    pub fn chain(points: impl Into<Vec<Vec2>>) -> ColliderDef {
        ColliderDef::default().shape(ColliderShape::Chain).points(points)
    }
}

/// Makes a layer of the `tilemap` on its node solid. Shapes that adjoin are merged into one
/// outline, so nothing catches on a seam.
#[crate::handle(TileCollider = "tile_collider")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct TileColliderDef {
    /// The name of a tile layer or an object layer. Left out, it is every tile layer.
    pub from_layer: String,
    /// Makes a tile without collision shapes of its own fill its cell, instead of being empty.
    pub fill: bool,
    /// Grip, as for a `collider`.
    #[property(default = 0.6, soft_min = 0, soft_max = 1)]
    pub friction: f32,
    /// Bounce, as for a `collider`.
    #[property(soft_min = 0, soft_max = 1)]
    pub restitution: f32,
    /// Makes it report overlaps instead of colliding.
    pub sensor: bool,
    /// Makes it stop only what lands on its top.
    pub one_way: bool,
    /// The collision layers that it is in, one bit for each.
    #[property(default = 1)]
    pub layers: u32,
    /// The collision layers that it meets.
    #[property(default = u32::MAX)]
    pub mask: u32,
}

impl TileCollider {
    /// The collision shapes of one layer's tiles, or its objects.
    pub fn of_layer(name: impl AsRef<str>) -> TileColliderDef {
        TileColliderDef::default().from_layer(name.as_ref())
    }
}
