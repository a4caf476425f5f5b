//! The host's side of the boundary: the tables of functions that plugins are given.

#![allow(unsafe_code)]

mod actions;
mod app;
mod assets;
mod components;
mod core;
mod director;
mod draw;
mod input;
mod reader;
mod scene;
mod user_files;
mod views;
mod window;

pub use core::{load_plugin, load_plugins};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use copra::{Error, Result, lower};
use copra_abi::{Host, Outcome};

use crate::engine::Engine;
use crate::ids::PluginId;
use crate::plugins::Providers;

/// What a `Host` points to.
pub struct Caller {
    engine: &'static Engine,
    plugin: PluginId,
    loading: Cell<bool>,
}

fn host_of(engine: &'static Engine, plugin: PluginId) -> Host {
    let caller: &Caller = Box::leak(Box::new(Caller { engine, plugin, loading: Cell::new(false) }));
    Host(std::ptr::from_ref(caller).cast())
}

#[inline]
fn caller(host: Host) -> &'static Caller {
    // SAFETY: every `Host` is made in `host_of` from a leaked `Caller`, and the ABI lets it be
    // used only on the main thread.
    unsafe { &*host.0.cast::<Caller>() }
}

/// The body of a host function that can fail. A panic must not reach the plugin.
#[inline]
fn guard<T>(host: Host, body: impl FnOnce(&'static Engine) -> Result<T>) -> Outcome<T> {
    // Passed out through `catch_unwind`, a value is copied in misaligned parts, each of which stalls.
    let mut given = None;
    let run = || body(caller(host).engine).map(|value| given = Some(value));
    let error = match (catch_unwind(AssertUnwindSafe(run)), given) {
        (Ok(Ok(())), Some(value)) => return Outcome::ROk(value),
        (Ok(Err(error)), _) => error,
        _ => Error::new("the host panicked, which is a bug in Copra"),
    };
    // Without a place, the SDK gives that of the call, which is the one that the author can act on.
    lower(Err(error.with_place(String::new())))
}

/// The body of one that cannot.
#[inline]
fn quiet<T>(host: Host, otherwise: T, body: impl FnOnce(&'static Engine) -> T) -> T {
    let mut given = otherwise;
    drop(catch_unwind(AssertUnwindSafe(|| given = body(caller(host).engine))));
    given
}

pub fn provide_all(providers: &mut Providers) -> Result {
    providers.add_host(&actions::ACTIONS)?;
    providers.add_host(&app::APP)?;
    providers.add_host(&assets::ASSETS)?;
    providers.add_host(&assets::ASSET_FOLDERS)?;
    providers.add_host(&components::COMPONENTS)?;
    providers.add_host(&components::EVENTS)?;
    providers.add_host(&director::DIRECTOR)?;
    providers.add_host(&draw::DRAW)?;
    providers.add_host(&input::INPUT)?;
    providers.add_host(&views::VIEWS)?;
    providers.add_host(&scene::NODE_ARRAYS)?;
    providers.add_host(&scene::SCENE)?;
    providers.add_host(&scene::SCENE_EXTRAS)?;
    providers.add_host(&user_files::USER_FILES)
}
