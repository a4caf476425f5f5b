//! Setting up and starting the engine.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::Session;

/// The folder of the profile that this test was built in, such as `target/debug`.
fn profile_folder() -> PathBuf {
    let test = std::env::current_exe().expect("the test's own path");
    test.ancestors().nth(2).expect("a test lies in a folder of its profile").to_owned()
}

/// The engine: `$COPRA_BIN`, or else the `copra` built beside this test, or else that on `PATH`.
pub fn copra_binary() -> PathBuf {
    let beside = profile_folder().join(format!("copra{EXE_SUFFIX}"));
    let named = std::env::var_os("COPRA_BIN").map(PathBuf::from);
    named.unwrap_or(if beside.is_file() { beside } else { "copra".into() })
}

/// The library that cargo built from an `[[example]]` with `crate-type = ["cdylib"]`, which is how
/// a package keeps games and plugins for its tests.
pub fn example_library(name: &str) -> PathBuf {
    let file = profile_folder().join(format!("examples/{DLL_PREFIX}{name}{DLL_SUFFIX}"));
    assert!(file.is_file(), "{} is not built; run `cargo build --examples`", file.display());
    file
}

/// A run of the engine being set up. It has a scratch folder, which is its working directory and
/// holds its saved data.
pub struct Launch {
    command: Command,
    folder: TempDir,
}

/// A run that has ended.
#[non_exhaustive]
pub struct Finished {
    /// The exit status; none if a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    /// Its scratch folder, which is removed when this is dropped.
    pub folder: TempDir,
}

impl Launch {
    /// `copra` with these arguments.
    pub fn command(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let folder = TempDir::new().expect("a scratch folder");
        let mut command = Command::new(copra_binary());
        command
            .args(arguments)
            .current_dir(&folder)
            .env("XDG_DATA_HOME", folder.path().join("data"));
        Self { command, folder }
    }

    /// `copra run TARGET --headless`, for a game's name, folder or library, or a scene file.
    pub fn run(target: impl AsRef<OsStr>) -> Self {
        Self::command(["run"]).arg(target).arg("--headless")
    }

    /// Runs this TOML as `scene.toml` in the scratch folder.
    pub fn scene(toml: &str) -> Self {
        Self::run("scene.toml").file("scene.toml", toml)
    }

    /// Runs the game in an [`example_library`], with the scratch folder as its asset folder.
    pub fn example(name: &str) -> Self {
        Self::run(example_library(name)).set("assets.folders=[\".\"]")
    }

    /// The scratch folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file in the scratch folder.
    #[must_use]
    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.folder().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder())).expect("a writable folder");
        fs::write(path, content).expect("a writable folder");
        self
    }

    /// Installs the plugin in an [`example_library`] for this run.
    #[must_use]
    pub fn example_plugin(self, name: &str) -> Self {
        let library = fs::read(example_library(name)).expect("a readable library");
        self.file(&format!("{name}/{name}{DLL_SUFFIX}"), library).arg("--plugins").arg(name)
    }

    /// Adds an argument.
    #[must_use]
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    /// Adds arguments.
    #[must_use]
    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    /// Sets a config key: `KEY=VALUE`.
    #[must_use]
    pub fn set(self, assignment: &str) -> Self {
        self.args(["--set", assignment])
    }

    /// Sets an environment variable.
    #[must_use]
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Starts the engine and waits until frame 0 is done.
    #[track_caller]
    pub fn start(mut self) -> Session {
        self.command.arg("--control");
        Session::start(self.command, self.folder)
    }

    /// Lets a `run` end by itself after so many frames.
    #[track_caller]
    pub fn frames(self, frames: u32) -> Finished {
        self.arg("--frames").arg(frames.to_string()).finish()
    }

    /// Waits for the command to end.
    #[track_caller]
    pub fn finish(mut self) -> Finished {
        let output = self.command.stdin(Stdio::null()).output().expect("copra can be started");
        Finished {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
            folder: self.folder,
        }
    }
}

impl Finished {
    /// Panics unless the status was 0.
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "standard error:\n{}", self.stderr);
        self
    }

    /// Panics unless the status was 1 and standard error holds each of these.
    #[track_caller]
    pub fn failed_with(&self, fragments: &[&str]) {
        assert_eq!(self.status, Some(1), "standard error:\n{}", self.stderr);
        for fragment in fragments {
            assert!(self.stderr.contains(fragment), "no {fragment:?} in:\n{}", self.stderr);
        }
    }

    /// Standard output, as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).expect("standard output is JSON")
    }
}
