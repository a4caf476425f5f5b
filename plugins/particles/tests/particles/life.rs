use copra_testing::{Launch, Value, example_library, json};

use crate::{alone, count, emitter, scene, seen_at, square};

#[test]
fn a_system_emits_for_its_duration_finishes_once_and_can_start_again() {
    let timed = json!({ "burst": 3, "rate": 10, "duration": 0.55, "lifespan": 1 });
    let mut game = alone(square(timed)).start();
    for _ in 0..2 {
        assert_eq!(count(game.step(40)), 8.0);
        assert_eq!(game.get("emitter", "particles.emitting"), false);
        assert_eq!(count(game.step(80)), 0.0);
        assert_eq!(game.screenshot().count(|colour| colour != [0; 3]), 0);
        let events = game.events();
        assert_eq!(events.iter().filter(|event| event["name"] == "particles_finished").count(), 1);
        game.set("emitter", "particles.emitting", json!(true));
    }
}

#[test]
fn a_game_makes_bursts_and_hears_of_systems_that_remove_themselves() {
    let mut game = Launch::example("fireworks").start();
    let before = [game.count("nodes"), game.count("textures")];
    game.click([200.0, 200.0]);
    assert_eq!(game.number("fountain", "particles.count"), 30.0);
    assert_eq!(game.number("firework", "particles.count"), 260.0);
    game.step_until(90, |game| !game.has("firework"));
    assert_eq!(game.step(1).game()["burnt_out"], 1);
    assert_eq!([game.count("nodes"), game.count("textures")], before);
}

#[test]
fn the_generated_texture_goes_with_its_last_system() {
    let mut game = alone(json!({ "type": "particles", "preset": "fire" })).start();
    let during = game.count("textures");
    assert_eq!(game.destroy("emitter").step(2).count("textures"), during - 1.0);
}

#[test]
fn a_paused_node_holds_its_particles_still() {
    let mut game = alone(square(json!({ "speed": 60 }))).start();
    game.step(10).set("emitter", "paused", json!(true));
    assert_eq!(seen_at(game.step(30)), [100, 110]);
}

#[test]
fn the_seed_decides_every_particle() {
    let picture = |seed| {
        let run = alone(json!({ "type": "particles", "preset": "explosion" }));
        run.args(["--seed", seed]).start().step(15).screenshot()
    };
    let first = picture("1");
    assert_eq!(first.differences(&picture("1"), 0), 0);
    assert!(first.differences(&picture("2"), 8) > 1000);
}

#[test]
fn a_setting_overrides_a_preset_and_tweens_from_it() {
    let mut game =
        alone(json!({ "type": "particles", "preset": "fire", "angle_variance": 0 })).start();
    let tween = json!({ "type": "tween", "duration": 1, "property": "particles.speed", "to": 170 });
    game.run("emitter", tween).step(30);
    copra_testing::assert_near(game.number("emitter", "particles.speed"), 120.0, 2.0);
    game.set("emitter", "particles.preset", json!("smoke"));
    assert_eq!(game.number("emitter", "particles.angle_variance"), 0.0);
    assert_eq!(game.number("emitter", "particles.lifespan"), 4.0);
}

#[test]
fn a_wrong_setting_is_refused_at_its_line() {
    for (setting, cause) in [
        ("max_particles = 4000000000", "a million"),
        ("lifespan = -1", "negative"),
        ("rate = -1", "negative"),
        ("warm_up = 1000", "0 to 60"),
        ("gravity = [0, 1e30]", "out of range"),
        ("blend_function = [770, 5]", "blend factors"),
        ("file = \"absent.plist\"", "absent.plist"),
    ] {
        let scene =
            format!("format = 1\n[[nodes]]\n[[nodes.components]]\ntype = \"particles\"\n{setting}");
        Launch::scene(&scene).frames(1).failed_with(&["scene.toml:5", cause]);
    }
}

#[test]
fn a_refused_change_leaves_the_system_as_it_was() {
    let mut game = alone(square(json!({}))).start();
    let change =
        json!({ "type": "set", "node": "emitter", "property": "particles.lifespan", "value": -2 });
    assert!(game.try_request(&change).unwrap_err().contains("negative"));
    assert_eq!(game.step(1).number("emitter", "particles.lifespan"), 10.0);
    assert_eq!(count(&mut game), 1.0);
}

#[test]
fn a_saved_scene_keeps_what_was_given_and_not_what_was_inherited() {
    let mut game = alone(json!({ "type": "particles", "preset": "fire", "speed": 5 })).start();
    let file = game.folder().join("saved.toml");
    game.step(10).request(&json!({ "type": "save", "node": "", "file": file }));
    let saved = std::fs::read_to_string(file).unwrap();
    assert!(!saved.contains("lifespan"), "{saved}");
    let mut again = Launch::scene(&saved).start();
    assert_eq!(again.get("emitter", "particles.preset"), "fire");
    assert_eq!(again.number("emitter", "particles.speed"), 5.0);
}

#[test]
fn all_systems_together_have_a_limit_and_each_gives_its_part_back() {
    let million = emitter(json!({ "type": "particles", "max_particles": 1e6, "emitting": false }));
    let run = |count| scene(json!({ "nodes": vec![&million; count] }));
    run(200).frames(1).failed_with(&["scene.json", "max_particles", "together is 10000000"]);

    let mut game = run(10).file("empty.toml", "format = 1").start();
    let one_more = json!({ "type": "spawn", "node": "", "child": million });
    assert!(game.try_request(&one_more).unwrap_err().contains("together"));
    game.set("emitter", "particles.max_particles", json!(0)).request(&one_more);
    let grow = json!({ "type": "set", "node": "emitter", "property": "particles.max_particles", "value": 9 });
    assert!(game.try_request(&grow).unwrap_err().contains("together"));
    game.change_scene("replace", "empty.toml", json!(null)).step(2).request(&one_more);
}

#[test]
fn check_minds_a_files_missing_texture_unless_a_scene_replaces_it() {
    let puff = "<plist><dict><key>maxParticles</key><real>4</real>
        <key>textureFileName</key><string>absent.png</string></dict></plist>";
    let check = |components: Value| {
        let scene = json!({ "format": 1, "nodes": [{ "components": components }] });
        let launch = Launch::command(["check"]).arg(example_library("fireworks"));
        let launch = launch.set("assets.folders=[\"art\"]").file("art/a.json", scene.to_string());
        let white = copra_testing::Picture::from_fn(1, 1, |_, _| [255; 4]).to_png();
        launch.file("art/puff.plist", puff).file("art/own.png", white).finish()
    };
    check(json!([])).failed_with(&["puff.plist", "absent.png"]);
    check(json!([{ "type": "particles", "file": "puff.plist" }])).failed_with(&["absent.png"]);
    check(json!([{ "type": "particles", "file": "puff.plist", "image": "own.png" }])).succeeded();
}
