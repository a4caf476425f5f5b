//! A running engine, driven through `copra run --control`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Finished, Picture};

const LOG: &str = "copra-stderr.log";

/// A running engine that moves only when told to. Nodes are named by their path from the running
/// scene, which is itself `""`; positions are in scene units. It is killed when dropped.
pub struct Session {
    engine: Engine,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
}

struct Engine(Child);

impl Drop for Engine {
    fn drop(&mut self) {
        // Either fails only if it has already ended.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Session {
    #[track_caller]
    pub(crate) fn start(mut command: Command, folder: TempDir) -> Self {
        let log = File::create(folder.path().join(LOG)).expect("a writable folder");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log);
        let mut child = command.spawn().unwrap_or_else(|cause| crate::locate::no_engine(&cause));
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        let mut session = Self { engine: Engine(child), replies, folder };
        session.step(0);
        session
    }

    /// The scratch folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// All that the engine has written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.folder().join(LOG)).unwrap_or_default()
    }

    /// Sends any request of the control protocol, and gives its result or its error.
    pub fn try_request(&mut self, request: &Value) -> Result<Value, String> {
        let sent = self.engine.0.stdin.as_mut().map(|input| writeln!(input, "{request}"));
        let mut line = String::new();
        if !matches!(sent, Some(Ok(()))) || self.replies.read_line(&mut line).unwrap_or(0) == 0 {
            let _ = self.engine.0.wait();
            return Err("the engine has ended".to_owned());
        }
        let mut reply: Value = serde_json::from_str(&line).map_err(|_| format!("got {line}"))?;
        match reply["error"].as_str() {
            Some(error) => Err(error.to_owned()),
            None => Ok(reply["ok"].take()),
        }
    }

    /// Sends any request of the control protocol, and gives its result.
    #[track_caller]
    pub fn request(&mut self, request: &Value) -> Value {
        match self.try_request(request) {
            Ok(result) => result,
            Err(error) => panic!("{request} failed: {error}\nstandard error:\n{}", self.log()),
        }
    }

    /// Runs so many frames. It panics if the game or a plugin fails in one.
    #[track_caller]
    pub fn step(&mut self, frames: u32) -> &mut Self {
        self.request(&json!({ "type": "step", "frames": frames }));
        self
    }

    /// Runs frames until `done`, and panics if that takes more than `limit`.
    #[track_caller]
    pub fn step_until(&mut self, limit: u32, mut done: impl FnMut(&mut Self) -> bool) -> u32 {
        for frames in 0..=limit {
            if done(self) {
                return frames;
            }
            self.step(1);
        }
        panic!("it did not happen in {limit} frames; standard error:\n{}", self.log())
    }

    /// Queues a `RawInput` for the next frame.
    #[track_caller]
    pub fn input(&mut self, input: Value) -> &mut Self {
        self.request(&json!({ "type": "input", "input": input }));
        self
    }

    /// Queues a key or button, such as `left`, `mouse_left` or `pad_south`, going down or up.
    #[track_caller]
    pub fn key(&mut self, key: &str, down: bool) -> &mut Self {
        self.input(json!({ "type": "key", "key": key, "down": down }))
    }

    /// Presses and releases a key, which takes two frames.
    #[track_caller]
    pub fn tap(&mut self, key: &str) -> &mut Self {
        self.key(key, true).step(1).key(key, false).step(1)
    }

    /// Queues a move of the mouse.
    #[track_caller]
    pub fn mouse(&mut self, position: [f64; 2]) -> &mut Self {
        self.input(json!({ "type": "mouse", "position": position }))
    }

    /// Clicks at a point, which takes two frames.
    #[track_caller]
    pub fn click(&mut self, position: [f64; 2]) -> &mut Self {
        self.mouse(position).tap("mouse_left")
    }

    /// Presses at one point, moves to another and lets go, which takes three frames.
    #[track_caller]
    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2]) -> &mut Self {
        self.mouse(from).key("mouse_left", true).step(1).mouse(to).step(1);
        self.key("mouse_left", false).step(1)
    }

    /// A node's line of `--dump`: `position`, `size`, `bounds`, `world` and the rest.
    #[track_caller]
    pub fn node(&mut self, node: &str) -> Value {
        self.request(&json!({ "type": "node", "node": node }))
    }

    /// Whether the running scene has such a node.
    pub fn has(&mut self, node: &str) -> bool {
        self.try_request(&json!({ "type": "node", "node": node })).is_ok()
    }

    /// A node's position.
    #[track_caller]
    pub fn position(&mut self, node: &str) -> [f64; 2] {
        serde_json::from_value(self.get(node, "position")).expect("a position is two numbers")
    }

    /// The middle of a node's box in the scene.
    #[track_caller]
    pub fn center(&mut self, node: &str) -> [f64; 2] {
        let bounds = serde_json::from_value::<[f64; 4]>(self.node(node)["bounds"].take());
        let [x, y, width, height] = bounds.expect("bounds are four numbers");
        [x + width / 2.0, y + height / 2.0]
    }

    /// A property, by a path such as `opacity` or `label.text`.
    #[track_caller]
    pub fn get(&mut self, node: &str, property: &str) -> Value {
        self.request(&json!({ "type": "get", "node": node, "property": property }))
    }

    /// A numeric property.
    #[track_caller]
    pub fn number(&mut self, node: &str, property: &str) -> f64 {
        self.get(node, property).as_f64().expect("the property is a number")
    }

    /// Changes a property.
    #[track_caller]
    pub fn set(&mut self, node: &str, property: &str, value: Value) -> &mut Self {
        self.request(&json!({ "type": "set", "node": node, "property": property, "value": value }));
        self
    }

    /// Starts an action, given as in a scene file.
    #[track_caller]
    pub fn run(&mut self, node: &str, action: Value) -> &mut Self {
        self.request(&json!({ "type": "run", "node": node, "action": action }));
        self
    }

    /// Builds a node, given as in a scene file, under `parent`.
    #[track_caller]
    pub fn spawn(&mut self, parent: &str, node: Value) -> &mut Self {
        self.request(&json!({ "type": "spawn", "node": parent, "child": node }));
        self
    }

    /// Destroys a node.
    #[track_caller]
    pub fn destroy(&mut self, node: &str) -> &mut Self {
        self.request(&json!({ "type": "destroy", "node": node }));
        self
    }

    /// Queues an event at a node.
    #[track_caller]
    pub fn emit(&mut self, node: &str, name: &str, data: Value) -> &mut Self {
        self.request(&json!({ "type": "emit", "node": node, "name": name, "data": data }));
        self
    }

    /// Queues a `replace`, `push`, `pop` or `run` with a scene file, and a transition or null.
    #[track_caller]
    pub fn change_scene(&mut self, change: &str, file: &str, transition: Value) -> &mut Self {
        let request =
            json!({ "type": "scene", "change": change, "file": file, "transition": transition });
        self.request(&request);
        self
    }

    /// Changes the framebuffer's size.
    #[track_caller]
    pub fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        self.request(&json!({ "type": "resize", "size": [width, height] }));
        self
    }

    /// The events delivered since this was last asked: `frame`, `name`, `node` (its name) and
    /// `data` of each.
    #[track_caller]
    pub fn events(&mut self) -> Vec<Value> {
        serde_json::from_value(self.request(&json!({ "type": "events" }))).expect("a list")
    }

    /// The game's properties.
    #[track_caller]
    pub fn game(&mut self) -> Value {
        self.request(&json!({ "type": "game" }))
    }

    /// One of the engine's counts: `frame`, `nodes`, `components`, `actions`, `assets`, `textures`,
    /// `texture_bytes`, `draw_calls`, `quads`, `uploaded_bytes`, or a plugin's `ID.COUNTER`.
    #[track_caller]
    pub fn count(&mut self, name: &str) -> f64 {
        let counts = self.request(&json!({ "type": "counts" }));
        counts[name].as_f64().unwrap_or_else(|| panic!("no count {name:?} in {counts}"))
    }

    /// The current frame's pixels.
    #[track_caller]
    pub fn screenshot(&mut self) -> Picture {
        let file = self.folder().join("copra-screenshot.png");
        self.request(&json!({ "type": "screenshot", "file": file }));
        Picture::open(file)
    }

    /// Lets the run end as it does when its window is closed.
    #[track_caller]
    pub fn finish(mut self) -> Finished {
        drop(self.engine.0.stdin.take());
        let status = self.engine.0.wait().expect("the engine was started").code();
        Finished { status, stdout: String::new(), stderr: self.log(), folder: self.folder }
    }
}
