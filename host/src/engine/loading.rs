//! Loading assets through the plugins, at once or on workers, and freeing them.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use copra::records::Loaded;
use copra::{Buffer, Context, Error, Lift, Result, Value, Wire, bail};
use copra_abi::AssetId;
use copra_abi::assets::{Keepsake, Progress, Source};

use super::Engine;
use super::prefab::is_document;
use crate::assets::{Asset, Cache, Decoded, FileKey, Job, Located, Workers, read_file};
use crate::paths::shown;

/// How long a frame in a window may spend on finishing preloaded files.
const FINISHING_TIME: Duration = Duration::from_millis(6);

struct Pending {
    preload: AssetId,
    path: String,
    /// Whether a scene names it. If it fails, building that scene says so, with the line.
    is_hint: bool,
    /// None if there is nothing for a worker to do.
    job: Option<Job>,
}

#[derive(Default)]
pub struct Assets {
    pub cache: Cache,
    /// The files being finished, outermost first.
    pub(super) finishing: Vec<FileKey>,
    wanted_for: Option<u32>,
    pending: VecDeque<Pending>,
    workers: OnceCell<Workers>,
}

impl Assets {
    /// Has the files that wait be loaded from the start when their turn comes.
    pub fn forget_jobs(&mut self) {
        self.pending.iter_mut().for_each(|pending| pending.job = None);
    }
}

impl Engine {
    fn art_scale(&self) -> u8 {
        let by_screen = if self.fit().scale.min_element() >= 1.5 { 2 } else { 1 };
        self.config.settings.assets.scale.unwrap_or(by_screen)
    }

    fn locate(&self, path: &str, exact: bool) -> Result<Located> {
        let file = self.find_file(path, (!exact).then(|| self.art_scale()));
        file.inspect(|file| self.note_read(&file.path))
    }

    /// Counts a use of an asset, loading it if need be. An empty kind takes whatever the file is.
    pub fn load_asset(&'static self, kind: &str, path: &str, exact: bool) -> Result<AssetId> {
        self.find_or_load(kind, path, exact).inspect(|&asset| self.note_use(asset))
    }

    fn find_or_load(&'static self, kind: &str, path: &str, exact: bool) -> Result<AssetId> {
        {
            let cache = &mut self.assets.borrow_mut().cache;
            if let Some(known) = cache.remembered(kind, path, exact) {
                return cache.retain(known);
            }
        }
        if let Some(part) = self.named_part(kind, path)? {
            return Ok(part);
        }
        let has_loader = kind.is_empty() || self.types()?.loaders.make(kind);
        let id = match path.rsplit_once('#') {
            Some((file, name))
                if !has_loader
                    || self.locate(path, exact).is_err() && self.locate(file, exact).is_ok() =>
            {
                let whole = self.load_asset("", file, exact)?;
                let cache = &mut self.assets.borrow_mut().cache;
                let part = cache.part(kind, name, Some(whole));
                cache.release(whole);
                part?.ok_or_else(|| cache.no_part(kind, name, Some(whole)))?
            }
            _ if has_loader => self.load_file(kind, self.locate(path, exact)?)?,
            _ if self.locate(path, exact).is_ok() && path.contains('/') => {
                bail!(
                    "{}: no installed plugin loads {kind} files; `copra plugins` lists the loaders",
                    shown(path)
                )
            }
            _ => return Err(self.assets.borrow().cache.no_part(kind, path, None)),
        };
        self.assets.borrow_mut().cache.remember(kind, path, exact, id);
        Ok(id)
    }

    /// Runs `body` with a node as the one that assets are wanted for.
    pub(super) fn on_behalf_of<R>(&self, node: u32, body: impl FnOnce() -> R) -> R {
        let before = self.assets.borrow_mut().wanted_for.replace(node);
        let result = body();
        self.assets.borrow_mut().wanted_for = before;
        result
    }

    /// A part by its bare name. Where several files have it, the one that the asking node holds
    /// wins, or that its nearest ancestor or the running scene does.
    fn named_part(&self, kind: &str, name: &str) -> Result<Option<AssetId>> {
        let found = self.assets.borrow_mut().cache.part(kind, name, None);
        found.or_else(|shared| {
            let (scene, asking) = (self.scene.borrow(), self.assets.borrow().wanted_for);
            let mut around = asking
                .into_iter()
                .flat_map(|node| scene.lineage(node))
                .chain(scene.try_slot(self.stage().scene));
            let whole = around.find_map(|node| {
                self.assets.borrow().cache.only_holder(name, &self.attached_assets(node))
            });
            let whole = whole.or_else(|| self.assumed_holder(name)).ok_or(shared)?;
            self.assets.borrow_mut().cache.part(kind, name, Some(whole))
        })
    }

    fn already_loaded(&self, kind: &str, file: &Located) -> Option<AssetId> {
        let cache = &mut self.assets.borrow_mut().cache;
        cache.retain(cache.of_file(kind, &(file.path.clone(), file.scale))?).ok()
    }

    pub(super) fn load_file(&'static self, kind: &str, file: Located) -> Result<AssetId> {
        if let Some(known) = self.already_loaded(kind, &file) {
            return Ok(known);
        }
        let (bytes, loaders) = (read_file(&file.path)?, &self.types()?.loaders);
        if kind.is_empty()
            && is_document(&file.path)
            && loaders.choose(kind, &file.path, &bytes).is_none()
        {
            self.keep_document(&file.path)?;
            let asset = Asset {
                kind: "scene".into(),
                file: Some((file.path, file.scale)),
                ..Asset::default()
            };
            return Ok(self.assets.borrow_mut().cache.insert(asset));
        }
        self.finish(loaders.decode(kind, file, &bytes)?, true)
    }

    /// An asset's facts. A loader may let a game go on with a faulty file, as with a shader, and
    /// say so in them, which is an error here.
    pub fn describe_asset(&self, asset: AssetId) -> Result<Value> {
        let (keepsake, mut facts) =
            (self.assets.borrow_mut().cache.get(asset)?.keepsake, Buffer::new());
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
        self.finish(self.types()?.loaders.decode(kind, file, &source.bytes)?, false)
    }

    fn finish(&self, mut decoded: Decoded, is_file: bool) -> Result<AssetId> {
        const DEEPEST: usize = 32;
        let (loader, key) = (decoded.loader, (decoded.file.path.clone(), decoded.file.scale));
        let name = shown(&*key.0);
        let mut assets = self.assets.borrow_mut();
        if is_file && assets.finishing.contains(&key) || assets.finishing.len() == DEEPEST {
            bail!(
                "{name}: the file refers to itself, or files refer to each other over {DEEPEST} deep"
            );
        }
        assets.finishing.push(key.clone());
        drop(assets);
        let mut out = Buffer::new();
        let finished = (loader.table.finish)(loader.table.state, decoded.redeem(), &mut out).lift();
        self.assets.borrow_mut().finishing.pop();
        let keepsake = finished.map_err(|error| loader.blame(error)).context(&name)?;
        let Loaded { value, parts } = Wire::new(&out).decode().context(name)?;
        Ok(self.assets.borrow_mut().cache.insert(Asset {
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
        keepsake: (usize, Keepsake),
    ) -> AssetId {
        let cache = &mut self.assets.borrow_mut().cache;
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
        let mut hints: Vec<_> = paths.iter().flat_map(|path| self.files_named_in(path)).collect();
        hints.sort();
        hints.dedup();
        let progress = Some(Ok(Progress { done: 0, total: (paths.len() + hints.len()) as u32 }));
        let preload = self.assets.borrow_mut().cache.insert(Asset {
            kind: "preload".into(),
            progress,
            ..Asset::default()
        });
        let loaders = &self.types()?.loaders;
        for (path, is_hint) in paths
            .into_iter()
            .map(|path| (path, false))
            .chain(hints.into_iter().map(|path| (path, true)))
        {
            let file = self.locate(&path, false);
            let assets = &mut *self.assets.borrow_mut();
            let file = file.ok().filter(|file| {
                assets.cache.of_file("", &(file.path.clone(), file.scale)).is_none()
            });
            let job = file.map(|file| {
                assets.workers.get_or_init(Workers::start).decode(
                    &self.files,
                    loaders,
                    file,
                    self.art_scale(),
                )
            });
            assets.pending.push_back(Pending { preload, path, is_hint, job });
        }
        Ok(preload)
    }

    /// Finishes what the workers have decoded, in the order asked for, and says how many files.
    /// Given a number, it waits for that many, so that they arrive on the same frame in every run.
    pub(super) fn finish_preloads(&'static self, exactly: Option<u32>) -> u32 {
        let (mut began, mut finished) = (None::<Instant>, 0);
        while match exactly {
            Some(wanted) => finished < wanted,
            None => began.is_none_or(|began| began.elapsed() < FINISHING_TIME),
        } {
            let Some(pending) = self.assets.borrow_mut().pending.pop_front() else { break };
            if !matches!(
                self.assets.borrow_mut().cache.get(pending.preload).map(|it| &it.progress),
                Ok(Some(Ok(_)))
            ) {
                continue;
            }
            began.get_or_insert_with(Instant::now);
            let decoded = match &pending.job {
                None => Ok(Ok(Vec::new())),
                Some(job) if exactly.is_some() => {
                    job.recv().map_err(|_| TryRecvError::Disconnected)
                }
                Some(job) => job.try_recv(),
            };
            let loaded = match decoded {
                Err(TryRecvError::Empty) => {
                    self.assets.borrow_mut().pending.push_front(pending);
                    break;
                }
                Err(TryRecvError::Disconnected) => {
                    Err(Error::new(format!("{}: its loader died", pending.path)))
                }
                Ok(decoded) => decoded.and_then(|decoded| self.finish_all(decoded, &pending.path)),
            };
            let cache = &mut self.assets.borrow_mut().cache;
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
        made.into_iter().for_each(|asset| self.assets.borrow_mut().cache.release(asset));
        loaded
    }

    pub(super) fn free_unused_assets(&self) {
        loop {
            let Some(asset) = self.assets.borrow_mut().cache.next_unused() else { return };
            if let Some((_, keepsake)) = asset.keepsake {
                (keepsake.forget)(keepsake.token);
            }
        }
    }
}
