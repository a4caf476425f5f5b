//! The handles, asset kinds and interfaces of the plugins that come with Copra. They are made
//! with the same macros by which any plugin publishes its own, and link no implementation.

pub mod audio;
pub mod effects;
pub mod flow;
pub mod font;
mod frame_drawing;
pub mod image;
pub mod label;
pub mod particles;
pub mod physics;
pub mod shapes;
pub mod sprite;
pub mod storage;
pub mod tilemap;
pub mod ui;

/// The part of each that the prelude has.
pub(crate) mod prelude {
    pub use super::audio::{Bus, Sound};
    pub use super::effects::{Camera, Mask, Parallax, Progress};
    pub use super::flow::Timeline;
    pub use super::image::{Atlas, Frame, Image};
    pub use super::label::{Align, Label};
    pub use super::particles::{ParticlePreset, Particles};
    pub use super::physics::{Body, Collider, ContactBegan, Joint, SensorBegan};
    pub use super::shapes::{Draw, Shape};
    pub use super::sprite::{ColorLayer, GradientLayer, Sprite};
    pub use super::tilemap::Tilemap;
    pub use super::ui::{Button, Clicked, Slider, TextField, Toggle};
}
