//! The development server: what it gives, to whom, and what it takes from a page.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use copra_testing::{Launch, Value, copra_binary, json};

use super::{CONFIG, Studio, each, image, manifest_in, photo, showing};
use crate::assert_has;

struct Server {
    copra: Child,
    /// With its port.
    host: String,
}

impl Server {
    fn start(studio: &Studio, arguments: &[&str]) -> Self {
        let mut copra = Command::new(copra_binary());
        copra.args(["run", "--web", "--no-open", "--port=0", "--until-input-ends"]).args(arguments);
        copra.current_dir(studio.at("")).env("COPRA_WEB", studio.at("engine"));
        copra.env("XDG_DATA_HOME", studio.at("data")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut copra = copra.stderr(fs::File::create(studio.at("log")).unwrap()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(copra.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let host = url.strip_prefix("http://").and_then(|url| url.strip_suffix("/\n"));
        let host = host.unwrap_or_else(|| panic!("{}", log_of(studio))).to_owned();
        Self { copra, host }
    }

    /// The status and the body. `request` is a method and a path.
    fn ask(&self, request: &str, headers: &[&str], body: &str) -> (u16, Vec<u8>) {
        let own = format!("Host: {}", self.host);
        let host = Some(&*own).filter(|_| headers.iter().all(|it| !it.starts_with("Host")));
        let headers: String =
            headers.iter().copied().chain(host).flat_map(|it| [it, "\r\n"]).collect();
        let ending = format!("Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}{ending}").as_bytes()).unwrap();
        stream.read_to_end(&mut reply).unwrap();
        let head = reply.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
        (str::from_utf8(&reply[9..12]).unwrap().parse().unwrap(), reply.split_off(head + 4))
    }

    fn get(&self, path: &str) -> Vec<u8> {
        let (status, body) = self.ask(&format!("GET /{path}"), &[], "");
        assert_eq!(status, 200, "{path}");
        body
    }

    fn manifest(&self) -> Value {
        manifest_in(&self.get(""))
    }

    /// Asks as a page does, until what has changed since its `run` began is as wanted.
    fn changes(&self, run: &Value, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let ask = |version: &Value, when| -> Value {
            let path =
                format!("copra-run/changes/{}/{version}/{when}", run["session"].as_str().unwrap());
            String::from_utf8(self.get(&path)).unwrap().parse().unwrap()
        };
        let mut changes = Value::Null;
        for _ in 0..12 {
            changes = ask(&run["version"], "now");
            if is_wanted(&changes) {
                return changes;
            }
            ask(&changes["version"], "next");
        }
        panic!("{changes}")
    }

    fn report(&self, session: &Value, items: Value) -> u16 {
        let report = json!({ "session": session, "page": "1", "before": 0, "items": items });
        self.ask("POST /copra-run/report", &[], &report.to_string()).0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // This closes its input first.
        self.copra.wait().unwrap();
    }
}

fn log_of(studio: &Studio) -> String {
    fs::read_to_string(studio.at("log")).unwrap()
}

fn file_names(manifest: &Value) -> Vec<&str> {
    let downloads = manifest["downloads"].as_array().unwrap().iter();
    downloads.flat_map(|download| each(&download["files"], "name")).collect()
}

#[test]
fn it_gives_only_the_export_and_only_to_its_own_pages() {
    let studio = Studio::new();
    studio.put("pong/web/index.html", "{{copra}}");
    studio.put("pong/web/my logo.png", image());
    studio.put("pong/web/.secret", "");
    let server = Server::start(&studio, &["pong"]);
    assert!(server.host.starts_with("127.0.0.1:"), "{}", server.host);
    let manifest = server.manifest();
    assert!(server.get(manifest["modules"][0]["wasm"].as_str().unwrap()).starts_with(b"\0asm"));
    assert_eq!(server.get("my%20logo.png?v=2"), image());

    let status = |request: &str, headers: &[&str]| server.ask(request, headers, "").0;
    let whole_path = studio.at("pong/config.toml").display().to_string();
    for path in
        ["config.toml", "assets/ball.png", ".secret", "../in-use", "%2e%2e/in-use", &whole_path]
    {
        assert_eq!(status(&format!("GET /{path}"), &[]), 404, "{path}");
    }
    assert_eq!(status("PUT /index.html", &[]), 405);
    let own_origin = format!("Origin: http://{}", server.host);
    assert_eq!([status("GET /", &["Host: localhost"]), status("GET /", &[&own_origin])], [200; 2]);
    for header in
        ["Host: games.example", "Origin: http://games.example", "Sec-Fetch-Site: cross-site"]
    {
        for request in ["GET /", "POST /copra-run/report", "GET /copra-run/changes/0/0/now"] {
            assert_eq!(status(request, &[header]), 403, "{request} with {header}");
        }
    }
}

#[test]
fn a_port_that_is_in_use_is_an_error() {
    let (studio, taken) = (Studio::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let launch = Launch::command(["run", "--web", "--no-open", "--port", &port]);
    launch.arg(studio.at("pong")).finish().failed_with(&[&port, "in use", "--port"]);
}

#[test]
fn a_scene_file_is_served_with_what_it_leads_to_and_nothing_else_of_its_folder() {
    let studio = Studio::new();
    studio.put("home/scenes/a.toml", showing("../art/b.png"));
    for name in ["art/b.png", "art/b@2x.png", "art/private.png", "scenes/private.png"] {
        studio.put(&format!("home/{name}"), image());
    }
    let manifest = Server::start(&studio, &["home/scenes/a.toml"]).manifest();
    let expected = ["config.toml", "home/art/b.png", "home/art/b@2x.png", "home/scenes/a.toml"];
    assert_eq!((file_names(&manifest), &manifest["game"]), (expected.to_vec(), &json!("")));
}

#[test]
fn a_page_gets_the_flags_and_its_log_recording_and_end_come_back() {
    let studio = Studio::new();
    let flags = ["--frames=9", "--fps=30", "--seed=7", "--size=64x48", "--record=out.jsonl"];
    let mut server =
        Server::start(&studio, &[&["pong", "--set=window.title=Set"], &flags[..]].concat());
    let manifest = server.manifest();
    let (run, keys) = (&manifest["run"], ["frames", "fps", "seed", "size", "record"]);
    assert_eq!(json!(keys.map(|key| &run[key])), json!([9, 30.0, 7, [64, 48], true]));
    assert_eq!(manifest["title"], "Set");

    let items = json!([
        { "type": "recording" },
        { "type": "line", "text": "a line\n" },
        { "type": "log", "level": "warn", "text": "look \u{1b}[2Jout" },
        { "type": "end", "error": "it broke" },
    ]);
    assert_eq!(server.report(&json!("an earlier run"), items.clone()), 410);
    assert_eq!(server.ask("POST /copra-run/report", &[], "{").0, 400);
    // With its input kept open, only the report can end it.
    let _input = server.copra.stdin.take();
    assert_eq!(server.report(&run["session"], items), 200);
    assert_eq!(server.copra.wait().unwrap().code(), Some(1));
    assert_eq!(fs::read_to_string(studio.at("out.jsonl")).unwrap(), "a line\n");
    assert_has(&log_of(&studio), &["warning: look \u{fffd}[2Jout", "error: it broke"]);
}

#[test]
fn a_recording_is_checked_and_goes_with_the_games_files() {
    let studio = Studio::new();
    let (game, file) = (studio.at("pong"), studio.at("run.jsonl"));
    Launch::run(&game).arg("--record").arg(&file).frames(2).succeeded();
    let manifest = Server::start(&studio, &["pong", "--replay=run.jsonl"]).manifest();
    assert!(file_names(&manifest).contains(&manifest["run"]["replay"].as_str().unwrap()));

    let replaying =
        || Launch::command(["run", "--web", "--port=0", "--replay"]).arg(&file).arg(&game);
    replaying().arg("--record").arg(&file).finish().failed_with(&["would lose it"]);
    studio.put("run.jsonl", "no recording");
    replaying().finish().failed_with(&["run.jsonl"]);
}

#[test]
fn under_watch_a_page_is_told_of_changed_files_of_problems_and_of_when_to_start_over() {
    let studio = Studio::new();
    studio.put("pong/scripts/a.ts", "import 'copra';");
    let server = Server::start(&studio, &["pong", "--watch"]);
    let run = &server.manifest()["run"];
    let has = |name: &'static str| move |it: &Value| each(&it["files"], "name").contains(&name);

    studio.put("pong/assets/new/notes.txt", "new");
    let changes = server.changes(run, has("assets/new/notes.txt"));
    assert_eq!(server.get(changes["files"][0]["url"].as_str().unwrap()), b"new");
    assert!(file_names(&server.manifest()).contains(&"assets/new/notes.txt"));
    fs::remove_file(studio.at("pong/assets/new/notes.txt")).unwrap();
    server.changes(run, |changes| changes["files"][0]["url"].is_null());

    studio.put("pong/scripts/a.ts", "import 'copra';\nlet = ;");
    let changes = server.changes(run, |changes| changes["problems"] != json!([]));
    assert_has(changes["problems"][0].as_str().unwrap(), &["scripts/a.ts:2"]);
    studio.put("pong/scripts/a.ts", "import 'copra';\nconsole.log(1);");
    let is_mended = |it: &Value| has("scripts.program")(it) && it["problems"] == json!([]);
    assert_eq!(server.changes(run, is_mended)["reload"], false);

    // The page has a decoder only for PNG.
    studio.put("pong/assets/sky.jpg", photo());
    server.changes(run, |changes| changes["reload"] == true);
    let run = &server.manifest()["run"];
    studio.put(
        "pong/assets/first.toml",
        "format = 1\nnodes = [{ components = [{ type = 'draw' }] }]",
    );
    server.changes(run, |changes| changes["reload"] == true);
    let manifest = server.manifest();
    assert!(each(&manifest["modules"], "id").contains(&"draw"));
    studio.put("pong/config.toml", format!("{CONFIG}[window]\ntitle = 'New'"));
    server.changes(&manifest["run"], |changes| changes["reload"] == true);
    assert_eq!(server.manifest()["title"], "New");
}
