//! Only what is in view costs anything.

use copra_testing::{Session, json};

use crate::fixture::*;

fn pattern(side: u32) -> String {
    let cells = (0..side * side)
        .map(|i| ["1,", "2,", "3,", "4,"][(i % side + (side - i / side) * 3) as usize % 4]);
    cells.collect()
}

/// The quads in each frame of a scroll.
fn scroll(game: &mut Session) -> Vec<f64> {
    game.run("map", json!({ "type": "move_by", "duration": 0.5, "by": [-600, -450] }));
    Vec::from_iter((0..30).map(|_| {
        assert_eq!(game.step(1).screenshot().count(|color| color == BLACK), 0);
        game.count("quads")
    }))
}

#[test]
fn a_large_map_draws_as_much_as_a_small_one() {
    let [small, large] =
        [100, 1000].map(|side| scroll(&mut show(&ground([side; 2], "", &pattern(side)))));
    assert_eq!(small, large);
    assert!(large.iter().all(|quads| (64.0..400.0).contains(quads)), "{large:?}");
}

#[test]
fn culling_never_changes_the_picture() {
    let tall = "<tileset firstgid='1'><tileoffset x='-70' y='9'/><tile id='0'><image source='tiles.png'/></tile></tileset>";
    let cells: String =
        (0..1600).map(|i| ["1,", "0,", "536870913,", "0,", "0,", "0,", "0,"][i % 7]).collect();
    for attributes in [
        "",
        "orientation='isometric'",
        "orientation='staggered' staggeraxis='x'",
        "orientation='hexagonal' hexsidelength='6'",
    ] {
        let tmx =
            map([40, 40], attributes, &format!("{tall}{}", layer("a", "offsetx='90'", &cells)));
        let [mut culled, mut whole] = ["", "cull = false"].map(|cull| launch(&tmx, cull).start());
        for (position, rotation) in [([-200, -200], 0), ([-263, -137], 0), ([-250, -50], 25)] {
            let [seen, wanted] = [&mut culled, &mut whole].map(|game| {
                game.set("map", "position", json!(position)).set(
                    "map",
                    "rotation",
                    json!(rotation),
                );
                game.step(1).screenshot()
            });
            assert!(wanted.count(|color| color != BLACK) > 1000);
            assert_eq!(seen.differences(&wanted, 0), 0, "{attributes} at {position:?}");
        }
        assert!(culled.count("quads") < whole.count("quads"), "{attributes}");
    }
}

#[test]
fn a_still_map_uploads_nothing() {
    let frames = "<tile id='3'><animation><frame tileid='1' duration='10'/><frame tileid='2' duration='10'/></animation></tile>";
    let cells = format!("4,{}", "1,".repeat(9999));
    let mut game =
        show(&map([100, 100], "", &(tileset_with(frames) + &layer("ground", "", &cells))));
    game.step(2).screenshot();
    // The one animated tile is out of view.
    for _ in 0..3 {
        game.step(1).screenshot();
        assert_eq!(game.count("uploaded_bytes"), 0.0);
    }
}

#[test]
fn a_paused_map_still_fills_the_view() {
    let mut game = show(&ground([100, 100], "", &pattern(100)));
    game.set("map", "paused", json!(true)).set("map", "position", json!([-900, -900]));
    assert_eq!(game.step(1).screenshot().count(|color| color == BLACK), 0);
}
