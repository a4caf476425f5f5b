//! Taking in the modules and files that have changed under `copra run --web --watch`.

use std::cell::RefCell;
use std::collections::BTreeSet;

use copra::records::Method;
use copra::{AssetPath, Buffer, Context, Error, Lift, Property, Result, Value, Wire};
use copra_core::api;
use copra_core::engine::Engine;
use wasm_bindgen::prelude::*;

use crate::files::GAME;
use crate::game::Game;
use crate::modules;

const SCRIPTS: &str = "scripts";

#[derive(Default)]
struct Files {
    /// Those that the game has read.
    read: BTreeSet<AssetPath>,
    /// Those that failed to reload. Every change retries them, since it may supply what they lacked.
    failed: BTreeSet<AssetPath>,
}

thread_local! {
    static FILES: RefCell<Files> = RefCell::default();
}

/// Shows a failure over the game until the same subject succeeds. True for a success.
fn report(engine: &Engine, subject: &str, outcome: Result) -> bool {
    let problem = outcome.err().map(|error| error.to_string());
    let is_ok = problem.is_none();
    problem.iter().for_each(|problem| log::error!("{problem}"));
    engine.overlay.set_notice(subject, problem);
    is_ok
}

fn swap_module(engine: &'static Engine, header: u32) -> Result {
    let layouts = || engine.plugins.providers.borrow_mut();
    let library = modules::open("the new module", header as usize, &mut layouts().layouts)?;
    let found = engine.plugins.iter().find(|(it, _)| engine.plugins.plugin_id(*it) == library.id());
    let (plugin, root) = (found.context("it has another id")?.0, library.root);
    engine.reloader.swap_library(plugin, library, || api::load_plugin(engine, plugin, root))?;
    log::info!("reloaded {}", engine.plugins.plugin_id(plugin));
    Ok(())
}

fn reload_scripts(engine: &Engine) -> Result {
    let service = engine.plugins.providers.borrow_mut().service("copra.scripts/1", "")?;
    let methods: Vec<Method> = Wire::from(service.signature).decode()?;
    let place = methods.iter().position(|it| it.name == "reload").context("they cannot reload")?;
    let arguments = Value::List(Vec::new()).to_buffer();
    (service.call)(service.state, place as u32, arguments.as_rslice(), &mut Buffer::new())
        .lift()?;
    engine.components.adopt_new_types().inspect(|()| log::info!("reloaded {SCRIPTS}"))
}

/// Says whether any has been taken in.
fn reload_files(engine: &'static Engine, changed: &BTreeSet<AssetPath>, files: &mut Files) -> bool {
    files.read.extend(engine.files.reads.take_new());
    let (mut has_changed, retried) = (false, files.failed.clone());
    for path in changed.iter().chain(retried.difference(changed)) {
        let is_retry = !changed.contains(path);
        if is_retry {
            // The change may have ended its last use, as when a file is given another name.
            engine.settle();
            engine.scene_files.free_unused();
        }
        let reloaded = engine.reloader.reload_file(path);
        if reloaded.is_err() && is_retry {
            continue;
        }
        if !report(engine, path, reloaded) {
            files.failed.insert(path.clone());
            continue;
        }
        files.failed.remove(path);
        has_changed = true;
        if files.read.contains(path) {
            log::info!("reloaded {}", engine.platform.files().shown(path));
        }
    }
    has_changed
}

#[wasm_bindgen]
impl Game {
    /// Takes in new modules, by the addresses of their headers, and the files that the page has
    /// replaced. `program` is the name of the compiled scripts. False if the page must be loaded again.
    pub fn reload(&mut self, modules: Vec<u32>, names: Vec<String>, program: &str) -> bool {
        let (engine, failures) = (self.engine, self.engine.failures.count.get());
        let mut has_changed = !modules.is_empty();
        let swap = |&header: &u32| swap_module(engine, header);
        let taken = names.iter().try_for_each(|name| self.files.renew(name));
        if let Err(error) = taken.and_then(|()| modules.iter().try_for_each(swap)) {
            log::info!("the page is loaded again: {error}");
            return false;
        }
        // Before the scenes, which may use the scripts' new types.
        if names.iter().any(|name| name == program) {
            let reloaded = reload_scripts(engine)
                .map_err(|error| Error::new(format!("{error}\nthe old scripts go on running")));
            has_changed |= report(engine, SCRIPTS, reloaded);
        }
        let names = names.iter().filter(|name| *name != program);
        let changed = names.map(|name| format!("{GAME}{name}").into()).collect();
        has_changed |= FILES.with_borrow_mut(|files| reload_files(engine, &changed, files));
        engine.settle();
        // Resume a halted game, unless the new version has just failed too.
        if has_changed && engine.failures.count.get() == failures {
            report(engine, "start", engine.resume());
        }
        true
    }
}
