//! Working out where each particle is and what it looks like, a batch at a time.

use std::array;

use copra::draw::Stamp;
use copra::glam::Mat2;
use copra::prelude::*;
use copra::standard::particles::ParticleMode;

use super::{ROUNDER, Swarm, are_alike, direction};

/// How many particles are worked out at a time, in arrays that stay in the first cache.
const BATCH: usize = 256;

/// How the particles are to be drawn.
pub struct Look {
    /// From the space of the homes to the one that is drawn in.
    pub from_home: Affine2,
    pub opaque: bool,
}

/// A particle as it is drawn.
#[derive(Clone, Copy, Default)]
pub struct Placed {
    /// From a unit square about its middle.
    pub transform: Affine2,
    pub color: Color,
}

impl Swarm {
    /// Whether every particle has the axes of the space that is drawn in, as
    /// [`Self::each_batch`] needs.
    pub fn is_aligned(&self, look: &Look) -> bool {
        self.axes.is_empty() && are_alike(look.from_home.matrix2 * self.common_axes, Mat2::IDENTITY)
    }

    /// Whether none is stretched, skewed or mirrored, which a stamp cannot be.
    pub fn is_undistorted(&self, look: &Look) -> bool {
        let all = if self.axes.is_empty() { &[self.common_axes][..] } else { &self.axes };
        all.iter()
            .map(|&axes| look.from_home.matrix2 * axes)
            .all(|axes| are_alike(axes, Mat2::from_cols(axes.x_axis, axes.x_axis.perp())))
    }

    /// Gives the particles to `draw` whatever their axes, a batch at a time.
    pub fn each_placed(&self, mode: ParticleMode, look: &Look, mut draw: impl FnMut(&[Placed])) {
        let (mut placed, mut first) = ([Placed::default(); BATCH], 0);
        let without_homes = Look { from_home: Affine2::ZERO, ..*look };
        self.each_batch(mode, &without_homes, |stamps| {
            for ((stamp, out), index) in stamps.iter().zip(&mut placed).zip(first..) {
                let axes = *self.axes.get(index).unwrap_or(&self.common_axes);
                let origin = vec2(self.home[0][index], self.home[1][index]);
                let home = look.from_home * Affine2::from_mat2_translation(axes, origin);
                let own = Affine2::from_cols(stamp.turn, stamp.turn.perp(), stamp.position);
                *out = Placed { transform: home * own, color: stamp.color };
            }
            draw(&placed[..stamps.count]);
            first += stamps.count;
        });
    }

    /// Gives the particles to `draw`, a batch at a time.
    pub fn each_batch(&self, mode: ParticleMode, look: &Look, mut draw: impl FnMut(Stamps<'_>)) {
        let mut batch = Batch {
            x: [0.0; BATCH],
            y: [0.0; BATCH],
            cos: [0.0; BATCH],
            sin: [0.0; BATCH],
            color: [0; BATCH],
        };
        for first in (0..self.count()).step_by(BATCH) {
            let count = BATCH.min(self.count() - first);
            self.place(&mut batch, first, count, mode, look.from_home);
            self.dress(&mut batch, first, count, look.opaque);
            draw(Stamps { batch: &batch, count });
        }
    }

    fn place(&self, out: &mut Batch, first: usize, count: usize, mode: ParticleMode, to: Affine2) {
        let (out_x, out_y) = (&mut out.x[..count], &mut out.y[..count]);
        let [home_x, home_y] = part(&self.home, first, count);
        let [x, y] = part(&self.position, first, count);
        for i in 0..count {
            let home = to.matrix2.x_axis * home_x[i] + to.matrix2.y_axis * home_y[i];
            (out_x[i], out_y[i]) = (home + to.translation + vec2(x[i], y[i])).into();
        }
        if mode == ParticleMode::Radius {
            let progress = &self.progress[first..][..count];
            let [angle, sweep, radius, spread] = part(&self.motion, first, count);
            for i in 0..count {
                let along = direction(angle[i] + sweep[i] * progress[i]);
                out_x[i] += along.x * (radius[i] + spread[i] * progress[i]);
                out_y[i] += along.y * (radius[i] + spread[i] * progress[i]);
            }
        }
    }

    fn dress(&self, out: &mut Batch, first: usize, count: usize, opaque: bool) {
        let (cos, sin) = (&mut out.cos[..count], &mut out.sin[..count]);
        let (color, progress) = (&mut out.color[..count], &self.progress[first..][..count]);
        let [size, growth] = part(&self.size, first, count);
        let [from, to] = part(&self.colors, first, count);
        let alpha = u32::from_le_bytes([0, 0, 0, if opaque { 255 } else { 0 }]);
        for i in 0..count {
            cos[i] = size[i] + growth[i] * progress[i];
            color[i] = mix(from[i], to[i], progress[i]) | alpha;
        }
        if self.any_rotated {
            let [rotation, spin] = part(&self.rotation, first, count);
            for i in 0..count {
                (cos[i], sin[i]) =
                    (direction(-rotation[i] - spin[i] * progress[i]) * cos[i]).into();
            }
        }
    }
}

struct Batch {
    x: [f32; BATCH],
    y: [f32; BATCH],
    /// Of the rotation, times the size.
    cos: [f32; BATCH],
    sin: [f32; BATCH],
    color: [u32; BATCH],
}

/// The stamps of one batch.
pub struct Stamps<'a> {
    batch: &'a Batch,
    count: usize,
}

impl Stamps<'_> {
    /// A mapped range, whose known length lets a `Vec` take it without checks.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Stamp> {
        let Batch { x, y, cos, sin, color } = self.batch;
        (0..self.count.min(BATCH)).map(move |i| Stamp {
            position: vec2(x[i], y[i]),
            turn: vec2(cos[i], sin[i]),
            color: color[i].to_le_bytes().into(),
        })
    }
}

#[inline]
fn part<T, const N: usize>(columns: &[Vec<T>; N], first: usize, count: usize) -> [&[T]; N] {
    array::from_fn(|column| &columns[column][first..][..count])
}

/// Mixes two packed colours, two channels to a multiplication.
#[inline]
fn mix(from: u32, to: u32, progress: f32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let weight = (progress * 256.0 + ROUNDER).to_bits() & 0x1ff;
    let channels = |from: u32, to: u32| {
        ((from & EVEN) * (256 - weight) + (to & EVEN) * weight + 0x0080_0080) >> 8 & EVEN
    };
    channels(from, to) | channels(from >> 8, to >> 8) << 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_mix_channel_by_channel() {
        let [from, to] = [[255, 0, 100, 255], [0, 255, 100, 55]].map(u32::from_le_bytes);
        assert_eq!([mix(from, to, 0.0), mix(from, to, 1.0)], [from, to]);
        assert_eq!(mix(from, to, 0.25).to_le_bytes(), [191, 64, 100, 205]);
    }
}
