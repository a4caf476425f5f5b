use crate::*;

#[test]
fn insets_keep_the_corners_and_stretch_the_rest() {
    let panel = json!({ "frame": "turned", "insets": [10, 1, 2, 5], "filter": "nearest" });
    let mut game = scene(json!([sized(sprite([0, 0], panel), [80, 60])])).start();
    // The quarters meet inside the left and the bottom inset, 8 and 4 from the corner.
    let picture = game.screenshot();
    assert_eq!(bounds(&picture, BLUE), Some([0, 0, 8, 4]));
    assert_eq!(bounds(&picture, GREEN), Some([8, 4, 72, 56]));

    let flipped = game.set("it", "sprite.flip_x", json!(true)).step(1).screenshot();
    assert_eq!(bounds(&flipped, BLUE), Some([72, 0, 8, 4]));
}

#[test]
fn insets_shrink_only_on_the_axis_that_is_too_short() {
    let panel = json!({ "image": "card.png", "insets": [8, 1, 4, 5], "filter": "nearest" });
    let picture = scene(json!([sized(sprite([0, 0], panel), [6, 40])])).start().screenshot();
    assert_eq!(bounds(&picture, BLUE), Some([0, 0, 4, 4]));
    assert_eq!(bounds(&picture, GREEN), Some([4, 4, 2, 36]));
}

#[test]
fn tiles_start_at_the_lower_left_and_are_cut_at_the_box() {
    let floor = sized(sprite([10, 10], json!({ "image": "card.png", "tile": true })), [40, 20]);
    let mut game = scene(json!([floor])).start();
    for (offset, corners) in [([0, 0], [[10, 10], [26, 18]]), ([3, -6], [[13, 12], [29, 20]])] {
        let picture = game.set("it", "sprite.tile_offset", json!(offset)).step(1).screenshot();
        corners.into_iter().for_each(|corner| assert_card(&picture, corner, CARD));
        assert_eq!(picture.bounds(|color| color != BLACK), Some([10, 10, 40, 20]));
        assert_eq!(picture.count(|color| color != BLACK), 40 * 20);
    }
}

#[test]
fn a_trimmed_frame_tiles_with_its_margin() {
    let floor = sized(sprite([0, 0], json!({ "frame": "packed", "tile": true })), [48, 24]);
    let picture = scene(json!([floor])).start().screenshot();
    for corner in [[8, 4], [32, 4], [8, 16], [32, 16]] {
        assert_card(&picture, corner, CARD);
    }
    assert_eq!(picture.count(|color| color != BLACK), 4 * 16 * 8);
}

#[test]
fn tiles_of_a_frame_show_no_seam_and_nothing_of_its_neighbours() {
    // The card's white quarter borders on the atlas's pink.
    let white = json!({ "image": "sheet.png", "rect": [10, 6, 8, 4], "tile": true });
    let odd = json!({ "scale": 1.37, "position": [-3.3, -2.6] });
    let mut game = scene(json!([with(sized(sprite([0, 0], white), [90, 90]), odd)])).start();
    for offset in [0.0, 0.3, 0.99, 7.6] {
        game.set("it", "sprite.tile_offset", json!([offset, offset])).step(1);
        assert_eq!(game.screenshot().count(|color| color != WHITE), 0, "shifted by {offset}");
    }
    let frame = game.set("it", "sprite.frame", json!("turned")).step(1).screenshot();
    assert_eq!(frame.count(|[r, g, b]| r.min(b).saturating_sub(g) > 128), 0);
}

#[test]
fn insets_that_meet_stretch_the_pixels_at_the_seam() {
    for (key, name) in [("image", "card.png"), ("frame", "turned")] {
        let panel = json!({ key: name, "insets": [8, 4, 8, 4] });
        let picture = scene(json!([sized(sprite([0, 0], panel), [80, 60])])).start().screenshot();
        for (color, [x, y]) in CARD.into_iter().zip([[0, 30], [40, 30], [0, 0], [40, 0]]) {
            assert_eq!(bounds(&picture, color), Some([x, y, 40, 30]), "{name}");
        }
    }
}

#[test]
fn slices_show_no_seam_and_nothing_of_their_neighbours() {
    for insets in [[2, 1, 3, 1], [5, 2, 3, 2], [8, 0, 0, 4]] {
        let white = json!({ "image": "sheet.png", "rect": [10, 6, 8, 4], "insets": insets });
        let odd = json!({ "scale": 7.37, "position": [-0.3, -0.6] });
        let mut game = scene(json!([with(sized(sprite([0, 0], white), [14, 14]), odd)])).start();
        assert_eq!(game.screenshot().count(|color| color != WHITE), 0, "{insets:?}");
    }
}
