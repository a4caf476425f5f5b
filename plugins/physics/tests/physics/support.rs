//! Choosing backends, and writing scenes briefly.

use std::env;
use std::sync::LazyLock;

use copra_testing::{Launch, Session, Value, assert_near, json};

pub const GRAVITY: f64 = 980.0;
pub const FEATURES: [&str; 6] = ["spin", "joints", "capsules", "one_way", "bullets", "sleep"];

pub struct Backend {
    pub name: String,
    pub lacks: Vec<&'static str>,
}

static BACKENDS: LazyLock<Vec<Backend>> = LazyLock::new(|| {
    let names = env::var("COPRA_PHYSICS_BACKEND").unwrap_or_else(|_| "rapier,arcade".to_owned());
    let ask = |name: &str| {
        let mut backend = Backend { name: name.to_owned(), lacks: Vec::new() };
        let mut game = backend.start([]);
        let lacks = |feature: &&str| {
            let answer = game.ask("", json!({ "type": "supports", "feature": feature }));
            !answer.as_bool().unwrap_or_else(|| panic!("{answer}"))
        };
        backend.lacks = FEATURES.into_iter().filter(lacks).collect();
        backend
    };
    names.split(',').map(ask).collect()
});

/// Each backend that has these features. A failure's output says which was being tried.
pub fn backends(needs: &[&str]) -> impl Iterator<Item = &'static Backend> {
    assert!(needs.iter().all(|need| FEATURES.contains(need)));
    let able =
        BACKENDS.iter().filter(|backend| !needs.iter().any(|need| backend.lacks.contains(need)));
    able.inspect(|backend| println!("backend: {}", backend.name))
}

pub fn scene(nodes: impl IntoIterator<Item = Value>) -> String {
    let nodes: Vec<_> = nodes.into_iter().collect();
    json!({ "format": 1, "design_size": [400, 300], "nodes": nodes }).to_string()
}

impl Backend {
    pub fn launch(&self, nodes: impl IntoIterator<Item = Value>) -> Launch {
        let launch = Launch::example("playground")
            .file("scene.json", scene(nodes))
            .set("game.scene=\"scene.json\"")
            .set(&format!("physics.backend=\"{}\"", self.name));
        match env::var_os("COPRA_PHYSICS_PLUGINS") {
            Some(folder) => launch.arg("--plugins").arg(folder),
            None => launch,
        }
    }

    #[track_caller]
    pub fn start(&self, nodes: impl IntoIterator<Item = Value>) -> Session {
        self.launch(nodes).start()
    }

    #[track_caller]
    pub fn weightless(&self, nodes: impl IntoIterator<Item = Value>) -> Session {
        self.launch(nodes).set("physics.gravity=[0,0]").start()
    }
}

/// A record with more keys.
pub fn with(mut record: Value, more: Value) -> Value {
    for (key, value) in more.as_object().expect("a record") {
        record[key] = value.clone();
    }
    record
}

pub fn node(name: &str, [x, y]: [impl Into<f64>; 2], components: impl Into<Vec<Value>>) -> Value {
    json!({ "name": name, "position": [x.into(), y.into()], "components": components.into() })
}

pub fn body(keys: Value) -> Value {
    with(json!({ "type": "body" }), keys)
}

pub fn dynamic() -> Value {
    body(json!({}))
}

pub fn moving(x: i32, y: i32) -> Value {
    body(json!({ "velocity": [x, y] }))
}

pub fn rect(width: i32, height: i32) -> Value {
    json!({ "type": "collider", "shape": "box", "size": [width, height] })
}

pub fn circle(radius: i32) -> Value {
    json!({ "type": "collider", "shape": "circle", "radius": radius })
}

pub fn through(shape: &str, points: Value) -> Value {
    json!({ "type": "collider", "shape": shape, "points": points })
}

pub fn sensor(collider: Value) -> Value {
    with(collider, json!({ "sensor": true }))
}

/// A wide floor whose top is at 0.
pub fn floor() -> Value {
    node("floor", [0, -50], [rect(8000, 100)])
}

pub fn pair(value: &Value) -> [f64; 2] {
    [0, 1].map(|i| value[i].as_f64().unwrap_or_else(|| panic!("{value} is not a pair")))
}

#[track_caller]
pub fn assert_point(got: [f64; 2], wanted: [impl Into<f64>; 2], tolerance: f64) {
    for (got, wanted) in got.into_iter().zip(wanted) {
        assert_near(got, wanted, tolerance);
    }
}

pub trait Playground {
    /// Has the game make a call, which takes a frame, and gives its answer or its error's text.
    fn ask(&mut self, node: &str, request: Value) -> Value;
    fn velocity(&mut self, node: &str) -> [f64; 2];
    /// A node's position after each of so many frames.
    fn track(&mut self, node: &str, frames: u32) -> Vec<[f64; 2]>;
    /// The contact and sensor events at a node since events were last asked for.
    fn touches(&mut self, node: &str) -> Vec<Value>;
}

impl Playground for Session {
    #[track_caller]
    fn ask(&mut self, node: &str, request: Value) -> Value {
        self.emit(node, "request", request).step(1).game()["answer"].take()
    }

    #[track_caller]
    fn velocity(&mut self, node: &str) -> [f64; 2] {
        pair(&self.get(node, "body.velocity"))
    }

    #[track_caller]
    fn track(&mut self, node: &str, frames: u32) -> Vec<[f64; 2]> {
        (0..frames).map(|_| self.step(1).position(node)).collect()
    }

    #[track_caller]
    fn touches(&mut self, node: &str) -> Vec<Value> {
        let touch = |name: &str| name.starts_with("contact_") || name.starts_with("sensor_");
        let wanted =
            |event: &Value| event["node"] == node && event["name"].as_str().is_some_and(touch);
        self.events().into_iter().filter(wanted).collect()
    }
}

pub fn names(events: &[Value]) -> Vec<&str> {
    events.iter().filter_map(|event| event["name"].as_str()).collect()
}
