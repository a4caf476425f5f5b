//! The mix in a browser, where no thread can make it just in time.
//!
//! Each frame schedules it well ahead, so that a late frame leaves no gap. When a sound starts or
//! changes, all that has not been heard yet is mixed again and replaced, so that is heard at once.

mod page;
mod track;

use copra::prelude::*;
use kira::Frame as Stereo;

use self::page::Speakers;
use self::track::Track;
use crate::limiter::Limiter;
use crate::playback::Playback;

/// The seconds that are always scheduled, and those that are added at a time.
const AHEAD: f64 = 0.4;
const PIECE: f64 = 0.05;
/// The seconds of a sound that one frame resamples, beyond those that have gone by. It spreads the
/// work of a new sound over a few frames, and bounds that of a pitch that changes in each.
const RESAMPLED_AT_ONCE: f64 = 0.15;

#[derive(Default)]
pub struct Output {
    tracks: Vec<Track>,
    capacity: usize,
    /// The rate at which the frames move the sounds on while nothing can be heard, and the time for
    /// which they have done so.
    silent_rate: u32,
    silent_seconds: f64,
    /// The earliest frame that can still be changed, and the sample rate. None while it is silent.
    clock: Option<(u64, u32)>,
    /// The frames that have gone by since the last mix.
    elapsed: usize,
    /// What is scheduled from the clock's frame on, before the limiter.
    mix: Vec<Stereo>,
    /// The limiter at the start of that, and at its end.
    limiters: [Limiter; 2],
    limited: Vec<Stereo>,
    speakers: Speakers,
}

impl Output {
    pub fn new(cx: &Cx, sample_rate: u32, voices: usize, out: &str) -> Result<Self> {
        if !out.is_empty() {
            cx.warn(format_args!("a browser cannot write the sound to {out}, and plays it"));
        }
        // Sounds that were stopped stay in the mix for a moment.
        Ok(Self { silent_rate: sample_rate, capacity: voices * 4, ..Self::default() })
    }

    /// Hands a sound to the mix. If that is full, `make` is not called.
    pub fn try_play(&mut self, make: impl FnOnce() -> Option<Playback>) {
        if self.tracks.len() < self.capacity {
            self.tracks.extend(make().map(Track::new));
        }
    }

    /// Moves the sounds on by what has been heard, or else by the frame's time.
    pub fn advance(&mut self, _: &Cx, seconds: f64) -> Result {
        self.follow_clock();
        if self.clock.is_none() {
            let (before, rate) = (self.silent_seconds, self.silent_rate);
            self.silent_seconds += seconds;
            let [from, to] = [before, self.silent_seconds].map(|it| (it * f64::from(rate)).round());
            self.tracks.retain_mut(|track| track.pass_silently((to - from) as usize, rate));
        }
        Ok(())
    }

    fn follow_clock(&mut self) {
        let now = if self.tracks.is_empty() { None } else { page::clock() };
        let before = std::mem::replace(&mut self.clock, now);
        let (Some((frame, rate)), Some((then, _))) = (now, before) else {
            self.mix.clear();
            self.limiters = Default::default();
            return self.tracks.iter_mut().for_each(Track::forget_resampled);
        };
        self.clock = Some((frame.max(then), rate));
        // After a gap, the sounds go on from where the mix ended.
        let heard = frame.saturating_sub(then).min(self.mix.len() as u64) as usize;
        self.tracks.retain_mut(|track| track.pass_mixed(heard, rate));
        self.limiters[0].apply(&mut self.mix[..heard], f64::from(rate).recip());
        self.mix.drain(..heard);
        self.elapsed += heard;
    }

    /// Schedules the mix, with all that the frame has changed.
    pub fn mix_ahead(&mut self) {
        self.follow_clock();
        let Some((frame, rate)) = self.clock.filter(|_| !self.tracks.is_empty()) else { return };
        let frames = |seconds: f64| (seconds * f64::from(rate)) as usize;
        let wanted = frames(AHEAD + PIECE);
        let budget = frames(RESAMPLED_AT_ONCE) + 2 * std::mem::take(&mut self.elapsed);
        let mut is_stale = false;
        for track in &mut self.tracks {
            is_stale |= track.update(wanted, budget, rate);
        }
        if is_stale {
            self.tracks.iter_mut().for_each(Track::rewind);
            self.mix.clear();
            self.limiters[1] = self.limiters[0];
        }
        let from = self.mix.len();
        if from < frames(AHEAD) {
            self.mix.resize(wanted, Stereo::ZERO);
            self.tracks.iter_mut().for_each(|track| track.mix(&mut self.mix[from..], rate));
            self.mix[from..].clone_into(&mut self.limited);
            self.limiters[1].apply(&mut self.limited, f64::from(rate).recip());
            self.speakers.play(frame + from as u64, &self.limited);
        }
    }

    /// The page silences the game when it stops.
    pub fn close(&mut self) -> Result {
        self.tracks.clear();
        Ok(())
    }
}
