//! Runs the plugin in the engine, without a window.

use copra_testing::Launch;

const FILE: &str = "heart.{{name}}";

fn show(art: &str) -> Launch {
    Launch::scene(include_str!("../demo/scene.toml")).file(FILE, art).own_plugin()
}

#[test]
fn a_sprite_shows_the_file() {
    let picture = show(include_str!("../demo/heart.{{name}}")).start().screenshot();
    picture.assert_at(400, 225, [0xf0, 0x40, 0x5a]);
    picture.assert_at(400, 120, [0xa8, 0x20, 0x40]);
}

#[test]
fn a_fault_is_told_with_its_line() {
    show("r = ff0000\nrr\nrx").frames(0).failed_with(&[FILE, "line 3", "'x' has no colour"]);
}
