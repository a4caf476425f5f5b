//! Where a playing sound gets its frames: from memory, or from a stream.

use std::sync::Arc;

use crate::clip::Samples;
use crate::stream::{Next, Stream};

#[cfg_attr(target_family = "wasm", derive(Clone))]
pub enum Source {
    Decoded { samples: Arc<Samples>, at: usize },
    Streamed(Box<Stream>),
}

impl Source {
    /// Where in the clip the next frame lies.
    pub fn position(&self) -> u64 {
        match self {
            Self::Decoded { at, .. } => *at as u64,
            Self::Streamed(stream) => stream.position,
        }
    }

    /// How many frames the clip has. A stream knows once it has gone round.
    pub fn length(&self) -> Option<u64> {
        match self {
            Self::Decoded { samples, .. } => Some(samples.frames.len() as u64),
            Self::Streamed(stream) => stream.length,
        }
    }

    pub fn sample_rate(&self) -> u32 {
        match self {
            Self::Decoded { samples, .. } => samples.sample_rate,
            Self::Streamed(stream) => stream.sample_rate,
        }
    }

    /// The next frame. With `may_wait`, a stream is late only while its file downloads.
    pub fn next(&mut self, looping: bool, may_wait: bool) -> Next {
        match self {
            Self::Decoded { samples, at } => {
                if looping && *at == samples.frames.len() {
                    *at = 0;
                }
                let Some(&frame) = samples.frames.get(*at) else { return Next::End };
                *at += 1;
                Next::Frame(frame)
            }
            Self::Streamed(stream) => stream.next(looping, may_wait),
        }
    }
}
