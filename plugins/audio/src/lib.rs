//! Sound effects and music.
//!
//! The main thread keeps the list of `voices`. Each hands a `playback` to the `Output`: on a
//! `desktop` that is kira's mixer, and on the `web` a mix that is made ahead of its time.

mod clip;
mod component;
mod controls;
mod decoder;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod envelope;
mod limiter;
mod padding;
mod playback;
mod progress;
mod resampler;
mod service;
mod source;
mod stream;
mod tags;
mod voices;
#[cfg(target_family = "wasm")]
mod web;

use copra::prelude::*;
use copra::standard::audio::{AudioClient, SoundFinished};

#[cfg(not(target_family = "wasm"))]
use crate::desktop::Output;
use crate::service::RecentClips;
use crate::voices::Voices;
#[cfg(target_family = "wasm")]
use crate::web::Output;

// For the fuzzer.
pub use crate::clip::ClipLoader;

#[derive(Properties)]
struct Config {
    /// A WAV file to write the mix to, in place of playing it.
    out: String,
    /// The sample rate of that file.
    #[property(default = 44_100)]
    sample_rate: u32,
    /// How many effects can play at once.
    #[property(default = 64)]
    voice_limit: usize,
}

#[derive(Default)]
struct AudioPlugin {
    voices: Voices,
    output: Output,
    recent: RecentClips,
}

impl AudioPlugin {
    fn send_changes(&mut self) {
        self.voices.send_changes(|make| self.output.try_play(make));
    }
}

impl Plugin for AudioPlugin {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        registry.config::<Config>().interface::<AudioClient, Self>();
        registry.loader::<ClipLoader>().component::<component::SoundComponent>();
        registry.event::<SoundFinished>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        let Config { out, sample_rate, voice_limit } = cx.config()?;
        controls::within("sample_rate", sample_rate, 8_000..=192_000)?;
        controls::within("voice_limit", voice_limit, 1..=1024)?;
        self.voices.effect_limit = voice_limit;
        self.output = Output::new(cx, sample_rate, self.voices.capacity(), &out)?;
        Ok(())
    }

    // The time since the last frame is mixed before this one's callbacks, so a sound begins at the
    // time of the frame that starts it.
    fn poll_input(&mut self, cx: &Cx) -> Result {
        self.send_changes();
        self.output.advance(cx, cx.time().unscaled_delta)?;
        self.voices.collect_finished(cx)
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        self.send_changes();
        #[cfg(target_family = "wasm")]
        self.output.mix_ahead();
        self.recent.follow_scene(cx);
        if self.voices.count() > 0 {
            // A sleeping window must still notice when a sound ends.
            cx.window()?.request_frame(cx, 0.05)?;
        }
        cx.set_counter("voices", self.voices.count() as f64);
        cx.set_counter("decoded_bytes", clip::decoded_bytes() as f64);
        Ok(())
    }

    fn on_event(&mut self, _: &Cx, event: &Event<'_>) -> Result {
        if event.get::<FileChanged>().is_some() {
            self.recent = RecentClips::default();
        }
        Ok(())
    }

    fn stop(&mut self, _: &Cx) -> Result {
        self.output.close()
    }
}

copra::export_plugin!(AudioPlugin);
