use copra_testing::{Session, Value, json};

use crate::{bounds, button, heard, node, start, with};

/// A view over x 100 to 300 and y 100 to 200, with a column of items.
fn view(properties: Value, items: Vec<Value>) -> Value {
    let list = with(node("list", "menu", json!({ "spacing": 0 })), json!({ "children": items }));
    let place = json!({ "position": [100, 100], "size": [200, 100], "children": [list] });
    with(node("view", "scroll_view", properties), place)
}

/// Twenty buttons, 800 tall in all.
fn buttons() -> Vec<Value> {
    (0..20).map(|index| button(&format!("b{index}"), [0, 0], json!({}))).collect()
}

fn offset(game: &mut Session) -> f64 {
    game.get("view", "scroll_view.offset")[1].as_f64().unwrap()
}

/// Presses at a point and moves by `step` in each of five frames, without letting go.
fn drag(game: &mut Session, [x, y]: [f64; 2], step: [f64; 2]) -> &mut Session {
    game.mouse([x, y]).key("mouse_left", true).step(1);
    for frame in (1..=5).map(f64::from) {
        game.mouse([x + frame * step[0], y + frame * step[1]]).step(1);
    }
    game
}

#[test]
fn content_is_clipped_for_the_eye_and_for_the_pointer() {
    let mut game = start(json!([view(json!({ "bars": false }), buttons())]));
    assert_eq!(game.screenshot().bounds(|color| color[2] > 44), Some([150, 100, 100, 100]));
    game.click([200.0, 90.0]).click([200.0, 110.0]);
    assert_eq!(heard(&mut game, "clicked"), ["b2"]);
}

#[test]
fn the_wheel_scrolls_as_far_as_the_ends_and_the_bar_follows() {
    let mut game = start(json!([view(json!({}), buttons())]));
    game.mouse([200.0, 150.0]);
    for (lines, wanted) in [(-2, 80.0), (5, 0.0), (-99, 700.0)] {
        assert_eq!(
            offset(game.input(json!({ "type": "wheel", "by": [0, lines] })).step(1)),
            wanted
        );
    }
    assert_eq!(bounds(&mut game, "b19")[1], 100.0);
    assert_eq!(bounds(&mut game, "#bar_y"), [296.0, 100.0, 4.0, 16.0]);
}

#[test]
fn a_drag_on_a_button_scrolls_and_does_not_click_but_a_tremble_does() {
    let mut game = start(json!([view(json!({ "inertia": 0 }), buttons())]));
    drag(&mut game, [200.0, 130.0], [0.0, 10.0]).key("mouse_left", false).step(10);
    assert_eq!(offset(&mut game), 50.0);
    assert!(heard(&mut game, "clicked").is_empty());
    drag(&mut game, [200.0, 150.0], [0.0, 1.0]).key("mouse_left", false).step(1);
    assert_eq!(offset(&mut game), 50.0);
    assert_eq!(heard(&mut game, "clicked"), ["b2"]);
}

#[test]
fn a_flick_glides_to_a_stop_and_a_drag_that_rests_first_does_not() {
    let mut game = start(json!([view(json!({}), buttons())]));
    drag(&mut game, [110.0, 110.0], [0.0, 10.0]).step(30).key("mouse_left", false).step(30);
    assert_eq!(offset(&mut game), 50.0);
    drag(&mut game, [110.0, 110.0], [0.0, 10.0]).key("mouse_left", false);
    let [first, second, last, later] = [10, 10, 200, 10].map(|frames| offset(game.step(frames)));
    assert!(first - 100.0 > second - first && second > first, "{first} {second}");
    assert!(last > 200.0 && last == later, "{last} {later}");
}

#[test]
fn a_finger_that_lifts_in_the_frame_in_which_it_moves_or_lands_still_scrolls_or_catches() {
    let touch = |y: f64, down: bool| json!({ "type": "touch", "pointer": 1, "position": [200.0, y], "down": down });
    let mut game = start(json!([view(json!({}), buttons())]));
    game.input(touch(110.0, true)).step(1).input(touch(170.0, false)).step(1);
    assert!(offset(&mut game) >= 60.0 && heard(&mut game, "clicked").is_empty());
    drag(&mut game, [110.0, 110.0], [0.0, 10.0]).key("mouse_left", false).step(2);
    let caught = offset(game.input(touch(150.0, true)).input(touch(150.0, false)).step(1));
    assert_eq!(offset(game.step(30)), caught);
}

#[test]
fn a_swipe_that_ends_in_one_frame_on_the_button_where_it_began_does_not_click() {
    let touch = |y: f64, down: bool| json!({ "type": "touch", "pointer": 1, "position": [200.0, y], "down": down });
    let mut game = start(json!([view(json!({}), buttons())]));
    game.input(touch(125.0, true)).step(1).input(touch(150.0, false)).step(1);
    assert!(offset(&mut game) >= 25.0);
    assert_eq!(heard(&mut game, "clicked"), [""; 0]);
}

#[test]
fn a_press_catches_a_glide_without_clicking() {
    let mut game = start(json!([view(json!({}), buttons())]));
    drag(&mut game, [110.0, 110.0], [0.0, 15.0]).key("mouse_left", false).step(3);
    let caught = offset(game.click([200.0, 150.0]));
    assert_eq!(offset(game.step(20)), caught);
    assert!(heard(&mut game, "clicked").is_empty());
}

#[test]
fn a_slider_inside_keeps_its_drag() {
    let mut items = buttons();
    items[0] = with(node("s", "slider", json!({})), json!({ "size": [120, 20] }));
    let mut game = start(json!([view(json!({}), items)]));
    drag(&mut game, [150.0, 190.0], [10.0, 12.0]);
    assert_eq!((offset(&mut game), game.number("s", "slider.value")), (0.0, 0.5));
}

#[test]
fn nested_views_each_take_the_drags_along_their_own_axis() {
    let strip = node(
        "strip",
        "scroll_view",
        json!({ "horizontal": true, "vertical": false, "inertia": 0 }),
    );
    let mut items = buttons();
    items[0] = with(strip, json!({ "size": [200, 90], "children": [{ "size": [900, 90] }] }));
    let mut game = start(json!([view(json!({ "inertia": 0 }), items)]));
    drag(&mut game, [250.0, 130.0], [-10.0, 3.0]).key("mouse_left", false).step(1);
    drag(&mut game, [250.0, 130.0], [-3.0, 12.0]).key("mouse_left", false).step(1);
    assert_eq!(game.get("strip", "scroll_view.offset")[0].as_f64(), Some(50.0));
    assert_eq!(offset(&mut game), 60.0);
}

#[test]
fn the_focus_is_scrolled_into_view_and_leaves_only_at_the_end() {
    let mut game = start(json!([view(json!({}), buttons()), button("back", [200, 70], json!({}))]));
    for index in 0..20 {
        let [_, y, _, height] = bounds(game.tap("down"), &format!("b{index}"));
        assert!(y >= 100.0 && y + height <= 200.0, "b{index} is at {y}");
    }
    assert_eq!(heard(game.tap("down").tap("enter"), "clicked"), ["back"]);
    assert_eq!(offset(game.set("b0", "button.focused", json!(true)).step(1)), 0.0);
}

#[test]
fn page_keys_and_the_right_stick_scroll_a_view_without_controls() {
    let mut game = start(json!([view(json!({}), vec![json!({ "size": [50, 2000] })])]));
    assert_eq!(offset(game.tap("page_down").tap("page_down").tap("page_up")), 90.0);
    game.input(json!({ "type": "pad", "right_stick": [0, -1] })).step(6);
    assert_eq!(offset(&mut game).round(), 160.0);
}

#[test]
fn rows_that_are_out_of_sight_are_not_drawn_and_all_others_are() {
    let list = |rows: usize| {
        let row = |row| {
            button(&format!("b{row}"), [0, 0], json!({ "text": format!("Row {}", row % 10) }))
        };
        start(json!([view(json!({ "bars": false }), (0..rows).map(row).collect())]))
    };
    let (mut long, mut short) = (list(600), list(20));
    for (far, near) in [(0, 0), (8010, 10), (8035, 35), (8070, 70), (400, 0)] {
        let [got, wanted] = [(&mut long, far), (&mut short, near)].map(|(game, offset)| {
            game.set("view", "scroll_view.offset", json!([0, offset])).step(1).screenshot()
        });
        assert!(got.count(|color| color[0] > 200) > 100);
        assert_eq!(got.differences(&wanted, 8), 0, "at {far}");
        assert!(long.count("draw_calls") <= 16.0, "{} at {far}", long.count("draw_calls"));
    }
}

#[test]
fn what_reaches_into_view_from_a_hidden_row_is_drawn() {
    let mut game = start(json!([view(json!({ "bars": false }), buttons())]));
    let label = json!({ "type": "label", "text": "H", "shadow_color": [255, 0, 0] });
    let red = |game: &mut Session| game.step(1).screenshot().count(|color| color == [255, 0, 0]);
    game.spawn("b10", json!({ "name": "far", "components": [label] }));
    assert_eq!(red(game.set("far", "label.shadow_offset", json!([0, 1]))), 0);
    assert!(red(game.set("far", "label.shadow_offset", json!([0, 390]))) > 20);
}

#[test]
fn a_bars_thumb_is_dragged_and_a_click_on_its_track_pages() {
    let mut game = start(json!([view(json!({}), buttons())]));
    assert_eq!(offset(game.drag([295.0, 190.0], [250.0, 148.0]).step(10)), 350.0);
    assert_eq!(offset(game.click([298.0, 105.0])), 440.0);
    assert_eq!(offset(game.click([298.0, 195.0]).click([298.0, 195.0])), 260.0);
    let [x, y] = game.center("#bar_y");
    for (y, down) in [(y, true), (-50.0, true), (-50.0, false)] {
        game.input(json!({ "type": "touch", "pointer": 1, "position": [x, y], "down": down }))
            .step(1);
    }
    assert_eq!(offset(&mut game), 700.0);
    game.set("view", "scroll_view.disabled", json!(true)).step(1);
    assert_eq!(
        offset(game.click([298.0, 195.0]).tap("page_up").drag([110.0, 190.0], [110.0, 110.0])),
        700.0
    );
}

#[test]
fn bars_take_looks() {
    let (thumb, track) = (json!({ "color": "#ff0000" }), json!({ "color": "#00ff00" }));
    let looks = json!({ "bar_width": 12, "bar_look": thumb, "track_look": track });
    let picture = start(json!([view(looks, buttons())])).screenshot();
    picture.assert_at(294, 192, [255, 0, 0]);
    picture.assert_at(294, 150, [0, 255, 0]);
}

#[test]
fn only_a_view_that_bounces_goes_past_its_end_and_it_comes_back() {
    let top = |game: &mut Session| bounds(game, "b0")[1] + 40.0;
    for bounce in [false, true] {
        let mut game = start(json!([view(json!({ "bounce": bounce }), buttons())]));
        let pulled = 200.0 - top(drag(&mut game, [110.0, 190.0], [0.0, -20.0]).step(30));
        assert_eq!((pulled, offset(&mut game)), (if bounce { 25.0 } else { 0.0 }, 0.0));
        assert_eq!(top(game.key("mouse_left", false).step(60)), 200.0);

        game.set("view", "scroll_view.offset", json!([0, 150])).step(1);
        drag(&mut game, [110.0, 190.0], [0.0, -20.0]).key("mouse_left", false);
        let lowest = (0..90).map(|_| top(game.step(1))).fold(f64::MAX, f64::min);
        assert_eq!((lowest < 190.0, top(&mut game)), (bounce, 200.0), "{lowest}");
    }
}
