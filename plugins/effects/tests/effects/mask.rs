use crate::*;

fn masked(mask: Value) -> Value {
    let mask = with(json!({ "type": "mask" }), mask);
    holder(mask, json!([block("paint", [-200, -200, 600, 600], RED)]))
}

#[test]
fn nested_masks_intersect_and_can_be_inverted() {
    let inner = with(masked(json!({})), json!({ "position": [40, 40], "size": [100, 100] }));
    let outer =
        json!({ "size": [100, 100], "components": [{ "type": "mask" }], "children": [inner] });
    let mut game = scene(json!([outer])).start();
    assert_eq!(bounds(&game.screenshot(), RED), Some([40, 40, 60, 60]));
    let inverted = game.set("it", "mask.inverted", json!(true)).step(1).screenshot();
    assert_eq!(inverted.count(|color| color == RED), 100 * 100 - 60 * 60);
    inverted.assert_at(70, 70, BLACK);
}

#[test]
fn a_stencil_runs_actions_and_is_never_seen() {
    let slide = json!({ "actions": [{ "type": "move_by", "duration": 1, "by": [100, 0] }] });
    let stencil = with(block("hole", [10, 20, 30, 40], GREEN), slide);
    let picture =
        scene(json!([masked(json!({ "stencil": stencil }))])).start().step(30).screenshot();
    assert_eq!(picture.bounds(|color| color != BLACK), Some([60, 20, 30, 40]));
    assert_eq!(picture.count(|color| color == RED), 30 * 40);
}

#[test]
fn the_threshold_cuts_a_soft_stencil() {
    let ramp = json!({
        "type": "gradient_layer", "from": [9, 9, 9, 0], "to": [9, 9, 9, 255], "direction": [1, 0],
    });
    let stencil = json!({ "size": [200, 50], "components": [ramp] });
    let mask = masked(json!({ "stencil": stencil, "alpha_threshold": 0.75 }));
    assert_eq!(bounds(&scene(json!([mask])).start().screenshot(), RED), Some([150, 0, 50, 50]));
}

#[test]
fn a_disabled_mask_shows_everything_but_its_stencil() {
    let stencil = with(block("hole", [10, 20, 30, 40], GREEN), json!({ "z": 1 }));
    let mut game = scene(json!([masked(json!({ "stencil": stencil, "enabled": false }))])).start();
    assert_eq!(game.screenshot().count(|color| color == RED), 200 * 200);
    game.set("it", "mask.enabled", json!(true)).step(1);
    assert_eq!(bounds(&game.screenshot(), RED), Some([10, 20, 30, 40]));
    game.set("it", "mask.enabled", json!(false)).step(1);
    assert_eq!(game.screenshot().count(|color| color == RED), 200 * 200);
}

#[test]
fn fading_a_mask_or_its_ancestors_leaves_its_shape_alone() {
    let mask = masked(
        json!({ "stencil": block("hole", [10, 20, 30, 40], GREEN), "alpha_threshold": 0.9 }),
    );
    let mut game = scene(json!([{ "name": "above", "opacity": 102, "children": [mask] }])).start();
    assert_eq!(bounds(&game.screenshot(), [102, 0, 0]), Some([10, 20, 30, 40]));
    game.set("hole", "opacity", json!(200)).step(1);
    assert_eq!(game.screenshot().count(|color| color != BLACK), 0);
}

/// Pictures and picks a masked, interactive node, and compares both with `is_inside`.
fn assert_shape(launch: Launch, is_inside: impl Fn(i32, i32) -> bool) {
    let mut game = launch.start();
    let picture = game.set("paint", "interactive", json!(true)).step(1).screenshot();
    for (x, y) in (5..200).step_by(20).flat_map(|x| (5..200).step_by(20).map(move |y| (x, y))) {
        let events = game.mouse([x.into(), y.into()]).step(1).events();
        let is_picked =
            events.iter().any(|it| it["name"] == "pointer_move" && it["node"] == "paint");
        let is_drawn = picture.at(x as u32, y as u32) == RED;
        assert_eq!([is_drawn, is_picked], [is_inside(x, y); 2], "at {x}, {y}");
    }
}

#[test]
fn a_stencil_counts_where_it_would_be_seen() {
    let node = |component: Value, children: Value| json!({ "components": [component], "children": children });
    let mask = |stencil: Value, inverted: bool| json!({ "type": "mask", "stencil": stencil, "inverted": inverted });
    let area = |area| block("", area, WHITE);
    for [outer, middle, inner] in [[false; 3], [true, false, true], [false, true, false], [true; 3]]
    {
        let deepest = node(mask(area([0, 40, 200, 60]), inner), json!([area([20, 0, 100, 200])]));
        let moved =
            node(json!({ "type": "camera", "center": [0, 100] }), json!([area([60, 160, 40, 40])]));
        let clipped = node(mask(deepest, middle), json!([area([60, 0, 100, 140])]));
        let stencil = json!({ "children": [area([0, 0, 40, 60]), clipped, moved] });
        let around = json!({ "size": [200, 180], "components": [{ "type": "mask" }],
            "children": [masked(mask(stencil, outer))] });
        assert_shape(scene(json!([around])), |x, y| {
            let deepest = (20..120).contains(&x) && (40..100).contains(&y) != inner;
            let clipped = (60..160).contains(&x) && y < 140 && deepest != middle;
            y < 180 && (x < 40 && y < 60 || clipped || x > 160 && y > 160) != outer
        });
    }
}

#[test]
fn clicks_pass_through_where_a_stencil_is_transparent() {
    let image =
        Picture::from_fn(2, 2, |x, y| [255, 255, 255, [255, 0, 100, 200][(2 * y + x) as usize]]);
    let sprite = json!({ "type": "sprite", "image": "holes.png", "filter": "nearest" });
    let stencil = json!({ "anchor": [0, 0], "size": [200, 200], "components": [sprite] });
    for inverted in [false, true] {
        let mask =
            masked(json!({ "stencil": stencil, "alpha_threshold": 0.5, "inverted": inverted }));
        let launch = scene(json!([mask])).file("holes.png", image.to_png());
        assert_shape(launch, |x, y| ((x < 100) == (y > 100)) != inverted);
    }
}
