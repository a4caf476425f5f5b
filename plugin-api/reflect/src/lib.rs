//! Copra's one reflection mechanism: named, typed properties, and the encoding in which their
//! values cross the plugin boundary. It serves scene files, the config, tweens, events and calls
//! between plugins. The host and the SDK share it; games use it through the SDK.

#![deny(missing_docs)]

// The derives name `::copra::reflect`, which is this crate here and in the host.
extern crate self as copra;

// In layers: a module uses only those of its own group and the groups above it.

// Errors.
mod error;
mod suggest;
mod text;

// Values without a type: as bytes, and as a tree.
mod encoding;
mod value;

// Types: the traits and their schemas.
mod gizmo;
mod impls;
mod property;
mod versions;

// The types that the host and the SDK share.
mod color;
mod draft;
mod easing;
mod marker;
#[doc(hidden)]
pub mod maths;
mod path;
mod random;
pub mod records;
mod rect;

pub use color::Color;
pub use copra_macros::{Properties, Property};
pub use draft::Draft;
pub use easing::Easing;
pub use encoding::{Buffer, Encoder, Entries, HandleKind, Item, Items, Wire};
pub use error::{Context, Error, Lift, Result, lower};
pub use gizmo::{Gizmo, GizmoKind};
pub use marker::Marker;
pub use path::{AssetPath, PartName};
pub use property::{Encode, Field, Properties, Property, Schema, Variant, decode_record, required};
pub use random::Random;
pub use rect::Rect;
pub use suggest::{did_you_mean, unknown};
pub use text::decode_text;
pub use value::Value;

#[doc(hidden)]
pub mod reflect {
    pub use crate::*;
}
