//! Loads cocos's property lists, XML or binary: atlases, animations and particle systems.

mod animations;
mod atlas;
mod document;
mod fields;
mod particles;
mod reference;

use copra::prelude::*;

#[derive(Default)]
struct PropertyLists;

impl Plugin for PropertyLists {
    fn register(registry: &mut Registry) {
        registry.loader::<atlas::AtlasLoader>().loader::<animations::AnimationsLoader>();
        registry.loader::<particles::ParticlesLoader>();
    }
}

copra::export_plugin!(PropertyLists);
