use crate::*;

#[test]
fn each_blend_follows_its_formula() {
    let beneath = sized(node("color_layer", [0, 0], json!({})), [100, 100]);
    let glass = |x, blend| sprite([x, 0], json!({ "image": "glass.png", "blend": blend }));
    let nodes = json!([
        with(beneath, json!({ "color": [100, 200, 50] })),
        glass(0, "normal"),
        glass(10, "add"),
        glass(20, "multiply"),
    ]);
    // Premultiplied, it is (80, 40, 100) with an alpha of 0.4.
    let image = Picture::from_fn(8, 8, |_, _| [200, 100, 250, 102]);
    let picture = scene(nodes).file("glass.png", image.to_png()).start().screenshot();
    picture.assert_at(4, 4, [140, 160, 130]);
    picture.assert_at(14, 4, [180, 240, 150]);
    picture.assert_at(24, 4, [91, 151, 50]);
}

#[test]
fn the_nodes_colour_and_opacity_multiply_the_picture() {
    let tint = json!({ "color": [250, 100, 50], "opacity": 102 });
    let tinted = with(sprite([0, 0], json!({ "image": "card.png" })), tint);
    let picture = scene(json!([tinted])).start().screenshot();
    assert_card(&picture, [0, 0], [[100, 0, 0], [0, 40, 0], [0, 0, 20], [100, 40, 20]]);
}

#[test]
fn the_colour_of_a_clear_pixel_leaves_no_fringe() {
    let image = Picture::from_fn(2, 1, |x, _| if x == 0 { opaque(RED) } else { [0, 255, 0, 0] });
    let stretched = sized(sprite([0, 0], json!({ "image": "edge.png" })), [8, 8]);
    let picture = scene(json!([stretched])).file("edge.png", image.to_png()).start().screenshot();
    picture.assert_at(3, 4, [159, 0, 0]);
}
