//! One sound in a browser, which is mixed ahead of its time and can be mixed again.
//!
//! Resampling is most of the work, so its result is kept until it has been heard. Only a change of
//! pitch or of looping does it again.

use kira::Frame as Stereo;

use crate::controls::Controls;
use crate::envelope::Envelope;
use crate::playback::Playback;
use crate::resampler::Resampler;

pub struct Track {
    /// Where the sound is at the earliest frame that can still be changed.
    present: Playback,
    /// The frames from there on before their envelope, and the resampler at their end.
    resampled: Vec<Stereo>,
    ahead: Option<Resampler>,
    /// The envelope at the end of the mix, and how many of `resampled` the mix has taken.
    envelope: Envelope,
    taken: usize,
    /// Whether the mix has wanted more of `resampled` than there was.
    ran_short: bool,
}

impl Track {
    pub fn new(present: Playback) -> Self {
        let envelope = present.envelope;
        Self { present, resampled: Vec::new(), ahead: None, envelope, taken: 0, ran_short: true }
    }

    /// Moves the present on by frames that were mixed. False once the sound is over.
    pub fn pass_mixed(&mut self, frames: usize, rate: u32) -> bool {
        let passed = self.pass(frames, rate, self.resampled.len(), false);
        self.resampled.drain(..passed);
        self.taken = self.taken.saturating_sub(passed);
        self.present.report(false)
    }

    /// Moves the present on by frames that nobody hears. False once the sound is over.
    pub fn pass_silently(&mut self, frames: usize, rate: u32) -> bool {
        self.present.take_changes();
        self.forget_resampled();
        self.pass(frames, rate, usize::MAX, true);
        self.present.report(true)
    }

    /// Gives how many frames of the sound went by, which is at most `most`.
    fn pass(&mut self, frames: usize, rate: u32, mut most: usize, may_decode: bool) -> usize {
        let Playback { resampler, envelope, .. } = &mut self.present;
        let (Controls { pitch, looping, .. }, mut passed) = (envelope.controls(), 0);
        resampler.set_speed(pitch, rate.into());
        let dt = f64::from(rate).recip();
        for _ in 0..frames {
            envelope.next(dt, || {
                if passed == most || !resampler.has_next(looping, may_decode) {
                    most = passed;
                    return None;
                }
                resampler.skip();
                passed += 1;
                Some(Stereo::ZERO)
            });
        }
        passed
    }

    pub fn forget_resampled(&mut self) {
        self.resampled.clear();
        (self.ahead, self.taken, self.ran_short) = (None, 0, true);
    }

    /// Takes new controls, and resamples until `wanted` frames are ready, but at most `budget` of
    /// them. True if it no longer sounds as it was mixed.
    pub fn update(&mut self, wanted: usize, budget: usize, rate: u32) -> bool {
        let old = self.present.envelope.controls();
        let has_changed = self.present.take_changes();
        let Controls { pitch, looping, .. } = self.present.envelope.controls();
        if (pitch, looping) != (old.pitch, old.looping) {
            self.forget_resampled();
        }
        let ahead = self.ahead.get_or_insert_with(|| self.present.resampler.clone());
        ahead.set_speed(pitch, rate.into());
        let before = self.resampled.len();
        while self.resampled.len() < wanted.min(before + budget) && ahead.has_next(looping, true) {
            self.resampled.push(ahead.next());
        }
        has_changed || self.ran_short && self.resampled.len() > before
    }

    /// Has the mix start again from the present.
    pub fn rewind(&mut self) {
        (self.envelope, self.taken, self.ran_short) = (self.present.envelope, 0, false);
    }

    /// Adds its next frames to the end of the mix.
    pub fn mix(&mut self, out: &mut [Stereo], rate: u32) {
        let dt = f64::from(rate).recip();
        let (mut out, mut frames) = (out.iter_mut(), self.resampled[self.taken..].iter());
        while !self.envelope.is_steady()
            && let Some(sum) = out.next()
        {
            let sound = || {
                self.ran_short |= frames.len() == 0;
                frames.next().copied()
            };
            *sum += self.envelope.next(dt, sound).unwrap_or(Stereo::ZERO);
        }
        self.taken = self.resampled.len() - frames.len();
        if out.len() > 0
            && let Some(gain) = self.envelope.next(dt, || Some(Stereo::from_mono(1.0)))
        {
            self.ran_short |= frames.len() < out.len();
            self.taken += frames.len().min(out.len());
            for (sum, frame) in out.zip(frames) {
                *sum += Stereo::new(frame.left * gain.left, frame.right * gain.right);
            }
        }
    }
}
