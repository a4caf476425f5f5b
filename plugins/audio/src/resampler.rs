//! Reads a source at any speed, through a windowed sinc filter. That keeps out both the mirror
//! images of a slow clip and the tones of a fast one that the output cannot hold.
//!
//! Resampling libraries work in blocks and add a delay. Here a sound must begin on its very sample
//! and change its pitch at any other.

use std::f64::consts::PI;
use std::sync::LazyLock;

use copra::glam::{Vec2, Vec4};
use kira::Frame as Stereo;

use crate::controls::HIGHEST_PITCH;
use crate::source::Source;
use crate::stream::Next;

/// How many frames the filter takes on each side, at the lower of the two rates.
const REACH: usize = 24;
/// With this window and cutoff it passes up to 0.43 of that rate, and is 60 dB down from 0.51.
const KAISER_BETA: f64 = 6.0;
const CUTOFF: f64 = 0.47;
/// How many values of the filter are kept for each frame. It is a straight line between them.
const PHASES: usize = 64;
const LOWEST_OUTPUT_RATE: f64 = 8000.0;

struct Filter {
    /// The weights for each place between two frames, once for each side.
    rows: Vec<[f32; 4 * REACH]>,
    /// From its middle outwards, each weight and the step to the next.
    curve: Vec<[f32; 2]>,
}

static FILTER: LazyLock<Filter> = LazyLock::new(|| {
    let row = |phase: usize| {
        let middle = (REACH - 1) as f64 + phase as f64 / PHASES as f64;
        let row: [f32; 4 * REACH] = std::array::from_fn(|at| weight((at / 2) as f64 - middle));
        let sum = row.iter().sum::<f32>() / 2.0;
        row.map(|weight| weight / sum)
    };
    let at = |step: usize| weight(step as f64 / PHASES as f64);
    Filter {
        rows: (0..=PHASES).map(row).collect(),
        curve: (0..REACH * PHASES).map(|step| [at(step), at(step + 1) - at(step)]).collect(),
    }
});

/// The filter so many frames from its middle, but for a constant factor.
fn weight(distance: f64) -> f32 {
    let (angle, edge) = (2.0 * PI * CUTOFF * distance, distance / REACH as f64);
    let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
    // The Kaiser window is a Bessel function, and this is its series.
    let square = KAISER_BETA.powi(2) * (1.0 - edge * edge) / 4.0;
    let window = (1..20).rfold(1.0, |sum, term| 1.0 + sum * square / f64::from(term * term));
    if edge.abs() < 1.0 { (sinc * window) as f32 } else { 0.0 }
}

#[cfg_attr(target_family = "wasm", derive(Clone))]
pub struct Resampler {
    source: Source,
    filter: &'static Filter,
    /// The frames round the present one. They never outgrow the capacity that they start with.
    frames: Vec<[f32; 2]>,
    /// The place of the present frame in `frames`, and how far past that it is.
    present: usize,
    fraction: f64,
    /// Frames of the source for each frame of the output.
    speed: f64,
    /// How far the filter reaches at that speed, and at the highest.
    reach: usize,
    longest_reach: usize,
    /// How many of the last `frames` are silence from past the source's end.
    frames_past_end: usize,
    has_begun: bool,
}

fn reach_at(speed: f64) -> usize {
    (REACH as f64 * speed.max(1.0)).ceil() as usize
}

impl Resampler {
    pub fn new(source: Source) -> Self {
        let rate = f64::from(source.sample_rate());
        let longest_reach = reach_at(rate * f64::from(HIGHEST_PITCH) / LOWEST_OUTPUT_RATE);
        let mut frames = Vec::with_capacity(4 * longest_reach);
        frames.resize(longest_reach, [0.0; 2]);
        Self {
            source,
            filter: &FILTER,
            frames,
            present: longest_reach,
            fraction: 0.0,
            speed: 1.0,
            reach: REACH,
            longest_reach,
            frames_past_end: 0,
            has_begun: false,
        }
    }

    pub fn set_speed(&mut self, pitch: f32, output_rate: f64) {
        let output_rate = output_rate.max(LOWEST_OUTPUT_RATE);
        self.speed = f64::from(self.source.sample_rate()) / output_rate * f64::from(pitch);
        self.reach = reach_at(self.speed).min(self.longest_reach);
    }

    /// Reads the frames that the filter needs next. False if the source is late.
    pub fn catch_up(&mut self, looping: bool, may_wait: bool) -> bool {
        while self.frames.len() <= self.present + self.reach {
            let frame = match self.source.next(looping && self.frames_past_end == 0, may_wait) {
                Next::Frame(frame) => [frame.left, frame.right],
                Next::NotYet => return false,
                Next::End => {
                    self.frames_past_end += 1;
                    [0.0; 2]
                }
            };
            if self.frames.len() == 4 * self.longest_reach {
                self.frames.drain(..self.present - self.longest_reach);
                self.present = self.longest_reach;
            }
            self.frames.push(frame);
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            // A step up from silence would make the filter ring, so the start is mirrored back.
            let first = Vec2::from(self.frames[self.present]);
            for distance in 1..=self.reach {
                let after = Vec2::from(self.frames[self.present + distance]);
                self.frames[self.present - distance] = (2.0 * first - after).into();
            }
        }
        true
    }

    /// Catches up, and says whether there is a frame of output to give.
    #[inline]
    pub fn has_next(&mut self, looping: bool, may_wait: bool) -> bool {
        self.catch_up(looping, may_wait) && !self.has_ended()
    }

    /// Gives a frame of output and moves on. It must have caught up.
    pub fn next(&mut self) -> Stereo {
        let frame = if self.speed > 1.0 {
            self.downsampled()
        } else if self.speed < 1.0 || self.fraction != 0.0 {
            self.interpolated()
        } else {
            self.frames[self.present].into()
        };
        self.skip();
        Stereo::new(frame.x, frame.y)
    }

    /// Moves on by a frame of output. It must have caught up.
    #[inline]
    pub fn skip(&mut self) {
        let ahead = self.fraction + self.speed;
        let whole = ahead as usize;
        (self.present, self.fraction) = (self.present + whole, ahead - whole as f64);
    }

    fn interpolated(&self) -> Vec2 {
        let phase = self.fraction * PHASES as f64;
        let [before, after] = [0, 1].map(|next| &self.filter.rows[phase as usize + next]);
        let frames = self.frames[self.present + 1 - REACH..][..2 * REACH].as_flattened();
        let mut sums = [Vec4::ZERO; 2];
        for at in (0..4 * REACH).step_by(4) {
            let two_frames = Vec4::from_slice(&frames[at..]);
            sums[0] += two_frames * Vec4::from_slice(&before[at..]);
            sums[1] += two_frames * Vec4::from_slice(&after[at..]);
        }
        let sum = sums[0].lerp(sums[1], (phase - f64::from(phase as u32)) as f32);
        Vec2::new(sum.x + sum.z, sum.y + sum.w)
    }

    /// With the filter stretched, which lowers its cutoff to what the output holds.
    fn downsampled(&self) -> Vec2 {
        // Places on the curve are in fixed point, with 32 bits after it.
        const ONE: f64 = (1u64 << 32) as f64;
        let stride = PHASES as f64 * ONE / self.speed;
        let weight = |place: u64| {
            let [weight, step] =
                *self.filter.curve.get((place >> 32) as usize).unwrap_or(&[0.0; 2]);
            weight + step * (place as u32 as f32 / ONE as f32)
        };
        let mut places = [self.fraction, 1.0 - self.fraction].map(|first| (first * stride) as u64);
        let (before, after) = self.frames.split_at(self.present + 1);
        let (mut sum, mut total) = (Vec2::ZERO, 0.0);
        for (&before, &after) in before.iter().rev().zip(&after[..self.reach]) {
            let weights = places.map(weight);
            sum += Vec2::from(before) * weights[0] + Vec2::from(after) * weights[1];
            total += weights[0] + weights[1];
            places = places.map(|place| place + stride as u64);
        }
        sum / total
    }

    pub fn has_ended(&self) -> bool {
        self.frames_past_end > 0 && self.present + self.frames_past_end >= self.frames.len()
    }

    /// How far into the clip the next frame of output lies.
    pub fn seconds(&self) -> f64 {
        let unplayed = self.frames.len() as i64 - (self.present + self.frames_past_end) as i64;
        let mut frame = self.source.position() as i64 - unplayed;
        // It has read on into the next round of a loop.
        if let Some(length @ 1..) = self.source.length().filter(|_| frame < 0) {
            frame = frame.rem_euclid(length as i64);
        }
        (frame.max(0) as f64 + self.fraction) / f64::from(self.source.sample_rate())
    }
}
