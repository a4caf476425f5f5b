//! The scenes of particles, trails, render targets and shaders.

use copra_testing::{assert_near, json};

use crate::*;

#[test]
fn particles() {
    let picture = after(&mut open("particles"), 20);
    let is_hot = |[r, _, b]: Color| r > 200 && b < 150;
    let is_grey = |[r, _, b]: Color| r > 80 && r.abs_diff(b) < 30;
    let is_blue = |[r, _, b]: Color| b > 100 && b > r.saturating_add(30);
    let is_white = |color| brightness(color) > 200;
    let tests: [fn(Color) -> bool; 6] = [is_hot, is_grey, is_hot, is_blue, is_white, is_blue];
    for (index, test) in tests.into_iter().enumerate() {
        assert!(panel(&picture, index).count(test) > 300, "panel {index}");
    }
    let gap = crop(&picture, [318, 36, 12, 428]);
    assert_eq!(gap.count(|color| color != [0x11, 0x13, 0x1f]), 0, "the masks keep them in");
}

#[test]
fn streaks() {
    let mut game = open("streaks");
    let [x, y] = game.step(60).position("comet").map(|at| at as u32);
    let is_golden = |[r, g, b]: Color| r > 120 && r > g && g > b;
    assert!(is_golden(after(&mut game, 15).at(x, y)), "it leaves a trail");
    assert!(brightness(after(&mut game, 60).at(x, y)) < 30, "which fades");
}

#[test]
fn targets() {
    const PAPER: Color = [0xfb, 0xf3, 0xe2];
    let mut game = open("targets");
    drag_to(&mut game, [60.0, 420.0]);
    game.step(3).mouse([100.0, 70.0]);
    let picture = after(&mut game, 3);
    assert!(is_near(picture.at(60, 420), [0xff, 0x6b, 0x9a]), "the paint stays");
    picture.assert_at(100, 420, PAPER);
    assert!(panel(&picture, 2).count(|color| color == PAPER) > 10_000);

    let [save, wipe] = ["save", "wipe"].map(|button| game.center(button));
    game.key("mouse_left", false).step(1).click(save);
    let saved = Picture::open(game.folder().join("gallery-painting.png"));
    assert_eq!(saved.size(), [592, 412]);
    assert!(is_near(saved.at(32, 376), [0xff, 0x6b, 0x9a]));
    after(game.click(wipe), 2).assert_at(60, 420, PAPER);
}

#[test]
fn materials() {
    let mut game = open("materials");
    let plasma = |picture: &Picture| crop(picture, [40, 120, 560, 320]);
    let (first, later) = (after(&mut game, 0), after(&mut game, 60));
    assert!(plasma(&first).count(|[r, g, b]| r.abs_diff(g).max(g.abs_diff(b)) > 40) > 100_000);
    assert!(plasma(&first).differences(&plasma(&later), 12) > 100_000, "it moves");
    let (whole, burnt) = (ink(&panel(&first, 2)), ink(&panel(&later, 2)));
    assert!(burnt > 500 && burnt < whole - 500, "{burnt} of {whole}");
    panel(&first, 5).assert_at(12, 12, [0, 0, 0]);

    let slider = game.center("hue");
    let shifted = after(game.click(slider), 0);
    assert_near(game.number("plasma", "material.uniforms.hue"), 0.5, 0.02);
    assert!(
        plasma(&later).differences(&plasma(&shifted), 60) > 170_000,
        "the slider turns the hue"
    );
}

#[test]
fn grids() {
    const POSTCARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/art/postcard.png");
    let mut game = open("grids");
    let bent = after(&mut game, 75);
    game.spawn(
        "",
        json!({
            "position": [480, 240], "size": [194, 172],
            "components": [{ "type": "sprite", "image": POSTCARD, "rect": [75, 0, 442, 392] }],
        }),
    );
    let plain = crop(&after(&mut game, 1), [383, 154, 194, 172]);
    for index in 0..8 {
        let shown = crop(&bent, [32 + index % 4 * 234, [280, 48][index as usize / 4], 194, 172]);
        let changed = shown.differences(&plain, 12);
        assert!((1500..30_000).contains(&changed), "effect {index} changed {changed} pixels");
        // The last three take part of the picture away; the others only move it.
        assert_eq!(ink(&shown) < ink(&plain) * 9 / 10, index >= 5, "effect {index}");
    }
}
