//! Loading assets again, and leading their users to the new ones.
//!
//! An asset never changes. The old one is retired and lives on while anything holds it, and each
//! property that names it is set again, which any component must be able to take.

use copra::{AssetPath, Buffer, Context, HandleKind, Lift, Property, Result, Value, Wire};
use copra_abi::AssetId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reloader;
use crate::assets::Asset;
use crate::files::Located;
use crate::ids::{HOST, NodeSlot, PluginId};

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

impl Reloader {
    pub fn reload_assets_from(&'static self, path: &AssetPath) -> Result {
        self.reload_assets(&self.files.reads.with_dependents([path.clone()].into_iter().collect()))
    }

    /// Keeps a new library from being given the tokens of the old one, now or by a worker.
    pub fn detach_assets_from(&self, plugin: PluginId) {
        self.assets.forget_jobs();
        self.assets.cache.borrow_mut().change_maker(plugin, HOST);
    }

    /// Loads again what a plugin's loaders have loaded.
    pub fn reload_assets_of(&'static self, plugin: PluginId) -> Result {
        let loaders = &self.plugins.types()?.loaders;
        let is_its = |asset: &Asset| {
            asset.keepsake.is_some_and(|(maker, _)| maker == HOST)
                && loaders.are_made_by(&asset.kind, plugin)
        };
        let cache = self.assets.cache.borrow();
        let files = cache.current().filter(|(_, asset)| is_its(asset));
        let files = files.filter_map(|(_, asset)| Some(asset.file.clone()?.0)).collect();
        drop(cache);
        self.reload_assets(&self.files.reads.with_dependents(files))
    }

    fn loaded_from(&self, files: &FxHashSet<AssetPath>) -> Vec<(AssetId, Box<str>, Located)> {
        let cache = self.assets.cache.borrow();
        let loaded = cache.current().filter(|(_, asset)| asset.keepsake.is_some());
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
            replaced.names.extend(self.assets.cache.borrow_mut().retire(*id));
        }
        let mut fresh = Vec::new();
        let loaded = stale.iter().try_for_each(|(_, kind, file)| {
            let new = self.assets.load_file(kind, file.clone())?;
            fresh.push(new);
            self.assets.describe_asset(new).map(drop)
        });
        if loaded.is_err() {
            let unwanted = self.loaded_from(files);
            let cache = &mut *self.assets.cache.borrow_mut();
            unwanted.iter().for_each(|(id, ..)| drop(cache.retire(*id)));
            fresh.into_iter().for_each(|id| cache.release(id));
            stale.iter().for_each(|(id, ..)| cache.reinstate(*id));
            return loaded;
        }
        for ((old, ..), new) in stale.iter().zip(fresh) {
            let pairs = self.assets.cache.borrow_mut().replace(*old, new);
            replaced
                .handles
                .extend(pairs.into_iter().map(|(old, new)| (u64::from(old), u64::from(new))));
        }
        if stale.is_empty() {
            return Ok(());
        }
        // Nothing leads from this version to a user of a part that the last one lacked.
        let unmet = files.iter().flat_map(|file| self.unmet.borrow_mut().remove(file));
        replaced.names.extend(unmet.flatten());
        self.repoint_users(&replaced).inspect_err(|_| {
            let unmet = files.iter().map(|file| (file.clone(), replaced.names.clone()));
            self.unmet.borrow_mut().extend(unmet);
        })
    }

    /// Tries every user, and gives the first failure.
    fn repoint_users(&'static self, replaced: &Replaced) -> Result {
        let mut result = Ok(());
        if let Some(game) = &self.plugins.types()?.game {
            let mut state = Buffer::new();
            (game.table.state)(&mut state).lift()?;
            for (key, value) in replaced.entries_of(Wire::new(&state).decode()?) {
                result =
                    result.and((game.table.restore)(key.as_str().into(), value.as_rslice()).lift());
            }
        }
        let all: Vec<_> = self.components.table.borrow().all.iter().map(|(id, _)| id).collect();
        for id in
            all.into_iter().filter(|&id| self.components.placement(id).is_ok_and(|it| !it.removed))
        {
            for (key, value) in replaced.entries_of(self.components.component_properties(id)?) {
                let place = self.components.placement(id)?;
                let set = self.components.set_component_property(id, &key, Wire::new(&value));
                result =
                    result.and(set.context(self.scene.borrow().describe(NodeSlot::of(place.node))));
                self.watches.count_as_changed(place.node, &format!("{}.{key}", place.type_name));
            }
        }
        result
    }
}
