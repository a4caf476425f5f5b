//! Saved data: keys and values for each game, in one file that is only ever replaced whole.

#[cfg(not(target_family = "wasm"))]
mod desktop;
mod disk;
mod format;
mod medium;
mod store;
#[cfg(target_family = "wasm")]
mod web;

use copra::prelude::*;
use copra::standard::storage::{StorageClient, StorageProblem, StorageProvider};

#[cfg(not(target_family = "wasm"))]
use crate::desktop::user_files_problem;
use crate::store::{Store, tell_problems};
#[cfg(target_family = "wasm")]
use crate::web::user_files_problem;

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
    /// Whether this frame's changes have been sent.
    frame_has_ended: bool,
    stopped: bool,
}

impl StoragePlugin {
    fn store(&mut self, cx: &Cx) -> Result<&mut Store> {
        Ok(match &mut self.store {
            Some(store) => store,
            unopened => unopened.insert(Store::open(cx)?),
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

    fn poll_input(&mut self, cx: &Cx) -> Result {
        self.frame_has_ended = false;
        tell_problems(cx, "user_files_problem", user_files_problem)
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        self.frame_has_ended = true;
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
        let (stopped, frame_has_ended) = (self.stopped, self.frame_has_ended);
        let store = self.store(cx)?;
        store.set(key, value).context(format_args!("saved key \"{key}\""))?;
        // A tab that is hidden now may never run another frame.
        if cfg!(target_family = "wasm") && frame_has_ended && !stopped {
            store.send_changes()?;
        }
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
