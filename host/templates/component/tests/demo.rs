//! Runs the plugin in the engine, without a window.

use copra_testing::{Launch, assert_near};

const SCENE: &str = include_str!("../demo/scene.toml");

#[test]
fn it_is_drawn_and_turns() {
    let mut run = Launch::scene(SCENE).own_plugin().start();
    run.screenshot().assert_at(280, 325, [255, 208, 64]);
    assert_near(run.step(60).number("gold", "rotation"), 30, 0.01);
}

#[test]
fn too_few_points_are_refused() {
    let launch = Launch::scene(&SCENE.replace("points = 8", "points = 2")).own_plugin();
    launch.frames(0).failed_with(&["scene.toml:15", "from 3 to 100"]);
}
