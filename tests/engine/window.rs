//! A real window on its own X server.
#![cfg(target_os = "linux")]

mod other_client;
mod requests;

use std::process::{Command, Stdio};

use copra_testing::{Launch, Picture, Process, Value, Xvfb, copra_binary, example_library};

use crate::{BLACK, BLUE, eventually, scene};

struct Desktop(Xvfb);

impl Desktop {
    fn start() -> Self {
        Self(Xvfb::start())
    }

    fn copra(&self, nodes: &str) -> Command {
        std::fs::write(
            self.0.folder().join("a.toml"),
            format!("background = [0, 0, 255]\n{}", scene(nodes)),
        )
        .unwrap();
        let mut copra = self.0.command(copra_binary());
        copra.arg("run").current_dir(self.0.folder());
        copra
    }

    fn xdotool(&self, arguments: &str) -> Option<String> {
        self.0.try_xdotool(&arguments.split(' ').collect::<Vec<_>>())
    }

    fn last_line(&self, file: &str) -> Option<Value> {
        let text = std::fs::read_to_string(self.0.folder().join(file)).ok()?;
        text.lines().rev().find_map(|line| line.parse().ok())
    }

    fn screenshot(&self, copra: &mut Command, frames: &str) -> (Option<i32>, Picture) {
        let status = copra
            .args(["--frames", frames, "--screenshot", "shot.png"])
            .stderr(Stdio::null())
            .status()
            .unwrap();
        (status.code(), Picture::open(self.0.folder().join("shot.png")))
    }
}

#[test]
fn the_mouse_arrives_in_scene_units_after_a_resize_and_keys_follow_the_focus() {
    let desktop = Desktop::start();
    let mut copra = desktop.copra("{ name = 'mouse' }, { name = 'space' }");
    copra.arg(example_library("script")).args([
        "--set",
        "game.scene=a.toml",
        "--dump",
        "dump.jsonl",
        "--fps",
        "30",
    ]);
    let _game = Process(copra.args(["--set", "window.title=Probe"]).spawn().unwrap());
    let window =
        eventually("the window", || desktop.xdotool("search --onlyvisible --name ^Probe$"));
    let is = |node: &str, key: &str, wanted: Value| {
        (desktop.last_line("dump.jsonl")?["nodes"][node][key] == wanted).then_some(())
    };

    desktop.xdotool(&format!(
        "windowmove {window} 0 0 windowsize {window} 400 200 windowfocus {window}"
    ));
    eventually("the mouse", || {
        desktop.xdotool("mousemove 151 41 mousemove 150 40");
        is("mouse", "position", copra_testing::json!([25.0, 80.0]))
    });
    desktop.xdotool("keydown space");
    eventually("the key", || is("space", "visible", true.into()));
    let _other = Process(
        desktop
            .copra("")
            .args(["a.toml", "--fps", "5", "--set", "window.title=Other"])
            .spawn()
            .unwrap(),
    );
    let other =
        eventually("another window", || desktop.xdotool("search --onlyvisible --name ^Other$"));
    desktop.xdotool(&format!("windowfocus {other}"));
    eventually("the key's release", || is("space", "visible", false.into()));
}

#[test]
fn a_dense_screen_gets_more_pixels_for_the_same_scene() {
    let desktop = Desktop::start();
    let mut copra = desktop.copra("");
    copra
        .args(["a.toml", "--set", "window.size=[150, 100]", "--set", "window.vsync=false"])
        .env("WINIT_X11_SCALE_FACTOR", "2");
    let (status, picture) = desktop.screenshot(&mut copra, "3");
    assert_eq!((status, picture.size(), picture.at(0, 0)), (Some(0), [300, 200], BLACK));
    assert_eq!(picture.bounds(|color| color == BLUE), Some([50, 0, 200, 200]));
}

#[test]
fn a_window_as_large_as_the_monitor_leaves_room_for_its_frame() {
    let desktop = Desktop::start();
    let mut copra = desktop.copra("");
    copra.args(["a.toml", "--set", "window.size=[1000, 800]"]).env("WINIT_X11_SCALE_FACTOR", "1");
    assert_eq!(desktop.screenshot(&mut copra, "2").1.size(), [880, 704]);
}

#[test]
fn dead_keys_and_altgr_type_once_and_shortcuts_type_nothing() {
    let desktop = Desktop::start();
    assert!(desktop.0.command("setxkbmap").arg("de").status().unwrap().success());
    let mut copra = desktop.copra("");
    copra.args(["a.toml", "--fps", "30", "--record", "keys.jsonl", "--set", "window.title=Keys"]);
    let _game = Process(copra.spawn().unwrap());
    let window = eventually("the window", || desktop.xdotool("search --onlyvisible --name ^Keys$"));
    desktop.xdotool(&format!("windowfocus --sync {window}"));
    let recorded = |kind: &str, key: &str| -> Vec<String> {
        let text =
            std::fs::read_to_string(desktop.0.folder().join("keys.jsonl")).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.parse::<Value>().ok());
        let inputs = lines.flat_map(|line| line["input"].as_array().cloned().unwrap_or_default());
        let wanted = inputs.filter(|input| input["type"] == kind && input["down"] != false);
        wanted.map(|input| input[key].to_string().replace('"', "")).collect()
    };
    eventually("the focus", || recorded("focus", "focused").pop().filter(|last| last == "true"));
    desktop.xdotool("key dead_acute e ctrl+s alt+d super+w shift+a at dead_circumflex o x");
    eventually("the last key", || recorded("text", "text").pop().filter(|last| last == "x"));
    assert_eq!(recorded("text", "text").concat(), "éA@ôx");
    let keys = recorded("key", "key");
    assert!(
        ["equal", "e", "s", "d", "w", "o"].iter().all(|it| keys.contains(&it.to_string())),
        "{keys:?}"
    );
}

#[test]
fn a_window_goes_on_after_its_gpu_is_lost() {
    let desktop = Desktop::start();
    let layer = "{ size = [30, 30], components = [{ type = 'color_layer' }], visible = false, \
        actions = [{ type = 'sequence', actions = [{ type = 'delay', duration = 0.5 }, { type = 'show' }] }] }";
    let mut copra = desktop.copra(layer);
    copra.args(["a.toml", "--fps", "60"]).env("COPRA_LOSE_GPU", "0,20").stderr(Stdio::null());
    let mut game = Process(copra.env("WINIT_X11_SCALE_FACTOR", "1").spawn().unwrap());
    eventually("a picture from the third GPU", || {
        assert_eq!(game.0.try_wait().unwrap(), None);
        let picture = desktop.0.grab(100, 100);
        (picture.count(|color| color == BLUE) == 100 * 100 - 30 * 30).then_some(())
    });
}

#[test]
fn a_games_failure_is_shown_in_its_window() {
    let desktop = Desktop::start();
    let mut copra = desktop.copra("");
    let (status, picture) = desktop
        .screenshot(copra.arg(example_library("script")).args(["--set", "script.case=panic"]), "3");
    assert!(status == Some(1) && picture.count(|color| color == [255; 3]) > 300);
}

#[test]
fn without_a_display_the_error_says_what_to_do() {
    let launch = Launch::command(["run", "a.toml"])
        .file("a.toml", scene(""))
        .env("DISPLAY", "")
        .env("WAYLAND_DISPLAY", "");
    launch.finish().failed_with(&["no display", "--headless"]);
}
