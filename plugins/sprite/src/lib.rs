//! Sprites, colour layers and gradients.

mod layers;
mod sharing;
mod sprite;
mod tiling;

use copra::prelude::*;

#[derive(Default)]
struct Sprites {
    recent: sharing::Recent,
}

impl Plugin for Sprites {
    fn register(registry: &mut Registry) {
        registry.component::<sharing::SpriteComponent>();
        registry.component::<layers::Fill>().component::<layers::Gradient>();
    }
}

copra::export_plugin!(Sprites);
