//! Shipping a game as a bundle or as a standalone folder, and playing it.

mod checking;
mod failing;
mod faulty;
mod leftovers;
mod making;
mod playing;
mod privacy;
mod standalone;

use std::collections::BTreeMap;
use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use copra_testing::{Finished, Launch, Picture, example_library};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{RED, png, scene};

type Entries = BTreeMap<String, Vec<u8>>;

const CONFIG: &str = "[game]\nscene = 'assets/a.toml'\n";

fn library_file(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

fn platform() -> String {
    format!("{ARCH}-{OS}")
}

/// A scene with one image in its middle.
fn showing(image: &str) -> String {
    let sprite = format!("{{ type = 'sprite', image = '{image}' }}");
    scene(&format!("{{ name = 'it', position = [50, 50], components = [{sprite}] }}"))
}

/// A folder with the script game's library, and beside it the game's own folder, `script`.
struct Studio(TempDir);

impl Studio {
    /// Its game shows a red square.
    fn new() -> Self {
        let studio = Self(TempDir::new().unwrap());
        fs::copy(example_library("script"), studio.library()).unwrap();
        studio.put("script/config.toml", CONFIG);
        studio.put("script/assets/a.toml", showing("red.png"));
        studio.put("script/assets/red.png", png(10, 10, RED));
        studio
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn library(&self) -> PathBuf {
        self.at(&library_file("script"))
    }

    fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.at(name).parent().unwrap()).unwrap();
        fs::write(self.at(name), content).unwrap();
    }

    fn bundling(&self, output: &str) -> Launch {
        Launch::command(["bundle"]).arg(self.library()).arg("-o").arg(self.at(output))
    }

    fn bundle(&self) -> Vec<u8> {
        self.bundling("out.copra").finish().succeeded();
        fs::read(self.at("out.copra")).unwrap()
    }
}

/// A run of this bundle, as `pong.copra` in a folder that has nothing else.
fn playing(bundle: impl AsRef<[u8]>) -> Launch {
    Launch::run("pong.copra").file("pong.copra", bundle)
}

fn picture(run: Launch) -> Picture {
    picture_from(&run.args(["--screenshot", "shot.png"]).frames(1).succeeded())
}

fn picture_from(run: &Finished) -> Picture {
    Picture::open(run.folder.path().join("shot.png"))
}

fn unzip(bundle: &[u8]) -> Entries {
    let mut zip = ZipArchive::new(Cursor::new(bundle)).unwrap();
    let count = zip.len();
    let entry = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    };
    (0..count).map(entry).collect()
}

pub fn zip(entries: &Entries) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        let stored = SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
