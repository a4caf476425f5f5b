use std::f32::consts::PI;

use super::*;

/// The triangles' total area, so that any overlap counts twice.
fn area(shape: impl Into<Shape>) -> f32 {
    let mut mesh = Mesh::default();
    mesh.add(&shape.into(), 0.001).unwrap();
    let Triangles { vertices, indices, .. } = mesh.triangles;
    let triangles = indices.as_chunks::<3>().0.iter();
    let corners = triangles.map(|corners| corners.map(|i| vertices[i as usize].position));
    corners.map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum()
}

#[track_caller]
fn assert_area(shape: impl Into<Shape>, wanted: f32) {
    let got = area(shape);
    assert!((got - wanted).abs() <= wanted * 0.002, "got {got}, wanted {wanted}");
}

fn points<const N: usize>(points: [[i16; 2]; N]) -> [Vec2; N] {
    points.map(|[x, y]| vec2(x.into(), y.into()))
}

#[test]
fn each_shape_covers_its_area_once() {
    let white = Color::WHITE;
    assert_area(Shape::dot(Vec2::ZERO, 10.0), PI * 100.0);
    assert_area(Shape::segment(Vec2::ZERO, [30.0, 40.0]).width(4.0), 200.0 + PI * 4.0);
    assert_area(Shape::segment(Vec2::ONE, Vec2::ONE).width(4.0), PI * 4.0);
    assert_area(Shape::circle(Vec2::ZERO, 10.0).outline(2.0, white), PI * 40.0);
    assert_area(Shape::circle(Vec2::ZERO, 1.0).outline(8.0, white), PI * 25.0);
    assert_area(Shape::arc(Vec2::ZERO, 10.0, 30.0, -270.0).filled(true), PI * 75.0);
    assert_area(Shape::arc(Vec2::ZERO, 10.0, 0.0, 180.0).width(2.0), PI * 21.0);
    let rectangle = Shape::rectangle([5.0, 5.0, 20.0, 10.0]);
    assert_area(rectangle.clone().corner_radius(99.0), 100.0 + PI * 25.0);
    let thick = rectangle.clone().corner_radius(1.0).outline(6.0, white);
    assert_area(thick, 26.0 * 16.0 - (4.0 - PI) * 16.0 - 14.0 * 4.0);
    assert_area(rectangle.clone().outline(30.0, white), 50.0 * 40.0);
    assert_area(rectangle.outline(2.0, white), 22.0 * 12.0 - 18.0 * 8.0);
    let corner = Shape::polyline(points([[0, 0], [20, 0], [20, 20]])).width(2.0);
    assert_area(corner, 79.0 + PI * 1.25);
}

#[test]
fn concave_and_crossed_polygons_are_filled_even_odd() {
    let notched = points([[0, 0], [30, 0], [30, 30], [15, 10], [0, 30]]);
    assert_area(Shape::polygon(notched), 600.0);
    assert_area(Shape::polygon(points([[0, 0], [10, 10], [10, 0], [0, 10]])), 50.0);
    let star: Vec<_> = (0..5).map(|i| 100.0 * Vec2::from_angle(i as f32 * 0.8 * PI)).collect();
    assert_area(Shape::polygon(star), 7757.0);
}

#[test]
fn a_sharp_corner_keeps_its_mitre() {
    // A mitred border adds as much outside as it takes inside: width × perimeter.
    let sliver = Shape::polygon(points([[0, 0], [200, 10], [0, 20]]));
    assert_area(sliver.outline(2.0, Color::WHITE), 2.0 * 420.5);
    let small = Shape::polygon(points([[0, 0], [0, 12], [16, 0], [0, 0]]));
    assert_area(small.outline(7.0, Color::WHITE), 7.0 * 48.0);
}

#[test]
fn a_translucent_stroke_covers_its_area_once() {
    let glass = Color::WHITE.with_alpha(100);
    let line = |points: &[Vec2]| Shape::polyline(points.to_vec()).width(2.0).color(glass);
    assert_area(line(&points([[0, 0], [40, 0], [0, 0], [40, 0]])), 80.0 + PI);
    let crossed = points([[-20, 0], [20, 0], [20, 20], [0, 20], [0, -20]]);
    assert_area(line(&crossed), 240.0 - 4.0 + PI - 3.0 * (1.0 - PI / 4.0));
    let zigzag: Vec<_> =
        (0..20_000).map(|i| vec2(i as f32 / 100.0, (i % 2) as f32 * 500.0)).collect();
    assert!(area(line(&zigzag)) >= 200.0 * 500.0, "a hopeless tangle is still drawn");
}

#[test]
fn shapes_without_extent_draw_nothing() {
    for count in 0..4 {
        let same = vec![Vec2::ONE; count];
        assert_eq!(area(Shape::polygon(same.clone()).border(2.0, Color::WHITE)), 0.0);
        assert_eq!(area(Shape::spline(same).closed(true).width(0.0)), 0.0);
    }
    assert_eq!(area(Shape::dot(Vec2::ONE, 0.0)), 0.0);
    assert_eq!(area(Shape::arc(Vec2::ONE, 5.0, 0.0, 0.0)), 0.0);
}

#[test]
fn a_hopeless_tangle_is_refused() {
    let tangle: Vec<_> = (0..801).map(|i| 500.0 * Vec2::from_angle(i as f32 * 2.4)).collect();
    let error = Mesh::default().add(&Shape::polygon(tangle).into(), 0.1).unwrap_err();
    assert!(error.message().contains("cross itself less often"), "{error}");
}
