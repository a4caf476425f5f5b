//! The ready-made effects, and the pictures that they are drawn with.

use copra::draw::{Filter, TextureOptions};
use copra::glam::UVec2;
use copra::prelude::*;
use copra::standard::particles::ParticlePreset;

use crate::settings::Settings;

/// Weather is sized to the `screen`, and has already filled it when it is first seen.
pub fn settings(preset: Option<ParticlePreset>, screen: Vec2) -> Settings {
    let plain = Settings::default();
    let weather = |each_million_units: f32, slowest: f32| {
        let lifespan = (screen.y + 40.0) / slowest;
        Settings {
            max_particles: (screen.element_product() * each_million_units / 1e6).min(2e4) as u32,
            lifespan,
            warm_up: lifespan.min(60.0),
            position_variance: vec2(0.5 * screen.x + 0.2 * screen.y, 0.0),
            ..plain
        }
    };
    match preset {
        Some(ParticlePreset::Fire) => Settings {
            max_particles: 220,
            lifespan: 1.1,
            lifespan_variance: 0.35,
            position_variance: vec2(24.0, 6.0),
            angle_variance: 10.0,
            speed: 70.0,
            speed_variance: 25.0,
            gravity: vec2(0.0, 130.0),
            radial_acceleration: -55.0,
            start_size: 62.0,
            start_size_variance: 14.0,
            end_size: 16.0,
            start_color: Color::rgba(255, 105, 30, 120),
            start_color_variance: [0.0, 25.0, 10.0, 20.0],
            end_color: Color::rgba(210, 25, 5, 0),
            blend: Some(Blend::Add),
            ..plain
        },
        Some(ParticlePreset::Smoke) => Settings {
            max_particles: 110,
            lifespan: 4.0,
            lifespan_variance: 1.0,
            position_variance: vec2(10.0, 4.0),
            angle_variance: 12.0,
            speed: 58.0,
            speed_variance: 16.0,
            gravity: vec2(7.0, 0.0),
            start_size: 36.0,
            start_size_variance: 10.0,
            end_size: 140.0,
            end_size_variance: 40.0,
            start_color: Color::rgba(170, 170, 175, 90),
            start_color_variance: [0.0, 0.0, 0.0, 35.0],
            end_color: Color::rgba(110, 110, 120, 0),
            ..plain
        },
        Some(ParticlePreset::Explosion) => Settings {
            max_particles: 260,
            burst: 260,
            duration: 0.0,
            lifespan: 0.75,
            lifespan_variance: 0.35,
            position_variance: Vec2::splat(6.0),
            angle_variance: 180.0,
            speed: 210.0,
            speed_variance: 170.0,
            radial_acceleration: -190.0,
            start_size: 44.0,
            start_size_variance: 30.0,
            end_size: 8.0,
            end_size_variance: 6.0,
            start_color: Color::rgba(255, 165, 60, 230),
            start_color_variance: [0.0, 55.0, 35.0, 25.0],
            end_color: Color::rgba(220, 35, 5, 0),
            blend: Some(Blend::Add),
            ..plain
        },
        Some(ParticlePreset::Rain) => Settings {
            angle: -98.0,
            angle_variance: 1.0,
            speed: 800.0,
            speed_variance: 160.0,
            face_direction: true,
            start_size: 34.0,
            start_size_variance: 10.0,
            start_color: Color::rgba(175, 200, 255, 170),
            start_color_variance: [0.0, 0.0, 0.0, 70.0],
            end_color: Color::rgba(175, 200, 255, 130),
            ..weather(1000.0, 630.0)
        },
        Some(ParticlePreset::Snow) => Settings {
            angle: -90.0,
            angle_variance: 16.0,
            speed: 65.0,
            speed_variance: 22.0,
            start_size: 11.0,
            start_size_variance: 6.0,
            end_color: Color::WHITE.with_alpha(170),
            ..weather(1600.0, 41.0)
        },
        _ => plain,
    }
}

/// The picture of a particle that is given none. Systems share it for as long as any uses it.
pub fn image(cx: &Cx, preset: Option<ParticlePreset>) -> Result<Asset<Image>> {
    const SIDE: u32 = 64;
    let (name, squeeze) = match preset {
        Some(ParticlePreset::Rain) => ("copra-particle-streak", vec2(1.0, 12.0)),
        _ => ("copra-particle-dot", Vec2::ONE),
    };
    cx.load(name).or_else(|_| {
        let pixel = |index: u32| {
            let point = (UVec2::new(index % SIDE, index / SIDE).as_vec2() + 0.5) / SIDE as f32;
            let within = (1.0 - ((2.0 * point - 1.0) * squeeze).length()).max(0.0);
            [(255.0 * within * within * (3.0 - 2.0 * within)).round() as u8; 4]
        };
        let pixels: Vec<u8> = (0..SIDE * SIDE).flat_map(pixel).collect();
        let mut options = TextureOptions::default();
        options.filter = Filter::Linear;
        let texture = Texture::new(cx, UVec2::splat(SIDE), &pixels, options)?;
        cx.insert_asset(name, Image::new(texture, 1.0))
    })
}
