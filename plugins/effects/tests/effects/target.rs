use crate::*;

/// A target of 100 by 50 with a block that crosses it, and a sprite of it at (100, 100).
fn studio(target: Value) -> Session {
    let slide = json!({ "actions": [{ "type": "move_by", "duration": 1, "by": [60, 0] }] });
    let target = with(json!({ "type": "render_target", "image": "film" }), target);
    let set = holder(target, json!([with(block("actor", [0, 10, 20, 10], RED), slide)]));
    let screen = json!({
        "name": "screen", "position": [100, 100], "anchor": [0, 0],
        "components": [{ "type": "sprite", "image": "film" }],
    });
    scene(json!([with(set, json!({ "size": [100, 50], "position": [5, 5] })), screen])).start()
}

#[test]
fn a_sprite_shows_the_subtree_in_the_same_frame() {
    let mut game = studio(json!({ "clear_color": [0, 0, 255], "resolution": 2 }));
    let picture = game.step(30).screenshot();
    assert_eq!(bounds(&picture, RED), Some([130, 110, 20, 10]));
    assert_eq!(bounds(&picture, BLUE), Some([100, 100, 100, 50]));
    game.set("it", "render_target.show", json!(true)).step(1);
    assert_eq!(bounds(&game.screenshot(), RED), Some([36, 15, 115, 105]));
}

#[test]
fn accumulating_keeps_every_frame_until_it_restarts() {
    let mut game = studio(json!({ "mode": "accumulate" }));
    assert_eq!(bounds(&game.step(60).screenshot(), RED), Some([100, 110, 80, 10]));
    game.set("it", "render_target.mode", json!("accumulate")).step(1);
    assert_eq!(bounds(&game.screenshot(), RED), Some([160, 110, 20, 10]));
}

#[test]
fn drawing_once_keeps_the_first_frame_and_says_so_once() {
    let mut game = studio(json!({ "mode": "once" }));
    assert_eq!(bounds(&game.step(60).screenshot(), RED), Some([100, 110, 20, 10]));
    let events = game.events();
    assert_eq!(events.iter().filter(|event| event["name"] == "target_drawn").count(), 1);
}

#[test]
fn its_texture_is_freed_with_its_last_user() {
    let mut game = studio(json!({}));
    let before = game.count("textures");
    assert_eq!(game.destroy("it").step(2).count("textures"), before);
    assert_eq!(game.destroy("screen").step(2).count("textures"), before - 1.0);
}

#[test]
fn a_sprite_inside_another_picture_is_not_a_frame_late() {
    let slide = json!({ "actions": [{ "type": "move_by", "duration": 1, "by": [60, 0] }] });
    let actor = with(block("actor", [0, 10, 20, 10], RED), slide);
    let set = holder(json!({ "type": "render_target", "image": "film" }), json!([actor]));
    let screen = json!({ "anchor": [0, 0], "components": [{ "type": "sprite", "image": "film" }] });
    let grid = json!({ "type": "grid", "effect": { "type": "waves" }, "amplitude": 0 });
    let deeper = json!({ "children": [holder(grid, json!([screen]))] });
    let mut game = scene(json!([set, deeper])).start();
    assert_eq!(bounds(&game.screenshot(), RED), Some([0, 10, 20, 10]));
    assert_eq!(bounds(&game.step(30).screenshot(), RED), Some([30, 10, 20, 10]));
}

#[test]
fn what_shows_the_image_follows_it_to_a_new_texture() {
    let mut game = studio(json!({}));
    let textures = game.step(10).count("textures");
    game.set("it", "render_target.resolution", json!(2)).step(20);
    assert_eq!(bounds(&game.screenshot(), RED), Some([130, 110, 20, 10]));
    assert_eq!(game.count("textures"), textures);
}

#[test]
fn it_stays_as_sharp_as_the_window() {
    let mut game = studio(json!({}));
    let picture = game.step(60).resize(600, 600).step(3).screenshot();
    assert_eq!(bounds(&picture, RED), Some([480, 330, 60, 30]));
    assert_eq!(picture.count(|color| color != BLACK), 60 * 30);
}

#[test]
fn a_saved_scene_keeps_what_was_drawn_and_does_not_announce_it_again() {
    for mode in ["accumulate", "once"] {
        let mut game = studio(json!({ "mode": mode, "clear_color": [0, 0, 255, 128] }));
        let mut loaded = saved_and_loaded(game.step(30));
        assert_eq!(
            loaded.step(20).screenshot().differences(&game.step(20).screenshot(), 0),
            0,
            "{mode}"
        );
        assert!(loaded.events().iter().all(|event| event["name"] != "target_drawn"));
        assert_eq!(loaded.count("textures"), game.count("textures"));
    }
}

#[test]
fn a_sprite_may_come_before_its_target_in_a_save() {
    let mut game = studio(json!({}));
    let sprite = json!({ "type": "sprite", "image": "film" });
    let hud =
        json!({ "name": "hud", "position": [100, 0], "anchor": [0, 0], "components": [sprite] });
    game.spawn("", json!({ "name": "early" })).destroy("screen").destroy("it").step(2);
    let slide = json!({ "actions": [{ "type": "move_by", "duration": 1, "by": [60, 0] }] });
    let actor = with(block("actor", [0, 10, 20, 10], RED), slide);
    let target = holder(json!({ "type": "render_target", "image": "film" }), json!([actor]));
    let mut loaded = saved_and_loaded(game.spawn("", target).spawn("early", hud).step(10));
    assert_eq!(bounds(&loaded.step(20).screenshot(), RED), Some([130, 10, 20, 10]));
    let file = game.folder().join("saved.json");
    game.change_scene("replace", file.to_str().unwrap(), Value::Null).step(40);
    let [x, ..] = bounds(&game.screenshot(), RED).unwrap();
    assert_eq!(f64::from(x), 100.0 + game.position("actor")[0].round());
}
