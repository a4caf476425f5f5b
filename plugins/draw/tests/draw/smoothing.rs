//! Smooth edges.

use std::f64::consts::PI;

use copra_testing::{Picture, assert_near, json};

use crate::{BLACK, WHITE, picture, scene};

fn pixels() -> impl Iterator<Item = (u32, u32)> {
    (0..200 * 200).map(|it| (it % 200, it / 200))
}

/// How many white pixels' worth of light there is.
fn light(picture: &Picture) -> f64 {
    pixels().map(|(x, y)| f64::from(picture.at(x, y)[0]) / 255.0).sum()
}

fn greys(picture: &Picture) -> usize {
    picture.count(|color| color != WHITE && color != BLACK)
}

#[test]
fn an_edge_fades_over_one_pixel_at_any_scale() {
    for scale in [0.01, 1.0, 3.0, 500.0] {
        let dot = format!("{{ type = 'dot', center = [0, 0], radius = {} }}", 60.0 / scale);
        let mut game = scene("position = [100, 100]", &dot).start();
        let picture = game.set("it", "scale", json!(scale)).step(1).screenshot();
        for (x, y) in pixels() {
            let depth = 60.0 - (f64::from(x) - 99.5).hypot(f64::from(y) - 99.5);
            assert_near(
                f64::from(picture.at(x, y)[0]) / 255.0,
                (depth + 0.5).clamp(0.0, 1.0),
                0.12,
            );
        }
    }
}

#[test]
fn a_rectangle_on_whole_pixels_is_crisp_however_it_is_stretched() {
    for (rect, scale) in
        [("20, 20, 1, 1", "1"), ("20, 20, 90, 1", "1"), ("0.02, 2, 0.1, 5", "[1000, 2]")]
    {
        let shape = format!("{{ type = 'rectangle', rect = [{rect}] }}");
        let picture = scene(&format!("scale = {scale}"), &shape).start().screenshot();
        assert!(greys(&picture) == 0 && light(&picture) >= 1.0, "{rect}");
    }
    let framed = picture(
        "{ type = 'rectangle', rect = [20.5, 20.5, 50, 50], color = '#00000000', border_width = 1 }",
    );
    assert_eq!((greys(&framed), light(&framed)), (0, 200.0));
}

#[test]
fn what_is_thinner_than_a_pixel_is_fainter_and_unbroken() {
    for kind in [
        "type = 'segment', from = [20, 20], to = [180, 90]",
        "type = 'polyline', points = [[20, 20], [180, 90]]",
    ] {
        for width in [0.2, 0.7, 1.0, 2.0] {
            let picture = picture(&format!("{{ {kind}, width = {width} }}"));
            let column = |x| (0..200).map(|y| f64::from(picture.at(x, y)[0]) / 255.0).sum::<f64>();
            let wanted = width * 160f64.hypot(70.0) / 160.0;
            (25..175).for_each(|x| assert_near(column(x), wanted, 0.1 * wanted));
        }
    }
    let bar = |scale: &str| {
        let node = format!("position = [50, 50]\nscale = [{scale}, 1]");
        light(&scene(&node, "{ type = 'rectangle', rect = [0, 0, 100, 10] }").start().screenshot())
    };
    assert_near(bar("0.001"), 1, 0.3);
    assert_eq!(bar("0"), 0.0);
}

#[test]
fn a_translucent_shape_has_no_seam_and_blends_once() {
    for shape in [
        "type = 'polygon', points = [[20, 20], [180, 20], [180, 100], [100, 100], [100, 180], [20, 180]]",
        "type = 'polygon', points = [[100, 190], [150, 20], [10, 130], [190, 130], [50, 20]]",
        "type = 'rectangle', rect = [20, 20, 160, 60], corner_radius = 30",
        "type = 'arc', center = [100, 100], radius = 70, start = 10, sweep = 360, filled = true",
        "type = 'arc', center = [100, 100], radius = 70, start = 10, sweep = 290, filled = true",
        "type = 'arc', center = [100, 100], radius = 70, start = 0, sweep = 360, width = 9",
        "type = 'polyline', width = 14, points = [[20, 20], [180, 60], [30, 40], [100, 95], [110, 10]]",
        "type = 'spline', width = 9, points = [[20, 120], [170, 180], [170, 120], [20, 180], [90, 115]]",
    ] {
        let launch = || scene("rotation = 2", &format!("{{ {shape}, color = '#ffffff80' }}"));
        let smooth = launch().start().screenshot();
        let hard = launch().set("render.pixel_art=true").start().screenshot();
        // This also shows the gaps that are too narrow for the middle of any pixel.
        let fine = launch().set("render.msaa=4").start().screenshot();
        assert_eq!(hard.count(|[red, ..]| red % 128 != 0), 0, "{shape}");
        assert!(smooth.count(|[red, ..]| red % 128 != 0) > 100, "{shape}");
        assert_eq!(smooth.count(|[red, ..]| red > 128), 0, "{shape}");
        let is_deep = |&(x, y): &(u32, u32)| {
            let near = |at: u32| at.saturating_sub(2)..=(at + 2).min(199);
            near(x).all(|x| near(y).all(|y| fine.at(x, y) == [128; 3]))
        };
        assert!(pixels().filter(is_deep).all(|(x, y)| smooth.at(x, y) == [128; 3]), "{shape}");
        assert_near(light(&smooth), light(&hard), 0.01 * light(&hard));
    }
}

#[test]
fn a_border_covers_the_edge_of_its_fill() {
    let bordered = |color: &str| {
        let corners = "points = [[20, 20], [180, 30], [170, 180], [100, 80], [30, 170]]";
        picture(&format!("{{ type = 'polygon', {corners}, color = '{color}', border_width = 3 }}"))
    };
    let [filled, empty] = ["#0000ff", "#00000000"].map(bordered);
    assert!(pixels().all(|(x, y)| filled.at(x, y)[0] == empty.at(x, y)[0]));
}

#[test]
fn a_drawing_can_ask_for_hard_edges() {
    let mut game = scene("", "{ type = 'dot', center = [100, 100], radius = 50 }").start();
    assert!(greys(&game.screenshot()) > 200);
    let hard = game.set("it", "draw.smooth", json!(false)).step(1).screenshot();
    assert_eq!(greys(&hard), 0);
    assert_near(light(&hard), PI * 2500.0, 40.0);
}
