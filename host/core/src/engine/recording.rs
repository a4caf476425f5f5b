//! Starting a recording, for a developer who asks for one or for the player.

use copra::Result;

use super::Engine;
use crate::replay::RecordingStore;

// Both are for when the framebuffer has its size, and nothing has been started yet.
impl Engine {
    /// Records the run with the state of every frame, as `--record` does.
    pub fn record_fully(&self, store: Box<dyn RecordingStore>, fps: Option<f64>) -> Result {
        self.tape.start_recording(store, &self.info, self.display.fit().pixels, fps, None)
    }

    /// Records the run if the config or the player wants that. The game runs even if this fails.
    pub fn record_for_player(&self, open: impl FnOnce() -> Result<Box<dyn RecordingStore>>) {
        if self.info.replaying || !self.window.recording.is_wanted() {
            return;
        }
        let limit = Some(u64::from(self.config.settings.game.record_limit) * 1_000_000);
        let size = self.display.fit().pixels;
        let start = |store| self.tape.start_recording(store, &self.info, size, None, limit);
        if let Err(error) = open().and_then(start) {
            log::warn!("this run is not recorded: {error}");
        }
    }
}
