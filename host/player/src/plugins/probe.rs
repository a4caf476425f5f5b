//! Opening libraries in a child process first, since one can die before any of its code is called.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::library;

const SURVIVED: &str = "copra-probe-survived";
const PATIENCE: Duration = Duration::from_secs(20);

/// The child's side: says so after each library that it lives through.
pub fn answer_probe(files: &[PathBuf]) {
    for file in files {
        // A library that fails cleanly will do so again in the parent, which reports it.
        let _ = library::open(file);
        let _ = writeln!(std::io::stdout(), "\n{SURVIVED}");
    }
}

/// How many of the files, from the first, a child lives through.
fn survivors(files: &[&Path]) -> std::io::Result<usize> {
    let mut child = Command::new(std::env::current_exe()?)
        .arg("probe")
        .args(files)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let output = child.stdout.take().ok_or(std::io::ErrorKind::BrokenPipe)?;
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
        lines.filter(|line| line == SURVIVED.as_bytes()).try_for_each(|_| sender.send(()))
    });
    let count = files.iter().take_while(|_| lines.recv_timeout(PATIENCE).is_ok()).count();
    let _ = child.kill();
    child.wait()?;
    Ok(count)
}

/// The places in `files` of those that kill or hang the process that opens them.
pub fn deadly(files: &[&Path]) -> Vec<usize> {
    let (mut deadly, mut next) = (Vec::new(), 0);
    while next < files.len() {
        match survivors(&files[next..]) {
            Ok(count) => next += count,
            Err(error) => {
                log::debug!("libraries cannot be tried in a child process: {error}");
                break;
            }
        }
        deadly.extend((next < files.len()).then_some(next));
        next += 1;
    }
    deadly
}
