//! Copra's one reflection mechanism: named, typed properties, and the encoding in which their
//! values cross the plugin boundary. It serves scene files, the config, tweens, events and calls
//! between plugins. The host and the SDK share it; games use it through the SDK.

#![deny(missing_docs)]

// The derives name `::copra::reflect`, which is this crate here and in the host.
extern crate self as copra;

mod color;
mod draft;
mod easing;
mod encoding;
mod error;
mod impls;
mod path;
mod property;
mod random;
pub mod records;
mod rect;
mod schema;
mod suggest;
mod text;
mod value;

pub use color::Color;
pub use copra_macros::{Properties, Property};
pub use draft::Draft;
pub use easing::Easing;
pub use encoding::{Buffer, Encoder, Entries, HandleKind, Item, Items, Wire};
pub use error::{Context, Error, Lift, Result, lower};
pub use path::{AssetPath, PartName};
pub use property::{Properties, Property, decode_record, required};
pub use random::Random;
pub use rect::Rect;
pub use schema::{Field, Schema, Variant};
pub use suggest::{did_you_mean, unknown};
pub use text::decode_text;
pub use value::Value;

#[doc(hidden)]
pub mod reflect {
    pub use crate::*;
}
