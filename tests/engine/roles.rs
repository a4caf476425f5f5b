//! Components that declare which of their properties the engine sets.

use copra_testing::{Launch, json};

use crate::{RED, assert_has, atlas, png, scene};

fn launch(nodes: &str) -> Launch {
    let launch = Launch::scene(&scene(nodes)).example_plugin("roles");
    let launch = launch.file("a.png", png(4, 4, RED)).file("b.png", png(4, 4, RED));
    launch.file("poses.plist", atlas("a.png", &["sit"])).file("next.toml", scene(""))
}

#[test]
fn the_director_sets_the_declared_progress() {
    let mut game = launch("").start();
    game.change_scene("replace", "next.toml", json!({ "type": "wipe", "duration": 1 })).step(40);
    assert_has(&game.log(), &["amount is 0.25", "amount is 0.50"]);
}

#[test]
fn a_component_without_the_role_is_no_transition() {
    let transition = json!({ "type": "counter", "duration": 1 });
    let request = json!({ "type": "scene", "change": "replace", "file": "next.toml", "transition": transition });
    let error = launch("").start().try_request(&request).unwrap_err();
    assert_has(&error, &["no transition \"counter\""]);
}

#[test]
fn animate_sets_the_declared_properties_and_passes_over_a_component_without_roles() {
    let components = "[{ type = 'counter' }, { type = 'flipbook', picture = 'a.png' }]";
    let mut game = launch(&format!("{{ name = 'it', components = {components} }}")).start();
    game.run(
        "it",
        json!({ "type": "animate", "images": ["b.png"], "delay": 0.1, "restore": true }),
    );
    assert!(game.step(2).get("it", "flipbook.picture").as_str().unwrap().ends_with("b.png"));
    assert!(game.step(10).get("it", "flipbook.picture").as_str().unwrap().ends_with("a.png"));
    game.run("it", json!({ "type": "animate", "frames": ["poses.plist#sit"], "delay": 0.1 }));
    assert!(game.step(2).get("it", "flipbook.pose").as_str().unwrap().ends_with("sit"));
}

#[test]
fn a_component_with_only_an_image_takes_no_frames() {
    let mut game = launch("{ name = 'it', components = [{ type = 'slides' }] }").start();
    game.run(
        "it",
        json!({ "type": "animate", "images": ["b.png"], "delay": 0.1, "restore": true }),
    );
    assert!(game.step(2).get("it", "slides.slide").as_str().unwrap().ends_with("b.png"));
    assert_eq!(game.step(10).get("it", "slides.slide"), "");
    let frames = "{ type = 'animate', frames = ['poses.plist#sit'], delay = 0.1 }";
    let node = format!("{{ components = [{{ type = 'slides' }}], actions = [{frames}] }}");
    launch(&node).frames(2).failed_with(&["has no property that takes", "sit"]);
}

#[test]
fn overriding_a_prefabs_declared_image_removes_its_frame() {
    let prefab = "format = 1\ncomponents = [{ type = 'flipbook', pose = 'poses.plist#sit' }]";
    let node = "{ name = 'it', prefab = 'p.toml', overrides = { 'flipbook.picture' = 'b.png' } }";
    let mut game = launch(node).file("p.toml", prefab).start();
    assert_eq!(game.get("it", "flipbook.pose"), "");
    assert!(game.get("it", "flipbook.picture").as_str().unwrap().ends_with("b.png"));
}

#[test]
fn a_role_must_name_a_property_of_its_type() {
    let failure = |fault| launch("").env("ROLES_FAULT", fault).frames(0);
    failure("name").failed_with(&["misspelt: the progress role", "did you mean \"amount\""]);
    failure("type").failed_with(&["mistyped: the frame role", "\"number\" must be a PartName"]);
}
