//! A body's state, and its motion while nothing is in the way.

use std::f32::consts::TAU;

use copra::prelude::*;
use copra::standard::physics::BodyKind;
use copra::standard::physics::backend::{BodySpec, Motion};

use crate::hull::rotation;

/// Speeds and coordinates stay below this, so that their products are finite.
const LARGEST: f32 = 1e12;

fn bounded(vector: Vec2) -> Vec2 {
    if vector.is_nan() { Vec2::ZERO } else { vector.map(|part| part.clamp(-LARGEST, LARGEST)) }
}

#[derive(Default)]
pub struct Body {
    pub spec: BodySpec,
    /// Zero unless it is dynamic.
    pub inverse_mass: f32,
    pub pieces: Vec<u32>,
    /// Whether rays last knew it as static. A new body is static until it has its settings.
    pub indexed_as_static: bool,

    pub position: Vec2,
    pub angle: f32,
    pub rotation: Vec2,
    pub velocity: Vec2,
    /// Zero unless it is kinematic.
    pub spin: f32,
    pub force: Vec2,

    pub asleep: bool,
    /// How long it has been at rest.
    pub rested: f32,
    /// Another body of its island, or itself if it stands for the island.
    pub island: u32,

    /// Whether its pairs have been looked for in this step.
    pub paired: bool,
    /// What gravity and forces add to its velocity in this step.
    pub gain: Vec2,
    /// Its velocity in this step, before any contact.
    pub free_velocity: Vec2,
    /// How far it goes in this step.
    pub shift: Vec2,
    /// When it first runs into something immovable, and the index of that contact.
    pub first_blow: Option<(f32, usize)>,
}

impl Body {
    pub fn is_dynamic(&self) -> bool {
        self.spec.kind == BodyKind::Dynamic
    }

    pub fn is_static(&self) -> bool {
        self.spec.kind == BodyKind::Static
    }

    /// Whether it is kinematic and under way.
    pub fn is_driven(&self) -> bool {
        !self.is_dynamic() && (self.velocity != Vec2::ZERO || self.spin != 0.0)
    }

    pub fn configure(&mut self, spec: BodySpec) {
        self.spec = spec;
        self.inverse_mass = if self.is_dynamic() { spec.mass.recip().min(LARGEST) } else { 0.0 };
        self.set_velocity(self.velocity, self.spin);
    }

    pub fn set_velocity(&mut self, velocity: Vec2, spin: f32) {
        (self.velocity, self.spin) = match self.spec.kind {
            BodyKind::Dynamic => (velocity, 0.0),
            BodyKind::Kinematic => (velocity, spin),
            _ => (Vec2::ZERO, 0.0),
        };
        self.free_velocity = self.velocity;
        self.wake();
    }

    pub fn place(&mut self, position: Vec2, angle: f32) {
        (self.position, self.angle, self.rotation) = (bounded(position), angle, rotation(angle));
    }

    pub fn wake(&mut self) {
        (self.asleep, self.rested) = (false, 0.0);
    }

    pub fn sleep(&mut self) {
        (self.asleep, self.velocity, self.free_velocity) = (true, Vec2::ZERO, Vec2::ZERO);
    }

    /// Starts a step.
    pub fn accelerate(&mut self, dt: f32, gravity: Vec2) {
        let force = std::mem::take(&mut self.force);
        if self.is_dynamic() {
            self.gain =
                bounded((gravity * self.spec.gravity_scale + force * self.inverse_mass) * dt);
            self.velocity = (self.velocity + self.gain) / (1.0 + dt * self.spec.linear_damping);
        }
        self.aim(dt);
        self.free_velocity = self.velocity;
    }

    /// Sets it to go as far as its velocity takes it.
    pub fn aim(&mut self, dt: f32) {
        self.velocity = bounded(self.velocity);
        self.shift = self.velocity * dt;
    }

    /// Ends a step.
    pub fn advance(&mut self, dt: f32) {
        self.position = bounded(self.position + bounded(self.shift));
        if self.spin != 0.0 {
            self.place(self.position, (self.angle + self.spin * dt) % TAU);
        }
        self.velocity = bounded(self.velocity);
        (self.shift, self.gain, self.paired) = (Vec2::ZERO, Vec2::ZERO, false);
    }

    pub fn motion(&self, id: u32) -> Motion {
        let Self { position, angle, velocity, spin, asleep, .. } = *self;
        Motion { body: id, position, angle, velocity, spin, asleep }
    }
}
