//! `copra run --watch` on scripts.

use std::time::{Duration, Instant};

use copra_testing::{Session, json};

use super::{Game, probe};
use crate::assert_has;

/// Waits until so many reloads have been taken or refused in all, and runs a frame.
#[track_caller]
pub(super) fn await_reloads(run: &mut Session, kind: &str, count: u64) {
    let began = Instant::now();
    while run.request(&json!({ "type": "reloads" }))[kind].as_u64().unwrap() < count {
        assert!(began.elapsed() < Duration::from_secs(90), "no reload was {kind}: {}", run.log());
        std::thread::sleep(Duration::from_millis(10));
    }
    run.step(1);
}

fn counter(word: &str) -> String {
    probe("", &format!("frames = 0; update() {{ this.note = {word} + ++this.frames; }}"))
}

#[test]
fn a_saved_script_takes_over_and_a_faulty_one_leaves_the_old_running() {
    let game = Game::new(&counter("'old'"));
    let mut run = game.run().arg("--watch").start();
    assert_eq!(run.step(1).get("probe", "probe.note"), "old2");
    game.write("scripts/.probe.ts.swp", "x").write("scripts/probe.ts", counter("'new'"));
    await_reloads(&mut run, "taken", 1);
    assert_eq!(run.get("probe", "probe.note"), "new3");

    game.write("scripts/probe.ts", counter("'bad"));
    await_reloads(&mut run, "refused", 1);
    assert_eq!(run.get("probe", "probe.note"), "new4");
    assert_has(&run.log(), &["error: scripts/probe.ts:2: ", "the old scripts go on running"]);

    game.write("scripts/probe.ts", counter("'mended'"));
    await_reloads(&mut run, "taken", 2);
    assert_eq!(run.get("probe", "probe.note"), "mended5");
    assert_eq!(run.request(&json!({ "type": "reloads" })), json!({ "taken": 2, "refused": 1 }));
}

#[test]
fn imported_files_and_new_scripts_are_watched_too() {
    let game = Game::new(&counter("''"));
    let mut run = game.run().arg("--watch").start();
    game.write("scripts/probe.ts", counter("word") + "import word from '../data/word.json';");
    await_reloads(&mut run, "refused", 1);
    run.step(0);
    for (count, word) in [(1, "first"), (2, "second")] {
        game.write("data/word.json", format!("{word:?}"));
        await_reloads(&mut run, "taken", count);
        assert!(run.get("probe", "probe.note").as_str().unwrap().starts_with(word));
    }

    // The scene is saved first, and is taken once the type is there.
    let scene = game.read("assets/main.toml").replace("'probe' }", "'probe' }, { type = 'later' }");
    game.write("assets/main.toml", scene);
    await_reloads(&mut run, "refused", 2);
    game.write(
        "scripts/new/later.js",
        probe("", "@property size = 7;").replace("'probe'", "'later'"),
    );
    await_reloads(&mut run, "taken", 4);
    assert_eq!(run.number("probe", "later.size"), 7.0);
}

#[test]
fn a_game_that_has_failed_goes_on_once_it_is_mended() {
    let game = Game::new(&counter("(this.frames > 0 ? missing : '')"));
    let mut run = game.run().arg("--watch").start();
    assert_has(
        &run.try_request(&json!({ "type": "step", "frames": 1 })).unwrap_err(),
        &["missing"],
    );
    game.write("scripts/probe.ts", counter("'well'"));
    await_reloads(&mut run, "taken", 1);
    assert_eq!(run.get("probe", "probe.note"), "well2");
}
