//! Small maps, and an engine that shows them.

use std::io::Write;

use base64::Engine;
use copra_testing::{Launch, Picture, Session, Value};
use flate2::{Compression, write::ZlibEncoder};

pub const BLACK: [u8; 3] = [0, 0, 0];
pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const WHITE: [u8; 3] = [255, 255, 255];

/// Tiles of 16 pixels: 1 is red, 2 green, 3 blue, and 4 has red and green quarters over blue and
/// white ones.
pub const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">
    <image source="tiles.png"/></tileset>"#;

pub fn sheet() -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        let index = if x < 48 { x / 16 } else { (x - 48) / 8 + y / 8 * 2 };
        let [r, g, b] = [RED, GREEN, BLUE, WHITE][index as usize];
        [r, g, b, 255]
    };
    Picture::from_fn(64, 16, pixel).to_png()
}

/// [`TILESET`] with more elements in it.
pub fn tileset_with(more: &str) -> String {
    TILESET.replace("</tileset>", &format!("{more}</tileset>"))
}

/// A map with cells of 16 pixels.
pub fn map([width, height]: [u32; 2], attributes: &str, body: &str) -> String {
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16" {attributes}>{body}</map>"#
    )
}

pub fn layer(name: &str, attributes: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

/// A square layer, compressed, with the tile for each column and row.
pub fn large_layer(
    name: &str,
    attributes: &str,
    side: u32,
    tile: impl Fn(u32, u32) -> u32,
) -> String {
    let bytes =
        Vec::from_iter((0..side * side).flat_map(|i| tile(i % side, i / side).to_le_bytes()));
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&bytes).unwrap();
    let text = base64::prelude::BASE64_STANDARD.encode(zlib.finish().unwrap());
    format!(
        "<layer name='{name}' {attributes}><data encoding='base64' compression='zlib'>{text}</data></layer>"
    )
}

/// A map of [`TILESET`] with the one layer `ground`.
pub fn ground(size: [u32; 2], attributes: &str, csv: &str) -> String {
    map(size, attributes, &(TILESET.to_owned() + &layer("ground", "", csv)))
}

/// The explorer, with a scene of 128 by 128 whose node `map` shows this TMX.
pub fn launch(tmx: &str, properties: &str) -> Launch {
    let scene = format!(
        "format = 1\ndesign_size = [128, 128]\n[[nodes]]\nname = 'map'\n\
         [[nodes.components]]\ntype = 'tilemap'\nmap = 'map.tmx'\n{properties}"
    );
    Launch::example("tilemap_explorer")
        .set("game.scene=\"scene.toml\"")
        .args(["--size", "128x128"])
        .file("scene.toml", scene)
        .file("map.tmx", tmx)
        .file("tiles.png", sheet())
}

pub fn show(tmx: &str) -> Session {
    launch(tmx, "").start()
}

/// Calls a method of the node `map`'s tile map.
pub fn ask(game: &mut Session, method: &str, question: Value) -> Value {
    game.emit("map", &format!("ask_{method}"), question).step(1).game()["answer"].take()
}
