//! Sounds in a scene that is saved and loaded.

use copra_testing::{Launch, Session, json};

use crate::signal::*;

fn save(game: &mut Session, node: &str) {
    game.request(&json!({ "type": "save", "node": node, "file": "saved.toml" }));
}

fn load(game: &mut Session) -> &mut Session {
    game.change_scene("replace", "saved.toml", json!(null)).step(1)
}

/// Saves after `frames`, plays 20 more, loads, and checks that the same 20 are heard again.
#[track_caller]
fn assert_goes_on(launch: Launch, frames: usize) {
    let mut game = launch.start();
    save(game.step(frames as u32), "");
    load(game.step(20)).step(20);
    let mix = Mix::of(game.finish()).left;
    let [first, again] =
        [frames, frames + 21].map(|from| &mix[from * FRAME + SETTLED..(from + 20) * FRAME]);
    assert!(first.iter().any(|sample| sample.abs() > 0.01));
    assert_close(again, first, 2e-4);
}

#[test]
fn a_playing_sound_goes_on_from_where_it_was_with_its_fade() {
    for bus in ["effects", "music"] {
        for (length, keys) in [(RATE, "fade_in = 1"), (1000, "loop = true"), (RATE, "pitch = 0.6")]
        {
            let launch = speaker(&format!(r#"clip = "a.wav", bus = "{bus}", {keys}"#));
            assert_goes_on(launch.file("a.wav", wav(44_100, 1, sine(97, RATE, length))), 25);
        }
    }
}

#[test]
fn music_of_each_format_goes_on_from_where_it_was() {
    let long_mp3 = UNTAGGED_MP3.repeat(8);
    for (content, frames) in
        [(SHORT_OGG, 7), (SHORT_MP3, 22), (SHORT_FLAC, 7), (&long_mp3, 70), (LONG_OGG, 420)]
    {
        let launch = speaker(r#"clip = "a.ogg", bus = "music", loop = true"#);
        assert_goes_on(launch.file("a.ogg", content), frames);
    }
}

#[test]
fn a_finished_sound_stays_finished_through_two_saves_but_plays_in_a_prefab() {
    let mut game = speaker(r#"clip = "a.wav""#).file("a.wav", level(0.5, 2 * FRAME)).start();
    assert_eq!(endings(game.step(5)).len(), 1);
    for _ in 0..2 {
        save(&mut game, "");
        assert_eq!(load(&mut game).count("audio.voices"), 0.0);
        assert_eq!(endings(game.step(5)), []);
    }
    save(&mut game, "speaker");
    assert_eq!(endings(game.spawn("", json!({ "prefab": "saved.toml" })).step(5)).len(), 1);
}

#[test]
fn a_disabled_sound_waits_where_it_was() {
    let mut game = speaker(r#"clip = "a.wav""#).file("a.wav", level(0.5, 30 * FRAME)).start();
    save(game.step(20).set("speaker", "sound.enabled", json!(false)).step(5), "");
    load(&mut game).step(14).events();
    assert_eq!(endings(game.set("speaker", "sound.enabled", json!(true)).step(30)), [(50, true)]);
}

#[test]
fn a_place_past_the_end_of_a_shortened_file_ends_the_sound() {
    for bus in ["effects", "music"] {
        let launch =
            speaker(&format!(r##"clip = "a.wav", bus = "{bus}", "#state" = {{ seconds = 9 }}"##));
        assert_eq!(endings(launch.file("a.wav", level(0.5, RATE)).start().step(3)), [(1, true)]);
    }
}
