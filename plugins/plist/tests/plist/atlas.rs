use copra_testing::{Picture, Value, json};

use crate::{BLACK, GREEN, RED, atlas_of, hero, inspect, numbers, scene, sheet, with, xml};

fn one_frame(format: u8, frame: Value) -> String {
    xml(&json!({ "frames": { "a": frame }, "metadata": { "format": format } }))
}

fn triangle() -> Value {
    json!({
        "textureRect": "{{0,0},{32,32}}", "spriteSourceSize": "{40,48}",
        "vertices": "0 0 32 0 0 32", "verticesUV": "0 0 32 0 0 32", "triangles": "0 1 2",
    })
}

#[test]
fn each_format_describes_the_same_frame() {
    let zwoptex = json!({
        "x": 2, "y": "3", "width": 10, "height": 12, "offsetX": 1.5, "offsetY": -2,
        "originalWidth": -20, "originalHeight": 24,
    });
    let packer =
        json!({ "frame": "{{2,3},{10,12}}", "offset": "{1.5,-2}", "sourceSize": "{20,24}" });
    let latest = json!({
        "textureRect": "{{2,3},{12,10}}", "spriteSize": "{10,12}", "textureRotated": true,
        "spriteOffset": "{1.5,-2}", "spriteSourceSize": "{20,24}",
    });
    let rotated = with(packer.clone(), json!({ "rotated": true }));
    for (format, frame) in (0..).zip([zwoptex, packer, rotated, latest]) {
        let facts = inspect(one_frame(format, frame)).succeeded().json();
        let frame = &facts["frames"]["a"];
        assert_eq!(facts["kind"], "atlas");
        assert_eq!(numbers(&frame["rect"]), [2.0, 3.0, 10.0, 12.0]);
        assert_eq!(numbers(&frame["offset"]), [1.5, -2.0]);
        assert_eq!(numbers(&frame["source_size"]), [20.0, 24.0]);
        assert_eq!(frame["rotated"], format >= 2);
    }
}

#[test]
fn a_rotated_and_trimmed_frame_shows_upright_under_its_alias() {
    let frame = json!({
        "textureRect": "{{0,4},{10,32}}", "textureRotated": true, "spriteOffset": "{5,-4}",
        "spriteSourceSize": "{20,40}", "aliases": ["walk/first.png"],
    });
    let run = scene(&["sheet.plist"], json!([hero("walk/first.png")])).file("sheet.png", sheet());
    let picture = run.file("sheet.plist", one_frame(3, frame)).start().screenshot();
    assert_eq!(picture.bounds(|colour| colour == RED), Some([10, 0, 10, 16]));
    assert_eq!(picture.bounds(|colour| colour == GREEN), Some([10, 16, 10, 16]));
}

#[test]
fn a_polygon_frame_shows_only_its_triangles() {
    let run = scene(&[], json!([hero("sheet.plist#a")])).file("sheet.png", sheet());
    let picture = run.file("sheet.plist", one_frame(3, triangle())).start().screenshot();
    picture.assert_at(2, 22, RED);
    picture.assert_at(26, 46, GREEN);
    picture.assert_at(26, 22, BLACK);
}

#[test]
fn an_hd_atlas_uses_its_own_image_at_half_the_size() {
    let mut hd = atlas_of(&[("a", "{{0,0},{20,12}}")]);
    hd["metadata"]["realTextureFileName"] = "sheet-hd.png".into();
    let mut game = scene(&["sheet.plist"], json!([hero("a")]))
        .file("sheet.plist", xml(&atlas_of(&[("a", "{{0,0},{3,3}}")])))
        .file("sheet.png", sheet())
        .file("sheet-hd.plist", xml(&hd))
        .file("sheet-hd.png", Picture::from_fn(64, 64, |_, _| [255; 4]).to_png())
        .set("assets.scale=2")
        .start();
    assert_eq!(game.screenshot().bounds(|colour| colour == [255; 3]), Some([0, 0, 10, 6]));
}

#[test]
fn a_frame_outside_the_image_gets_a_warning() {
    let run = inspect(xml(&atlas_of(&[("wide", "{{30,0},{8,8}}")]))).succeeded();
    assert!(run.stderr.contains("frame \"wide\" reaches outside"), "{}", run.stderr);
}

#[test]
fn a_wrong_atlas_is_refused_with_the_frame_and_the_key() {
    let polygon = |changes| one_frame(3, with(triangle(), changes));
    let naming = |image| xml(&atlas_of(&[])).replace("sheet.png", image);
    for (content, cause) in [
        (one_frame(9, json!({})), "format 9"),
        (xml(&json!({ "frames": "all" })), "frames: expected a <dict>"),
        (one_frame(2, json!({})), "frame \"a\": \"frame\" is missing"),
        (one_frame(2, json!({ "frame": "{{0,0},{nan,1}}" })), "frame \"a\": frame: expected"),
        (one_frame(2, json!({ "frame": "{{0,0},{-4,1}}" })), "negative"),
        (polygon(json!({ "triangles": "0 1 3" })), "no corner 3"),
        (polygon(json!({ "verticesUV": "0 0" })), "\"verticesUV\" has 1"),
        (naming("absent.png"), "absent.png"),
        (naming("sheet.plist"), "image"),
    ] {
        inspect(content).failed_with(&["sheet.plist", cause]);
    }
}

#[test]
fn a_premultiplied_atlas_is_not_multiplied_again() {
    let sheet = Picture::from_fn(32, 32, |_, _| [100, 50, 0, 128]).to_png();
    let plain =
        json!({ "position": [48, 48], "components": [{ "type": "sprite", "image": "sheet.png" }] });
    for (premultiplied, wanted) in [(true, [100, 50, 0]), (false, [50, 25, 0])] {
        let mut atlas = atlas_of(&[("a", "{{0,0},{8,8}}")]);
        atlas["metadata"]["premultiplyAlpha"] = premultiplied.into();
        let run = scene(&["sheet.plist"], json!([hero("a"), plain])).file("sheet.png", &sheet);
        let picture = run.file("sheet.plist", xml(&atlas)).start().screenshot();
        picture.assert_at(4, 4, wanted);
        picture.assert_at(48, 48, [50, 25, 0]);
    }
}

#[test]
fn names_that_are_not_utf8_stay_apart_and_spoil_no_other() {
    let frames = [("a?", "{{0,0},{4,4}}"), ("b!", "{{0,0},{5,5}}"), ("图", "{{0,0},{6,6}}")];
    let text = xml(&atlas_of(&frames)).replace("a?", "\u{1}").replace("b!", "\u{2}");
    let in_a_code_page = text.bytes().flat_map(|byte| match byte {
        1 => vec![0xb1, 0xb3],
        2 => vec![0xb1, 0xe9],
        _ => vec![byte],
    });
    let facts = inspect(in_a_code_page.collect::<Vec<_>>()).succeeded().json();
    for (name, side) in [("±³", 4.0), ("±é", 5.0), ("图", 6.0)] {
        assert_eq!(numbers(&facts["frames"][name]["source_size"]), [side; 2]);
    }
}
