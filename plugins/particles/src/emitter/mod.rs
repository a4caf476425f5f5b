//! When particles are born, and what each is like. It knows nothing of the scene.

#[cfg(test)]
mod tests;

use copra::glam::Mat2;
use copra::prelude::*;
use copra::standard::particles::ParticleMode;

use crate::settings::Settings;
use crate::swarm::{Motion, Particle, Swarm, direction};

/// A move this long in one step is a jump, which leaves no trail.
const JUMP: f32 = 256.0;
/// Nor does a turn of this many radians.
const SUDDEN_TURN: f32 = 1.0;
const MOST_WARM_UP_STEPS: f32 = 120.0;
/// An end size or radius that means "as at the start".
const UNCHANGED: f32 = -1.0;

#[derive(Default)]
pub struct Emitter {
    pub swarm: Swarm,
    random: Dice,
    /// How long it has emitted for; none before the first step.
    elapsed: Option<f64>,
    /// The fraction of a particle that is due.
    owed: f64,
    last_home: Option<Affine2>,
}

/// An [`Emitter`] as a saved scene has it.
#[derive(Default, Properties)]
pub struct SavedEmitter {
    random: copra::Random,
    elapsed: Option<f64>,
    owed: f64,
    last_home: Option<[f32; 6]>,
    particles: String,
}

impl Emitter {
    pub fn new(seed: u64) -> Self {
        Self { random: Dice(copra::Random::new(seed)), ..Self::default() }
    }

    pub fn saved(&self) -> SavedEmitter {
        SavedEmitter {
            random: self.random.0,
            elapsed: self.elapsed,
            owed: self.owed,
            last_home: self.last_home.map(|home| home.to_cols_array()),
            particles: self.swarm.pack(),
        }
    }

    pub fn resumed(saved: &SavedEmitter) -> Result<Self> {
        Ok(Self {
            swarm: Swarm::unpack(&saved.particles)?,
            random: Dice(saved.random),
            elapsed: saved.elapsed,
            owed: saved.owed.clamp(0.0, 1.0),
            last_home: saved.last_home.as_ref().map(Affine2::from_cols_array),
        })
    }

    pub fn restart(&mut self) {
        (self.elapsed, self.owed) = (None, 0.0);
        self.break_trail();
    }

    /// Keeps the next step from spreading particles along the way from the last.
    pub fn break_trail(&mut self) {
        self.last_home = None;
    }

    /// Runs for `dt` seconds, at the end of which the emitter is at `home`. Turns `emitting` off
    /// when the duration is over.
    pub fn step(&mut self, settings: &Settings, emitting: &mut bool, dt: f32, home: Affine2) {
        if *emitting && self.elapsed.is_none() {
            self.begin(settings, emitting, home);
        }
        let is_near = |last: &Affine2| last.translation.distance(home.translation) < JUMP;
        let from = self.last_home.replace(home).filter(is_near);
        self.swarm.unflatten(home.matrix2);
        self.swarm.advance(dt, settings.mode, settings.gravity);
        if *emitting {
            *emitting = self.emit(settings, dt, [from.unwrap_or(home), home]);
        }
    }

    /// Gives off the burst and warms up. Whatever would be born more than the longest life before
    /// the end of the warm-up would be dead by then, so that time is skipped.
    fn begin(&mut self, settings: &Settings, emitting: &mut bool, home: Affine2) {
        let run = settings.warm_up.min(settings.lifespan + settings.lifespan_variance.abs());
        let skipped = f64::from(settings.warm_up) - f64::from(run);
        let due = f64::from(settings.rate()) * skipped;
        (self.elapsed, self.owed) =
            (Some(skipped), if due.is_finite() { due.fract() } else { 0.0 });
        if skipped == 0.0 {
            self.release(settings, settings.burst, home);
        }
        let steps = (run * 30.0).ceil().min(MOST_WARM_UP_STEPS);
        for _ in 0..steps as u32 {
            self.step(settings, emitting, run / steps, home);
        }
    }

    pub fn release(&mut self, settings: &Settings, count: u32, home: Affine2) {
        for _ in 0..count.min(self.room(settings)) {
            self.bear(settings, 0.0, home);
        }
    }

    fn room(&self, settings: &Settings) -> u32 {
        settings.max_particles.saturating_sub(self.swarm.count() as u32)
    }

    /// Gives off what is due in a step, each at its own time and place within it, and says whether
    /// there is more to come.
    fn emit(&mut self, settings: &Settings, dt: f32, [from, to]: [Affine2; 2]) -> bool {
        let (step, elapsed) = (f64::from(dt), self.elapsed.unwrap_or(0.0));
        let left = match settings.duration {
            ..0.0 => f64::INFINITY,
            duration => (f64::from(duration) - elapsed).max(0.0),
        };
        let (open, rate) = (step.min(left), f64::from(settings.rate()));
        self.elapsed = Some(elapsed + step);
        if open > 0.0 {
            let due = self.owed + rate * open;
            self.owed = if due.is_finite() { due.fract() } else { 0.0 };
            let turn = turn_between(to, from);
            for later in (0..(due as u32).min(self.room(settings))).rev() {
                let age = (step - open + (self.owed + f64::from(later)) / rate) as f32;
                let mut home = to;
                home.translation = to.translation.lerp(from.translation, age / dt);
                if turn != 0.0 {
                    home.matrix2 = Mat2::from_angle(turn * age / dt) * to.matrix2;
                }
                self.bear(settings, age, home);
            }
        }
        left > step
    }

    fn bear(&mut self, settings: &Settings, age: f32, home: Affine2) {
        let particle = self.random.particle(settings, home);
        self.swarm.add(&particle, age, settings.gravity);
    }
}

/// The radians from one home's axes to another's, or 0 if they jump.
fn turn_between(from: Affine2, to: Affine2) -> f32 {
    let (from, to) = (from.matrix2.x_axis, to.matrix2.x_axis);
    let turn = if from == to { 0.0 } else { from.perp_dot(to).atan2(from.dot(to)) };
    if turn.abs() < SUDDEN_TURN { turn } else { 0.0 }
}

#[derive(Default)]
struct Dice(copra::Random);

impl Dice {
    fn vary(&mut self, mean: f32, variance: f32) -> f32 {
        if variance == 0.0 {
            return mean;
        }
        mean + variance * (self.0.bits() as i64 >> 40) as f32 / (1 << 23) as f32
    }

    fn color(&mut self, mean: Color, variance: [f32; 4]) -> [u8; 4] {
        let mean = mean.to_array();
        std::array::from_fn(|i| (self.vary(mean[i].into(), variance[i]) + 0.5) as u8)
    }

    fn particle(&mut self, of: &Settings, home: Affine2) -> Particle {
        let lifespan = self.vary(of.lifespan, of.lifespan_variance);
        let angle = self.vary(of.angle, of.angle_variance) / 360.0;
        let size = self.vary(of.start_size, of.start_size_variance).max(0.0);
        let end_size = match of.end_size {
            UNCHANGED => size,
            end => self.vary(end, of.end_size_variance).max(0.0),
        };
        let mut rotation = self.vary(of.start_rotation, of.start_rotation_variance) / 360.0;
        let spin = self.vary(of.end_rotation, of.end_rotation_variance) / 360.0 - rotation;
        let motion = if of.mode == ParticleMode::Radius {
            let radius = self.vary(of.start_radius, of.start_radius_variance);
            let end_radius = match of.end_radius {
                UNCHANGED => radius,
                end => self.vary(end, of.end_radius_variance),
            };
            let sweep = self.vary(of.orbit_speed, of.orbit_speed_variance) / 360.0 * lifespan;
            Motion::Circling { angle: [angle, sweep], radius: [radius, end_radius - radius] }
        } else {
            let speed = self.vary(of.speed, of.speed_variance);
            if of.face_direction {
                rotation = if speed < 0.0 { 0.5 - angle } else { -angle };
            }
            let (around, variance) =
                (of.tangential_acceleration, of.tangential_acceleration_variance);
            Motion::Thrown {
                velocity: direction(angle) * speed,
                radial: self.vary(of.radial_acceleration, of.radial_acceleration_variance),
                tangential: self.vary(around, variance),
            }
        };
        Particle {
            lifespan,
            home,
            position: of.position_variance.to_array().map(|reach| self.vary(0.0, reach)).into(),
            motion,
            size: [size, end_size - size],
            rotation: [rotation, spin],
            colors: [
                self.color(of.start_color, of.start_color_variance),
                self.color(of.end_color, of.end_color_variance),
            ],
        }
    }
}
