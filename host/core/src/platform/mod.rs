//! All that the core asks of the system that it runs on.

mod memory;

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use copra::{AssetPath, Result};
pub use memory::MemoryFiles;

pub trait Platform: Sync {
    fn files(&self) -> &dyn FileSystem;

    /// The time since some fixed moment. It is only for measuring, and never reaches the game.
    fn now(&self) -> Duration;

    /// Without any, each preloaded file is decoded in the frame that takes it in.
    fn workers(&self) -> Option<&dyn Workers> {
        None
    }

    /// Says that much memory has been freed, which the system may want back.
    fn give_back_memory(&self) {}
}

pub trait Workers {
    /// Runs a task on another thread.
    fn run(&self, task: Box<dyn FnOnce() + Send>);
}

pub trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// Loaders call it from any thread. An error names its file.
pub trait FileSystem: Sync {
    fn is_file(&self, path: &Path) -> bool;

    /// Whether there is such a file or folder.
    fn exists(&self, path: &Path) -> bool;

    /// The files and folders directly in a folder, in order; none if it cannot be read.
    fn names_in(&self, folder: &Path) -> Vec<String>;

    /// When a folder's names last changed. None if they never do.
    fn modified(&self, folder: &Path) -> Option<SystemTime>;

    /// False while a file, or one that it needs, is still being downloaded. A read would wait.
    fn can_load_at_once(&self, _path: &str) -> bool {
        true
    }

    fn read(&self, path: &str) -> Result<Vec<u8>>;

    /// A file to read in parts, and its length.
    fn open(&self, path: &str) -> Result<(Box<dyn Stream>, u64)>;

    /// Replaces a file whole or not at all. Its folder must exist.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result;

    /// The same, but it makes the folders, and the file survives a power cut once this returns.
    fn write_durably(&self, path: &Path, bytes: &[u8]) -> Result;

    /// Removes a file if it is there, and the folders below `top` that this leaves empty.
    /// Its error does not name the file, since that text may go into a recording.
    fn remove(&self, path: &Path, top: &Path) -> Result;

    /// The path without links, if there is such a file or folder.
    fn real(&self, path: &Path) -> Option<PathBuf>;

    /// An absolute path in the letter case that its names are stored in.
    fn in_stored_case(&self, path: &Path) -> PathBuf;

    /// The absolute path of a file that the user named.
    fn absolute(&self, path: &Path) -> Result<AssetPath>;

    /// A path as messages give it.
    fn shown(&self, path: &str) -> String;
}
