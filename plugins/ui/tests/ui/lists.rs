use copra_testing::{Launch, Session, Value, json};

use crate::saving::reloaded;
use crate::{bounds, button, details, heard, launch, node, with};

const ROW: &str = "format = 1
name = 'row'
size = [30, 20]
children = [{ name = 'mark', size = [4, 4], components = [{ type = 'pin', of = 'parent', to = 'right' }] }]";

/// A list over x 100 to 300 and y 100 to 200, of rows that are 20 tall.
fn list(properties: Value) -> Value {
    let plain = json!({ "prefab": "row.toml", "count": 100, "padding": 0, "inertia": 0 });
    let list = node("list", "list", with(plain, properties));
    with(list, json!({ "position": [200, 150], "size": [200, 100] }))
}

fn start(properties: Value) -> Session {
    launch(json!([list(properties)])).file("row.toml", ROW).start()
}

fn numbers(game: &mut Session, event: &str, key: &str) -> Vec<u64> {
    details(game, event).iter().map(|it| it[key].as_u64().unwrap()).collect()
}

fn offset(game: &mut Session) -> f64 {
    game.number("list", "list.offset")
}

#[test]
fn the_number_of_nodes_depends_on_neither_the_count_nor_the_offset() {
    let nodes = start(json!({})).count("nodes");
    assert!(nodes < 30.0, "{nodes}");
    for count in [100_000, u32::MAX] {
        let mut game = start(json!({ "count": count }));
        for part in [0.0, 0.001, 0.5, 1.0] {
            game.set("list", "list.offset", json!(part * 20.0 * f64::from(count))).step(1);
            assert_eq!(game.count("nodes"), nodes, "{count} {part}");
        }
    }
}

#[test]
fn only_rows_that_come_into_view_are_filled_in() {
    let mut game = start(json!({}));
    game.events();
    game.set("list", "list.offset", json!(45)).step(1);
    assert_eq!(numbers(&mut game, "row_shown", "index"), [8]);
    assert!(heard(game.step(3), "row_shown").is_empty());
    game.set("list", "list.count", json!(3)).step(1);
    let mut shown = numbers(&mut game, "row_shown", "index");
    shown.sort_unstable();
    assert_eq!((shown, offset(&mut game)), (vec![0, 1, 2], 0.0));
    assert!(heard(game.set("list", "list.count", json!(0)).step(1), "row_shown").is_empty());
    assert!(heard(game.click([150.0, 190.0]).tap("end").tap("enter"), "row_activated").is_empty());
}

#[test]
fn rows_have_exact_places_at_the_end_of_the_longest_list() {
    let last = u32::MAX - 1;
    let mut game = start(json!({ "count": u32::MAX, "selected": last, "offset": 1e30 }));
    assert_eq!(bounds(&mut game, "#selected"), [100.0, 100.0, 194.0, 20.0]);
    game.mouse([150.0, 150.0]).input(json!({ "type": "wheel", "by": [0, 0.125] })).step(1);
    assert_eq!(bounds(&mut game, "#selected"), [100.0, 95.0, 194.0, 20.0]);
    game.click([150.0, 116.0]);
    assert_eq!(numbers(&mut game, "row_activated", "index"), [u64::from(last) - 1]);
}

#[test]
fn rows_take_the_lists_width_and_their_children_follow_in_the_same_frame() {
    let mut game = start(json!({ "count": 1 }));
    assert_eq!(bounds(&mut game, "mark"), [296.0, 188.0, 4.0, 4.0]);
    assert_eq!(bounds(game.set("list", "size", json!([100, 100])).step(1), "mark")[0], 246.0);
}

#[test]
fn a_click_or_a_tap_selects_and_activates_but_a_drag_scrolls() {
    let mut game = start(json!({ "event": "open" }));
    assert_eq!(numbers(game.click([150.0, 170.0]), "open", "index"), [1]);
    for down in [true, false] {
        let touch = json!({ "type": "touch", "pointer": 1, "position": [150, 130], "down": down });
        game.input(touch).step(1);
    }
    assert_eq!(numbers(&mut game, "selection_changed", "selected"), [3]);
    assert!(heard(game.drag([150.0, 110.0], [150.0, 160.0]), "open").is_empty());
    assert_eq!((offset(&mut game), game.number("list", "list.selected")), (50.0, 3.0));
    game.set("list", "list.disabled", json!(true)).click([150.0, 170.0]).tap("end");
    assert!(heard(game.drag([150.0, 110.0], [150.0, 160.0]), "open").is_empty());
    assert_eq!(offset(&mut game), 50.0);
}

#[test]
fn keys_and_the_pad_move_the_selection_and_leave_at_the_end() {
    let nodes = json!([list(json!({ "focused": true })), button("back", [200, 50], json!({}))]);
    let mut game = launch(nodes).file("row.toml", ROW).start();
    game.tap("down").tap("pad_down").tap("page_down").tap("up").tap("home").tap("end");
    assert_eq!(numbers(&mut game, "selection_changed", "selected"), [0, 1, 6, 5, 0, 99]);
    assert_eq!(offset(&mut game), 1900.0);
    assert_eq!(numbers(game.tap("pad_south"), "row_activated", "index"), [99]);
    game.input(json!({ "type": "pad", "right_stick": [0, 1] })).step(6);
    assert_eq!(offset(&mut game).round(), 1830.0);
    assert_eq!(heard(game.tap("down").tap("enter"), "clicked"), ["back"]);
}

#[test]
fn a_horizontal_list_runs_from_the_left() {
    let mut game = start(json!({ "horizontal": true, "spacing": 10, "focused": true }));
    (0..7).for_each(|_| _ = game.tap("right"));
    assert_eq!(offset(&mut game), 70.0);
    assert_eq!(bounds(&mut game, "#selected"), [270.0, 106.0, 30.0, 94.0]);
    assert_eq!(numbers(game.click([115.0, 150.0]), "row_activated", "index"), [2]);
}

#[test]
fn the_focus_walks_through_the_buttons_of_rows_and_does_not_stay_on_a_reused_one() {
    let row = "format = 1\nname = 'row'\nsize = [30, 20]\ncomponents = [{ type = 'button' }]";
    let nodes = json!([list(json!({ "focusable": false, "selectable": false }))]);
    let mut game = launch(nodes).file("row.toml", row).start();
    (0..30).for_each(|_| _ = game.tap("down"));
    assert_eq!(offset(&mut game), 500.0);
    assert_eq!(heard(game.tap("enter"), "clicked"), ["row"]);
    game.set("list", "list.offset", json!(1500)).step(1);
    assert!(heard(game.tap("enter"), "clicked").is_empty());
}

#[test]
fn rows_that_an_action_scrolls_to_are_filled_in_before_they_are_drawn() {
    let mut game = Launch::example("high_scores").start();
    let is_text = |color: [u8; 3]| color[0] > 200;
    let first = game.screenshot().count(is_text);
    assert!(first > 1000, "{first}");
    let tween = json!({ "type": "tween", "duration": 1, "property": "list.offset", "to": 0 });
    let moving = game.run("scores", tween).step(10).screenshot();
    let offset = game.get("scores", "list.offset");
    let mut still = Launch::example("high_scores").start();
    let still = still.set("scores", "list.offset", offset).step(3).screenshot();
    assert_eq!(moving.differences(&still, 8), 0);
}

#[test]
fn a_game_scrolls_to_finds_and_refreshes_rows() {
    let mut game = Launch::example("high_scores").start();
    assert_eq!(game.center("#selected")[1], game.center("scores")[1]);
    game.tap("down").tap("enter");
    assert_eq!(game.get("newest_friend/text", "label.text"), "654323. 3456780 points (friend)");
    assert_eq!(game.tap("end").game()["last_shown"], 999_999);
}

#[test]
fn a_saved_list_comes_back_at_its_place_without_its_rows() {
    let properties =
        json!({ "count": 100_000_000, "offset": 1_234_567_890.25, "selected": 29_394_474 });
    let mut game = crate::start(json!([node("list", "list", properties)]));
    let mut loaded = reloaded(&mut game);
    assert_eq!(offset(&mut loaded), 1_234_567_890.25);
    assert_eq!(bounds(&mut loaded, "#selected"), bounds(&mut game, "#selected"));
    assert_eq!(loaded.count("nodes"), game.count("nodes"));
}

#[test]
fn a_bad_prefab_is_an_error_when_it_is_run_or_checked() {
    let itself = "format = 1\ncomponents = [{ type = 'list', prefab = 'row.toml' }]";
    for (row, fragment) in [
        ("format = 1\nsise = 3", "row.toml:2"),
        ("format = 1", "has no size"),
        (itself, "contains a list of itself"),
    ] {
        let scene = json!({ "format": 1, "nodes": [list(json!({}))] }).to_string();
        let run = Launch::run("scene.json").args(["--frames", "2"]);
        for launch in [run, Launch::command(["inspect", "scene.json"])] {
            launch
                .file("scene.json", &scene)
                .file("row.toml", row)
                .finish()
                .failed_with(&[fragment]);
        }
    }
}

#[test]
fn an_edited_prefab_shows_in_the_running_list() {
    let scene = launch(json!([list(json!({ "selected": 0 }))])).file("row.toml", ROW);
    let mut game = scene.arg("--watch").start();
    std::fs::write(game.folder().join("row.toml"), ROW.replace("[30, 20]", "[30, 50]")).unwrap();
    game.step_until(2000, |game| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        bounds(game, "#selected")[3] == 50.0
    });
    assert_eq!(bounds(&mut game, "row")[2..], [194.0, 50.0]);
}
