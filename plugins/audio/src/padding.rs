//! Cutting the silence that an encoder puts round an MP3, where no header says how long it is.
//! Left in, it delays an effect and is a gap in a loop.

use kira::Frame as Stereo;

/// The delay of LAME and most other encoders, with the decoder's own.
const LONGEST_DELAY: usize = 576 + 529;
/// An encoder flushes its delay and fills its last frame.
const LONGEST_PADDING: usize = 576 + 1152;
/// How much of each end is looked at.
const WINDOW: usize = 4096;
/// Compression smears noise into the silence, so quiet is measured against the sound beside it.
const QUIET: f32 = 0.1;

#[derive(Default)]
pub struct Trimmer {
    /// The latest frames, which may turn out to be the end.
    held: Vec<Stereo>,
    /// How many frames were cut from the start, once that is known.
    delay: Option<usize>,
}

impl Trimmer {
    /// Where decoded frames go.
    pub fn input(&mut self) -> &mut Vec<Stereo> {
        &mut self.held
    }

    pub fn delay(&self) -> Option<usize> {
        self.delay
    }

    /// Passes on the frames that are known not to be padding.
    pub fn flush(&mut self, out: &mut Vec<Stereo>, is_end: bool) {
        if self.held.len() < WINDOW && !is_end {
            return;
        }
        if self.delay.is_none() {
            let delay = quiet_frames(self.held.iter(), LONGEST_DELAY);
            self.held.drain(..*self.delay.insert(delay));
        }
        let kept =
            if is_end { quiet_frames(self.held.iter().rev(), LONGEST_PADDING) } else { WINDOW };
        out.extend(self.held.drain(..self.held.len().saturating_sub(kept)));
        if is_end {
            self.held.clear();
        }
    }
}

/// How many of the first frames are quiet, up to `most`. The loudest never is.
fn quiet_frames<'a>(frames: impl Iterator<Item = &'a Stereo> + Clone, most: usize) -> usize {
    let levels = frames.take(WINDOW).map(|frame| frame.left.abs().max(frame.right.abs()));
    let peak = levels.clone().fold(0.0, f32::max);
    let quiet = levels.clone().take(most).take_while(|&level| level <= QUIET * peak).count();
    quiet.min(levels.count().saturating_sub(1))
}
