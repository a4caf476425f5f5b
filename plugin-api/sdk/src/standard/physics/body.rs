//! What moves: bodies and characters.

use glam::Vec2;

use crate::{Cx, Node, Properties, Property, Result};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, forces, contacts and joints.
    #[default]
    Dynamic,
    /// Nothing.
    Static,
    /// Its `velocity`, or while that is zero whatever moves its node, such as actions. It carries
    /// and pushes dynamic bodies, and nothing stops it.
    Kinematic,
}

/// Makes its node a rigid body, shaped by the colliders on the node and its descendants. Setting
/// the node's position or rotation teleports it.
#[crate::handle(Body = "body")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct BodyDef {
    /// What moves it.
    pub kind: BodyKind,
    /// The velocity of its centre of mass, in units a second.
    pub velocity: Vec2,
    /// Degrees clockwise a second.
    pub angular_velocity: f32,
    /// Its mass, if not the sum of each solid collider's density times its area.
    pub mass: Option<f32>,
    /// Multiplies gravity.
    #[property(default = 1.0)]
    pub gravity_scale: f32,
    /// Keeps contacts, joints and forces from turning it.
    pub fixed_rotation: bool,
    /// Keeps it from passing through moving bodies and other bullets, however fast they go.
    pub bullet: bool,
    /// Drag: left alone, its velocity falls as exp(-`linear_damping` t).
    #[property(soft_min = 0)]
    pub linear_damping: f32,
    /// The same for its angular velocity.
    #[property(soft_min = 0)]
    pub angular_damping: f32,
    /// A steady force on its centre of mass.
    pub force: Vec2,
    /// A steady clockwise torque.
    pub torque: f32,
    /// Lets it fall asleep at rest, when it costs almost nothing.
    #[property(default = true)]
    pub can_sleep: bool,
    /// Whether it is asleep. A touch or a change wakes it.
    pub sleeping: bool,
}

impl Body {
    /// A body that gravity, forces and contacts move.
    pub fn dynamic() -> BodyDef {
        BodyDef::default()
    }

    /// A static body. A collider without a body is one already.
    pub fn fixed() -> BodyDef {
        BodyDef::default().kind(BodyKind::Static)
    }

    /// A body that its velocity or its node's actions move.
    pub fn kinematic() -> BodyDef {
        BodyDef::default().kind(BodyKind::Kinematic)
    }

    /// Changes its velocity at once, by `impulse` over its mass.
    #[track_caller]
    pub fn apply_impulse(self, cx: &Cx, impulse: impl Into<Vec2>) -> Result {
        cx.physics()?.apply_impulse(cx, self, impulse.into(), None, 0.0)
    }

    /// Strikes it at a point of the scene, which also turns it.
    #[track_caller]
    pub fn apply_impulse_at(self, cx: &Cx, impulse: impl Into<Vec2>, point: Vec2) -> Result {
        cx.physics()?.apply_impulse(cx, self, impulse.into(), Some(point), 0.0)
    }

    /// Pushes it for the whole of the next step. Call it from `fixed_update`.
    #[track_caller]
    pub fn apply_force(self, cx: &Cx, force: impl Into<Vec2>) -> Result {
        cx.physics()?.apply_force(cx, self, force.into(), None, 0.0)
    }

    /// Pushes it at a point of the scene for the next step, which also turns it.
    #[track_caller]
    pub fn apply_force_at(self, cx: &Cx, force: impl Into<Vec2>, point: Vec2) -> Result {
        cx.physics()?.apply_force(cx, self, force.into(), Some(point), 0.0)
    }

    /// Turns it clockwise for the next step.
    #[track_caller]
    pub fn apply_torque(self, cx: &Cx, torque: f32) -> Result {
        cx.physics()?.apply_force(cx, self, Vec2::ZERO, None, torque)
    }

    /// The mass that it has: `mass`, or else that of its colliders.
    #[track_caller]
    pub fn total_mass(self, cx: &Cx) -> Result<f32> {
        cx.physics()?.mass(cx, self)
    }
}

/// Walks its node by `velocity`, sliding along walls, up slopes and steps and riding on moving
/// platforms. It takes the place of a `body`, and needs a collider.
#[crate::handle(Character = "character")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct CharacterDef {
    /// Units a second, relative to what it stands on. Gravity adds to it, and what it runs into
    /// and does not push takes away from it. Set x to walk and y to jump.
    pub velocity: Vec2,
    /// Multiplies gravity. With no gravity, as seen from above, everything is a wall.
    #[property(default = 1.0)]
    pub gravity_scale: f32,
    /// The steepest ground that it can stand on, in degrees.
    #[property(default = 50.0, soft_min = 0, soft_max = 90)]
    pub max_slope: f32,
    /// The highest ledge that it walks up, or keeps to when walking down.
    #[property(soft_min = 0)]
    pub step_height: f32,
    /// Whether it pushes the dynamic bodies that it walks into.
    #[property(default = true)]
    pub pushes: bool,
    /// Whether it stood on something at the end of the last step.
    #[property(hidden)]
    pub on_ground: bool,
    /// Whether a wall stopped it in the last step.
    #[property(hidden)]
    pub on_wall: bool,
    /// Whether it hit its head in the last step.
    #[property(hidden)]
    pub on_ceiling: bool,
    /// The node of the collider that it stands on, if any.
    #[property(hidden)]
    pub ground: Node,
    /// Which way the ground faces, or zero in the air.
    #[property(hidden)]
    pub ground_normal: Vec2,
}

impl Character {
    /// A character that gravity pulls.
    pub fn walker() -> CharacterDef {
        CharacterDef::default()
    }
}
