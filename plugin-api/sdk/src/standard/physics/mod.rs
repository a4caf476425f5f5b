//! Rigid bodies, colliders, joints, characters and queries, and overlap tests that need no world.
//!
//! Lengths are design units, times are seconds and angles are degrees clockwise. Velocities,
//! forces, points and normals are in the scene's space. Each scene is a world of its own.

pub mod backend;
mod body;
mod collider;
mod events;
mod joint;
mod overlap;
mod world;

pub use body::{Body, BodyDef, BodyKind, Character, CharacterDef};
pub use collider::{Collider, ColliderDef, ColliderShape, TileCollider, TileColliderDef};
pub use events::{Contact, ContactBegan, ContactEnded, JointBroke, SensorBegan, SensorEnded};
pub use joint::{Joint, JointDef, JointKind};
pub use overlap::{RayHit, Region};
pub use world::{Feature, Hit, Physics, PhysicsProvider, QueryFilter};
