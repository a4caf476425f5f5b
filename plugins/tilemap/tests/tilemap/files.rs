//! What loads, and what is refused.

use std::io::Write;

use base64::Engine;
use copra_testing::{Launch, json};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::fixture::*;

const CELLS: [u32; 4] = [1, 0, 0x8000_0004, 3];

fn inspect(tmx: impl AsRef<[u8]>) -> Launch {
    Launch::command(["inspect", "map.tmx", "--json"])
        .file("map.tmx", tmx)
        .file("tiles.png", sheet())
}

fn binary(compression: &str, bytes: &[u8]) -> String {
    let text = base64::prelude::BASE64_STANDARD.encode(bytes);
    format!("<data encoding='base64' compression='{compression}'>\n  {text}\n</data>")
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn with_data(data: &str) -> String {
    map([2, 2], "", &format!("{TILESET}<layer name='ground'>{data}</layer>"))
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let bytes = CELLS.map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let encodings = [
        "<data><tile gid='1'/><tile/><tile gid='2147483652'/><tile gid='3'/></data>".to_owned(),
        "<data encoding='csv'>\r\n1,0,\r\n2147483652,3\r\n</data>".to_owned(),
        "<data encoding='csv'>1, 0, -2147483644, 3,</data>".to_owned(),
        binary("", &bytes),
        binary("zlib", &zlib(&bytes)),
        binary("gzip", &gzip.finish().unwrap()),
        binary("zstd", &zstd),
    ];
    let layers =
        encodings.iter().enumerate().map(|(i, data)| format!("<layer name='{i}'>{data}</layer>"));
    let mut game = show(&map([2, 2], "", &format!("{TILESET}{}", layers.collect::<String>())));
    for (i, data) in encodings.iter().enumerate() {
        let cells = ask(&mut game, "cells", json!({ "layer": i.to_string() }));
        assert_eq!(cells, json!({ "origin": [0, 0], "size": [2, 2], "tiles": CELLS }), "{data}");
    }
}

#[test]
fn inspect_counts_hidden_and_grouped_layers() {
    let (plain, hidden) = (layer("a", "", "1,0,2"), layer("b", "visible='0'", "0,0,3"));
    let tmx =
        map([3, 1], "orientation='isometric'", &format!("{TILESET}{plain}<group>{hidden}</group>"));
    let facts = inspect(tmx).finish().succeeded().json();
    assert_eq!((&facts["kind"], &facts["orientation"]), (&json!("tilemap"), &json!("isometric")));
    assert_eq!((&facts["size"], &facts["tile_size"]), (&json!([3, 1]), &json!([16, 16])));
    assert_eq!(facts["layers"], json!({ "a": { "tile_count": 2 }, "b": { "tile_count": 1 } }));
}

#[test]
fn files_load_as_people_save_them() {
    let tmx = map(
        [1, 1],
        "",
        &format!("<tileset firstgid='1' source='Sets\\Set.TSX'/>{}", layer("é", "", "1")),
    );
    let doctype = "<!DOCTYPE map SYSTEM \"map.dtd\">\r\n";
    let utf16 = format!("\u{feff}<?xml version='1.0' encoding='UTF-16'?>{tmx}");
    let latin = format!("<?xml version='1.0' encoding='ISO-8859-1'?>{tmx}");
    for bytes in [
        format!("\u{feff}<?xml version='1.0'?>\r\n{doctype}{tmx}").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        latin.chars().map(|letter| letter as u8).collect(),
    ] {
        let run =
            inspect(bytes).file("sets/set.tsx", TILESET.replace("tiles.png", "..\\TILES.png"));
        assert_eq!(run.finish().succeeded().json()["layers"]["é"]["tile_count"], 1);
    }
}

#[test]
fn a_broken_map_gives_its_name_and_the_cause() {
    let good = ground([2, 2], "", "1,2,3,4");
    let packed = zlib(&CELLS.map(u32::to_le_bytes).concat());
    let far = "<data encoding='csv'><chunk x='2000000000' width='1' height='1'>1</chunk></data>";
    for (tmx, cause) in [
        (String::new(), "empty"),
        (good[..good.len() - 20].to_owned(), "cut short"),
        ("<html></html>".to_owned(), "not a Tiled map"),
        (good.replace("1,2,3,4", "1,2,3"), "need 4 tiles, but there are only 3"),
        (good.replace("1,2,3,4", "1,2,x,4"), "\"x\" is not a tile"),
        (good.replace("firstgid=\"1\"", "firstgid=\"3\""), "no tileset starts"),
        (good.replace("tiles.png", "absent.png"), "absent.png"),
        (good.replace(TILESET, "<tileset firstgid='1' source='absent.tsx'/>"), "absent.tsx"),
        (good.replace("tilewidth=\"16\"", "tilewidth=\"0\""), "tilewidth=\"0\""),
        (ground([2, 2], "orientation='isometrik'", "1,2,3,4"), "did you mean \"isometric\""),
        (ground([100_000, 100_000], "", "1"), "more than the limit"),
        (with_data(&binary("zlib", &packed[..packed.len() / 2])), "line 2: <data>"),
        (with_data(&binary("zlib", &zlib(&vec![0; 1 << 22]))), "but there are more"),
        (with_data(&binary("lzma", &packed)), "no compression \"lzma\""),
        (with_data(far), "further than"),
        (map([1, 1], "", &layer("a", "opacity='NaN'", "0")), "opacity=\"NaN\""),
        (map([1, 1], "", "<objectgroup><object template='absent.tx'/></objectgroup>"), "absent.tx"),
        (map([1, 1], "", &"<group name='/>'>".repeat(100_000)), "nested more than 128"),
        (format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{good}"), "entities"),
    ] {
        inspect(tmx).finish().failed_with(&["map.tmx", cause]);
    }
}

#[test]
fn a_tile_beyond_its_tileset_is_a_warning_and_a_gap() {
    let mut game = show(&ground([2, 1], "", "9,1"));
    let picture = game.screenshot();
    assert_eq!([picture.at(8, 8), picture.at(24, 8)], [BLACK, RED]);
    assert!(game.log().contains("map.tmx: tile 9 is in no tileset"), "{}", game.log());
}

#[test]
fn an_unknown_layer_in_a_scene_is_refused() {
    let run = launch(&ground([1, 1], "", "1"), "only_layers = ['grond']").frames(0);
    run.failed_with(&["scene.toml:8", "did you mean \"ground\""]);
}

#[test]
fn an_image_may_be_named_without_its_extension() {
    let body = format!(
        "{}<tileset firstgid='10' source='sets/keyed.tsx'/>
         <tileset firstgid='20'><tile id='0' x='32' width='16' height='16'><image source='art.v2'/></tile></tileset>
         {}<imagelayer offsety='-16'><image source='tiles'/></imagelayer>",
        TILESET.replace("tiles.png", "tiles"),
        layer("ground", "", "1,11,20")
    );
    let keyed = TILESET.replace("source=\"tiles.png\"", "source='../tiles' trans='ff00ff'");
    let run = launch(&map([3, 1], "", &body), "").file("sets/keyed.tsx", keyed);
    let picture = run.file("art.v2.png", sheet()).start().screenshot();
    for y in [8, 24] {
        assert_eq!([8, 24, 40].map(|x| picture.at(x, y)), [RED, GREEN, BLUE]);
    }
    let missing = ground([1, 1], "", "1").replace("tiles.png", "absent");
    inspect(missing).finish().failed_with(&["map.tmx", "absent"]);
}
