//! Which of a game's files are downloaded before it starts, in what order the others follow, and
//! which share a download.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use copra::AssetPath;

use crate::ship::Contents;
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
    /// The files that only a screen of one density loads: 1 for one that has a twin, and 2 for that.
    scales: BTreeMap<String, u8>,
    /// The files that are read when a file is loaded.
    pub needs: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Debug, PartialEq)]
pub struct Download<'a> {
    pub is_first: bool,
    /// The only scale of art at which it is fetched before the game asks for it.
    pub scale: Option<u8>,
    pub files: Vec<&'a str>,
}

/// The scale of each asset that has a twin for another density, by its number in the inventory.
fn scales_of_twins(inventory: &Inventory) -> BTreeMap<usize, u8> {
    let mut scales = BTreeMap::new();
    for double in inventory.of(Kind::Asset) {
        let plain = inventory.find(&plain_path(&inventory.files[double].path));
        if let Some(plain) = plain.filter(|&plain| plain != double) {
            scales.extend([(plain, 1), (double, 2)]);
        }
    }
    // An atlas that has no twin may read its own image on any screen.
    let shared = inventory.of(Kind::Asset).into_iter().filter(|it| !scales.contains_key(it));
    let reads = shared.flat_map(|file| &inventory.files[file].reads);
    let always_read: BTreeSet<usize> = reads.filter_map(|path| inventory.find(path)).collect();
    scales.retain(|file, _| !always_read.contains(file));
    scales
}

impl Loading {
    /// `read` is what the game read as it started.
    pub fn of(contents: &Contents, inventory: &Inventory, read: &BTreeSet<AssetPath>) -> Self {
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

        // Both twins of a file that the start reads are first, and the page fetches one of them.
        for (file, scale) in scales_of_twins(inventory) {
            loading.scales.extend(names[file].iter().map(|name| (name.clone(), scale)));
        }
        let key = |file: usize| plain_path(&files[file].path);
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
        // For each scale and for none, the download that still takes files, and its size.
        let mut all_open: [Option<(usize, u64)>; 3] = [None; 3];
        for &(name, length) in files {
            let (stage, scale) = (self.stage_of(name), self.scales.get(name).copied());
            let is_alone = stage == Stage::Music || length > most_bytes / 2;
            let open = usize::from(scale.unwrap_or(0));
            match &mut all_open[open] {
                Some((last, size))
                    if !is_alone
                        && self.stage_of(downloads[*last].files[0]) == stage
                        && *size + length <= most_bytes =>
                {
                    downloads[*last].files.push(name);
                    *size += length;
                }
                _ => {
                    if !is_alone {
                        all_open[open] = Some((downloads.len(), length));
                    }
                    let is_first = stage == Stage::First;
                    downloads.push(Download { is_first, scale, files: vec![name] });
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
        let expected = expected.map(|(is_first, files)| Download { is_first, scale: None, files });
        assert_eq!(loading.downloads(files), expected);
    }

    #[test]
    fn twins_share_a_download_only_with_files_of_their_own_scale() {
        let scales = [("a", 1), ("a@2x", 2), ("c", 1), ("c@2x", 2)];
        let scales = scales.into_iter().map(|(name, scale)| (name.to_owned(), scale)).collect();
        let loading = Loading { scales, ..Loading::default() };
        let files = ["a", "a@2x", "b", "c", "c@2x", "d"].map(|name| (name, 1)).to_vec();
        let expected =
            [(Some(1), vec!["a", "c"]), (Some(2), vec!["a@2x", "c@2x"]), (None, vec!["b", "d"])];
        let expected = expected.map(|(scale, files)| Download { is_first: true, scale, files });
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
