//! What a library exports, and the macros that make it.

#![allow(unsafe_code)]

use std::cell::RefCell;

use copra_abi::abi_stable::library::{CheckTypeLayout, LibHeader, RootModuleResult};
use copra_abi::abi_stable::prefix_type::PrefixRefTrait;
use copra_abi::abi_stable::prefix_type::PrefixTypeTrait;
use copra_abi::plugin::{Core, Manifest, Root, RootRef};
use copra_abi::{Outcome, ROk};
use copra_reflect::Marker;

use crate::boundary::{guard, note_panics};
use crate::registry::Registry;
use crate::runtime::Runtime;
use crate::{markers, root};

/// What cargo knows of the crate that exports.
pub struct Package {
    /// Its name.
    pub name: &'static str,
    /// Its version.
    pub version: &'static str,
    /// Its folder if it is a game, or else empty.
    pub folder: &'static str,
}

/// What the export macros implement.
pub trait Export {
    /// The game or plugin.
    type Root: root::Root;
    /// Its crate.
    const PACKAGE: Package;
}

/// The static that the host looks for.
pub const fn header<E: Export>() -> LibHeader {
    // SAFETY: `root` gives a `RootRef`, the type that is named here.
    unsafe { LibHeader::from_constructor::<RootRef>(root::<E>, CheckTypeLayout::Yes) }
}

extern "C" fn root<E: Export>() -> RootModuleResult {
    let root = Root { manifest: manifest::<E>, load: load::<E> }.leak_into_prefix();
    // SAFETY: the host casts it back to `RootRef`, after checking the layout given in `header`.
    ROk(unsafe { root.to_prefix_ref().cast() })
}

/// All that the library declares.
fn registry<R: root::Root>(package: &Package) -> Registry {
    let prefixes = ["copra_plugin_", "copra_game_"];
    let short = prefixes.iter().find_map(|prefix| package.name.strip_prefix(prefix));
    let id = short.unwrap_or(package.name).replace('_', "-");
    let mut registry = Registry::new(id.clone());
    R::register(&mut registry);
    let info = registry.info.clone();
    registry.add(R::ID, &id, move |_| root::table::<R>(&info));
    registry
}

extern "C" fn manifest<E: Export>() -> Outcome<Manifest> {
    note_panics();
    markers::leave(&Marker::SDK);
    // The folder must stay one string, which `copra bundle` can find and blank. The optimiser
    // would spread it over instructions.
    let package = std::hint::black_box(&E::PACKAGE);
    guard(|| Ok(registry::<E::Root>(package).manifest(package.version, package.folder)))
}

extern "C" fn load<E: Export>(core: Core) -> Outcome {
    guard(|| {
        let registry = registry::<E::Root>(&E::PACKAGE);
        let runtime = Runtime::install(core, registry.id.clone())?;
        runtime.root.get_or_init(|| Box::<RefCell<<E::Root as root::Root>::Value>>::default());
        registry.provide_all(runtime)
    })
}

#[doc(hidden)]
#[macro_export]
macro_rules! export {
    ($root:ty, $folder:expr) => {
        const _: () = {
            struct Exported;

            impl $crate::private::Export for Exported {
                type Root = $root;
                const PACKAGE: $crate::private::Package = $crate::private::Package {
                    name: env!("CARGO_CRATE_NAME"),
                    version: env!("CARGO_PKG_VERSION"),
                    folder: $folder,
                };
            }

            // The name under which abi_stable looks for a root module.
            #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
            static HEADER: $crate::private::abi::abi_stable::library::LibHeader =
                $crate::private::header::<Exported>();
        };
    };
}

/// Makes this library the [`Game`](crate::Game) of that type. Its id is the library's name, with
/// `-` for `_` and less any `copra-game-` in front.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        $crate::export!($crate::private::AsGame<$game>, env!("CARGO_MANIFEST_DIR"));
    };
}

/// Makes this library the [`Plugin`](crate::Plugin) of that type. Its id is the library's name,
/// with `-` for `_` and less any `copra-plugin-` in front.
#[macro_export]
macro_rules! export_plugin {
    ($plugin:ty) => {
        $crate::export!($crate::private::AsPlugin<$plugin>, "");
    };
}
