//! Handles of components, given in files by the names of their nodes.

use copra_testing::json;

use crate::{scene, script};

const LABELS: &str = "{ name = 'x', components = [{ type = 'label', text = 'X' }] }, { name = 'y', components = [{ type = 'label', text = 'Y' }] }";

fn caption(name: &str, keys: &str) -> String {
    format!(
        "{{ name = '{name}', components = [{{ type = 'caption', title = '.', {keys} }}, {{ type = 'label' }}] }}"
    )
}

#[test]
fn earlier_and_later_components_are_found_and_stay_so_in_a_saved_scene() {
    let (a, b) =
        (caption("a", "lines = ['x', 'y'], next = 'b'"), caption("b", "lines = ['y'], next = 'a'"));
    let mut game = script(&format!("{a}, {LABELS}, {b}")).start();
    assert_eq!([game.get("a", "label.text"), game.get("b", "label.text")], ["XY b", "Y a"]);
    game.set("y", "label.text", json!("Z"))
        .request(&json!({ "type": "save", "node": "", "file": "b.toml" }));
    game.change_scene("replace", "b.toml", json!(null)).step(2);
    assert_eq!([game.get("a", "label.text"), game.get("b", "label.text")], ["XZ b", "Z a"]);
}

#[test]
fn a_node_without_the_component_is_an_error_with_its_line() {
    let run = |keys| {
        script("").file("a.toml", scene(&format!("{LABELS},\n{}", caption("a", keys)))).frames(0)
    };
    run("next = 'x'").failed_with(&["a.toml:5: node \"x\" has no caption"]);
    run("lines = ['z']").failed_with(&["a.toml:5: no node named \"z\""]);
}

#[test]
fn a_stepper_takes_every_tap_and_repeats_while_held() {
    let mut game = script(&caption("a", "lines = []")).start();
    game.key("left", true).key("left", false).step(1).key("left", true).key("left", false).step(30);
    assert_eq!(game.position("a"), [-2.0, 0.0]);
    game.input(json!({ "type": "pad", "left_stick": [0.2, 0.9] }));
    assert_eq!([game.step(15).position("a")[1], game.step(21).position("a")[1]], [1.0, 4.0]);
}
