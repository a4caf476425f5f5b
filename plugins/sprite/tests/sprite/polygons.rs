use crate::*;

/// The lower left half of a square of 24, which lies turned in the sheet, and a whole square.
const POLYGONS: &str = "<plist><dict><key>frames</key><dict>
  <key>wedge</key><dict>
    <key>textureRect</key><string>{{4,4},{24,24}}</string><key>textureRotated</key><true/>
    <key>vertices</key><string>0 0 0 24 24 24</string>
    <key>verticesUV</key><string>28 4 4 4 4 28</string><key>triangles</key><string>0 1 2</string>
  </dict>
  <key>square</key><dict>
    <key>textureRect</key><string>{{24,24},{4,4}}</string>
    <key>vertices</key><string>0 0 4 0 4 4 0 4</string>
    <key>verticesUV</key><string>24 24 28 24 28 28 24 28</string>
    <key>triangles</key><string>0 1 2 0 2 3</string>
  </dict>
</dict></dict></plist>";

fn picture(properties: Value, size: [u32; 2]) -> Picture {
    let sheet = Picture::from_fn(32, 32, |x, y| match (x, y) {
        (24..28, 24..28) => opaque(PINK),
        _ if x + y < 36 => opaque(GREEN),
        _ => opaque(BLUE),
    });
    let launch = scene(json!([sized(sprite([0, 0], properties), size)]));
    launch.file("sheet.plist", POLYGONS).file("sheet.png", sheet.to_png()).start().screenshot()
}

#[track_caller]
fn assert_green_where(picture: &Picture, depth: impl Fn(f32, f32) -> f32) {
    for (x, y) in (0..100).flat_map(|y| (0..100).map(move |x| (x, y))) {
        match depth(x as f32 + 0.5, y as f32 + 0.5) {
            ..-0.1 => picture.assert_at(x, y, BLACK),
            0.1.. => picture.assert_at(x, y, GREEN),
            _ => {}
        }
    }
}

#[test]
fn a_tiled_polygon_shows_only_its_triangles_cut_at_the_box() {
    let tiled = json!({ "frame": "wedge", "tile": true, "tile_offset": [5, -7], "flip_x": true });
    assert_green_where(&picture(tiled, [60, 50]), |x, y| {
        let within = 24.0 - (60.0 - x - 5.0).rem_euclid(24.0) - (y + 7.0).rem_euclid(24.0);
        within.min(60.0 - x).min(50.0 - y)
    });
}

#[test]
fn a_sliced_polygon_shows_only_its_triangles() {
    let sliced = json!({ "frame": "wedge", "insets": [6, 6, 6, 6] });
    // The middle of 12 is stretched over 72 and 36.
    let unstretched = |at: f32, middle: f32| match at - 6.0 {
        ..0.0 => at,
        past if past < middle => 6.0 + past * 12.0 / middle,
        past => 18.0 + past - middle,
    };
    let depth = |x, y| 24.0 - unstretched(x, 72.0) - unstretched(y, 36.0);
    assert_green_where(&picture(sliced, [84, 48]), depth);
}

#[test]
fn a_polygon_that_fills_its_rectangle_tiles_without_a_seam() {
    let tiled = json!({ "frame": "square", "tile": true, "tile_offset": [0.3, 0.3] });
    assert_eq!(picture(tiled, [100, 100]).count(|color| color != PINK), 0);
}
