//! Rays, sweeps, points and areas.

use copra_testing::{Session, Value, assert_near, json};

use crate::support::*;

fn gallery(backend: &Backend) -> Session {
    backend.weightless([
        node("mist", [50, 0], [sensor(rect(10, 100))]),
        node("box", [100, 0], [rect(20, 40)]),
        node("ball", [200, 0], [dynamic(), with(circle(50), json!({ "layers": 2 }))]),
        with(node("diamond", [0, 200], [rect(20, 20)]), json!({ "rotation": 45 })),
        node("line", [0, -100], [through("segment", json!([[-50, 0], [50, 0]]))]),
        node("wedge", [-200, 0], [through("polygon", json!([[0, -40], [40, 0], [0, 40]]))]),
    ])
}

#[track_caller]
fn assert_hit(hit: &Value, node: &str, point: [f64; 2], normal: [f64; 2]) {
    assert_eq!(hit["node"], node, "{hit}");
    assert_point(pair(&hit["point"]), point, 0.02);
    assert_point(pair(&hit["normal"]), normal, 0.002);
}

#[test]
fn a_ray_finds_the_first_collider_that_its_filter_lets_through() {
    for backend in backends(&[]) {
        let mut game = gallery(backend);
        let mut ray = |from: [i32; 2], to: [i32; 2], filter| {
            game.ask("", json!({ "type": "ray", "from": from, "to": to, "filter": filter }))
        };
        let (root, all) = (0.5f64.sqrt(), || json!({}));
        assert_hit(&ray([0, 0], [300, 0], all()), "box", [90.0, 0.0], [-1.0, 0.0]);
        assert_near(ray([0, 0], [300, 0], all())["fraction"].as_f64().unwrap(), 0.3, 1e-5);
        assert_hit(
            &ray([0, 0], [300, 0], json!({ "sensors": true })),
            "mist",
            [45.0, 0.0],
            [-1.0, 0.0],
        );
        assert_hit(&ray([0, 0], [300, 0], json!({ "mask": 2 })), "ball", [150.0, 0.0], [-1.0, 0.0]);
        assert_hit(&ray([100, 0], [300, 0], all()), "ball", [150.0, 0.0], [-1.0, 0.0]);
        assert_hit(&ray([0, 30], [300, 30], all()), "ball", [160.0, 30.0], [-0.8, 0.6]);
        assert_hit(
            &ray([5, 0], [5, 300], all()),
            "diamond",
            [5.0, 205.0 - 20.0 * root],
            [root, -root],
        );
        assert_hit(&ray([5, 0], [5, -300], all()), "line", [5.0, -100.0], [0.0, 1.0]);
        assert_hit(&ray([5, -300], [5, 0], all()), "line", [5.0, -100.0], [0.0, -1.0]);
        assert_hit(&ray([0, 10], [-300, 10], all()), "wedge", [-170.0, 10.0], [root, root]);
        assert_eq!(ray([0, 0], [89, 0], all()), Value::Null);
        assert_eq!(ray([0, 60], [300, 60], all()), Value::Null);
    }
}

#[test]
fn queries_see_what_is_new_moved_and_gone() {
    for backend in backends(&[]) {
        let mut game = gallery(backend);
        assert_eq!(
            game.ask("", json!({ "type": "add_and_find", "at": [500, 500] }))["node"],
            "new"
        );
        let ray = json!({ "type": "ray", "from": [0, 0], "to": [900, 0] });
        game.destroy("box").set("ball", "position", json!([700, 0])).step(1);
        assert_hit(&game.ask("", ray), "ball", [650.0, 0.0], [-1.0, 0.0]);
    }
}

#[test]
fn a_swept_shape_stops_where_it_touches() {
    for backend in backends(&[]) {
        let mut game = gallery(backend);
        let mut sweep = |shape, by: [i32; 2]| {
            game.ask("", json!({ "type": "sweep", "shape": shape, "by": by }))
        };
        let corner = sweep(json!({ "type": "circle", "center": [0, 26], "radius": 10 }), [100, 0]);
        assert_hit(&corner, "box", [90.0, 20.0], [-0.8, 0.6]);
        assert_near(corner["fraction"].as_f64().unwrap(), 0.82, 1e-4);
        let plank = || json!({ "type": "box", "rect": [150, 100, 100, 10] });
        assert_hit(&sweep(plank(), [0, -100]), "ball", [200.0, 50.0], [0.0, 1.0]);
        assert_eq!(sweep(plank(), [0, -49]), Value::Null);
    }
}

#[test]
fn points_and_areas_find_exactly_what_they_overlap() {
    for backend in backends(&[]) {
        let mut game = gallery(backend);
        let mut find = |shape, sensors| {
            game.ask(
                "",
                json!({ "type": "overlap", "shape": shape, "filter": { "sensors": sensors } }),
            )
        };
        assert_eq!(find(json!({ "type": "point", "at": [230, 30] }), false), json!(["ball"]));
        assert_eq!(find(json!({ "type": "point", "at": [240, 40] }), false), json!([]));
        let strip = || json!({ "type": "box", "rect": [0, -5, 160, 10] });
        assert_eq!(find(strip(), false), json!(["ball", "box"]));
        assert_eq!(find(strip(), true), json!(["ball", "box", "mist"]));
        assert_eq!(
            find(json!({ "type": "circle", "center": [0, -95], "radius": 6 }), false),
            json!(["line"])
        );
        let arch =
            json!([[70, 0], [80, 0], [80, 30], [140, 30], [140, 0], [160, 0], [160, 40], [70, 40]]);
        assert_eq!(find(json!({ "type": "polygon", "points": arch }), false), json!(["ball"]));
    }
}

#[test]
fn overlap_tests_need_no_world() {
    use copra::Rect;
    use copra::glam::{Vec2, vec2};
    use copra::standard::physics::Region;

    let ell = [[0., 0.], [20., 0.], [20., 10.], [10., 10.], [10., 20.], [0., 20.]];
    let ell = Region::polygon(ell.map(Vec2::from));
    assert!(ell.contains([5.0, 15.0]) && ell.contains([20.0, 5.0]) && !ell.contains([15.0, 15.0]));
    assert!(ell.overlaps(&Region::circle([15.0, 15.0], 5.0)));
    assert!(!ell.overlaps(&Region::circle([15.0, 15.0], 4.9)));
    for (rect, overlaps) in
        [([11., 11., 5., 5.], false), ([-5., 2., 40., 1.], true), ([-1., -1., 30., 30.], true)]
    {
        assert_eq!(Region::rect(Rect::from(rect)).overlaps(&ell), overlaps);
        assert_eq!(ell.overlaps(&Region::rect(Rect::from(rect))), overlaps);
    }
    let hit = ell.cast_ray([15.0, 30.0], [15.0, -10.0]).unwrap();
    assert_eq!((hit.point, hit.normal, hit.fraction), (vec2(15.0, 10.0), Vec2::Y, 0.5));
    let disc = Region::circle([0.0, 0.0], 5.0);
    let hit = disc.cast_ray([-10.0, 3.0], [10.0, 3.0]).unwrap();
    assert!(hit.normal.abs_diff_eq(vec2(-0.8, 0.6), 1e-5));
    assert!(disc.cast_ray([0.0, 0.0], [10.0, 0.0]).is_none());
    assert!(disc.cast_ray([-10.0, 6.0], [10.0, 6.0]).is_none());
}

#[test]
fn a_query_sees_a_node_that_was_moved_since_the_last_step() {
    for backend in backends(&[]) {
        let mut game = gallery(backend);
        let ray = || json!({ "type": "ray", "from": [0, 500], "to": [900, 500] });
        game.step(3).set("ball", "position", json!([700, 500]));
        assert_hit(&game.ask("", ray()), "ball", [650.0, 500.0], [-1.0, 0.0]);
        game.set("box", "position", json!([300, 500])).set("box", "rotation", json!(90));
        assert_hit(&game.ask("", ray()), "box", [280.0, 500.0], [-1.0, 0.0]);
    }
}

#[test]
fn no_ray_gets_through_a_join_of_a_chain() {
    for backend in backends(&[]) {
        let corner = |i: u8| [3.7 * f64::from(i), 20.0 + 9.0 * f64::from(i).sin()];
        let corners: Vec<_> = (0..30).map(corner).collect();
        let mut game = backend.start([node("hills", [0, 0], [through("chain", json!(corners))])]);
        for &[x, y] in &corners[1..29] {
            let hit = game.ask("", json!({ "type": "ray", "from": [x, 100], "to": [x, -50] }));
            assert_point(pair(&hit["point"]), [x, y], 0.01);
        }
    }
}
