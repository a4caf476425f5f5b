use copra_testing::{Launch, Picture, Session, Value, json};

use crate::{BLUE, RED, example, launch, scene};

const BLACK: [u8; 3] = [0; 3];
const GREEN: [u8; 3] = [0, 200, 0];

fn square(position: [i32; 2], more: Value) -> Value {
    let mut square = json!({ "position": position, "size": [20, 20], "color": GREEN,
        "components": [{ "type": "color_layer" }] });
    square.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    square
}

/// Starts a linear transition of 64 frames to the blue scene.
fn begin(launch: Launch, mut transition: Value) -> Session {
    transition["duration"] = json!(1);
    let mut game = launch.start();
    game.change_scene("replace", "next.toml", transition).step(1);
    game
}

/// The pictures at a quarter, a half and three quarters, from a red scene with a green square in
/// its top left corner. It checks that the ends are the two scenes.
fn quarters(mut transition: Value) -> [Picture; 3] {
    transition["easing"] = json!("linear");
    let mut game = begin(launch(json!([square([0, 80], json!({}))])), transition);
    let first = game.screenshot();
    assert_eq!(first.bounds(|color| color == GREEN), Some([0, 80, 20, 20]));
    assert_eq!(first.count(|color| color == RED), 200 * 100 - 400);
    let pictures = [(); 3].map(|()| game.step(16).screenshot());
    assert_eq!(game.step(17).screenshot().count(|color| color == BLUE), 200 * 100);
    pictures
}

fn area(picture: &Picture, color: [u8; 3]) -> Option<[u32; 4]> {
    picture.bounds(|found| found == color)
}

#[test]
fn a_fade_goes_through_its_colour() {
    let [early, middle, late] = quarters(json!({ "type": "fade_transition", "color": "#ffffff" }));
    early.assert_at(100, 50, [228, 128, 128]);
    assert_eq!(middle.count(|color| color == [255; 3]), 200 * 100);
    late.assert_at(100, 50, [128, 128, 228]);
}

#[test]
fn a_cross_fade_mixes_whole_scenes() {
    let [early, middle, _] = quarters(json!({ "type": "cross_fade_transition" }));
    early.assert_at(100, 50, [150, 0, 50]);
    middle.assert_at(10, 90, [0, 100, 100]);
}

#[test]
fn a_slide_pushes_the_old_scene_out_from_each_side() {
    for (from, new, square) in [
        ("left", [0, 0, 50, 100], Some([50, 80, 20, 20])),
        ("right", [150, 0, 50, 100], None),
        ("top", [0, 75, 200, 25], Some([0, 55, 20, 20])),
        ("bottom", [0, 0, 200, 25], None),
    ] {
        let [early, ..] = quarters(json!({ "type": "slide_transition", "from": from }));
        assert_eq!((area(&early, BLUE), area(&early, GREEN)), (Some(new), square), "from {from}");
    }
}

#[test]
fn a_move_in_leaves_the_old_scene_still() {
    let [_, middle, _] = quarters(json!({ "type": "move_in_transition" }));
    assert_eq!(area(&middle, BLUE), Some([100, 0, 100, 100]));
    assert_eq!(area(&middle, GREEN), Some([0, 80, 20, 20]));
}

#[test]
fn a_flip_turns_in_perspective_and_shows_the_new_scene_on_its_back() {
    let [early, middle, late] = quarters(json!({ "type": "flip_transition" }));
    let height = |picture: &Picture, x| (0..100).filter(|&y| picture.at(x, y) != BLACK).count();
    assert!(height(&early, 45) < 90 && height(&early, 180) == 100 && height(&early, 30) == 0);
    assert!(area(&early, GREEN).is_some_and(|[x, y, ..]| x < 50 && y > 70));
    assert_eq!(middle.count(|color| color != BLACK), 0);
    assert!(height(&late, 155) < 90 && height(&late, 20) == 100);
    late.assert_at(100, 50, BLUE);
}

#[test]
fn a_zoom_shrinks_one_scene_and_grows_the_other() {
    let [early, _, late] = quarters(json!({ "type": "zoom_transition" }));
    assert_eq!(area(&early, GREEN), Some([50, 65, 10, 10]));
    assert_eq!(area(&late, BLUE), Some([50, 25, 100, 50]));
    late.assert_at(10, 10, BLACK);
}

#[test]
fn a_radial_wipe_sweeps_from_straight_up() {
    let [early, middle, late] = quarters(json!({ "type": "radial_wipe_transition" }));
    assert_eq!(area(&early, BLUE), Some([100, 50, 100, 50]));
    assert_eq!(middle.count(|color| color == BLUE), 100 * 100);
    assert_eq!(area(&late, RED), Some([0, 50, 100, 50]));
    let [early, ..] = quarters(json!({ "type": "radial_wipe_transition", "reverse": true }));
    assert_eq!(area(&early, BLUE), Some([0, 50, 100, 50]));
}

#[test]
fn nodes_off_the_screen_or_with_a_global_z_stay_within_their_scene() {
    let nodes = json!([square([210, 0], json!({})), square([0, 0], json!({ "global_z": 9 }))]);
    let mut game = begin(launch(nodes), json!({ "type": "slide_transition" }));
    assert_eq!(area(&game.step(32).screenshot(), GREEN), None);
}

#[test]
fn a_transition_covers_what_the_policy_shows_and_follows_a_resize() {
    let wide = |text: String| text.replacen('{', "{ \"policy\": \"fixed_height\",", 1);
    let launch = launch(json!([]))
        .file("scene.json", wide(scene(RED, json!([]))))
        .file("next.toml", format!("policy = 'fixed_height'\n{}", crate::NEXT));
    let mut game = begin(launch, json!({ "type": "move_in_transition", "easing": "linear" }));
    let picture = game.step(16).resize(400, 100).step(16).screenshot();
    assert_eq!(area(&picture, RED), Some([0, 0, 200, 100]));
    assert_eq!(area(&picture, BLUE), Some([200, 0, 200, 100]));
}

#[test]
fn each_typed_constructor_runs_while_paused_and_leaves_nothing_behind() {
    let mut game = example().start();
    game.emit("", "pause", Value::Null).change_scene("replace", "first.json", Value::Null).step(2);
    let counts =
        |game: &mut Session| ["nodes", "components", "textures"].map(|name| game.count(name));
    let (before, mut seen) = (counts(&mut game), Vec::<Picture>::new());
    for name in ["fade", "cross_fade", "slide", "move_in", "flip", "zoom", "radial_wipe"] {
        let picture = game.emit("", "next", json!(name)).step(13).screenshot();
        assert!(picture.count(|color| color != RED) > 1000, "{name} has not begun");
        assert!(picture.count(|color| color != BLUE) > 1000, "{name} is over");
        assert!(seen.iter().all(|other| other.differences(&picture, 8) > 1000), "{name}");
        seen.push(picture);
        assert!(game.step(30).has("next"), "{name}");
        game.change_scene("replace", "first.json", Value::Null).step(2);
        assert_eq!(counts(&mut game), before, "{name}");
    }
}

#[test]
fn a_plugin_supplies_a_transition_of_its_own() {
    let launch = launch(json!([])).example_plugin("curtain_transition");
    let mut game = begin(launch, json!({ "type": "curtain_transition", "color": GREEN }));
    let early = game.step(16).screenshot();
    assert_eq!(
        [area(&early, GREEN), area(&early, RED)],
        [[0, 50, 200, 50], [0, 0, 200, 50]].map(Some)
    );
    assert_eq!(area(&game.step(32).screenshot(), BLUE), Some([0, 0, 200, 50]));
    assert_eq!(area(&game.step(20).screenshot(), GREEN), None);
}

#[test]
fn scene_links_push_and_pop_from_files_alone() {
    let fade = json!({ "type": "cross_fade_transition", "duration": 0.5 });
    let link = json!({ "type": "scene_link", "change": "push", "scene": "sub/top.json", "transition": fade });
    let back = json!({ "type": "scene_link", "on": "back", "change": "pop" });
    let mut game = launch(json!([{ "name": "link", "components": [link] }]))
        .file("sub/top.json", scene(BLUE, json!([{ "name": "top", "components": [back] }])))
        .start();
    game.emit("link", "clicked", Value::Null).emit("link", "clicked", Value::Null);
    game.step(17).screenshot().assert_at(100, 50, [100, 0, 100]);
    assert!(game.step(60).emit("top", "clicked", Value::Null).step(2).has("top"));
    assert!(game.emit("top", "back", Value::Null).step(2).has("link"));
}

#[test]
fn misplaced_components_say_what_they_lack() {
    for (kind, lack) in [("zoom_transition", "a child named \"from\""), ("scene_link", "\"scene\"")]
    {
        launch(json!([{ "components": [{ "type": kind }] }])).frames(1).failed_with(&[lack]);
    }
}
