//! Maps that are seen from afar, or by several views.

use copra_testing::{Picture, Session, json};

use crate::fixture::*;

const SIDE: u32 = 640;

/// Red and green quarters over blue and empty ones.
fn quartered(attributes: &str, layer_attributes: &str) -> String {
    let tile = |x, y| [1, 2, 3, 0][(2 * x / SIDE + 2 * y / SIDE * 2) as usize];
    let cells = large_layer("ground", layer_attributes, SIDE, tile);
    map([SIDE; 2], attributes, &format!("{TILESET}{cells}"))
}

/// Scales the map to the screen's width.
fn fit(game: &mut Session) -> &mut Session {
    let size = game.get("map", "size");
    let scale = [0, 1].map(|axis| 128.0 / size[axis].as_f64().unwrap());
    game.set("map", "scale", json!(scale)).step(1)
}

#[test]
fn a_map_seen_from_afar_is_whole_and_takes_few_quads() {
    let quarters = [(32, 96), (96, 96), (32, 32), (96, 32)];
    for (attributes, places, filled) in [
        ("", quarters, 0.75),
        ("orientation='isometric'", [(64, 96), (96, 64), (32, 64), (64, 32)], 0.375),
        ("orientation='staggered'", quarters, 0.75),
        ("orientation='hexagonal' hexsidelength='8' staggeraxis='x'", quarters, 0.75),
    ] {
        let mut game = show(&quartered(attributes, ""));
        let picture = fit(&mut game).screenshot();
        assert_eq!(
            places.map(|(x, y)| picture.at(x, y)),
            [RED, GREEN, BLUE, BLACK],
            "{attributes}"
        );
        let lit = picture.count(|color| color.iter().map(|&it| u32::from(it)).sum::<u32>() > 127);
        copra_testing::assert_near(lit as f64 / 128.0 / 128.0, filled, 0.02);
        assert!(game.count("quads") <= 16.0, "{attributes}");
    }
}

#[test]
fn from_afar_a_tile_has_its_average_colour_and_not_that_of_one_corner() {
    let cells = large_layer("ground", "", SIDE, |_, _| 4);
    let mut game = show(&map([SIDE; 2], "", &format!("{TILESET}{cells}")));
    fit(&mut game).screenshot().assert_at(64, 64, [128; 3]);
}

#[test]
fn tiles_that_are_set_show_from_afar_and_upload_only_their_part() {
    let mut game = show(&quartered("", ""));
    fit(&mut game).screenshot();
    for (origin, tile, (x, y), color) in [(460, 2, (96, 32), GREEN), (140, 0, (32, 96), BLACK)] {
        let cells =
            json!({ "origin": [origin, origin], "size": [40, 40], "tiles": vec![tile; 1600] });
        ask(&mut game, "set_cells", json!({ "layer": "ground", "cells": cells }));
        let picture = game.screenshot();
        assert_eq!([picture.at(x, y), picture.at(8, 120)], [color, RED]);
        assert!(game.count("uploaded_bytes") < 4096.0);
    }
    game.set("map", "scale", json!(1)).step(1).screenshot().assert_at(8, 8, BLUE);
    assert!(game.count("quads") > 64.0);
}

#[test]
fn a_minimap_sees_all_of_a_map_while_the_screen_sees_a_part() {
    let small =
        map([2, 2], "", &(TILESET.to_owned() + &layer("ground", "opacity='0.5'", "1,2,3,0")));
    for (tmx, scale) in [(small, 320), (quartered("", "opacity='0.5'"), 1)] {
        let target = json!({
            "type": "render_target", "image": "minimap", "show": true,
            "area": [0, 0, 10240, 10240], "resolution": 64.0 / 10240.0,
        });
        let map =
            json!({ "scale": scale, "components": [{ "type": "tilemap", "map": "map.tmx" }] });
        let mut game = launch(&tmx, "").start();
        game.destroy("map").spawn("", json!({ "components": [target], "children": [map] }));
        let sprite = json!({ "type": "sprite", "image": "minimap" });
        let corner = json!({ "position": [64, 64], "anchor": [0, 0], "size": [64, 64], "components": [sprite] });
        let picture = game.spawn("", corner).step(2).screenshot();
        // The screen shows the blue quarter, once, and the minimap lies over that.
        picture.assert_at(8, 8, [0, 0, 128]);
        picture.assert_at(80, 112, [128, 0, 64]);
        picture.assert_at(112, 112, [0, 128, 64]);
        picture.assert_at(112, 80, [0, 0, 128]);
        assert!(game.count("quads") < 1000.0);
    }
}

#[test]
fn a_repeating_image_covers_the_view_however_many_copies_that_takes() {
    let body = "<imagelayer repeatx='1' repeaty='1'><image source='dot.png'/></imagelayer>";
    let dot = Picture::from_fn(1, 512, |_, _| [255, 0, 0, 255]).to_png();
    let mut game = launch(&map([1, 1], "", body), "").file("dot.png", dot).start();
    let picture = game.set("map", "scale", json!(0.05)).step(1).screenshot();
    assert_eq!(picture.count(|color| color != RED), 0);
}
