//! Putting a newer asset in the place of one whose file has changed.

use copra_abi::AssetId;

use super::{Asset, Cache};
use crate::ids::PluginId;

impl Cache {
    pub fn current(&self) -> impl Iterator<Item = (AssetId, &Asset)> {
        self.all.iter().filter(|(_, asset)| !asset.retired)
    }

    pub fn change_maker(&mut self, old: PluginId, new: PluginId) {
        for id in self.all.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            let keepsake = self.all[id.index].keepsake.iter_mut();
            keepsake.filter(|(maker, _)| *maker == old).for_each(|(maker, _)| *maker = new);
        }
    }

    /// Takes an asset out of reach of new requests, and gives the names that led to it or its parts.
    pub fn retire(&mut self, id: AssetId) -> Vec<String> {
        let Some(asset) = self.all.get_mut(id) else { return Vec::new() };
        asset.retired = true;
        let mut names: Vec<_> = asset.requests.iter().map(|request| request.to_string()).collect();
        names.extend(asset.parts.iter().map(|(part, _)| part.name.clone()));
        let in_use: Vec<_> = asset.parts.iter().map(|&(_, part)| part).collect();
        self.unindex(id);
        names.extend(in_use.into_iter().flat_map(|part| self.retire(part)));
        names
    }

    pub fn reinstate(&mut self, id: AssetId) {
        if let Some(asset) = self.all.get_mut(id) {
            asset.retired = false;
            self.index(id);
        }
    }

    /// Hands one use of `new` to `old`, and gives each asset that is replaced with its replacement.
    pub fn replace(&mut self, old: AssetId, new: AssetId) -> Vec<(AssetId, AssetId)> {
        let parts =
            self.all[old.index].parts.iter().filter(|(_, part)| self.all.get(*part).is_some());
        let parts: Vec<_> = parts.map(|(it, id)| (it.kind.clone(), it.name.clone(), *id)).collect();
        let mut pairs = vec![(old, new)];
        for (kind, name, part) in parts {
            pairs
                .extend(self.part(&kind, &name, Some(new)).ok().flatten().map(|next| (part, next)));
        }
        for &(old, new) in &pairs {
            self.all[old.index].successor = new;
            // Or else a scene that holds the first version would hold every one since.
            let elders = self.all.iter().filter(|(_, elder)| elder.successor == old);
            for elder in elders.map(|(id, _)| id).collect::<Vec<_>>() {
                self.all[elder.index].successor = new;
                self.all[new.index].uses += 1;
                self.release(old);
            }
        }
        pairs
    }
}
