use crate::*;

/// A gradient of 100 by 50 at the origin.
fn gradient(properties: Value) -> Value {
    sized(node("gradient_layer", [0, 0], properties), [100, 50])
}

#[test]
fn a_colour_layer_fills_its_box_in_the_nodes_colour_and_opacity() {
    let layer = |corner, blend, keys| {
        with(sized(node("color_layer", corner, json!({ "blend": blend })), [30, 20]), keys)
    };
    let nodes = json!([
        layer([10, 10], "normal", json!({ "color": BLUE })),
        layer([30, 10], "normal", json!({ "color": RED, "opacity": 102 })),
        layer([10, 20], "add", json!({ "color": GREEN })),
    ]);
    let picture = scene(nodes).start().screenshot();
    assert_eq!(bounds(&picture, BLUE), Some([10, 10, 20, 10]));
    picture.assert_at(35, 15, [102, 0, 153]);
    picture.assert_at(15, 25, [0, 255, 255]);
}

#[test]
fn a_gradient_runs_down_unless_it_is_given_a_direction() {
    let mut game = scene(json!([gradient(json!({ "from": RED, "to": BLUE }))])).start();
    let down = game.screenshot();
    down.assert_at(5, 49, [252, 0, 3]);
    down.assert_at(95, 12, [64, 0, 191]);

    // Taking the box as a square, its other two corners lie halfway.
    let across = game.set("it", "gradient_layer.direction", json!([5, 5])).step(1).screenshot();
    across.assert_at(0, 0, [253, 0, 2]);
    across.assert_at(99, 49, [2, 0, 253]);
    across.assert_at(0, 49, [128, 0, 127]);
    across.assert_at(99, 0, [127, 0, 128]);
}

#[test]
fn a_gradient_mixes_colour_and_alpha_separately() {
    let fading = gradient(json!({ "from": RED, "to": [0, 0, 255, 0] }));
    let mut game = scene(json!([fading])).start();
    // Three quarters of the way, it is (64, 0, 191) with an alpha of a quarter.
    game.screenshot().assert_at(50, 12, [16, 0, 48]);
    game.set("it", "opacity", json!(128)).step(1).screenshot().assert_at(50, 12, [8, 0, 24]);
}
