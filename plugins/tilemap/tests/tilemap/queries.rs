//! Reading and changing a map from a game.

use copra_testing::{Value, assert_near, json};

use crate::fixture::*;

/// Panics unless `got` has all that `wanted` has, with numbers near enough.
#[track_caller]
fn assert_has(got: &Value, wanted: &Value) {
    match wanted {
        Value::Object(entries) => {
            entries.iter().for_each(|(key, wanted)| assert_has(&got[key], wanted))
        }
        Value::Array(items) => {
            assert_eq!(
                got.as_array().map(Vec::len),
                Some(items.len()),
                "got {got}, wanted {wanted}"
            );
            items.iter().enumerate().for_each(|(i, wanted)| assert_has(&got[i], wanted));
        }
        Value::Number(number) => {
            assert_near(got.as_f64().expect("a number"), number.as_f64().unwrap(), 0.01)
        }
        _ => assert_eq!(got, wanted),
    }
}

#[track_caller]
fn assert_refused(answer: Value, cause: &str) {
    assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "{answer}");
}

#[test]
fn properties_keep_their_types() {
    let properties = r##"<properties><property name="text">two
lines</property><property name="int" type="int" value="-3"/><property name="float" type="float" value="0.5"/>
        <property name="bool" type="bool" value="true"/><property name="color" type="color" value="#80102030"/>
        <property name="class" type="class"><properties><property name="door" type="object" value="7"/></properties></property>
        <property name="file" type="file" value="next.tmx"/></properties>"##;
    let layers = format!(
        "<group name='g' offsety='5' parallaxx='0.5'>{properties}<layer name='a' parallaxx='0.5'/><layer name='a'/></group>"
    );
    let info = ask(
        &mut show(&map([2, 3], "class='cave'", &format!("{properties}{layers}"))),
        "info",
        json!({}),
    );
    let properties = json!({
        "text": "two\nlines", "int": -3, "float": 0.5, "bool": true, "color": [16, 32, 48, 128], "class": { "door": 7 },
    });
    let layers = json!([
        { "path": "g", "kind": "group", "properties": properties },
        { "name": "a", "path": "g/a", "kind": "tiles", "offset": [0, -5], "parallax": [0.25, 1] },
        { "name": "a", "path": "g/a#2" },
    ]);
    assert_has(
        &info,
        &json!({ "size": [2, 3], "class": "cave", "properties": properties, "layers": layers }),
    );
    assert!(info["properties"]["file"].as_str().unwrap().ends_with("next.tmx"));
}

#[test]
fn objects_come_in_the_nodes_space() {
    let objects = "<objectgroup name='things' offsetx='100'>
        <object id='4' name='box' type='wall' x='10' y='20' width='30' height='10' rotation='90'/>
        <object x='0' y='0' width='20' height='10'><ellipse/></object>
        <object x='5' y='6'><point/></object>
        <object x='10' y='10' rotation='90'><polygon points='0,0 10,0 0,5'/></object>
        <object x='10' y='10'><polyline points='0,0 4,-6'/></object>
        <object gid='2' x='0' y='64' width='32' height='16'/>
        <object x='0' y='0' width='8' height='4'><text>Hello</text></object></objectgroup>";
    let mut game = show(&map([4, 4], "", &format!("{TILESET}{objects}")));
    let wanted = json!([
        { "id": 4, "class": "wall", "position": [110, 44],
          "shape": { "type": "rectangle", "center": [105, 29], "size": [30, 10], "rotation": 90 } },
        { "shape": { "type": "ellipse", "center": [110, 59], "size": [20, 10], "rotation": 0 } },
        { "shape": { "type": "point", "position": [105, 58] } },
        { "shape": { "type": "polygon", "points": [[110, 54], [110, 44], [105, 54]] } },
        { "shape": { "type": "polyline", "points": [[110, 54], [114, 60]] } },
        { "tile": 2, "shape": { "type": "rectangle", "center": [116, 8], "size": [32, 16] } },
        { "text": "Hello", "shape": { "type": "rectangle", "center": [104, 62] } },
    ]);
    assert_has(&ask(&mut game, "objects", json!({ "layer": "things" })), &wanted);
    assert_has(&ask(&mut game, "object", json!({ "name": "box" })), &wanted[0]);
    assert_refused(ask(&mut game, "object", json!({ "name": "bax" })), "did you mean \"box\"");
}

#[test]
fn isometric_objects_are_projected() {
    let objects = "<objectgroup><object width='16' height='16'/><object width='16' height='16'><ellipse/></object></objectgroup>";
    let tmx = map([2, 2], "orientation='isometric'", objects)
        .replace("tilewidth=\"16\"", "tilewidth=\"32\"");
    let wanted = json!([
        { "shape": { "type": "polygon", "points": [[32, 32], [48, 24], [32, 16], [16, 24]] } },
        { "shape": { "type": "ellipse", "center": [32, 24], "size": [22.627, 11.314], "rotation": 0 } },
    ]);
    assert_has(&ask(&mut show(&tmx), "objects", json!({})), &wanted);
}

#[test]
fn objects_inherit_from_their_template_and_tile() {
    let property = |name: &str, value: &str| {
        format!("<properties><property name='{name}' value='{value}'/></properties>")
    };
    let tile = format!("<tile id='1' type='coin'>{}</tile>", property("a", "tile"));
    let template = format!(
        "<template><tileset firstgid='1' source='../set.tsx'/>
         <object name='prize' gid='2147483650' width='8' height='8'>{}{}</object></template>",
        property("b", "template"),
        property("c", "template")
    );
    let objects = format!(
        "<objectgroup><object template='kinds/coin.tx' y='16' width='4'>{}</object></objectgroup>",
        property("c", "own")
    );
    // The map may or may not list the template's tileset.
    for (tilesets, id) in [("<tileset firstgid='11' source='set.tsx'/>", 12), (TILESET, 6)] {
        let run = launch(&map([1, 1], "", &format!("{tilesets}{objects}")), "");
        let mut game =
            run.file("set.tsx", tileset_with(&tile)).file("kinds/coin.tx", &template).start();
        let wanted = json!({
            "class": "coin", "tile": 0x8000_0000_u32 + id, "shape": { "size": [4, 8] },
            "properties": { "a": "tile", "b": "template", "c": "own" },
        });
        assert_has(&ask(&mut game, "object", json!({ "name": "prize" })), &wanted);
    }
}

#[test]
fn collision_shapes_turn_with_their_tile() {
    let tile = "<tile id='1' class='ledge'><objectgroup><object width='12' height='4'/></objectgroup></tile>";
    let mut game = show(&map([1, 1], "", &tileset_with(tile)));
    for (flags, center, size) in [
        (0_u32, [-2, 6], [12, 4]),
        (4, [2, 6], [12, 4]),
        (2, [-2, -6], [12, 4]),
        (1, [-6, 2], [4, 12]),
    ] {
        let shapes = json!([{ "shape": { "center": center, "size": size, "rotation": 0 } }]);
        let info = ask(&mut game, "tile_info", json!({ "tile": flags << 29 | 2 }));
        assert_has(
            &info,
            &json!({ "tileset": "set", "index": 1, "class": "ledge", "shapes": shapes }),
        );
    }
}

#[test]
fn positions_convert_both_ways() {
    for (attributes, center, corners) in [
        ("", [24, 24], 4),
        ("orientation='isometric'", [24, 24], 4),
        ("orientation='staggered'", [32, 16], 4),
        ("orientation='hexagonal' hexsidelength='8' staggeraxis='x'", [20, 24], 6),
    ] {
        let mut game =
            show(&map([3, 3], attributes, "<layer name='shifted' offsetx='40' offsety='2'/>"));
        for (layer, point) in [("", center), ("shifted", [center[0] + 40, center[1] - 2])] {
            assert_has(
                &ask(&mut game, "cell_center", json!({ "layer": layer, "cell": [1, 1] })),
                &json!(point),
            );
            assert_eq!(
                ask(&mut game, "cell_at", json!({ "layer": layer, "point": point })),
                json!([1, 1])
            );
        }
        assert_eq!(ask(&mut game, "cell_outline", json!({})).as_array().unwrap().len(), corners);
    }
}

#[test]
fn a_click_changes_the_tile_of_that_node_only() {
    let gold =
        "<tile id='0'><properties><property name='gold' type='int' value='5'/></properties></tile>";
    let mut game = show(&map([2, 1], "", &(tileset_with(gold) + &layer("ground", "", "1,1"))));
    game.spawn(
        "",
        json!({ "position": [0, 64], "components": [{ "type": "tilemap", "map": "map.tmx" }] }),
    );
    let picture = game.click([24.0, 8.0]).screenshot();
    assert_eq!([picture.at(8, 8), picture.at(24, 8), picture.at(24, 72)], [RED, BLACK, RED]);
    assert_eq!(game.game()["gold"], 5);
}

#[test]
fn changes_are_announced_once_and_are_part_of_the_state() {
    let mut game = launch(&ground([20, 1], "", &"1,".repeat(20)), "")
        .file("other.tmx", ground([1, 1], "", "3"))
        .start();
    let cells = json!({ "origin": [15, 0], "size": [2, 1], "tiles": [2, 0] });
    game.emit("map", "ask_set_cells", json!({ "layer": "ground", "cells": cells }));
    ask(&mut game, "set_tile", json!({ "layer": "ground", "cell": [0, 0], "tile": 3 }));
    let events = game.step(1).events();
    let changes = events.iter().filter(|event| event["name"] == "tiles_changed");
    assert_eq!(Vec::from_iter(changes.map(|event| &event["data"]["layer"])), ["ground"]);
    let wanted = json!([3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 0, 1, 1, 1]);
    assert_eq!(ask(&mut game, "cells", json!({ "layer": "ground" }))["tiles"], wanted);

    let saved = game.get("map", "tilemap.changes");
    game.set("map", "tilemap.map", json!("other.tmx"));
    assert_eq!(ask(&mut game, "cells", json!({ "layer": "ground" }))["tiles"], json!([3]));
    game.set("map", "tilemap.map", json!("map.tmx"));
    assert_eq!(ask(&mut game, "tile", json!({ "layer": "ground", "cell": [0, 0] })), 1);
    game.set("map", "tilemap.changes", saved);
    assert_eq!(ask(&mut game, "cells", json!({ "layer": "ground" }))["tiles"], wanted);
}

#[test]
fn only_an_infinite_map_grows() {
    let far = json!({ "layer": "ground", "cell": [-40, 70], "tile": 2 });
    let mut game = show(&ground([1, 1], "infinite='1'", "<chunk width='1' height='1'>1</chunk>"));
    assert_eq!(ask(&mut game, "set_tile", far.clone()), Value::Null);
    assert_eq!(ask(&mut game, "tile", far.clone()), 2);
    assert_has(
        &ask(&mut game, "cells", far.clone()),
        &json!({ "origin": [-48, 0], "size": [64, 80] }),
    );

    let mut game =
        show(&map([1, 1], "", &format!("{TILESET}{}<group name='g'/>", layer("ground", "", "1"))));
    assert_eq!(ask(&mut game, "tile", far.clone()), 0);
    assert_refused(ask(&mut game, "set_tile", far), "cell [-40, 70] is outside");
    assert_refused(
        ask(&mut game, "set_tile", json!({ "layer": "ground", "tile": 5 })),
        "none of the tilesets",
    );
    assert_refused(ask(&mut game, "tile", json!({ "layer": "g" })), "not a tile layer");
    let short = json!({ "layer": "ground", "cells": { "size": [1, 1], "tiles": [] } });
    assert_refused(ask(&mut game, "set_cells", short), "need 1 tiles");
}

#[test]
fn a_tileset_says_how_its_objects_align_and_its_shapes_are_projected() {
    let more = "<grid orientation='isometric' width='16' height='8'/>
        <tile id='0'><objectgroup><object width='8' height='8'/></objectgroup></tile>";
    let tileset = tileset_with(more).replace("<tileset", "<tileset objectalignment='center'");
    let objects = "<objectgroup><object name='o' gid='1' x='4' y='6'/></objectgroup>";
    let mut game = show(&map([1, 1], "", &(tileset + objects)));
    let object = ask(&mut game, "object", json!({ "name": "o" }));
    assert_has(&object["shape"], &json!({ "center": [4, 10], "size": [16, 16] }));
    let info = ask(&mut game, "tile_info", json!({ "tile": 1 }));
    assert_has(&info["shapes"][0]["shape"]["points"], &json!([[0, 0], [8, -4], [0, -8], [-8, -4]]));
}

#[test]
fn a_capsule_is_a_polygon_with_round_ends_on_its_shorter_sides() {
    for (size, ends) in
        [([40, 10], [[5.0, 59.0], [35.0, 59.0]]), ([10, 40], [[5.0, 29.0], [5.0, 59.0]])]
    {
        let [width, height] = size;
        let objects = format!(
            "<objectgroup><object width='{width}' height='{height}'><capsule/></object></objectgroup>"
        );
        let objects = ask(&mut show(&map([4, 4], "", &objects)), "objects", json!({}));
        let points = objects[0]["shape"]["points"].as_array().unwrap();
        assert_eq!(points.len(), 34);
        for point in points {
            let [x, y] = [0, 1].map(|axis| point[axis].as_f64().unwrap());
            let [first, second] = ends.map(|[a, b]| (x - a).hypot(y - b));
            assert_near(first.min(second), 5, 0.001);
        }
    }
}

#[test]
fn a_tile_object_has_its_tiles_shapes_flipped_scaled_and_turned() {
    let tile = "<tile id='1'><objectgroup><object width='4' height='8'/></objectgroup></tile>";
    let objects = "<objectgroup><object gid='2147483650' y='64' width='32' height='16'/>
        <object gid='2' x='16' y='16' rotation='90'/></objectgroup>";
    let mut game = show(&map([4, 4], "", &(tileset_with(tile) + objects)));
    let wanted = json!([
        { "tile_shapes": [{ "center": [28, 12], "size": [8, 8], "rotation": 0 }] },
        { "tile_shapes": [{ "center": [28, 46], "size": [8, 4], "rotation": 0 }] },
    ]);
    assert_has(&ask(&mut game, "objects", json!({})), &wanted);
}

#[test]
fn a_saved_scene_keeps_the_tiles_that_were_set_and_the_layers_that_were_hidden() {
    let layers = [
        layer("ground", "", "1,1,0,0"),
        layer("roof", "", "0,0,2,0"),
        layer("secret", "visible='0'", "0,0,0,3"),
    ];
    for file in ["saved.toml", "saved.json"] {
        let mut game = show(&map([4, 1], "", &(TILESET.to_owned() + &layers.concat())));
        for (column, tile) in [(0, 0), (1, 0x8000_0002_u32)] {
            ask(
                &mut game,
                "set_tile",
                json!({ "layer": "ground", "cell": [column, 0], "tile": tile }),
            );
        }
        for (layer, visible) in [("roof", false), ("secret", true)] {
            ask(&mut game, "set_layer_visible", json!({ "layer": layer, "visible": visible }));
        }
        let path = game.folder().join(file);
        game.request(&json!({ "type": "save", "node": "", "file": path }));
        ask(&mut game, "set_tile", json!({ "layer": "ground", "cell": [0, 0], "tile": 1 }));
        let picture = game.change_scene("replace", file, Value::Null).step(2).screenshot();
        assert_eq!([8, 24, 40, 56].map(|x| picture.at(x, 8)), [BLACK, GREEN, BLACK, BLUE]);
        assert_eq!(
            ask(&mut game, "tile", json!({ "layer": "ground", "cell": [1, 0] })),
            0x8000_0002_u32
        );
    }
}
