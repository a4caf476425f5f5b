//! Each click sets off a firework and shakes sparks from a fountain.

use copra::prelude::*;
use copra::standard::particles::{ParticlePreset, Particles, ParticlesDef, ParticlesFinished};

#[derive(Default, Properties)]
struct Fireworks {
    fountain: Particles,
    burnt_out: u32,
}

impl Game for Fireworks {
    fn start(&mut self, cx: &Cx) -> Result {
        let sparks = ParticlesDef::default()
            .emitting(false)
            .speed(300.0)
            .angle_variance(15.0)
            .gravity(vec2(0.0, -400.0))
            .blend(Blend::Add);
        self.fountain = cx.spawn().name("fountain").at(400.0, 20.0).add(sparks)?;
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        if cx.input().clicked() {
            let Vec2 { x, y } = cx.input().pointer();
            let firework = Particles::from_preset(ParticlePreset::Explosion)
                .start_color(Color::rgb(80, 160, 255))
                .remove_when_finished(true);
            cx.spawn().name("firework").at(x, y).add(firework)?;
            self.fountain.release(cx, 30)?;
        }
        Ok(())
    }

    fn on_event(&mut self, _: &Cx, event: &Event<'_>) -> Result {
        if event.get::<ParticlesFinished>().is_some() && event.node() != self.fountain.node() {
            self.burnt_out += 1;
        }
        Ok(())
    }
}

copra::export_game!(Fireworks);
