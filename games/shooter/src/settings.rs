//! The options that are kept between runs.

use copra::prelude::*;

const KEY: &str = "settings";

#[derive(Properties)]
pub struct Settings {
    #[property(default = 0.8)]
    pub music: f32,
    #[property(default = 0.8)]
    pub effects: f32,
    pub fullscreen: bool,
    /// A tag such as `zh-CN`. It is empty until the player chooses one.
    pub language: String,
}

impl Settings {
    pub fn load(cx: &Cx) -> Result<Self> {
        cx.storage().get_or(KEY, Self::default())
    }

    pub fn save(&self, cx: &Cx) -> Result {
        cx.storage().set(KEY, self)
    }

    pub fn apply_volumes(&self, cx: &Cx) -> Result {
        // Squared, a slider's steps sound about equal. The rest is room for sounds to pile up.
        let amplitude = |level: f32| 0.7 * level.clamp(0.0, 1.0).powi(2);
        cx.audio().set_volume(Bus::Music, amplitude(self.music))?;
        cx.audio().set_volume(Bus::Effects, amplitude(self.effects))
    }
}
