//! The lines of standard input, read on a thread so that a window need not wait for them.

use std::io::{self, BufRead};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

/// How long a run has to end by itself, if it must not outlive whoever sends its requests.
const TIME_TO_END: Duration = Duration::from_secs(30);

pub struct Lines {
    lines: Receiver<io::Result<String>>,
    has_ended: bool,
}

impl Lines {
    /// With `ends_process`, a game that hangs does not stay behind when its input has been closed.
    pub fn read(ends_process: bool) -> Self {
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            let _ = io::stdin().lock().lines().try_for_each(|line| sender.send(line));
            drop(sender);
            if ends_process {
                std::thread::sleep(TIME_TO_END);
                std::process::exit(1);
            }
        });
        Self { lines, has_ended: false }
    }

    pub fn wait(&mut self) -> Option<io::Result<String>> {
        self.lines.recv().ok()
    }

    /// A line that has arrived already.
    pub fn take(&mut self) -> Option<io::Result<String>> {
        self.lines.try_recv().map_err(|why| self.has_ended = why == TryRecvError::Disconnected).ok()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}
