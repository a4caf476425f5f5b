//! `copra.window/1`: its methods, and the records that they take.

use super::{EventData, events};
use crate::{Properties, Property};

/// The id of the interface that [`window_methods`](crate::window_methods) lists.
pub const WINDOW_INTERFACE: &str = "copra.window/1";

/// One of the system's mouse cursors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum CursorShape {
    /// The ordinary arrow.
    #[default]
    Arrow,
    /// A pointing hand, for a link.
    Hand,
    /// An I-beam, for text that can be selected.
    Text,
    /// A thin cross, for aiming.
    Crosshair,
    /// The program is busy, and takes no input.
    Wait,
    /// The program is busy, but still takes input.
    Progress,
    /// A question mark.
    Help,
    /// The action is not possible here.
    NotAllowed,
    /// Arrows in four directions.
    Move,
    /// An open hand, for something that can be dragged.
    Grab,
    /// A closed hand, for something that is being dragged.
    Grabbing,
    /// Arrows to the left and right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
    /// Arrows to the lower left and upper right.
    ResizeRising,
    /// Arrows to the upper left and lower right.
    ResizeFalling,
}

/// What is being typed, which picks a phone's on-screen keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum KeyboardKind {
    /// One line of any text.
    #[default]
    Text,
    /// Several lines.
    Multiline,
    /// A secret. It is typed without an input method, and the keyboard does not learn it.
    Password,
    /// Digits.
    Number,
    /// Digits and a decimal point.
    Decimal,
    /// A telephone number.
    Phone,
    /// An e-mail address.
    Email,
    /// A web address.
    Url,
}

events! {
    /// The player asked to close the window, and `window.ask_before_closing` is on. It stays open
    /// until the game quits.
    #[non_exhaustive]
    "close_requested" CloseRequested {}
    /// A file or a folder was dropped on the window. Each of several has an event of its own.
    #[non_exhaustive]
    "file_dropped" FileDropped {
        /// Its whole path, which the window's `read_dropped` takes.
        pub path: String,
        /// The last part of the path.
        pub name: String,
    }
    /// The player entered or left full screen, or the browser refused it. `window.fullscreen` has
    /// the new value.
    #[non_exhaustive]
    "fullscreen_changed" FullscreenChanged {
        /// Whether the game now fills the screen.
        pub fullscreen: bool,
    }
    /// The text that an input method is composing changed. The finished text comes as `text_input`.
    /// The event's node is the one that the input method was enabled for.
    #[non_exhaustive]
    "text_preedit" TextPreedit {
        /// What to show at the caret, underlined. It is empty once the composing has ended.
        pub text: String,
        /// The bytes of `text` that are being converted, or twice the place of the caret in it.
        /// If there are none, the caret is hidden.
        pub cursor: Option<[usize; 2]>,
    }
}

/// Hands the methods of `copra.window/1` to a macro. The SDK makes its client of them, and the
/// host its provider. New methods go last.
#[doc(hidden)]
#[macro_export]
macro_rules! window_methods {
    ($then:ident) => {
        $then! {
            /// The present value of a key of the config's `window` table, such as `fullscreen`.
            fn get(key: &str) -> Value;
            /// Changes a key of the config's `window` table.
            fn set(key: &str, value: Value);
            /// Gives the window an image of at most 1024 by 1024 pixels as its icon. An empty path
            /// restores the system's.
            fn set_icon(image: &str);
            /// Shows one of the system's cursors, in place of any image.
            fn set_cursor(shape: CursorShape);
            /// Shows an image of at most 256 by 256 pixels as the cursor. `hotspot` is the point
            /// that clicks, from the image's top left. An empty path goes back to the shape.
            fn set_cursor_image(image: &str, hotspot: Vec2);
            /// Gives the cursor another shape while the mouse is over an interactive node or drags
            /// it, unless the cursor is an image.
            fn set_hover_cursor(node: Node, shape: Option<CursorShape>);
            /// Shows or hides the cursor while it is over the window.
            fn set_cursor_visible(visible: bool);
            /// Keeps the cursor inside the window while that has the focus, or lets it go.
            fn set_cursor_confined(confined: bool);
            /// The text on the clipboard. It is empty if the clipboard holds something else.
            fn clipboard() -> String;
            /// Puts text on the clipboard.
            fn set_clipboard(text: &str);
            /// Turns the input method on for a node, which then gets `text_preedit` events. `caret`
            /// is in the node's space, and the list of candidates opens beside it. Call this again
            /// when the caret moves. With no node, `caret` is in scene units.
            fn enable_input_method(node: Node, caret: Rect);
            /// Turns the input method off, unless another node has taken it over since.
            fn disable_input_method(node: Node);
            /// Has the close button send `close_requested` rather than end the run.
            fn set_ask_before_closing(ask: bool);
            /// Reads a file that the player has dropped on the window, of at most 256 MiB. Any
            /// other path is refused.
            fn read_dropped(path: &str) -> Box<[u8]>;
            /// Reads a dropped file as text: UTF-8, or UTF-16 with a byte order mark.
            fn read_dropped_text(path: &str) -> String;
            /// Physical pixels for each logical pixel of the monitor. `screen_changed` tells of a
            /// change.
            fn scale_factor() -> f32;
            /// The visible part of the scene that no notch, rounded corner or system bar covers, in
            /// scene units. `screen_changed` tells of a change.
            fn safe_area() -> Rect;
            /// Has the window run only one frame a second while nothing changes.
            fn set_sleep_when_idle(sleep: bool);
            /// Has a sleeping window run a frame within so many seconds. With 0 it does not sleep
            /// after this frame.
            fn request_frame(seconds: f32);
            /// The modifier keys that are held now.
            fn modifiers() -> Modifiers;
            /// What the key in this place means under the player's layout: `z` for `w` on AZERTY.
            fn logical_key(key: Key) -> Key;
            /// What to call a key or a button when showing it to the player, under their layout.
            /// `keyboard_layout_changed` tells of a change.
            fn key_name(key: Key) -> String;
            /// Whether this run has a recording, which `save_recording` can give to the player.
            fn is_recording() -> bool;
            /// Whether the next run will be recorded: the player's choice, or else `game.record`.
            fn records_next_run() -> bool;
            /// Turns recording on or off for this player, from the next start of the game.
            fn set_records_next_run(record: bool);
            /// Gives the player the recording of this run so far, as a file in their downloads.
            /// The result is the file's path, or in a browser its name.
            fn save_recording() -> String;
            /// As `enable_input_method`, with the kind of on-screen keyboard that a phone is to show.
            fn enable_keyboard(node: Node, caret: Rect, kind: KeyboardKind);
        }
    };
}
