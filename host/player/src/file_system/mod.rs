//! The files that a game reads: those on disk, and those of a bundle, which appears as a folder.

mod archive;
mod span;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

pub use archive::{Archive, MAX_ENTRIES, is_entry_name};
use copra::{Context, Result, bail};
use copra_core::platform::Stream;

use crate::paths::shown;

/// The most that is held in memory at once.
pub const LARGEST_FILE: u64 = 1 << 30;

/// A process runs one game, and loaders read its files from any thread.
static BUNDLE: OnceLock<Archive> = OnceLock::new();

/// Makes a bundle's entries files under the bundle's own path, until the process ends.
pub fn mount(path: &Path) -> Result<&'static Archive> {
    let archive = Archive::open(path)?;
    if BUNDLE.get().is_some_and(|mounted| mounted.root != archive.root) {
        bail!("{}: another bundle is open already", shown(path));
    }
    Ok(BUNDLE.get_or_init(|| archive))
}

/// The bundle that a path leads into, and the name there.
fn in_bundle(path: &Path) -> Option<(&'static Archive, String)> {
    let archive = BUNDLE.get()?;
    let parts = path.strip_prefix(&*archive.root).ok()?.iter();
    Some((archive, parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")))
}

pub fn exists(path: &Path) -> bool {
    match in_bundle(path) {
        Some((archive, name)) => archive.has_file(&name) || archive.has_folder(&name),
        None => path.exists(),
    }
}

pub fn is_file(path: &Path) -> bool {
    in_bundle(path).map_or_else(|| path.is_file(), |(archive, name)| archive.has_file(&name))
}

/// The files and folders directly in a folder, in order; none if it cannot be read.
pub fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = match in_bundle(folder) {
        Some((archive, name)) => archive.names_in(&name).map(str::to_owned).collect(),
        None => (folder.read_dir().into_iter().flatten().flatten())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect(),
    };
    names.sort();
    names.dedup();
    names
}

fn open_on_disk(path: &str) -> Result<(File, u64)> {
    // Opening a pipe would wait for ever, so the kind of file is checked first.
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        bail!("this is not a file");
    }
    Ok((File::open(path)?, metadata.len()))
}

/// A file to read in parts, and its length.
pub fn open(path: &str) -> Result<(Box<dyn Stream>, u64)> {
    let opened = match in_bundle(path.as_ref()) {
        Some((archive, name)) => archive.stream(&name),
        None => open_on_disk(path).map(|(file, length)| (Box::new(file) as _, length)),
    };
    opened.context(shown(path))
}

fn buffer_for(length: u64) -> Result<Vec<u8>> {
    if length > LARGEST_FILE {
        bail!("the file is larger than 1 GiB, which is the most that is read whole");
    }
    Ok(Vec::with_capacity(length as usize))
}

pub fn read_file(path: &str) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        if let Some((archive, name)) = in_bundle(path.as_ref()) {
            return archive.read(&name);
        }
        let (mut file, length) = open_on_disk(path)?;
        let mut bytes = buffer_for(length)?;
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().context(shown(path))
}

/// Copies a file to the disk.
pub fn copy(from: &Path, to: &Path) -> Result {
    match in_bundle(from) {
        Some((archive, name)) => Ok(std::fs::write(to, archive.read(&name)?)?),
        None => Ok(std::fs::copy(from, to).map(drop)?),
    }
}
