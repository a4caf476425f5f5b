use crate::*;

#[test]
fn an_image_is_upright_and_centred_on_its_node() {
    let component = json!({ "type": "sprite", "image": "card.png" });
    let picture =
        scene(json!([{ "position": [50, 50], "components": [component] }])).start().screenshot();
    assert_card(&picture, [42, 46], CARD);
    assert_eq!(picture.count(|color| color != BLACK), 16 * 8);
}

#[test]
fn a_rect_counts_from_the_top_left_and_gives_the_size() {
    let part = sprite([10, 10], json!({ "image": "card.png", "rect": [6, 0, 10, 4] }));
    let mut game = scene(json!([part])).start();
    assert_eq!(game.get("it", "size"), json!([10.0, 4.0]));
    let picture = game.screenshot();
    assert_eq!(bounds(&picture, RED), Some([10, 10, 2, 4]));
    assert_eq!(bounds(&picture, GREEN), Some([12, 10, 8, 4]));
    assert_eq!(picture.count(|color| color != BLACK), 40);
}

#[test]
fn a_size_stretches_the_picture_through_its_filter() {
    let stretched = sized(sprite([0, 0], json!({ "image": "card.png" })), [64, 32]);
    let mut game = scene(json!([stretched])).start();
    let linear = game.screenshot();
    linear.assert_at(0, 31, RED);
    // The pixel's middle is 3/8 of the way from the last red texel to the first green one.
    linear.assert_at(31, 28, [159, 96, 0]);
    let nearest = game.set("it", "sprite.filter", json!("nearest")).step(1).screenshot();
    assert_eq!(bounds(&nearest, RED), Some([0, 16, 32, 16]));
}

#[test]
fn frames_show_upright_however_they_were_packed() {
    let frames = [("packed", 10), ("upright", 30), ("sheet.plist#turned", 50)];
    let nodes = frames.map(|(frame, y)| sprite([10, y], json!({ "frame": frame })));
    let mut game = scene(json!(nodes)).start();
    assert_eq!(game.get("it", "size"), json!([24.0, 12.0]));
    let picture = game.screenshot();
    for corner in [[18, 14], [10, 30], [10, 50]] {
        assert_card(&picture, corner, CARD);
    }
    assert_eq!(picture.count(|color| color != BLACK), 3 * 16 * 8);
}

#[test]
fn a_flip_mirrors_the_trim_too_and_leaves_children_alone() {
    let child =
        with(sized(node("color_layer", [0, 20], json!({})), [4, 4]), json!({ "color": PINK }));
    let parent =
        with(sprite([10, 10], json!({ "frame": "packed" })), json!({ "children": [child] }));
    let mut game = scene(json!([parent])).start();
    for (flip_x, flip_y, corner, quarters) in [
        (true, false, [10, 14], [GREEN, RED, WHITE, BLUE]),
        (false, true, [18, 10], [BLUE, WHITE, RED, GREEN]),
        (true, true, [10, 10], [WHITE, BLUE, GREEN, RED]),
    ] {
        game.set("it", "sprite.flip_x", json!(flip_x)).set("it", "sprite.flip_y", json!(flip_y));
        let picture = game.step(1).screenshot();
        assert_card(&picture, corner, quarters);
        assert_eq!(bounds(&picture, PINK), Some([10, 30, 4, 4]));
    }
}

#[test]
fn a_frame_takes_the_place_of_an_image_and_the_size_follows() {
    let mut game = scene(json!([sprite([0, 0], json!({ "image": "card.png" }))])).start();
    game.set("it", "sprite.frame", json!("packed"));
    assert_eq!(game.get("it", "sprite.image"), "");
    assert_eq!(game.get("it", "size"), json!([24.0, 12.0]));
    game.set("it", "sprite.frame", json!("")).step(1);
    assert_eq!(game.get("it", "size"), json!([0.0, 0.0]));
    assert_eq!(game.screenshot().count(|color| color != BLACK), 0);
}

#[test]
fn changing_one_of_two_sprites_that_are_alike_leaves_the_other() {
    let card = |corner| sprite(corner, json!({ "image": "card.png" }));
    let twin = with(card([40, 10]), json!({ "name": "twin" }));
    let mut game = scene(json!([card([10, 10]), twin])).start();
    game.set("twin", "sprite.flip_x", json!(true)).set("it", "sprite.tile", json!(false));
    let picture = game.step(1).screenshot();
    assert_card(&picture, [10, 10], CARD);
    assert_card(&picture, [40, 10], [GREEN, RED, WHITE, BLUE]);
}
