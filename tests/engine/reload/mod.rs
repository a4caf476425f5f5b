//! `--watch`, with real files changed under a running engine.

mod assets;
mod folders;
mod libraries;
mod scenes;
#[cfg(target_os = "linux")]
mod window;

use std::env::consts::DLL_SUFFIX;
use std::fs;

use copra_testing::{Launch, Session, Value, example_library, json};

use crate::eventually;

trait Edit {
    /// Writes a file, and gives what the engine logged once it has taken it in.
    fn save(&mut self, file: &str, content: impl AsRef<[u8]>) -> String;
    /// The same for a change that must be refused.
    fn save_bad(&mut self, file: &str, content: impl AsRef<[u8]>) -> String;
    fn shows_a_notice(&mut self) -> bool;
}

#[track_caller]
fn save_until(game: &mut Session, file: &str, content: &[u8], count: &str) -> String {
    let counts = game.request(&json!({ "type": "reloads" }));
    let (before, refused, logged) =
        (counts[count].as_f64().unwrap(), counts["refused"].clone(), game.log().len());
    // By renaming, as editors do, so that the engine sees no state in between.
    let draft = game.folder().join(".draft");
    fs::write(&draft, content).and_then(|()| fs::rename(draft, game.folder().join(file))).unwrap();
    eventually(&format!("{count} after {file}"), || {
        let counts = game.try_request(&json!({ "type": "reloads" })).ok()?;
        assert!(count == "refused" || counts["refused"] == refused, "{}", game.log());
        (counts[count].as_f64()? > before).then_some(())
    });
    game.log()[logged..].to_owned()
}

impl Edit for Session {
    #[track_caller]
    fn save(&mut self, file: &str, content: impl AsRef<[u8]>) -> String {
        save_until(self, file, content.as_ref(), "taken")
    }

    #[track_caller]
    fn save_bad(&mut self, file: &str, content: impl AsRef<[u8]>) -> String {
        save_until(self, file, content.as_ref(), "refused")
    }

    fn shows_a_notice(&mut self) -> bool {
        let [r, g, b] = self.screenshot().pixel(2, 2);
        (100..140).contains(&r) && (55..90).contains(&g) && b < 30
    }
}

fn library(name: &str) -> Vec<u8> {
    fs::read(example_library(name)).unwrap()
}

fn pet_file() -> String {
    format!("pet{DLL_SUFFIX}")
}

fn pet() -> Launch {
    let launch = Launch::run(pet_file()).file(&pet_file(), library("pet"));
    launch.arg("--watch").set("assets.folders=['.']").set("display.design_size=[300, 100]")
}

fn watching(nodes: &str) -> Launch {
    Launch::scene(&crate::scene(nodes)).arg("--watch")
}

fn step_fails(game: &mut Session, frames: u32) -> String {
    game.try_request(&json!({ "type": "step", "frames": frames })).unwrap_err()
}

fn drawn(game: &mut Session) -> Value {
    game.request(&json!({ "type": "dump" }))["draw_order"].take()
}
