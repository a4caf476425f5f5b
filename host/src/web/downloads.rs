//! Which of a game's files are downloaded before it starts, in what order the others follow, and
//! which share a download.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use copra::AssetPath;

use crate::ship::{Contents, Game};
use crate::tools::{Inventory, Kind, plain_path};

/// Small files share a download up to this size, so that a read waits for little else.
const SHARED_BYTES: u64 = 256 << 10;
/// itch.io takes 1,000 files, and the modules and the game's own page need some.
const MOST_DOWNLOADS: usize = 800;

/// When a file is fetched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    First,
    /// Preloading a scene reads it and its prefabs at once.
    Scenes,
    Assets,
    /// It plays as it arrives, and gets ahead when it is played.
    Music,
}

/// What is known of how a game loads its files, by their names. By default all are first.
#[derive(Default)]
pub struct Loading {
    /// The files that the game can start without, each with its place in their order.
    later: BTreeMap<String, (Stage, usize)>,
    /// The files that are read when a file is loaded.
    pub needs: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Debug, PartialEq)]
pub struct Download<'a> {
    pub is_first: bool,
    pub files: Vec<&'a str>,
}

impl Loading {
    /// `read` is what the game read as it started.
    pub fn of(
        game: &Game,
        contents: &Contents,
        inventory: &Inventory,
        read: &BTreeSet<AssetPath>,
    ) -> Self {
        let files = &inventory.files;
        // Links give one file several names.
        let mut names = vec![Vec::new(); files.len()];
        for (name, path) in contents.assets() {
            inventory.find(path).into_iter().for_each(|file| names[file].push(name.to_owned()));
        }
        let (mut loading, mut named) = (Self::default(), vec![Vec::new(); files.len()]);
        for (number, file) in files.iter().enumerate() {
            for &by in file.named_by.keys().flatten() {
                named[by].push(number);
                // A scene that another names is only linked to, and a game's data may name anything.
                if file.kind != Kind::Scene && !file.is_streamed && files[by].kind != Kind::Other {
                    for name in &names[by] {
                        loading
                            .needs
                            .entry(name.clone())
                            .or_default()
                            .extend(names[number].clone());
                    }
                }
            }
        }

        // The player's screen decides between a file and its twin, unless the config does.
        let is_decided = game.config.settings.assets.scale.is_some();
        let key = |file: usize| {
            let path = &files[file].path;
            if is_decided { path.clone() } else { plain_path(path) }
        };
        let read = read.iter().filter_map(|path| inventory.find(path)).chain(inventory.first_scene);
        let read: BTreeSet<_> = read.map(key).collect();
        let twins = (0..files.len()).filter(|&file| read.contains(&key(file)));
        let with_reads = |file: usize| {
            files[file].reads.iter().filter_map(|path| inventory.find(path)).chain([file])
        };
        let first = twins.flat_map(with_reads).filter(|&file| !files[file].is_streamed);
        let first: BTreeSet<_> = first.collect();

        // What the first files lead to comes soonest.
        let (mut order, mut seen) = (Vec::new(), first.clone());
        let (mut waiting, mut rest) = (VecDeque::from_iter(first.clone()), 0..files.len());
        while let Some(file) = waiting.pop_front().or_else(|| rest.find(|&it| seen.insert(it))) {
            order.extend(Some(file).filter(|file| !first.contains(file)));
            waiting.extend(named[file].iter().filter(|&&it| seen.insert(it)));
        }
        for (place, file) in order.into_iter().enumerate() {
            let stage = match files[file].kind {
                Kind::Scene | Kind::Prefab => Stage::Scenes,
                _ if files[file].is_streamed => Stage::Music,
                _ => Stage::Assets,
            };
            loading.later.extend(names[file].iter().map(|name| (name.clone(), (stage, place))));
        }
        loading
    }

    fn stage_of(&self, name: &str) -> Stage {
        self.later.get(name).map_or(Stage::First, |(stage, _)| *stage)
    }

    fn group<'a>(&self, files: &[(&'a str, u64)], most_bytes: u64) -> Vec<Download<'a>> {
        let mut downloads: Vec<Download<'a>> = Vec::new();
        // The download that still takes files, and its size.
        let mut open: Option<(usize, u64)> = None;
        for &(name, length) in files {
            let stage = self.stage_of(name);
            let is_alone = stage == Stage::Music || length > most_bytes / 2;
            match &mut open {
                Some((last, size))
                    if !is_alone
                        && self.stage_of(downloads[*last].files[0]) == stage
                        && *size + length <= most_bytes =>
                {
                    downloads[*last].files.push(name);
                    *size += length;
                }
                _ => {
                    open = if is_alone { open } else { Some((downloads.len(), length)) };
                    downloads.push(Download { is_first: stage == Stage::First, files: vec![name] });
                }
            }
        }
        downloads
    }

    /// Puts files of these names and lengths into downloads, in the order in which they are fetched.
    pub fn downloads<'a>(&self, mut files: Vec<(&'a str, u64)>) -> Vec<Download<'a>> {
        files.sort_by_key(|(name, _)| self.later.get(*name));
        let music = files.iter().filter(|(name, _)| self.stage_of(name) == Stage::Music).count();
        let most = MOST_DOWNLOADS.max(music + MOST_DOWNLOADS / 8);
        let mut most_bytes = SHARED_BYTES;
        loop {
            match self.group(&files, most_bytes) {
                downloads if downloads.len() <= most => return downloads,
                _ => most_bytes *= 2,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_files_share_a_download_but_never_with_music_or_across_the_start() {
        let places =
            [Stage::Assets, Stage::Assets, Stage::Assets, Stage::Music].into_iter().zip(0..);
        let later =
            ["z", "large", "c", "music"].map(String::from).into_iter().zip(places).collect();
        let loading = Loading { later, ..Loading::default() };
        let files = vec![("a", 1), ("b", 1), ("c", 1), ("large", 1 << 20), ("music", 1), ("z", 1)];
        let expected = [
            (true, vec!["a", "b"]),
            (false, vec!["z", "c"]),
            (false, vec!["large"]),
            (false, vec!["music"]),
        ];
        let expected = expected.map(|(is_first, files)| Download { is_first, files });
        assert_eq!(loading.downloads(files), expected);
    }

    #[test]
    fn many_large_files_still_fit_a_host_that_takes_a_thousand() {
        let names: Vec<_> = (0..5000).map(|number| number.to_string()).collect();
        let downloads =
            Loading::default().downloads(names.iter().map(|it| (&**it, 1 << 20)).collect());
        assert!((400..=MOST_DOWNLOADS).contains(&downloads.len()), "{}", downloads.len());
        assert_eq!(downloads.iter().map(|it| it.files.len()).sum::<usize>(), names.len());
    }
}
