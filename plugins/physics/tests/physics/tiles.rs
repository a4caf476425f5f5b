//! Colliders from tile maps.

use copra_testing::{Launch, Picture, Value, assert_near, json};

use crate::support::*;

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
