//! Sprites, colour layers and gradients.

mod component;
mod layers;
mod sharing;
mod sprite;
mod tiling;

use copra::prelude::*;

#[derive(Default)]
struct Sprites;

impl Plugin for Sprites {
    fn register(registry: &mut Registry) {
        registry.component::<component::SpriteComponent>();
        registry.component::<layers::Fill>().component::<layers::Gradient>();
    }
}

copra::export_plugin!(Sprites);
