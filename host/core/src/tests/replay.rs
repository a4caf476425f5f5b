use std::cell::RefCell;
use std::rc::Rc;

use copra::Result;

use super::Game;
use crate::replay::{Player, RecordingStore};

fn moving_by(x: u32) -> Game {
    let action = format!("{{ type = 'move_by', duration = 1, by = [{x}, 0] }}");
    Game::with_files(&[("a.toml", &format!("nodes = [{{ name = 'it', actions = [{action}] }}]"))])
}

/// What has been recorded, and the file that the player was given.
#[derive(Clone, Default)]
struct Memory(Rc<RefCell<(String, String)>>);

impl RecordingStore for Memory {
    fn append(&mut self, line: &str) -> Result {
        self.0.borrow_mut().0.push_str(line);
        Ok(())
    }

    fn hand_over(&mut self, name: &str, length: u64, ending: &str) -> Result<String> {
        let (recorded, given) = &mut *self.0.borrow_mut();
        *given = format!("{}{ending}", &recorded[..length as usize]);
        Ok(name.to_owned())
    }
}

fn recorded(limit: Option<u64>) -> (Game, Memory) {
    let (game, memory) = (moving_by(100), Memory::default());
    let (store, size) = (Box::new(memory.clone()), game.0.display.fit().pixels);
    game.0.tape.start_recording(store, &game.0.info, size, None, limit).unwrap();
    (game.begin("a.toml").unwrap(), memory)
}

fn player_of(text: &str) -> Player {
    Player::new("run.jsonl".to_owned(), text.as_bytes()).unwrap()
}

/// Three frames of uneven length after the first.
fn recording() -> String {
    let (game, memory) = recorded(None);
    [0.01, 0.25, 0.04].into_iter().for_each(|seconds| game.0.step(seconds));
    game.0.end();
    memory.0.take().0
}

fn replay(game: Game) -> Game {
    game.0.tape.player.replace(Some(player_of(&recording())));
    game.begin("a.toml").unwrap().step(3)
}

#[test]
fn a_replay_takes_its_time_from_the_recording() {
    let game = replay(moving_by(100));
    assert_eq!((game.position("it").x, game.0.failures.count.get()), (30.0, 0));
    assert!(game.0.tape.replay_has_ended());
}

#[test]
fn frames_are_as_far_apart_as_the_recording_or_else_the_flag_or_the_window_says() {
    assert_eq!(replay(moving_by(100)).0.pause_after_frame(Some(2.0)), 0.04);
    let live = moving_by(100).0;
    live.display.window.borrow_mut().frame_rate = 0;
    assert_eq!(live.pause_after_frame(None), 0.0);
    live.display.window.borrow_mut().frame_rate = 4;
    assert_eq!([None, Some(2.0)].map(|fps| live.pause_after_frame(fps)), [0.25, 0.5]);
}

#[test]
fn a_replay_that_differs_names_the_first_frame_that_does() {
    let failure = replay(moving_by(101)).0.failures.last.take();
    assert!(failure.starts_with("run.jsonl:3: ") && failure.contains("frame 1"), "{failure}");
}

#[test]
fn a_players_recording_has_few_states_and_still_goes_into_the_frame_that_killed_it() {
    let (game, memory) = recorded(Some(1_000_000));
    game.step(130);
    let text = memory.0.take().0;
    assert_eq!((text.matches("state").count(), player_of(&text).last_frame()), (3, 131));
}

#[test]
fn a_players_recording_ends_at_its_limit_and_can_still_be_handed_over() {
    let (game, memory) = recorded(Some(1000));
    let game = game.step(500);
    assert!(!game.0.tape.is_recording() && game.0.failures.count.get() == 0);
    assert_eq!(game.0.window.recording.save("pong").unwrap(), "pong-recording");
    let (kept, given) = memory.0.take();
    assert!((1000..1100).contains(&kept.len()), "{}", kept.len());
    assert_eq!(player_of(&given).last_frame(), player_of(&kept).last_frame());
}
