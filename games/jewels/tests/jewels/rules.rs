//! Matches, cascades, shuffles, hints and the end.

use copra_testing::{Session, Value, json};

use crate::{
    ALMOST_A_ROW, Cell, KINDS, MOVE, SECOND, events, launch, one_move_from_a_match, play,
    rows_with, shown, start_with,
};

fn play_the_hint(game: &mut Session) {
    let hint = game.get("board", "board.hint");
    let cell =
        |end: usize| -> Cell { [0, 1].map(|axis| hint[end][axis].as_u64().unwrap() as usize) };
    play(game, [cell(0), cell(1)]);
}

fn census(rows: &Value) -> [usize; 6] {
    KINDS.map(|kind| rows.to_string().matches(kind).count())
}

#[test]
fn a_swap_that_matches_nothing_goes_back_and_is_free() {
    let mut game = one_move_from_a_match();
    game.events();
    play(&mut game, [[5, 5], [5, 6]]);
    assert_eq!(events(&mut game, "settled").len(), 1);
    assert_eq!(game.get("board", "board.kinds"), rows_with(&ALMOST_A_ROW));
    assert_eq!([shown(&mut game, "moves"), shown(&mut game, "score")], [20, 0]);
}

#[test]
fn jewels_that_fall_into_line_score_double() {
    let mut rows = rows_with(&ALMOST_A_ROW);
    // The swap puts a citrine in the fourth column, and these two fall in beside it.
    for x in [1, 2] {
        rows[1][x] = json!("citrine");
    }
    rows[1][0] = json!("emerald");
    let mut game = start_with(launch(), rows);
    play(&mut game, MOVE);
    let pops = events(&mut game, "popped");
    assert_eq!([&pops[0]["jewels"], &pops[0]["combo"], &pops[1]["combo"]], [3, 1, 2]);
    let jewels = pops.iter().map(|pop| pop["jewels"].as_u64().unwrap() as u32);
    let points: u32 = jewels.zip(1..).map(|(jewels, combo)| 10 * jewels * combo).sum();
    assert_eq!(shown(&mut game, "score"), points);
}

#[test]
fn a_board_with_no_move_is_shuffled_into_one_that_has() {
    let mut game = start_with(launch(), rows_with(&[]));
    assert_eq!(events(&mut game, "shuffled").len(), 1);
    assert_eq!(census(&game.get("board", "board.kinds")), census(&rows_with(&[])));
    assert_eq!(shown(&mut game, "score"), 0);
    play_the_hint(&mut game);
    assert_eq!(shown(&mut game, "moves"), 19);
}

#[test]
fn two_jewels_stir_after_five_idle_seconds() {
    let mut game = one_move_from_a_match();
    let still = game.step(4 * SECOND).count("actions");
    assert_eq!(game.step(SECOND + 4).count("actions"), still + 2.0);
    assert_eq!(game.get("board", "board.hint"), json!([MOVE[1], MOVE[0]]));
}

#[test]
fn twenty_moves_end_the_round_and_its_score_is_kept() {
    let mut game = start_with(launch().set("storage.folder=saved"), rows_with(&ALMOST_A_ROW));
    for _ in 0..20 {
        assert!(!game.has("game_over"));
        play_the_hint(&mut game);
    }
    let score = shown(game.step(SECOND), "total");
    assert!(score >= 20 * 30);
    assert_eq!(game.get("verdict", "label.text"), "A new best!");

    game.tap("enter").step(SECOND);
    assert!(!game.has("game_over"));
    assert_eq!(["moves", "score", "best"].map(|label| shown(&mut game, label)), [20, 0, score]);

    let saved = std::fs::read(game.folder().join("saved/storage.json")).unwrap();
    let mut later = launch().file("saved/storage.json", saved).set("storage.folder=saved").start();
    assert_eq!(shown(later.step(1), "best"), score);
}
