//! An X server of the test's own, its input and its pixels.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::Picture;

/// A process that ends when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if it has already ended.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A virtual X11 screen, for a test that needs a real window. It takes the programs `Xvfb` and, for
/// input, `xdotool`.
pub struct Xvfb {
    display: String,
    _server: Process,
    folder: TempDir,
}

impl Xvfb {
    /// Starts one of 1000 by 800 pixels on a free display. Where no window is, its screen is white.
    #[track_caller]
    pub fn start() -> Self {
        Self::with_size(1000, 800)
    }

    /// Starts one of another size.
    #[track_caller]
    pub fn with_size(width: u32, height: u32) -> Self {
        let folder = TempDir::new().expect("a scratch folder");
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", &format!("{width}x{height}x24")])
            .args(["-wr", "-nocursor", "-noreset", "-nolisten", "tcp", "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            // It complains of each display that it finds taken.
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("Xvfb is installed (package xvfb)"));
        let mut number = String::new();
        let output = server.0.stdout.take().expect("it is piped");
        BufReader::new(output).read_line(&mut number).expect("Xvfb's output");
        assert!(!number.trim().is_empty(), "Xvfb ended without opening a display");
        Self { display: format!(":{}", number.trim()), _server: server, folder }
    }

    /// A scratch folder, which is removed with the server.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Its name, such as `:3`.
    pub fn display(&self) -> &str {
        &self.display
    }

    /// A command that talks to this server and no other.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        self.serve(&mut command);
        command
    }

    pub(crate) fn serve(&self, command: &mut Command) {
        command.env("DISPLAY", &self.display);
        command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    }

    /// What xdotool printed, if it succeeded.
    pub fn try_xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = self.command("xdotool").args(arguments).output();
        let output = output.expect("xdotool is installed (package xdotool)");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Runs xdotool, and panics if it fails.
    #[track_caller]
    pub fn xdotool(&self, arguments: &[&str]) {
        assert!(self.try_xdotool(arguments).is_some(), "xdotool {arguments:?} failed");
    }

    /// The top left of the screen, read from the XWD file in which the server keeps it.
    pub fn grab(&self, width: u32, height: u32) -> Picture {
        let xwd = fs::read(self.folder().join("Xvfb_screen0")).expect("the screen's file");
        let header = |field: usize| u32::from_be_bytes(xwd.as_chunks().0[field]);
        let (header_size, bytes_per_line, colors) = (header(0), header(12), header(19));
        assert_eq!((header(7), header(11)), (0, 32), "little-endian pixels of 32 bits");
        Picture::from_fn(width, height, |x, y| {
            let at = (header_size + 12 * colors + y * bytes_per_line + 4 * x) as usize;
            [xwd[at + 2], xwd[at + 1], xwd[at], 255]
        })
    }
}
