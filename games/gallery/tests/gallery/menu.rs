//! The menu, and the ways into and out of a scene.

use std::fs;

use crate::*;

#[test]
fn the_menu_has_a_card_with_an_icon_and_a_title_for_each_scene() {
    let mut game = open("");
    let scenes = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scenes")).unwrap();
    for file in scenes.map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let is_first = game.has(&format!("drawing/{name}"));
        let (tab, page) = if is_first { ("first", "drawing") } else { ("second", "interface") };
        let picture = after(click_on(&mut game, tab), 30);
        let [x, y] = game.center(&format!("{page}/{name}")).map(|at| at as u32);
        let (icon, title) =
            (crop(&picture, [x - 95, y - 24, 48, 48]), crop(&picture, [x - 38, y, 140, 24]));
        assert!(icon.count(|color| brightness(color) > 140) > 80, "{name}");
        assert!(title.count(|color| brightness(color) > 220) > 100, "{name}");
    }
}

#[test]
fn a_card_opens_its_scene_and_escape_or_the_button_leads_back() {
    let mut game = open("");
    let card = game.step(1).center("drawing/grids");
    assert_eq!(game.click(card).step(20).get("header/title", "label.text"), "Grid effects");
    assert!(game.tap("escape").step(20).has("cards"));
    assert_eq!(
        game.tap("right").tap("enter").step(20).get("header/title", "label.text"),
        "Filtering"
    );
    let back = game.center("header/back");
    assert!(game.click(back).step(20).has("cards"));
}

#[test]
fn the_arrows_lead_on_to_the_second_page_and_its_tab_follows() {
    let mut game = open("");
    for _ in 0..5 {
        game.tap("right").step(20);
    }
    assert_eq!(game.get("tabs", "radio_group.selected"), 1);
    assert_eq!(game.tap("enter").step(20).get("header/title", "label.text"), "Active nodes");
}

#[test]
fn a_misspelt_scene_is_refused() {
    launch("fogg").frames(1).failed_with(&["no gallery scene \"fogg\"", "did you mean \"fog\""]);
}
