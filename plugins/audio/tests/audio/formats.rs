//! Reading, streaming and refusing files.

use std::f32::consts::FRAC_1_SQRT_2;
use std::fs;

use copra_testing::{Finished, Launch, assert_near, json};

use crate::signal::*;

pub fn inspect(name: &str, content: &[u8]) -> Finished {
    Launch::command(["inspect", name, "--json"]).file(name, content).finish()
}

pub fn duration(name: &str, content: &[u8]) -> f64 {
    inspect(name, content).succeeded().json()["duration"].as_f64().unwrap()
}

#[test]
fn inspect_gives_the_facts_of_each_format_whatever_its_extension() {
    let short_wav = wav(44_100, 1, tone(RATE, 11_025));
    for (name, content) in [
        ("a.WAV", &short_wav[..]),
        ("a.ogg", SHORT_OGG),
        ("a.mp3", SHORT_MP3),
        ("a.flac", SHORT_FLAC),
        ("ogg.mp3", SHORT_OGG),
        ("mp3.wav", SHORT_MP3),
    ] {
        let facts = inspect(name, content).succeeded().json();
        let wanted = json!({
            "kind": "audio", "channels": 1, "sample_rate": 44_100, "duration": 0.25, "streamed": false
        });
        assert_eq!(facts, wanted, "{name}");
    }
    assert_eq!(duration("long.ogg", LONG_OGG), 12.0);
}

#[test]
fn compressed_loops_keep_their_phase_and_stream_as_they_decode() {
    for (content, tolerance) in [(SHORT_FLAC, 1e-4), (SHORT_OGG, 0.04), (SHORT_MP3, 0.06)] {
        let [decoded, streamed] = ["effects", "music"].map(|bus| {
            let launch = speaker(&format!(r#"clip = "a.ogg", loop = true, bus = "{bus}""#));
            Mix::of(launch.file("a.ogg", content).frames(60)).left
        });
        assert_close(&decoded, &tone(RATE, RATE), tolerance);
        assert_close(&streamed, &decoded, 0.0);
    }
}

#[test]
fn streamed_music_is_the_same_in_every_run() {
    let [first, second] = [(); 2].map(|()| {
        let launch = speaker(r#"clip = "a.ogg", loop = true, bus = "music", pitch = 7.3"#);
        let run = launch.file("a.ogg", LONG_OGG).args(["--fps", "1"]).frames(4).succeeded();
        (fs::read(run.folder.path().join("out.wav")).unwrap(), Mix::of(run))
    });
    assert!(first.0 == second.0);
    assert_near(frequency(&first.1.left), 440.0 * 7.3, 2.0);
}

#[test]
fn a_long_clip_is_streamed_even_as_a_preloaded_effect() {
    let scene = format!("preload = [\"long.ogg\"]\n{}", scene(r#"clip = "long.ogg""#));
    let launch = Launch::scene(&scene).file("long.ogg", LONG_OGG).args(["--audio-out", "out.wav"]);
    let mut game = launch.args(["--fps", "2"]).start();
    assert_eq!(game.step(1).count("audio.decoded_bytes"), 0.0);
    assert_eq!(endings(game.step(25)), [(24, true)]);
    assert_near(frequency(&Mix::of(game.finish()).left[11 * RATE..12 * RATE]), 440.0, 2.0);
}

#[test]
fn a_game_can_load_a_clip_to_learn_its_length() {
    let mut game = jukebox().file("a.ogg", SHORT_OGG).start();
    assert_eq!(game.emit("", "measure", json!("a.ogg")).step(1).game()["duration"], 0.25);
}

#[test]
fn files_with_no_reliable_length_are_read_whole() {
    let one = duration("a.mp3", UNTAGGED_MP3);
    assert_near(one, 0.28, 0.03);
    assert_near(duration("a.mp3", &UNTAGGED_MP3.repeat(20)), 20.0 * one, 1e-6);
    assert_eq!(duration("chain.ogg", &SHORT_OGG.repeat(2)), 0.5);
    let mut piped = level(0.5, 11_025);
    piped[4..8].fill(0xff);
    piped[40..44].fill(0xff);
    assert_eq!(duration("piped.wav", &piped), 0.25);
}

#[test]
fn surround_sound_is_mixed_down() {
    let file = wav(44_100, 6, [0.25, 0.125, 0.25, 0.5, 0.0, 0.25]);
    let mix = Mix::of(speaker(r#"clip = "a.wav", loop = true"#).file("a.wav", file).frames(1));
    mix.assert_levels(0..1, [0.25 + 0.25 * FRAC_1_SQRT_2, 0.125 + 0.5 * FRAC_1_SQRT_2]);
}

#[test]
fn broken_files_are_refused_by_name() {
    let whole = level(0.5, RATE);
    let mut no_rate = whole.clone();
    no_rate[24..28].fill(0);
    let mut crowded = whole.clone();
    crowded[22..24].fill(0xff);
    let half = |file: &[u8]| file[..file.len() / 2].to_vec();
    for (name, content, cause) in [
        ("empty.ogg", Vec::new(), "empty"),
        ("page.mp3", b"<html>404 Not Found</html>".to_vec(), "not a WAV"),
        ("silent.wav", level(0.0, 0), "no samples"),
        ("no-rate.wav", no_rate, "sample rate is 0 Hz"),
        ("crowded.wav", crowded, "damaged"),
        ("header.wav", whole[..30].to_vec(), "cut short"),
        ("half.wav", half(&whole), "cut short"),
        ("half.mp3", half(SHORT_MP3), "cut short"),
        ("half.flac", half(SHORT_FLAC), "cut short"),
        ("most.ogg", LONG_OGG[..LONG_OGG.len() - 100].to_vec(), "cut short"),
    ] {
        inspect(name, &content).failed_with(&[name, cause]);
    }
}

#[test]
fn music_that_breaks_off_is_one_warning_and_an_event() {
    let launch = Launch::scene(&scene(r#"clip = "a.wav", bus = "music", loop = true"#));
    let mut game = launch.file("a.wav", &level(0.5, RATE)[..RATE]).start();
    assert_eq!(endings(game.step(90)), [(30, false)]);
    assert_eq!(game.log().matches("a.wav: the file is cut short").count(), 1, "{}", game.log());
}

#[test]
fn an_mp3_with_no_lame_header_starts_at_once_and_loops_without_a_gap() {
    let [decoded, streamed] = ["effects", "music"].map(|bus| {
        let launch = speaker(&format!(r#"clip = "a.mp3", loop = true, bus = "{bus}""#));
        Mix::of(launch.file("a.mp3", UNTAGGED_MP3).frames(60)).left
    });
    assert_close(&streamed, &decoded, 0.0);
    // Half a wave of the tone is 50 samples.
    let silent = decoded.windows(75).position(|part| part.iter().all(|sample| sample.abs() < 0.05));
    assert_eq!(silent, None);
    assert_close(&decoded[..10_000], &tone(RATE, 10_000), 0.15);
}
