//! Each game under random input. `scripts/soak` runs this for 400,000 frames.

use std::fs;
use std::path::Path;

use copra_testing::{Launch, Session, json};

use super::{Dice, for_seeds, number_in};
use crate::repository;

const KEYS: [&str; 16] = [
    "left",
    "right",
    "right",
    "up",
    "down",
    "space",
    "enter",
    "escape",
    "tab",
    "backspace",
    "r",
    "p",
    "mouse_left",
    "mouse_right",
    "pad_south",
    "pad_start",
];

/// The resident memory, in MiB, of the process that works in a folder.
fn memory(folder: &Path) -> f64 {
    let folder = folder.canonicalize().unwrap();
    let mut processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let engine = processes.find(|it| it.join("cwd").read_link().is_ok_and(|cwd| cwd == folder));
    let status = fs::read_to_string(engine.unwrap().join("status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
}

fn meddle(game: &mut Session, dice: &mut Dice, size: [f64; 2]) {
    // Otherwise it would soon be pressed.
    if game.has("quit") {
        game.destroy("quit");
    }
    // Random keys alone would never see the dungeon's later waves.
    if game.has("arena/actors/hero") {
        game.set("hero", "controls.enabled", json!(false));
        game.set("hero", "autopilot.enabled", json!(true));
    }
    let position = size.map(|side| dice.number(-0.05..1.05) * side);
    match dice.below(100) {
        0..40 => game.key(dice.pick(&KEYS), dice.below(2) == 0),
        40..55 => game.mouse(position),
        55..75 => game.mouse(position).key("mouse_left", true).key("mouse_left", false),
        75..85 => {
            let (pointer, down) = (1 + dice.below(3), dice.below(2) == 0);
            game.input(
                json!({ "type": "touch", "pointer": pointer, "position": position, "down": down }),
            )
        }
        85..90 => game.input(json!({ "type": "pad", "left_stick": dice.point(-1.0..1.0) })),
        90..94 => game.input(json!({ "type": "wheel", "by": dice.point(-3.0..3.0) })),
        94..97 => game.input(json!({ "type": "text", "text": dice.pick(&["a", "é", " ", "字"]) })),
        97..99 => game.input(json!({ "type": "focus", "focused": dice.below(4) > 0 })),
        _ => game.resize(dice.pick(&[320, 960, 1920]), dice.pick(&[240, 540, 1080])),
    };
}

/// The most memory seen in each quarter of the run, and how many scenes it entered.
fn play(name: &str, seed: u64, frames: u64) -> ([f64; 4], usize) {
    // With `--stats`, every frame is drawn.
    let launch = Launch::run(name).set("render.backend=noop").args(["--stats", "/dev/null"]);
    let mut game = launch.arg("--seed").arg(seed.to_string()).start();
    let size = design_size(&mut game);
    let (dice, mut peaks, mut frame, mut scenes) = (&mut Dice(seed), [0.0; 4], 0, 0);
    while frame < frames {
        meddle(&mut game, dice, size);
        let step = (frames - frame).min(1 + dice.below(6) as u64);
        game.step(step as u32);
        if frame % 100 + step >= 100 {
            // Asking also frees them.
            scenes += game.events().iter().filter(|it| it["name"] == "scene_entered").count();
            let peak = &mut peaks[(4 * frame / frames) as usize];
            *peak = memory(game.folder()).max(*peak);
        }
        frame += step;
    }
    let log = game.finish().succeeded().stderr;
    assert!(!log.contains("error:"), "{log}");
    (peaks, scenes)
}

fn design_size(game: &mut Session) -> [f64; 2] {
    ["size.x", "size.y"].map(|side| game.number("", side))
}

#[test]
fn each_game_takes_random_input_with_no_error_and_flat_memory() {
    let frames = number_in("COPRA_FRAMES").unwrap_or(600);
    let only = std::env::var("COPRA_GAMES").unwrap_or_default();
    for folder in repository().join("games").read_dir().unwrap() {
        let name = folder.unwrap().file_name().into_string().unwrap();
        if name == "bench" || !only.is_empty() && !only.split(' ').any(|game| game == name) {
            continue;
        }
        for_seeds(1, |seed| {
            let (peaks, scenes) = play(&name, seed, frames);
            println!("{name}: {frames} frames, {scenes} scenes; most MiB by quarter: {peaks:.1?}");
            // A short run is still coming upon new scenes at its end.
            if frames >= 50_000 {
                assert!(peaks[3] <= 1.05 * peaks[0].max(peaks[1]), "{name} keeps growing");
            }
        });
    }
}
