//! The `sound` component, and `--audio-out`.

use copra_testing::{Launch, assert_near, json};

use crate::signal::*;

#[test]
fn a_clip_plays_from_the_first_sample_unchanged_and_then_there_is_silence() {
    let mut wanted = ramp(1000);
    let launch = speaker(r#"clip = "a.wav""#).file("a.wav", wav(44_100, 1, wanted.clone()));
    let mix = Mix::of(launch.frames(3));
    wanted.resize(3 * FRAME, 0.0);
    assert_close(&mix.left, &wanted, 0.0);
    assert_close(&mix.right, &wanted, 0.0);
}

#[test]
fn the_file_keeps_step_with_the_frames_even_if_nothing_plays() {
    for (fps, frames, samples) in [("60", 0, 0), ("64", 1, 689), ("64", 640, 441_000)] {
        let launch = Launch::scene("format = 1").args(["--audio-out", "out.wav", "--fps", fps]);
        assert_close(&Mix::of(launch.frames(frames)).left, &vec![0.0; samples], 0.0);
    }
}

#[test]
fn the_sample_rate_is_a_config_key() {
    let launch = speaker(r#"clip = "a.wav""#).file("a.wav", wav(44_100, 1, tone(RATE, RATE)));
    let mix = Mix::of(launch.set("audio.sample_rate=48000").frames(30));
    assert_close(&mix.left, &tone(48_000, 24_000), 0.003);
}

#[test]
fn volume_multiplies_amplitude_and_a_loud_mix_stops_at_full_scale() {
    for (volume, wanted) in [(0.0, 0.0), (0.25, 0.125), (1.5, 0.75), (8.0, 1.0)] {
        let launch = speaker(&format!(r#"clip = "a.wav", volume = {volume}"#));
        Mix::of(launch.file("a.wav", level(0.5, RATE)).frames(2)).assert_level(0..2, wanted);
    }
}

#[test]
fn a_loud_mix_is_turned_down_without_distortion_and_then_recovers() {
    let launch = speaker(r#"clip = "a.wav", volume = 6"#);
    let mut game = launch.file("a.wav", wav(44_100, 1, tone(RATE, RATE))).start();
    game.step(20).set("speaker", "sound.volume", json!(1)).step(40);
    let (mix, tone) = (Mix::of(game.finish()).left, tone(RATE, RATE));
    let full: Vec<_> = tone.iter().map(|sample| 2.0 * sample).collect();
    assert_close(&mix[SETTLED..20 * FRAME], &full[SETTLED..20 * FRAME], 0.002);
    assert_close(&mix[40 * FRAME..], &tone[40 * FRAME..], 1e-4);
}

#[test]
fn a_finished_sound_plays_again_when_it_is_enabled_but_not_when_its_scene_is_uncovered() {
    let launch = speaker(r#"clip = "a.wav""#).file("a.wav", level(0.5, 2 * FRAME));
    let mut game = launch.file("menu.toml", "format = 1").start();
    game.step(4).change_scene("push", "menu.toml", json!(null)).step(2);
    assert_eq!(endings(game.change_scene("pop", "", json!(null)).step(6)).len(), 1);
    game.set("speaker", "sound.enabled", json!(false)).set("speaker", "sound.enabled", json!(true));
    assert_eq!(endings(game.step(6)).len(), 1);
}

#[test]
fn loops_have_no_gap_whether_decoded_or_streamed() {
    for bus in ["effects", "music"] {
        for length in [1, 1024, 1500] {
            let launch = speaker(&format!(r#"clip = "a.wav", loop = true, bus = "{bus}""#));
            let mix = Mix::of(launch.file("a.wav", wav(44_100, 1, ramp(length))).frames(10));
            let wanted: Vec<_> = ramp(length).into_iter().cycle().take(10 * FRAME).collect();
            assert_close(&mix.left, &wanted, 0.0);
        }
    }
}

#[test]
fn a_resampled_loop_is_smooth_across_its_seam() {
    let launch = speaker(r#"clip = "a.wav", loop = true"#);
    let mix = Mix::of(launch.file("a.wav", wav(8000, 1, tone(8000, 200))).frames(30));
    assert_close(&mix.left[10..], &tone(RATE, 30 * FRAME)[10..], 0.002);
}

#[test]
fn the_finished_event_comes_once_at_the_node_on_the_frame_that_the_clip_ends() {
    for bus in ["effects", "music"] {
        let launch = Launch::scene(&scene(&format!(r#"clip = "a.wav", bus = "{bus}""#)));
        let mut game = launch.file("a.wav", level(0.5, 30 * FRAME)).start();
        assert_eq!(game.step(29).count("audio.voices"), 1.0);
        assert_eq!(game.step(1).count("audio.voices"), 0.0);
        let mut events = game.step(30).events();
        events.retain(|event| event["name"] == "sound_finished");
        let [event] = &events[..] else { panic!("{events:?}") };
        assert_eq!((&event["frame"], &event["node"]), (&json!(30), &json!("speaker")));
        assert_eq!(event["data"]["completed"], true);
        assert!(!game.log().contains("sound device"), "a run without a window looks for no device");
    }
}

#[test]
fn changing_a_property_changes_the_sound_and_destroying_the_node_stops_it() {
    let launch = speaker(r#"clip = "a.wav", loop = true"#).file("a.wav", level(0.5, 100));
    let mut game = launch.file("b.wav", level(0.125, 100)).start();
    game.step(2).set("speaker", "sound.volume", json!(0.5)).step(2);
    game.set("speaker", "sound.clip", json!("b.wav")).step(2);
    let missing =
        json!({ "type": "set", "node": "speaker", "property": "sound.clip", "value": "c.wav" });
    assert!(game.try_request(&missing).unwrap_err().contains("c.wav"));
    game.step(2).destroy("speaker").step(3);
    assert_eq!(game.count("audio.voices"), 0.0);
    let mix = Mix::of(game.finish());
    mix.assert_level(0..2, 0.5);
    mix.assert_level(2..4, 0.25);
    mix.assert_level(4..8, 0.0625);
    mix.assert_level(9..11, 0.0);
}

#[test]
fn a_loop_that_is_switched_off_plays_to_its_end() {
    let launch = speaker(r#"clip = "a.wav", loop = true, bus = "music""#);
    let mut game = launch.file("a.wav", level(0.5, 10 * FRAME)).start();
    game.step(15).set("speaker", "sound.loop", json!(false)).step(15);
    assert_eq!(endings(&mut game), [(20, true)]);
}

#[test]
fn a_covered_scene_waits_and_goes_on_where_it_was() {
    let launch = speaker(r#"clip = "a.wav""#).file("a.wav", wav(44_100, 1, ramp(RATE)));
    let mut game = launch.file("menu.toml", "format = 1").start();
    game.step(4).change_scene("push", "menu.toml", json!(null)).step(10);
    game.change_scene("pop", "", json!(null)).step(5);
    let mix = Mix::of(game.finish());
    mix.assert_level(5..15, 0.0);
    assert_near(mix.left[16 * FRAME], ramp(RATE)[6 * FRAME], SETTLED as f64 / 32_768.0);
}

#[test]
fn a_thousand_scene_changes_leave_no_sound_behind() {
    let launch = Launch::scene("format = 1").file("a.wav", level(0.5, 500));
    let launch = launch.file("0.toml", scene(r#"clip = "a.wav", loop = true"#));
    let mut game = launch.file("1.toml", scene(r#"clip = "a.wav", bus = "music""#)).start();
    let names = ["assets", "audio.voices", "audio.decoded_bytes"];
    let before = names.map(|name| game.count(name));
    for change in 0..1000 {
        game.change_scene("replace", &format!("{}.toml", change % 2), json!(null)).step(1);
    }
    assert_eq!(game.count("audio.voices"), 1.0);
    game.change_scene("replace", "scene.toml", json!(null)).step(3);
    assert_eq!(names.map(|name| game.count(name)), before);
}

#[test]
fn mistakes_are_reported_with_their_place() {
    for (keys, message) in [
        (r#"clip = "gone.wav""#, "gone.wav"),
        (r#"clip = "gone.wav", bus = "music""#, "gone.wav"),
        (r#"clip = "a.wav", volume = -1"#, "volume: expected a number from 0 to 100, found -1"),
        (r#"clip = "a.wav", pitch = 0"#, "pitch: expected a number from 0.01 to 16"),
        (r#"clip = "a.wav", pan = nan"#, "pan"),
        (r#"clip = "a.wav", fade_in = -1"#, "fade_in"),
    ] {
        speaker(keys)
            .file("a.wav", level(0.5, 9))
            .frames(1)
            .failed_with(&["scene.toml:4", message]);
    }
    let empty = || Launch::scene("format = 1");
    empty().args(["--audio-out", "no/out.wav"]).frames(1).failed_with(&["no/out.wav"]);
    empty().set("audio.voice_limit=0").frames(1).failed_with(&["voice_limit", "from 1 to 1024"]);
}

#[test]
fn an_inactive_node_is_silent_and_its_sound_goes_on_or_plays_again_when_it_is_active() {
    let mut game = speaker(r#"clip = "a.wav""#).file("a.wav", level(0.5, 20 * FRAME)).start();
    for (frames, active) in [(10, false), (10, true), (20, false), (0, true)] {
        game.step(frames).set("speaker", "active", json!(active));
    }
    game.step(10);
    let mix = Mix::of(game.finish());
    for (frames, level) in
        [(0..10, 0.5), (12..20, 0.0), (22..28, 0.5), (32..40, 0.0), (42..50, 0.5)]
    {
        mix.assert_level(frames, level);
    }
}
