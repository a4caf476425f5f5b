use crate::*;

fn comet(streak: Value) -> Value {
    let streak = with(json!({ "type": "motion_streak", "fade": 0.5, "width": 10 }), streak);
    let flight = json!([{ "type": "move_by", "duration": 1, "by": [160, 0] }]);
    with(
        holder(streak, json!([])),
        json!({ "position": [20, 100], "rotation": 30, "actions": flight }),
    )
}

#[test]
fn it_fades_along_the_path_and_is_gone_after_the_node_stops() {
    let mut game = scene(json!([comet(json!({ "color": [255, 0, 0] }))])).start();
    let picture = game.step(60).screenshot();
    assert_eq!(picture.bounds(|color| color != BLACK), Some([100, 95, 80, 10]));
    picture.assert_at(140, 100, [129, 0, 0]);
    picture.assert_at(179, 100, [253, 0, 0]);
    assert_eq!(game.step(31).screenshot().count(|color| color != BLACK), 0);
}

#[test]
fn it_tapers_and_has_the_top_of_its_image_at_the_node() {
    let image = Picture::from_fn(2, 32, |_, y| if y < 8 { [0, 255, 0, 255] } else { [255; 4] });
    let launch = scene(json!([comet(json!({ "taper": true, "image": "tail.png" }))]));
    let picture = launch.file("tail.png", image.to_png()).start().step(60).screenshot();
    picture.assert_at(179, 104, [0, 253, 0]);
    picture.assert_at(140, 101, [129; 3]);
    picture.assert_at(140, 104, BLACK);
}

#[test]
fn it_stays_in_the_world_when_a_camera_follows() {
    let camera = json!({ "type": "camera", "follow": "it" });
    let world = json!({ "components": [camera], "children": [comet(json!({}))] });
    let picture = scene(json!([world])).start().step(45).screenshot();
    assert_eq!(picture.bounds(|color| color != BLACK), Some([20, 95, 80, 10]));
}
