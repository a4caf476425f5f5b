//! A play as it can be repeated: the game's recording, the texts that it began with, and its edits.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value as Json, json};
use tempfile::{NamedTempFile, TempPath};

use crate::process::{Answered, Fault, Launcher, Process};

/// The texts of scenes and prefabs, by file.
pub type Texts = BTreeMap<String, Arc<str>>;

#[derive(Clone)]
pub enum Change {
    /// With no text, the file is read again.
    Document(String, Option<Arc<str>>),
    Request(Json),
}

impl Change {
    pub fn request(&self) -> Json {
        match self {
            Self::Document(file, text) => {
                json!({ "type": "document", "file": file, "text": text.as_deref() })
            }
            Self::Request(request) => request.clone(),
        }
    }
}

#[derive(Clone)]
pub struct Recording {
    /// The first scene, if it is not the config's.
    pub scene: Option<String>,
    pub file: Arc<TempPath>,
    pub texts: Texts,
    /// Each was made after the frame of that number.
    pub edits: Vec<(u64, Change)>,
}

/// How to run a recording's game.
#[derive(Default)]
pub struct Run {
    pub is_replay: bool,
    /// The file that the recording came from, to be replayed as it is and compared with.
    pub original: Option<PathBuf>,
    pub output: Option<Arc<TempPath>>,
    pub flags: Vec<&'static str>,
}

static TEMP_FOLDER: OnceLock<PathBuf> = OnceLock::new();

pub fn set_temp_folder(folder: PathBuf) {
    TEMP_FOLDER.get_or_init(|| folder);
}

pub fn scratch_file() -> std::io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix("play-")
        .tempfile_in(TEMP_FOLDER.get_or_init(std::env::temp_dir))
}

/// Whether a folder is a game, and not only where a scene file lies.
pub fn is_game(root: &Path) -> bool {
    ["config.toml", "Cargo.toml"].iter().any(|file| root.join(file).is_file())
}

pub fn frame_of(process: &mut Process) -> Answered<u64> {
    #[derive(Deserialize)]
    struct Status {
        frame: u64,
    }
    process.ask(&json!({ "type": "status" })).map(|status: Status| status.frame)
}

pub fn step(process: &mut Process, frames: u64) -> Answered<()> {
    process.ask_or_none::<IgnoredAny>(&json!({ "type": "step", "frames": frames })).map(drop)
}

/// A line without its hashes, which come last but for the mark of the run's end.
fn without_state(line: &str) -> Option<String> {
    let (start, rest) = line.rsplit_once("\"state\"")?;
    let (_hashes, end) = rest.trim_start_matches([' ', ':']).strip_prefix('"')?.split_once('"')?;
    let start = start.trim_end().strip_suffix(',')?;
    let is_outermost = end.matches('}').count() == 1 && !end.contains(['{', ']']);
    is_outermost.then(|| format!("{start}{end}"))
}

impl Recording {
    /// The last frame that was run to its end.
    pub fn last_frame(&self) -> Option<u64> {
        const TAIL: u64 = 1 << 16;
        let (mut file, mut tail) = (File::open(&*self.file).ok()?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(TAIL))).ok()?;
        file.read_to_end(&mut tail).ok()?;
        let mut lines = tail.rsplit(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Json>);
        lines.find(|line| line["state"].is_string())?["frame"].as_u64()
    }

    /// The texts with which the game came to a frame.
    pub fn texts_at(&self, frame: u64) -> Texts {
        let mut texts = self.texts.clone();
        for (_, change) in self.edits.iter().filter(|(at, _)| *at < frame) {
            match change {
                Change::Document(file, Some(text)) => texts.insert(file.clone(), Arc::clone(text)),
                Change::Document(file, None) => texts.remove(file),
                Change::Request(_) => None,
            };
        }
        texts
    }

    /// A copy without the hashes of the game's state, which no longer hold once it has been edited.
    fn copy_to_replay(&self) -> std::io::Result<NamedTempFile> {
        let (mut copy, mut lines) =
            (BufWriter::new(scratch_file()?), BufReader::new(File::open(&*self.file)?));
        let mut line = Vec::new();
        // The game may be in the middle of writing the last.
        while lines.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            let shortened = without_state(&String::from_utf8_lossy(&line));
            copy.write_all(shortened.as_ref().map_or(&line[..], String::as_bytes))?;
            line.clear();
        }
        Ok(copy.into_inner()?)
    }

    /// Starts the game, and waits until its frame 0 has run. A replay is then paused.
    pub fn start(
        &self,
        launcher: &Launcher,
        run: &Run,
        is_cancelled: &Arc<AtomicBool>,
    ) -> Answered<Process> {
        let write = || -> std::io::Result<_> {
            let texts: BTreeMap<_, &str> =
                self.texts.iter().map(|(file, text)| (file, &**text)).collect();
            let mut unsaved = scratch_file()?;
            unsaved.write_all(&serde_json::to_vec(&texts)?)?;
            Ok((
                unsaved,
                (run.is_replay && run.original.is_none())
                    .then(|| self.copy_to_replay())
                    .transpose()?,
            ))
        };
        let (unsaved, replay) =
            write().map_err(|it| Fault::Refused(format!("cannot write a temporary file: {it}")))?;
        let mut arguments = match &self.scene {
            Some(scene) if !is_game(&launcher.root) => vec![format!("./{scene}")],
            Some(scene) => vec![".".to_owned(), format!("--set=game.scene={}", json!(scene))],
            None => vec![".".to_owned()],
        };
        arguments
            .extend(["--control".to_owned(), format!("--unsaved={}", unsaved.path().display())]);
        if let Some(replay) = run.original.as_deref().or(replay.as_ref().map(NamedTempFile::path)) {
            arguments.extend(["--last-build".to_owned(), format!("--replay={}", replay.display())]);
        }
        arguments.extend(run.output.iter().map(|file| format!("--record={}", file.display())));
        arguments.extend(run.flags.iter().map(|&flag| flag.to_owned()));
        let mut process = launcher.start("run", &arguments, is_cancelled)?;
        process.ask::<IgnoredAny>(
            &json!({ "type": if run.is_replay { "pause" } else { "status" } }),
        )?;
        Ok(process)
    }

    /// Replays up to a frame, with the edits along the way. `run` is to run so many frames.
    pub fn advance(
        &self,
        process: &mut Process,
        until: u64,
        mut run: impl FnMut(&mut Process, u64) -> Answered<()>,
    ) -> Answered<()> {
        let mut now = frame_of(process)?;
        while now < until {
            for (_, change) in self.edits.iter().filter(|(at, _)| *at == now) {
                process.ask_or_none::<IgnoredAny>(&change.request())?;
            }
            let next_edits = self.edits.iter().map(|(at, _)| *at).filter(|&at| at > now);
            run(process, next_edits.fold(until, u64::min) - now)?;
            // A game that has failed or quit goes no further.
            if std::mem::replace(&mut now, frame_of(process)?) == now {
                break;
            }
        }
        Ok(())
    }

    /// The input that lets go of the keys, buttons and touches that are down after a frame.
    pub fn releases_at(&self, frame: u64) -> Vec<Json> {
        let lines =
            File::open(&*self.file).into_iter().flat_map(|file| BufReader::new(file).lines());
        let lines = lines.map_while(Result::ok).filter(|line| line.contains("\"down\":"));
        let mut held = BTreeSet::new();
        for line in lines.flat_map(|line| serde_json::from_str::<Json>(&line)) {
            let inputs = line["input"].as_array().filter(|_| line["frame"].as_u64() <= Some(frame));
            for input in inputs.into_iter().flatten() {
                let mut release = match &input["key"] {
                    Json::String(key) => {
                        json!({ "type": input["type"], "key": key, "down": false })
                    }
                    _ if input["type"] != "touch" => continue,
                    _ => json!({ "type": "touch_cancel", "pointer": input["pointer"] }),
                };
                input.get("pad").into_iter().for_each(|pad| release["pad"] = pad.clone());
                match input["down"].as_bool() {
                    Some(true) => held.insert(release.to_string()),
                    _ => held.remove(&release.to_string()),
                };
            }
        }
        held.iter().flat_map(|release| serde_json::from_str(release)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_state_of_the_line_itself_is_taken_out() {
        let cases = [
            (r#"{"frame":3,"state":"a b c"}"#, Some(r#"{"frame":3}"#)),
            (r#"{"frame": 3, "state": "a", "end": true}"#, Some(r#"{"frame": 3, "end": true}"#)),
            (r#"{"frame":3,"outside":{"a":[{"value":{"b":1,"state":"c"}}]}}"#, None),
            (r#"{"frame":3,"input":[{"type":"text","text":"state"}]}"#, None),
        ];
        for (line, wanted) in cases {
            assert_eq!(without_state(line).as_deref(), wanted);
        }
    }
}
