//! Labels, on their sizes and pixels. Fallback needs DejaVu Sans, Droid Sans Fallback and Noto
//! Color Emoji installed.

mod bitmap;
mod caret;
mod colour;
mod default_fonts;
mod effects;
mod error_screen;
mod fonts;
mod markup;
mod memory;
mod overflow;
mod shaping;
mod sharpness;

use copra_testing::{Launch, Picture, Session, Value, json};

const BLACK_FACE: &[u8] = include_bytes!("../../fonts/Roboto-Black.ttf");

fn chinese_font() -> Vec<u8> {
    let file = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";
    std::fs::read(file).expect("Droid Sans Fallback is installed (package fonts-droid-fallback)")
}

/// A 400 by 200 scene whose node `label`, with these keys, has its lower left corner at (20, 20).
fn scene_file(keys: &str) -> String {
    format!(
        r#"format = 1
        design_size = [400, 200]
        [[nodes]]
        name = "label"
        position = [20, 20]
        anchor = [0, 0]
        components = [{{ type = "label", {keys} }}]"#
    )
}

fn scene(keys: &str) -> Launch {
    Launch::scene(&scene_file(keys))
}

/// That scene, in a game that answers [`ask`].
fn queried(keys: &str) -> Launch {
    Launch::example("text_queries")
        .file("scene.toml", scene_file(keys))
        .set("game.scene=scene.toml")
}

fn ask(game: &mut Session, query: &str, data: Value) -> Value {
    game.emit("label", query, data).step(1).game()["answer"].take()
}

/// Replaces a file under `--watch`, and waits until the engine has taken it.
fn rewrite(game: &mut Session, file: &str, content: &[u8]) {
    let taken = |game: &mut Session| game.request(&json!({ "type": "reloads" }))["taken"].clone();
    let (before, draft) = (taken(game), game.folder().join("draft"));
    std::fs::write(&draft, content).unwrap();
    std::fs::rename(draft, game.folder().join(file)).unwrap();
    game.step_until(6000, |game| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        taken(game) != before
    });
    game.step(1);
}

/// The example game, in an 800 by 600 scene.
fn demo() -> Launch {
    Launch::example("text_demo").set("display.design_size=[800, 600]").file("title.ttf", BLACK_FACE)
}

fn size(game: &mut Session, node: &str) -> [f64; 2] {
    let size = game.get(node, "size");
    [0, 1].map(|axis| size[axis].as_f64().unwrap())
}

/// Sets a property of the label, and gives its size straight away.
fn size_with(game: &mut Session, key: &str, value: Value) -> [f64; 2] {
    size(game.set("label", &format!("label.{key}"), value), "label")
}

fn width_of(game: &mut Session, text: &str) -> f64 {
    size_with(game, "text", json!(text))[0]
}

fn picture_with(game: &mut Session, key: &str, value: Value) -> Picture {
    game.set("label", &format!("label.{key}"), value).step(1).screenshot()
}

fn lit(color: [u8; 3]) -> bool {
    color.iter().any(|&level| level > 127)
}

fn ink(picture: &Picture) -> [u32; 4] {
    picture.bounds(lit).expect("something is drawn")
}

/// Panics if the log has a word about labels. Graphics drivers write there too.
#[track_caller]
fn assert_quiet(game: &Session) {
    assert!(!game.log().contains("label"), "{}", game.log());
}
