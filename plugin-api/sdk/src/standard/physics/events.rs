//! What physics tells. Each event is delivered after the step, when a handler may change anything.

use std::ops::Deref;

use glam::Vec2;

use super::Joint;
use crate::{AnyComponent, Node, Properties, Property};

/// One side of a touch. Each of the two colliders' nodes gets an event of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Contact {
    /// The collider at the event's node.
    pub collider: AnyComponent,
    /// The collider that it met.
    pub other_collider: AnyComponent,
    /// The node of the other collider's body. It may have been destroyed since.
    pub other: Node,
    /// Where they met.
    pub point: Vec2,
    /// The way out of the other collider: up, for something that lands on a floor.
    pub normal: Vec2,
    /// How hard they met: the momentum exchanged along the normal in that step. It is 0 for a
    /// sensor and at an end.
    pub impulse: f32,
}

macro_rules! contact_events {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Property, copra_macros::Event)]
        pub struct $name(pub Contact);

        impl Deref for $name {
            type Target = Contact;

            fn deref(&self) -> &Contact {
                &self.0
            }
        }
    )*};
}

contact_events! {
    /// Two solid colliders came to touch.
    ContactBegan;
    /// They parted, or one was removed. The point and normal are those of their meeting.
    ContactEnded;
    /// A sensor and another collider came to overlap.
    SensorBegan;
    /// They parted, or one was removed. The point and normal are those of their meeting.
    SensorEnded;
}

/// A joint on the event's node bore more than its `break_force`, and has been removed.
#[derive(Clone, Copy, Debug, Default, Properties, copra_macros::Event)]
#[non_exhaustive]
pub struct JointBroke {
    /// The joint that it was.
    pub joint: Joint,
    /// The node that it joined to.
    pub other: Node,
}
