//! The editor's documents and commands. A file's text is the truth: each [`Command`] becomes the
//! smallest change to that text, and undo, the journal and merging all work on text.

#![deny(missing_docs)]

// In layers: a module uses only those of its own group and the groups above it.

// Text, values and files.
mod binary_paths;
mod disk;
mod encoding;
mod pairing;
mod paths;
mod splice;
mod value;

// TOML and JSON as they are written.
mod file_references;
mod merge;
mod patch;
mod syntax;

// Nodes.
mod node_references;
mod schema;
mod tree;

// Documents and their edits.
mod command;
mod document;
mod history;
mod journal;
mod project;

pub use command::{Assignment, Command, Outcome};
pub use document::{Document, DocumentId, Kind};
pub use merge::{Conflict, Difference, Resolution};
pub use paths::{relative_path, resolve_path};
pub use project::{Project, Undone};
pub use schema::node_fields;
pub use syntax::Problem;
pub use tree::{Component, Node, NodeKey, Property, Source, Tree, Values};
pub use value::{from_json, part_of, to_json, with_part};
