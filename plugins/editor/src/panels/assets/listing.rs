//! The project's files and folders as rows, kept up to date cheaply.

use std::collections::{BTreeMap, HashSet};
use std::time::SystemTime;

use copra_editor_model::Project;

use crate::editor::file_name;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    pub file: String,
    /// A frame of an atlas.
    pub part: Option<String>,
    pub is_folder: bool,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.part.as_deref().unwrap_or(file_name(&self.file))
    }

    /// The folder that it is, or is in.
    pub fn folder(&self) -> &str {
        if self.is_folder { &self.file } else { folder_of(&self.file) }
    }
}

pub fn folder_of(file: &str) -> &str {
    file.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

pub fn modified(project: &Project, file: &str) -> Option<SystemTime> {
    project.root().join(file).metadata().and_then(|about| about.modified()).ok()
}

#[derive(Default)]
pub struct Listing {
    /// Each folder's entries, its folders first.
    folders: BTreeMap<String, Vec<Entry>>,
    /// When each folder last gained or lost an entry.
    stamps: Vec<Option<SystemTime>>,
}

impl Listing {
    fn stamps(&self, project: &Project) -> Vec<Option<SystemTime>> {
        self.folders.keys().map(|folder| modified(project, folder)).collect()
    }

    pub fn is_stale(&self, project: &Project) -> bool {
        self.folders.is_empty() || self.stamps != self.stamps(project)
    }

    pub fn read(project: &Project) -> Self {
        let ((files, folders), mut listing) = (project.listing(), Self::default());
        listing.folders =
            folders.iter().cloned().chain([String::new()]).map(|it| (it, Vec::new())).collect();
        // A version for dense screens goes with its file.
        let is_twin = |file: &String| {
            ["@2x.", "-hd."].iter().any(|mark| {
                file.contains(mark) && files.binary_search(&file.replace(mark, ".")).is_ok()
            })
        };
        let files = files.iter().filter(|file| !is_twin(file)).map(|file| (file, false));
        for (file, is_folder) in folders.iter().map(|folder| (folder, true)).chain(files) {
            let entries = listing.folders.entry(folder_of(file).to_owned()).or_default();
            entries.push(Entry { file: file.clone(), part: None, is_folder });
        }
        for entries in listing.folders.values_mut() {
            entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.file.to_lowercase()));
        }
        listing.stamps = listing.stamps(project);
        listing
    }

    /// The entries that show, each with its depth. `frames` gives those of an atlas.
    pub fn rows<'a>(
        &self,
        open: &HashSet<String>,
        search: &str,
        frames: impl Fn(&str) -> &'a [String],
    ) -> Vec<(Entry, usize)> {
        let parts = |entry: &Entry| {
            let part = |name: &String| Entry { part: Some(name.clone()), ..entry.clone() };
            frames(&entry.file).iter().map(part).collect::<Vec<_>>()
        };
        let words: Vec<_> = search.split_whitespace().map(str::to_lowercase).collect();
        if !words.is_empty() {
            let files = self.folders.values().flatten().filter(|entry| !entry.is_folder);
            let matches = |entry: &Entry| {
                let name = entry.part.as_ref().unwrap_or(&entry.file).to_lowercase();
                words.iter().all(|word| name.contains(word))
            };
            let all = files.flat_map(|entry| [entry.clone()].into_iter().chain(parts(entry)));
            return all.filter(matches).map(|entry| (entry, 0)).collect();
        }
        let inside = |folder: &str, depth| {
            self.folders.get(folder).into_iter().flatten().rev().map(move |it| (it, depth))
        };
        let (mut rows, mut waiting) = (Vec::new(), inside("", 0).collect::<Vec<_>>());
        while let Some((entry, depth)) = waiting.pop() {
            rows.push((entry.clone(), depth));
            if open.contains(&entry.file) {
                waiting.extend(inside(&entry.file, depth + 1));
                rows.extend(parts(entry).into_iter().map(|part| (part, depth + 1)));
            }
        }
        rows
    }

    pub fn files(&self) -> impl Iterator<Item = &Entry> {
        self.folders.values().flatten().filter(|entry| !entry.is_folder)
    }
}
