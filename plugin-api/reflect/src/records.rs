//! The records that the host and plugins exchange. One may gain keys, but never loses any.

use copra_abi::Key;
use glam::Vec2;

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

impl Signal for &str {
    fn name(&self) -> &str {
        self
    }

    fn encode_data(&self, out: &mut Encoder<'_>) {
        out.nil();
    }
}

/// What a component type tells the host about itself.
#[derive(Debug, Default, Properties)]
pub struct ComponentInfo {
    /// Its properties.
    pub fields: Vec<Field>,
    /// The anchor that it gives a node which has not been given one.
    pub anchor: Option<Vec2>,
    /// The properties that the host itself sets.
    pub roles: RoleNames,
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
#[derive(Debug, Default, PartialEq, Properties)]
pub struct Method {
    /// Its name.
    pub name: String,
    /// The shapes of its arguments.
    pub arguments: Vec<Schema>,
    /// The shape of its result.
    pub result: Schema,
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
    /// Whether a recording is being played. Such a run should leave the player's files alone.
    pub replaying: bool,
    /// The folder of the game's saved data, which may not exist yet. Empty if the user has none.
    pub data_folder: String,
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

/// Input as it comes from a device, a test or a recording.
#[derive(Clone, Debug, PartialEq, Property)]
#[non_exhaustive]
pub enum RawInput {
    /// A key, mouse button or gamepad button changed.
    Key {
        /// Which.
        key: Key,
        /// Whether it is now held.
        down: bool,
        /// Whether this is the keyboard repeating a held key.
        #[property(default = false)]
        repeat: bool,
    },
    /// The mouse moved.
    Mouse {
        /// To here, in scene units.
        position: Vec2,
    },
    /// A finger landed, moved or lifted.
    Touch {
        /// Which, from 1.
        pointer: u32,
        /// Where, in scene units.
        position: Vec2,
        /// Whether it is now on the screen.
        down: bool,
    },
    /// The wheel turned.
    Wheel {
        /// By this many lines.
        by: Vec2,
    },
    /// Text was typed.
    Text {
        /// The text.
        text: String,
    },
    /// The gamepad's sticks or triggers moved.
    Pad {
        /// The left stick, from -1 to 1, y up.
        #[property(default = Vec2::ZERO)]
        left_stick: Vec2,
        /// The right stick.
        #[property(default = Vec2::ZERO)]
        right_stick: Vec2,
        /// The left and right triggers, from 0 to 1.
        #[property(default = Vec2::ZERO)]
        triggers: Vec2,
    },
    /// The window gained or lost the keyboard. Losing it releases everything held.
    Focus {
        /// Whether it now has it.
        focused: bool,
    },
    /// The system took a finger for a gesture of its own, so its touch ends without a click.
    TouchCancel {
        /// Which, from 1.
        pointer: u32,
    },
}

/// What a pointer event says. The event's node is the interactive node that it reached, if any.
#[derive(Clone, Copy, Debug, Default, Properties)]
#[non_exhaustive]
pub struct Pointer {
    /// 0 for the mouse, and from 1 for fingers.
    pub pointer: u32,
    /// The mouse button; [`Key::MOUSE_LEFT`] for a finger, [`Key::NONE`] while hovering.
    pub button: Key,
    /// Where it is on the screen, in scene units.
    pub position: Vec2,
    /// How far it has moved since the last event; for the wheel, the lines scrolled.
    pub delta: Vec2,
    /// Where it is in the space of the event's node.
    pub local: Vec2,
    /// Whether it is over the event's node.
    pub inside: bool,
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

events! {
    /// A button went down or a finger landed.
    "pointer_down" PointerDown(Pointer);
    /// A pointer moved. While it is down, this goes to the nodes that it went down on.
    "pointer_move" PointerMove(Pointer);
    /// A button came up or a finger lifted.
    "pointer_up" PointerUp(Pointer);
    /// A node that was following a pointer will hear no more of it.
    "pointer_cancel" PointerCancel(Pointer);
    /// The mouse came over a node.
    "pointer_enter" PointerEnter(Pointer);
    /// The mouse left a node.
    "pointer_leave" PointerLeave(Pointer);
    /// The wheel turned over a node.
    "wheel" Wheel(Pointer);
    /// A key or gamepad button went down.
    #[non_exhaustive]
    "key_down" KeyDown {
        /// Which.
        pub key: Key,
        /// Whether this is the keyboard repeating a held key.
        pub repeat: bool,
    }
    /// A key or gamepad button came up.
    "key_up" KeyUp {
        /// Which.
        pub key: Key,
    }
    /// Text was typed.
    "text_input" TextInput {
        /// The text, without control characters.
        pub text: String,
    }
    /// The window gained or lost the keyboard.
    "focus_changed" FocusChanged {
        /// Whether it now has it.
        pub focused: bool,
    }
    /// The window's size, or the way the scene lies in it, changed.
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
