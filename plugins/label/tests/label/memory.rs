use copra_testing::json;

use crate::{BLACK_FACE, demo, scene};

const PAGE: f64 = (4 << 20) as f64;

#[test]
fn a_number_that_changes_every_frame_adds_nothing() {
    let mut game = demo().args(["--size", "200x150"]).start();
    let counts = ["label.atlas_glyphs", "label.atlas_bytes", "texture_bytes", "assets"];
    game.step(30);
    let early = counts.map(|name| game.count(name));
    game.step(300);
    assert_eq!(counts.map(|name| game.count(name)), early);
    assert_eq!(early[1], PAGE);
}

#[test]
fn a_still_label_uploads_nothing() {
    let mut game = scene("text = 'Still', outline_width = 2").start();
    game.step(2).screenshot();
    game.step(1).screenshot();
    assert_eq!(game.count("uploaded_bytes"), 0.0);
}

#[test]
fn tweens_keep_the_atlas_bounded_and_other_labels_whole() {
    let mut game = scene("text = 'Bystander'").start();
    let before = game.screenshot();
    let label = json!({ "type": "label", "text": "ABCDEFGH", "font_size": 30, "outline_width": 1 });
    game.spawn("", json!({ "name": "busy", "position": [0, 9000], "components": [label] }));
    game.run("busy", json!({ "type": "scale_to", "duration": 1, "to": 4 }));
    game.set("label", "visible", json!(false));
    let (mut emptied, mut glyphs) = (0, 0.0);
    for frame in 0..120 {
        game.set("busy", "label.outline_width", json!(1.0 + f64::from(frame) / 30.0)).step(1);
        assert!(game.count("label.atlas_bytes") <= 3.0 * PAGE);
        let now = game.count("label.atlas_glyphs");
        emptied += u32::from(now < std::mem::replace(&mut glyphs, now));
    }
    assert!(emptied > 0, "the atlas never filled");
    let after = game.set("label", "visible", json!(true)).step(1).screenshot();
    assert_eq!(after.differences(&before, 1), 0);
}

#[test]
fn the_atlas_and_the_font_go_with_the_last_label() {
    let mut game = scene("text = 'a'").file("a.ttf", BLACK_FACE).start();
    game.destroy("label").step(2);
    let counts = ["label.atlas_bytes", "textures", "assets"];
    let before = counts.map(|name| game.count(name));
    let label = json!({ "type": "label", "text": "Hello", "font": "a.ttf" });
    game.spawn("", json!({ "name": "label", "components": [label] })).step(1);
    assert_eq!(counts.map(|name| game.count(name)), [PAGE, before[1] + 1.0, before[2] + 1.0]);
    game.destroy("label").step(2);
    assert_eq!(counts.map(|name| game.count(name)), before);
}
