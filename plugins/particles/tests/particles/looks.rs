use copra_testing::{Picture, json};

use crate::{alone, emitter, scene, square, with};

#[test]
fn blend_functions_give_what_they_would_on_a_straight_texture() {
    // A colour of 200 at an alpha of one half, over 100.
    let cases = [
        (json!({ "blend_function": [770, 771] }), 150),
        (json!({ "blend_function": [1, 771] }), 150),
        (json!({ "blend_function": [770, 1] }), 200),
        (json!({ "blend_function": [1, 0] }), 200),
        (json!({ "blend_function": [1, 1] }), 255),
        (json!({ "blend_function": [774, 0] }), 78),
        (json!({ "blend_function": [775, 1] }), 222),
        (json!({ "blend_function": [0, 771] }), 50),
        (json!({ "blend_function": [0, 771], "blend": "add" }), 200),
    ];
    let places = || (10..).step_by(20).zip(&cases);
    let nodes: Vec<_> = places()
        .map(|(x, (blend, _))| {
            let grey = with(blend.clone(), json!({ "start_color": [200, 200, 200, 128] }));
            json!({ "position": [x, 100], "components": [square(grey)] })
        })
        .collect();
    let picture =
        scene(json!({ "background": [100, 100, 100], "nodes": nodes })).start().screenshot();
    places().for_each(|(x, &(_, level))| picture.assert_at(x, 100, [level; 3]));
}

#[test]
fn a_frame_is_drawn_upright_turned_clockwise_and_in_the_nodes_opacity() {
    let atlas = "<plist><dict><key>frames</key><dict><key>flag</key><dict>
        <key>frame</key><string>{{0,0},{16,16}}</string><key>rotated</key><true/>
        </dict></dict></dict></plist>";
    // The frame's top is red, and lies to the right in the sheet.
    let sheet = Picture::from_fn(32, 16, |x, _| [255, if x < 8 { 255 } else { 0 }, 0, 255]);
    let flag =
        json!({ "image": "", "frame": "sheet.plist#flag", "start_size": 40, "end_rotation": 900 });
    let mut game =
        alone(square(flag)).file("sheet.plist", atlas).file("sheet.png", sheet.to_png()).start();
    let upright = game.screenshot();
    upright.assert_at(90, 110, [255, 0, 0]);
    upright.assert_at(110, 90, [255, 255, 0]);
    let turned = game.set("emitter", "opacity", json!(128)).step(60).screenshot();
    turned.assert_at(90, 110, [128, 128, 0]);
    turned.assert_at(110, 90, [128, 0, 0]);
}

fn preset(name: &str, y: u32, frames: u32) -> Picture {
    let node = emitter(json!({ "type": "particles", "preset": name }));
    let nodes = [with(node, json!({ "position": [200, y] }))];
    scene(json!({ "design_size": [400, 300], "nodes": nodes })).start().step(frames).screenshot()
}

#[test]
fn fire_and_smoke_rise_and_an_explosion_spreads() {
    let warm = |[r, g, b]: [u8; 3]| r > 60 && r > g && g >= b;
    let [x, y, width, height] = preset("fire", 60, 90).bounds(warm).unwrap();
    assert!(x > 130 && y > 20 && width > 50 && height > width, "{x} {y} {width} {height}");

    let smoke = preset("smoke", 60, 200);
    assert!(smoke.bounds(|[r, _, b]| r > 20 && r.abs_diff(b) < 12).unwrap()[3] > 150);

    let [x, y, width, height] = preset("explosion", 150, 20).bounds(warm).unwrap();
    assert!(x < 110 && y < 60 && x + width > 290 && y + height > 240, "{x} {y} {width} {height}");
}

#[test]
fn rain_and_snow_fill_the_screen_from_the_first_frame() {
    for name in ["rain", "snow"] {
        let [_, _, width, height] = preset(name, 300, 0).bounds(|[_, _, b]| b > 50).unwrap();
        assert!(width > 370 && height > 280, "{name}: {width} by {height}");
    }
}

#[test]
fn a_frame_takes_the_place_of_an_image_so_that_a_saved_scene_loads() {
    let atlas = "<plist><dict><key>frames</key><dict><key>spark</key><dict>
        <key>frame</key><string>{{0,0},{4,4}}</string></dict></dict></dict></plist>";
    let sheet = Picture::from_fn(4, 4, |_, _| [255, 0, 0, 255]);
    let launch = alone(square(json!({ "emitting": false, "duration": 1 })));
    let mut game = launch.file("sheet.plist", atlas).file("sheet.png", sheet.to_png()).start();
    game.set("emitter", "particles.frame", json!("sheet.plist#spark"));
    assert_eq!(game.get("emitter", "particles.image"), "");
    game.request(&json!({ "type": "save", "node": "", "file": "saved.toml" }));
    game.change_scene("replace", "saved.toml", json!(null)).step(1);
    game.set("emitter", "particles.emitting", json!(true)).step(1);
    game.screenshot().assert_at(100, 100, [255, 0, 0]);
}

#[test]
fn a_polygon_frame_shows_only_its_triangles() {
    let atlas = "<plist><dict><key>frames</key><dict><key>wedge</key><dict>
        <key>textureRect</key><string>{{0,0},{16,16}}</string>
        <key>vertices</key><string>0 0 16 0 0 16</string><key>triangles</key><string>0 1 2</string>
        <key>verticesUV</key><string>0 0 16 0 0 16</string>
        </dict></dict></dict></plist>";
    let sheet = Picture::from_fn(16, 16, |x, y| [255, if x + y < 20 { 255 } else { 0 }, 0, 255]);
    let wedge = json!({
        "image": "", "frame": "sheet.plist#wedge", "start_size": 40, "start_rotation": 90,
        "end_rotation": 90, "start_color": [128, 128, 128],
    });
    let launch = alone(square(wedge)).file("sheet.plist", atlas).file("sheet.png", sheet.to_png());
    let picture = launch.start().screenshot();
    picture.assert_at(115, 115, [128, 128, 0]);
    assert!((780..=820).contains(&picture.count(|colour| colour != [0; 3])));
    assert_eq!(picture.count(|[r, g, _]| r != g), 0);
}
