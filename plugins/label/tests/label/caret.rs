use copra_testing::{Session, assert_near, json};

use crate::bitmap::with_boxes;
use crate::{ask, demo, queried, size};

/// Clicks at a point of the line's own space, and gives the index and the caret's lower left.
fn click(game: &mut Session, [x, y]: [f64; 2]) -> (u64, [f64; 2]) {
    game.click([100.0 + x, 100.0 + y]);
    (game.game()["index"].as_u64().unwrap(), game.position("caret"))
}

/// The indices that clicks find from left to right, each once.
fn sweep(game: &mut Session, text: &str) -> Vec<u64> {
    let width = size(game.set("line", "label.text", json!(text)), "line")[0];
    let mut found: Vec<_> =
        (0..=width as u32 / 2).map(|x| click(game, [(x * 2).into(), 5.0])).collect();
    found.dedup();
    assert!(found.is_sorted_by(|a, b| a.1[0] < b.1[0]), "{found:?}");
    assert_near(found[0].1[0], 0.0, 0.01);
    assert_near(found[found.len() - 1].1[0], width, 0.01);
    found.into_iter().map(|(index, _)| index).collect()
}

#[test]
fn a_click_finds_the_nearest_place_on_the_nearest_line() {
    let mut game = with_boxes(demo()).start();
    game.set("line", "label.text", json!("AB\n\n日本日")).set(
        "line",
        "label.font",
        json!("boxes.fnt"),
    );
    assert_eq!(click(&mut game, [14.0, 40.0]), (1, [10.0, 32.0]));
    assert_eq!(click(&mut game, [300.0, 300.0]), (2, [20.0, 32.0]));
    assert_eq!(click(&mut game, [25.0, 20.0]), (3, [0.0, 16.0]));
    assert_eq!(click(&mut game, [16.0, -50.0]), (10, [20.0, 0.0]));
    assert_eq!(size(&mut game, "caret"), [1.0, 16.0]);
    // The index is now past the end.
    game.set("line", "label.text", json!("A")).step(1);
    assert_eq!(game.position("caret"), [10.0, 0.0]);
    game.set("line", "label.text", json!(""));
    assert_eq!(click(&mut game, [5.0, 5.0]), (0, [0.0, 0.0]));
}

#[test]
fn a_caret_stands_inside_ligatures_but_not_before_accents_and_follows_the_direction() {
    let mut game = demo().start();
    assert_eq!(sweep(&mut game, "fit "), [0, 1, 2, 3, 4]);
    assert_eq!(sweep(&mut game, "x\u{301}é"), [0, 3, 5]);
    assert_eq!(sweep(&mut game, "שלם"), [6, 4, 2, 0]);
}

fn rects(game: &mut Session, range: [usize; 2]) -> Vec<[f64; 4]> {
    let rects = ask(game, "selection", json!(range));
    rects
        .as_array()
        .unwrap()
        .iter()
        .map(|it| [0, 1, 2, 3].map(|at| it[at].as_f64().unwrap()))
        .collect()
}

#[test]
fn a_selection_covers_each_wrapped_line_and_shows_line_breaks() {
    let keys = r#"font = 'boxes.fnt', text = "AB BB\n\nB\n", wrap_width = 30"#;
    let mut game = with_boxes(queried(keys)).start();
    let lines = ask(&mut game, "lines", json!(null));
    let ranges: Vec<_> =
        lines.as_array().unwrap().iter().map(|it| json!([it["start"], it["end"]])).collect();
    assert_eq!(json!(ranges), json!([[0, 2], [3, 5], [6, 6], [7, 8], [9, 9]]));
    assert_eq!(lines[1]["rect"], json!([0.0, 48.0, 20.0, 16.0]));
    let wanted = [
        [10.0, 64.0, 14.0, 16.0],
        [0.0, 48.0, 24.0, 16.0],
        [0.0, 32.0, 4.0, 16.0],
        [0.0, 16.0, 10.0, 16.0],
    ];
    assert_eq!(rects(&mut game, [1, 8]), wanted);
    assert_eq!(rects(&mut game, [8, 1]), wanted);
    assert!(rects(&mut game, [4, 4]).is_empty() && rects(&mut game, [50, 60]).is_empty());
    assert_eq!(ask(&mut game, "caret", json!(9)), json!([0.0, 0.0, 0.0, 16.0]));
}

#[test]
fn a_selection_across_a_change_of_direction_is_in_pieces() {
    let mut game = queried(r#"text = "abאבג\nאב""#).start();
    // It has the b and the first Hebrew letter, which stands furthest right.
    let [latin, hebrew] = rects(&mut game, [1, 4])[..] else { panic!("there must be two") };
    assert!(latin[0] + latin[2] < hebrew[0] - 10.0);
    assert_near(hebrew[0] + hebrew[2], size(&mut game, "label")[0], 0.01);
    assert_eq!(rects(&mut game, [0, 8]).len(), 1);
    let lines = ask(&mut game, "lines", json!(null));
    assert_eq!([&lines[0]["right_to_left"], &lines[1]["right_to_left"]], [false, true]);
}
