//! `copra.physics-backend/1`: what a solver does for the physics plugin. Games do not use it.
//!
//! Here angles are radians anticlockwise; lengths are still design units. Every value is finite
//! and valid, and every id names something that exists. The plugin chooses the ids: small numbers
//! that can index a `Vec`, with one series each for worlds, and for a world's bodies, pieces and
//! joints. The id of something removed is used again only after a step.

use glam::Vec2;

use super::{BodyKind, Feature};
use crate::reflect::{Encoder, Item, Schema, Wire};
use crate::{Cx, Properties, Property, Result};

/// A solver. Provide it under the name that `physics.backend` gives.
#[crate::interface(Backend = "copra.physics-backend/1")]
pub trait BackendProvider {
    /// What it cannot do. The plugin refuses those with an error, and never asks for them.
    fn lacks(&mut self, cx: &Cx) -> Result<Vec<Feature>>;

    /// Makes an empty world, whose tolerances suit so many units to the metre.
    fn create_world(&mut self, cx: &Cx, world: u32, units_per_meter: f32) -> Result;

    /// Drops a world and all that is in it.
    fn destroy_world(&mut self, cx: &Cx, world: u32) -> Result;

    /// Makes changes, in order. Queries see them at once.
    fn apply(&mut self, cx: &Cx, world: u32, changes: &[Change]) -> Result;

    /// Advances a world. It lists each body that moved, woke or fell asleep; each pair of pieces
    /// that began or ceased to touch; and each joint that bore more than its `break_force`.
    fn step(
        &mut self,
        cx: &Cx,
        step: Step,
        motions: &mut Vec<Motion>,
        touches: &mut Vec<PieceContact>,
        overloaded: &mut Vec<u32>,
    ) -> Result;

    /// Lists, in any repeatable order, every piece that the line enters, sensors included. A piece
    /// that holds `from` is left out.
    fn cast_ray(
        &mut self,
        cx: &Cx,
        world: u32,
        from: Vec2,
        to: Vec2,
        hits: &mut Vec<PieceHit>,
    ) -> Result;

    /// Lists, once each, at least every piece that touches the upright box between two corners,
    /// sensors included. The plugin makes the exact tests.
    fn pieces_near(
        &mut self,
        cx: &Cx,
        world: u32,
        min: Vec2,
        max: Vec2,
        pieces: &mut Vec<u32>,
    ) -> Result;
}

/// One advance of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Properties)]
pub struct Step {
    /// Which world.
    pub world: u32,
    /// By how many seconds; more than 0.
    pub dt: f32,
    /// The acceleration of free fall. A change wakes every body.
    pub gravity: Vec2,
}

/// A change to a world. Each but `Sleep` wakes the bodies that it concerns, and those that rest on
/// whatever it moves or removes.
#[derive(Clone, Debug, PartialEq, Property)]
#[allow(missing_docs)] // Each variant explains its fields.
pub enum Change {
    /// Adds a body at rest, with its origin at `position`.
    AddBody { id: u32, position: Vec2, angle: f32, body: BodySpec },
    /// Changes a body's settings. It keeps its pose, and unless it becomes static its velocity.
    SetBody { id: u32, body: BodySpec },
    /// Removes a body, whose pieces and joints have been removed.
    RemoveBody { id: u32 },
    /// Teleports a body of any kind. It keeps its velocity.
    Place { id: u32, position: Vec2, angle: f32 },
    /// Sets the velocity of the centre of mass of a dynamic or kinematic body.
    SetVelocity { id: u32, velocity: Vec2, spin: f32 },
    /// Pushes a dynamic body at its centre of mass, for the next step only. At most one a step.
    Push { id: u32, force: Vec2, torque: f32 },
    /// Puts a dynamic body to sleep.
    Sleep { id: u32 },
    /// Adds a piece to its body.
    AddPiece { id: u32, piece: Piece },
    /// Removes a piece. The plugin ends its touches, so the backend need not report them.
    RemovePiece { id: u32 },
    /// Adds a joint, or replaces the one with this id.
    SetJoint { id: u32, joint: JointSpec },
    /// Removes a joint.
    RemoveJoint { id: u32 },
}

/// A body's settings. The plugin works out its mass, so pieces add none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Properties)]
pub struct BodySpec {
    /// What moves it. A kinematic body goes exactly by its velocity, turning about its origin.
    pub kind: BodyKind,
    /// More than 0. Only a dynamic body uses it.
    pub mass: f32,
    /// The centre of mass in the body's space; zero unless it is dynamic.
    pub center: Vec2,
    /// The moment of inertia about `center`; more than 0.
    pub inertia: f32,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// Each step divides its velocity by 1 + dt times this.
    pub linear_damping: f32,
    /// The same for its spin.
    pub angular_damping: f32,
    /// Whether nothing may turn it.
    pub fixed_rotation: bool,
    /// Whether it must never pass through a piece, even one that moves.
    pub bullet: bool,
    /// Whether it may fall asleep.
    pub can_sleep: bool,
}

/// A convex part of a collider. Two pieces meet if they are on different bodies, each is in a layer
/// of the other's mask, and one body is dynamic; if either is a sensor, kinematic is enough.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
pub struct Piece {
    /// The body that it is on.
    pub body: u32,
    /// Its form, in the body's space.
    pub geometry: Geometry,
    /// A pair has the square root of the product.
    pub friction: f32,
    /// A pair has the greater.
    pub restitution: f32,
    /// Whether it only reports overlaps.
    pub sensor: bool,
    /// A unit vector in the body's space. The piece stops only what arrives from that side, with a
    /// normal within 45 degrees of it; anything else passes until the two have parted.
    pub one_way: Option<Vec2>,
    /// The layers that it is in.
    pub layers: u32,
    /// The layers that it meets.
    pub mask: u32,
}

/// The form of a piece.
#[derive(Clone, Debug, PartialEq, Property)]
#[allow(missing_docs)] // Each variant explains its fields.
pub enum Geometry {
    /// A rectangle that is upright in the body's space.
    Box { center: Vec2, half_size: Vec2 },
    /// A disc.
    Circle { center: Vec2, radius: f32 },
    /// All that is within `radius` of a line.
    Capsule { from: Vec2, to: Vec2, radius: f32 },
    /// A strictly convex polygon of three or more points, anticlockwise.
    Polygon { points: Vec<Vec2> },
    /// A line, solid from both sides. In a chain, `before` and `after` are the far ends of its
    /// neighbours: see [`Geometry::admits`].
    Segment { from: Vec2, to: Vec2, before: Option<Vec2>, after: Option<Vec2> },
}

impl Default for Geometry {
    fn default() -> Self {
        Self::Circle { center: Vec2::ZERO, radius: 1.0 }
    }
}

impl Geometry {
    /// Whether a contact counts, given its unit normal out of this piece in the body's space. One
    /// that leans past a segment's end and over its neighbour does not: it would catch on the join.
    pub fn admits(&self, normal: Vec2) -> bool {
        const SLACK: f32 = 0.02;
        let Self::Segment { from, to, before, after } = *self else {
            return true;
        };
        let lean = normal.dot((to - from).normalize_or_zero());
        let (end, next) = if lean > 0.0 { (to, after) } else { (from, before) };
        lean.abs() <= SLACK
            || next.is_none_or(|next| normal.dot((next - end).normalize_or_zero()) <= SLACK)
    }
}

/// A joint between two different bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Properties)]
pub struct JointSpec {
    /// The first body, which is static for a joint to the scene, and the second.
    pub bodies: [u32; 2],
    /// The anchor on each, in its own space.
    pub anchors: [Vec2; 2],
    /// What it holds.
    pub constraint: Constraint,
    /// The force above which `step` lists it. The plugin then removes it.
    pub break_force: Option<f32>,
    /// Whether the two bodies may collide.
    pub collide: bool,
}

/// What a joint holds. An angle is the second body's less the first's.
#[derive(Clone, Copy, Debug, PartialEq, Property)]
#[allow(missing_docs)] // Each variant explains its fields.
pub enum Constraint {
    /// The anchors coincide, and the angle less `rest_angle` stays within any `limits`.
    Pin { rest_angle: f32, limits: Option<[f32; 2]> },
    /// The anchors stay from `min` to `max` apart. The two may be equal.
    Distance { min: f32, max: f32 },
    /// The second anchor stays on the line from the first anchor to `end`, on the first body.
    Groove { end: Vec2 },
    /// The anchors attract by `stiffness` (distance - `length`) + `damping` (speed of parting).
    Spring { length: f32, stiffness: f32, damping: f32 },
    /// The anchors coincide, and the angle is `rest_angle`.
    Weld { rest_angle: f32 },
    /// The angle grows by `speed` a second, as far as any `max_torque` allows.
    Motor { speed: f32, max_torque: Option<f32> },
}

impl Default for Constraint {
    fn default() -> Self {
        Self::Weld { rest_angle: 0.0 }
    }
}

/// Where a piece was struck by a ray.
#[derive(Clone, Copy, Debug, Default, PartialEq, Properties)]
pub struct PieceHit {
    /// Which.
    pub piece: u32,
    /// How far along the ray, from 0 to 1.
    pub fraction: f32,
    /// The unit normal out of the piece, in the world's space.
    pub normal: Vec2,
}

/// A body's state after a step. It crosses as 32 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Which.
    pub body: u32,
    /// Where its origin is.
    pub position: Vec2,
    /// Its angle, wrapped or not.
    pub angle: f32,
    /// The velocity of its centre of mass.
    pub velocity: Vec2,
    /// Its angular velocity.
    pub spin: f32,
    /// Whether it is now asleep.
    pub asleep: bool,
}

/// Two pieces that began or ceased to touch. It crosses as 32 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PieceContact {
    /// Which, in either order.
    pub pieces: [u32; 2],
    /// Whether they began. The other fields matter only then, and only if neither is a sensor.
    pub began: bool,
    /// Where, in the world's space.
    pub point: Vec2,
    /// The unit normal from the first piece to the second, in the world's space.
    pub normal: Vec2,
    /// The momentum exchanged along the normal in this step.
    pub impulse: f32,
}

/// Implements [`Property`] as the bytes of eight words, for what crosses in bulk.
macro_rules! packed {
    ($type:ty, |$this:ident| $pack:expr, |$words:pat_param| $unpack:expr) => {
        impl Property for $type {
            fn schema() -> Schema {
                Schema::Bytes
            }

            #[inline]
            fn encode(&self, out: &mut Encoder<'_>) {
                let $this = self;
                let words: [u32; 8] = $pack;
                out.bytes(bytemuck::bytes_of(&words));
            }

            #[inline]
            fn decode(value: Wire<'_>) -> Result<Self> {
                match value.item()? {
                    Item::Bytes(bytes) if bytes.len() == 32 => {
                        let $words: [u32; 8] = bytemuck::pod_read_unaligned(bytes);
                        Ok($unpack)
                    }
                    _ => Err(value.mismatch("32 bytes")),
                }
            }
        }
    };
}

#[inline]
fn point(x: u32, y: u32) -> Vec2 {
    Vec2::new(f32::from_bits(x), f32::from_bits(y))
}

packed!(
    Motion,
    |this| {
        let Motion { body, position, angle, velocity, spin, asleep } = *this;
        let (x, y) = (position.x.to_bits(), position.y.to_bits());
        let (vx, vy) = (velocity.x.to_bits(), velocity.y.to_bits());
        [body, x, y, angle.to_bits(), vx, vy, spin.to_bits(), asleep.into()]
    },
    |[body, x, y, angle, vx, vy, spin, asleep]| Motion {
        body,
        position: point(x, y),
        angle: f32::from_bits(angle),
        velocity: point(vx, vy),
        spin: f32::from_bits(spin),
        asleep: asleep != 0,
    }
);

packed!(
    PieceContact,
    |this| {
        let PieceContact { pieces: [first, second], began, point, normal, impulse } = *this;
        let (x, y) = (point.x.to_bits(), point.y.to_bits());
        let (nx, ny) = (normal.x.to_bits(), normal.y.to_bits());
        [first, second, began.into(), x, y, nx, ny, impulse.to_bits()]
    },
    |[first, second, began, x, y, nx, ny, impulse]| PieceContact {
        pieces: [first, second],
        began: began != 0,
        point: point(x, y),
        normal: point(nx, ny),
        impulse: f32::from_bits(impulse),
    }
);
