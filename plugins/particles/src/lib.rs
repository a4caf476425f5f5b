//! Particle systems, as Particle Designer and cocos have them.

mod blend;
mod budget;
mod component;
mod drawing;
mod emitter;
mod presets;
mod properties;
mod settings;
mod swarm;

use copra::prelude::*;
use copra::standard::particles::ParticlesFinished;

#[derive(Default)]
struct ParticleSystems;

impl Plugin for ParticleSystems {
    fn register(registry: &mut Registry) {
        registry.component::<component::ParticleSystem>();
        registry.event::<ParticlesFinished>();
    }
}

copra::export_plugin!(ParticleSystems);
