//! The records that the host and plugins exchange. One may gain keys, but never loses any.

mod input;
mod window;

use glam::Vec2;
pub use input::*;
pub use window::*;

use crate::{AssetPath, Encoder, Field, PartName, Properties, Property, Schema, Value, Variant};

/// A record that is sent as an event under a name.
pub trait EventData: Property {
    /// The event's name, as `emit` actions and buttons in scene files give it.
    const NAME: &'static str;
}

/// Something that can be sent as an event: an [`EventData`], or a bare name.
pub trait Signal {
    /// The event's name.
    fn name(&self) -> &str;

    /// Writes the event's details.
    fn encode_data(&self, out: &mut Encoder<'_>);
}

impl<T: EventData> Signal for T {
    fn name(&self) -> &str {
        T::NAME
    }

    fn encode_data(&self, out: &mut Encoder<'_>) {
        self.encode(out);
    }
}

macro_rules! bare_names {
    ($($type:ty),*) => {$(
        impl Signal for $type {
            fn name(&self) -> &str {
                self
            }

            fn encode_data(&self, out: &mut Encoder<'_>) {
                out.nil();
            }
        }
    )*};
}

bare_names!(&str, String, &String);

/// What a component type tells the host about itself.
#[derive(Debug, Default, Properties)]
pub struct ComponentInfo {
    /// Its properties.
    pub fields: Vec<Field>,
    /// The anchor that it gives a node which has not been given one.
    pub anchor: Option<Vec2>,
    /// The properties that the host itself sets.
    pub roles: RoleNames,
    /// What it is for.
    pub doc: String,
    /// Whether its plugin adds it for its own use, so that saves and the catalog leave it out.
    pub internal: bool,
    /// Whether it gets all of its callbacks in edit mode too.
    pub runs_in_edit_mode: bool,
}

/// The property that a component declares for each role. An empty name says that it has none. A
/// role that is not declared goes to the property of the role's own name, if there is one.
#[derive(Debug, Default, Properties)]
pub struct RoleNames {
    /// The one that the director sets during a transition.
    pub progress: Option<String>,
    /// The one that `animate` sets to the name of a frame.
    pub frame: Option<String>,
    /// The one that `animate` sets to an image's file.
    pub image: Option<String>,
}

/// What a game or a plugin tells the host about itself.
#[derive(Clone, Debug, Default, Properties)]
pub struct SystemInfo {
    /// The keys of its table in the config.
    pub config: Vec<Field>,
    /// Its own properties.
    pub fields: Vec<Field>,
    /// Whether a newer library cannot take over from it while the game runs.
    pub needs_restart: bool,
    /// Whether it gets raw input before the engine does.
    pub filters_input: bool,
    /// The events that it sends.
    pub events: Vec<EventInfo>,
    /// Whether its callbacks run the game's scripts, so that their failures are the game's.
    pub runs_scripts: bool,
    /// Whether it gets the phases of the frame, and events, in edit mode too.
    pub runs_in_edit_mode: bool,
}

/// An event that the engine, a plugin or the game sends.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct EventInfo {
    /// Its name.
    pub name: String,
    /// When it is sent.
    pub doc: String,
    /// Its details.
    pub schema: Schema,
}

impl EventInfo {
    /// Describes the event `E`.
    pub fn of<E: EventData>() -> Self {
        Self { name: E::NAME.to_owned(), doc: E::TYPE_DOC.to_owned(), schema: E::schema() }
    }
}

/// What a plugin found outside the run.
#[derive(Debug, Default, Properties)]
pub struct Outside {
    /// What it found.
    pub value: Value,
    /// Why it could not look, if it could not.
    pub error: Option<String>,
}

/// One method of an interface between plugins.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
pub struct Method {
    /// Its name.
    pub name: String,
    /// The shapes of its arguments.
    pub arguments: Vec<Schema>,
    /// The shape of its result.
    pub result: Schema,
    /// What it does.
    pub doc: String,
    /// Whether its result is `()`, whose schema is that of any value.
    pub gives_nothing: bool,
    /// The names of its arguments. A 1.0 library gives none.
    pub argument_names: Vec<String>,
    /// The places of the arguments that are lists for the provider to fill. Nil is sent for each,
    /// and they come back after the result.
    pub outputs: Vec<u32>,
}

/// An interface between plugins that something provides.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct InterfaceInfo {
    /// Its name and version, such as `copra.audio/1`.
    pub id: String,
    /// Its methods, in order.
    pub methods: Vec<Method>,
}

impl Method {
    /// The first of a caller's methods that a provider does not have in the same place. The
    /// provider may have gained more.
    pub fn first_unserved<'a>(wanted: &'a [Self], provided: &[Self]) -> Option<&'a Self> {
        let serves = |ours: &Self, theirs: &Self| {
            (&ours.name, ours.arguments.len()) == (&theirs.name, theirs.arguments.len())
                && ours.arguments.iter().zip(&theirs.arguments).all(|(a, b)| a.agrees_with(b))
                && ours.result.agrees_with(&theirs.result)
        };
        let is_served =
            |place: usize| provided.get(place).is_some_and(|it| serves(&wanted[place], it));
        (0..wanted.len()).find(|&place| !is_served(place)).map(|place| &wanted[place])
    }
}

/// All that a scene file can name, for an editor or a script to offer.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct Catalog {
    /// The properties of every node.
    pub node: Vec<Field>,
    /// The component types, each with its properties.
    pub components: Vec<Variant>,
    /// The action types, each with its keys.
    pub actions: Vec<Variant>,
    /// What each component type is for, by its name.
    pub component_docs: std::collections::BTreeMap<String, String>,
    /// The events that have been declared, by name.
    pub events: Vec<EventInfo>,
    /// The interfaces that are provided, by id.
    pub interfaces: Vec<InterfaceInfo>,
}

/// A file that a loader will ask for when it finishes.
#[derive(Clone, Debug, Default, Properties)]
pub struct Need {
    /// The kind of asset.
    pub kind: String,
    /// The file.
    pub path: AssetPath,
}

/// What a loader made.
#[derive(Debug, Default, Properties)]
pub struct Loaded {
    /// The asset, encoded.
    pub value: Box<[u8]>,
    /// Its named parts.
    pub parts: Vec<Part>,
}

/// A part of an asset that is known by name while the asset is loaded.
#[derive(Debug, Default, Properties)]
pub struct Part {
    /// Its kind, such as `frame`.
    pub kind: String,
    /// Its name.
    pub name: String,
    /// The part, encoded.
    pub value: Box<[u8]>,
}

/// Facts about this run.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct RunInfo {
    /// The game's id; empty when a scene file is run on its own.
    pub game: String,
    /// Whether there is no window.
    pub headless: bool,
    /// The seed of the random numbers.
    pub seed: u64,
    /// Whether a recording is being played. Such a run should leave the player's files alone. So
    /// should one in edit mode, in which this is true as well.
    pub replaying: bool,
    /// Whether the run is in edit mode, in which scenes are shown and the game is not played.
    pub editing: bool,
    /// The folder of the game's saved data, which may not exist yet. Empty if the user has none.
    pub data_folder: String,
    /// Whether the game has scripts. If so, a path that it gives may be read only among its assets
    /// and under `user://`, and written only under `user://`.
    pub has_scripts: bool,
    /// The folder of the project whose scripts are run from their source, or else empty.
    pub project_folder: String,
}

impl RunInfo {
    /// Fails if the game may not have this file written. A plugin that writes to a path which it
    /// is given must ask first.
    pub fn check_may_write(&self, path: &str) -> crate::Result {
        if self.has_scripts && !path.starts_with(crate::AssetPath::USER) {
            crate::bail!("{path}: a game with scripts may write only under user://");
        }
        Ok(())
    }
}

/// A named series of frames, which the `animate` action plays.
#[derive(Clone, Debug, PartialEq, Properties)]
pub struct Animation {
    /// The frames in order.
    pub frames: Vec<AnimationFrame>,
    /// How many times it plays.
    #[property(default = 1)]
    pub loops: u32,
    /// Whether the sprite goes back to the frame that it had.
    pub restore: bool,
}

/// One frame of an [`Animation`].
#[derive(Clone, Debug, Default, PartialEq, Properties)]
pub struct AnimationFrame {
    /// An atlas's frame.
    pub frame: PartName,
    /// A whole image, if there is no `frame`.
    pub image: AssetPath,
    /// How long it shows, in seconds.
    pub duration: f64,
}

/// How a scene is fitted to a screen of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Policy {
    /// All of it shows, with bars.
    #[default]
    ShowAll,
    /// It fills the screen, and two edges are cut off.
    NoBorder,
    /// It is stretched to the screen.
    ExactFit,
    /// The whole width shows, and as much of the height as fits.
    FixedWidth,
    /// The whole height shows, and as much of the width as fits.
    FixedHeight,
}

macro_rules! events {
    ($($(#[$doc:meta])* $name:literal $type:ident $body:tt $(;)?)*) => {$(
        events!(@declare $(#[$doc])* $type $body);

        impl EventData for $type {
            const NAME: &'static str = $name;
        }
    )*};
    (@declare $(#[$doc:meta])* $type:ident ($inner:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Property)]
        pub struct $type(pub $inner);

        impl std::ops::Deref for $type {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }
    };
    (@declare $(#[$doc:meta])* $type:ident $body:tt) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Properties)]
        pub struct $type $body
    };
}
use events;

events! {
    /// The window's size, scale factor or safe area, or the way the scene lies in it, changed.
    "screen_changed" ScreenChanged {}
    /// A scene came onto the screen. The event's node is the scene.
    "scene_entered" SceneEntered {}
    /// Under `--watch`, one of the game's files changed, and what was made from it was loaded again.
    "file_changed" FileChanged {
        /// The file's whole path.
        pub path: AssetPath,
    }
    /// A watched property of the event's node changed.
    "property_changed" PropertyChanged {
        /// The property's path.
        pub property: String,
        /// Its new value.
        pub value: Value,
    }
}
