use copra_testing::{Session, assert_near, json};

use crate::bitmap::with_boxes;
use crate::{demo, size};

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
