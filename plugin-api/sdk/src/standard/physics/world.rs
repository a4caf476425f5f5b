//! Asking and pushing the world.

use glam::Vec2;

use super::{Body, Region};
use crate::{AnyComponent, Cx, Node, Properties, Property, Result};

/// Something that a backend may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Feature {
    /// Bodies that turn: angular velocity, torque, and pushes off centre.
    Spin,
    /// Joints of every kind.
    Joints,
    /// Capsule colliders.
    Capsules,
    /// One-way colliders.
    OneWay,
    /// Bodies that never pass through a wall.
    Bullets,
    /// Bodies that sleep.
    Sleep,
}

/// Which colliders a query sees. By default, every solid one.
#[derive(Clone, Copy, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct QueryFilter {
    /// Only those in one of these layers.
    #[property(default = u32::MAX)]
    pub mask: u32,
    /// Sensors too.
    pub sensors: bool,
    /// Not those on this node or of its body.
    pub except: Node,
}

impl QueryFilter {
    /// The same, seeing only these layers.
    #[must_use]
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// The same, seeing sensors too.
    #[must_use]
    pub fn with_sensors(self) -> Self {
        Self { sensors: true, ..self }
    }

    /// The same, passing over a node's colliders.
    #[must_use]
    pub fn except(self, except: Node) -> Self {
        Self { except, ..self }
    }
}

/// A collider that a query found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Hit {
    /// The node of its body.
    pub node: Node,
    /// The collider.
    pub collider: AnyComponent,
    /// Where it was touched.
    pub point: Vec2,
    /// The way out of it there.
    pub normal: Vec2,
    /// How far the ray or shape got, from 0 to 1. It is 0 for an overlap.
    pub fraction: f32,
}

/// What the physics plugin does for games. Queries look at the running scene, where they see new
/// colliders and teleported nodes at once.
#[crate::interface(Physics = "copra.physics/1")]
pub trait PhysicsProvider {
    /// The first collider on the line between two points. One that holds `from` is passed over.
    fn cast_ray(
        &mut self,
        cx: &Cx,
        from: Vec2,
        to: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<Hit>>;

    /// The first collider that a shape meets as it moves by `by`.
    fn cast_shape(
        &mut self,
        cx: &Cx,
        shape: &Region,
        by: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<Hit>>;

    /// Lists the colliders that a point, an area or any other shape overlaps.
    fn overlapping(
        &mut self,
        cx: &Cx,
        shape: &Region,
        filter: QueryFilter,
        found: &mut Vec<Hit>,
    ) -> Result;

    /// The acceleration of free fall.
    fn gravity(&mut self, cx: &Cx) -> Result<Vec2>;

    /// Changes gravity, in every scene.
    fn set_gravity(&mut self, cx: &Cx, gravity: Vec2) -> Result;

    /// The chosen backend's name, as the config gives it.
    fn backend_name(&mut self, cx: &Cx) -> Result<String>;

    /// Whether the chosen backend has a feature.
    fn supports(&mut self, cx: &Cx, feature: Feature) -> Result<bool>;

    /// Strikes a body at a point of the scene or else its centre, and turns it clockwise.
    fn apply_impulse(
        &mut self,
        cx: &Cx,
        body: Body,
        impulse: Vec2,
        point: Option<Vec2>,
        angular_impulse: f32,
    ) -> Result;

    /// Pushes a body for the next step at a point or else its centre, and turns it clockwise.
    fn apply_force(
        &mut self,
        cx: &Cx,
        body: Body,
        force: Vec2,
        point: Option<Vec2>,
        torque: f32,
    ) -> Result;

    /// A body's mass.
    fn mass(&mut self, cx: &Cx, body: Body) -> Result<f32>;
}

impl Cx {
    /// The physics plugin, for queries and gravity.
    #[track_caller]
    pub fn physics(&self) -> Result<Physics> {
        self.interface()
    }
}
