//! The example game: the handles as a game uses them.

use copra_testing::Session;

use crate::*;

fn cave() -> Session {
    Launch::example("cave").set("display.design_size=[200, 200]").start()
}

#[test]
fn a_wall_hides_a_monster_until_the_player_walks_round() {
    let mut game = cave();
    let monster = |picture: Picture| picture.bounds(|[red, green, _]| red > 127 && green == 0);
    assert_eq!(monster(game.screenshot()), None);
    assert_eq!(monster(game.click([140.0, 150.0]).screenshot()), Some([110, 95, 10, 10]));
}

#[test]
fn fog_lifts_where_the_player_has_been() {
    let mut game = cave();
    let first = game.screenshot();
    first.assert_at(100, 160, BLUE);
    first.assert_at(190, 100, BLACK);
    game.click([180.0, 100.0]).click([180.0, 100.0]);
    assert_eq!(game.position("player"), [260.0, 100.0]);
    let later = game.screenshot();
    later.assert_at(5, 100, BLUE);
    later.assert_at(160, 100, BLUE);
    later.assert_at(190, 100, BLACK);
    assert_eq!(bounds(&later, WHITE), Some([0, 0, 40, 10]));
}

#[test]
fn the_map_replaces_an_older_file_and_leaves_no_other() {
    let mut game = cave();
    let folder = game.folder().to_owned();
    std::fs::write(folder.join("map.png"), "an older file").unwrap();
    let files = || std::fs::read_dir(&folder).unwrap().count();
    let before = files();
    game.click([100.0, 180.0]).tap("m");
    let map = Picture::open(folder.join("map.png"));
    assert_eq!(map.size(), [300, 100]);
    assert_eq!(bounds(&map, WHITE), Some([15, 15, 70, 85]));
    assert_eq!(files(), before);
}

#[test]
fn a_map_that_cannot_be_written_is_an_error_that_names_it() {
    let mut game = cave();
    std::fs::create_dir(game.folder().join("map.png")).unwrap();
    let failed = game.key("m", true).try_request(&json!({ "type": "step", "frames": 1 }));
    assert!(failed.unwrap_err().contains("cannot save map.png"));
}

#[test]
fn a_shake_moves_the_world_within_its_strength_and_dies_down() {
    let mut game = cave();
    let still = game.screenshot();
    game.tap("space");
    let mut places = std::collections::BTreeSet::new();
    for _ in 0..6 {
        let picture = game.step(2).screenshot();
        let [x, y, ..] = bounds(&picture, GREEN).unwrap();
        assert!(x.abs_diff(95) <= 12 && y.abs_diff(95) <= 12, "the player is at {x}, {y}");
        assert_eq!(bounds(&picture, WHITE), Some([0, 0, 40, 10]));
        places.insert([x, y]);
    }
    assert!(places.len() >= 5, "{places:?}");
    assert_eq!(game.step(20).screenshot().differences(&still, 0), 0);
}

#[test]
fn a_translucent_map_is_saved_with_straight_alpha() {
    let mut game = cave();
    game.set("map", "render_target.clear_color", json!([255, 0, 0, 64]));
    game.set("map", "render_target.mode", json!("once")).step(1).tap("m");
    Picture::open(game.folder().join("map.png")).assert_at(250, 50, RED);
}

#[test]
fn a_shader_made_in_memory_covers_the_whole_scene_until_it_is_removed() {
    let mut game = cave();
    let day = game.screenshot();
    let night = game.tap("n").screenshot();
    night.assert_at(100, 160, [0, 0, 102]);
    night.assert_at(20, 5, [102; 3]);
    assert_eq!(game.tap("n").screenshot().differences(&day, 0), 0);
}

#[test]
fn walking_leaves_a_streak_and_a_jump_does_not() {
    let mut game = cave();
    let streak = |game: &mut Session| {
        game.screenshot().count(|[red, green, blue]| red > 0 && red == green && blue == 255) - 400
    };
    game.key("up", true).step(20).key("up", false);
    assert!(streak(&mut game) > 100);
    assert_eq!(streak(game.click([100.0, 60.0])), 0);
}
