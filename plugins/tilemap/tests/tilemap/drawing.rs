//! What maps look like.

use base64::Engine;
use copra_testing::{Picture, json};

use crate::fixture::*;

/// Top left, top right, bottom left and bottom right of the 16 pixels square at a lower left corner.
fn quarters(picture: &Picture, x: u32, y: u32) -> [[u8; 3]; 4] {
    [(4, 12), (12, 12), (4, 4), (12, 4)].map(|(across, up)| picture.at(x + across, y + up))
}

fn lit(picture: &Picture) -> Option<[u32; 4]> {
    picture.bounds(|color| color != BLACK)
}

#[test]
fn rows_run_from_the_top_and_the_size_is_the_maps_box() {
    let mut game = show(&ground([3, 2], "", "1,2,3,3,0,1"));
    assert_eq!(game.get("map", "size"), json!([48.0, 32.0]));
    let picture = game.screenshot();
    let row = |y| [8, 24, 40].map(|x| picture.at(x, y));
    assert_eq!([row(24), row(8)], [[RED, GREEN, BLUE], [BLUE, BLACK, RED]]);
}

#[test]
fn all_eight_flips() {
    let cells = Vec::from_iter((0..8_u32).map(|flags| (flags << 29 | 4).to_string()));
    let picture = show(&ground([8, 1], "", &cells.join(","))).screenshot();
    for flags in 0..8 {
        let [mut a, mut b, mut c, mut d] = [RED, GREEN, BLUE, WHITE];
        if flags & 1 != 0 {
            (b, c) = (c, b);
        }
        if flags & 2 != 0 {
            (a, b, c, d) = (c, d, a, b);
        }
        if flags & 4 != 0 {
            (a, b, c, d) = (b, a, d, c);
        }
        assert_eq!(quarters(&picture, 16 * flags, 0), [a, b, c, d], "flags {flags:03b}");
    }
}

#[test]
fn hexagonal_tiles_turn_by_sixths() {
    let cells = [1 << 29, 0, 1 << 28, 0, 3 << 28]
        .map(|flags| if flags == 0 { 0 } else { flags | 4 }.to_string());
    let tmx = ground([5, 1], "orientation='hexagonal' hexsidelength='8'", &cells.join(","));
    let picture = show(&tmx).screenshot();
    // The red quarter starts 45° anticlockwise from straight up.
    for (x, degrees) in [(8.0, 15.0_f32), (40.0, 75.0), (72.0, 135.0)] {
        let (across, up) = degrees.to_radians().sin_cos();
        picture.assert_at((x + 5.5 * across) as u32, (8.0 + 5.5 * up) as u32, RED);
    }
}

#[test]
fn each_orientation_places_and_overlaps_its_cells() {
    for (attributes, size, samples) in [
        (
            "orientation='isometric'",
            [32.0, 32.0],
            [(16, 28, RED), (28, 16, GREEN), (4, 16, BLUE), (12, 20, BLUE)],
        ),
        (
            "orientation='staggered'",
            [40.0, 24.0],
            [(4, 20, RED), (28, 20, GREEN), (12, 12, BLUE), (4, 4, BLACK)],
        ),
        (
            "orientation='staggered' staggeraxis='x' staggerindex='even'",
            [24.0, 40.0],
            [(4, 28, RED), (20, 36, GREEN), (12, 28, RED), (4, 4, BLUE)],
        ),
        (
            "orientation='hexagonal' hexsidelength='8' staggerindex='even'",
            [40.0, 28.0],
            [(12, 24, RED), (36, 24, GREEN), (12, 14, BLUE), (4, 24, BLACK)],
        ),
    ] {
        let mut game = show(&ground([2, 2], attributes, "1,2,3,0"));
        assert_eq!(game.get("map", "size"), json!(size), "{attributes}");
        let picture = game.screenshot();
        for (x, y, color) in samples {
            assert_eq!(picture.at(x, y), color, "{attributes} at {x}, {y}");
        }
    }
}

#[test]
fn the_render_order_says_which_large_tile_is_in_front() {
    for (order, front) in
        [("right-down", RED), ("right-up", GREEN), ("left-down", BLUE), ("left-up", RED)]
    {
        let tmx = ground([2, 2], &format!("renderorder='{order}'"), "1,2,3,1");
        let tmx =
            tmx.replacen(r#"tilewidth="16" tileheight="16""#, r#"tilewidth="8" tileheight="8""#, 1);
        assert_eq!(show(&tmx).screenshot().at(12, 12), front, "{order}");
    }
}

#[test]
fn groups_add_their_offset_opacity_and_tint() {
    let inner = layer("inner", "offsetx='4' opacity='0.5'", "4");
    let hidden = format!("<group visible='0'>{}</group>", layer("hidden", "", "1"));
    let group = format!(
        "<group offsetx='16' offsety='-32' opacity='0.5' tintcolor='#ff8000'>{inner}</group>"
    );
    let picture = show(&map([1, 1], "", &format!("{TILESET}{hidden}{group}"))).screenshot();
    assert_eq!(lit(&picture), Some([20, 32, 16, 16]));
    picture.assert_at(32, 36, [64, 32, 0]);
}

#[test]
fn one_layer_draws_from_sheets_collections_and_embedded_images() {
    let embedded = base64::prelude::BASE64_STANDARD.encode(sheet());
    let body = format!(
        "<tileset firstgid='1' tilewidth='8' tileheight='8' margin='4' spacing='8'>
            <tileoffset x='2' y='-3'/><image source='tiles.png'/></tileset>
         <tileset firstgid='10'>
            <tile id='5' x='32' width='16' height='16'><image source='tiles.png'/></tile></tileset>
         <tileset firstgid='20' tilewidth='16' tileheight='16'>
            <image format='png'><data encoding='base64'>{embedded}</data></image></tileset>{}",
        layer("ground", "", "2,15,20")
    );
    let picture = show(&map([3, 1], "", &body)).screenshot();
    assert_eq!(picture.bounds(|color| color == GREEN), Some([2, 3, 8, 8]));
    assert_eq!(picture.bounds(|color| color == BLUE), Some([16, 0, 16, 16]));
    assert_eq!(picture.bounds(|color| color == RED), Some([32, 0, 16, 16]));
}

#[test]
fn the_transparent_colour_shows_what_is_beneath() {
    let tileset = TILESET.replace("<image", "<image trans='00ff00'");
    let tmx = map([1, 1], "", &format!("{tileset}{}{}", layer("a", "", "3"), layer("b", "", "4")));
    assert_eq!(quarters(&show(&tmx).screenshot(), 0, 0), [RED, BLUE, BLUE, WHITE]);
}

#[test]
fn image_layers_hang_from_the_top_left_and_may_repeat() {
    let body = "<imagelayer offsetx='8' offsety='4'><image source='tiles.png'/></imagelayer>
        <imagelayer offsetx='16' offsety='48' repeatx='1'><image source='tiles.png'/></imagelayer>";
    let picture = show(&map([4, 4], "", body)).screenshot();
    assert_eq!([7, 8, 71, 72].map(|x| picture.at(x, 59)), [BLACK, RED, GREEN, BLACK]);
    assert_eq!([12, 24, 88, 120].map(|x| picture.at(x, 4)), [WHITE, RED, RED, BLUE]);
    assert_eq!(picture.at(24, 20), BLACK);
}

#[test]
fn an_infinite_maps_box_is_that_of_its_chunks() {
    let chunks = "<chunk x='-16' y='-1' width='2' height='1'>1,2</chunk><chunk x='5' y='-3' width='1' height='1'>3</chunk>";
    let mut game = show(&ground([3, 3], "infinite='1'", chunks));
    assert_eq!(game.get("map", "size"), json!([512.0, 256.0]));
    let picture = game.screenshot();
    assert_eq!([picture.at(8, 8), picture.at(24, 8)], [RED, GREEN]);
    game.set("map", "position", json!([-336, -32])).step(1).screenshot().assert_at(8, 8, BLUE);
}

#[test]
fn animated_tiles_follow_their_durations_and_stop_when_paused() {
    let frames = "<tile id='0'><animation><frame tileid='1' duration='100'/>
        <frame tileid='0' duration='0'/><frame tileid='2' duration='200'/></animation></tile>";
    let mut game = show(&map([1, 1], "", &(tileset_with(frames) + &layer("ground", "", "1"))));
    for (frames, color) in [(5, GREEN), (1, BLUE), (11, BLUE), (1, GREEN)] {
        game.step(frames).screenshot().assert_at(8, 8, color);
    }
    game.set("map", "paused", json!(true)).step(10).screenshot().assert_at(8, 8, GREEN);
}

#[test]
fn objects_are_drawn_only_when_asked() {
    let objects = "<objectgroup color='#ffffff'>
        <object gid='1' x='0' y='64' width='32' height='16'/><object gid='2' x='0' y='60'/>
        <object gid='3' x='64' y='16' visible='0'/><object x='80' y='8' width='20' height='20'/></objectgroup>";
    let mut game = show(&map([4, 4], "", &format!("{TILESET}{objects}")));
    assert_eq!(lit(&game.screenshot()), None);
    let picture = game.set("map", "tilemap.draw_objects", json!(true)).step(1).screenshot();
    assert_eq!(picture.bounds(|color| color == RED), Some([0, 0, 32, 16]));
    assert_eq!(picture.bounds(|color| color == GREEN), Some([0, 16, 16, 4]));
    assert_eq!(picture.bounds(|color| color == WHITE), Some([79, 35, 22, 22]));
    assert_eq!([picture.at(72, 56), picture.at(90, 46)], [BLACK; 2]);
}

#[test]
fn layers_can_be_chosen_and_hidden() {
    let group = format!(
        "<group name='g'>{}{}</group>",
        layer("b", "", "0,2,0"),
        layer("c", "visible='0'", "0,0,3")
    );
    let tmx = map([3, 1], "", &format!("{TILESET}{}{group}", layer("a", "", "1,0,0")));
    let mut game = launch(&tmx, "only_layers = ['g']").start();
    assert_eq!(lit(&game.screenshot()), Some([16, 0, 16, 16]));
    ask(&mut game, "set_layer_visible", json!({ "layer": "g/c", "visible": true }));
    assert_eq!(lit(&game.screenshot()), Some([16, 0, 32, 16]));
}

#[test]
fn there_are_no_seams_at_fractional_zoom_scroll_or_rotation() {
    // In the sheet, green lies between red and blue.
    let mut game = show(&ground([40, 40], "", &"2,".repeat(1600)));
    game.set("map", "anchor", json!([0.5, 0.5]));
    for (scale, shift, rotation) in
        [(1.0, 0.5, 0), (0.37, 0.13, 0), (1.3, 0.77, 0), (3.71, 0.5, 0), (0.9, 0.2, 17)]
    {
        game.set("map", "scale", json!([scale, scale])).set("map", "rotation", json!(rotation));
        let picture =
            game.set("map", "position", json!([64.0 + shift, 64.0 - shift])).step(1).screenshot();
        assert_eq!(picture.count(|color| color != GREEN), 0, "at a scale of {scale}");
    }
}

#[test]
fn tiles_can_fit_their_cells_and_layers_can_blend() {
    let fitted = |first: u32, mode: &str| {
        format!(
            "<tileset firstgid='{first}' tilerendersize='grid' fillmode='{mode}'>
         <tile id='0' x='16' width='8' height='4'><image source='tiles.png'/></tile></tileset>"
        )
    };
    let layers = layer("a", "", "10,20") + &layer("b", "mode='add'", "1,0");
    let body =
        format!("{TILESET}{}{}{layers}", fitted(10, "stretch"), fitted(20, "preserve-aspect-fit"));
    let picture = show(&map([2, 1], "", &body)).screenshot();
    assert_eq!(picture.bounds(|color| color == [255, 255, 0]), Some([0, 0, 16, 16]));
    assert_eq!(picture.bounds(|color| color == GREEN), Some([16, 4, 16, 8]));
}

#[test]
fn a_map_for_twice_the_resolution_covers_half_the_units() {
    let sharp = ground([2, 2], "", "1,2,3,1");
    let run = launch(&ground([1, 1], "", "0"), "").file("map-hd.tmx", sharp);
    let mut game = run.set("assets.scale=2").start();
    assert_eq!(game.get("map", "size"), json!([16.0, 16.0]));
    assert_eq!(quarters(&game.screenshot(), 0, 0), [RED, GREEN, BLUE, RED]);
    assert_eq!(ask(&mut game, "cell_center", json!({ "cell": [1, 0] })), json!([12.0, 12.0]));
}

#[test]
fn isometric_cells_of_odd_sizes_stay_sharp() {
    let tmx = ground([3, 3], "orientation='isometric'", &"4,".repeat(9));
    let tmx =
        tmx.replacen(r#"tilewidth="16" tileheight="16""#, r#"tilewidth="15" tileheight="9""#, 1);
    let picture = show(&tmx).screenshot();
    assert!(picture.count(|color| color == WHITE) > 0);
    assert_eq!(picture.count(|color| ![BLACK, RED, GREEN, BLUE, WHITE].contains(&color)), 0);
}

#[test]
fn the_image_config_applies_to_a_tileset_with_a_transparent_colour() {
    let tileset = TILESET.replace("<image", "<image trans='ff00ff'");
    let tmx = map([1, 1], "", &(tileset + &layer("a", "", "4")));
    let is_mixed = |color| ![RED, GREEN, BLUE, WHITE].contains(&color);
    for (setting, is_crisp) in [
        ("image.filter=\"linear\"", false),
        ("image.filter=\"nearest\"", true),
        ("image.rules=[{ files = 'tiles.png', filter = 'nearest' }]", true),
    ] {
        let mut game = launch(&tmx, "").set(setting).start();
        let picture = game.set("map", "scale", json!(8)).step(1).screenshot();
        assert_eq!(picture.count(is_mixed) == 0, is_crisp, "{setting}");
    }
}

#[test]
fn an_objects_opacity_multiplies_its_layers_and_may_come_from_its_template() {
    let objects = "<objectgroup opacity='0.5' color='#ffffff'>
        <object gid='1' y='64' opacity='0.5'/><object gid='2' x='16' y='64' template='faint.tx'/>
        <object x='40' y='40' width='20' height='20' opacity='0.5'/></objectgroup>";
    let run = launch(&map([4, 4], "", &format!("{TILESET}{objects}")), "draw_objects = true");
    let mut game = run.file("faint.tx", "<template><object opacity='0.25'/></template>").start();
    let picture = game.screenshot();
    picture.assert_at(8, 8, [64, 0, 0]);
    picture.assert_at(24, 8, [0, 32, 0]);
    picture.assert_at(40, 14, [64; 3]);
    assert_eq!(ask(&mut game, "objects", json!({}))[1]["opacity"], 0.25);
}

#[test]
fn there_are_no_seams_with_mipmaps() {
    let run = launch(&ground([100, 100], "", &"2,".repeat(10_000)), "");
    let mut game = run.set("image.mipmaps=true").start();
    game.set("map", "anchor", json!([0.5, 0.5])).set("map", "position", json!([64.3, 63.9]));
    for scale in [0.7, 0.43, 0.21, 0.09] {
        let picture = game.set("map", "scale", json!(scale)).step(1).screenshot();
        assert_eq!(
            picture.count(|[r, g, b]| r > 2 || g < 253 || b > 2),
            0,
            "at a scale of {scale}"
        );
    }
}
