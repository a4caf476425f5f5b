//! Opening a recording that was made elsewhere, such as a player's bug report.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use copra::reflect::decode_text;
use copra::{Context, Result, bail};
use serde_json::{Value as Json, json};
use tempfile::TempPath;

use super::recording::{Recording, Run, Texts, scratch_file, step};
use super::snapshot::GameStatus;
use crate::process::{Answered, Launcher, Process, Reply, Worker};

/// About a day of play.
const MOST_BYTES: u64 = 512 << 20;

/// The recording is being replayed once as it is, which finds where it fails or differs.
pub struct Opening {
    _worker: Worker,
    _output: Option<Arc<TempPath>>,
    has_started: Reply<()>,
    /// Once it has ended, whether the game got as far as its first frame.
    pub has_run: bool,
    /// The game when it had failed, and at the end.
    outcome: Reply<[GameStatus; 2]>,
}

/// Its whole lines, each with a plain line end.
fn read_lines(file: &Path) -> Result<String> {
    let metadata = file.metadata()?;
    if !metadata.is_file() || metadata.len() > MOST_BYTES {
        bail!("a recording is a file of at most {} MB", MOST_BYTES >> 20);
    }
    let bytes = std::fs::read(file)?;
    // A run that was killed may have left half a line, and half a letter.
    let whole = match str::from_utf8(&bytes) {
        Err(cut) if cut.error_len().is_none() => &bytes[..cut.valid_up_to()],
        _ => &bytes,
    };
    let text = decode_text(whole)?;
    let mut lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let parse = |line: &str| serde_json::from_str::<Json>(line).ok();
    if lines.first().and_then(|first| parse(first)).is_none_or(|it| it.get("format").is_none()) {
        bail!("this is not a recording, whose first line has a \"format\"");
    }
    lines.pop_if(|last| parse(last).is_none());
    Ok(lines.join("\n") + "\n")
}

/// As for any replay, that of a run that died is the frame that killed it.
fn last_frame(text: &str) -> u64 {
    let [header, last] = [text.lines().next(), text.lines().next_back()]
        .map(|line| serde_json::from_str::<Json>(line.unwrap_or_default()).unwrap_or_default());
    let is_whole = last["state"].is_string() || header["sparse"] == true;
    let has_died = header["exact"] == true && last["end"] != true && is_whole;
    last["frame"].as_u64().map_or(0, |frame| frame.saturating_add(has_died.into()))
}

fn status(process: &mut Process) -> Answered<GameStatus> {
    process.ask(&json!({ "type": "status" }))
}

impl Opening {
    /// Also gives the recording, and its last frame.
    pub fn start(launcher: &Launcher, file: &Path) -> Result<(Self, Recording, u64)> {
        let text = read_lines(file).context(file.display())?;
        let mut copy = scratch_file().context("cannot make a temporary file")?;
        copy.write_all(text.as_bytes()).context("cannot write a temporary file")?;
        let (copy, texts) = (Arc::new(copy.into_temp_path()), Texts::new());
        let recording = Recording { scene: None, file: copy, texts, edits: Vec::new() };
        let last = last_frame(&text);

        let flags = vec!["--headless", "--set=render.backend=noop"];
        // Only a replay that is itself recorded goes on after a difference.
        let output = scratch_file().context("cannot make a temporary file")?.into_temp_path();
        let output = Some(Arc::new(output));
        let run =
            Run { is_replay: true, original: Some(file.to_owned()), output: output.clone(), flags };
        let (launcher, [started, replayed]) =
            (launcher.clone(), [(); 2].map(|()| recording.clone()));
        let worker =
            Worker::start(move |is_cancelled| started.start(&launcher, &run, is_cancelled));
        let has_started = worker.run(|_| Ok(()));
        let outcome = worker.run(move |process| {
            // A step stops at the first failure.
            step(process, last)?;
            let first = status(process)?;
            replayed.advance(process, last, step)?;
            Ok([first, status(process)?])
        });
        Ok((
            Self { _worker: worker, _output: output, has_started, has_run: false, outcome },
            recording,
            last,
        ))
    }

    /// Once it has ended: the game's status, with the failure that stopped it or else the first.
    pub fn take(&mut self) -> Option<Answered<GameStatus>> {
        let outcome = self.outcome.take_answer()?;
        self.has_run = self.has_started.take_answer().is_some_and(|it| it.is_ok());
        Some(outcome.map(|[first, last]| match last.halted {
            true => last,
            false => GameStatus { failed_at: first.failed_at, error: first.error, ..last },
        }))
    }
}
