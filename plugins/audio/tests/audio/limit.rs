//! The voice limit. Each clip has a level of its own, so that the sum tells which are playing.

use copra_testing::{Session, json};

use crate::signal::*;

fn limited_to_two() -> Session {
    let file = |launch: copra_testing::Launch, bit: u32| {
        launch.file(&format!("{bit}.wav"), level(bit as f32 / 64.0, RATE))
    };
    [1, 2, 4, 8, 16].into_iter().fold(jukebox(), file).set("audio.voice_limit=2").start()
}

#[test]
fn the_oldest_effect_gives_way_and_never_the_music() {
    let mut game = limited_to_two();
    game.emit("", "play_music", json!({ "clip": "1.wav" })).step(1);
    for clip in ["2.wav", "4.wav", "8.wav", "16.wav"] {
        game.emit("", "play", json!({ "clip": clip })).step(1);
    }
    assert_eq!(game.step(1).count("audio.voices"), 3.0);
    assert_eq!(endings(&mut game), [(4, false), (5, false)]);
    let mix = Mix::of(game.finish());
    for (frame, sum) in (1..).zip([1.0, 3.0, 7.0, 13.0, 25.0]) {
        mix.assert_level(frame..frame + 1, sum / 64.0);
    }
}

#[test]
fn a_looping_effect_gives_way_only_when_there_is_no_other() {
    let mut game = limited_to_two();
    for (bit, looping) in [(1, true), (2, false), (4, true), (8, false)] {
        game.emit("", "play", json!({ "clip": format!("{bit}.wav"), "loop": looping })).step(1);
    }
    game.step(1);
    let mix = Mix::of(game.finish());
    mix.assert_level(3..4, 5.0 / 64.0);
    mix.assert_level(4..5, 12.0 / 64.0);
}

#[test]
fn a_flood_of_effects_leaves_the_newest_and_each_gets_its_event() {
    let mut game = limited_to_two();
    for clip in ["1.wav"; 500].into_iter().chain(["2.wav", "4.wav"]) {
        game.emit("", "play", json!({ "clip": clip }));
    }
    assert_eq!(endings(game.step(3)).len(), 500);
    Mix::of(game.finish()).assert_level(1..3, 6.0 / 64.0);
}

#[test]
fn too_much_music_is_an_error() {
    let mut game = limited_to_two();
    let music = json!({ "clip": "1.wav", "bus": "music" });
    for _ in 0..16 {
        game.emit("", "play", music.clone()).step(1);
    }
    let failure = game.emit("", "play", music).try_request(&json!({ "type": "step", "frames": 1 }));
    assert!(failure.unwrap_err().contains("16 pieces of music are playing already"));
}
