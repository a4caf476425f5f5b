//! Commands and panels that a game or a plugin adds to Copra's editor.
//!
//! Implement [`Extension`], and register it with [`RegisterExtension::extension`]. The editor never
//! loads a game's code. A command runs in the process that shows the open scene, where it can read
//! every node. It asks for changes through an [`Edit`], and the editor makes them as one undo step.
//!
//! Hints and gizmos need none of this crate: they are options of `#[property(..)]`.

#![deny(missing_docs)]

mod extension;
mod interface;

pub use extension::{Command, Edit, Extension, RegisterExtension};
pub use interface::{
    Change, CommandInfo, EditorExtensions, EditorExtensionsProvider, ExtensionInfo, Request,
    Response,
};
