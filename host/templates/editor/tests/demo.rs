//! Runs the plugin in the engine, without a window.

use copra_testing::{Launch, assert_near};

const SCENE: &str = include_str!("../demo/scene.toml");

#[test]
fn the_guard_walks_its_route() {
    let mut run = Launch::scene(SCENE).own_plugin().start();
    assert_near(run.step(61).number("guard", "position.x"), 380, 2.0);
}

#[test]
fn a_speed_below_its_least_is_refused() {
    let launch = Launch::scene(&SCENE.replace("returns = true", "speed = -1")).own_plugin();
    launch.frames(0).failed_with(&["scene.toml:13", "at least 0"]);
}
