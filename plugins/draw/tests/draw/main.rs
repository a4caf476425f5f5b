//! The `draw` component, through the engine.

mod smoothing;

use copra_testing::{Launch, Picture, assert_near, json};

const BLACK: [u8; 3] = [0, 0, 0];
const WHITE: [u8; 3] = [255, 255, 255];
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A scene of 200 by 200 with one node, `it`, whose shapes are on line 5.
fn scene(node: &str, shapes: &str) -> Launch {
    Launch::scene(&format!(
        "format = 1\ndesign_size = [200, 200]\n[[nodes]]\nname = 'it'\n\
         components = [{{ type = 'draw', shapes = [{shapes}] }}]\n{node}"
    ))
}

fn is_mostly_white([red, ..]: [u8; 3]) -> bool {
    red >= 128
}

fn picture(shapes: &str) -> Picture {
    scene("", shapes).start().screenshot()
}

#[test]
fn a_concave_polygon_has_a_centred_mitred_border() {
    let picture = picture(
        "{ type = 'polygon', points = [[20, 20], [180, 20], [180, 180], [100, 80], [20, 180]], \
         color = [0, 0, 255], border_width = 10, border_color = [255, 0, 0] }",
    );
    picture.assert_at(100, 50, BLUE);
    picture.assert_at(100, 130, BLACK);
    for (y, color) in [(14, BLACK), (15, RED), (24, RED), (25, BLUE)] {
        picture.assert_at(100, y, color);
    }
    picture.assert_at(15, 15, RED);
}

#[test]
fn shapes_are_drawn_in_order_and_blend_once() {
    let picture = picture(
        "{ type = 'rectangle', rect = [0, 0, 100, 200], color = [255, 0, 0] }, \
         { type = 'segment', from = [50, 100], to = [150, 100], width = 40, color = '#0000ff80' }",
    );
    assert_eq!(picture.bounds(|[.., blue]| blue > 0), Some([30, 80, 140, 40]));
    assert_eq!(picture.count(|[.., blue]| blue > 130), 0);
    picture.assert_at(40, 100, [127, 0, 128]);
    picture.assert_at(32, 82, RED);
}

#[test]
fn an_arc_goes_clockwise_from_straight_up() {
    let arc = "type = 'arc', center = [100, 100], radius = 50";
    let sector = picture(&format!("{{ {arc}, start = 0, sweep = 90, filled = true }}"));
    assert_eq!(sector.bounds(is_mostly_white), Some([100, 100, 50, 50]));
    let line = picture(&format!("{{ {arc}, start = 270, sweep = -90, width = 10 }}"));
    assert_eq!(line.bounds(is_mostly_white), Some([45, 45, 60, 60]));
    line.assert_at(90, 90, BLACK);
}

#[test]
fn curves_pass_where_their_formulas_say() {
    let picture = picture(
        "{ type = 'bezier', points = [[0, 0], [50, 80], [100, 0]], width = 3 }, \
         { type = 'bezier', points = [[100, 0], [100, 80], [200, 80], [200, 0]], width = 3 }, \
         { type = 'spline', points = [[60, 100], [140, 100], [140, 180], [60, 180]], \
           closed = true, width = 3 }",
    );
    for (x, y) in [(50, 40), (150, 60), (60, 100), (100, 90), (50, 140)] {
        picture.assert_at(x, y, WHITE);
    }
    picture.assert_at(100, 100, BLACK);
}

#[test]
fn a_dot_stays_round_when_scaled_up_even_while_paused() {
    let mut game =
        scene("position = [100, 100]", "{ type = 'dot', center = [0, 0], radius = 0.1 }").start();
    game.set("it", "paused", json!(true)).set("it", "scale", json!([900, 900])).step(1);
    let area = game.screenshot().count(is_mostly_white) as f64;
    assert_near(area, std::f64::consts::PI * 90.0 * 90.0, 60.0);
}

#[test]
fn a_still_drawing_uploads_nothing() {
    let mut game = scene("", "{ type = 'circle', center = [99, 99], radius = 50 }").start();
    game.screenshot();
    assert!(game.count("uploaded_bytes") > 0.0);
    game.step(2).screenshot();
    assert_eq!(game.count("uploaded_bytes"), 0.0);
    assert_eq!(game.node("it")["size"], json!([0.0, 0.0]));
}

#[test]
fn a_game_clears_and_redraws_in_every_frame() {
    let mut game = Launch::example("clock").set("display.design_size=[200, 200]").start();
    for (right, below) in [(RED, BLUE), (BLUE, RED)] {
        let picture = game.step(15).screenshot();
        picture.assert_at(150, 100, right);
        picture.assert_at(100, 50, below);
        picture.assert_at(100, 100, WHITE);
    }
}

#[test]
fn a_bad_shape_is_named_with_its_file_and_line() {
    let dot = "{ type = 'dot', center = [0, 0], radius = 1 }";
    for (shape, cause) in [
        ("{ type = 'dot', center = [0, 0], radius = -2 }", "shape 2: radius is -2"),
        ("{ type = 'dot', center = [1e30, 0], radius = 2 }", "out of range"),
        ("{ type = 'dot', center = [0, 0] }", "radius"),
        ("{ type = 'bezier', points = [[0, 0], [1, 1]] }", "but has 2"),
        ("{ type = 'rectangle', rect = [0, 0, 5, -5] }", "the height is -5"),
        ("{ type = 'polygn', points = [] }", "did you mean \"polygon\""),
    ] {
        scene("", &format!("{dot}, {shape}")).frames(0).failed_with(&["scene.toml:5", cause]);
    }
}

#[test]
fn a_line_that_is_seen_through_is_even_where_it_overlaps_itself() {
    let line = |color: &str| {
        format!(
            "{{ type = 'polyline', width = 14, color = '{color}', points = [[20, 20], [180, 60], \
             [30, 40], [100, 95], [110, 10]] }}, {{ type = 'spline', width = 9, color = '{color}', \
             points = [[20, 120], [170, 180], [170, 120], [20, 180], [90, 115]] }}"
        )
    };
    // Hard edges, so that every pixel is in or out.
    let start = |color| scene("", &line(color)).set("render.pixel_art=true").start();
    let mut game = start("#ff0000");
    let covered = game.screenshot().count(|color| color == RED);
    let faded = game.set("it", "opacity", json!(128)).step(1).screenshot();
    for picture in [faded, start("#ff000080").screenshot()] {
        assert_eq!(picture.count(|color| color != BLACK && color != [128, 0, 0]), 0);
        assert_near(picture.count(|color| color != BLACK) as f64, covered as f64, 20.0);
    }
}
