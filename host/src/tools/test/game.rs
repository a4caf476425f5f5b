//! A game that a test has launched: a child process that speaks the control protocol.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use copra::{Context, Error, Result};
use copra_player::paths;
use copra_player::temp_folder::{TempFolder, TempFolderKind};
use serde_json::{Value as Json, json};

/// It is set in the environment of each game.
pub const UNDER_TEST: &str = "COPRA_UNDER_TEST";

pub const SCRATCH: TempFolderKind =
    TempFolderKind { prefix: "copra-test-", is_own_entry: |_| false };
const LOG: &str = "log";

/// It is killed when dropped.
pub struct Game {
    process: Child,
    replies: BufReader<ChildStdout>,
    /// Its saved data, which may be in an earlier game's scratch folder.
    pub data: PathBuf,
    pub scratch: TempFolder,
}

/// `--set` for a value of any type.
pub fn set_flag(key: &str, value: &Json) -> Result<OsString> {
    let value = toml::Value::try_from(value).context(format!("settings: {key}"))?;
    Ok(format!("--set={key}={value}").into())
}

impl Game {
    /// Starts a game whose saved data is in `data`. It has yet to answer.
    pub fn start(
        project: &Path,
        flags: &[OsString],
        data: PathBuf,
        scratch: TempFolder,
    ) -> Result<Self> {
        let mut command = Command::new(paths::executable()?);
        command.arg("run").arg(project).args(["--headless", "--control"]).args(flags);
        // It comes last, so that nothing can lead a test to the player's data.
        command.arg(set_flag("storage.folder", &json!(data.to_string_lossy()))?);
        command.env(UNDER_TEST, "1").stderr(File::create(scratch.path().join(LOG))?);
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.context("cannot start the game")?;
        let replies = BufReader::new(process.stdout.take().context("the game has no output")?);
        Ok(Self { process, replies, data, scratch })
    }

    pub fn request(&mut self, request: &Json) -> Result<Json> {
        let line = format!("{request}\n");
        let sent = self.process.stdin.as_mut().map(|input| input.write_all(line.as_bytes()));
        let mut reply = String::new();
        if !matches!(sent, Some(Ok(()))) || self.replies.read_line(&mut reply)? == 0 {
            self.finish()?;
            let log = self.log();
            let errors = log.find("error: ").map(|first| format!(":\n{}", log[first..].trim_end()));
            return Err(Error::new(format!("the game has ended{}", errors.unwrap_or_default())));
        }
        let mut reply: Json = serde_json::from_str(&reply)?;
        match reply["error"].as_str() {
            Some(error) => Err(Error::new(error.trim_start_matches("the request:1: "))),
            None => Ok(reply["ok"].take()),
        }
    }

    pub fn log(&self) -> String {
        let bytes = fs::read(self.scratch.path().join(LOG)).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Lets it end as it does when its window is closed, and gives its exit status.
    pub fn finish(&mut self) -> Result<Option<i32>> {
        drop(self.process.stdin.take());
        Ok(self.process.wait()?.code())
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // Either fails only if it has already ended.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
