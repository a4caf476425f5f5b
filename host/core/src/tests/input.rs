use copra::Value;
use copra::records::RawInput;
use copra_abi::Key;
use copra_abi::input::KeyState;
use glam::vec2;

use super::Game;

fn key(key: Key, down: bool) -> RawInput {
    RawInput::Key { key, down, repeat: false }
}

/// Runs a frame with this input, and lists its events as `NAME` or `NAME on NODE`.
fn events_after(game: Game, input: impl IntoIterator<Item = RawInput>) -> Vec<String> {
    game.0.dispatcher.journal.replace(Some(Vec::new()));
    game.0.input.borrow_mut().queue.extend(input);
    let journal = game.step(1).0.dispatcher.journal.take().unwrap();
    let line = |event: &Value| {
        let texts = ["name", "node"].map(|key| event.get(key)?.to::<String>().ok());
        texts.into_iter().flatten().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" on ")
    };
    journal.iter().map(line).collect()
}

#[test]
fn a_tap_within_one_frame_is_both_pressed_and_released() {
    let game = Game::with_nodes("");
    let tap = [true, false].map(|down| key(Key::SPACE, down));
    assert_eq!(events_after(game, tap), ["key_down", "key_up"]);
    let state = || game.0.input.borrow().key(Key::SPACE).0;
    assert_eq!(state(), KeyState::PRESSED.0 | KeyState::RELEASED.0);
    game.step(1);
    assert_eq!(state(), 0);
}

#[test]
fn two_pads_act_as_one() {
    let game = Game::with_nodes("");
    let south = |pad, down| RawInput::PadKey { pad, key: Key::PAD_SOUTH, down };
    let (rest, half, up) = (vec2(0.0, 0.0), vec2(0.5, 0.0), vec2(0.0, 1.0));
    let lean =
        |pad, left_stick| RawInput::PadAxes { pad, left_stick, right_stick: rest, triggers: rest };
    let stick = || game.0.input.borrow().axis(copra_abi::input::Axis::LEFT_STICK);
    let both = [south(1, true), south(2, true), lean(1, up), lean(2, half)];
    assert_eq!(events_after(game, both), ["key_down"]);
    assert_eq!(stick(), up);
    assert!(events_after(game, [RawInput::PadRemoved { pad: 1 }]).is_empty());
    assert_eq!(stick(), half);
    assert_eq!(events_after(game, [south(2, false)]), ["key_up"]);
}

#[test]
fn losing_the_focus_releases_what_is_held() {
    let game = Game::with_nodes("");
    events_after(game, [key(Key::SPACE, true)]);
    assert_eq!(events_after(game, [RawInput::Focus { focused: false }]).last().unwrap(), "key_up");
    assert!(!game.0.input.borrow().key(Key::SPACE).contains(KeyState::DOWN));
}

#[test]
fn a_press_goes_down_through_the_nodes_until_one_swallows_it() {
    let node = |name, swallow| {
        format!("{{ name = '{name}', size = [10, 10], interactive = true, swallow = {swallow} }}")
    };
    let nodes = [node("bottom", true), node("middle", true), node("top", false)];
    let game = Game::with_nodes(&nodes.join(","));
    events_after(game, [RawInput::Mouse { position: vec2(5.0, 5.0) }]);
    let events = events_after(game, [key(Key::MOUSE_LEFT, true)]);
    assert_eq!(events, ["pointer_down on top", "pointer_down on middle"]);
}
