//! Runs the backend in the engine, without a window.

use copra_testing::{Launch, Session, assert_near};

fn start() -> Session {
    let launch = Launch::scene(include_str!("../demo/scene.toml")).own_plugin();
    launch.set("physics.backend='{{name}}'").start()
}

#[test]
fn boxes_fall_and_come_to_rest_on_each_other() {
    let mut run = start();
    run.step(600);
    assert_near(run.position("crate")[1], 80, 0.5);
    assert_near(run.position("rubber")[1], 140, 0.5);
}

#[test]
fn landing_is_an_event() {
    let events = start().step(40).events();
    assert!(events.iter().any(|it| it["name"] == "contact_began" && it["node"] == "ground"));
}
