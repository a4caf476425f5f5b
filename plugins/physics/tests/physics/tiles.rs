//! Colliders from tile maps.

use copra_testing::{Launch, Picture, Session, Value, assert_near, json};

use crate::support::*;

/// A map of any size with cells of 16 and the tiles of [`map`], given each column and its row from
/// the bottom.
fn sized_map([width, height]: [usize; 2], tile: impl Fn(usize, usize) -> u32) -> String {
    let cells =
        (0..width * height).map(|i| format!("{},", tile(i % width, height - 1 - i / width)));
    let small = map(|_| 0)
        .replace(r#"width="40" height="4""#, &format!(r#"width="{width}" height="{height}""#));
    let (start, end) = (small.find("csv\">").unwrap() + 5, small.find("</data>").unwrap());
    format!("{}{}{}", &small[..start], cells.collect::<String>(), &small[end..])
}

fn set_tile(game: &mut Session, cell: [usize; 2], tile: u32) {
    game.ask("map", json!({ "type": "set_tile", "layer": "ground", "cell": cell, "tile": tile }));
}

/// The height of the first thing below a point.
fn ground_below(game: &mut Session, [x, y]: [i32; 2]) -> Option<f64> {
    game.ask("", json!({ "type": "ray", "from": [x, y], "to": [x, -50] }))["point"][1].as_f64()
}

/// 40 by 4 cells of 16. Tile 1 has no shapes, tile 2 is a square and tile 3 is its lower half.
fn map(bottom_row: impl Fn(usize) -> u32) -> String {
    let cells: Vec<_> =
        (0..160).map(|i| if i < 120 { 0 } else { bottom_row(i - 120) }.to_string()).collect();
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="40" height="4" tilewidth="16" tileheight="16">
          <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3">
            <image source="tiles.png" width="48" height="16"/>
            <tile id="1"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
            <tile id="2"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
          </tileset>
          <layer name="ground" width="40" height="4"><data encoding="csv">{}</data></layer>
          <objectgroup name="things">
            <object id="1" x="0" y="24" width="100" height="10"/>
            <object id="2" x="90" y="24" width="400" height="20"/>
            <object id="3" x="500" y="14"><polyline points="0,0 40,0"/></object>
            <object id="4" x="560" y="4" width="40" height="40"><ellipse/></object>
          </objectgroup>
        </map>"#,
        cells.join(",")
    )
}

fn level(
    backend: &Backend,
    map: String,
    keys: Value,
    others: impl IntoIterator<Item = Value>,
) -> Launch {
    let components = [
        with(json!({ "type": "tile_collider" }), keys),
        json!({ "type": "tilemap", "map": "map.tmx" }),
    ];
    let tiles = Picture::from_fn(48, 16, |_, _| [90, 90, 90, 255]).to_png();
    let nodes = others.into_iter().chain([node("map", [0, 0], components)]);
    backend.launch(nodes).file("map.tmx", map).file("tiles.png", tiles)
}

fn puck(y: i32) -> Value {
    node("puck", [20, y + 6], [moving(200, 0), with(rect(12, 12), json!({ "friction": 0 }))])
}

#[test]
fn nothing_snags_on_the_seams_between_tiles_or_objects() {
    for backend in backends(&[]) {
        let mixed = || map(|i| 1 + i as u32 / 3 % 2);
        for (keys, top) in [(json!({ "fill": true }), 16), (json!({ "from_layer": "things" }), 40)]
        {
            let mut game = level(backend, mixed(), keys, [puck(top)]).start();
            assert!(
                game.track("puck", 120).iter().all(|at| (at[1] - f64::from(top + 6)).abs() < 0.7)
            );
            assert_point(game.velocity("puck"), [200, 0], 0.5);
            assert_eq!(names(&game.touches("map")), ["contact_began"]);
        }
    }
}

#[test]
fn nothing_snags_on_the_joins_of_a_chain() {
    for backend in backends(&[]) {
        let points: Vec<_> = (0..40).map(|i| [16 * i, 0]).collect();
        let mut game =
            backend.start([puck(0), node("chain", [0, 0], [through("chain", json!(points))])]);
        assert_point(game.step(120).position("puck"), [420, 6], 0.7);
        assert_eq!(names(&game.touches("chain")), ["contact_began"]);
    }
}

#[test]
fn tiles_and_objects_have_their_own_shapes() {
    for backend in backends(&[]) {
        let height = |game: &mut copra_testing::Session, x: i32| {
            game.ask("", json!({ "type": "ray", "from": [x, 200], "to": [x, -50] }))["point"][1]
                .as_f64()
        };
        let mut game = level(backend, map(|i| i as u32 % 4), json!({}), []).start();
        assert_eq!([8, 24].map(|x| height(&mut game, x)), [None, None]);
        assert_near(height(&mut game, 40).unwrap(), 16, 0.001);
        assert_near(height(&mut game, 56).unwrap(), 8, 0.001);
        for (at, found) in [([40, 12], json!(["map"])), ([56, 12], json!([]))] {
            assert_eq!(
                game.ask("", json!({ "type": "overlap", "shape": { "type": "point", "at": at } })),
                found
            );
        }
        game.set("map", "tile_collider.from_layer", json!("things"));
        assert_near(height(&mut game, 520).unwrap(), 50, 0.001);
        assert_near(height(&mut game, 580).unwrap(), 60, 0.001);
        game.set("map", "scale", json!(2)).step(1);
        assert_near(height(&mut game, 1040).unwrap(), 100, 0.001);
    }
}

#[test]
fn an_isometric_row_is_filled_with_diamonds_wherever_the_anchor_is() {
    for backend in backends(&[]) {
        let slanted = map(|_| 1).replace("orthogonal", "isometric");
        let mut game = level(backend, slanted, json!({ "fill": true }), []).start();
        // The map is 352 square, and the lower side of its last row runs from (0, 320) to (320, 0).
        let ray = json!({ "type": "ray", "from": [100, -900], "to": [100, 900] });
        assert_point(pair(&game.ask("", ray.clone())["point"]), [100, 220], 0.01);
        game.set("map", "anchor", json!([0.5, 0.5])).step(1);
        assert_point(pair(&game.ask("", ray)["point"]), [100, 44 - 176], 0.01);
    }
}

#[test]
fn a_tile_that_is_taken_away_lets_a_body_fall() {
    for backend in backends(&[]) {
        let ball = node("ball", [88, 30], [dynamic(), circle(5)]);
        let mut game = level(backend, map(|_| 2), json!({}), [ball]).start();
        assert_near(game.step(90).position("ball")[1], 21, 1.0);
        game.ask(
            "map",
            json!({ "type": "set_tile", "layer": "ground", "cell": [5, 3], "tile": 0 }),
        );
        assert!(game.step(30).position("ball")[1] < -50.0);
    }
}

#[test]
fn a_sensor_layer_holds_what_is_wholly_inside_it() {
    for backend in backends(&[]) {
        let fish = node("fish", [-20, 8], [moving(200, 0), circle(3)]);
        let mut game = level(backend, map(|_| 2), json!({ "sensor": true }), [fish])
            .set("physics.gravity=[0,0]")
            .start();
        assert_eq!(names(&game.step(120).touches("fish")), ["sensor_began"]);
        assert_eq!(names(&game.step(120).touches("fish")), ["sensor_ended"]);
    }
}

#[test]
fn a_one_way_layer_is_passed_from_below() {
    for backend in backends(&["one_way"]) {
        let jumper = node("jumper", [100, -20], [moving(0, 400), rect(12, 12)]);
        let mut game = level(backend, map(|_| 2), json!({ "one_way": true }), [jumper]).start();
        assert_point(game.step(90).position("jumper"), [100, 22], 1.0);
    }
}

#[test]
fn an_unknown_layer_is_an_error() {
    for backend in backends(&[]) {
        let finished = level(backend, map(|_| 2), json!({ "from_layer": "grund" }), []).frames(2);
        finished.failed_with(&["\"map\"", "\"grund\"", "did you mean \"ground\""]);
    }
}

#[test]
fn setting_a_tile_reads_as_many_cells_on_a_large_map_as_on_a_small_one() {
    for backend in backends(&[]) {
        for keys in [json!({}), json!({ "sensor": true })] {
            let [small, large] = [64, 320].map(|side| {
                let map = sized_map([side; 2], |_, row| 2 * u32::from(row < 20));
                let mut game = level(backend, map, keys.clone(), []).start();
                set_tile(game.step(1), [20, side - 20], 0);
                let point = |x| json!({ "type": "overlap", "shape": { "type": "point", "at": [x, 312] }, "filter": { "sensors": true } });
                assert_eq!([328, 344].map(|x| game.ask("", point(x))), [json!([]), json!(["map"])]);
                game.count("physics.tile_collider_cells")
            });
            assert!(small == large && large < 2000.0, "{small} and {large}");
        }
    }
}

#[test]
fn nothing_snags_where_tiles_were_set_or_where_chunks_meet() {
    for backend in backends(&[]) {
        let one_way = !backend.lacks.contains(&"one_way");
        for keys in [json!({}), json!({ "one_way": one_way })] {
            let holed =
                sized_map([80, 4], |column, row| 2 * u32::from(row == 0 && column % 16 != 0));
            let slippery = with(circle(6), json!({ "friction": 0 }));
            let ball = node("ball", [60, 22], [moving(400, 0), slippery]);
            let mut game = level(backend, holed, keys, [puck(16), ball]).start();
            (0..5).for_each(|chunk| set_tile(&mut game, [16 * chunk, 3], 2));
            for _ in 0..150 {
                let heights = ["puck", "ball"].map(|name| game.position(name)[1]);
                assert!(heights.iter().all(|y| (y - 22.0).abs() < 0.7), "{heights:?}");
                game.step(1);
            }
            assert_point(game.velocity("puck"), [200, 0], 0.5);
            assert_point(game.velocity("ball"), [400, 0], 0.5);
            assert_eq!(names(&game.touches("puck")), ["contact_began"]);
        }
    }
}

#[test]
fn tiles_that_are_set_collide_in_every_orientation() {
    for backend in backends(&[]) {
        for orientation in
            ["isometric\"", "staggered\"", "hexagonal\" hexsidelength=\"8\" staggeraxis=\"x\""]
        {
            let tiles = |gap: bool| {
                move |column, row| u32::from(row < 20 && !(gap && column == 17 && row > 3))
            };
            let [mut edited, mut loaded] = [false, true].map(|gap| {
                let map = sized_map([40, 40], tiles(gap)).replace("orthogonal\"", orientation);
                level(backend, map, json!({ "fill": true }), []).start()
            });
            let heights = |game: &mut Session| {
                Vec::from_iter(
                    (0..60).map(|i| ground_below(game, [3 + 7 * i, 700]).map(f64::round)),
                )
            };
            let before = heights(&mut edited);
            (20..36).for_each(|row| set_tile(&mut edited, [17, row], 0));
            let after = heights(&mut edited);
            assert_eq!(after, heights(&mut loaded), "{orientation}");
            assert_ne!(after, before, "{orientation}");
        }
    }
}

#[test]
fn each_one_way_tile_or_object_is_a_ledge_even_under_another() {
    for backend in backends(&["one_way"]) {
        let stacked = "<object x='0' y='32' width='640' height='32'/><object x='0' y='0' width='640' height='40'/>";
        let map = |tile| {
            sized_map([40, 4], move |_, _| tile)
                .replace("<object id=\"3\"", &format!("{stacked}<object"))
        };
        for (tile, keys) in
            [(1, json!({ "fill": true })), (2, json!({})), (0, json!({ "from_layer": "things" }))]
        {
            // It rises by 62, and so gets its feet over the ledge at 32 and not over that at 48.
            let jumper = node("jumper", [620, -14], [moving(0, 350), rect(12, 12)]);
            let keys = with(keys, json!({ "one_way": true }));
            let mut game = level(backend, map(tile), keys, [jumper]).start();
            assert_point(game.step(90).position("jumper"), [620, 38], 1.0);
        }
    }
}

#[test]
fn tile_objects_collide_with_their_tiles_shapes_and_capsules_are_round() {
    let objects = "<objectgroup name='props'>
        <object gid='3' x='0' y='64' width='32' height='48'/><object gid='1073741827' x='40' y='64'/>
        <object gid='1' x='80' y='64'/>
        <object x='100' y='24' width='20' height='40'><capsule/></object></objectgroup></map>";
    for backend in backends(&[]) {
        let map = map(|_| 0).replace("</map>", objects);
        let mut game = level(backend, map, json!({ "from_layer": "props" }), []).start();
        for (x, top) in [(30, 24), (48, 16), (88, 16), (110, 40), (102, 36)] {
            assert_near(ground_below(&mut game, [x, 100]).unwrap(), top, 0.1);
        }
        assert_eq!(ground_below(&mut game, [48, 7]), None);
    }
}

#[test]
fn a_body_inside_solid_tiles_is_put_out_by_the_shortest_way() {
    for backend in backends(&[]) {
        let map = sized_map([40, 12], |_, row| 2 * u32::from(row < 8));
        let crate_ = node("crate", [100, 100], [dynamic(), rect(12, 12)]);
        let hero = node("hero", [200, 90], [json!({ "type": "character" }), rect(12, 12)]);
        let mut game = level(backend, map, json!({}), [crate_, hero]).start();
        game.step(30);
        assert_point(game.position("crate"), [100, 134], 1.0);
        assert_point(game.position("hero"), [200, 134], 1.0);
        game.set("crate", "position", json!([300, 110])).step(30);
        assert_point(game.position("crate"), [300, 134], 1.0);
        set_tile(&mut game, [12, 3], 2);
        let [x, y] = game.step(30).position("hero");
        assert!((x - 200.0).abs() > 13.0 || y > 149.0, "{x}, {y}");
        assert!(y > 133.0, "{x}, {y}");
    }
}

#[test]
fn tiles_set_before_a_save_or_while_disabled_count() {
    for backend in backends(&[]) {
        let mut game = level(backend, map(|_| 2), json!({}), []).start();
        let enable =
            |enabled| json!({ "type": "enable", "component": "tile_collider", "enabled": enabled });
        game.ask("map", enable(false));
        set_tile(&mut game, [1, 3], 0);
        game.ask("map", enable(true));
        assert_eq!(ground_below(&mut game, [24, 100]), None);
        let file = game.folder().join("saved.json");
        game.request(&json!({ "type": "save", "node": "", "file": file }));
        game.change_scene("replace", "saved.json", Value::Null).step(2);
        set_tile(&mut game, [2, 3], 3);
        let heights = [8, 24, 40].map(|x| ground_below(&mut game, [x, 100]).map(f64::round));
        assert_eq!(heights, [Some(16.0), None, Some(8.0)]);
    }
}

#[test]
fn it_follows_a_disabled_map_another_file_and_changes_that_are_undone() {
    for backend in backends(&[]) {
        let run = level(backend, map(|_| 2), json!({}), []).file("low.tmx", map(|_| 3));
        let mut game = run.start();
        let heights = |game: &mut Session| {
            [8, 24].map(|x| ground_below(game.step(1), [x, 100]).map(f64::round))
        };
        game.ask("map", json!({ "type": "enable", "component": "tilemap", "enabled": false }));
        set_tile(&mut game, [0, 3], 0);
        set_tile(&mut game, [1, 3], 3);
        assert_eq!(heights(&mut game), [None, Some(8.0)]);
        assert_eq!(heights(game.set("map", "tilemap.changes", json!({}))), [Some(16.0); 2]);
        assert_eq!(heights(game.set("map", "tilemap.map", json!("low.tmx"))), [Some(8.0); 2]);
    }
}

#[test]
fn lines_of_neighbouring_tiles_are_joined_and_a_far_tile_of_an_infinite_map_collides() {
    for backend in backends(&[]) {
        let half = r#"<object id="1" x="0" y="8" width="16" height="8"/>"#;
        let lined =
            map(|_| 3).replace(half, "<object y='8'><polyline points='0,0 16,0'/></object>");
        let endless = lined.replace("<map ", "<map infinite='1' ");
        // Its box is that of its chunks, which reach 12 rows further down.
        let mut game = level(backend, endless, json!({}), [puck(200)]).start();
        assert!(game.track("puck", 120).iter().all(|at| (at[1] - 206.0).abs() < 0.7));
        assert_point(game.velocity("puck"), [200, 0], 0.5);
        set_tile(&mut game, [5000, 5000], 2);
        let ray = json!({ "type": "ray", "from": [80_008, -79_000], "to": [80_008, -80_000] });
        assert_point(pair(&game.ask("", ray)["point"]), [80_008, 256 - 80_000], 0.1);
    }
}

#[test]
fn an_inactive_map_is_not_solid_and_has_the_tiles_that_were_set_meanwhile() {
    for backend in backends(&[]) {
        let mut game = level(backend, map(|_| 2), json!({}), []).start();
        assert_eq!(ground_below(game.set("map", "active", json!(false)), [8, 20]), None);
        set_tile(&mut game, [0, 3], 3);
        game.set("map", "active", json!(true));
        let heights = [8, 24].map(|x| ground_below(&mut game, [x, 20]).map(f64::round));
        assert_eq!(heights, [Some(8.0), Some(16.0)]);
    }
}
