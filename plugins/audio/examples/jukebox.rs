//! A game that plays sounds: by key, as the manual shows, and by event, for the tests.

use copra::prelude::*;
use copra::standard::audio::{Bus, Sound, SoundClip, SoundDef, SoundFinished, Voice, VoiceState};

#[derive(Default, Properties)]
struct Jukebox {
    /// The sound that was last started or chosen.
    voice: Voice,
    state: VoiceState,
    completed: u32,
    duration: f64,
    music_volume: f32,
}

impl Game for Jukebox {
    fn update(&mut self, cx: &Cx) -> Result {
        if cx.input().pressed(Key::M) {
            cx.audio().set_volume(Bus::Music, 0.5)?;
            cx.audio().play_music("theme.ogg")?;
        }
        if cx.input().pressed(Key::SPACE) {
            self.voice = cx.audio().play(Sound::effect("shot.wav").pan(-1.0))?;
        }
        if cx.input().released(Key::SPACE) {
            self.voice.fade_out(cx, 0.25)?;
        }
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        self.state = self.voice.state(cx)?;
        self.music_volume = cx.audio().volume(Bus::Music)?;
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(finished) = event.get::<SoundFinished>() {
            self.completed += u32::from(finished.completed);
            if finished.completed && finished.clip.file_name() == "finale.wav" {
                cx.quit();
            }
        }
        let (audio, voice) = (cx.audio(), self.voice);
        match event.name() {
            "play" => self.voice = audio.play(event.data::<SoundDef>()?)?,
            "play_music" => self.voice = audio.play_music(event.data::<SoundDef>()?)?,
            "choose" => self.voice = event.node().component::<Sound>(cx)?.voice(cx)?,
            "measure" => self.duration = cx.load::<SoundClip>(&event.data::<String>()?)?.duration,
            "pause" => voice.pause(cx)?,
            "resume" => voice.resume(cx)?,
            "stop" => voice.stop(cx)?,
            "volume" => voice.set_volume(cx, event.data()?)?,
            "pitch" => voice.set_pitch(cx, event.data()?)?,
            "pan" => voice.set_pan(cx, event.data()?)?,
            "fade_to" => voice.fade_to(cx, event.data()?, 1.0)?,
            "fade_out" => voice.fade_out(cx, event.data()?)?,
            "music_volume" => audio.set_volume(Bus::Music, event.data()?)?,
            "effects_volume" => audio.set_volume(Bus::Effects, event.data()?)?,
            "pause_effects" => audio.set_paused(Bus::Effects, event.data()?)?,
            "stop_effects" => audio.stop(Bus::Effects, 0.0)?,
            "time_scale" => cx.director().set_time_scale(event.data()?)?,
            "give_up" => bail!("the finale has not ended"),
            _ => {}
        }
        Ok(())
    }
}

copra::export_game!(Jukebox);
