//! The frozen core.

use copra::{Context, Lift, Result, bail};
use copra_abi::abi_stable::type_layout::TypeLayout;
use copra_abi::components::ComponentType;
use copra_abi::plugin::{Core, Level, RootRef, Slot};
use copra_abi::system::GAME;
use copra_abi::{Host, Interface, Outcome, RStr};

use super::{caller, guard, host_of, quiet, window};
use crate::engine::Engine;
use crate::ids::PluginId;

/// Loads the engine's libraries. A plugin that fails is skipped, with a warning.
pub fn load_plugins(engine: &'static Engine) -> Result {
    window::provide(engine)?;
    for (id, plugin) in engine.plugins.iter() {
        let library = plugin.library.borrow().clone();
        let loaded =
            load_plugin(engine, id, library.root).map_err(|it| engine.plugins.attribute(id, it));
        match loaded.context(engine.platform.files().shown(&library.path.to_string_lossy())) {
            Err(error) if !plugin.is_game => {
                log::warn!("{error}; it is skipped");
                engine.plugins.providers.borrow_mut().withdraw(&plugin.id);
            }
            loaded => loaded?,
        }
    }
    engine.components.gather_types()
}

pub fn load_plugin(engine: &'static Engine, plugin: PluginId, root: RootRef) -> Result {
    let host = host_of(engine, plugin);
    caller(host).loading.set(true);
    let loaded = root.load()(Core { host, find, provide, log });
    caller(host).loading.set(false);
    loaded.lift()
}

extern "C" fn find(
    host: Host,
    id: RStr<'_>,
    name: RStr<'_>,
    layout: &'static TypeLayout,
) -> Outcome<&'static Slot> {
    guard(host, |engine| engine.plugins.providers.borrow_mut().find(&id, &name, layout))
}

unsafe extern "C" fn provide(
    host: Host,
    id: RStr<'_>,
    name: RStr<'_>,
    layout: &'static TypeLayout,
    table: *const u8,
) -> Outcome {
    guard(host, |engine| {
        let library = engine.plugins[caller(host).plugin].library.borrow();
        let (manifest, gives_way) = (&library.manifest, library.gives_way(&id, &name));
        if !caller(host).loading.get() && id == ComponentType::ID {
            engine.plugins.expect_component_type(caller(host).plugin, &name)?;
        } else if !caller(host).loading.get() && id == GAME {
            engine.plugins.expect_game()?;
        } else if !caller(host).loading.get()
            || !manifest.provides.iter().any(|it| *it.id == *id && *it.name == *name)
        {
            bail!(
                "{id} \"{name}\" can be provided only during `load`, and only if the manifest lists it"
            );
        }
        let providers = &mut *engine.plugins.providers.borrow_mut();
        // SAFETY: the caller of `provide` promises just what `add` asks.
        unsafe { providers.add(&manifest.id, &id, &name, layout, table, gives_way) }
    })
}

extern "C" fn log(host: Host, level: Level, message: RStr<'_>) {
    quiet(host, (), |engine| {
        let level = match level {
            Level::ERROR => log::Level::Error,
            Level::WARN => log::Level::Warn,
            Level::INFO => log::Level::Info,
            _ => log::Level::Debug,
        };
        engine
            .failures
            .has_failed
            .set(engine.failures.has_failed.get() || level == log::Level::Error);
        log::log!(level, "{}: {message}", engine.plugins.plugin_id(caller(host).plugin));
    });
}
