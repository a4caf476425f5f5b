//! Recordings: all that a run took from outside, frame by frame, as JSON Lines.

mod format;
mod player;
mod recorder;
mod tape;

pub use format::{Fingerprint, Header, Line, RELEASE};
pub use player::Player;
pub use recorder::{Recorder, RecordingStore};
pub use tape::Tape;
