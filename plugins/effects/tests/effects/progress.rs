use copra_testing::assert_near;

use crate::*;

/// A plain white gauge over `[50, 50, 100, 100]`.
fn gauge(keys: Value) -> Value {
    let gauge = holder(with(json!({ "type": "progress" }), keys), json!([]));
    with(gauge, json!({ "position": [100, 100], "size": [100, 100] }))
}

#[test]
fn a_dial_sweeps_from_straight_up_and_can_be_tweened() {
    let mut game = scene(json!([gauge(json!({}))])).start();
    assert_eq!(bounds(&game.screenshot(), WHITE), None);
    game.run(
        "it",
        json!({ "type": "tween", "duration": 4, "property": "progress.percent", "to": 100 }),
    );
    for eighths in 1..=8 {
        let picture = game.step(30).screenshot();
        assert_near(picture.count(|color| color == WHITE) as f64, 1250 * eighths, 30.0);
        if eighths == 2 {
            assert_eq!(bounds(&picture, WHITE), Some([100, 100, 50, 50]));
        }
    }
}

#[test]
fn a_reversed_dial_turns_about_its_midpoint() {
    let keys = json!({ "percent": 50, "reverse": true, "midpoint": [0.3, 0.8] });
    let picture = scene(json!([gauge(keys)])).start().screenshot();
    assert_eq!(bounds(&picture, WHITE), Some([50, 50, 30, 100]));
    assert_eq!(picture.count(|color| color == WHITE), 3000);
}

#[test]
fn a_bar_is_slid_back_inside_its_picture() {
    let keys =
        json!({ "percent": 40, "mode": "bar", "midpoint": [0.1, 0.5], "bar_rate": [1, 0.5] });
    let picture = scene(json!([gauge(keys)])).start().screenshot();
    assert_eq!(bounds(&picture, WHITE), Some([50, 65, 40, 70]));
}

#[test]
fn a_turned_and_trimmed_frame_shows_as_its_sprite_does() {
    let atlas = "<plist version='1.0'><dict><key>frames</key><dict><key>gem</key><dict>
        <key>frame</key><string>{{4,2},{40,20}}</string><key>offset</key><string>{6,-4}</string>
        <key>rotated</key><true/><key>sourceSize</key><string>{60,40}</string></dict></dict>
        <key>metadata</key><dict><key>format</key><integer>2</integer>
        <key>textureFileName</key><string>sheet.png</string></dict></dict></plist>";
    let sheet = Picture::from_fn(32, 48, |x, y| [x as u8 * 8, y as u8 * 5, 255, 255]);
    let shown = |component: Value| {
        let node = with(holder(component, json!([])), json!({ "position": [100, 100] }));
        let launch = scene_with(json!(["sheet.plist"]), json!([node]));
        launch.file("sheet.plist", atlas).file("sheet.png", sheet.to_png()).start().screenshot()
    };
    let sprite = shown(json!({ "type": "sprite", "frame": "gem" }));
    let gauge = shown(json!({ "type": "progress", "frame": "gem", "percent": 75 }));
    let uncovered = Picture::from_fn(200, 200, |x, y| {
        let [r, g, b] = if x < 100 && y < 100 { BLACK } else { sprite.pixel(x, y) };
        [r, g, b, 255]
    });
    assert_eq!(gauge.count(|color| color != BLACK), 40 * 20 - 14 * 6);
    assert_eq!(gauge.differences(&uncovered, 1), 0);
}

#[test]
fn a_polygon_frame_shows_nothing_outside_its_triangles() {
    let atlas = "<plist version='1.0'><dict><key>frames</key><dict><key>wedge</key><dict>
        <key>textureRect</key><string>{{0,0},{40,40}}</string><key>textureRotated</key><false/>
        <key>spriteOffset</key><string>{0,0}</string><key>spriteSize</key><string>{40,40}</string>
        <key>spriteSourceSize</key><string>{40,40}</string><key>triangles</key><string>0 1 2</string>
        <key>vertices</key><string>0 0 0 40 40 40</string>
        <key>verticesUV</key><string>0 0 0 40 40 40</string></dict></dict>
        <key>metadata</key><dict><key>format</key><integer>3</integer>
        <key>textureFileName</key><string>sheet.png</string></dict></dict></plist>";
    let sheet = Picture::from_fn(40, 40, |_, _| [255; 4]).to_png();
    let launch = scene(json!([gauge(json!({ "frame": "sheet.plist#wedge", "percent": 50 }))]));
    let picture = launch.file("sheet.plist", atlas).file("sheet.png", sheet).start().screenshot();
    assert_near(picture.count(|color| color == WHITE) as f64, 1250, 30.0);
    picture.assert_at(105, 55, WHITE);
}
