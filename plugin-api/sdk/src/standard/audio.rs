//! Sound effects and music. Start from [`Cx::audio`], or put a [`Sound`] on a node.

use crate::{AnyComponent, AssetKind, AssetPath, Cx, Properties, Property, Result};

/// A WAV, Ogg Vorbis, MP3 or FLAC file. A short one is held decoded; a long one is streamed.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct SoundClip {
    /// How many channels the file has.
    pub channels: u32,
    /// Samples a second, in each channel.
    pub sample_rate: u32,
    /// Its length in seconds.
    pub duration: f64,
    /// Whether it is too long to be held decoded.
    pub streamed: bool,
}

impl AssetKind for SoundClip {
    const KIND: &'static str = "audio";
}

/// A group of sounds with a volume of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Bus {
    /// Sounds that overlap. Past the voice limit, the oldest gives way.
    #[default]
    Effects,
    /// Sounds that are always streamed, and never give way.
    Music,
}

/// Plays a clip when its node enters the scene. It pauses while the component is disabled or its
/// scene lies under another, and stops with its node. [`Audio::play`] takes the same properties.
#[crate::handle(Sound = "sound")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct SoundDef {
    /// A WAV, Ogg Vorbis, MP3 or FLAC file. Changing it starts the new one.
    #[property(asset = "audio")]
    pub clip: AssetPath,
    /// Multiplies the amplitude: 0 is silent, and 1 as recorded.
    #[property(default = 1.0, soft_min = 0, soft_max = 1)]
    pub volume: f32,
    /// Multiplies the speed and so the pitch: from 0.01 to 16, with 2 an octave up.
    #[property(default = 1.0, soft_min = 0.25, soft_max = 4)]
    pub pitch: f32,
    /// From -1 (left) to 1 (right).
    #[property(soft_min = -1, soft_max = 1)]
    pub pan: f32,
    /// Whether it starts again, without a gap, whenever it ends.
    #[property(rename = "loop")]
    pub looping: bool,
    /// `effects` or `music`: whose volume applies. Music never gives way to another sound.
    pub bus: Bus,
    /// The seconds over which it rises from silence.
    #[property(soft_min = 0)]
    pub fade_in: f32,
}

impl<T: Into<AssetPath>> From<T> for SoundDef {
    fn from(clip: T) -> Self {
        Sound::effect(clip)
    }
}

impl Sound {
    /// An effect that plays once.
    pub fn effect(clip: impl Into<AssetPath>) -> SoundDef {
        SoundDef::default().clip(clip)
    }

    /// Music that loops.
    pub fn music(clip: impl Into<AssetPath>) -> SoundDef {
        Self::effect(clip).bus(Bus::Music).looping(true)
    }

    /// What the component is playing, or [`Voice::NONE`].
    #[track_caller]
    pub fn voice(self, cx: &Cx) -> Result<Voice> {
        cx.interface::<AudioClient>()?.voice_of(cx, *self)
    }
}

/// One playing of a clip. A sound may end at any time, so changing one that has does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Property)]
pub struct Voice(pub u64);

/// What a [`Voice`] is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum VoiceState {
    /// It is playing, or fading out.
    Playing,
    /// It waits to be resumed.
    Paused,
    /// It ended, was stopped or gave way.
    #[default]
    Finished,
}

/// A sound is over; sent once for each. A [`Sound`] component's comes at its node.
#[derive(Clone, Debug, Default, PartialEq, Properties, copra_macros::Event)]
#[non_exhaustive]
pub struct SoundFinished {
    /// Which.
    pub voice: Voice,
    /// Its file.
    pub clip: AssetPath,
    /// Whether it played to its end, rather than being stopped or giving way.
    pub completed: bool,
}

/// What an audio plugin does. Games use it through [`Audio`] and [`Voice`], which say more.
#[crate::interface(AudioClient = "copra.audio/1")]
pub trait AudioProvider {
    /// Starts a sound.
    fn play(&mut self, cx: &Cx, sound: &SoundDef) -> Result<Voice>;
    /// Starts a sound in place of all else on its bus, unless that clip is already there.
    fn switch_to(&mut self, cx: &Cx, sound: &SoundDef) -> Result<Voice>;
    /// What a voice is doing.
    fn state(&mut self, cx: &Cx, voice: Voice) -> Result<VoiceState>;
    /// What a `sound` component is playing.
    fn voice_of(&mut self, cx: &Cx, component: AnyComponent) -> Result<Voice>;
    /// Pauses or resumes a voice.
    fn set_paused(&mut self, cx: &Cx, voice: Voice, paused: bool) -> Result;
    /// Takes a voice's volume to a value over some seconds.
    fn set_volume(&mut self, cx: &Cx, voice: Voice, volume: f32, seconds: f32) -> Result;
    /// Sets a voice's pitch.
    fn set_pitch(&mut self, cx: &Cx, voice: Voice, pitch: f32) -> Result;
    /// Sets a voice's pan.
    fn set_pan(&mut self, cx: &Cx, voice: Voice, pan: f32) -> Result;
    /// Fades a voice out over some seconds, and stops it.
    fn stop_voice(&mut self, cx: &Cx, voice: Voice, seconds: f32) -> Result;
    /// A bus's volume.
    fn bus_volume(&mut self, cx: &Cx, bus: Bus) -> Result<f32>;
    /// Sets a bus's volume.
    fn set_bus_volume(&mut self, cx: &Cx, bus: Bus, volume: f32) -> Result;
    /// Holds or releases everything on a bus.
    fn set_bus_paused(&mut self, cx: &Cx, bus: Bus, paused: bool) -> Result;
    /// Fades everything on a bus out over some seconds, and stops it.
    fn stop_bus(&mut self, cx: &Cx, bus: Bus, seconds: f32) -> Result;
}

/// Plays sounds that belong to no node. They go on through changes of scene, the director's pause
/// and its time scale.
#[derive(Clone, Copy)]
pub struct Audio<'a>(&'a Cx);

impl Cx {
    /// Sound effects and music: `cx.audio().play("shot.wav")?`.
    pub fn audio(&self) -> Audio<'_> {
        Audio(self)
    }
}

impl Audio<'_> {
    #[track_caller]
    fn client(self) -> Result<AudioClient> {
        self.0.interface()
    }

    /// Plays a file once as an effect, or a [`SoundDef`] such as `Sound::effect(file).pan(-1.0)`.
    #[track_caller]
    pub fn play(self, sound: impl Into<SoundDef>) -> Result<Voice> {
        self.client()?.play(self.0, &sound.into())
    }

    /// Loops a file, or a [`SoundDef`], as the only music. Other music fades out over its
    /// `fade_in`. If that file is the music already, it plays on.
    #[track_caller]
    pub fn play_music(self, sound: impl Into<SoundDef>) -> Result<Voice> {
        self.client()?.switch_to(self.0, &sound.into().bus(Bus::Music).looping(true))
    }

    /// A bus's volume.
    #[track_caller]
    pub fn volume(self, bus: Bus) -> Result<f32> {
        self.client()?.bus_volume(self.0, bus)
    }

    /// Sets what the amplitude of everything on a bus is multiplied by. It starts at 1.
    #[track_caller]
    pub fn set_volume(self, bus: Bus, volume: f32) -> Result {
        self.client()?.set_bus_volume(self.0, bus, volume)
    }

    /// Holds or releases everything on a bus, including what starts while it is held.
    #[track_caller]
    pub fn set_paused(self, bus: Bus, paused: bool) -> Result {
        self.client()?.set_bus_paused(self.0, bus, paused)
    }

    /// Fades everything on a bus out over `seconds`, which may be 0, and stops it.
    #[track_caller]
    pub fn stop(self, bus: Bus, seconds: f32) -> Result {
        self.client()?.stop_bus(self.0, bus, seconds)
    }
}

impl Voice {
    /// The id of no sound.
    pub const NONE: Self = Self(0);

    /// What it is doing.
    #[track_caller]
    pub fn state(self, cx: &Cx) -> Result<VoiceState> {
        cx.audio().client()?.state(cx, self)
    }

    /// Holds it where it is.
    #[track_caller]
    pub fn pause(self, cx: &Cx) -> Result {
        cx.audio().client()?.set_paused(cx, self, true)
    }

    /// Goes on from where it was paused.
    #[track_caller]
    pub fn resume(self, cx: &Cx) -> Result {
        cx.audio().client()?.set_paused(cx, self, false)
    }

    /// Ends it.
    #[track_caller]
    pub fn stop(self, cx: &Cx) -> Result {
        self.fade_out(cx, 0.0)
    }

    /// Sets what its amplitude is multiplied by.
    #[track_caller]
    pub fn set_volume(self, cx: &Cx, volume: f32) -> Result {
        self.fade_to(cx, volume, 0.0)
    }

    /// Sets its speed and so its pitch: 2 is an octave up.
    #[track_caller]
    pub fn set_pitch(self, cx: &Cx, pitch: f32) -> Result {
        cx.audio().client()?.set_pitch(cx, self, pitch)
    }

    /// Places it from -1 (left) to 1 (right).
    #[track_caller]
    pub fn set_pan(self, cx: &Cx, pan: f32) -> Result {
        cx.audio().client()?.set_pan(cx, self, pan)
    }

    /// Takes its volume to `volume` in a straight line over `seconds`.
    #[track_caller]
    pub fn fade_to(self, cx: &Cx, volume: f32, seconds: f32) -> Result {
        cx.audio().client()?.set_volume(cx, self, volume, seconds)
    }

    /// Fades it to silence over `seconds`, and ends it.
    #[track_caller]
    pub fn fade_out(self, cx: &Cx, seconds: f32) -> Result {
        cx.audio().client()?.stop_voice(cx, self, seconds)
    }
}
