//! Killing the writer.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::{sleep, yield_now};
use std::time::Duration;

use copra_testing::{copra_binary, example_library, json};

use crate::{Saves, problems};

const CHURN: &str = "format = 1\n[[nodes]]\nactions = [{ type = \"emit\", event = \"churn\" }]\n";

/// A game that saves in every frame, as fast as it can, until this is dropped.
struct Churning(Child);

impl Churning {
    fn start(saves: &Saves, assets: &Saves) -> Self {
        let mut command = Command::new(copra_binary());
        command.arg("run").arg(example_library("diary")).current_dir(&assets.0);
        command.args(["--headless", "--frames", "1000000000"]).stdin(Stdio::null());
        let folder = format!("storage.folder={}", json!(saves.0.path()));
        for setting in [&folder, "assets.folders=[\".\"]", "game.scene=\"churn.toml\""] {
            command.args(["--set", setting]);
        }
        Self(command.spawn().unwrap())
    }

    fn wait_for(&mut self, mut condition: impl FnMut() -> bool) {
        while !condition() {
            assert!(self.0.try_wait().unwrap().is_none(), "the game ended by itself");
            yield_now();
        }
    }
}

impl Drop for Churning {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The round that the file holds, which has to be all of one round.
fn whole_round(saves: &Saves) -> u64 {
    let values = saves.json()["values"].take();
    let round = values["a_round"].as_u64().unwrap();
    assert_eq!(values["z_round"], round);
    assert!(round == 0 || values["padding"] == format!("{round:08}").repeat(10_000));
    round
}

#[test]
fn killed_at_any_moment_the_old_or_the_new_data_is_there() {
    let saves =
        Saves::holding(r#"{"format": 1, "values": {"a_round": 0, "z_round": 0, "best": 7}}"#);
    let (assets, draft) = (Saves::new(), saves.path("storage.json.new"));
    fs::write(assets.path("churn.toml"), CHURN).unwrap();
    let (mut round, mut kills, mut in_mid_write) = (0, 0, 0);
    while kills < 40 || in_mid_write < 5 {
        assert!(kills < 400, "only {in_mid_write} kills came in the middle of a write");
        let mut game = Churning::start(&saves, &assets);
        // Every look is a moment at which it might have died, too.
        let mut seen = round;
        game.wait_for(|| {
            seen = whole_round(&saves);
            seen > round
        });
        match kills % 2 {
            0 => game.wait_for(|| draft.exists()),
            _ => sleep(Duration::from_micros(kills % 40 * 270)),
        }
        drop(game);
        kills += 1;
        in_mid_write += u32::from(draft.exists());
        round = whole_round(&saves);
        assert!(round >= seen);
    }
    let mut game = saves.launch().start();
    assert_eq!(problems(game.tap("space")), [""; 0]);
    assert_eq!(saves.json()["values"]["best"], 8);
    assert_eq!(saves.names(), ["storage.json", "storage.lock"]);
}
