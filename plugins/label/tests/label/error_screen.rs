//! The host's error screen, in a real window.
#![cfg(target_os = "linux")]

use copra_testing::{Launch, Picture, Xvfb, example_library};

use crate::chinese_font;

#[test]
fn a_failure_in_chinese_is_shown_in_a_font_that_the_game_has_loaded() {
    let screen = Xvfb::start();
    let shown = |system_fonts: bool, file: &str| {
        let launch = Launch::command(["run"]).arg(example_library("failing_game")).screen(&screen);
        let launch = launch.set("assets.folders=['.']").file(file, chinese_font());
        let launch = launch.set(&format!("label.system_fonts={system_fonts}"));
        let run = launch.args(["--screenshot", "shot.png"]).frames(3);
        run.failed_with(&["找不到存档"]);
        (Picture::open(run.folder.path().join("shot.png")), run.stderr.contains("no font has"))
    };
    let [loaded, installed, neither] =
        [shown(false, "cjk.ttf"), shown(true, "unused.ttf"), shown(false, "unused.ttf")];
    assert_eq!([loaded.1, installed.1, neither.1], [false, false, true]);
    assert_eq!(loaded.0.differences(&installed.0, 0), 0);
    assert!(loaded.0.differences(&neither.0, 64) > 300);
}
