//! What a person at the window sees.

use std::fs;
use std::process::Stdio;

use copra_testing::{Process, Xvfb, copra_binary};

use super::{library, pet_file};
use crate::eventually;

#[test]
fn a_game_that_failed_to_start_starts_over_when_mended_and_again_on_ctrl_r() {
    let screen = Xvfb::start();
    let file = screen.folder().join(pet_file());
    fs::write(&file, library("pet")).unwrap();
    let mut copra = screen.command(copra_binary());
    copra.arg("run").arg(&file).args(["--watch", "--fps", "30", "--size", "400x200"]);
    copra.args(["--set", "pet.fail_to_start=true", "--set", "display.design_size=[400, 200]"]);
    let _game = Process(copra.stderr(Stdio::null()).spawn().unwrap());
    let search = || screen.try_xdotool(&["search", "--onlyvisible", "--name", "^pet$"]);
    let window = eventually("the window", search);
    screen.xdotool(&["windowmove", &window, "0", "0", "windowfocus", &window]);
    let shows_failure = || {
        let [r, g, b] = screen.grab(400, 200).pixel(2, 2);
        r > 80 && g < 30 && b < 40
    };
    eventually("the failure", || shows_failure().then_some(()));

    fs::write(&file, library("copra_game_pet")).unwrap();
    let pet_at =
        || screen.grab(400, 200).bounds(|color| color == [255; 3]).filter(|it| it[3] == 10);
    eventually("the pet", || pet_at().filter(|_| !shows_failure()));
    eventually("the pet to leave", || pet_at().is_none().then_some(()));
    screen.xdotool(&["key", "ctrl+r"]);
    eventually("the pet to come again", pet_at);
}
