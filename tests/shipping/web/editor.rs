//! Playing in a browser and exporting for one, from the editor.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use copra_testing::{Launch, Session, json};

use super::{Studio, files_in, manifest_in};
use crate::assert_has;
use crate::editor::ask;

fn open(studio: &Studio) -> Session {
    let launch = Launch::command(["edit", "--headless", "--set=render.backend=noop"]);
    let mut editor = launch.arg(studio.at("pong")).env("COPRA_WEB", studio.at("engine")).start();
    ask(&mut editor, json!({ "type": "settle" }));
    editor
}

#[test]
fn play_in_browser_serves_the_saved_game_until_it_is_stopped() {
    let studio = Studio::new();
    let editor = &mut open(&studio);
    editor.set("@1", "z", json!(7));
    ask(editor, json!({ "type": "command", "title": "Play in Browser" }));
    assert_has(&fs::read_to_string(studio.at("pong/assets/first.toml")).unwrap(), &["z = 7"]);
    let status = ask(editor, json!({ "type": "play_status" }));
    let host =
        status["address"].as_str().unwrap().trim_start_matches("http://").trim_end_matches('/');
    let (mut stream, mut page) = (TcpStream::connect(host).unwrap(), Vec::new());
    write!(stream, "GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_end(&mut page).unwrap();
    assert_eq!(manifest_in(&page)["run"]["watch"], true);

    // The server leaves this open, so its closing shows that the server has ended.
    let mut idle = TcpStream::connect(host).unwrap();
    idle.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    ask(editor, json!({ "type": "command", "title": "Stop" }));
    let end = idle.read(&mut [0]).map_err(|error| error.kind());
    assert!(matches!(end, Ok(0) | Err(ErrorKind::ConnectionReset)), "{end:?}");

    fs::remove_file(studio.at("engine/plugins/sprite.wasm")).unwrap();
    ask(editor, json!({ "type": "command", "title": "Play in Browser" }));
    assert_has(&ask(editor, json!({ "type": "notices" })).to_string(), &["cannot start", "sprite"]);
}

#[test]
fn the_editor_exports_a_folder_or_a_zip_file_for_the_browser() {
    let studio = Studio::new();
    let editor = &mut open(&studio);
    for output in ["export/site", "export/site.zip"] {
        ask(editor, json!({ "type": "export", "output": output, "web": true }));
    }
    let files = files_in(&studio.at("pong/export"));
    assert_eq!(manifest_in(&files["site/index.html"])["format"], 1);
    assert!(files["site.zip"].starts_with(b"PK"));
}
