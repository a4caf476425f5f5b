use copra_testing::{Session, json};

use crate::{alone, count, emitter, scene, square, with};

fn save(game: &mut Session, node: &str, file: &str) {
    game.request(&json!({ "type": "save", "node": node, "file": file }));
}

fn finishes(game: &mut Session) -> usize {
    game.events().iter().filter(|event| event["name"] == "particles_finished").count()
}

#[test]
fn a_loaded_system_goes_on_exactly_as_the_saved_one_did() {
    let spin = json!([{ "type": "rotate_by", "duration": 4, "by": 200 }]);
    for (file, settings, actions) in [
        ("saved.toml", json!({ "preset": "fire", "duration": 0.7, "burst": 20 }), json!([])),
        ("saved.json", json!({ "preset": "explosion", "end_rotation": 90 }), json!([])),
        ("saved.toml", json!({ "mode": "radius", "orbit_speed": 90, "warm_up": 2 }), json!([])),
        ("saved.toml", json!({ "angle_variance": 10 }), spin),
    ] {
        let node = emitter(with(settings, json!({ "type": "particles" })));
        let mut game =
            scene(json!({ "nodes": [with(node, json!({ "actions": actions }))] })).start();
        save(game.step(20), "", file);
        let (alive, wanted) = (count(&mut game), game.step(30).screenshot());
        assert!(wanted.count(|colour| colour != [0; 3]) > 100);
        assert_eq!(count(game.change_scene("replace", file, json!(null)).step(1)), alive);
        assert_eq!(game.step(30).screenshot().differences(&wanted, 1), 0);
    }
}

#[test]
fn a_spent_burst_does_not_fire_again_and_finishes_once() {
    for duration in [0, -1] {
        let burst = json!({ "burst": 5, "rate": 0, "duration": duration, "lifespan": 0.5 });
        let mut game = alone(square(burst)).start();
        save(game.step(10), "", "during.toml");
        save(game.step(30), "", "after.toml");
        let ends = usize::from(duration == 0);
        assert_eq!(finishes(game.step(1)), ends);
        assert_eq!(count(game.change_scene("replace", "during.toml", json!(null)).step(2)), 5.0);
        assert_eq!((count(game.step(25)), finishes(&mut game)), (0.0, ends));
        assert_eq!(count(game.change_scene("replace", "after.toml", json!(null)).step(2)), 0.0);
        assert_eq!(finishes(game.step(40)), 0);
    }
}

#[test]
fn a_system_saved_as_a_prefab_starts_afresh() {
    let mut game =
        alone(square(json!({ "burst": 3, "rate": 0, "duration": -1, "lifespan": 0.5 }))).start();
    save(game.step(60), "emitter", "prefab.toml");
    game.destroy("emitter").spawn("", json!({ "prefab": "prefab.toml" }));
    assert_eq!(count(game.step(2)), 3.0);
}

#[test]
fn damaged_saved_particles_are_refused() {
    for particles in ["", "not base64", "/////wAAAAA="] {
        let system = json!({ "type": "particles", "#state": { "particles": particles } });
        alone(system).frames(1).failed_with(&["scene.json", "saved particles are damaged"]);
    }
}
