//! The files of a project, by their paths from its folder. Nothing outside that folder is read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use copra::prelude::*;
use copra::reflect::decode_text;

const SCRIPTS: &str = "scripts";
pub const PACKAGES: &str = "node_modules";
const LARGEST_FILE_MIB: u64 = 8;

/// It remembers what it has listed, so it serves for one compilation.
pub struct Project {
    root: PathBuf,
    listings: BTreeMap<String, BTreeSet<String>>,
    /// The files that have been read or looked for.
    sources: BTreeSet<String>,
}

pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The path that `relative` leads to from a folder. It begins with `..` if it leaves the project.
pub fn join(folder: &str, relative: &str) -> String {
    AssetPath::default().sibling(format!("./{folder}/{relative}")).to_string()
}

pub fn is_in_package(path: &str) -> bool {
    path.split('/').any(|part| part == PACKAGES)
}

fn is_script(name: &str) -> bool {
    let is_declarations = [".d.ts", ".d.mts"].iter().any(|end| name.to_lowercase().ends_with(end));
    matches!(&*extension(name), "ts" | "js" | "mts" | "mjs") && !is_declarations
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        let root = folder.canonicalize().context(folder.display())?;
        Ok(Self { root, listings: BTreeMap::new(), sources: BTreeSet::new() })
    }

    pub fn into_sources(self) -> Vec<String> {
        self.sources.into_iter().collect()
    }

    pub fn names_in(&mut self, folder: &str) -> &BTreeSet<String> {
        self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let entries = self.root.join(folder).read_dir().into_iter().flatten().flatten();
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
        })
    }

    /// A path without links. A module goes by this, so that it runs once however it is reached.
    fn real(&self, path: &str) -> Result<String> {
        let real = self.root.join(path).canonicalize().context(path)?;
        let Ok(inside) = real.strip_prefix(&self.root) else {
            bail!("{path} is a link that leads out of the project; copy the files into it");
        };
        let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
        Ok(parts.join("/"))
    }

    /// The path in the letter case that the disk has, if there is such a file or folder.
    pub fn spelling(&mut self, path: &str) -> Option<String> {
        path.split('/').try_fold(String::new(), |folder, part| {
            let (names, lower) = (self.names_in(&folder), part.to_lowercase());
            let found = names.get(part);
            let name = found.or_else(|| names.iter().find(|name| name.to_lowercase() == lower))?;
            Some(join(&folder, name))
        })
    }

    /// The real path of a file, if it is there in just that letter case.
    pub fn find(&mut self, path: &str) -> Result<Option<String>> {
        self.sources.insert(path.to_owned());
        let is_there = self.spelling(path).is_some_and(|spelled| spelled == path);
        (is_there && self.root.join(path).is_file()).then(|| self.real(path)).transpose()
    }

    /// A file's text, with `\n` at the end of its lines.
    pub fn read(&mut self, path: &str) -> Result<String> {
        self.sources.insert(path.to_owned());
        let (mut bytes, most) = (Vec::new(), LARGEST_FILE_MIB << 20);
        let file = File::open(self.root.join(path));
        file.and_then(|file| file.take(most + 1).read_to_end(&mut bytes)).context(path)?;
        if bytes.len() as u64 > most {
            bail!(
                "{path}: a module may be at most {LARGEST_FILE_MIB} MiB; split it, or keep its data \
                 as an asset"
            );
        }
        Ok(decode_text(&bytes).context(path)?.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Every script, in order.
    pub fn scripts(&mut self) -> Result<Vec<String>> {
        let (mut waiting, mut seen) = (vec![SCRIPTS.to_owned()], BTreeSet::new());
        let mut scripts = BTreeSet::new();
        while let Some(path) = waiting.pop() {
            let Ok(metadata) = fs::metadata(self.root.join(&path)) else { continue };
            if metadata.is_file() && is_script(&path) {
                scripts.insert(self.real(&path)?);
            } else if metadata.is_dir() && seen.insert(self.real(&path)?) {
                // Editors and macOS keep files of their own under names that begin with a dot.
                let names = self.names_in(&path).iter();
                let names = names.filter(|name| !name.starts_with('.') && *name != PACKAGES);
                waiting.extend(names.map(|name| format!("{path}/{name}")));
            }
        }
        Ok(scripts.into_iter().collect())
    }
}
