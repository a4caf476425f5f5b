//! Sprites and layers, on the pixels that a real engine draws.

mod anchors;
mod blending;
mod faults;
mod layers;
mod pictures;
mod polygons;
mod slicing;

use copra_testing::{Launch, Picture, Value, json};

const BLACK: [u8; 3] = [0, 0, 0];
const WHITE: [u8; 3] = [255, 255, 255];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const PINK: [u8; 3] = [255, 0, 255];

/// The quarters of the card, in reading order.
const CARD: [[u8; 3]; 4] = [RED, GREEN, BLUE, WHITE];

/// The card in `sheet.png`, upright and turned. `packed` has a margin of 8 to its left and 4 below.
const ATLAS: &str = r#"<?xml version="1.0"?><plist version="1.0"><dict>
<key>frames</key><dict>
  <key>upright</key><dict><key>frame</key><string>{{2,2},{16,8}}</string></dict>
  <key>turned</key><dict>
    <key>frame</key><string>{{20,2},{16,8}}</string><key>rotated</key><true/>
  </dict>
  <key>packed</key><dict>
    <key>frame</key><string>{{20,2},{16,8}}</string><key>rotated</key><true/>
    <key>offset</key><string>{4,2}</string><key>sourceSize</key><string>{24,12}</string>
  </dict>
</dict>
<key>metadata</key><dict>
  <key>format</key><integer>2</integer><key>textureFileName</key><string>sheet.png</string>
</dict></dict></plist>"#;

fn opaque([r, g, b]: [u8; 3]) -> [u8; 4] {
    [r, g, b, 255]
}

/// A pixel of the card, which is 16 by 8.
fn card(x: u32, y: u32) -> [u8; 4] {
    opaque(CARD[(x / 8 + y / 4 * 2) as usize])
}

/// The atlas's image, which is pink wherever no frame lies.
fn sheet(x: u32, y: u32) -> [u8; 4] {
    match (x, y) {
        (2..18, 2..10) => card(x - 2, y - 2),
        (20..28, 2..18) => card(y - 2, 27 - x),
        _ => opaque(PINK),
    }
}

/// A black scene of 100 by 100, with `card.png` and the atlas.
fn scene(nodes: Value) -> Launch {
    let scene = json!({
        "format": 1, "design_size": [100, 100], "preload": ["sheet.plist"], "nodes": nodes,
    });
    Launch::run("scene.json")
        .file("scene.json", format!("{scene:#}"))
        .file("card.png", Picture::from_fn(16, 8, card).to_png())
        .file("sheet.png", Picture::from_fn(32, 32, sheet).to_png())
        .file("sheet.plist", ATLAS)
}

/// A table with more entries.
fn with(mut table: Value, more: Value) -> Value {
    table.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    table
}

/// A node named `it` with one component, whose box has its lower left corner at `corner`.
fn node(kind: &str, corner: [u32; 2], properties: Value) -> Value {
    let component = with(json!({ "type": kind }), properties);
    json!({ "name": "it", "position": corner, "anchor": [0, 0], "components": [component] })
}

fn sprite(corner: [u32; 2], properties: Value) -> Value {
    node("sprite", corner, properties)
}

fn sized(node: Value, size: [u32; 2]) -> Value {
    with(node, json!({ "size": size }))
}

fn bounds(picture: &Picture, color: [u8; 3]) -> Option<[u32; 4]> {
    picture.bounds(|found| found == color)
}

/// Checks every pixel of 16 by 8 from a lower left corner against quarters in reading order.
#[track_caller]
fn assert_card(picture: &Picture, [left, bottom]: [u32; 2], quarters: [[u8; 3]; 4]) {
    for (x, y) in (0..8).flat_map(|y| (0..16).map(move |x| (x, y))) {
        picture.assert_at(left + x, bottom + 7 - y, quarters[(x / 8 + y / 4 * 2) as usize]);
    }
}
