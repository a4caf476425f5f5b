//! Which atlases a scene or a prefab may count on being loaded, for frames that it names without
//! their file. Any asset with named parts counts as an atlas here. A doubt is settled for the game.

use std::collections::{BTreeMap, BTreeSet};

use copra_abi::AssetId;
use copra_core::engine::Engine;
use copra_core::paths::extension;
use copra_player::logging::collect_warnings;
use memchr::memmem;

use super::inventory::{Inventory, Kind, plain_path};

struct Atlas {
    file: usize,
    /// Whether the config or the game's code may load it, which can be at any time.
    is_for_all: bool,
    /// The scenes that may load it.
    scenes: Vec<usize>,
}

pub struct Atlases {
    all: Vec<Atlas>,
    loaded: BTreeMap<usize, AssetId>,
}

/// Whether the code has a file's name, or its extension alone, as in `"{name}.plist"`.
fn may_be_named_in(code: &[u8], name: &str) -> bool {
    let ending = format!(".{}", extension(name));
    memmem::find_iter(code, &ending).any(|at| {
        code[..at + ending.len()].ends_with(name.as_bytes())
            || !code[..at].last().is_some_and(u8::is_ascii_alphanumeric)
    })
}

impl Atlas {
    fn new(inventory: &Inventory, file: usize) -> Self {
        let leading = inventory.leading_to(file, |file| file.kind == Kind::Scene).into_iter();
        let (scenes, others): (Vec<_>, Vec<_>) =
            leading.partition(|&it| inventory.files[it].kind == Kind::Scene);
        let is_for_all = others.into_iter().map(|it| &inventory.files[it]).any(|other| {
            other.named_by.contains_key(&None)
                || other.kind == Kind::Prefab && other.named_by.is_empty()
                || may_be_named_in(&inventory.code, plain_path(&other.path).file_name())
        });
        Self { file, is_for_all, scenes }
    }
}

impl Atlases {
    pub fn new(inventory: &Inventory, files: Vec<usize>) -> Self {
        let all = files.into_iter().map(|file| Atlas::new(inventory, file)).collect();
        Self { all, loaded: BTreeMap::new() }
    }

    fn wanted_for(&self, inventory: &Inventory, file: usize) -> BTreeSet<usize> {
        // The first scene is built before the game starts.
        if self.all.is_empty() || inventory.first_scene == Some(file) {
            return BTreeSet::new();
        }
        let earlier = inventory.leading_to(file, |_| false);
        // Code may go to it from any scene.
        let follows_any = earlier.iter().any(|&it| {
            inventory.first_scene != Some(it)
                && (inventory.files[it].named_by.is_empty() || inventory.is_in_code(it))
        });
        let is_earlier =
            |&scene: &usize| scene != file && (follows_any || earlier.contains(&scene));
        let wanted = self.all.iter().filter(|it| it.is_for_all || it.scenes.iter().any(is_earlier));
        wanted.map(|atlas| atlas.file).collect()
    }

    /// Has just those loaded that may be when the game builds this scene or prefab. False if
    /// there are none.
    pub fn load_for(
        &mut self,
        engine: &'static Engine,
        inventory: &Inventory,
        file: usize,
    ) -> bool {
        let wanted = self.wanted_for(inventory, file);
        for (_, asset) in self.loaded.extract_if(.., |atlas, _| !wanted.contains(atlas)) {
            engine.assets.cache.borrow_mut().release(asset);
        }
        engine.scene_files.free_unused();
        // Their faults have been told, and they may share names, as they need not be loaded together.
        collect_warnings(|| {
            for atlas in wanted {
                let path = plain_path(&inventory.files[atlas].path);
                if !self.loaded.contains_key(&atlas)
                    && let Ok(asset) = engine.assets.load_asset("", &path, false)
                {
                    self.loaded.insert(atlas, asset);
                }
            }
        });
        engine.assets.assumed.replace(self.loaded.values().copied().collect());
        !self.loaded.is_empty()
    }
}
