//! The gamepad plugin in a real engine. The mapping has unit tests.

use copra_testing::Launch;

#[test]
fn a_dead_zone_that_leaves_no_travel_is_refused() {
    let run = Launch::scene("format = 1").set("gamepad.dead_zone=1").frames(1);
    run.failed_with(&["dead_zone", "from 0 to 0.9"]);
}
