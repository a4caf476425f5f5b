//! `copra.window/1` in a real window.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use copra_testing::{Launch, Picture, Process, Value, example_library};

use super::Desktop;
use super::other_client::OtherClient;
use crate::{BLUE, GREEN, RED, assert_has, eventually, png};

const FIELD: &str = "{ name = 'f', position = [50, 50], size = [100, 100], \
    components = [{ type = 'text_field', focused = true }] }";

impl Desktop {
    /// Starts a game that records, and gives its window the focus.
    fn open(&self, copra: &mut Command) -> (Process, OtherClient) {
        copra.args([
            "--record",
            "a.jsonl",
            "--set",
            "window.title=Game",
            "--set",
            "window.frame_rate=30",
        ]);
        let game = Process(copra.env("WINIT_X11_SCALE_FACTOR", "2").spawn().unwrap());
        let window =
            eventually("the window", || self.xdotool("search --onlyvisible --name ^Game$"));
        self.xdotool(&format!("windowmove {window} 0 0 windowfocus --sync {window} mousemove 9 9"));
        eventually("the focus", || {
            self.inputs("focus").pop().filter(|last| last["focused"] == true)
        });
        (game, OtherClient::new(&self.0, &window))
    }

    fn recording(&self) -> Vec<Value> {
        let text = fs::read_to_string(self.0.folder().join("a.jsonl")).unwrap_or_default();
        text.lines().filter_map(|line| line.parse().ok()).collect()
    }

    fn inputs(&self, kind: &str) -> Vec<Value> {
        let lists =
            self.recording().into_iter().filter_map(|line| line["input"].as_array().cloned());
        lists.flatten().filter(|input| input["type"] == kind).collect()
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let draft = self.0.folder().join(".draft");
        fs::write(&draft, content)
            .and_then(|()| fs::rename(draft, self.0.folder().join(file)))
            .unwrap();
    }

    /// Has the recording replayed with these files.
    fn with_files(&self, launch: Launch) -> Launch {
        let copy =
            |launch: Launch, name| launch.file(name, fs::read(self.0.folder().join(name)).unwrap());
        ["a.toml", "a.jsonl"].into_iter().fold(launch, copy).args(["--replay", "a.jsonl"])
    }

    fn last_frame(&self) -> u32 {
        self.recording().last().unwrap()["frame"].as_u64().unwrap() as u32
    }
}

fn output(command: &mut Command) -> String {
    String::from_utf8(command.stderr(Stdio::null()).output().unwrap().stdout).unwrap()
}

/// Starts a program that stays to serve the clipboard.
fn copying(command: &mut Command, text: &str) -> Process {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut program = Process(command.spawn().expect("xclip and wl-clipboard are installed"));
    program.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    program
}

fn ends_well(game: &mut Process) {
    assert!(eventually("the end", || game.0.try_wait().unwrap()).success());
}

#[test]
fn a_field_is_edited_on_azerty_with_the_systems_clipboard_and_that_replays() {
    let desktop = Desktop::start();
    assert!(desktop.0.command("setxkbmap").arg("fr").status().unwrap().success());
    let xclip = |flag| {
        let mut xclip = desktop.0.command("xclip");
        xclip.args(["-selection", "clipboard", flag]);
        xclip
    };
    let _owner = copying(&mut xclip("-quiet"), "猫\r\n");
    eventually("xclip", || (output(&mut xclip("-out")) == "猫\r\n").then_some(()));
    let (mut game, other) =
        desktop.open(desktop.copra(FIELD).arg("a.toml").env("LC_ALL", "C.UTF-8"));
    desktop.xdotool("key a z dead_circumflex e space o o p s ctrl+z ctrl+v ctrl+a ctrl+c");
    let copied = eventually("the copy", || {
        Some(output(&mut xclip("-out"))).filter(|it| it.starts_with('a'))
    });
    assert_eq!(copied, "azê 猫");
    other.press_close_button();
    ends_well(&mut game);
    let mut replay = desktop.with_files(Launch::run("a.toml")).start();
    assert_eq!(replay.step(desktop.last_frame()).get("f", "text_field.text"), "azê 猫");
}

#[test]
fn drops_and_the_close_button_reach_a_game_that_knew_the_layout_before_any_key() {
    let desktop = Desktop::start();
    assert!(desktop.0.command("setxkbmap").arg("fr").status().unwrap().success());
    let settings = ["--set", "game.scene=a.toml", "--set", "window.ask_before_closing=true"];
    let (mut game, other) =
        desktop.open(desktop.copra("").arg(example_library("script")).args(settings));
    desktop.write("my level.txt", "###");
    other.drop_files(&format!("file://{}/my%20level.txt\r\n", desktop.0.folder().display()));
    for presses in [1, 2] {
        other.press_close_button();
        eventually("the request", || (desktop.inputs("close").len() == presses).then_some(()));
    }
    let (start, frames) =
        (desktop.recording()[1]["outside"]["window.start"].to_string(), desktop.last_frame());
    assert_has(&start, &["scale_factor", "key_layout", "\"Ù\"", "\"^\""]);
    assert_eq!(game.0.try_wait().unwrap(), None);
    drop(game);
    fs::remove_file(desktop.0.folder().join("my level.txt")).unwrap();
    let mut replay = desktop.with_files(Launch::example("script")).args(settings).start();
    let lines = replay.step(frames).get("journal", "journal.lines").to_string();
    assert_has(&lines, &["my level.txt|###||Z|2 [0.0, 0.0, 100.0, 100.0]"]);
}

#[test]
fn the_icon_and_the_cursor_follow_their_files_even_while_the_window_sleeps() {
    let desktop = Desktop::start();
    desktop.write("icon.png", Picture::from_fn(2, 1, |_, _| [255, 0, 0, 128]).to_png());
    desktop.write("cursor.png", png(3, 5, RED));
    desktop.write("cursor@2x.png", png(6, 10, GREEN));
    let keys = "icon = 'icon.png'\ncursor_image = 'cursor.png'\ncursor_hotspot = [1, 2]\nsleep_when_idle = true";
    desktop.write("c.toml", format!("[window]\n{keys}"));
    let (_game, other) =
        desktop.open(desktop.copra("").args(["a.toml", "--config", "c.toml", "--watch"]));
    eventually("the cursor", || {
        (other.cursor() == ([6, 10, 2, 4], vec![0xff00ff00; 60])).then_some(())
    });
    assert_eq!(other.icon(), [2, 1, 0x80ff0000, 0x80ff0000]);
    desktop.write("icon.png", png(1, 1, BLUE));
    eventually("the new icon", || (other.icon() == [1, 1, 0xff0000ff]).then_some(()));
}

#[test]
fn a_hidden_cursor_is_confined_only_while_the_window_has_the_focus() {
    let desktop = Desktop::start();
    let settings =
        ["a.toml", "--set", "window.cursor_visible=false", "--set", "window.cursor_confined=true"];
    let (_game, other) = desktop.open(desktop.copra("").args(settings));
    let reaches = |wanted: &str| {
        desktop.xdotool("mousemove 600 600 getmouselocation")?.starts_with(wanted).then_some(())
    };
    eventually("confinement", || reaches("x:199 y:199"));
    assert!(other.cursor().1.iter().all(|&pixel| pixel == 0));
    let mut second = desktop.copra("");
    let _second = Process(
        second.args(["a.toml", "--fps", "5", "--set", "window.title=Other"]).spawn().unwrap(),
    );
    let second =
        eventually("another window", || desktop.xdotool("search --onlyvisible --name ^Other$"));
    desktop.xdotool(&format!("windowfocus {second}"));
    eventually("release", || reaches("x:600 y:600"));
}

#[test]
fn a_still_window_sleeps_and_the_frame_of_the_input_that_wakes_it_is_short() {
    let desktop = Desktop::start();
    let (mut game, other) =
        desktop.open(desktop.copra("").args(["a.toml", "--set", "window.sleep_when_idle=true"]));
    // A window that is awake never takes a step of over 0.1 seconds.
    let is_long = |line: &Value| line["dt"].as_f64().is_some_and(|dt| dt > 0.1);
    eventually("a sleep", || desktop.recording().pop().filter(is_long));
    desktop.xdotool("sleep 0.3 key space");
    eventually("the key", || desktop.inputs("key").pop());
    assert!(!desktop.recording().iter().any(|line| line["input"].is_array() && is_long(line)));
    other.press_close_button();
    ends_well(&mut game);
    desktop.with_files(Launch::run("a.toml")).finish().succeeded();
}

#[test]
fn under_wayland_a_field_uses_the_compositors_clipboard_and_keys_tell_the_layout() {
    let desktop = Desktop::start();
    let folder = desktop.0.folder();
    assert!(desktop.0.command("setxkbmap").arg("fr").status().unwrap().success());
    let mut weston = desktop.0.command("weston");
    weston.args(["--no-config", "--backend=x11-backend.so", "--use-pixman", "--socket=own"]);
    weston.env("XDG_RUNTIME_DIR", folder).stdout(Stdio::null()).stderr(Stdio::null());
    let _weston = Process(weston.spawn().unwrap());
    let screen =
        eventually("the compositor", || desktop.xdotool("search --onlyvisible --class weston"));
    eventually("its socket", || folder.join("own").exists().then_some(()));
    desktop.xdotool(&format!("windowfocus --sync {screen} mousemove 300 300"));
    let client = |mut command: Command| {
        command.env("XDG_RUNTIME_DIR", folder).env("WAYLAND_DISPLAY", "own").env_remove("DISPLAY");
        command
    };
    let paste = || output(client(Command::new("wl-paste")).arg("--no-newline"));
    let _owner = copying(client(Command::new("wl-copy")).arg("--foreground"), "猫");
    eventually("wl-copy", || (paste() == "猫").then_some(()));
    let _game = Process(
        client(desktop.copra(FIELD))
            .args(["a.toml", "--fps", "30", "--record", "a.jsonl"])
            .spawn()
            .unwrap(),
    );
    eventually("the focus", || {
        desktop.inputs("focus").pop().filter(|last| last["focused"] == true)
    });
    desktop.xdotool("key z ctrl+v ctrl+a ctrl+c End");
    // wl-paste takes the focus, so it waits for the frame of the last key.
    let is_released = |input: &Value| input["key"] == "end" && input["down"] == false;
    eventually("the keys", || desktop.inputs("key").pop().filter(is_released));
    let frame = desktop.last_frame();
    eventually("another frame", || (desktop.last_frame() > frame).then_some(()));
    eventually("the copy", || (paste() == "z猫").then_some(()));
    assert_eq!(desktop.inputs("key_layout")[0]["name"], "Z");
}
