//! The scenes with tile maps and cameras.

use crate::*;

const SEA: Color = [0x2f, 0x7f, 0xc4];
const GRASS: Color = [0x6d, 0xbf, 0x59];

fn stage(picture: &Picture) -> Picture {
    crop(picture, [0, 0, 960, 480])
}

fn is_cloak(color: Color) -> bool {
    is_near(color, [0x8a, 0x5c, 0xf6])
}

#[test]
fn tilemap() {
    let mut game = open("tilemap");
    let (first, later) = (after(&mut game, 0), after(&mut game, 20));
    assert!(first.count(|color| color == GRASS) > 50_000);
    let sea = |picture| crop(picture, [0, 0, 80, 80]);
    assert_eq!(sea(&first).count(|[_, _, b]| b < SEA[2] - 1), 0, "no seam shows the dark behind");
    assert!(sea(&first).differences(&sea(&later), 8) > 50, "the waves move");

    let leaves =
        |picture: &Picture| crop(picture, [470, 90, 40, 40]).count(|[r, g, _]| r < 60 && g < 160);
    let planted = after(game.click([490.0, 110.0]).mouse([0.0, 0.0]), 1);
    assert!(leaves(&planted) > leaves(&later) + 50, "a click plants a tree");
}

#[test]
fn orientations() {
    let mut game = open("orientations");
    let before = after(&mut game, 1);
    let is_water = |[r, _, b]: Color| r < 90 && b > 170;
    for name in ["isometric", "staggered", "hexagonal"] {
        let middle = game.center(name);
        let [x, y] = middle.map(|at| at as u32);
        assert!(crop(&before, [x - 148, y - 98, 296, 196]).count(is_water) > 3000, "{name}");
        game.mouse(middle).step(1);
        let cursor = game.center(&format!("{name}/cursor"));
        assert!((cursor[0] - middle[0]).hypot(cursor[1] - middle[1]) <= 33.0, "{name}");
        // The forest in the middle is the last tile, so a click makes it the first: water.
        let flooded = after(game.click(middle).mouse([0.0, 0.0]), 1);
        let water = |picture| crop(picture, [x - 20, y - 20, 40, 40]).count(is_water);
        assert!(water(&before) == 0 && water(&flooded) > 20, "{name}");
    }
}

#[test]
fn camera() {
    let mut game = open("camera");
    let (first, later) = (after(&mut game, 60), after(&mut game, 90));
    for picture in [&first, &later] {
        let [x, y, width, _] = stage(picture).bounds(is_cloak).expect("the hero shows");
        assert!(x.abs_diff(480) < 90 && y.abs_diff(240) < 90 && width > 20, "at {x}, {y}");
    }
    assert!(stage(&first).differences(&stage(&later), 12) > 100_000, "the world scrolls");
    let hud = |picture| crop(picture, [30, 24, 380, 44]);
    assert_eq!(hud(&first).differences(&hud(&later), 0), 0);

    assert!(game.tap("space").number("world", "camera.shake_strength") > 5.0);
    let far_out = stage(&after(game.click([90.0, 46.0]), 60));
    assert!(far_out.bounds(is_cloak).expect("the hero shows")[2] < 14);
    assert_eq!(far_out.count(|color| color == [0x11, 0x13, 0x1f]), 0, "the view stays on the map");
}

#[test]
fn parallax() {
    let mut game = open("parallax");
    // The camera goes 120 units in 45 frames.
    let (first, later) = (after(&mut game, 15), after(&mut game, 45));
    let is_verge = |color| color == [0x15, 0x12, 0x2f];
    let is_forest = |color| color == [0x30, 0x26, 0x5f];
    let shift = |y, test: &dyn Fn(Color) -> bool| {
        let agreement = |by: &u32| {
            (0..700).filter(|x| test(first.at(x + by, y)) == test(later.at(*x, y))).count()
        };
        (0..200).max_by_key(agreement).unwrap()
    };
    assert_eq!(shift(100, &is_verge), 144);
    assert_eq!(shift(100, &is_forest), 66);
    assert_eq!(shift(280, &|[r, ..]| r < 150), 12);
    let far_on = after(&mut game, 900);
    assert_eq!(crop(&far_on, [0, 2, 960, 1]).count(is_verge), 960, "the layers never run out");
}

#[test]
fn fog() {
    let mut game = open("fog");
    let green = |picture: &Picture, [x, y]: [u32; 2]| {
        let patch = crop(picture, [x, y, 40, 40]);
        (0..1600).map(|i| u32::from(patch.at(i % 40, i / 40)[1])).sum::<u32>() / 1600
    };
    // After a walk to the right along the island's south side.
    let picture = after(&mut game, 170);
    let [x, y, ..] = stage(&picture).bounds(is_cloak).expect("the hero shows");
    let (near, behind, unseen) = (
        green(&picture, [x - 50, y - 20]),
        green(&picture, [x - 300, y - 60]),
        green(&picture, [60, 420]),
    );
    assert!(near > behind + 30 && behind > unseen + 30, "{near}, {behind}, {unseen}");
}

#[test]
fn sight() {
    let mut game = open("sight");
    let is_gem = |color| is_near(color, [0x19, 0xc8, 0xe8]);
    let gem = |picture: &Picture| crop(picture, [720, 224, 32, 32]).count(is_gem);
    // The wizard stands on one side of the large pillar and then on the other; a gem is to its right.
    drag_to(&mut game, [540.0, 240.0]);
    let hidden = after(&mut game, 1);
    assert!(brightness(hidden.at(585, 245)) > 100 && brightness(hidden.at(695, 245)) < 50);
    assert_eq!(gem(&hidden), 0);
    let seen = after(game.mouse([800.0, 240.0]), 2);
    assert!(brightness(seen.at(585, 245)) < 50 && brightness(seen.at(695, 245)) > 100);
    assert!(gem(&seen) > 100);
}

#[test]
fn the_hero_can_be_steered_but_not_into_the_sea() {
    let mut game = open("camera");
    let start = game.step(1).position("hero");
    let shore = game.key("down", true).step(150).position("hero");
    assert!(shore[0] == start[0] && shore[1] < start[1] - 30.0, "from {start:?} to {shore:?}");
    assert_eq!(game.step(30).key("down", false).step(30).position("hero"), shore);
}
