use crate::*;

#[test]
fn a_bad_property_is_named_with_its_file_and_cause() {
    let card = |more| sprite([0, 0], with(json!({ "image": "card.png" }), more));
    for (node, cause) in [
        (card(json!({ "image": "none.png" })), "none.png"),
        (sprite([0, 0], json!({ "frame": "uprigt" })), "uprigt"),
        (card(json!({ "frame": "upright" })), "not both"),
        (card(json!({ "rect": [0, 0, -4, 4] })), "rect: its width and height cannot be negative"),
        (card(json!({ "insets": [9, 0, 9, 0] })), "do not fit in a picture of 16 by 8"),
        (card(json!({ "insets": [0, -1, 0, 0] })), "insets"),
        (card(json!({ "blend": "ad" })), "\"add\""),
        (node("gradient_layer", [0, 0], json!({ "direction": [0, 0] })), "must point somewhere"),
    ] {
        scene(json!([node])).frames(0).failed_with(&["scene.json:", cause]);
    }
}

#[test]
fn a_number_that_is_not_finite_is_refused() {
    for (key, value) in
        [("rect", "[0, 0, nan, 4]"), ("insets", "[nan, 0, 0, 0]"), ("tile_offset", "[inf, 0]")]
    {
        let scene =
            format!("format = 1\n[[nodes]]\ncomponents = [{{ type = 'sprite', {key} = {value} }}]");
        Launch::scene(&scene).frames(0).failed_with(&["scene.toml:3", key]);
    }
}

#[test]
fn a_refused_change_leaves_the_sprite_as_it_was() {
    let panel = sprite([0, 0], json!({ "image": "card.png", "insets": [6, 2, 6, 2] }));
    let speck = Picture::from_fn(2, 2, |_, _| opaque(PINK));
    let mut game = scene(json!([panel])).file("speck.png", speck.to_png()).start();
    let speck = game.folder().join("speck.png");
    for (property, value) in [
        ("sprite.frame", json!("none")),
        ("sprite.insets", json!([9, 0, 9, 0])),
        ("sprite.image", json!(speck)),
    ] {
        let change = json!({ "type": "set", "node": "it", "property": property, "value": value });
        assert!(game.try_request(&change).is_err(), "{property}");
        assert_card(&game.step(1).screenshot(), [0, 0], CARD);
    }
}

#[test]
fn too_many_tiles_are_an_error() {
    let floor = sprite([0, 0], json!({ "image": "card.png", "tile": true }));
    let launch = scene(json!([sized(floor, [1_000_000, 1_000_000])]));
    launch.args(["--screenshot", "out.png"]).frames(0).failed_with(&["over a million tiles"]);
}

#[test]
fn a_picture_too_small_for_the_insets_does_not_clear_the_other_key() {
    let panel = sprite([0, 0], json!({ "frame": "packed", "insets": [10, 2, 10, 2] }));
    let mut game = scene(json!([panel])).start();
    let card = game.folder().join("card.png");
    let change = json!({ "type": "set", "node": "it", "property": "sprite.image", "value": card });
    assert!(game.try_request(&change).is_err());
    assert_eq!(game.get("it", "sprite.frame"), "packed");
    assert_card(&game.step(1).screenshot(), [8, 4], CARD);
}
