use crate::*;

fn masked(mask: Value) -> Value {
    let mask = with(json!({ "type": "mask" }), mask);
    holder(mask, json!([block("paint", [-200, -200, 600, 600], RED)]))
}

#[test]
fn nested_masks_intersect_and_can_be_inverted() {
    let inner = with(masked(json!({})), json!({ "position": [40, 40], "size": [100, 100] }));
    let outer =
        json!({ "size": [100, 100], "components": [{ "type": "mask" }], "children": [inner] });
    let mut game = scene(json!([outer])).start();
    assert_eq!(bounds(&game.screenshot(), RED), Some([40, 40, 60, 60]));
    let inverted = game.set("it", "mask.inverted", json!(true)).step(1).screenshot();
    assert_eq!(inverted.count(|color| color == RED), 100 * 100 - 60 * 60);
    inverted.assert_at(70, 70, BLACK);
}

#[test]
fn a_stencil_runs_actions_and_is_never_seen() {
    let slide = json!({ "actions": [{ "type": "move_by", "duration": 1, "by": [100, 0] }] });
    let stencil = with(block("hole", [10, 20, 30, 40], GREEN), slide);
    let picture =
        scene(json!([masked(json!({ "stencil": stencil }))])).start().step(30).screenshot();
    assert_eq!(picture.bounds(|color| color != BLACK), Some([60, 20, 30, 40]));
    assert_eq!(picture.count(|color| color == RED), 30 * 40);
}

#[test]
fn the_threshold_cuts_a_soft_stencil() {
    let ramp = json!({
        "type": "gradient_layer", "from": [9, 9, 9, 0], "to": [9, 9, 9, 255], "direction": [1, 0],
    });
    let stencil = json!({ "size": [200, 50], "components": [ramp] });
    let mask = masked(json!({ "stencil": stencil, "alpha_threshold": 0.75 }));
    assert_eq!(bounds(&scene(json!([mask])).start().screenshot(), RED), Some([150, 0, 50, 50]));
}

#[test]
fn a_disabled_mask_shows_everything_but_its_stencil() {
    let stencil = with(block("hole", [10, 20, 30, 40], GREEN), json!({ "z": 1 }));
    let mut game = scene(json!([masked(json!({ "stencil": stencil, "enabled": false }))])).start();
    assert_eq!(game.screenshot().count(|color| color == RED), 200 * 200);
    game.set("it", "mask.enabled", json!(true)).step(1);
    assert_eq!(bounds(&game.screenshot(), RED), Some([10, 20, 30, 40]));
    game.set("it", "mask.enabled", json!(false)).step(1);
    assert_eq!(game.screenshot().count(|color| color == RED), 200 * 200);
}
