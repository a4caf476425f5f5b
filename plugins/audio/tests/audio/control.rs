//! Playing and steering sounds from code. An event sent after frame n takes effect at frame n + 1.

use std::f32::consts::FRAC_1_SQRT_2;

use copra_testing::{Session, Value, assert_near, json};

use crate::signal::*;

/// Starts a long clip of level 0.5 at frame 1.
fn playing(bus: &str) -> Session {
    let mut game = jukebox().file("a.wav", level(0.5, 3 * RATE)).start();
    game.emit("", "play", json!({ "clip": "a.wav", "bus": bus })).step(2);
    game
}

#[test]
fn the_manuals_example_plays_music_and_an_effect() {
    let launch = jukebox().file("theme.ogg", SHORT_OGG).file("shot.wav", level(0.25, RATE));
    let mut game = launch.start();
    game.key("space", true).step(5).key("space", false).step(20).tap("m").step(60);
    assert_eq!(game.game()["music_volume"], 0.5);
    let mix = Mix::of(game.finish());
    mix.assert_levels(1..6, [0.5 * FRAC_1_SQRT_2, 0.0]);
    mix.assert_level(21..26, 0.0);
    let halved: Vec<_> = tone(RATE, RATE).iter().map(|sample| sample / 2.0).collect();
    assert_close(&mix.left[26 * FRAME..][..RATE], &halved, 0.02);
}

#[test]
fn effects_overlap_and_start_exactly_on_their_frames() {
    let mut game = jukebox().file("a.wav", level(0.25, 4 * FRAME)).start();
    for _ in 0..2 {
        game.emit("", "play", json!({ "clip": "a.wav" })).step(2);
    }
    assert_eq!(game.step(4).game()["completed"], 2);
    assert_eq!(endings(&mut game), [(5, true), (7, true)]);
    let wanted = [0.0, 0.25, 0.25, 0.5, 0.5, 0.25, 0.25, 0.0].map(|level| [level; FRAME]);
    assert_close(&Mix::of(game.finish()).left, wanted.as_flattened(), 0.0);
}

#[test]
fn volume_pan_and_stop_take_effect_without_a_click() {
    for bus in ["effects", "music"] {
        let mut game = playing(bus);
        game.emit("", "volume", json!(0.5)).step(2).emit("", "pan", json!(7)).step(2);
        game.emit("", "pan", json!(-0.5)).step(2).emit("", "stop", Value::Null).step(3);
        assert_eq!(game.game()["state"], "finished");
        game.emit("", "resume", Value::Null).emit("", "stop", Value::Null).step(2);
        assert_eq!(endings(&mut game), [(9, false)]);
        let mix = Mix::of(game.finish());
        mix.assert_level(1..3, 0.5);
        mix.assert_level(3..5, 0.25);
        mix.assert_levels(5..7, [0.0, 0.5 * FRAC_1_SQRT_2]);
        mix.assert_levels(7..9, [0.25 * 1.5_f32.sqrt(), 0.25 * FRAC_1_SQRT_2]);
        mix.assert_level(9..13, 0.0);
        assert_close(&mix.left[FRAME + 1..], &mix.left[FRAME..mix.left.len() - 1], 0.002);
    }
}

#[test]
fn pitch_changes_the_frequency_and_the_length() {
    for bus in ["effects", "music"] {
        let mut game = jukebox().file("a.wav", wav(22_050, 1, tone(22_050, 33_075))).start();
        game.emit("", "play", json!({ "clip": "a.wav", "pitch": 0.5, "bus": bus })).step(60);
        game.emit("", "pitch", json!(2)).step(40);
        assert_eq!(endings(&mut game), [(91, true)]);
        let mix = Mix::of(game.finish());
        assert_near(frequency(&mix.left[FRAME..61 * FRAME]), 220.0, 1.5);
        assert_near(frequency(&mix.left[61 * FRAME..91 * FRAME]), 880.0, 2.5);
    }
}

#[test]
fn a_paused_sound_is_silent_and_loses_nothing() {
    for bus in ["effects", "music"] {
        let mut game = jukebox().file("a.wav", wav(44_100, 1, ramp(10 * FRAME))).start();
        game.emit("", "play", json!({ "clip": "a.wav", "bus": bus })).step(2);
        assert_eq!(game.emit("", "pause", Value::Null).step(20).game()["state"], "paused");
        assert_eq!(game.emit("", "resume", Value::Null).step(2).game()["state"], "playing");
        assert_eq!(endings(game.step(10)), [(31, true)]);
        let mix = Mix::of(game.finish());
        mix.assert_level(3..23, 0.0);
        assert_near(mix.left[24 * FRAME], ramp(RATE)[3 * FRAME], SETTLED as f64 / 32_768.0);
    }
}

#[test]
fn fades_are_straight_lines_and_fading_out_ends_the_sound() {
    let mut game = playing("effects");
    game.emit("", "volume", json!(0)).emit("", "fade_to", json!(0.5)).step(70);
    game.emit("", "fade_out", json!(0.5)).step(40);
    assert_eq!(endings(&mut game), [(103, false)]);
    let mix = Mix::of(game.finish());
    let rise: Vec<_> = (0..RATE).map(|n| 0.25 * n as f32 / RATE as f32).collect();
    assert_close(&mix.left[3 * FRAME..63 * FRAME], &rise, 1e-4);
    mix.assert_level(63..73, 0.25);
    let fall: Vec<_> = rise.iter().rev().step_by(2).copied().collect();
    assert_close(&mix.left[73 * FRAME..103 * FRAME], &fall, 1e-4);
    mix.assert_level(103..112, 0.0);
}

#[test]
fn music_and_effects_have_their_own_volume_pause_and_stop() {
    let launch = jukebox().file("left.wav", wav(44_100, 2, [0.5, 0.0]));
    let mut game = launch.file("right.wav", wav(44_100, 2, [0.0, 0.5])).start();
    game.emit("", "play_music", json!({ "clip": "left.wav" }));
    game.emit("", "play", json!({ "clip": "right.wav", "loop": true, "volume": 0.5 })).step(2);
    game.emit("", "music_volume", json!(0.25)).step(2);
    game.emit("", "effects_volume", json!(0.75)).step(2);
    assert_eq!(game.emit("", "pause_effects", json!(true)).step(2).game()["state"], "paused");
    game.emit("", "pause_effects", json!(false)).step(2);
    game.emit("", "stop_effects", Value::Null).step(3);
    let mix = Mix::of(game.finish());
    mix.assert_levels(1..3, [0.5, 0.25]);
    mix.assert_levels(3..5, [0.125, 0.25]);
    mix.assert_levels(5..7, [0.125, 0.1875]);
    mix.assert_levels(7..9, [0.125, 0.0]);
    mix.assert_levels(9..11, [0.125, 0.1875]);
    mix.assert_levels(11..13, [0.125, 0.0]);
}

#[test]
fn new_music_cross_fades_and_the_same_music_plays_on() {
    let mut game = jukebox().file("a.wav", level(0.5, 99)).file("b.wav", level(-0.5, 99)).start();
    let mut switch = |clip: &str, fade_in: f32, frames: u32| {
        let music = json!({ "clip": clip, "fade_in": fade_in });
        game.emit("", "play_music", music).step(frames).game()["voice"].take()
    };
    assert_eq!(switch("a.wav", 0.0, 2), switch("a.wav", 1.0, 2));
    switch("b.wav", 1.0, 70);
    assert_eq!(endings(&mut game), [(65, false)]);
    let mix = Mix::of(game.finish());
    mix.assert_level(1..5, 0.5);
    let across: Vec<_> = (0..RATE).map(|n| 0.5 - n as f32 / RATE as f32).collect();
    assert_close(&mix.left[5 * FRAME..65 * FRAME], &across, 1e-4);
    mix.assert_level(65..74, -0.5);
}

#[test]
fn a_sound_from_code_outlives_its_scene_and_ignores_the_time_scale() {
    let launch = jukebox().file("a.wav", level(0.5, 10 * FRAME)).file("next.toml", "format = 1");
    let mut game = launch.start();
    game.emit("", "play", json!({ "clip": "a.wav" })).emit("", "time_scale", json!(0.25)).step(1);
    game.change_scene("replace", "next.toml", Value::Null).step(15);
    assert_eq!(endings(&mut game), [(11, true)]);
    assert_eq!(game.count("audio.decoded_bytes"), 0.0);
    Mix::of(game.finish()).assert_level(1..11, 0.5);
}

#[test]
fn an_effect_stays_decoded_for_the_rest_of_its_scene() {
    let mut game = jukebox().file("a.wav", level(0.5, 100)).start();
    game.emit("", "play", json!({ "clip": "a.wav" })).step(5);
    std::fs::remove_file(game.folder().join("a.wav")).unwrap();
    assert_eq!(game.emit("", "play", json!({ "clip": "a.wav" })).step(5).game()["completed"], 2);
}

#[test]
fn a_components_voice_can_be_steered_from_code() {
    let mut game = jukebox().file("a.wav", level(0.5, RATE)).start();
    let sound = json!({ "type": "sound", "clip": "a.wav" });
    game.spawn("", json!({ "name": "radio", "components": [sound] })).step(1);
    game.emit("radio", "choose", Value::Null).emit("", "volume", json!(0.5)).step(3);
    Mix::of(game.finish()).assert_level(2..4, 0.25);
}
