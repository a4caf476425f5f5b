//! The `sound` component.

use std::rc::{Rc, Weak};

use copra::prelude::*;
use copra::reflect::{Encoder, Schema, Wire};
use copra::standard::audio::{Bus, SoundDef, Voice};

use crate::AudioPlugin;
use crate::clip::LoadedClip;
use crate::controls::Controls;
use crate::progress::Resume;
use crate::stream::Stream;
use crate::voices::Tracker;

/// Plays a clip when its node enters the scene.
#[derive(Default, Properties)]
pub struct SoundComponent {
    #[property(flatten)]
    def: SoundDef,
    /// How far its sound had come in a saved scene.
    #[property(hidden, rename = "#state")]
    resume: State,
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
    /// The scene in which it was last enabled.
    #[property(skip)]
    scene: Node,
}

#[derive(Default)]
enum State {
    /// It plays from the start when it is enabled.
    #[default]
    Unplayed,
    /// It goes on from here when it is enabled.
    Saved(Resume),
    /// It has finished once its voice is gone.
    Played { voice: Weak<Tracker>, is_held: bool },
}

impl State {
    fn to_save(&self) -> Option<Resume> {
        match self {
            Self::Unplayed => None,
            Self::Saved(resume) => Some(*resume),
            Self::Played { voice, is_held } => {
                Some(voice.upgrade().map_or(Resume::finished(), |it| {
                    let mut resume = it.resume();
                    // Being enabled ends that pause, unlike one that code asked for.
                    resume.paused &= !is_held;
                    resume
                }))
            }
        }
    }
}

impl Property for State {
    fn schema() -> Schema {
        Option::<Resume>::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.to_save().encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        let Some(resume) = value.decode::<Option<Resume>>()? else { return Ok(Self::Unplayed) };
        resume.controls(false).map(|_| Self::Saved(resume))
    }
}

/// The scene that a node is in, or the top of its loose tree.
fn root_of(cx: &Cx, mut node: Node) -> Result<Node> {
    while !node.parent(cx)?.is_none() {
        node = node.parent(cx)?;
    }
    Ok(node)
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

    fn play(&mut self, cx: &Cx, resume: Option<Resume>) -> Result {
        if !self.def.clip.is_empty() {
            let samples = self.asset.as_ref().and_then(|clip| clip.samples.clone());
            let voices = &mut cx.plugin::<AudioPlugin>()?.voices;
            self.voice = voices.play(cx, &self.def, samples, cx.component(), resume)?;
            let newest = voices.iter().last().map(|voice| Rc::downgrade(&voice.tracker));
            self.resume = State::Played { voice: newest.unwrap_or_default(), is_held: false };
        }
        Ok(())
    }

    /// Whether it is off the screen only because its whole scene is.
    fn is_only_covered(&self, cx: &Cx) -> bool {
        cx.component().is_enabled(cx).unwrap_or(false)
            && cx.node().is_active_in_hierarchy(cx)
            && root_of(cx, cx.node()).is_ok_and(|root| root == self.scene)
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
            self.resume = State::Unplayed;
            return if self.enabled { self.play(cx, None) } else { Ok(()) };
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
        (self.enabled, self.scene) = (true, root_of(cx, cx.node())?);
        match &mut self.resume {
            State::Unplayed => self.play(cx, None),
            State::Saved(resume) if resume.finished => Ok(()),
            &mut State::Saved(resume) => self.play(cx, Some(resume)),
            State::Played { is_held, .. } => {
                let was_playing = std::mem::take(is_held);
                let goes_on = self.adjust(cx, |now| now.paused = false)?;
                // One that gave way while it was held would otherwise never be heard again.
                if was_playing && !goes_on && self.def.looping {
                    self.play(cx, None)
                } else {
                    Ok(())
                }
            }
        }
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.enabled = false;
        if self.adjust(cx, |now| now.paused = true)? {
            if let State::Played { is_held, .. } = &mut self.resume {
                *is_held = true;
            }
        } else if !self.is_only_covered(cx) {
            self.resume = State::Unplayed;
        }
        Ok(())
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        self.stop(cx)
    }
}
