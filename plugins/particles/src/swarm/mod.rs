//! The live particles, and moving them.
//!
//! Each quantity has an array of its own, and each loop is free of branches and calls, so that the
//! compiler turns it into vector instructions. Whatever changes steadily over a life is worked out
//! from `progress` when it is drawn, and is never written.

mod batches;
mod packing;

use std::f32::consts::PI;

use copra::glam::Mat2;
use copra::prelude::*;
use copra::standard::particles::ParticleMode;

pub use batches::{Look, Placed};

/// A particle at birth. Angles are in turns, and each pair is a start and its change over a life.
pub struct Particle {
    pub lifespan: f32,
    /// Where the emitter was and how it was turned, in the space in which particles stay behind.
    pub home: Affine2,
    /// In the space of `home`. In radius mode it is the middle of the circle.
    pub position: Vec2,
    pub motion: Motion,
    pub size: [f32; 2],
    /// Clockwise.
    pub rotation: [f32; 2],
    /// At birth and at death.
    pub colors: [[u8; 4]; 2],
}

pub enum Motion {
    Thrown { velocity: Vec2, radial: f32, tangential: f32 },
    Circling { angle: [f32; 2], radius: [f32; 2] },
}

#[derive(Default)]
pub struct Swarm {
    /// From 0 at birth to 1 at death.
    progress: Vec<f32>,
    /// Progress each second.
    pace: Vec<f32>,
    home: [Vec<f32>; 2],
    /// The axes of each home. It stays empty while all have `common_axes`, as most systems do.
    axes: Vec<Mat2>,
    common_axes: Mat2,
    position: [Vec<f32>; 2],
    /// The fields of [`Motion`], in order.
    motion: [Vec<f32>; 4],
    size: [Vec<f32>; 2],
    rotation: [Vec<f32>; 2],
    colors: [Vec<u32>; 2],
    /// Whether any has a radial or tangential acceleration, and whether any is rotated.
    any_steered: bool,
    any_rotated: bool,
    /// Whether any was born while its node was scaled to nothing.
    any_flat: bool,
}

impl Swarm {
    pub fn count(&self) -> usize {
        self.progress.len()
    }

    fn columns(&mut self) -> impl Iterator<Item = &mut Vec<f32>> {
        let pairs = [&mut self.home, &mut self.position, &mut self.size, &mut self.rotation];
        let single = [&mut self.progress, &mut self.pace];
        single.into_iter().chain(pairs.into_iter().flatten()).chain(&mut self.motion)
    }

    /// Makes room for so many, so that no frame allocates, and gives back what is far too much.
    pub fn reserve(&mut self, most: usize) {
        fn fit<T>(column: &mut Vec<T>, most: usize) {
            column.reserve(most.saturating_sub(column.len()));
            if column.capacity() / 2 > most {
                column.shrink_to(most);
            }
        }
        self.columns().for_each(|column| fit(column, most));
        self.colors.iter_mut().for_each(|column| fit(column, most));
        if self.axes.capacity() > 0 {
            fit(&mut self.axes, most);
        }
    }

    /// Adds a particle that was born `age` seconds ago, unless it has died since.
    pub fn add(&mut self, particle: &Particle, age: f32, gravity: Vec2) {
        let pace = particle.lifespan.recip();
        if age >= particle.lifespan || !pace.is_finite() {
            return;
        }
        let (position, motion) = match particle.motion {
            Motion::Thrown { velocity, radial, tangential } => {
                self.any_steered |= radial != 0.0 || tangential != 0.0;
                let pull = gravity + steering(particle.position, velocity, radial, tangential, age);
                let (position, velocity) = fly(particle.position, velocity, pull, age);
                (position, [velocity.x, velocity.y, radial, tangential])
            }
            Motion::Circling { angle, radius } => {
                (particle.position, [angle[0], angle[1], radius[0], radius[1]])
            }
        };
        self.any_rotated |= particle.rotation != [0.0; 2];
        self.push_axes(particle.home.matrix2);
        self.progress.push(age * pace);
        self.pace.push(pace);
        push(&mut self.home, particle.home.translation.into());
        push(&mut self.position, position.into());
        push(&mut self.motion, motion);
        push(&mut self.size, particle.size);
        push(&mut self.rotation, particle.rotation);
        push(&mut self.colors, particle.colors.map(u32::from_le_bytes));
    }

    fn push_axes(&mut self, axes: Mat2) {
        self.any_flat |= is_flat(axes);
        if self.count() == 0 {
            self.common_axes = axes;
        } else if !self.axes.is_empty() || !are_alike(axes, self.common_axes) {
            self.axes.reserve(self.progress.capacity().saturating_sub(self.axes.len()));
            self.axes.resize(self.progress.len(), self.common_axes);
            self.axes.push(axes);
        }
    }

    /// Particles that were born flat would never show, so they take the node's next true axes.
    pub fn unflatten(&mut self, axes: Mat2) {
        if self.any_flat && !is_flat(axes) {
            let all = self.axes.iter_mut().chain([&mut self.common_axes]);
            all.filter(|old| is_flat(**old)).for_each(|old| *old = axes);
            self.any_flat = false;
        }
    }

    /// Takes the homes into another space.
    pub fn move_homes(&mut self, transform: Affine2) {
        for axes in self.axes.iter_mut().chain([&mut self.common_axes]) {
            *axes = transform.matrix2 * *axes;
        }
        let [xs, ys] = &mut self.home;
        for (x, y) in xs.iter_mut().zip(ys) {
            (*x, *y) = transform.transform_point2(vec2(*x, *y)).into();
        }
    }

    pub fn advance(&mut self, dt: f32, mode: ParticleMode, gravity: Vec2) {
        for (progress, pace) in self.progress.iter_mut().zip(&self.pace) {
            *progress += pace * dt;
        }
        self.remove_dead();
        if mode == ParticleMode::Gravity {
            let ([x, y], [vx, vy, radial, tangential]) = (&mut self.position, &mut self.motion);
            if self.any_steered {
                fly_steered(x, y, vx, vy, [radial, tangential], gravity, dt);
            } else {
                fall(x, vx, gravity.x, dt);
                fall(y, vy, gravity.y, dt);
            }
        }
    }

    /// The last particle takes the place of a dead one, as in cocos.
    fn remove_dead(&mut self) {
        let mut end = self.count();
        while let Some(dead) = last_dead(&self.progress[..end]) {
            self.progress.swap_remove(dead);
            self.pace.swap_remove(dead);
            remove(&mut self.home, dead);
            if !self.axes.is_empty() {
                self.axes.swap_remove(dead);
            }
            remove(&mut self.position, dead);
            remove(&mut self.motion, dead);
            remove(&mut self.size, dead);
            remove(&mut self.rotation, dead);
            remove(&mut self.colors, dead);
            end = dead;
        }
        if self.progress.is_empty() {
            (self.any_steered, self.any_rotated) = (false, false);
        }
    }
}

/// Whether a transform squeezes everything to a line or a point.
pub fn is_flat(axes: Mat2) -> bool {
    !axes.determinant().is_normal()
}

/// Equal but for rounding.
fn are_alike(a: Mat2, b: Mat2) -> bool {
    let is_near = |a: Vec2, b: Vec2| a.distance_squared(b) <= 1e-9 * a.length_squared();
    is_near(a.x_axis, b.x_axis) && is_near(a.y_axis, b.y_axis)
}

/// Passes over the living sixteen at a time.
fn last_dead(progress: &[f32]) -> Option<usize> {
    let (head, groups) = progress.as_rchunks::<16>();
    let has_dead = |group: &[f32; 16]| group.iter().fold(false, |any, &it| any | (it >= 1.0));
    let end = groups.iter().rposition(has_dead).map_or(0, |group| 16 * (group + 1));
    progress[..head.len() + end].iter().rposition(|&progress| progress >= 1.0)
}

fn push<T, const N: usize>(columns: &mut [Vec<T>; N], values: [T; N]) {
    columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
}

fn remove<T>(columns: &mut [Vec<T>], index: usize) {
    for column in columns {
        column.swap_remove(index);
    }
}

/// [`fly`] along one axis, where all have the same acceleration.
fn fall(positions: &mut [f32], velocities: &mut [f32], pull: f32, dt: f32) {
    for (position, velocity) in positions.iter_mut().zip(velocities) {
        *position += (*velocity + 0.5 * pull * dt) * dt;
        *velocity += pull * dt;
    }
}

/// The slices are separate arguments so that the compiler knows that they do not overlap.
fn fly_steered(
    x: &mut [f32],
    y: &mut [f32],
    vx: &mut [f32],
    vy: &mut [f32],
    [radial, tangential]: [&[f32]; 2],
    gravity: Vec2,
    dt: f32,
) {
    let count = x.len();
    let (y, vx, vy) = (&mut y[..count], &mut vx[..count], &mut vy[..count]);
    let (radial, tangential) = (&radial[..count], &tangential[..count]);
    for i in 0..count {
        let (position, velocity) = (vec2(x[i], y[i]), vec2(vx[i], vy[i]));
        let pull = gravity + steering(position, velocity, radial[i], tangential[i], dt);
        let (position, velocity) = fly(position, velocity, pull, dt);
        (x[i], y[i], vx[i], vy[i]) = (position.x, position.y, velocity.x, velocity.y);
    }
}

/// Exact for a steady acceleration, so that a path does not depend on the frame rate.
#[inline]
fn fly(position: Vec2, velocity: Vec2, pull: Vec2, dt: f32) -> (Vec2, Vec2) {
    (position + (velocity + 0.5 * pull * dt) * dt, velocity + pull * dt)
}

/// The radial and tangential acceleration in the middle of a step.
#[inline]
fn steering(position: Vec2, velocity: Vec2, radial: f32, tangential: f32, dt: f32) -> Vec2 {
    let middle = position + 0.5 * velocity * dt;
    // The tiny term makes it zero, and not NaN, at the emitter itself.
    let outward = middle * (middle.length_squared() + 1e-20).sqrt().recip();
    outward * radial + outward.perp() * tangential
}

/// Added to a number below 2²², this leaves the nearest whole one in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// The cosine and sine of so many turns, to about 0.00001: series for half the angle, then doubled.
#[inline]
pub fn direction(turns: f32) -> Vec2 {
    let half = (turns - ((turns + ROUNDER) - ROUNDER)).clamp(-0.5, 0.5) * PI;
    let x = half * half;
    let series = |terms: [f32; 6]| terms.iter().rfold(0.0, |sum, term| sum * x + term.recip());
    let sin = half * series([1.0, -6.0, 120.0, -5040.0, 362_880.0, -39_916_800.0]);
    let cos = series([1.0, -2.0, 24.0, -720.0, 40_320.0, -3_628_800.0]);
    vec2(cos * cos - sin * sin, 2.0 * sin * cos)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn direction_agrees_with_the_sine_and_cosine() {
        for step in -3000..3000 {
            let turns = step as f32 / 997.0;
            let (sin, cos) = (f64::from(turns) * std::f64::consts::TAU).sin_cos();
            assert!(direction(turns).distance(vec2(cos as f32, sin as f32)) < 1e-5, "{turns}");
        }
        assert!((direction(3e18).length() - 1.0).abs() < 1e-4);
    }
}
