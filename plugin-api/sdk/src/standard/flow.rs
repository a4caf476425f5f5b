//! Transitions, the loading screen, the multiplex layer and timelines.

use std::collections::BTreeMap;

use crate::{
    AssetPath, Color, Context, Cx, Easing, Encode, Event, Node, Properties, Property, Result,
    Transition, Value,
};

/// The side of the screen that a new scene comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[allow(missing_docs)] // The names say it all.
pub enum Side {
    Left,
    #[default]
    Right,
    Top,
    Bottom,
}

macro_rules! transition {
    ($name:literal, $duration:expr) => {{
        crate::mark!(components::ComponentType, $name);
        Transition::of_type($name, $duration)
    }};
}

impl Transition {
    /// The old scene fades into a colour, and the new one out of it.
    pub fn fade(duration: f32, color: impl Into<Color>) -> Self {
        transition!("fade_transition", duration).with("color", color.into())
    }

    /// The old scene dissolves into the new.
    pub fn cross_fade(duration: f32) -> Self {
        transition!("cross_fade_transition", duration)
    }

    /// The new scene pushes the old one out.
    pub fn slide(duration: f32, from: Side) -> Self {
        transition!("slide_transition", duration).with("from", from)
    }

    /// The new scene moves in over the old one.
    pub fn move_in(duration: f32, from: Side) -> Self {
        transition!("move_in_transition", duration).with("from", from)
    }

    /// The screen turns over like a card, lifted by the edge `from`.
    pub fn flip(duration: f32, from: Side) -> Self {
        transition!("flip_transition", duration).with("from", from)
    }

    /// The old scene shrinks into the middle, and the new one grows out of it.
    pub fn zoom(duration: f32) -> Self {
        transition!("zoom_transition", duration)
    }

    /// A clock's hand sweeps the new scene in.
    pub fn radial_wipe(duration: f32) -> Self {
        transition!("radial_wipe_transition", duration)
    }

    /// The same with its `easing` set, which each standard transition has.
    #[must_use]
    pub fn ease(self, easing: Easing) -> Self {
        self.with("easing", easing)
    }
}

/// A change to the stack of scenes, named after the [`Director`](crate::Director)'s methods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum SceneChange {
    /// Discard the running scene.
    #[default]
    Replace,
    /// Keep the running scene to come back to.
    Push,
    /// Go back to the scene before; with none, end the run.
    Pop,
    /// Discard every scene.
    Run,
}

/// Changes the scene when an event happens at its node or a descendant, so that a button in a
/// scene file leads somewhere without code.
#[crate::handle(SceneLink = "scene_link")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct SceneLinkDef {
    /// The event's name.
    #[property(default = "clicked".to_owned())]
    pub on: String,
    /// What happens to the stack of scenes.
    pub change: SceneChange,
    /// The scene file to show. A `pop` has none.
    #[property(asset = "scene")]
    pub scene: AssetPath,
    /// A transition: its `type`, its `duration` and its other properties.
    pub transition: Transition,
}

impl SceneLink {
    /// A link that replaces the running scene when a button is clicked.
    pub fn to(scene: impl Into<AssetPath>) -> SceneLinkDef {
        SceneLinkDef::default().scene(scene)
    }
}

/// How long preloaded files stay loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Keep {
    /// Until the run ends.
    #[default]
    Run,
    /// As long as the scene that follows lives, or with none the loading screen's node.
    Scene,
}

/// Loads files on worker threads, with a progress bar in its node's box. Then it sends
/// [`LoadingFinished`] and goes on to `scene`; or it shows what failed and sends [`LoadingFailed`].
#[crate::handle(LoadingScreen = "loading_screen")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct LoadingScreenDef {
    /// The files, of any kind. Setting it starts again.
    pub files: Vec<AssetPath>,
    /// The scene file that replaces the running scene afterwards, if any.
    #[property(asset = "scene")]
    pub scene: AssetPath,
    /// The transition to that scene: its `type`, its `duration` and its other properties.
    pub transition: Transition,
    /// The name of an event to send as well as `loading_finished`.
    pub event: String,
    /// How long the files stay loaded.
    pub keep: Keep,
    /// The least time that it shows, in seconds.
    pub min_duration: f32,
    /// The text above the bar.
    #[property(default = "Loading".to_owned())]
    pub text: String,
    /// The colour of the bar.
    #[property(default = Color::rgb(86, 156, 255))]
    pub bar_color: Color,
    /// How much is loaded, from 0 to 1. It is for reading.
    #[property(hidden)]
    pub progress: f32,
}

impl LoadingScreen {
    /// A loading screen for these files.
    pub fn from_files(files: impl IntoIterator<Item = impl Into<AssetPath>>) -> LoadingScreenDef {
        LoadingScreenDef::default().files(files.into_iter().map(Into::into).collect::<Vec<_>>())
    }
}

impl LoadingScreenDef {
    /// A new scene with this in its middle, to hand to the director.
    #[track_caller]
    pub fn into_scene(self, cx: &Cx) -> Result<Node> {
        let scene = cx.new_scene()?;
        match scene.spawn(cx).position(cx.screen().visible.center()).add(self) {
            Ok(_) => Ok(scene),
            Err(error) => scene.destroy(cx).and(Err(error)),
        }
    }
}

/// The loading screen at the event's node has loaded all its files.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct LoadingFinished {}

/// The loading screen at the event's node could not load a file, or the scene that follows.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct LoadingFailed {
    /// Which file, and why.
    pub message: String,
}

/// Shows one of its node's children. The others are hidden and paused. An event `show:NAME` at the
/// node or a descendant switches to the child of that name.
#[crate::handle(Multiplex = "multiplex")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct MultiplexDef {
    /// Which child shows, counted from 0 in order of arrival.
    pub index: u32,
}

impl Multiplex {
    /// A multiplex layer that shows the child at `index`.
    pub fn showing(index: u32) -> MultiplexDef {
        MultiplexDef::default().index(index)
    }

    /// Switches to the child with this name.
    #[track_caller]
    pub fn show(self, cx: &Cx, name: impl AsRef<str>) -> Result {
        let name = name.as_ref();
        let named = |child: &Node| child.name(cx).is_ok_and(|found| found == name);
        let index = self.children(cx)?.iter().position(named);
        let index = index.context(format_args!("the multiplex has no child \"{name}\""))?;
        self.set_index(cx, index as u32)
    }
}

/// A value that a property has at a moment of a [`TimelineClip`].
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Keyframe {
    /// When, in seconds.
    #[property(required)]
    pub time: f32,
    /// The value. Numbers, lists of them and colours move smoothly; anything else jumps.
    #[property(required, schema = crate::reflect::Schema::PropertyValue)]
    pub value: Value,
    /// How the value travels here from the keyframe before.
    pub easing: Easing,
    /// Keeps the value before until this moment, and then jumps.
    pub jump: bool,
}

/// The keyframes of one property.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Track {
    /// A path from the timeline's node, such as `arm/hand`; empty for that node itself.
    pub node: String,
    /// The property's path, such as `rotation`, `position.y` or `sprite.frame`.
    #[property(required)]
    pub property: String,
    /// The keyframes, in order of time.
    #[property(required)]
    pub keys: Vec<Keyframe>,
}

impl Track {
    /// A track with no keyframes yet.
    pub fn new(node: impl AsRef<str>, property: impl AsRef<str>) -> Self {
        Self {
            node: node.as_ref().to_owned(),
            property: property.as_ref().to_owned(),
            keys: Vec::new(),
        }
    }

    /// The same with a keyframe that is reached at a steady pace.
    #[must_use]
    pub fn key(self, time: f32, value: impl Encode) -> Self {
        self.eased_key(time, value, Easing::Linear)
    }

    /// The same with a keyframe that is reached along an easing curve.
    #[must_use]
    pub fn eased_key(mut self, time: f32, value: impl Encode, easing: Easing) -> Self {
        self.keys.push(Keyframe { time, value: value.encode_as_value(), easing, jump: false });
        self
    }

    /// The same with a keyframe that is jumped to.
    #[must_use]
    pub fn jump_key(mut self, time: f32, value: impl Encode) -> Self {
        self.keys.push(Keyframe {
            time,
            value: value.encode_as_value(),
            jump: true,
            ..Keyframe::default()
        });
        self
    }
}

/// An event that a [`TimelineClip`] sends at the timeline's node.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Cue {
    /// When, in seconds.
    #[property(required)]
    pub time: f32,
    /// The event's name.
    #[property(required)]
    pub name: String,
    /// The event's details.
    pub data: Value,
}

/// What a [`TimelineClip`] does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Looping {
    /// It stops.
    #[default]
    Once,
    /// It starts again.
    Loop,
    /// It plays backwards to its start, and then again.
    PingPong,
}

/// One animation of a [`Timeline`].
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct TimelineClip {
    /// Its length in seconds. The default is the time of its last keyframe or event.
    pub duration: Option<f32>,
    /// What it does at its end.
    pub looping: Looping,
    /// The properties that it moves.
    pub tracks: Vec<Track>,
    /// The events that it sends.
    pub events: Vec<Cue>,
}

impl TimelineClip {
    /// A clip that plays these tracks once.
    pub fn new(tracks: impl IntoIterator<Item = Track>) -> Self {
        Self { tracks: tracks.into_iter().collect(), ..Self::default() }
    }

    /// The same with a length in seconds.
    #[must_use]
    pub fn duration(self, duration: f32) -> Self {
        Self { duration: Some(duration), ..self }
    }

    /// The same, looping.
    #[must_use]
    pub fn looping(self, looping: Looping) -> Self {
        Self { looping, ..self }
    }

    /// The same, sending an event at a moment.
    #[must_use]
    pub fn event(mut self, time: f32, event: impl crate::Signal) -> Self {
        let mut data = crate::reflect::Buffer::new();
        event.encode_data(&mut crate::reflect::Encoder::new(&mut data));
        let data = crate::reflect::Wire::new(&data).decode().unwrap_or_default();
        self.events.push(Cue { time, name: event.name().to_owned(), data });
        self
    }
}

/// Named keyframe animations over the properties of its node's subtree, of which one plays at a
/// time. An event `play:NAME` at the node or a descendant plays the clip of that name.
#[crate::handle(Timeline = "timeline")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct TimelineDef {
    /// The clips by name.
    pub clips: BTreeMap<String, TimelineClip>,
    /// The current clip; empty for none. Setting it plays that clip from its start.
    pub clip: String,
    /// Whether time moves on. It turns off when a clip ends.
    #[property(default = true)]
    pub playing: bool,
    /// Seconds into the clip. Setting it shows that moment, without the events on the way.
    pub time: f64,
    /// How fast it plays. Below 0 it plays backwards, starting from the clip's end.
    #[property(default = 1.0)]
    pub speed: f32,
}

impl TimelineDef {
    /// The same with one more clip.
    #[must_use]
    pub fn with_clip(mut self, name: impl AsRef<str>, clip: TimelineClip) -> Self {
        self.clips.insert(name.as_ref().to_owned(), clip);
        self
    }
}

impl Timeline {
    /// A timeline that plays this clip at once.
    pub fn from_clip(name: impl AsRef<str>, clip: TimelineClip) -> TimelineDef {
        let name = name.as_ref();
        TimelineDef::default().with_clip(name, clip).clip(name)
    }

    /// Plays a clip from its start.
    #[track_caller]
    pub fn play(self, cx: &Cx, clip: impl AsRef<str>) -> Result {
        self.set_clip(cx, clip.as_ref())
    }

    /// Stops where it stands.
    #[track_caller]
    pub fn stop(self, cx: &Cx) -> Result {
        self.set_playing(cx, false)
    }

    /// Goes on from where it stands.
    #[track_caller]
    pub fn resume(self, cx: &Cx) -> Result {
        self.set_playing(cx, true)
    }

    /// Shows a moment of the current clip, playing or not.
    #[track_caller]
    pub fn seek(self, cx: &Cx, seconds: f32) -> Result {
        self.set_time(cx, seconds.into())
    }
}

/// The timeline at the event's node reached the end of a clip that does not loop.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct TimelineFinished {
    /// The clip's name.
    pub clip: String,
}
