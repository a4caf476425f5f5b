//! Clips at other rates and pitches than the output's.

use crate::signal::*;

/// A fifth of a second of the mix, past its start.
fn played(rate: usize, hertz: usize, keys: &str) -> Vec<f32> {
    let clip = wav(rate as u32, 1, sine(hertz, rate, rate));
    let launch = speaker(&format!(r#"clip = "a.wav", loop = true, {keys}"#)).file("a.wav", clip);
    Mix::of(launch.frames(13)).left.split_off(FRAME)
}

#[test]
fn a_tone_that_the_output_holds_is_all_that_comes_out() {
    for (rate, hertz, pitch, bus) in [
        (8000, 3300, 1.0, "effects"),
        (22_050, 9000, 1.0, "music"),
        (44_100, 18_000, 0.25, "effects"),
        (11_025, 4500, 2.5, "music"),
        (48_000, 18_000, 1.0, "effects"),
        (384_000, 1000, 16.0, "music"),
    ] {
        let got = played(rate, hertz, &format!(r#"pitch = {pitch}, bus = "{bus}""#));
        let wanted = sine((hertz as f32 * pitch) as usize, RATE, 13 * FRAME);
        assert_close(&got, &wanted[FRAME..], 0.001);
    }
}

#[test]
fn a_tone_that_the_output_cannot_hold_does_not_fold_back() {
    for (rate, hertz, pitch, bus) in [
        (48_000, 23_000, 1.0, "effects"),
        (192_000, 50_000, 1.0, "music"),
        (44_100, 15_000, 2.0, "music"),
        (22_050, 3000, 16.0, "effects"),
    ] {
        let got = played(rate, hertz, &format!(r#"pitch = {pitch}, bus = "{bus}""#));
        assert_close(&got, &[0.0; 12 * FRAME], 0.001);
    }
}

#[test]
fn a_pitch_can_leap_between_its_limits_while_it_plays() {
    let launch = speaker(r#"clip = "a.wav", loop = true"#).file("a.wav", wav(96_000, 1, [0.25; 7]));
    let mut game = launch.start();
    for pitch in [16.0, 0.01, 16.0, 0.459375, 3.0] {
        game.step(2).set("speaker", "sound.pitch", pitch.into());
    }
    Mix::of(game.finish()).assert_level(0..10, 0.25);
}
