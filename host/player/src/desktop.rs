//! A desktop, as the core's platform.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use copra::{AssetPath, Context, Result};
use copra_core::platform::{FileSystem, Platform, Stream, Workers};

use crate::{environment, file_system, paths};

type Task = Box<dyn FnOnce() + Send>;

pub struct Desktop;

/// The disk, on which an open bundle is one more folder.
pub struct Disk;

fn start_workers() -> Sender<Task> {
    let (sender, tasks) = channel::<Task>();
    let tasks = Arc::new(Mutex::new(tasks));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    for _ in 0..(cores - 1).clamp(1, 4) {
        let tasks = Arc::clone(&tasks);
        let next = move || tasks.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        // As much stack as the main thread has, where the same loaders also run.
        let worker = std::thread::Builder::new().name("copra-loader".into()).stack_size(8 << 20);
        if let Err(error) = worker.spawn(move || std::iter::from_fn(next).for_each(|task| task())) {
            log::debug!("cannot start a loading thread: {error}");
        }
    }
    sender
}

impl Platform for Desktop {
    fn files(&self) -> &dyn FileSystem {
        &Disk
    }

    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn workers(&self) -> Option<&dyn Workers> {
        Some(self)
    }

    fn give_back_memory(&self) {
        environment::give_back_memory();
    }
}

impl Workers for Desktop {
    fn run(&self, task: Task) {
        static WORKERS: LazyLock<Sender<Task>> = LazyLock::new(start_workers);
        if let Err(unsent) = WORKERS.send(task) {
            unsent.0();
        }
    }
}

impl FileSystem for Disk {
    fn is_file(&self, path: &Path) -> bool {
        file_system::is_file(path)
    }

    fn exists(&self, path: &Path) -> bool {
        file_system::exists(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        file_system::names_in(folder)
    }

    fn modified(&self, folder: &Path) -> Option<SystemTime> {
        folder.metadata().and_then(|metadata| metadata.modified()).ok()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        file_system::read_file(path)
    }

    fn open(&self, path: &str) -> Result<(Box<dyn Stream>, u64)> {
        file_system::open(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result {
        paths::write_whole(path, bytes)
    }

    fn write_durably(&self, path: &Path, bytes: &[u8]) -> Result {
        let new_folders = path.ancestors().skip(1).take_while(|folder| !folder.exists()).count();
        let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        made.context(format!("cannot make the folder of {}", paths::shown(path)))?;
        paths::write_whole_with(path, |file| {
            Ok(file.write_all(bytes).and_then(|()| file.sync_all())?)
        })?;
        // A new name is durable only once its folder is synced. Not every system can do that.
        for folder in path.ancestors().skip(1).take(new_folders + 1) {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }

    fn remove(&self, path: &Path, top: &Path) -> Result {
        match std::fs::remove_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            removed => removed?,
        }
        let mut above =
            path.ancestors().skip(1).take_while(|level| *level != top && level.starts_with(top));
        let _ = above.try_for_each(std::fs::remove_dir);
        Ok(())
    }

    fn real(&self, path: &Path) -> Option<PathBuf> {
        paths::real(path).ok()
    }

    fn in_stored_case(&self, path: &Path) -> PathBuf {
        paths::as_on_disk(path)
    }

    fn absolute(&self, path: &Path) -> Result<AssetPath> {
        paths::absolute(path)
    }

    fn shown(&self, path: &str) -> String {
        paths::shown(path)
    }
}
