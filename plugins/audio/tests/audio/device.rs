//! Runs with a window, under Xvfb, and an ALSA configuration of their own.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc;
use std::thread;

use copra_testing::{Finished, Launch, Xvfb, example_library};

use crate::signal::*;

/// The game ends when this clip does.
const FINALE: &str = r#"clip = "finale.wav", volume = 0.5"#;
const GIVE_UP: &str = r#"actions = [{ type = "sequence", actions = [
    { type = "delay", duration = 60 }, { type = "emit", event = "give_up" }] }]"#;
const FILE_DEVICE: &str = r#"pcm.default { type file slave.pcm { type null } file "jack/wire" }"#;

fn on_a_screen(launch: Launch) -> Finished {
    let screen = Xvfb::start();
    launch.screen(&screen).finish()
}

fn windowed(alsa_config: &str) -> Launch {
    let launch = Launch::command(["run"]).arg(example_library("jukebox"));
    let launch = launch.set("assets.folders=[\".\"]").set("game.scene=\"scene.toml\"");
    let launch = launch.set("window.size=[64, 64]").set("plugins.disable=[\"gamepad\"]");
    let config = launch.folder().join("alsa.conf");
    let launch = launch.file("alsa.conf", alsa_config).env("ALSA_CONFIG_PATH", config);
    launch.file("scene.toml", scene(FINALE) + GIVE_UP).file("finale.wav", level(0.5, RATE))
}

#[track_caller]
fn assert_one_warning(run: Finished) {
    let log = run.succeeded().stderr;
    assert_eq!(log.matches("no sound device").count(), 1, "{log}");
    assert!(!log.contains("ALSA lib"), "{log}");
}

#[test]
fn with_no_device_there_is_one_warning_and_sounds_still_finish() {
    // Long enough for a second attempt at opening it.
    assert_one_warning(on_a_screen(windowed("").file("finale.wav", level(0.5, 3 * RATE))));
}

/// Makes the pipe that the device writes to. It takes sound only as fast as that is read.
fn plug_in(jack: &Path) {
    fs::create_dir(jack).unwrap();
    assert!(Command::new("mkfifo").arg(jack.join("wire")).status().unwrap().success());
}

/// The first of the sound, and the pipe. Dropping that unplugs the device.
fn listen(jack: &Path) -> (Vec<f32>, impl Read + use<>) {
    let mut wire = BufReader::new(File::open(jack.join("wire")).unwrap());
    fs::remove_dir_all(jack).unwrap();
    let next = || {
        let mut bytes = [0; 4];
        wire.read_exact(&mut bytes).ok().map(|()| f32::from_ne_bytes(bytes))
    };
    let sound = std::iter::from_fn(next).skip_while(|&sample| sample == 0.0);
    (sound.skip(20).take(10_000).collect(), wire)
}

#[test]
fn a_device_gets_the_mix_and_unplugging_it_is_one_warning() {
    let launch = windowed(FILE_DEVICE);
    let (jack, (heard, samples)) = (launch.folder().join("jack"), mpsc::channel());
    plug_in(&jack);
    thread::spawn(move || heard.send(listen(&jack).0));
    assert_one_warning(on_a_screen(launch));
    assert_close(&samples.try_recv().expect("the device was opened"), &[0.25; 10_000], 1e-4);
}

#[test]
fn the_sound_comes_back_with_the_device() {
    let launch = windowed(FILE_DEVICE).file("finale.wav", wav(1000, 1, [0.5; 10_000]));
    let (jack, (heard, samples)) = (launch.folder().join("jack"), mpsc::channel());
    plug_in(&jack);
    thread::spawn(move || {
        let first = listen(&jack);
        plug_in(&jack);
        drop(first);
        let (sound, mut wire) = listen(&jack);
        heard.send(sound).unwrap();
        io::copy(&mut wire, &mut io::sink())
    });
    assert_one_warning(on_a_screen(launch));
    assert_close(&samples.try_recv().expect("the device was reopened"), &[0.25; 10_000], 1e-4);
}

#[test]
fn a_game_that_plays_nothing_looks_for_no_device() {
    let launch = windowed("").file("scene.toml", "format = 1").args(["--frames", "30"]);
    let log = on_a_screen(launch).succeeded().stderr;
    assert!(!log.contains("sound"), "{log}");
}
