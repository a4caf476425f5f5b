//! Setting up and starting the engine.

use std::env::consts::DLL_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::locate::{no_engine, own_library, package_folder};
use crate::{Finished, Session, Xvfb, copra_binary, example_library};

/// A run of the engine being set up. It has a scratch folder, which is its working directory and
/// holds its saved data.
pub struct Launch {
    command: Command,
    folder: TempDir,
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

    /// Runs the game that this test belongs to, which is built first if it has changed.
    pub fn own_game() -> Self {
        Self::run(package_folder())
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
        self.plugin(name, &example_library(name))
    }

    /// Installs the plugin that this test belongs to, which is built first if it has changed.
    #[must_use]
    #[track_caller]
    pub fn own_plugin(self) -> Self {
        self.plugin("own-plugin", &own_library())
    }

    fn plugin(self, name: &str, library: &Path) -> Self {
        let library = fs::read(library).expect("a readable library");
        self.file(&format!("{name}/{name}{DLL_SUFFIX}"), library).arg("--plugins").arg(name)
    }

    /// Has a run that is not headless open its window on this screen.
    #[must_use]
    pub fn screen(mut self, screen: &Xvfb) -> Self {
        screen.serve(&mut self.command);
        self
    }

    /// Has it go on with the saved data of a run that has ended, which must be kept until it has too.
    #[must_use]
    pub fn with_data_of(self, earlier: &Finished) -> Self {
        self.env("XDG_DATA_HOME", earlier.folder.path().join("data"))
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
        let output = self.command.stdin(Stdio::null()).output();
        let output = output.unwrap_or_else(|cause| no_engine(&cause));
        Finished {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
            folder: self.folder,
        }
    }
}
