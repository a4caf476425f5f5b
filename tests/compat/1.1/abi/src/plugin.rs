//! The frozen core: what a library exports, and the three functions that it is given.

use std::sync::atomic::AtomicPtr;

use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::ROption;
use abi_stable::type_layout::TypeLayout;
use abi_stable::{StableAbi, declare_root_module_statics, package_version_strings};

use crate::{RResult, RSlice, RStr, RString, RVec, open_set};

/// A table of functions that is found by id.
pub trait Interface: StableAbi + 'static {
    /// A name and a version, such as `copra.scene/1`.
    const ID: &'static str;
}

/// One value in the encoding that `copra-reflect` specifies.
pub type Encoded<'a> = RSlice<'a, u8>;

/// The result of a call that can fail.
pub type Outcome<T = ()> = RResult<T, Failure>;

/// Why a call failed. Whoever receives it owns it.
#[repr(C)]
#[derive(Debug, StableAbi)]
pub struct Failure {
    /// What failed and what to do about it, for a person.
    pub message: RString,
    /// The property or config key at fault, or empty. The host turns it into a file and a line.
    pub key: RString,
    /// The `file:line` in the plugin's source where it arose, or empty.
    pub place: RString,
}

/// The host as one plugin sees it: the first argument of every host function.
/// Opaque, and valid until the process ends.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Host(pub *const u8);

/// Where an interface's table lies now. Read it for each call: the host may repoint it.
#[repr(transparent)]
#[derive(Debug, StableAbi)]
pub struct Slot(pub AtomicPtr<u8>);

open_set! {
    /// How much a log message matters.
    Level {
        /// Something failed.
        ERROR = 1,
        /// Something is probably wrong.
        WARN = 2,
        /// Worth knowing.
        INFO = 3,
        /// For finding faults.
        DEBUG = 4,
    }
}

/// What the host gives each plugin.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Core {
    /// The first argument of every host function.
    pub host: Host,
    /// Finds the interface `id` and checks it against `layout`. `name` picks one of several
    /// providers; if it is empty, there must be just one or the config must choose.
    /// May also be called during `load`, for what the manifest requires.
    pub find: extern "C" fn(
        host: Host,
        id: RStr<'_>,
        name: RStr<'_>,
        layout: &'static TypeLayout,
    ) -> RResult<&'static Slot, Failure>,
    /// Hands over the table of something that the manifest provides, during `load`. A component
    /// type may also be provided later, unlisted; it exists from the next frame, or for the first
    /// scene if it came in a plugin's `START`.
    /// `table` must have this `layout`, and stay valid and unchanged until the process ends.
    pub provide: unsafe extern "C" fn(
        host: Host,
        id: RStr<'_>,
        name: RStr<'_>,
        layout: &'static TypeLayout,
        table: *const u8,
    ) -> Outcome,
    /// Writes to the log under the plugin's name. Also during `load`.
    pub log: extern "C" fn(host: Host, level: Level, message: RStr<'_>),
}

/// An interface that a plugin provides or uses.
#[repr(C)]
#[derive(Clone, StableAbi)]
pub struct Capability {
    /// The interface's id.
    pub id: RString,
    /// The provider's name, such as a component type or an asset kind. Empty for any.
    pub name: RString,
    /// The table as the plugin was compiled to see it, if it touches the table.
    pub layout: ROption<&'static TypeLayout>,
}

/// What a plugin says about itself before it is loaded.
#[repr(C)]
#[derive(Clone, StableAbi)]
pub struct Manifest {
    /// The plugin's name, and that of its table in the config.
    pub id: RString,
    /// The plugin's own version.
    pub version: RString,
    /// The folder that a game was built in, where its config and assets lie while it is being
    /// made. Empty for other plugins.
    pub source_folder: RString,
    /// What `load` will provide.
    pub provides: RVec<Capability>,
    /// What must be there, and loaded first.
    pub requires: RVec<Capability>,
    /// What is loaded first if it is there.
    pub optional: RVec<Capability>,
}

pub use root::{Root, RootRef};

#[allow(missing_docs)] // abi_stable generates items without any.
mod root {
    use super::*;

    /// What a plugin library exports.
    #[repr(C)]
    #[derive(StableAbi)]
    #[sabi(kind(Prefix(prefix_ref = RootRef)))]
    pub struct Root {
        /// Describes the plugin, with no other effect.
        pub manifest: extern "C" fn() -> RResult<Manifest, Failure>,
        /// Finds and provides interfaces. Called once; opens no device and changes no scene.
        #[sabi(last_prefix_field)]
        pub load: extern "C" fn(core: Core) -> Outcome,
    }
}

impl RootModule for RootRef {
    declare_root_module_statics! {RootRef}
    const BASE_NAME: &'static str = "copra_plugin";
    const NAME: &'static str = "copra_plugin";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}
