//! Write games and plugins for Copra, a 2D engine.
//!
//! Start from [`Game`] or [`Plugin`], with `use copra::prelude::*`. Every callback is given a
//! [`Cx`], through which it reaches the engine. [`Node`]s form the scene; [`Component`]s give them
//! looks and behaviour; [`actions`] move them. [`standard`] has the handles of the plugins that
//! come with Copra.

#![deny(missing_docs)]

#[cfg(all(panic = "abort", not(target_family = "wasm")))]
compile_error!("a Copra plugin must be able to catch its own panics: remove `panic = \"abort\"`");

// The macros name `::copra`, and the standard handles are made with them.
extern crate self as copra;

// In layers: a module uses only those of its own group and the groups above it.

// The edge of the library, what it keeps, and the context that leads to both.
mod boundary;
mod callback;
mod cx;
mod ids;
mod keepsakes;
mod markers;
mod node_arrays;
mod runtime;
#[cfg(target_family = "wasm")]
mod web;

// Using the engine. Each adds its methods to `Cx` and `Node`.
pub mod actions;
mod asset;
mod director;
pub mod draw;
mod event;
mod input;
mod interface;
mod node;
mod outside;
mod state;
mod user_files;
pub mod window;

// Adding types to the engine.
mod action_type;
mod component;
mod loader;
mod spawn;

// A whole library: what it declares, and what it exports.
mod export;
mod plugin;
mod provider;
mod registry;
mod root;

// For a plugin that runs a scripting language.
pub mod scripting;

// The handles and interfaces of the standard plugins.
pub mod standard;

pub use action_type::ActionType;
pub use asset::{Asset, AssetKind, FileReader, Preload};
pub use component::{Component, ComponentKind, Definition, Handle, Roles};
pub use copra_abi::Key;
pub use copra_macros::{Event, handle, interface};
#[doc(hidden)]
pub use copra_reflect::Draft;
pub use copra_reflect::records::{
    Animation, AnimationFrame, EventData, FixedStep, Policy, RunInfo, Signal,
};
pub use copra_reflect::{
    AssetPath, Color, Context, Easing, Encode, Error, PartName, Properties, Property, Random, Rect,
    Result, Value, bail,
};
pub use cx::{Cx, Screen, Time};
pub use director::{Director, Transition};
pub use event::Event;
pub use glam;
pub use ids::{AnyComponent, Node};
pub use input::{Input, Stepper, Touch};
pub use interface::{Interface, ProvidedBy};
pub use loader::{Loader, Parts, Source};
pub use node::NodeTree;
pub use plugin::{Game, Plugin};
pub use registry::Registry;
pub use spawn::Spawn;
pub use user_files::UserFiles;

/// Schemas and the encoding of values, for implementing [`Property`] by hand, and the wording of
/// errors about names.
pub mod reflect {
    pub use copra_reflect::records::{Catalog, EventInfo, InterfaceInfo, Method};
    pub use copra_reflect::{
        Buffer, Encoder, Entries, Field, Gizmo, GizmoKind, HandleKind, Item, Items, Schema,
        Variant, Wire, decode_record, decode_text, did_you_mean, required, unknown,
    };
    // For the derives.
    #[doc(hidden)]
    pub use copra_reflect::{Properties, Property, Result, Value, records};
}

/// The events that the engine itself sends.
pub mod events {
    pub use copra_reflect::records::{
        FileChanged, FocusChanged, KeyDown, KeyUp, Pointer, PointerCancel, PointerDown,
        PointerEnter, PointerLeave, PointerMove, PointerUp, PropertyChanged, RawInput,
        SceneEntered, ScreenChanged, TextInput, Wheel,
    };
}

/// What most games and plugins need.
pub mod prelude {
    pub use glam::{Affine2, IVec2, Vec2, ivec2, vec2};

    pub use crate::actions::*;
    pub use crate::draw::{Blend, Canvas, Quad, Texture};
    pub use crate::events::*;
    pub use crate::standard::prelude::*;
    pub use crate::{
        Asset, AssetPath, Color, Component, Context, Cx, Easing, Error, Event, Game, Handle, Key,
        Node, PartName, Plugin, Properties, Property, Rect, Registry, Result, Transition, Value,
        bail,
    };
}

#[doc(hidden)]
pub mod private {
    pub use copra_abi as abi;
    pub use copra_reflect::Marker;

    pub use crate::export::{Export, Package, header};
    pub use crate::interface::{Connection, refill};
    pub use crate::markers::leave;
    pub use crate::root::{AsGame, AsPlugin};
}
