use std::f32::consts::PI;

use super::*;

/// The triangles' total area, so that any overlap counts twice.
fn area(shape: impl Into<Shape>) -> f32 {
    let mut mesh = Mesh::default();
    mesh.add(&shape.into(), 0.01).unwrap();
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
    let error = Mesh::default().add(&Shape::polygon(tangle).into(), 1.0).unwrap_err();
    assert!(error.message().contains("cross itself less often"), "{error}");
}

/// The area that the triangles cover once their outline has moved inwards, with any that have
/// turned over counted twice; and the length of the rim.
fn inset(shape: impl Into<Shape>, by: f32) -> [f32; 2] {
    let mut mesh = Mesh { smooth: true, see_through: true, ..Mesh::default() };
    mesh.add(&shape.into(), 0.1).unwrap();
    let Triangles { vertices, indices, .. } = &mesh.triangles;
    let moved = |&i: &u32| vertices[i as usize].position - by * vertices[i as usize].uv;
    let area = indices.as_chunks::<3>().0.iter().map(|it| signed_area(it.iter().map(moved)).abs());
    let length = |edge: &[u32; 2]| moved(&edge[0]).distance(moved(&edge[1]));
    [area.sum(), mesh.rim.edges.iter().map(length).sum()]
}

#[test]
fn an_outline_moves_inwards_evenly_and_turns_no_triangle_over() {
    let check = |got: [f32; 2], wanted: [f32; 2]| {
        assert!(
            Vec2::from(got).abs_diff_eq(wanted.into(), 0.002 * wanted[0]),
            "{got:?} {wanted:?}"
        );
    };
    let rectangle = Shape::rectangle([5.0, 5.0, 20.0, 10.0]);
    check(inset(rectangle.clone(), 1.0), [18.0 * 8.0, 52.0]);
    check(inset(rectangle.clone().corner_radius(5.0), 1.0), [80.0 + 16.0 * PI, 20.0 + 8.0 * PI]);
    check(inset(rectangle.outline(4.0, Color::WHITE), 1.0), [120.0, 120.0]);
    check(
        inset(Shape::arc(Vec2::ZERO, 20.0, 9.0, 360.0).filled(true), 1.0),
        [361.0 * PI, 38.0 * PI],
    );
    // The inner corner of the L lies on the line between two others.
    let l = points([[0, 0], [40, 0], [40, 20], [20, 20], [20, 40], [0, 40]]);
    check(inset(Shape::polygon(l), 2.0), [36.0 * 36.0 - 400.0, 144.0]);
    let bow_tie = points([[0, 0], [40, 40], [40, 0], [0, 40]]);
    let left = 1.0 - 1.0 / (20.0 * (2f32.sqrt() - 1.0));
    let perimeter = 80.0 * (1.0 + 2f32.sqrt());
    check(inset(Shape::polygon(bow_tie), 1.0), [800.0 * left * left, perimeter * left]);
    let crossed = points([[-20, 0], [20, 0], [20, 20], [0, 20], [0, -20]]);
    let [area, _] = inset(Shape::polyline(crossed).width(4.0), 1.0);
    assert!((area - (236.0 + PI - 3.0 * (1.0 - PI / 4.0))).abs() < 0.5, "{area}");
}

#[test]
fn the_thickness_of_a_shape_is_measured_across_its_thin_way() {
    let half_thickness = |shape: Shape| {
        let mut mesh = Mesh { smooth: true, ..Mesh::default() };
        mesh.add(&shape, 0.01).unwrap();
        (mesh.rim.half_sizes[0].x * 10.0).round() / 10.0
    };
    assert_eq!(half_thickness(Shape::rectangle([0.0, 0.0, 1.0, 1.0]).into()), 0.5);
    assert_eq!(half_thickness(Shape::rectangle([0.0, 0.0, 900.0, 0.4]).into()), 0.2);
    assert_eq!(half_thickness(Shape::segment(Vec2::ZERO, [30.0, 40.0]).width(3.0).into()), 1.5);
    assert_eq!(half_thickness(Shape::polygon(points([[0, 0], [0, 3], [4, 0]])).into()), 1.0);
    assert_eq!(half_thickness(Shape::dot(Vec2::ONE, 0.0).into()), 0.0);
}

#[test]
fn no_triangle_of_a_line_that_crosses_itself_turns_over() {
    let mut random = copra::Random::new(1);
    for _ in 0..40 {
        let through = [(); 5].map(|()| Vec2::from([(); 2].map(|()| random.index(200) as f32)));
        let mut mesh = Mesh { smooth: true, see_through: true, ..Mesh::default() };
        mesh.add(&Shape::spline(through).width(9.0).into(), 1.0).unwrap();
        let Triangles { vertices, indices, .. } = &mesh.triangles;
        let moved = |&i: &u32| vertices[i as usize].position - 0.5 * vertices[i as usize].uv;
        let areas = indices.as_chunks::<3>().0.iter().map(|it| signed_area(it.iter().map(moved)));
        let turned_over =
            (areas.clone().map(f32::abs).sum::<f32>() - areas.sum::<f32>().abs()) / 2.0;
        assert!(turned_over < 0.1, "{turned_over} of a pixel, through {through:?}");
    }
}
