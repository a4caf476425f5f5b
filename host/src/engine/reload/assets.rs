//! Loading assets again, and leading their users to the new ones.
//!
//! An asset never changes. The old one is retired and lives on while anything holds it, and each
//! property that names it is set again, which any component must be able to take.

use copra::{AssetPath, Buffer, Context, HandleKind, Lift, Property, Result, Value, Wire};
use copra_abi::AssetId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reloading;
use crate::assets::{Asset, Located};
use crate::engine::{Engine, HOST};
use crate::file_system::user::is_user;

/// What has been replaced: the names that led to it, and its handles with those of the new.
#[derive(Default)]
struct Replaced {
    names: FxHashSet<String>,
    handles: FxHashMap<u64, u64>,
}

impl Replaced {
    /// Brings a value's handles up to date. False if it has nothing to do with what was replaced.
    fn update(&self, value: &mut Value) -> bool {
        match value {
            Value::Text(text) => {
                let file = text.rsplit_once('#').map_or(&**text, |(file, _)| file);
                self.names.contains(&**text) || self.names.contains(file)
            }
            Value::Handle(HandleKind::ASSET, bits) => {
                self.handles.get(bits).map(|&new| *bits = new).is_some()
            }
            Value::List(items) => {
                items.iter_mut().filter_map(|it| self.update(it).then_some(())).count() > 0
            }
            Value::Record(entries) => {
                entries.iter_mut().filter_map(|(_, it)| self.update(it).then_some(())).count() > 0
            }
            _ => false,
        }
    }

    fn entries_of(&self, record: Value) -> impl Iterator<Item = (String, Buffer)> {
        let entries = if let Value::Record(entries) = record { entries } else { Vec::new() };
        entries.into_iter().filter_map(|(key, mut value)| {
            self.update(&mut value).then(|| (key, value.to_buffer()))
        })
    }
}

impl Engine {
    /// Notes a file to watch, which the files that are being loaded now depend on.
    pub fn note_read(&self, path: &AssetPath) {
        self.checking.note_read(path);
        self.with_reloading(|reloading| {
            if !reloading.needs.contains_key(path) && !is_user(path) {
                reloading.needs.insert(path.clone(), Vec::new());
                reloading.unwatched.push(path.clone());
            }
            for (outer, _) in &self.assets.borrow().finishing {
                let needs = reloading.needs.entry(outer.clone()).or_default();
                needs.extend((!needs.contains(path)).then(|| path.clone()));
            }
        });
    }

    pub(in crate::engine) fn note_use(&self, asset: AssetId) {
        if self.reloading.borrow().is_some() && !self.assets.borrow().finishing.is_empty() {
            let files = self.assets.borrow().cache.files_behind(asset);
            files.iter().for_each(|file| self.note_read(&file.path));
        }
    }

    /// These files, and all that need them.
    fn dependents(&self, mut files: FxHashSet<AssetPath>) -> FxHashSet<AssetPath> {
        let reloading = self.reloading.borrow();
        let all = || reloading.iter().flat_map(|it| &it.needs);
        while let Some((file, _)) = all().find(|(file, needs)| {
            !files.contains(*file) && needs.iter().any(|it| files.contains(it))
        }) {
            files.insert(file.clone());
        }
        files
    }

    pub(super) fn reload_assets_from(&'static self, path: &AssetPath) -> Result {
        self.reload_assets(&self.dependents([path.clone()].into_iter().collect()))
    }

    /// Keeps a new library from being given the tokens of the old one, now or by a worker.
    pub(super) fn disown_assets(&self, plugin: usize) {
        let assets = &mut *self.assets.borrow_mut();
        assets.forget_jobs();
        assets.cache.change_maker(plugin, HOST);
    }

    /// Loads again what a plugin's loaders have loaded.
    pub(super) fn reload_assets_of(&'static self, plugin: usize) -> Result {
        let loaders = &self.types()?.loaders;
        let is_its = |asset: &Asset| {
            asset.keepsake.is_some_and(|(maker, _)| maker == HOST)
                && loaders.are_made_by(&asset.kind, plugin)
        };
        let assets = self.assets.borrow();
        let files = assets.cache.current().filter(|(_, asset)| is_its(asset));
        let files = files.filter_map(|(_, asset)| Some(asset.file.clone()?.0)).collect();
        drop(assets);
        self.reload_assets(&self.dependents(files))
    }

    fn loaded_from(&self, files: &FxHashSet<AssetPath>) -> Vec<(AssetId, Box<str>, Located)> {
        let assets = self.assets.borrow();
        let loaded = assets.cache.current().filter(|(_, asset)| asset.keepsake.is_some());
        let loaded = loaded.filter_map(|(id, asset)| {
            let (path, scale) = asset.file.clone().filter(|(path, _)| files.contains(path))?;
            Some((id, asset.kind.clone(), Located { path, scale }))
        });
        loaded.collect()
    }

    fn reload_assets(&'static self, files: &FxHashSet<AssetPath>) -> Result {
        let stale = self.loaded_from(files);
        let mut replaced = Replaced::default();
        for (id, ..) in &stale {
            replaced.names.extend(self.assets.borrow_mut().cache.retire(*id));
        }
        let mut fresh = Vec::new();
        let loaded = stale.iter().try_for_each(|(_, kind, file)| {
            let new = self.load_file(kind, file.clone())?;
            fresh.push(new);
            self.describe_asset(new).map(drop)
        });
        if loaded.is_err() {
            let unwanted = self.loaded_from(files);
            let cache = &mut self.assets.borrow_mut().cache;
            unwanted.iter().for_each(|(id, ..)| drop(cache.retire(*id)));
            fresh.into_iter().for_each(|id| cache.release(id));
            stale.iter().for_each(|(id, ..)| cache.reinstate(*id));
            return loaded;
        }
        for ((old, ..), new) in stale.iter().zip(fresh) {
            let pairs = self.assets.borrow_mut().cache.succeed(*old, new);
            replaced
                .handles
                .extend(pairs.into_iter().map(|(old, new)| (u64::from(old), u64::from(new))));
        }
        if stale.is_empty() {
            return Ok(());
        }
        // Nothing leads from this version to a user of a part that the last one lacked.
        let unmet =
            |it: &mut Reloading| files.iter().flat_map(|file| it.unmet.remove(file)).collect();
        let unmet: Vec<_> = self.with_reloading(unmet).unwrap_or_default();
        replaced.names.extend(unmet.into_iter().flatten());
        self.lead_users_to(&replaced).inspect_err(|_| {
            let unmet = files.iter().map(|file| (file.clone(), replaced.names.clone()));
            self.with_reloading(|it| it.unmet.extend(unmet));
        })
    }

    /// Tries every user, and gives the first failure.
    fn lead_users_to(&'static self, replaced: &Replaced) -> Result {
        let mut result = Ok(());
        if let Some(game) = &self.types()?.game {
            let mut state = Buffer::new();
            (game.table.state)(&mut state).lift()?;
            for (key, value) in replaced.entries_of(Wire::new(&state).decode()?) {
                result =
                    result.and((game.table.restore)(key.as_str().into(), value.as_rslice()).lift());
            }
        }
        let all: Vec<_> = self.components.borrow().all.iter().map(|(id, _)| id).collect();
        for id in all.into_iter().filter(|&id| self.placement(id).is_ok_and(|it| !it.removed)) {
            for (key, value) in replaced.entries_of(self.component_properties(id)?) {
                let place = self.placement(id)?;
                let set = self.set_component_property(id, &key, Wire::new(&value));
                result = result.and(set.context(self.scene.borrow().describe(place.node.index)));
                self.count_as_changed(place.node, &format!("{}.{key}", place.type_name));
            }
        }
        result
    }
}
