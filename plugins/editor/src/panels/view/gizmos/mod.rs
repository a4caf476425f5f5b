//! The gizmos that components declare for their properties: finding them, their outlines and
//! handles, and what dragging a handle changes.

mod figure;
mod finding;
mod handles;

pub use figure::{Figure, Setting};
pub use finding::{Found, find, has_gizmos};
pub use handles::Handle;
