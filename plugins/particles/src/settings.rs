//! The settings in force, once the defaults, a preset, a file and the component's own are merged.

use copra::prelude::*;
use copra::reflect::{Buffer, Encoder, Item, Wire};
use copra::standard::particles::{ParticleMode, ParticlePositioning, ParticlesDef};

const MOST_PARTICLES: u32 = 1_000_000;
const LONGEST_WARM_UP: f32 = 60.0;
/// Keeps every product of settings finite.
const LARGEST: f64 = 1e9;

/// Each has the key and the meaning that it has in [`ParticlesDef`].
#[derive(Clone, Debug, Properties)]
pub struct Settings {
    pub positioning: ParticlePositioning,
    pub mode: ParticleMode,
    #[property(default = 100)]
    pub max_particles: u32,
    pub rate: Option<f32>,
    pub burst: u32,
    #[property(default = -1.0)]
    pub duration: f32,
    pub warm_up: f32,
    #[property(default = 1.0)]
    pub lifespan: f32,
    pub lifespan_variance: f32,
    pub position_variance: Vec2,
    #[property(default = 90.0)]
    pub angle: f32,
    pub angle_variance: f32,
    #[property(default = 100.0)]
    pub speed: f32,
    pub speed_variance: f32,
    pub gravity: Vec2,
    pub radial_acceleration: f32,
    pub radial_acceleration_variance: f32,
    pub tangential_acceleration: f32,
    pub tangential_acceleration_variance: f32,
    #[property(default = 100.0)]
    pub start_radius: f32,
    pub start_radius_variance: f32,
    pub end_radius: f32,
    pub end_radius_variance: f32,
    pub orbit_speed: f32,
    pub orbit_speed_variance: f32,
    #[property(default = 16.0)]
    pub start_size: f32,
    pub start_size_variance: f32,
    #[property(default = -1.0)]
    pub end_size: f32,
    pub end_size_variance: f32,
    pub start_rotation: f32,
    pub start_rotation_variance: f32,
    pub end_rotation: f32,
    pub end_rotation_variance: f32,
    pub face_direction: bool,
    pub start_color: Color,
    pub start_color_variance: [f32; 4],
    #[property(default = Color::WHITE.with_alpha(0))]
    pub end_color: Color,
    pub end_color_variance: [f32; 4],
    pub blend: Option<Blend>,
    pub blend_function: Option<[u32; 2]>,
}

impl Settings {
    /// Takes over whatever `layer` gives, and checks it.
    pub fn overlay(&mut self, layer: &ParticlesDef, scratch: &mut Buffer) -> Result {
        if layer.blend_function.is_some() {
            self.blend = None;
        }
        scratch.clear();
        layer.encode(&mut Encoder::new(scratch));
        for (key, value) in Wire::new(scratch).record()?.filter(|(_, value)| !value.is_nil()) {
            check_size(value).and_then(|()| self.set(key, value)).map_err(|why| why.in_key(key))?;
        }
        let wrong = |key, why: &str| Err(Error::new(why).in_key(key));
        if self.max_particles > MOST_PARTICLES {
            wrong("max_particles", "the limit is a million; use several systems")
        } else if self.lifespan < 0.0 {
            wrong("lifespan", "it cannot be negative")
        } else if self.rate.is_some_and(|rate| rate < 0.0) {
            wrong("rate", "it cannot be negative")
        } else if !(0.0..=LONGEST_WARM_UP).contains(&self.warm_up) {
            wrong("warm_up", "it must be from 0 to 60 seconds")
        } else {
            Ok(())
        }
    }

    /// Particles each second. With no lifespan it is infinite: the system is kept full.
    pub fn rate(&self) -> f32 {
        self.rate.unwrap_or(self.max_particles.max(1) as f32 / self.lifespan.abs())
    }
}

fn check_size(value: Wire<'_>) -> Result {
    match value.item()? {
        Item::List(mut items) => items.try_for_each(check_size),
        Item::Float(number) if !(-LARGEST..=LARGEST).contains(&number) => {
            bail!("{number:e} is out of range; the limit is {LARGEST:e} either way")
        }
        _ => Ok(()),
    }
}
