use copra_testing::{Picture, json};

use crate::{ink, scene, size};

/// The most pixels that the left edge of an `I` takes to go from black to white.
fn edge_width(picture: &Picture) -> usize {
    let [x, y, width, height] = ink(picture);
    let row = (x.saturating_sub(12)..x + width / 2).map(|x| picture.at(x, y + height / 2)[0]);
    row.filter(|level| (16..240).contains(level)).count()
}

#[test]
fn edges_stay_sharp_and_the_size_stays_the_same_as_the_window_grows() {
    let mut game = scene("text = 'I', font_size = 20").start();
    let (small, before) = (ink(&game.screenshot()), size(&mut game, "label"));
    let large = game.resize(2400, 1200).step(1).screenshot();
    assert!(ink(&large)[3].abs_diff(6 * small[3]) <= 6);
    assert!(edge_width(&large) <= 1, "{}", edge_width(&large));
    assert_eq!(size(&mut game, "label"), before);
}

#[test]
fn a_scaled_label_looks_like_one_of_that_size() {
    let wanted = scene("text = 'Sharp', font_size = 96, outline_width = 4").start().screenshot();
    let mut game = scene("text = 'Sharp', font_size = 12, outline_width = 0.5").start();
    assert_eq!(
        game.set("label", "scale", json!(8)).step(1).screenshot().differences(&wanted, 2),
        0
    );
}

#[test]
fn small_text_is_sharp_between_pixels() {
    let mut game = scene("text = 'I', font_size = 24").start();
    for x in [20.0, 20.25, 20.5, 20.75] {
        let picture = game.set("label", "position.x", json!(x)).step(1).screenshot();
        assert!(edge_width(&picture) <= 1, "at {x}");
    }
}

#[test]
fn every_label_of_a_crowd_follows_its_parents_scale_in_the_same_frame() {
    let mut game = scene("text = ''").start();
    let label =
        |text| json!({ "anchor": [0, 0], "components": [{ "type": "label", "text": text }] });
    let children: Vec<_> = (0..500).map(|i| label(if i == 300 { "I" } else { " " })).collect();
    game.spawn("", json!({ "name": "crowd", "children": children })).step(2);
    assert!(edge_width(&game.set("crowd", "scale", json!(7)).step(1).screenshot()) <= 1);
}

#[test]
fn a_label_stays_sharp_as_a_camera_zooms_in() {
    let mut game = scene("text = ''").start();
    let label = json!({ "components": [{ "type": "label", "text": "I", "font_size": 12 }] });
    let camera = json!({ "type": "camera", "center": [0, 0] });
    game.spawn("", json!({ "name": "world", "components": [camera], "children": [label] }));
    let small = ink(&game.step(2).screenshot());
    let large = game.set("world", "camera.zoom", json!(8)).step(1).screenshot();
    assert!(ink(&large)[3].abs_diff(8 * small[3]) <= 8);
    assert!(edge_width(&large) <= 1, "{}", edge_width(&large));
}

#[test]
fn one_label_of_a_crowd_is_sharp_in_the_frame_in_which_it_or_its_parent_is_scaled() {
    let mut game = scene("text = ''").start();
    let label =
        |text| json!({ "anchor": [0, 0], "components": [{ "type": "label", "text": text }] });
    let mut one = label("I");
    one["name"] = json!("one");
    game.spawn("", json!({ "name": "holder", "children": [one] }));
    game.spawn("", json!({ "name": "crowd", "children": vec![label(" "); 1500] })).step(2);
    for node in ["one", "holder"] {
        assert!(edge_width(&game.set(node, "scale", json!(7)).step(1).screenshot()) <= 1, "{node}");
        game.set(node, "scale", json!(1))
            .spawn("", json!({ "name": "gone", "children": [label(" ")] }));
        game.step(1).destroy("gone").step(1);
    }
}
