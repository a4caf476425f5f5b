//! Changing code and files under a running game, and going on after it has failed.

mod assets;
mod carry;
mod documents;
mod library;
mod scenes;

use copra::records::{FileChanged, RawInput};
use copra::{AssetPath, Lift, Result};
use copra_abi::{ComponentId, NodeId, Phase};
use rustc_hash::{FxHashMap, FxHashSet};
pub(super) use scenes::{Source, Trail};

use super::Engine;
use super::prefab::is_document;

/// What is kept only under `--watch`.
#[derive(Default)]
pub struct Reloading {
    /// Every file that has been read, with those that were read to load it.
    needs: FxHashMap<AssetPath, Vec<AssetPath>>,
    /// Those of them that the watcher has not been told of.
    unwatched: Vec<AssetPath>,
    /// For each file, the names whose users could not all be given its latest version.
    unmet: FxHashMap<AssetPath, FxHashSet<String>>,
    documents: documents::Versions,
    instances: scenes::Instances,
    /// The components that were disabled because they failed.
    failed: Vec<ComponentId>,
}

impl Engine {
    fn with_reloading<R>(&self, body: impl FnOnce(&mut Reloading) -> R) -> Option<R> {
        self.reloading.borrow_mut().as_mut().map(body)
    }

    /// The files that have been read since this was last asked.
    pub fn newly_read_files(&self) -> Vec<AssetPath> {
        self.with_reloading(|it| std::mem::take(&mut it.unwatched)).unwrap_or_default()
    }

    pub(super) fn note_failed(&self, component: ComponentId) {
        self.with_reloading(|it| it.failed.push(component));
    }

    /// Loads again all that was made from a file. What cannot be loaded stays as it was.
    pub fn reload_file(&'static self, path: &AssetPath) -> Result {
        // A worker may have read the old version, or half of the new.
        self.assets.borrow_mut().forget_jobs();
        self.reload_assets_from(path)?;
        if is_document(path) {
            self.reload_document(path)?;
        }
        self.announce(NodeId::NONE, &FileChanged { path: path.clone() });
        Ok(())
    }

    /// Gives whatever has failed another try, since a change may have mended it.
    pub fn go_on(&'static self) -> Result {
        let types = self.types()?;
        let never_started =
            types.game.as_ref().is_some_and(|game| game.failed.get() & 1 << Phase::START.0 != 0);
        for system in types.systems.iter().chain(&types.game) {
            system.failed.set(0);
            system.deaf.set(false);
        }
        if self.halted.replace(false) {
            // What was pressed at the error message was not meant for the game.
            self.input.borrow_mut().queue.retain(|input| match input {
                RawInput::Key { down, .. } | RawInput::Touch { down, .. } => !down,
                other => !matches!(other, RawInput::Text { .. } | RawInput::Wheel { .. }),
            });
        }
        self.has_failed.set(false);
        let failed = self.with_reloading(|it| std::mem::take(&mut it.failed)).unwrap_or_default();
        if never_started {
            return self.start_over();
        }
        failed.into_iter().for_each(|component| drop(self.set_enabled(component, true)));
        self.settle();
        Ok(())
    }

    /// Starts the game again from its first scene. The plugins go on as they are.
    pub fn start_over(&'static self) -> Result {
        let first = &self.config.settings.game.scene;
        let opening = (!first.is_empty()).then(|| self.read_document(first)).transpose()?;
        let scene = self.build_scene(opening.as_deref())?;
        self.clear_stage();
        self.halted.set(false);
        self.has_failed.set(false);
        let game = &self.types()?.game;
        for game in game.iter() {
            (game.table.run)(Phase::FORGET).lift()?;
            game.failed.set(0);
            game.deaf.set(false);
        }
        self.open_with(scene);
        game.iter().for_each(|game| self.run_system(game, Phase::START));
        self.settle();
        Ok(())
    }
}
