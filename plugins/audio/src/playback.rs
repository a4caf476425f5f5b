//! One sound inside the mixer, and its line to the main thread.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use kira::command::CommandReader;

use crate::controls::Controls;
use crate::envelope::Envelope;
use crate::progress::Report;
use crate::resampler::Resampler;
use crate::source::Source;

pub struct Playback {
    pub resampler: Resampler,
    pub envelope: Envelope,
    changes: CommandReader<Controls>,
    report: Arc<Report>,
}

impl Playback {
    pub fn new(
        source: Source,
        controls: Controls,
        changes: CommandReader<Controls>,
        report: Arc<Report>,
    ) -> Self {
        let envelope = Envelope::new(controls, source.position() == 0);
        Self { resampler: Resampler::new(source), envelope, changes, report }
    }

    /// Takes the latest controls. False if they are as they were.
    pub fn take_changes(&mut self) -> bool {
        self.changes.read().map(|new| self.envelope.change(new)).is_some()
    }

    /// Tells the main thread how far it has come. False once it is over.
    pub fn report(&mut self, may_wait: bool) -> bool {
        self.resampler.catch_up(self.envelope.controls().looping, may_wait);
        self.report.set(self.envelope.progress(self.resampler.seconds()));
        let is_over = self.resampler.has_ended() || self.envelope.has_died_away();
        self.report.finished.store(is_over, Ordering::Release);
        !is_over
    }
}
