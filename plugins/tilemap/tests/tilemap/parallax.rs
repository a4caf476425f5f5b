//! Layers that scroll at other rates than the map.

use copra_testing::{Session, json};

use crate::fixture::*;

fn corners(game: &mut Session) -> [Option<[u32; 2]>; 3] {
    let picture = game.screenshot();
    [RED, GREEN, BLUE].map(|color| picture.bounds(|it| it == color).map(|[x, y, ..]| [x, y]))
}

/// A tile, a tile object and an image, which are in their own places when the map is at the origin.
fn tmx() -> String {
    let mut cells = vec!["0"; 800];
    cells[400] = "1";
    let body = format!(
        "{TILESET}<group parallaxx='0.5' parallaxy='0.5'>{}</group>
         <objectgroup parallaxx='0' parallaxy='0'><object gid='2' x='96' y='16'/></objectgroup>
         <imagelayer offsetx='64' offsety='96' parallaxx='0.125'><image source='blue.png'/></imagelayer>",
        layer("far", "parallaxx='0.5' offsetx='48'", &cells.join(","))
    );
    map([100, 8], "parallaxoriginx='64' parallaxoriginy='64'", &body)
}

fn start() -> Session {
    let blue = copra_testing::Picture::from_fn(8, 8, |_, _| [0, 0, 255, 255]).to_png();
    launch(&tmx(), "draw_objects = true").file("blue.png", blue).start()
}

#[test]
fn every_kind_of_layer_follows_the_view_by_its_factor() {
    let mut game = start();
    assert_eq!(corners(&mut game), [[48, 48], [96, 112], [64, 24]].map(Some));
    game.set("map", "position", json!([-8, -8])).step(1);
    assert_eq!(corners(&mut game), [[46, 44], [96, 112], [63, 16]].map(Some));
    // Where they were is now far out of view.
    game.set("map", "position", json!([-160, 0])).step(1);
    assert_eq!(corners(&mut game), [[8, 48], [96, 112], [44, 24]].map(Some));
    let info = ask(&mut game, "info", json!({}));
    assert_eq!(info["layers"][1]["parallax_offset"], json!([120.0, 0.0]));
}

#[test]
fn parallax_can_be_turned_off() {
    let mut game = start();
    game.set("map", "tilemap.parallax", json!(false)).set("map", "position", json!([-8, -8]));
    assert_eq!(corners(game.step(1)), [[40, 40], [88, 104], [56, 16]].map(Some));
}

#[test]
fn layers_with_parallax_upload_nothing_while_the_view_is_still() {
    let mut game = start();
    game.step(2).screenshot();
    game.step(1).screenshot();
    assert_eq!(game.count("uploaded_bytes"), 0.0);
}
