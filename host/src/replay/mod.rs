//! Recordings: all that a run took from outside, frame by frame, as JSON Lines.

mod format;
mod player;
mod recorder;

pub use format::{Fingerprint, Header, RELEASE};
pub use player::Player;
pub use recorder::Recorder;
