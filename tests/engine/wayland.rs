//! A real window on a Wayland compositor of the test's own.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use copra_testing::{Process, Value, copra_binary};
use tempfile::TempDir;

use crate::eventually;

/// Runs `hello` to its end under one of Weston's shells, and gives each frame's draw calls.
fn draw_calls(shell: &str) -> Vec<u64> {
    let folder = TempDir::new().unwrap();
    let start = |command: &mut Command| {
        command.env("XDG_RUNTIME_DIR", folder.path()).env_remove("DISPLAY");
        let command = command.env_remove("WAYLAND_SOCKET").current_dir(folder.path());
        Process(command.stderr(Stdio::null()).spawn().unwrap())
    };
    let _weston = start(
        Command::new("weston")
            .args(["--no-config", "--backend=headless-backend.so", "--use-pixman", "--socket=own"])
            .arg(format!("--shell={shell}-shell.so")),
    );
    eventually("the compositor", || folder.path().join("own").exists().then_some(()));
    let mut game = start(
        Command::new(copra_binary())
            .args(["run", "hello", "--frames", "30", "--stats", "stats"])
            .env("WAYLAND_DISPLAY", "own"),
    );
    assert!(eventually("the last frame", || game.0.try_wait().unwrap()).success());
    let stats = std::fs::read_to_string(folder.path().join("stats")).unwrap();
    stats
        .lines()
        .map(|line| line.parse::<Value>().unwrap()["draw_calls"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_window_that_is_shown_goes_on_drawing() {
    assert!(draw_calls("desktop")[1..].contains(&2));
}

/// With no input device, the kiosk shell shows no window, and so never asks for a picture.
#[test]
fn a_game_goes_on_while_its_window_is_hidden() {
    assert_eq!(draw_calls("kiosk").len(), 31);
}
