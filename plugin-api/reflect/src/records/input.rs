//! Input as it comes from devices, and the events that it becomes.

use copra_abi::Key;
use glam::Vec2;

use super::{EventData, events};
use crate::{Properties, Property};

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
    /// A gamepad was plugged in.
    PadAdded {
        /// Its number, from 1.
        pad: u8,
        /// Its name.
        #[property(default = String::new())]
        name: String,
        /// Its maker's USB id, or 0.
        #[property(default = 0)]
        vendor: u16,
        /// Whether it has motors that can be used.
        #[property(default = true)]
        can_rumble: bool,
    },
    /// A gamepad was unplugged, which releases all that it held.
    PadRemoved {
        /// Its number.
        pad: u8,
    },
    /// A button of one gamepad changed.
    PadKey {
        /// The gamepad's number.
        pad: u8,
        /// Which button.
        key: Key,
        /// Whether it is now held.
        down: bool,
    },
    /// The sticks or triggers of one gamepad moved.
    PadAxes {
        /// The gamepad's number.
        pad: u8,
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
    /// The system says which modifiers are held.
    Modifiers(Modifiers),
    /// The keyboard's layout gives a key this meaning from now on.
    KeyLayout {
        /// The key's place.
        key: Key,
        /// What it means.
        logical: Key,
        /// What to call it; empty for its name on a US keyboard.
        #[property(default = String::new())]
        name: String,
    },
    /// An input method is composing text. The finished text comes as [`Self::Text`].
    Preedit {
        /// The text so far; empty when the composing ends.
        text: String,
        /// The bytes of it that are being converted, or twice the place of the caret.
        cursor: Option<[usize; 2]>,
    },
    /// The window's close button was pressed.
    Close,
    /// A file was dropped on the window.
    DropFile {
        /// Its whole path.
        path: String,
    },
    /// The window came onto a monitor of another density.
    ScaleFactor {
        /// Physical pixels for each logical pixel.
        factor: f32,
    },
    /// The covered edges of the screen changed.
    SafeArea {
        /// Their widths in logical pixels: left, top, right and bottom.
        insets: [f32; 4],
    },
    /// The window entered or left full screen, other than as the game asked.
    Fullscreen {
        /// Whether it now fills the screen.
        on: bool,
    },
}

/// Only a library that filters input gets it as an event.
impl EventData for RawInput {
    const NAME: &'static str = "raw_input";
}

/// A fixed step is about to run, or a frame's last one is over. Only a library that filters input
/// gets it.
#[derive(Clone, Copy, Debug, Default, Properties)]
#[non_exhaustive]
pub struct FixedStep {
    /// Whether one is about to run.
    pub running: bool,
}

impl EventData for FixedStep {
    const NAME: &'static str = "fixed_step";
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

/// The modifier keys that are held. AltGr is none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Properties)]
#[non_exhaustive]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Ctrl.
    pub control: bool,
    /// Alt, or Option on macOS.
    pub alt: bool,
    /// The Windows key, or Command on macOS.
    pub super_key: bool,
    /// The key of shortcuts: Command on macOS, and Ctrl elsewhere.
    pub command: bool,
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
        /// Which, by its place on the keyboard.
        pub key: Key,
        /// Whether this is the keyboard repeating a held key.
        pub repeat: bool,
        /// What it means under the player's layout. Use this for shortcuts.
        pub logical: Key,
        /// The modifier keys that are held.
        pub modifiers: Modifiers,
    }
    /// A key or gamepad button came up.
    "key_up" KeyUp {
        /// Which.
        pub key: Key,
    }
    /// A key or gamepad button came up.
    // The same event as `KeyUp`, which was released without room for more fields.
    #[non_exhaustive]
    "key_up" DetailedKeyUp {
        /// Which, by its place on the keyboard.
        pub key: Key,
        /// What it means under the player's layout.
        pub logical: Key,
        /// The modifier keys that are held.
        pub modifiers: Modifiers,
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
    /// Some keys have other names than before, under the player's layout.
    #[non_exhaustive]
    "keyboard_layout_changed" KeyboardLayoutChanged {}
}
