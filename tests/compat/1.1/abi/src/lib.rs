//! The binary interface between the Copra host and its plugins: plain data and tables of
//! functions. Games and plugins use the SDK, which wraps all of it.
//!
//! [`plugin`] is the frozen core. Everything else is an [`Interface`], found by its id and checked
//! on its own, so a new one never locks out an old plugin. A released interface never changes.
//!
//! Unless a declaration says otherwise:
//! - A function is for the main thread, at any time from [`Phase::START`] to [`Phase::STOP`].
//! - A borrowed argument is valid for the call only. An `out` list is appended to.
//! - A stale handle gives a [`Failure`]. No panic leaves a function.
//! - Structured data is [`Encoded`]. A reader ignores record keys that it does not know.

#![deny(missing_docs)]
// abi_stable's derives expand to both.
#![allow(non_local_definitions, unsafe_code)]

pub mod actions;
pub mod app;
pub mod asset_folders;
pub mod assets;
pub mod components;
pub mod director;
pub mod draw;
pub mod events;
mod handles;
pub mod input;
mod key;
mod maths;
pub mod node_arrays;
pub mod plugin;
pub mod scene;
pub mod scene_extras;
pub mod service;
pub mod system;
pub mod user_files;
pub mod views;

pub use abi_stable;
pub use abi_stable::std_types::{RErr, ROk, RResult, RSlice, RSliceMut, RStr, RString, RVec};
pub use handles::*;
pub use key::Key;
pub use maths::*;
pub use plugin::{Encoded, Failure, Host, Interface, Outcome};
pub use system::Phase;

/// Declares a set that may grow: an integer with named values, of which a reader may meet more.
macro_rules! open_set {
    ($(#[$doc:meta])* $name:ident { $($(#[$item_doc:meta])* $item:ident = $value:expr,)* }) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, abi_stable::StableAbi)]
        pub struct $name(pub u32);

        impl $name {
            $($(#[$item_doc])* pub const $item: Self = Self($value);)*
        }
    };
}

/// Declares an [`open_set`] whose values are bits.
macro_rules! flags {
    ($(#[$doc:meta])* $name:ident { $($items:tt)* }) => {
        $crate::open_set! { $(#[$doc])* $name { $($items)* } }

        impl $name {
            /// Whether every bit of `other` is set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// These flags, and `other` too if `wanted`.
            pub const fn with(self, other: Self, wanted: bool) -> Self {
                if wanted { Self(self.0 | other.0) } else { self }
            }
        }
    };
}

pub(crate) use {flags, open_set};
