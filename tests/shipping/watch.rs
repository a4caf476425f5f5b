//! `copra run DIR --watch`, with the real cargo building real edits.

use std::time::{Duration, Instant};

use copra_testing::{Session, json};

use crate::assert_has;
use crate::project::Project;

const GAME: &str = "use copra::prelude::*;
mod tuning;

#[derive(Default, Properties)]
struct Count { total: u32 }

impl Game for Count {
    fn update(&mut self, _: &Cx) -> Result {
        self.total += tuning::step(self.total);
        Ok(())
    }
}

copra::export_game!(Count);
";

fn step_is(body: &str) -> String {
    format!("pub fn step(_total: u32) -> u32 {{\n    {body}\n}}\n")
}

#[track_caller]
fn wait_for(game: &mut Session, count: &str, wanted: u64) {
    let began = Instant::now();
    while game.request(&json!({ "type": "reloads" }))[count].as_u64() < Some(wanted) {
        assert!(began.elapsed() < Duration::from_secs(900), "no {count}:\n{}", game.log());
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn edits_compile_errors_and_panics_all_leave_the_count_going() {
    let project = Project::new("watched", &[]);
    project.write("config.toml", "");
    project.write("src/lib.rs", GAME);
    project.write("src/tuning/mod.rs", step_is("1"));
    let mut game = project.copra("run").args(["--headless", "--watch"]).start();
    assert_eq!(game.step(4).game()["total"], 5);

    project.write("src/tuning/mod.rs", step_is("\"ten\""));
    wait_for(&mut game, "refused", 1);
    assert_has(&game.log(), &["error[E0308]: mismatched types", "src/tuning/mod.rs:2:5"]);
    assert_eq!(game.step(1).game()["total"], 6);
    assert!(game.screenshot().count(|color| color == [255; 3]) > 1000, "the error is shown");

    project.write("src/tuning/mod.rs", step_is("assert!(_total < 20); 10"));
    wait_for(&mut game, "taken", 1);
    assert_eq!(game.screenshot().count(|color| color != [0; 3]), 0);
    let failure = game.try_request(&json!({ "type": "step", "frames": 9 })).unwrap_err();
    assert_has(&failure, &["panicked at src/tuning/mod.rs:2"]);

    project.write("src/tuning/mod.rs", step_is("100"));
    wait_for(&mut game, "taken", 2);
    assert_eq!(game.step(1).game()["total"], 126);
    game.finish().succeeded();
}

#[test]
#[cfg(unix)]
fn an_edit_that_is_saved_during_the_first_build_is_taken() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new("hasty", &[]);
    project.write("config.toml", "");
    project.write("src/lib.rs", GAME);
    project.write("src/tuning/mod.rs", step_is("1"));
    project.write("edit", step_is("100"));
    let edit = "if [ -f edit ]; then cat edit > src/tuning/mod.rs; rm edit; fi";
    project.write("cargo", format!("#!/bin/sh\n\"$REAL_CARGO\" \"$@\"\n{edit}\n"));
    let cargo = project.folder.join("cargo");
    std::fs::set_permissions(&cargo, PermissionsExt::from_mode(0o755)).unwrap();

    let launch = project.copra("run").env("CARGO", cargo).env("REAL_CARGO", env!("CARGO"));
    let mut game = launch.args(["--headless", "--watch"]).start();
    wait_for(&mut game, "taken", 1);
    assert_eq!(game.step(1).game()["total"], 101);
}
