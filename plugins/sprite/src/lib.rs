//! Sprites, colour layers and gradients.

mod layers;
mod slicing;
mod sprite;

use copra::prelude::*;

#[derive(Default)]
struct Sprites;

impl Plugin for Sprites {
    fn register(registry: &mut Registry) {
        registry.component::<sprite::SpriteComponent>();
        registry.component::<layers::Fill>().component::<layers::Gradient>();
    }
}

copra::export_plugin!(Sprites);
