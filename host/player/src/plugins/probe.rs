//! Opening libraries in a child process first, since a constructor can crash or hang.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::library;

const PROBE: &str = "probe";
const SURVIVED: &str = "copra-probe-survived";
const TIMEOUT: Duration = Duration::from_secs(20);

/// The child's side. If the first argument is `probe`, this opens the others as libraries, prints a
/// line after each, and returns true.
pub fn answer_probe_if_asked() -> bool {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != PROBE) {
        return false;
    }
    for file in arguments {
        // A library that fails cleanly will do so again in the parent, which reports it.
        let _ = library::open(file.as_ref(), file.as_ref(), &mut Default::default());
        let _ = writeln!(std::io::stdout(), "\n{SURVIVED}");
    }
    true
}

/// How many of the files, in order, a child process opens before it crashes or hangs.
fn count_opened(files: &[&Path]) -> std::io::Result<usize> {
    let mut child = Command::new(std::env::current_exe()?)
        .arg(PROBE)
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
    let count = files.iter().take_while(|_| lines.recv_timeout(TIMEOUT).is_ok()).count();
    let _ = child.kill();
    child.wait()?;
    Ok(count)
}

/// The indices of the files that crash or hang the process that opens them.
pub fn crashing(files: &[&Path]) -> Vec<usize> {
    let (mut crashing, mut next) = (Vec::new(), 0);
    while next < files.len() {
        match count_opened(&files[next..]) {
            Ok(count) => next += count,
            Err(error) => {
                log::debug!("libraries cannot be tried in a child process: {error}");
                break;
            }
        }
        crashing.extend((next < files.len()).then_some(next));
        next += 1;
    }
    crashing
}
