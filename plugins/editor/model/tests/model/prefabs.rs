//! Instances, overrides, and edits that reach several files.

use copra_editor_model::{Command, Source, from_json};

use crate::support::{Desk, json, snapshot};

const SCENE: &str = "format = 1\n\n[[nodes]]\nname = \"one\"\nprefab = \"parts/ship.toml\"\n";
const SHIP: &str = r#"format = 1
z = 2
components = [{ type = "sprite", image = "ship.png" }, { type = "collider" }, { type = "collider" }]

[[children]]
name = "tag"
components = [{ type = "button", look = { frame = "up", insets = [1, 1, 1, 1] } }]

[[children]]
position = [3, 4]
"#;

fn desk() -> Desk {
    Desk::of(&[("scene.toml", SCENE), ("parts/ship.toml", SHIP), ("parts/ship.png", "")])
}

#[test]
fn what_comes_from_a_prefab_gets_an_override() {
    let mut desk = desk();
    assert_eq!(desk.get("one", "sprite.image"), "parts/ship.png");
    desk.set("one", "z", json!(5));
    desk.set("one", "collider@1.radius", json!(9));
    desk.set("tag", "button.look.frame", json!("down"));
    desk.set("@3", "position.y", json!(8));
    let overrides = r#"{ "collider@1.radius" = 9, "tag/button.look" = { frame = "down" }, "@1/position" = [3, 8] }"#;
    assert_eq!(desk.text(), format!("{SCENE}z = 5\noverrides = {overrides}\n"));

    let tree = desk.project[desk.id].tree().unwrap();
    let values = tree.values(tree.find("one").unwrap());
    let z = values.property("z").unwrap();
    assert_eq!((&z.source, &z.inherited), (&Source::Override, &Some(from_json(&json!(2)))));
    assert_eq!(
        values.property("sprite.image").unwrap().source,
        Source::Prefab("parts/ship.toml".into())
    );
    assert_eq!(desk.get("tag", "button.look"), json!({ "frame": "down", "insets": [1, 1, 1, 1] }));

    for (node, property) in
        [("one", "z"), ("one", "collider@1.radius"), ("tag", "button.look"), ("@3", "position")]
    {
        desk.reset(node, property);
    }
    assert_eq!(desk.text(), SCENE);
    let error = desk.refuse(Command::Destroy(vec![desk.key("tag")]));
    assert_eq!(error, "\"tag\" is part of the prefab parts/ship.toml; open that to delete it");
}

#[test]
fn an_applied_override_moves_to_the_prefab_and_is_saved_with_the_scene() {
    let mut desk = desk();
    desk.write("other.png", "");
    desk.set("one", "sprite.image", json!("other.png"));
    desk.run(Command::ApplyOverride { node: desk.key("one"), property: "sprite.image".into() });
    assert_eq!((desk.text(), desk.get("one", "sprite.image")), (SCENE, json!("other.png")));
    desk.project.save(desk.id).unwrap();
    assert_eq!(desk.read("parts/ship.toml"), SHIP.replace("ship.png", "../other.png"));
    assert!(desk.undo().contains("other.png"));
    desk.open("parts/ship.toml");
    assert_eq!(desk.text(), SHIP);
}

#[test]
fn changing_a_prefab_keeps_the_overrides_of_closed_scenes_right() {
    let mut desk = desk();
    desk.set("tag", "z", json!(1));
    desk.set("@3", "z", json!(2));
    desk.set("one", "collider@1.radius", json!(3));
    desk.project.save(desk.id).unwrap();
    desk.project.close_document(desk.id);

    desk.open("parts/ship.toml");
    desk.run(Command::Rename { node: desk.key("tag"), name: "badge".into() });
    desk.move_to("badge", "", 1);
    desk.run(Command::RemoveComponent { node: desk.key(""), index: 1 });
    desk.project.save(desk.id).unwrap();
    let overrides = r#"overrides = { "badge/z" = 1, "@0/z" = 2, "collider.radius" = 3 }"#;
    assert_eq!(desk.read("scene.toml"), format!("{SCENE}{overrides}\n"));

    desk.run(Command::Destroy(vec![desk.key("badge")]));
    desk.open("scene.toml");
    assert!(!desk.text().contains("badge"));
}

#[test]
fn making_a_prefab_leaves_an_instance_and_can_be_undone() {
    let scene = "format = 1\n\n# Ours.\n[[nodes]]\nname = 'hero'\nposition = [5, 6]\n# Its looks.\n\
                 components = [{ type = 'sprite', image = 'a.png' }, { type = 'camera', follow = '@2' }]\n\n[[nodes.children]]\nz = 1\n";
    let mut desk = Desk::of(&[("scene.toml", scene), ("a.png", "")]);
    let before = snapshot(desk.folder.path());
    desk.run(Command::MakePrefab { node: desk.key("hero"), file: "prefabs/hero.toml".into() });
    assert_eq!(
        desk.read("prefabs/hero.toml"),
        "format = 1\nname = 'hero'\n# Its looks.\ncomponents = [{ type = 'sprite', image = '../a.png' }, \
         { type = 'camera', follow = '@1' }]\n\n[[children]]\nz = 1\n"
    );
    assert_eq!(
        desk.text(),
        "format = 1\n\n# Ours.\n[[nodes]]\nname = 'hero'\nprefab = \"prefabs/hero.toml\"\nposition = [5, 6]\n"
    );
    assert_eq!(desk.undo(), scene);
    assert_eq!(snapshot(desk.folder.path()), before);
    desk.project.redo(None).unwrap();
    assert_eq!(desk.get("@2", "z"), 1);
}

#[test]
fn a_missing_prefab_is_a_problem_until_it_is_there_and_a_cycle_is_refused() {
    let mut desk = Desk::scene("format = 1\nnodes = [{ name = 'a', prefab = 'p.toml' }]");
    let problem = |desk: &Desk| desk.project[desk.id].tree().unwrap().nodes()[1].problem.clone();
    assert_eq!(problem(&desk).unwrap(), "there is no prefab p.toml");
    desk.write("p.toml", "format = 1\nchildren = [{ name = 'b' }]");
    assert!(desk.project.poll());
    assert_eq!((problem(&desk), desk.names()), (None, "a >b".into()));

    desk.write("q.toml", "format = 1\nprefab = 'p.toml'");
    desk.open("p.toml");
    for file in ["p.toml", "q.toml"] {
        let node = from_json(&json!({ "prefab": file }));
        let error = desk.refuse(Command::Spawn { parent: desk.key("b"), index: None, node });
        assert!(error.contains("would contain itself"), "{error}");
    }
}
