//! Reading a bundle's zip file, which may be damaged or made by anyone.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::Bound;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use copra::{AssetPath, Context, Error, Result, bail};
use copra_core::platform::Stream;
use zip::read::{ArchiveOffset, Config, ZipArchiveMetadata};
use zip::{CompressionMethod, ZipArchive, ZipReadOptions};

use super::span::Span;
use super::{buffer_for, open_on_disk};
use crate::paths;
use crate::paths::shown;

pub const MAX_ENTRIES: usize = 200_000;
const MAX_NAME_LENGTH: usize = 1024;

pub struct Archive {
    /// The file's absolute path.
    pub root: AssetPath,
    file: Span,
    directory: Arc<ZipArchiveMetadata>,
    entries: BTreeMap<String, Entry>,
}

struct Entry {
    index: usize,
    length: u64,
    is_compressed: bool,
    /// Where its bytes begin, once they have been seen to match their checksum.
    checked_start: OnceLock<u64>,
}

/// Whether a name stays inside the archive, and means the same on every system.
pub fn is_entry_name(name: &str) -> bool {
    name.len() <= MAX_NAME_LENGTH
        && name.get(1..3) != Some(":/")
        && !name.contains(|letter: char| letter == '\\' || letter.is_control())
        && name.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the bundle is damaged ({cause}); copy or download it again"))
}

/// Says why a file has no directory that can be read.
fn diagnose(mut file: Span, cause: impl Display) -> Error {
    const FIRST_HEADER: &[u8] = b"PK\x03\x04";
    const END_RECORD: &[u8] = b"PK\x05\x06";
    const END_RECORD_LENGTH: i64 = 22;
    let mut four_bytes = |from: SeekFrom| {
        let mut bytes = Vec::new();
        let _ = file.seek(from).and_then(|_| file.by_ref().take(4).read_to_end(&mut bytes));
        bytes
    };
    let begins_well = FIRST_HEADER.starts_with(&four_bytes(SeekFrom::Start(0)));
    match (begins_well, four_bytes(SeekFrom::End(-END_RECORD_LENGTH)) == END_RECORD) {
        (_, true) => damaged(cause),
        (true, _) => Error::new("the bundle is truncated; copy or download it again"),
        _ => Error::new("this is not a bundle, which is a zip file made by `copra bundle`"),
    }
}

fn index(directory: &ZipArchiveMetadata) -> Result<BTreeMap<String, Entry>> {
    if directory.len() > MAX_ENTRIES {
        bail!("a bundle may have at most {MAX_ENTRIES} files");
    }
    let mut entries = BTreeMap::new();
    for index in 0..directory.len() {
        let entry = directory.entry(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?;
        if entry.is_symlink() || !is_entry_name(name.strip_suffix('/').unwrap_or(&name)) {
            bail!("the entry {name:.200?} is a link, or its name could lead outside the bundle");
        }
        if !entry.is_dir() {
            let is_compressed = entry.compression() != CompressionMethod::Stored;
            let (length, checked_start) = (entry.size(), OnceLock::new());
            entries.insert(name.into(), Entry { index, length, is_compressed, checked_start });
        }
    }
    Ok(entries)
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        Self::at(paths::absolute(path)?).context(shown(path))
    }

    fn at(root: AssetPath) -> Result<Self> {
        let file = Span::whole(open_on_disk(&root)?.0)?;
        // Otherwise, a truncated bundle could be mistaken for a zip file among its assets.
        let config = Config { archive_offset: ArchiveOffset::Known(0) };
        let zip = ZipArchive::with_config(config, BufReader::with_capacity(512, file.clone()));
        let mut zip = zip.map_err(|cause| diagnose(file.clone(), cause))?;
        // Names have no checksum, but each is stored twice. This also rejects overlapping entries.
        zip.validate_header_consistency().map_err(damaged)?;
        let directory = zip.metadata();
        Ok(Self { root, file, entries: index(&directory)?, directory })
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.entries.contains_key(name)
    }

    pub fn has_folder(&self, name: &str) -> bool {
        name.is_empty() || self.names_in(name).next().is_some()
    }

    /// What is directly in a folder. A folder comes once for each file under it.
    pub fn names_in(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let later = self.entries.range((Bound::Included(prefix.clone()), Bound::Unbounded));
        later.map_while(move |(name, _)| name.strip_prefix(&prefix)?.split('/').next())
    }

    fn entry(&self, name: &str) -> Result<&Entry> {
        let missing = || if self.has_folder(name) { "this is not a file" } else { "no such file" };
        self.entries.get(name).ok_or_else(|| Error::new(missing()))
    }

    pub fn length(&self, name: &str) -> Result<u64> {
        Ok(self.entry(name)?.length)
    }

    /// Writes an entry's bytes to `out`, verifies them, and returns their offset in the archive.
    fn unpack(&self, entry: &Entry, out: &mut impl Write) -> Result<u64> {
        let mut file = self.file.clone();
        let listed = self.directory.entry(entry.index).map_err(damaged)?;
        let mut reader = listed.with_reader(&mut file, ZipReadOptions::new()).map_err(damaged)?;
        let length = std::io::copy(&mut reader, out).map_err(damaged)?;
        let start = reader.data_start().filter(|_| length == entry.length);
        start.ok_or_else(|| damaged("a file has the wrong length"))
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let entry = self.entry(name)?;
        let mut bytes = buffer_for(entry.length)?;
        self.unpack(entry, &mut bytes)?;
        Ok(bytes)
    }

    /// An entry to seek in, and its length. All of it is checked first, since its reader may never
    /// come to the end.
    pub fn stream(&self, name: &str) -> Result<(Box<dyn Stream>, u64)> {
        let entry = self.entry(name)?;
        if entry.is_compressed {
            return Ok((Box::new(Cursor::new(self.read(name)?)), entry.length));
        }
        let start = match entry.checked_start.get() {
            Some(&start) => start,
            None => self.unpack(entry, &mut std::io::sink())?,
        };
        entry.checked_start.get_or_init(|| start);
        Ok((Box::new(self.file.part(start, entry.length)), entry.length))
    }
}
