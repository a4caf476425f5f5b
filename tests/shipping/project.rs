//! A project that `copra new` has made in a temporary folder.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use copra_testing::Launch;
use tempfile::TempDir;

/// Every project builds here, so that the SDK is compiled once.
fn target_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("projects")
}

/// Dates each file by when its content was first seen, which the `mirror` remembers.
fn date_by(mirror: &Path, copy: &Path) {
    if copy.is_dir() {
        fs::create_dir_all(mirror).unwrap();
        for name in copy.read_dir().unwrap().map(|entry| entry.unwrap().file_name()) {
            date_by(&mirror.join(&name), &copy.join(&name));
        }
        return;
    }
    if fs::read(mirror).ok() != fs::read(copy).ok() {
        fs::write(mirror, fs::read(copy).unwrap()).unwrap();
    }
    let first_seen = mirror.metadata().unwrap().modified().unwrap();
    File::options().write(true).open(copy).unwrap().set_modified(first_seen).unwrap();
}

pub struct Project {
    pub folder: PathBuf,
    pub scratch: TempDir,
}

impl Project {
    /// Tests run side by side, so each needs a name of its own.
    pub fn new(name: &str, flags: &[&str]) -> Self {
        let scratch = TempDir::new().unwrap();
        let folder = scratch.path().join(name);
        Launch::command(["new"]).arg(&folder).args(flags).finish().succeeded();
        let project = Self { folder, scratch };
        project.share_sdk();
        project
    }

    /// Cargo takes the projects' copies of the SDK for one, as long as none seems newer.
    pub fn share_sdk(&self) {
        static MIRROR: Mutex<()> = Mutex::new(());
        let _alone = MIRROR.lock();
        date_by(&target_folder().with_file_name("sdk-mirror"), &self.folder.join(".copra"));
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let file = self.folder.join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    pub fn edit(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "no {old:?} in {file}");
        self.write(file, self.read(file).replacen(old, new, 1));
    }

    /// `copra COMMAND FOLDER`.
    pub fn copra(&self, command: &str) -> Launch {
        let launch = Launch::command([command]).arg(&self.folder);
        launch.env("CARGO_TARGET_DIR", target_folder()).env("CARGO_NET_OFFLINE", "true")
    }

    /// Whether it succeeded, and all that it printed.
    pub fn try_cargo(&self, arguments: &[&str], variables: &[(&str, &str)]) -> (bool, String) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments).current_dir(&self.folder).env("CARGO_TARGET_DIR", target_folder());
        cargo.env("CARGO_NET_OFFLINE", "true").env_remove("COPRA_ACCEPT").env_remove("COPRA_BIN");
        let output = cargo.envs(variables.iter().copied()).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
        (output.status.success(), text)
    }

    #[track_caller]
    pub fn cargo(&self, arguments: &[&str]) -> String {
        let (succeeded, text) = self.try_cargo(arguments, &[]);
        assert!(succeeded && !text.contains("warning"), "{text}");
        text
    }

    /// Removes what an earlier run has built, so that the game is as if it were new.
    pub fn remove_game_library(&self, id: &str) {
        let library = format!("debug/{DLL_PREFIX}copra_game_{id}{DLL_SUFFIX}");
        // The first run has none.
        let _ = fs::remove_file(target_folder().join(library));
    }

    pub fn built_plugin(&self, id: &str) -> Vec<u8> {
        self.cargo(&["build"]);
        fs::read(target_folder().join(format!("debug/{DLL_PREFIX}copra_plugin_{id}{DLL_SUFFIX}")))
            .unwrap()
    }
}
