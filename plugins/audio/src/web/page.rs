//! The browser's sound output, through `web.js`.

#![allow(unsafe_code)]

use kira::Frame as Stereo;

#[link(wasm_import_module = "web")]
unsafe extern "C" {
    safe fn earliest_frame() -> f64;
    safe fn sample_rate() -> u32;
    fn schedule(frame: f64, left: *const f32, right: *const f32, length: usize);
}

/// The earliest frame for which sound can still be scheduled, and the sample rate. None while
/// nothing can be heard, as before the first touch or key.
pub fn clock() -> Option<(u64, u32)> {
    let frame = earliest_frame();
    (frame >= 0.0).then(|| (frame as u64, sample_rate()))
}

/// The samples of each side, as the browser takes them.
#[derive(Default)]
pub struct Speakers([Vec<f32>; 2]);

impl Speakers {
    /// Plays `frames` from the clock's `frame` on, in place of all that was scheduled from there.
    pub fn play(&mut self, frame: u64, frames: &[Stereo]) {
        let [left, right] = &mut self.0;
        left.clear();
        left.extend(frames.iter().map(|frame| frame.left));
        right.clear();
        right.extend(frames.iter().map(|frame| frame.right));
        // SAFETY: Each side has that many samples, and the page copies them before it returns.
        unsafe { schedule(frame as f64, left.as_ptr(), right.as_ptr(), frames.len()) }
    }
}
