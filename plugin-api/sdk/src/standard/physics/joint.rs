//! Joints.

use glam::Vec2;

use crate::{Node, Properties, Property};

/// What a joint holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum JointKind {
    /// The anchors stay together and the bodies turn about them, within any `limits`.
    #[default]
    Pin,
    /// The anchors stay `length` apart.
    Distance,
    /// The anchors stay between `min_length` and `length` apart: a rope, or a slide limit.
    Rope,
    /// The anchor slides along the other's `groove`, and turns freely.
    Groove,
    /// The anchors are drawn to `length` apart, by `stiffness` and against `damping`.
    Spring,
    /// The bodies move as one.
    Weld,
    /// The body turns at `speed` against the other, with at most `max_torque`.
    Motor,
}

/// Joins its node's body to another, or to the scene. A node may have several: a sprung, driven
/// wheel is a groove, a spring and a motor.
#[crate::handle(Joint = "joint")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct JointDef {
    /// What it holds.
    pub kind: JointKind,
    /// The other body's node. Left out, it is the scene.
    #[property(gizmo(link, center = "anchor"))]
    pub other: Node,
    /// Where it holds this body, from the node's position.
    #[property(gizmo(point))]
    pub anchor: Vec2,
    /// Where it holds the other, from that node's position or the scene's origin. Left out, it is
    /// the other's position for a distance, rope or spring, and otherwise where `anchor` lies.
    #[property(gizmo(point, node = "other"))]
    pub other_anchor: Option<Vec2>,
    /// The length of a distance, rope or spring. Left out, it is that at the start.
    #[property(gizmo(radius, center = "anchor", when("kind", "distance", "rope", "spring")))]
    pub length: Option<f32>,
    /// The least length of a rope.
    #[property(gizmo(radius, center = "anchor", when("kind", "rope")))]
    pub min_length: f32,
    /// The two ends of a groove, from the other's position or the scene's origin.
    #[property(gizmo(polyline, node = "other", when("kind", "groove")))]
    pub groove: [Vec2; 2],
    /// The least and greatest turn of a pin from its start, in degrees clockwise within ±180.
    pub limits: Option<[f32; 2]>,
    /// A spring's force for each unit of stretch.
    pub stiffness: f32,
    /// A spring's force for each unit a second of stretching.
    pub damping: f32,
    /// A motor's degrees clockwise a second.
    pub speed: f32,
    /// The most torque that a motor has. Left out, there is no limit.
    pub max_torque: Option<f32>,
    /// A force above which the joint is removed and `joint_broke` is sent.
    pub break_force: Option<f32>,
    /// Lets the two bodies collide with each other.
    pub collide: bool,
}

impl Joint {
    /// A joint to another body's node, or with [`Node::NONE`] to the scene.
    pub fn to(other: Node, kind: JointKind) -> JointDef {
        JointDef::default().other(other).kind(kind)
    }
}
