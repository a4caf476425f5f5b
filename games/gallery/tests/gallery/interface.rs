//! The scenes of nodes, layout and controls.

use copra_testing::{assert_near, json};

use crate::*;

#[test]
fn active() {
    let mut game = open("active");
    for (key, goes_on) in [("active", false), ("visible", true), ("paused", false)] {
        let fill =
            |game: &mut Session| game.number(&format!("{key}_one/bar"), "progress_bar.value");
        let before = fill(click_on(&mut game, &format!("{key}_switch")));
        assert_eq!(fill(game.step(30)) > before, goes_on, "{key}");
    }
    assert!(game.center("active_next")[1] > game.center("paused_next")[1] + 100.0);
}

#[test]
fn layout() {
    let mut game = open("layout");
    for frames in [1, 100] {
        after(&mut game, frames);
        let right = game.center("frame")[0] + game.number("frame", "size.x") / 2.0;
        assert_near(game.center("frame/right")[0], right - 8.0 - 22.0, 0.01);
    }
}

#[test]
fn menus() {
    let mut game = open("menus");
    let rows = |game: &mut Session| (game.center("sword")[1] - game.center("bread")[1]) / 40.0;
    assert_near(rows(game.step(1)), 1.0, 0.01);
    assert_near(rows(game.click([40.0, 290.0])), 2.0, 0.01);
}

#[test]
fn safe_area() {
    let mut game = open("safe_area");
    let covered = game.step(3).center("move");
    let clear = click_on(&mut game, "notch").step(2).center("move");
    assert_eq!([covered[0] - clear[0], covered[1] - clear[1]], [72.0, 36.0]);
    click_on(&mut game, "notch").tap("escape").step(20);
    assert_eq!(game.window()["safe_area"], open("").window()["safe_area"]);
}

#[test]
fn edges() {
    let colors = |picture: &Picture, index| {
        let inside = crop(&panel(picture, index), [10, 10, 276, 176]);
        let all = (0..276).flat_map(|x| (0..176).map(move |y| (x, y)));
        all.map(|(x, y)| inside.at(x, y)).collect::<std::collections::HashSet<_>>().len()
    };
    let picture = after(&mut open("edges"), 0);
    assert!(colors(&picture, 0) > 30 && colors(&picture, 1) == 3);
    let multisampled = after(&mut launch("edges").set("render.msaa=4").start(), 0);
    for index in [2, 5] {
        assert!(panel(&picture, index).differences(&panel(&multisampled, index), 20) > 100);
    }
}

#[test]
fn controls() {
    let mut game = open("controls");
    assert_eq!(click_on(game.step(1), "hard").get("level", "radio_group.selected"), 2);
    assert_near(click_on(&mut game, "amount").number("bar", "progress_bar.value"), 0.5, 0.01);
    let [x, y] = click_on(&mut game, "paint").tap("end").tap("enter").center("swatch");
    after(&mut game, 1).assert_at(x as u32, y as u32, [0xff, 0x6b, 0x9a]);
}

#[test]
fn lists() {
    let mut game = open("lists");
    assert_eq!(game.step(200).tap("end").step(30).get("rows", "list.selected"), 99_999);
    assert!(game.count("nodes") < 400.0);
    assert!(ink(&crop(&after(&mut game, 1), [60, 46, 80, 30])) > 100);
    assert_eq!(click_on(&mut game, "count_0").get("rows", "list.count"), 5);
    after(&mut game, 1);
}

#[test]
fn pages() {
    let mut game = open("pages");
    game.step(1).drag([420.0, 200.0], [60.0, 200.0]);
    after(&mut game, 40).assert_at(60, 200, [0x17, 0x42, 0x4a]);
    assert_eq!(game.get("pages", "page_view.page"), json!(1));
}
