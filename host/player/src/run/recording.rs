//! Recordings on a disk: the file of `--record`, and the one that is made for the player.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail};
use copra_core::engine::Engine;
use copra_core::files::RECORDING_FILES;
use copra_core::replay::RecordingStore;

use super::RunArguments;
use crate::line_file::LineFile;
use crate::paths::{shown, write_whole_with};

struct RecordingFile {
    lines: LineFile,
    /// It is opened at once, since a second run of the game renames the file. A pipe has none.
    reader: Option<File>,
    /// Where the player's copies go.
    folder: Option<PathBuf>,
}

pub fn start(engine: &Engine, arguments: &RunArguments) -> Result {
    match &arguments.record {
        Some(path) => engine.record_fully(create(engine, path)?, arguments.fps)?,
        None => engine.record_for_player(|| create_in_data_folder(engine)),
    }
    Ok(())
}

fn data_folder(engine: &Engine) -> Option<PathBuf> {
    Some(&engine.info.data_folder).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

fn create(engine: &Engine, path: &Path) -> Result<Box<dyn RecordingStore>> {
    let lines = LineFile::create(path)?;
    let reader = path.is_file().then(|| File::open(path).ok()).flatten();
    // A run without a window is a test, which must leave the user's downloads alone.
    let folders = (!engine.info.headless).then(directories::UserDirs::new).flatten();
    let downloads = folders.and_then(|it| it.download_dir().map(PathBuf::from));
    let folder = downloads.filter(|it| it.is_dir()).or_else(|| data_folder(engine));
    Ok(Box::new(RecordingFile { lines, reader, folder }))
}

/// The run before is kept too, since a player starts the game again after a crash.
fn create_in_data_folder(engine: &Engine) -> Result<Box<dyn RecordingStore>> {
    let folder = data_folder(engine).context("the user has no data folder")?;
    fs::create_dir_all(&folder).context(shown(&folder))?;
    let [this, previous] =
        ["jsonl", "previous.jsonl"].map(|end| folder.join(format!("{RECORDING_FILES}{end}")));
    if this.exists() {
        fs::rename(&this, previous).context(shown(&this))?;
    }
    create(engine, &this)
}

impl RecordingStore for RecordingFile {
    fn append(&mut self, line: &str) -> Result {
        self.lines.write(line)
    }

    fn hand_over(&mut self, name: &str, length: u64, ending: &str) -> Result<String> {
        let reader = self.reader.as_mut().context("the recording is not going to a file")?;
        let folder = self.folder.as_ref().context("the user has no folder to save it in")?;
        fs::create_dir_all(folder).context(shown(folder))?;
        let mut paths = (1..=9999).map(|number| folder.join(format!("{name}-{number}.jsonl")));
        let Some(path) = paths.find(|path| !path.exists()) else {
            bail!("{} is full of recordings; remove some", shown(folder));
        };
        write_whole_with(&path, |file| {
            reader.rewind()?;
            io::copy(&mut reader.take(length), file)?;
            Ok(file.write_all(ending.as_bytes())?)
        })?;
        Ok(path.display().to_string())
    }
}
