//! Blanking the folders of this machine in a program or a library. Each is overwritten in place, so
//! nothing is built again, and it works whichever SDK and flags built the file. The path of a source
//! file keeps its end, as in `______/glam-0.34.0/src/lib.rs`.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use copra_player::paths;
use memchr::{memchr, memmem, memrchr};
use object::{Object, ObjectSegment};

use crate::install;

const BLANK: u8 = b'_';
const LONGEST_PATH: usize = 4096;

#[derive(Clone)]
pub struct LocalPaths {
    home: Option<PathBuf>,
    folders: Vec<PathBuf>,
    /// The folder that the game's library says that it was built in.
    game_folder: String,
}

/// The places at which a path may begin in a string that ends with a zero, as those do that say
/// where a panic arose or that a debugger reads. The string before it need not end with one.
fn possible_paths(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let whole = memmem::find_iter(bytes, b"\0/").filter_map(|zero| {
        Some(zero + 1..zero + 1 + memchr(0, &bytes[zero + 1..]).filter(|&it| it < LONGEST_PATH)?)
    });
    let of_sources = memmem::find_iter(bytes, b".rs\0").flat_map(move |dot| {
        let earliest = dot.saturating_sub(LONGEST_PATH);
        let first = memrchr(0, &bytes[earliest..dot]).map_or(earliest, |zero| earliest + zero + 1);
        let is_start =
            |&at: &usize| matches!(bytes[at..], [b'/', ..] | [_, b':', b'/' | b'\\', ..]);
        (first..dot).filter(is_start).map(move |start| start..dot + 3)
    });
    whole.chain(of_sources)
}

/// The folder above a package, if `text` is the path of something in one on this machine.
fn above_package(text: &str) -> Option<&Path> {
    // The end of another string in front could otherwise pass for a part of the path.
    let is_plain = !["//", "/./", "/../"].iter().any(|odd| text.starts_with(odd));
    let path = Some(Path::new(text)).filter(|it| is_plain && it.is_absolute() && it.exists())?;
    let package = path.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
    // Code that a build script wrote may be in no package's folder.
    let found = package.or(text.ends_with(".rs").then_some(path))?;
    found.parent().filter(|above| above.parent().is_some())
}

/// Where a string that the library is known to have begins, if that can be told.
fn place_of_string(bytes: &[u8], text: &str) -> Option<usize> {
    let mut places: Vec<_> = memmem::find_iter(bytes, text).collect();
    if places.len() > 1 {
        let file = object::File::parse(bytes).ok()?;
        let pointer_size = if file.is_64() { 8 } else { 4 };
        places.retain(|&at| {
            file.segments().any(|segment| {
                let (start, size) = segment.file_range();
                let Some(offset) = (at as u64).checked_sub(start).filter(|&it| it < size) else {
                    return false;
                };
                let pointer = segment.address().wrapping_add(offset).to_le_bytes();
                memmem::find(bytes, &pointer[..pointer_size]).is_some()
            })
        });
    }
    if let [only] = places[..] { Some(only) } else { None }
}

impl LocalPaths {
    /// The user's folders, cargo's and Copra's.
    pub fn of_user() -> Self {
        let home = std::env::home_dir().filter(|home| home.parent().is_some());
        let named = ["CARGO_HOME", "RUSTUP_HOME", "CARGO_TARGET_DIR"].map(std::env::var_os);
        let mut folders: Vec<_> = named.into_iter().flatten().map(PathBuf::from).collect();
        folders
            .extend(home.iter().flat_map(|it| [it.clone(), it.join(".cargo"), it.join(".rustup")]));
        folders.push(install::built_in().to_owned());
        folders.extend(install::built_in().parent().map(Path::to_owned));
        Self { home, folders, game_folder: String::new() }
    }

    /// Those, and the folders that a game is in and was built in.
    pub fn of_game(folder: &Path, built_in: &str) -> Self {
        let mut all = Self { game_folder: built_in.to_owned(), ..Self::of_user() };
        all.folders.extend([folder.to_owned(), built_in.into()]);
        all
    }

    /// The same folders, for a library that is not the game's.
    pub fn without_game(&self) -> Self {
        Self { game_folder: String::new(), ..self.clone() }
    }

    /// Whether text that has this path must mean the folder. A game that is built in `/game` may
    /// well have the string `scenes/game.toml`.
    fn is_unmistakable(&self, folder: &Path) -> bool {
        let names = folder.components().filter(|part| matches!(part, Component::Normal(_))).count();
        let is_at_home = self.home.as_ref().is_some_and(|home| folder.starts_with(home));
        let fewest = match () {
            () if cfg!(windows) => 1,
            () if is_at_home => 2,
            () => 3,
        };
        folder.is_absolute() && names >= fewest
    }

    /// Says whether there were any.
    pub fn blank(&self, bytes: &mut [u8]) -> bool {
        let mut folders: BTreeSet<_> = self.folders.iter().cloned().collect();
        folders.extend(self.folders.iter().flat_map(paths::real));
        let mut places = Vec::new();
        for place in possible_paths(bytes) {
            if let Some(above) = str::from_utf8(&bytes[place.clone()]).ok().and_then(above_package)
            {
                places.push(place.start..place.start + above.as_os_str().len());
                folders.insert(above.to_owned());
            }
        }
        folders.retain(|folder| self.is_unmistakable(folder));
        let texts =
            folders.iter().filter_map(|it| Some(it.to_str()?.trim_end_matches(['/', '\\'])));
        let spellings: BTreeSet<_> =
            texts.flat_map(|it| [it.into(), it.replace('\\', "/")]).collect();
        for text in &spellings {
            places.extend(memmem::find_iter(bytes, text).map(|at| at..at + text.len()));
        }
        places.iter().for_each(|place| bytes[place.clone()].fill(BLANK));
        !places.is_empty()
    }

    /// The same for the game's own library, which has its folder however short that is.
    pub fn blank_game(&self, bytes: &mut [u8]) -> bool {
        let (had_any, folder) = (self.blank(bytes), &self.game_folder);
        let is_left = folder.len() > 1 && !self.is_unmistakable(Path::new(folder));
        let place = is_left.then(|| place_of_string(bytes, folder)).flatten();
        place.inspect(|&at| bytes[at..at + folder.len()].fill(BLANK)).is_some() || had_any
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn blanked(home: &str, game: &str, text: &str) -> String {
        let folders = [home, &format!("{home}/.cargo"), game].map(PathBuf::from).to_vec();
        let paths = LocalPaths { home: Some(home.into()), folders, game_folder: game.into() };
        let mut bytes = text.as_bytes().to_vec();
        paths.blank_game(&mut bytes);
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn known_folders_are_blanked_among_packed_strings() {
        assert_eq!(
            blanked("/home/al", "/srv/x/pong", "0.1/srv/x/pongsrc/lib.rs/home/al/.cargo/git/a.rs!"),
            "0.1___________src/lib.rs_______________/git/a.rs!"
        );
    }

    #[test]
    fn text_that_only_looks_like_a_short_folder_is_kept() {
        assert_eq!(blanked("/root", "/pong", "a/root/b0.1/pong"), "a/root/b0.1_____");
        let twice = "scenes/game.toml0.1/game";
        assert_eq!(blanked("/root", "/game", twice), twice);
    }

    #[test]
    fn the_folder_of_any_package_on_this_machine_is_found() {
        let top = tempfile::tempdir().unwrap();
        for file in ["fog/Cargo.toml", "fog/src/a.rs"] {
            install::write_file(&top.path().join(file), b"").unwrap();
        }
        let text = |top: &str| {
            format!("\0{top}/fog\0art/x.png{top}/fog/src/a.rs\0/{top}/fog/src/a.rs\0/usr\0")
        };
        let top = top.path().to_str().unwrap();
        assert_eq!(blanked("/root", "/pong", &text(top)), text(&"_".repeat(top.len())));
    }
}
