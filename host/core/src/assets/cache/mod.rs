//! The assets that are loaded, and the names that lead to them. It calls no plugin.

mod replacing;

use copra::records::Part;
use copra::{Error, Result, bail, unknown};
use copra_abi::AssetId;
use copra_abi::assets::{Keepsake, Progress};
use rustc_hash::FxHashMap;

use crate::arena::Arena;
use crate::files::Located;
use crate::game_files::FileKey;
use crate::ids::PluginId;
use crate::platform::FileSystem;

#[derive(Default)]
pub struct Asset {
    pub kind: Box<str>,
    pub value: Box<[u8]>,
    /// The plugin that made it, and what that holds for it.
    pub keepsake: Option<(PluginId, Keepsake)>,
    pub file: Option<FileKey>,
    /// Its parts, each with the asset that stands for it while it is in use.
    pub parts: Vec<(Part, AssetId)>,
    /// The assets of which it counts a use: a part's whole, or a preload's files.
    pub holds: Vec<AssetId>,
    pub progress: Option<Result<Progress>>,
    pub uses: u32,
    /// What has been asked for and led to it.
    pub requests: Vec<Box<str>>,
    /// Whether its file has changed, so that no name leads to it any more.
    pub retired: bool,
    /// What took its place. It counts a use of that, as its own holders would want.
    pub successor: AssetId,
}

/// The kind that was asked for, whether exactly that file was, and the asset that it led to.
type Answer = (Box<str>, bool, AssetId);

pub struct Cache {
    /// For the names of files in messages.
    disk: &'static dyn FileSystem,
    all: Arena<AssetId, Asset>,
    /// By the text that was asked for.
    requests: FxHashMap<Box<str>, Vec<Answer>>,
    files: FxHashMap<FileKey, Vec<AssetId>>,
    /// By name: the whole, and the place among its parts.
    parts: FxHashMap<Box<str>, Vec<(AssetId, usize)>>,
    unused: Vec<AssetId>,
}

impl Cache {
    pub fn new(disk: &'static dyn FileSystem) -> Self {
        Self {
            disk,
            all: Arena::default(),
            requests: FxHashMap::default(),
            files: FxHashMap::default(),
            parts: FxHashMap::default(),
            unused: Vec::new(),
        }
    }

    pub fn get(&mut self, id: AssetId) -> Result<&mut Asset> {
        self.all.get_mut(id).ok_or_else(|| Error::new("the asset has been freed"))
    }

    pub fn count(&self) -> usize {
        self.all.count()
    }

    #[inline]
    pub fn retain(&mut self, id: AssetId) -> Result<AssetId> {
        self.get(id)?.uses += 1;
        Ok(id)
    }

    #[inline]
    pub fn release(&mut self, id: AssetId) {
        if let Some(asset) = self.all.get_mut(id).filter(|asset| asset.uses > 0) {
            asset.uses -= 1;
            if asset.uses == 0 {
                self.unused.push(id);
            }
        }
    }

    /// Adds an asset with one use.
    pub fn insert(&mut self, asset: Asset) -> AssetId {
        let id = self.all.insert(Asset { uses: 1, ..asset });
        self.index(id);
        id
    }

    /// Has an asset found by its file, and its parts by their names.
    fn index(&mut self, id: AssetId) {
        let asset = &self.all[id.index];
        if let Some(file) = &asset.file {
            self.files.entry(file.clone()).or_default().push(id);
        }
        let mut shared = Vec::new();
        for (place, (part, _)) in asset.parts.iter().enumerate() {
            let holders = self.parts.entry(part.name.as_str().into()).or_default();
            let is_rival = |&&(other, place): &&(AssetId, usize)| {
                other != id && self.all[other.index].parts[place].0.kind == part.kind
            };
            shared.extend(holders.iter().find(is_rival).map(|&(other, _)| (other, part)));
            holders.retain(|&(other, earlier)| {
                other != id || asset.parts[earlier].0.kind != part.kind
            });
            holders.push((id, place));
        }
        if let Some(&(other, Part { kind, name, .. })) = shared.first() {
            let (ours, theirs, count) = (self.file_of(id), self.file_of(other), shared.len());
            log::warn!(
                "{ours} and {theirs} share {count} {kind} name(s), such as \"{name}\"; to use one, \
                 say whose it is: \"{ours}#{name}\""
            );
        }
    }

    fn unindex(&mut self, id: AssetId) {
        let asset = &self.all[id.index];
        for request in &asset.requests {
            prune(&mut self.requests, request, |known| known.2 != id);
        }
        for (part, _) in &asset.parts {
            prune(&mut self.parts, &part.name.as_str().into(), |holder| holder.0 != id);
        }
        if let Some(file) = &asset.file {
            prune(&mut self.files, file, |&made| made != id);
        }
    }

    fn file_of(&self, id: AssetId) -> String {
        self.all[id.index]
            .file
            .as_ref()
            .map_or("an asset in memory".into(), |(path, _)| self.disk.shown(path))
    }

    /// Has a request lead straight to an asset from now on.
    pub fn remember(&mut self, kind: &str, request: &str, exact: bool, id: AssetId) {
        let answers = self.requests.entry(request.into()).or_default();
        answers.retain(|known| (&*known.0, known.1) != (kind, exact));
        answers.push((kind.into(), exact, id));
        self.all[id.index].requests.push(request.into());
    }

    #[inline]
    pub fn remembered(&self, kind: &str, request: &str, exact: bool) -> Option<AssetId> {
        let answers = self.requests.get(request)?;
        answers.iter().find(|known| (&*known.0, known.1) == (kind, exact)).map(|known| known.2)
    }

    pub fn of_file(&self, kind: &str, file: &FileKey) -> Option<AssetId> {
        let mut made = self.files.get(file)?.iter().copied();
        made.find(|id| kind.is_empty() || *self.all[id.index].kind == *kind)
    }

    /// Which of some assets, or of what they hold, has a part of this name, if just one has.
    pub fn only_holder(&self, name: &str, among: &[AssetId]) -> Option<AssetId> {
        let mut holders = self.assets_with_part(name);
        holders.retain(|&whole| self.reaches(among, whole));
        if let [only] = holders[..] { Some(only) } else { None }
    }

    fn reaches(&self, from: &[AssetId], to: AssetId) -> bool {
        from.iter().any(|&id| {
            let leads =
                |it: &Asset| self.reaches(&it.holds, to) || self.reaches(&[it.successor], to);
            id == to || self.all.get(id).is_some_and(leads)
        })
    }

    /// Counts a use of the part with this name, of one asset or of whichever has it.
    pub fn part(
        &mut self,
        kind: &str,
        name: &str,
        whole: Option<AssetId>,
    ) -> Result<Option<AssetId>> {
        let fits = |&&(id, place): &&(AssetId, usize)| {
            whole.is_none_or(|whole| whole == id) && self.all[id.index].parts[place].0.kind == kind
        };
        let holders = self.parts.get(name).into_iter().flatten().filter(fits);
        // A file that is about to be freed is no rival to one that is in use.
        let mut in_use = holders.clone().filter(|(id, _)| self.all[id.index].uses > 0);
        let (id, place) = match (in_use.next().or_else(|| holders.clone().next()), in_use.next()) {
            (None, _) => return Ok(None),
            (Some(&only), None) => only,
            (Some(a), Some(b)) => {
                let (a, b) = (self.file_of(a.0), self.file_of(b.0));
                bail!(
                    "the {kind} \"{name}\" is in both {a} and {b}; say whose is meant, with the path as that file or code would give it: \"{a}#{name}\""
                )
            }
        };
        let (part, known) = &self.all[id.index].parts[place];
        if self.all.get(*known).is_some() {
            return self.retain(*known).map(Some);
        }
        let value = part.value.clone();
        let holds = vec![self.retain(id)?];
        let made = self.insert(Asset { kind: kind.into(), value, holds, ..Asset::default() });
        self.all[id.index].parts[place].1 = made;
        Ok(Some(made))
    }

    /// The assets that have a part of this name.
    pub fn assets_with_part(&self, name: &str) -> Vec<AssetId> {
        self.parts.get(name).into_iter().flatten().map(|&(whole, _)| whole).collect()
    }

    /// An asset's kind, its file, and its name there if it is a part.
    pub fn source_of(&self, id: AssetId) -> Option<(String, Located, String)> {
        let asset = self.all.get(id)?;
        let whole = asset.holds.first().and_then(|&whole| self.all.get(whole));
        let part = whole.and_then(|whole| Some((whole, whole.parts.iter().find(|it| it.1 == id)?)));
        let (path, scale) = part.map_or(asset, |(whole, _)| whole).file.clone()?;
        let name = part.map(|(_, (part, _))| part.name.clone()).unwrap_or_default();
        Some((asset.kind.to_string(), Located { path, scale }, name))
    }

    /// An asset's own file, or else the files of what it holds.
    pub fn files_behind(&self, id: AssetId) -> Vec<Located> {
        match self.all.get(id) {
            Some(Asset { file: Some((path, scale)), .. }) => {
                vec![Located { path: path.clone(), scale: *scale }]
            }
            Some(asset) => asset.holds.iter().flat_map(|&held| self.files_behind(held)).collect(),
            None => Vec::new(),
        }
    }

    pub fn no_part(&self, kind: &str, name: &str, whole: Option<AssetId>) -> Error {
        let wholes = self.current().filter(|(id, _)| whole.is_none_or(|whole| whole == *id));
        let parts =
            wholes.flat_map(|(_, asset)| &asset.parts).filter(|(part, _)| part.kind == kind);
        let error = unknown(kind, name, parts.map(|(part, _)| &part.name));
        match whole {
            Some(whole) => error.context(self.file_of(whole)),
            None if error.message().ends_with("?)") => error,
            None => Error::new(format!(
                "{error}; preload the file that has it, or write \"FILE#{name}\""
            )),
        }
    }

    /// Takes out the next asset that has no use left.
    pub fn next_unused(&mut self) -> Option<Asset> {
        let id = std::iter::from_fn(|| self.unused.pop())
            .find(|&id| self.all.get(id).is_some_and(|it| it.uses == 0))?;
        self.unindex(id);
        let asset = self.all.remove(id)?;
        asset.holds.iter().chain([&asset.successor]).for_each(|&held| self.release(held));
        Some(asset)
    }
}

fn prune<K: Eq + std::hash::Hash, T>(
    lists: &mut FxHashMap<K, Vec<T>>,
    key: &K,
    keep: impl Fn(&T) -> bool,
) {
    if let Some(list) = lists.get_mut(key) {
        list.retain(keep);
        if list.is_empty() {
            lists.remove(key);
        }
    }
}
