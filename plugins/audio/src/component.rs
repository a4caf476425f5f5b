//! The `sound` component.

use copra::prelude::*;
use copra::standard::audio::{Bus, SoundDef, Voice};

use crate::AudioPlugin;
use crate::clip::LoadedClip;
use crate::controls::Controls;
use crate::source::Stream;

#[derive(Default, Properties)]
pub struct SoundComponent {
    #[property(flatten)]
    def: SoundDef,
    /// The `clip` and `bus` that were last loaded.
    #[property(skip)]
    loaded: (AssetPath, Bus),
    /// None for music, which is read only as it plays.
    #[property(skip)]
    asset: Option<Asset<LoadedClip>>,
    #[property(skip)]
    voice: Voice,
    #[property(skip)]
    enabled: bool,
}

impl SoundComponent {
    fn load(&mut self, cx: &Cx) -> Result {
        let SoundDef { clip, bus, .. } = &self.def;
        let asset = match bus {
            _ if clip.is_empty() => Ok(None),
            Bus::Music => Stream::check(cx, clip).map(|()| None),
            _ => cx.load(clip).map(Some),
        };
        self.asset = asset.map_err(|error| error.at_key("clip"))?;
        self.loaded = (clip.clone(), *bus);
        Ok(())
    }

    fn play(&mut self, cx: &Cx) -> Result {
        if !self.def.clip.is_empty() {
            let samples = self.asset.as_ref().and_then(|clip| clip.samples.clone());
            let voices = &mut cx.plugin::<AudioPlugin>()?.voices;
            self.voice = voices.play(cx, &self.def, samples, cx.component())?;
        }
        Ok(())
    }

    fn stop(&self, cx: &Cx) -> Result {
        cx.plugin::<AudioPlugin>()?.voices.stop(cx, 0.0, |voice| voice.id == self.voice)
    }

    /// Changes its voice's controls. False if it has no voice.
    fn adjust(&self, cx: &Cx, change: impl FnOnce(&mut Controls)) -> Result<bool> {
        let voices = &mut cx.plugin::<AudioPlugin>()?.voices;
        voices.adjust(self.voice, change);
        Ok(voices.iter().any(|voice| voice.id == self.voice))
    }
}

impl Component for SoundComponent {
    const TYPE: &'static str = "sound";

    fn on_load(&mut self, cx: &Cx) -> Result {
        Controls::of(&self.def)?;
        self.load(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        let wanted = Controls::of(&self.def)?;
        if self.def.clip != self.loaded.0 || self.def.bus != self.loaded.1 {
            self.load(cx)?;
            self.stop(cx)?;
            return if self.enabled { self.play(cx) } else { Ok(()) };
        }
        let change = |now: &mut Controls| match key {
            "volume" => now.fade = now.fade.then(wanted.fade.to, 0.0),
            "pitch" => now.pitch = wanted.pitch,
            "pan" => now.pan = wanted.pan,
            "loop" => now.looping = wanted.looping,
            _ => {}
        };
        self.adjust(cx, change).map(drop)
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.enabled = true;
        let resumed = self.adjust(cx, |now| now.paused = false)?;
        if resumed { Ok(()) } else { self.play(cx) }
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.enabled = false;
        self.adjust(cx, |now| now.paused = true).map(drop)
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        self.stop(cx)
    }
}
