//! Saving a play as a test, which replays its input and fails where the game then differs.

use std::sync::Arc;

use copra::{Context, Result, bail};
use serde_json::json;

use super::recording::{Recording, Run, Texts, frame_of, scratch_file, step};
use crate::process::{Fault, Launcher, Reply, Worker};

/// A path in the project, and what to write there.
type NewFile = (String, Vec<u8>);

/// The input is being played to the game as its files now are, for a recording that they repeat.
pub struct SavingTest {
    name: String,
    scene: Option<String>,
    is_rust: bool,
    _worker: Worker,
    reply: Reply<(u64, Vec<u8>)>,
}

impl SavingTest {
    pub fn start(
        launcher: &Launcher,
        recording: &Recording,
        frames: u64,
        name: &str,
    ) -> Result<Self> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        if name.is_empty() || !name.chars().all(is_plain) {
            bail!("a test's name may have ASCII letters, digits, \"-\" and \"_\"");
        }
        let taken = ["jsonl", "rs", "test.ts"].map(|extension| format!("tests/{name}.{extension}"));
        if let Some(taken) = taken.iter().find(|file| launcher.root.join(file).exists()) {
            bail!("{taken} is there already; choose another name");
        }
        let output =
            Arc::new(scratch_file().context("cannot make a temporary file")?.into_temp_path());
        let recording = Recording { texts: Texts::new(), edits: Vec::new(), ..recording.clone() };
        let flags = vec!["--headless", "--set=render.backend=noop"];
        let run =
            Run { is_replay: true, output: Some(Arc::clone(&output)), flags, ..Run::default() };
        let (scene, is_rust) =
            (recording.scene.clone(), launcher.root.join("Cargo.toml").is_file());
        let (launcher, started) = (launcher.clone(), recording.clone());
        let worker =
            Worker::start(move |is_cancelled| started.start(&launcher, &run, is_cancelled));
        let reply = worker.run(move |process| {
            recording.advance(process, frames, step)?;
            let last = frame_of(process)?;
            let mut lines =
                std::fs::read(&*output).map_err(|error| Fault::Refused(error.to_string()))?;
            lines.extend(format!("{{\"frame\":{last},\"end\":true}}\n").bytes());
            Ok((last, lines))
        });
        Ok(Self { name: name.to_owned(), scene, is_rust, _worker: worker, reply })
    }

    fn in_rust(&self, frames: u64) -> String {
        let name = &self.name;
        let scene = self.scene.iter().map(|scene| {
            format!("    let launch = launch.set(&format!(\"game.scene={{folder}}/{{}}\", {scene:?}));\n")
        });
        format!(
            "//! A play that was saved in the editor.\n\n\
             use copra_testing::Launch;\n\n\
             #[test]\n\
             fn it_plays_as_it_was_recorded() {{\n    \
             let folder = env!(\"CARGO_MANIFEST_DIR\");\n    \
             let launch = Launch::own_game().arg(format!(\"--replay={{folder}}/tests/{name}.jsonl\"));\n\
             {}    launch.start().step({frames});\n}}\n",
            scene.collect::<String>()
        )
    }

    fn in_typescript(&self, frames: u64) -> String {
        let name = &self.name;
        let among_assets = |scene: &String| {
            scene.strip_prefix("assets/").map_or(format!("../{scene}"), str::to_owned)
        };
        let scene =
            self.scene.iter().map(|scene| format!(", scene: {}", json!(among_assets(scene))));
        format!(
            "// A play that was saved in the editor.\n\n\
             import {{ launch, test }} from \"copra/testing\";\n\n\
             test(\"{name} plays as it was recorded\", () => {{\n  \
             launch({{ replay: \"tests/{name}.jsonl\"{} }}).step({frames});\n}});\n",
            scene.collect::<String>()
        )
    }

    /// Once it has been played: the recording, and then the test.
    pub fn take(&mut self) -> Option<Result<[NewFile; 2]>> {
        Some(self.reply.take()?.context("cannot save the test").map(|(frames, lines)| {
            let (extension, code) = match self.is_rust {
                true => ("rs", self.in_rust(frames)),
                false => ("test.ts", self.in_typescript(frames)),
            };
            [("jsonl", lines), (extension, code.into())]
                .map(|(end, bytes)| (format!("tests/{}.{end}", self.name), bytes))
        }))
    }
}
