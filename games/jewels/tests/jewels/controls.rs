//! Each way to make a swap.

use copra_testing::json;

use crate::{MOVE, SECOND, one_move_from_a_match, play, point, settle, shown};

#[test]
fn a_quick_flick_swaps() {
    let mut game = one_move_from_a_match();
    settle(game.drag(point(MOVE[0]), point(MOVE[1])));
    assert_eq!(shown(&mut game, "moves"), 19);
}

#[test]
fn a_drag_swaps_once() {
    let mut game = one_move_from_a_match();
    game.mouse(point(MOVE[0])).key("mouse_left", true).step(1);
    settle(game.mouse(point(MOVE[1])));
    assert_eq!(shown(&mut game, "moves"), 19);
    game.mouse(point([2, 4])).step(1);
    assert_eq!(game.get("board", "board.phase"), "waiting");
}

#[test]
fn a_second_click_swaps_only_with_a_neighbour() {
    let mut game = one_move_from_a_match();
    game.click(point([4, 1])).click(point(MOVE[0]));
    assert_eq!(game.get("board", "board.phase"), "waiting");
    settle(game.click(point(MOVE[1])));
    assert_eq!(shown(&mut game, "moves"), 19);
}

#[test]
fn keys_and_the_gamepad_swap() {
    for [right, choose, left] in
        [["right", "space", "left"], ["pad_right", "pad_south", "pad_left"]]
    {
        let mut game = one_move_from_a_match();
        settle(game.tap(right).tap(right).tap(right).tap(choose).tap(left));
        assert_eq!(shown(&mut game, "moves"), 19, "with {choose}");
    }
}

#[test]
fn a_held_stick_takes_the_cursor_to_the_edge() {
    let mut game = one_move_from_a_match();
    game.input(json!({"type": "pad", "left_stick": [0.2, 0.9]})).step(3 * SECOND);
    assert_eq!(game.center("cursor"), point([0, 7]));
}

#[test]
fn a_tap_shorter_than_a_frame_moves_the_cursor() {
    let mut game = one_move_from_a_match();
    game.key("right", true).key("right", false).step(1);
    assert_eq!(game.center("cursor"), point([1, 0]));
}

#[test]
fn r_starts_again() {
    let mut game = one_move_from_a_match();
    play(&mut game, MOVE);
    game.tap("r").step(SECOND);
    assert_eq!([shown(&mut game, "moves"), shown(&mut game, "score")], [20, 0]);
}
