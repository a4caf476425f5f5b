//! The storage plugin, across runs of a real engine.

mod faults;
mod killing;
mod values;

use std::fs;
use std::path::PathBuf;

use copra_testing::{Launch, Session, Value, json};
use tempfile::TempDir;

/// A folder for saved data that outlasts the runs.
struct Saves(TempDir);

impl Saves {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn holding(content: impl AsRef<[u8]>) -> Self {
        let saves = Self::new();
        fs::write(saves.file(), content).unwrap();
        saves
    }

    fn launch(&self) -> Launch {
        Launch::example("diary").set(&format!("storage.folder={}", json!(self.0.path())))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self) -> PathBuf {
        self.path("storage.json")
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&fs::read(self.file()).unwrap()).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// Has the game do something, and gives the result or the error's message.
fn ask(game: &mut Session, request: &str, data: Value) -> Value {
    game.emit("", request, data).step(1).game()["answer"].take()
}

fn problems(game: &mut Session) -> Vec<String> {
    serde_json::from_value(game.step(1).game()["problems"].take()).unwrap()
}
