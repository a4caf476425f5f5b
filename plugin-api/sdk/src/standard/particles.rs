//! Particle systems.

use glam::Vec2;

use super::image::Image;
use crate::draw::Blend;
use crate::{Asset, AssetKind, AssetPath, Color, Cx, PartName, Properties, Property, Result};

/// Gives off particles from the node's position. A setting that is left out comes from `file`, or
/// else from `preset`, or else is the default that it names (0 where it names none). Each particle
/// differs from a setting by up to its `_variance`, either way.
#[crate::handle(Particles = "particles")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ParticlesDef {
    /// A Particle Designer file.
    #[property(asset = "particles")]
    pub file: AssetPath,
    /// A ready-made effect.
    pub preset: Option<ParticlePreset>,
    /// The picture of each particle, stretched to a square. The default is a soft dot.
    #[property(asset = "image")]
    pub image: AssetPath,
    /// An atlas's frame to use instead of `image`.
    #[property(asset = "frame")]
    pub frame: PartName,
    /// Whether new particles are coming. It turns off after `duration`; turn it on to start again.
    #[property(default = true)]
    pub emitting: bool,
    /// Destroys the node once it has stopped emitting and the last particle is gone.
    pub remove_when_finished: bool,
    /// What particles do when the node moves. The default is `free`.
    pub positioning: Option<ParticlePositioning>,
    /// How particles move. The default is `gravity`. Changing it clears the live ones.
    pub mode: Option<ParticleMode>,
    /// The most that are alive at once, up to a million. The default is 100.
    pub max_particles: Option<u32>,
    /// New particles each second. The default is `max_particles` / `lifespan`.
    #[property(soft_min = 0)]
    pub rate: Option<f32>,
    /// How many come all at once when emitting starts.
    pub burst: Option<u32>,
    /// How many seconds it emits for. The default, -1, is without end.
    pub duration: Option<f32>,
    /// How many seconds it has already run when it is first seen, up to 60.
    pub warm_up: Option<f32>,
    /// How many seconds a particle lives. The default is 1.
    #[property(soft_min = 0)]
    pub lifespan: Option<f32>,
    /// The variance of `lifespan`.
    pub lifespan_variance: Option<f32>,
    /// How far from the node's position a particle may start, on each axis.
    #[property(gizmo(extents))]
    pub position_variance: Option<Vec2>,
    /// Which way a particle sets off, or in radius mode where on the circle it starts: degrees
    /// anticlockwise from the right, as in Particle Designer. The default, 90, is up.
    #[property(gizmo(direction))]
    pub angle: Option<f32>,
    /// The variance of `angle`.
    pub angle_variance: Option<f32>,
    /// Gravity mode: how fast a particle sets off. The default is 100.
    pub speed: Option<f32>,
    /// The variance of `speed`.
    pub speed_variance: Option<f32>,
    /// Gravity mode: the acceleration of every particle.
    pub gravity: Option<Vec2>,
    /// Gravity mode: acceleration away from the emitter.
    pub radial_acceleration: Option<f32>,
    /// The variance of `radial_acceleration`.
    pub radial_acceleration_variance: Option<f32>,
    /// Gravity mode: acceleration anticlockwise round the emitter.
    pub tangential_acceleration: Option<f32>,
    /// The variance of `tangential_acceleration`.
    pub tangential_acceleration_variance: Option<f32>,
    /// Radius mode: a particle's distance from the emitter at birth. The default is 100.
    #[property(gizmo(radius, when("mode", "radius")))]
    pub start_radius: Option<f32>,
    /// The variance of `start_radius`.
    pub start_radius_variance: Option<f32>,
    /// Radius mode: its distance at death; -1 keeps the one that it was born with.
    #[property(gizmo(radius, when("mode", "radius")))]
    pub end_radius: Option<f32>,
    /// The variance of `end_radius`.
    pub end_radius_variance: Option<f32>,
    /// Radius mode: degrees anticlockwise round the emitter each second.
    pub orbit_speed: Option<f32>,
    /// The variance of `orbit_speed`.
    pub orbit_speed_variance: Option<f32>,
    /// A particle's width and height at birth. The default is 16.
    pub start_size: Option<f32>,
    /// The variance of `start_size`.
    pub start_size_variance: Option<f32>,
    /// Its size at death. The default, -1, keeps the one that it was born with.
    pub end_size: Option<f32>,
    /// The variance of `end_size`.
    pub end_size_variance: Option<f32>,
    /// A particle's rotation at birth, in degrees clockwise.
    pub start_rotation: Option<f32>,
    /// The variance of `start_rotation`.
    pub start_rotation_variance: Option<f32>,
    /// Its rotation at death.
    pub end_rotation: Option<f32>,
    /// The variance of `end_rotation`.
    pub end_rotation_variance: Option<f32>,
    /// Gravity mode: turns the right side of the picture to the way that the particle sets off.
    pub face_direction: Option<bool>,
    /// A particle's colour at birth. The default is white.
    pub start_color: Option<Color>,
    /// The variance of `start_color`: `[r, g, b, a]`, from 0 to 255.
    pub start_color_variance: Option<[f32; 4]>,
    /// Its colour at death. The default is transparent white.
    pub end_color: Option<Color>,
    /// The variance of `end_color`.
    pub end_color_variance: Option<[f32; 4]>,
    /// How particles combine with what lies beneath. The default is `normal`.
    pub blend: Option<Blend>,
    /// The blend as Particle Designer has it, unless `blend` is given beside it: OpenGL's numbers
    /// for the source and the destination, such as `[770, 1]`.
    pub blend_function: Option<[u32; 2]>,
}

impl Particles {
    /// The particle system in a Particle Designer file.
    pub fn from_file(file: impl Into<AssetPath>) -> ParticlesDef {
        ParticlesDef::default().file(file)
    }

    /// A ready-made effect.
    pub fn from_preset(preset: ParticlePreset) -> ParticlesDef {
        ParticlesDef::default().preset(preset)
    }

    /// How many particles are alive.
    #[track_caller]
    pub fn count(self, cx: &Cx) -> Result<u32> {
        self.property(cx, "count")
    }

    /// Gives off this many at once in this frame, as far as `max_particles` allows, whether or not
    /// it is emitting.
    #[track_caller]
    pub fn release(self, cx: &Cx, count: u32) -> Result {
        self.set_property(cx, "release", count)
    }
}

/// How particles move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum ParticleMode {
    /// They are thrown, and then accelerate.
    #[default]
    Gravity,
    /// They circle the emitter, at a distance that changes steadily.
    Radius,
}

/// What particles do when their node moves, turns or is scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum ParticlePositioning {
    /// They stay behind in the scene.
    #[default]
    Free,
    /// They stay behind in the node's parent, and move with that.
    Relative,
    /// They move with the node.
    Grouped,
}

/// The ready-made effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum ParticlePreset {
    /// A camp fire.
    Fire,
    /// A column of smoke.
    Smoke,
    /// One burst of fire and sparks.
    Explosion,
    /// Rain over the whole screen, for a node at the middle of its top edge.
    Rain,
    /// Snow over the whole screen, for a node at the middle of its top edge.
    Snow,
}

/// A particle system that was read from a file.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct ParticleEffect {
    /// The settings that it gives, from `positioning` on.
    pub settings: ParticlesDef,
    /// The picture of each particle.
    pub image: Option<Asset<Image>>,
    /// Why the picture that the file gives could not be loaded. The settings can still be used
    /// with another.
    pub image_error: Option<String>,
}

impl AssetKind for ParticleEffect {
    const KIND: &'static str = "particles";
}

/// The event's node has stopped emitting, and its last particle is gone.
#[derive(Clone, Copy, Debug, Default, Properties, crate::Event)]
#[non_exhaustive]
pub struct ParticlesFinished {}
