//! Saved data: keys and values for each game, in one file that is only ever replaced whole.

mod disk;
mod file;
mod format;
mod store;
mod writer;

use std::path::PathBuf;

use copra::prelude::*;
use copra::standard::storage::{StorageClient, StorageProblem, StorageProvider};

use crate::store::Store;

// For the fuzzer.
pub use crate::format::{read, write};

#[derive(Default, Properties)]
struct Config {
    /// The folder for the game's saved data, in place of one in the user's data folder.
    folder: String,
}

#[derive(Default)]
struct StoragePlugin {
    /// Opened on first use.
    store: Option<Store>,
    headless: bool,
    stopped: bool,
}

/// The host works it out, since `user://` files go there too.
fn folder(cx: &Cx) -> Result<PathBuf> {
    let folder = Some(cx.run_info().data_folder).filter(|folder| !folder.is_empty());
    folder
        .map(PathBuf::from)
        .context("the user has no data folder; set storage.folder in the config")
}

impl StoragePlugin {
    fn store(&mut self, cx: &Cx) -> Result<&mut Store> {
        Ok(match &mut self.store {
            Some(store) => store,
            unopened => unopened.insert(Store::open(cx, || folder(cx))?),
        })
    }
}

impl Plugin for StoragePlugin {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        registry.config::<Config>().interface::<StorageClient, Self>();
        registry.event::<StorageProblem>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.headless = cx.run_info().headless;
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        // Without a window each frame waits for the disk, so that a run can be repeated exactly.
        self.store.as_mut().map_or(Ok(()), |store| store.end_frame(cx, self.headless))
    }

    fn stop(&mut self, cx: &Cx) -> Result {
        self.stopped = true;
        self.store.as_mut().map_or(Ok(()), |store| store.end_run(cx))
    }
}

impl StorageProvider for StoragePlugin {
    fn get(&mut self, cx: &Cx, key: &str) -> Result<Value> {
        Ok(self.store(cx)?.values().get(key).cloned().unwrap_or_default())
    }

    fn set(&mut self, cx: &Cx, key: &str, value: Value) -> Result {
        format::check(&value).context(format_args!("saved key \"{key}\""))?;
        let stopped = self.stopped;
        let store = self.store(cx)?;
        store.set(key, value).context(format_args!("saved key \"{key}\""))?;
        // A plugin that stops after this one may still have something to save.
        if stopped { store.end_run(cx) } else { Ok(()) }
    }

    fn keys(&mut self, cx: &Cx) -> Result<Vec<String>> {
        Ok(self.store(cx)?.values().keys().cloned().collect())
    }

    fn flush(&mut self, cx: &Cx) -> Result {
        self.store(cx)?.flush(cx)
    }
}

copra::export_plugin!(StoragePlugin);
