//! Controls, menus and pinning.
//!
//! A control sends its typed event at its node when the player works it, and the same details
//! under the name in its `event` property. Setting a property from code sends nothing. Controls
//! keep working while the director is paused.

mod choices;
mod controls;
mod focus;
mod layout;
mod list;
mod look;
mod scrolling;
mod text_field;

pub use choices::*;
pub use controls::*;
pub use focus::*;
pub use layout::*;
pub use list::*;
pub use look::*;
pub use scrolling::*;
pub use text_field::*;
