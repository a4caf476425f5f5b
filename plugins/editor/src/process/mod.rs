//! A `copra` process that the editor has started, and speaks the control protocol with.

mod log;
mod reply;
mod worker;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, LazyLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub use log::{Level, Log, Message};
pub use reply::{Reply, note_news, take_news};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
pub use worker::Worker;

/// How long a process has to end by itself, and to save what it must.
const TIME_TO_END: Duration = Duration::from_secs(2);

/// It is kept, because the system cannot find the program once that has been replaced.
static PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::current_exe().unwrap_or("copra".into()));

#[derive(Clone, Debug)]
pub enum Fault {
    /// It answered with an error.
    Refused(String),
    /// It has ended, with this status if it ever ran.
    Ended(Option<ExitStatus>),
    /// It gave no answer in time, or the editor stopped waiting.
    Silent,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Refused(error) => f.write_str(error.trim_start_matches("the request:1: ")),
            Self::Ended(Some(status)) if status.code().is_none_or(|code| code > 1) => {
                write!(f, "its process crashed ({status})")
            }
            Self::Ended(_) => f.write_str("its process has ended"),
            Self::Silent => f.write_str("its process does not answer"),
        }
    }
}

pub type Answered<T> = Result<T, Fault>;

/// What every process of a project is started with.
#[derive(Clone)]
pub struct Launcher {
    pub root: PathBuf,
    pub flags: Vec<String>,
    pub log: Log,
}

pub struct Process {
    child: Child,
    /// Each line of its output, with the bytes that followed it.
    lines: Receiver<(String, Vec<u8>)>,
    logging: Option<JoinHandle<()>>,
    is_cancelled: Arc<AtomicBool>,
    /// How long it may take over a request.
    pub patience: Duration,
}

fn read_line(output: &mut BufReader<ChildStdout>) -> Option<(String, Vec<u8>)> {
    let (mut line, mut bytes) = (String::new(), Vec::new());
    output.read_line(&mut line).ok().filter(|&length| length > 0)?;
    if let Some((count, _)) = line.strip_prefix("{\"bytes\":").and_then(|rest| rest.split_once(','))
    {
        bytes.resize(count.parse().ok()?, 0);
        output.read_exact(&mut bytes).ok()?;
    }
    Some((line, bytes))
}

impl Launcher {
    pub fn new(root: &Path, flags: &[String]) -> Self {
        Self { root: root.to_owned(), flags: flags.to_vec(), log: Log::default() }
    }

    /// Starts `copra SUBCOMMAND FLAGS ARGUMENTS` in the project's folder.
    pub fn start(
        &self,
        subcommand: &str,
        arguments: &[String],
        is_cancelled: &Arc<AtomicBool>,
    ) -> Answered<Process> {
        let mut command = Command::new(&*PROGRAM);
        command.arg(subcommand).args(&self.flags).args(arguments).current_dir(&self.root);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| {
            self.log.add(Level::Error, format!("cannot start {}: {error}", PROGRAM.display()));
            Fault::Ended(None)
        })?;
        let ((sender, lines), log) = (channel(), self.log.clone());
        if let Some(mut output) = child.stdout.take().map(BufReader::new) {
            std::thread::spawn(move || {
                std::iter::from_fn(|| read_line(&mut output)).try_for_each(|line| sender.send(line))
            });
        }
        let logging =
            child.stderr.take().map(|errors| std::thread::spawn(move || log.read(errors)));
        let is_cancelled = Arc::clone(is_cancelled);
        Ok(Process { child, lines, logging, is_cancelled, patience: Duration::MAX })
    }
}

impl Process {
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for its next line of output.
    pub fn line(&mut self) -> Answered<(String, Vec<u8>)> {
        // Counting the waits, and not the time, leaves out a spell in which the machine slept.
        const WAIT: Duration = Duration::from_millis(50);
        let mut waited = Duration::ZERO;
        while waited < self.patience && !self.is_cancelled.load(Ordering::Relaxed) {
            match self.lines.recv_timeout(WAIT) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => waited += WAIT,
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Ended(self.end())),
            }
        }
        Err(Fault::Silent)
    }

    /// Gives a request's result, and the bytes that come with it.
    pub fn ask_for_bytes<T: DeserializeOwned>(&mut self, request: &Json) -> Answered<(T, Vec<u8>)> {
        #[derive(Deserialize)]
        struct Success<T> {
            ok: T,
        }
        #[derive(Deserialize)]
        struct Failure {
            error: String,
        }
        let mut line = request.to_string();
        line.push('\n');
        // A process that cannot be written to has ended, which reading finds out.
        let _ = self.child.stdin.as_mut().map(|input| input.write_all(line.as_bytes()));
        let (line, bytes) = self.line()?;
        let read = match line.starts_with("{\"error\":") {
            true => serde_json::from_str(&line).map(|Failure { error }| Err(Fault::Refused(error))),
            false => serde_json::from_str(&line).map(|Success { ok }| Ok((ok, bytes))),
        };
        read.map_err(|error| Fault::Refused(format!("the reply is not as expected: {error}")))?
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Json) -> Answered<T> {
        self.ask_for_bytes(request).map(|(result, _)| result)
    }

    /// The same for a request whose refusal changes nothing for the caller.
    pub fn ask_or_none<T: DeserializeOwned>(&mut self, request: &Json) -> Answered<Option<T>> {
        match self.ask(request) {
            Err(Fault::Refused(_)) => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Closes its input, and kills it if that does not end it.
    fn end(&mut self) -> Option<ExitStatus> {
        drop(self.child.stdin.take());
        let deadline = Instant::now() + TIME_TO_END;
        let wait_while = |is_waiting: &mut dyn FnMut() -> bool| {
            while is_waiting() && Instant::now() < deadline {
                std::thread::sleep(Duration::from_millis(5));
            }
        };
        wait_while(&mut || matches!(self.child.try_wait(), Ok(None)));
        // This fails only if it has ended.
        let _ = self.child.kill();
        let status = self.child.wait().ok();
        // Its last words say why it ended.
        let logging = self.logging.take();
        wait_while(&mut || logging.as_ref().is_some_and(|thread| !thread.is_finished()));
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
