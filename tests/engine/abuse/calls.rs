//! Random calls against a model, which is in the `chaos` fixture.

use copra_testing::{Launch, Value};

use super::for_seeds;

#[test]
fn random_calls_from_any_callback_and_with_stale_handles_do_what_the_model_says() {
    for_seeds(8, |seed| {
        let launch = Launch::example("chaos").set("render.backend=noop");
        let mut game = launch.arg("--seed").arg(seed.to_string()).start();
        let nodes = game.count("nodes");
        game.step(60).emit("", "clear", Value::Null).step(3);
        let made = game.game();
        assert!(made["nodes_made"].as_u64() > Some(50), "{made}");
        assert!(made["components_made"].as_u64() > Some(50), "{made}");
        assert_eq!(made["components_destroyed"], made["components_made"]);
        assert_eq!(game.count("components"), 0.0);
        assert_eq!(game.count("nodes"), nodes);
    });
}

#[test]
fn a_thousand_calls_that_wait_for_one_callback_are_made_in_order() {
    let mut game = super::numbers::reckless();
    assert_eq!(game.emit("a", "count", 1000.into()).step(1).number("a", "tally.best"), 1000.0);
}
