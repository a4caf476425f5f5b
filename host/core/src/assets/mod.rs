//! Loading assets through the plugins, at once or on workers, and freeing them.

mod cache;
mod preload;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::mpsc::TryRecvError;
use std::time::Duration;

pub use cache::{Asset, Cache};
use copra::records::Loaded;
use copra::{AssetPath, Buffer, Context, Error, Lift, Result, Value, Wire, bail};
use copra_abi::assets::{Keepsake, Progress, Source};
use copra_abi::{AssetId, NodeId};
use preload::{Job, decode_in_background};
use rustc_hash::FxHashMap;

use crate::display::Display;
use crate::documents::Documents;
use crate::files::Located;
use crate::game_files::GameFiles;
use crate::ids::{NodeSlot, PluginId};
use crate::paths::is_document;
use crate::platform::Platform;
use crate::plugins::{Decoded, Plugins};
use crate::scene::{NodeFlags, Scene};

/// How long a frame in a window may spend on finishing preloaded files.
const FINISHING_TIME: Duration = Duration::from_millis(6);

struct Pending {
    preload: AssetId,
    path: String,
    /// Whether a scene names it. If it fails, building that scene says so, with the line.
    is_hint: bool,
    /// None if it is loaded already, or is not there.
    file: Option<AssetPath>,
    /// None if there is nothing for a worker to do.
    job: Option<Job>,
}

/// Loads assets through the plugins' loaders, and counts their users.
pub struct Assets {
    pub platform: &'static dyn Platform,
    pub plugins: &'static Plugins,
    pub documents: &'static Documents,
    pub display: &'static Display,
    pub files: &'static GameFiles,
    pub scene: &'static RefCell<Scene>,
    pub cache: RefCell<Cache>,
    /// The assets that each node counts a use of.
    held: RefCell<FxHashMap<NodeSlot, Vec<AssetId>>>,
    pending: RefCell<VecDeque<Pending>>,
    /// These three settle whose part a bare name means: the node that is asking, the scene on the
    /// screen, and the atlases that a check assumes the game to have loaded.
    wanted_for: Cell<Option<NodeSlot>>,
    pub running_scene: Cell<NodeId>,
    pub assumed: RefCell<Vec<AssetId>>,
}

impl Assets {
    pub fn new(
        platform: &'static dyn Platform,
        plugins: &'static Plugins,
        documents: &'static Documents,
        display: &'static Display,
    ) -> Self {
        Self {
            files: documents.files,
            scene: display.events.scene,
            platform,
            plugins,
            documents,
            display,
            cache: Cache::new(platform.files()).into(),
            held: RefCell::default(),
            pending: RefCell::default(),
            wanted_for: Cell::default(),
            running_scene: Cell::default(),
            assumed: RefCell::default(),
        }
    }

    pub fn is_loading(&self) -> bool {
        !self.pending.borrow().is_empty()
    }

    /// Has the files that wait be loaded from the start when their turn comes.
    pub fn forget_jobs(&self) {
        self.pending.borrow_mut().iter_mut().for_each(|pending| pending.job = None);
    }

    /// Hands one use of an asset to a node.
    pub fn attach_asset(&self, slot: NodeSlot, asset: AssetId) {
        self.scene.borrow_mut().set_flag(slot, NodeFlags::EXTRAS, true);
        let mut held = self.held.borrow_mut();
        let held = held.entry(slot).or_default();
        if held.contains(&asset) {
            self.cache.borrow_mut().release(asset)
        } else {
            held.push(asset)
        }
    }

    /// The assets that a node holds.
    pub fn attached_assets(&self, slot: NodeSlot) -> Vec<AssetId> {
        self.held.borrow().get(&slot).cloned().unwrap_or_default()
    }

    pub fn release_attached(&self, slot: NodeSlot) {
        let held = self.held.borrow_mut().remove(&slot).into_iter().flatten();
        held.for_each(|asset| self.cache.borrow_mut().release(asset));
    }

    fn shown(&self, path: &str) -> String {
        self.platform.files().shown(path)
    }

    /// An asset that is found loaded is read as much as one that is not.
    fn note_use(&self, asset: AssetId) {
        if self.files.reads.has_dependent() {
            let files = self.cache.borrow().files_behind(asset);
            files.iter().for_each(|file| self.files.reads.note(&file.path));
        }
    }

    /// Of the files that have a part of this name, one that a check only assumes to be loaded. They
    /// need not be loaded together, so they are no rivals.
    fn assumed_holder(&self, name: &str) -> Option<AssetId> {
        let (assumed, cache) = (self.assumed.borrow(), &*self.cache.borrow());
        assumed.iter().find_map(|&asset| cache.only_holder(name, &[asset]))
    }

    /// Which of a file and its twin is loaded now: 1, or 2 for the `@2x` one.
    pub fn art_scale(&self) -> u8 {
        let by_screen = if self.display.fit().scale.min_element() >= 1.5 { 2 } else { 1 };
        self.display.config.settings.assets.scale.unwrap_or(by_screen)
    }

    fn locate(&self, path: &str, exact: bool) -> Result<Located> {
        let file = self.files.find_file(path, (!exact).then(|| self.art_scale()));
        file.inspect(|file| self.files.reads.note(&file.path))
    }

    /// Counts a use of an asset, loading it if need be. An empty kind takes whatever the file is.
    pub fn load_asset(&'static self, kind: &str, path: &str, exact: bool) -> Result<AssetId> {
        self.find_or_load(kind, path, exact).inspect(|&asset| self.note_use(asset))
    }

    fn find_or_load(&'static self, kind: &str, path: &str, exact: bool) -> Result<AssetId> {
        {
            let cache = &mut *self.cache.borrow_mut();
            if let Some(known) = cache.remembered(kind, path, exact) {
                return cache.retain(known);
            }
        }
        if let Some(part) = self.named_part(kind, path)? {
            return Ok(part);
        }
        let has_loader = kind.is_empty() || self.plugins.types()?.loaders.make(kind);
        let id = match path.rsplit_once('#') {
            Some((file, name))
                if !has_loader
                    || self.locate(path, exact).is_err() && self.locate(file, exact).is_ok() =>
            {
                let whole = self.load_asset("", file, exact)?;
                let cache = &mut *self.cache.borrow_mut();
                let part = cache.part(kind, name, Some(whole));
                cache.release(whole);
                part?.ok_or_else(|| cache.no_part(kind, name, Some(whole)))?
            }
            _ if has_loader => self.load_file(kind, self.locate(path, exact)?)?,
            _ if self.locate(path, exact).is_ok() && path.contains('/') => {
                bail!(
                    "{}: no installed plugin loads {kind} files; `copra plugins` lists the loaders",
                    self.shown(path)
                )
            }
            _ => return Err(self.cache.borrow().no_part(kind, path, None)),
        };
        self.cache.borrow_mut().remember(kind, path, exact, id);
        Ok(id)
    }

    /// Runs `body` with a node as the one that assets are wanted for.
    pub fn on_behalf_of<R>(&self, node: NodeSlot, body: impl FnOnce() -> R) -> R {
        let before = self.wanted_for.replace(Some(node));
        let result = body();
        self.wanted_for.set(before);
        result
    }

    /// A part by its bare name. Where several files have it, the one that the asking node holds
    /// wins, or that its nearest ancestor or the running scene does.
    fn named_part(&self, kind: &str, name: &str) -> Result<Option<AssetId>> {
        let found = self.cache.borrow_mut().part(kind, name, None);
        found.or_else(|shared| {
            let (scene, asking) = (self.scene.borrow(), self.wanted_for.get());
            let mut around = asking
                .into_iter()
                .flat_map(|node| scene.self_and_ancestors(node))
                .chain(scene.try_slot(self.running_scene.get()));
            let whole = around.find_map(|node| {
                self.cache.borrow().only_holder(name, &self.attached_assets(node))
            });
            let whole = whole.or_else(|| self.assumed_holder(name)).ok_or(shared)?;
            self.cache.borrow_mut().part(kind, name, Some(whole))
        })
    }

    fn already_loaded(&self, kind: &str, file: &Located) -> Option<AssetId> {
        let cache = &mut *self.cache.borrow_mut();
        cache.retain(cache.of_file(kind, &(file.path.clone(), file.scale))?).ok()
    }

    pub fn load_file(&'static self, kind: &str, file: Located) -> Result<AssetId> {
        if let Some(known) = self.already_loaded(kind, &file) {
            return Ok(known);
        }
        let (bytes, loaders) = (self.files.raw.read(&file.path)?, &self.plugins.types()?.loaders);
        if kind.is_empty()
            && is_document(&file.path)
            && loaders.choose(kind, &file.path, &bytes).is_none()
        {
            self.documents.keep_document(&file.path)?;
            let asset = Asset {
                kind: "scene".into(),
                file: Some((file.path, file.scale)),
                ..Asset::default()
            };
            return Ok(self.cache.borrow_mut().insert(asset));
        }
        self.finish(loaders.decode(kind, file, &bytes)?, true)
    }

    /// An asset's facts. A loader may let a game go on with a faulty file, as with a shader, and
    /// say so in them, which is an error here.
    pub fn describe_asset(&self, asset: AssetId) -> Result<Value> {
        let (keepsake, mut facts) = (self.cache.borrow_mut().get(asset)?.keepsake, Buffer::new());
        keepsake.map_or(Ok(()), |(_, it)| (it.describe)(it.token, &mut facts).lift())?;
        let facts: Value = Wire::new(&facts).decode()?;
        match facts.get("error") {
            Some(Value::Text(error)) => Err(Error::new(error)),
            _ => Ok(facts),
        }
    }

    pub fn decode_asset(&'static self, kind: &str, source: &Source<'_>) -> Result<AssetId> {
        let file =
            Located { path: source.path.as_str().into(), scale: source.scale.max(1.0) as u8 };
        self.finish(self.plugins.types()?.loaders.decode(kind, file, &source.bytes)?, false)
    }

    fn finish(&self, mut decoded: Decoded, is_file: bool) -> Result<AssetId> {
        const DEEPEST: usize = 32;
        let (loader, key) = (decoded.loader, (decoded.file.path.clone(), decoded.file.scale));
        let name = self.shown(&key.0);
        let mut finishing = self.files.reads.finishing.borrow_mut();
        if is_file && finishing.contains(&key) || finishing.len() == DEEPEST {
            bail!(
                "{name}: the file refers to itself, or files refer to each other over {DEEPEST} deep"
            );
        }
        finishing.push(key.clone());
        drop(finishing);
        let mut out = Buffer::new();
        let finished =
            (loader.table.finish)(loader.table.state, decoded.take_ticket(), &mut out).lift();
        self.files.reads.finishing.borrow_mut().pop();
        let keepsake = finished.map_err(|error| loader.blame(error)).context(&name)?;
        let Loaded { value, parts } = Wire::new(&out).decode().context(name)?;
        Ok(self.cache.borrow_mut().insert(Asset {
            kind: loader.kind.into(),
            value,
            keepsake: Some((loader.plugin, keepsake)),
            file: is_file.then_some(key),
            parts: parts.into_iter().map(|part| (part, AssetId::NONE)).collect(),
            ..Asset::default()
        }))
    }

    pub fn insert_asset(
        &self,
        kind: &str,
        name: &str,
        value: &[u8],
        keepsake: (PluginId, Keepsake),
    ) -> AssetId {
        let cache = &mut *self.cache.borrow_mut();
        let id = cache.insert(Asset {
            kind: kind.into(),
            value: value.into(),
            keepsake: Some(keepsake),
            ..Asset::default()
        });
        [false, true].into_iter().for_each(|exact| cache.remember(kind, name, exact, id));
        id
    }

    pub fn preload(&'static self, paths: Vec<String>) -> Result<AssetId> {
        let types = self.plugins.types()?;
        let mut hints: Vec<_> =
            paths.iter().flat_map(|path| self.documents.files_named_in(path, types)).collect();
        hints.sort();
        hints.dedup();
        let progress = Some(Ok(Progress { done: 0, total: (paths.len() + hints.len()) as u32 }));
        let preload = self.cache.borrow_mut().insert(Asset {
            kind: "preload".into(),
            progress,
            ..Asset::default()
        });
        let loaders = &self.plugins.types()?.loaders;
        for (path, is_hint) in paths
            .into_iter()
            .map(|path| (path, false))
            .chain(hints.into_iter().map(|path| (path, true)))
        {
            let file = self.locate(&path, false);
            let file = file.ok().filter(|file| {
                self.cache.borrow().of_file("", &(file.path.clone(), file.scale)).is_none()
            });
            let job = file.clone().zip(self.platform.workers()).map(|(file, workers)| {
                decode_in_background(workers, &self.files.raw, loaders, file, self.art_scale())
            });
            let file = file.map(|file| file.path);
            // Asking has it downloaded next.
            self.can_load_at_once(file.as_ref());
            self.pending.borrow_mut().push_back(Pending { preload, path, is_hint, file, job });
        }
        Ok(preload)
    }

    fn can_load_at_once(&self, file: Option<&AssetPath>) -> bool {
        file.is_none_or(|file| self.platform.files().can_load_at_once(file))
    }

    /// Finishes what the workers have decoded, in the order asked for, and says how many files.
    /// Given a number, it waits for that many, so that they arrive on the same frame in every run.
    pub fn finish_preloads(&'static self, exactly: Option<u32>) -> u32 {
        let (mut began, mut finished) = (None::<Duration>, 0);
        while match exactly {
            Some(wanted) => finished < wanted,
            None => began.is_none_or(|began| self.platform.now() - began < FINISHING_TIME),
        } {
            let Some(pending) = self.pending.borrow_mut().pop_front() else { break };
            if !matches!(
                self.cache.borrow_mut().get(pending.preload).map(|it| &it.progress),
                Ok(Some(Ok(_)))
            ) {
                continue;
            }
            began.get_or_insert_with(|| self.platform.now());
            let decoded = match &pending.job {
                None if exactly.is_none() && !self.can_load_at_once(pending.file.as_ref()) => {
                    Err(TryRecvError::Empty)
                }
                None => Ok(Ok(Vec::new())),
                Some(job) if exactly.is_some() => {
                    job.recv().map_err(|_| TryRecvError::Disconnected)
                }
                Some(job) => job.try_recv(),
            };
            let loaded = match decoded {
                Err(TryRecvError::Empty) => {
                    self.pending.borrow_mut().push_front(pending);
                    break;
                }
                Err(TryRecvError::Disconnected) => {
                    Err(Error::new(format!("{}: its loader died", pending.path)))
                }
                Ok(decoded) => decoded.and_then(|decoded| self.finish_all(decoded, &pending.path)),
            };
            let cache = &mut *self.cache.borrow_mut();
            match (cache.get(pending.preload), loaded) {
                (Ok(Asset { progress: Some(Ok(progress)), holds, .. }), Ok(asset)) => {
                    progress.done += 1;
                    holds.push(asset);
                }
                (Ok(Asset { progress: Some(Ok(progress)), .. }), Err(_)) if pending.is_hint => {
                    progress.done += 1
                }
                (Ok(preload), Err(error)) => preload.progress = Some(Err(error)),
                (_, loaded) => loaded.into_iter().for_each(|asset| cache.release(asset)),
            }
            finished += 1;
        }
        finished
    }

    fn finish_all(&'static self, decoded: Vec<Decoded>, path: &str) -> Result<AssetId> {
        let mut made = Vec::new();
        for decoded in decoded {
            // A failure here comes again below, with the file that asked for it.
            let known = self.already_loaded(decoded.loader.kind, &decoded.file);
            made.extend(known.or_else(|| self.finish(decoded, true).ok()));
        }
        let loaded = self.load_asset("", path, false);
        made.into_iter().for_each(|asset| self.cache.borrow_mut().release(asset));
        loaded
    }

    pub fn free_unused_assets(&self) {
        loop {
            let Some(asset) = self.cache.borrow_mut().next_unused() else { return };
            if let Some((_, keepsake)) = asset.keepsake {
                (keepsake.forget)(keepsake.token);
            }
        }
    }
}
