//! Loads cocos's property lists, XML or binary: atlases, animations and particle systems.

mod animations;
mod atlas;
mod document;
mod fields;
mod particles;
mod reference;

use copra::prelude::*;
use copra::standard::image::AnimationNotification;

// For the fuzzer.
pub use crate::animations::AnimationsLoader;
pub use crate::atlas::AtlasLoader;
pub use crate::particles::ParticlesLoader;

#[derive(Default)]
struct PropertyLists;

impl Plugin for PropertyLists {
    fn register(registry: &mut Registry) {
        registry.loader::<AtlasLoader>().loader::<AnimationsLoader>();
        registry.loader::<ParticlesLoader>();
        registry.event::<AnimationNotification>();
    }
}

copra::export_plugin!(PropertyLists);
