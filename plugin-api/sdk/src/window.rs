//! The window: its icon and cursor, the clipboard, the input method, closing, dropped files,
//! sleeping, and the keyboard's layout. All of it also works without a window, and is replayed.

use copra_abi::Key;
pub use copra_reflect::records::{
    CloseRequested, CursorShape, DetailedKeyUp, FileDropped, FullscreenChanged, KeyboardKind,
    KeyboardLayoutChanged, Modifiers, TextPreedit,
};
use copra_reflect::{Rect, Result, Value};
use glam::Vec2;

use crate::{Cx, Node};

macro_rules! declare {
    ($($(#[doc = $doc:tt])* fn $name:ident($($arguments:tt)*) $(-> $result:ty)?;)*) => {
        /// The methods of [`Window`]. The host provides them.
        #[crate::interface(Window = "copra.window/1")]
        pub trait WindowProvider {$(
            $(#[doc = $doc])*
            fn $name(&mut self, cx: &Cx, $($arguments)*) -> Result$(<$result>)?;
        )*}
    };
}

copra_reflect::window_methods!(declare);

impl Cx {
    /// The window: `cx.window()?.set_clipboard(cx, "text")?`. It fails only in Copra 1.0.
    #[track_caller]
    pub fn window(&self) -> Result<Window> {
        self.interface()
    }

    /// The visible part of the scene that no notch, rounded corner or system bar covers, in scene
    /// units. [`ScreenChanged`](crate::events::ScreenChanged) tells of a change.
    pub fn safe_area(&self) -> Rect {
        let area = self.window().and_then(|window| window.safe_area(self));
        area.unwrap_or_else(|_| self.screen().visible)
    }
}
