//! The `particles` component in a real engine.

mod life;
mod looks;
mod places;
mod saving;

use copra_testing::{Launch, Picture, Session, Value, json};

fn with(mut record: Value, changes: Value) -> Value {
    let Value::Object(changes) = changes else { panic!("{changes} is not a record") };
    record.as_object_mut().unwrap().extend(changes);
    record
}

/// One white square of 8 by 8 that stands still for 10 seconds.
fn square(changes: Value) -> Value {
    let square = json!({
        "type": "particles", "image": "white.png", "burst": 1, "duration": 0, "lifespan": 10,
        "speed": 0, "start_size": 8, "end_color": [255, 255, 255],
    });
    with(square, changes)
}

fn emitter(component: Value) -> Value {
    json!({ "name": "emitter", "position": [100, 100], "components": [component] })
}

fn scene(changes: Value) -> Launch {
    let scene = with(json!({ "format": 1, "design_size": [200, 200] }), changes);
    let white = Picture::from_fn(2, 2, |_, _| [255; 4]).to_png();
    Launch::run("scene.json").file("scene.json", scene.to_string()).file("white.png", white)
}

fn alone(component: Value) -> Launch {
    scene(json!({ "nodes": [emitter(component)] }))
}

fn count(game: &mut Session) -> f64 {
    game.number("emitter", "particles.count")
}

/// The middle of all that is white.
#[track_caller]
fn seen_at(game: &mut Session) -> [u32; 2] {
    let bounds = game.screenshot().bounds(|colour| colour == [255; 3]);
    let [x, y, width, height] = bounds.expect("a particle on the screen");
    [x + width / 2, y + height / 2]
}
