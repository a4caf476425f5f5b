use std::cell::RefCell;
use std::rc::Rc;

use super::Game;
use crate::replay::Player;

fn moving_by(x: u32) -> Game {
    let action = format!("{{ type = 'move_by', duration = 1, by = [{x}, 0] }}");
    Game::with_files(&[("a.toml", &format!("nodes = [{{ name = 'it', actions = [{action}] }}]"))])
}

/// Three frames of uneven length after the first.
fn recording() -> String {
    let (game, text) = (moving_by(100), Rc::new(RefCell::new(String::new())));
    let file = text.clone();
    let write = Box::new(move |line: &str| {
        file.borrow_mut().push_str(line);
        Ok(())
    });
    game.0.tape.start_recording(write, &game.0.info, game.0.display.fit().pixels, None).unwrap();
    game.begin("a.toml").unwrap();
    [0.01, 0.25, 0.04].into_iter().for_each(|seconds| game.0.step(seconds));
    game.0.end();
    text.take()
}

fn replay(game: Game) -> Game {
    let player = Player::new("run.jsonl".to_owned(), recording().as_bytes()).unwrap();
    game.0.tape.player.replace(Some(player));
    game.begin("a.toml").unwrap().step(3)
}

#[test]
fn a_replay_takes_its_time_from_the_recording() {
    let game = replay(moving_by(100));
    assert_eq!((game.position("it").x, game.0.failures.count.get()), (30.0, 0));
    assert!(game.0.tape.replay_has_ended());
}

#[test]
fn a_replay_that_differs_names_the_first_frame_that_does() {
    let failure = replay(moving_by(101)).0.failures.last.take();
    assert!(failure.starts_with("run.jsonl:3: ") && failure.contains("frame 1"), "{failure}");
}
