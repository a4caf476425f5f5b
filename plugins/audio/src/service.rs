//! `copra.audio/1`.

use std::collections::BTreeMap;
use std::sync::Arc;

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::audio::{AudioProvider, Bus, SoundDef, Voice, VoiceState};

use crate::clip::{LoadedClip, Samples};
use crate::{AudioPlugin, controls};

/// The effects played from code in this scene, kept so that each is decoded only once.
#[derive(Default)]
pub struct RecentClips {
    scene: Node,
    clips: BTreeMap<AssetPath, Asset<LoadedClip>>,
}

impl RecentClips {
    pub fn follow_scene(&mut self, cx: &Cx) {
        if std::mem::replace(&mut self.scene, cx.director().scene()) != self.scene {
            self.clips.clear();
        }
    }

    fn samples(&mut self, cx: &Cx, path: &AssetPath) -> Result<Option<Arc<Samples>>> {
        self.follow_scene(cx);
        if !self.clips.contains_key(path) {
            self.clips.insert(path.clone(), cx.load(path)?);
        }
        Ok(self.clips[path].samples.clone())
    }
}

impl AudioProvider for AudioPlugin {
    fn play(&mut self, cx: &Cx, sound: &SoundDef) -> Result<Voice> {
        if sound.clip.is_empty() {
            bail!("a sound needs a clip: give the name of a WAV, Ogg Vorbis, MP3 or FLAC file");
        }
        let samples = match sound.bus {
            Bus::Music => None,
            _ => self.recent.samples(cx, &sound.clip)?,
        };
        self.voices.play(cx, sound, samples, AnyComponent::default(), None)
    }

    fn switch_to(&mut self, cx: &Cx, sound: &SoundDef) -> Result<Voice> {
        let seconds = controls::seconds("fade_in", sound.fade_in)?;
        // A component's sound would end with its node.
        let same = self.voices.iter().find(|voice| {
            let is_free = voice.owner == AnyComponent::default() && !voice.is_stopping();
            is_free && voice.bus == sound.bus && voice.clip == sound.clip
        });
        let id = match same.map(|voice| voice.id) {
            Some(id) => id,
            None => self.play(cx, sound)?,
        };
        self.voices.adjust(id, |now| (now.paused, now.looping) = (false, sound.looping));
        self.voices.stop(cx, seconds, |voice| voice.bus == sound.bus && voice.id != id)?;
        Ok(id)
    }

    fn state(&mut self, _: &Cx, id: Voice) -> Result<VoiceState> {
        let found = self.voices.iter().find(|voice| voice.id == id);
        Ok(match found.map(|voice| (voice.controls.paused, voice.bus)) {
            Some((paused, bus)) if paused || self.voices.bus(bus).paused => VoiceState::Paused,
            Some(_) => VoiceState::Playing,
            None => VoiceState::Finished,
        })
    }

    fn voice_of(&mut self, cx: &Cx, component: AnyComponent) -> Result<Voice> {
        let found = self.voices.iter().find(|voice| voice.owner == component);
        Ok(found.filter(|_| component.exists(cx)).map_or(Voice::NONE, |voice| voice.id))
    }

    fn set_paused(&mut self, _: &Cx, id: Voice, paused: bool) -> Result {
        self.voices.adjust(id, |now| now.paused = paused);
        Ok(())
    }

    fn set_volume(&mut self, _: &Cx, id: Voice, volume: f32, seconds: f32) -> Result {
        let (volume, seconds) = (controls::volume(volume)?, controls::seconds("seconds", seconds)?);
        self.voices.adjust(id, |now| now.fade = now.fade.then(volume, seconds));
        Ok(())
    }

    fn set_pitch(&mut self, _: &Cx, id: Voice, pitch: f32) -> Result {
        controls::pitch(pitch).map(|pitch| self.voices.adjust(id, |now| now.pitch = pitch))
    }

    fn set_pan(&mut self, _: &Cx, id: Voice, pan: f32) -> Result {
        controls::pan(pan).map(|pan| self.voices.adjust(id, |now| now.pan = pan))
    }

    fn stop_voice(&mut self, cx: &Cx, id: Voice, seconds: f32) -> Result {
        self.voices.stop(cx, controls::seconds("seconds", seconds)?, |voice| voice.id == id)
    }

    fn bus_volume(&mut self, _: &Cx, bus: Bus) -> Result<f32> {
        Ok(self.voices.bus(bus).volume)
    }

    fn set_bus_volume(&mut self, _: &Cx, bus: Bus, volume: f32) -> Result {
        controls::volume(volume).map(|volume| self.voices.bus(bus).volume = volume)
    }

    fn set_bus_paused(&mut self, _: &Cx, bus: Bus, paused: bool) -> Result {
        self.voices.bus(bus).paused = paused;
        Ok(())
    }

    fn stop_bus(&mut self, cx: &Cx, bus: Bus, seconds: f32) -> Result {
        self.voices.stop(cx, controls::seconds("seconds", seconds)?, |voice| voice.bus == bus)
    }
}
