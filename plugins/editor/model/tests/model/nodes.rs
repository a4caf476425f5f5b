//! Adding, moving, copying and renaming nodes and components.

use copra_editor_model::{Command, from_json};

use crate::support::{Desk, json};

const SECTIONS: &str = r#"format = 1

# The player.
[[nodes]]
name = "hero"   # ours

[[nodes.components]]
type = "camera"
follow = "gun"

[[nodes.children]]
name = "gun"
# z = 3

[[nodes]]
name = "world"
"#;

#[test]
fn a_moved_node_takes_its_comments_and_its_sections() {
    let mut desk = Desk::scene(SECTIONS);
    let gun = desk.key("gun");
    let wanted = r#"format = 1

[[nodes]]
name = "world"

# The player.
[[nodes.children]]
name = "hero"   # ours

[[nodes.children.components]]
type = "camera"
follow = "gun"

[[nodes.children.children]]
name = "gun"
# z = 3
"#;
    assert_eq!(desk.move_to("hero", "world", 0), wanted);
    assert_eq!(desk.key("gun"), gun);
    assert_eq!(desk.move_to("hero", "", 0), SECTIONS);
    let error =
        desk.refuse(Command::Move { nodes: vec![desk.key("hero")], parent: gun, index: None });
    assert_eq!(error, "\"hero\" cannot be moved into itself");
}

#[test]
fn items_of_a_list_keep_their_comments_and_commas() {
    let text = "format = 1\nnodes = [\n  # First.\n  { name = 'a' }, # one\n  { name = 'b' }\n]\n";
    let mut desk = Desk::scene(text);
    let wanted =
        "format = 1\nnodes = [\n  { name = 'b' },\n  # First.\n  { name = 'a' } # one\n]\n";
    assert_eq!(desk.move_to("a", "", 1), wanted);
    assert_eq!(desk.move_to("a", "", 0), text);
    desk.run(Command::Destroy(vec![desk.key("a")]));
    assert_eq!(desk.text(), "format = 1\nnodes = [\n  { name = 'b' }\n]\n");
}

#[test]
fn new_nodes_are_written_as_their_neighbours_are() {
    let node =
        from_json(&json!({ "components": [{ "text": "Hi", "type": "label" }], "name": "b" }));
    let cases = [
        (
            "format = 1\n",
            "format = 1\n\n[[nodes]]\nname = \"b\"\ncomponents = [{ type = \"label\", text = \"Hi\" }]\n",
        ),
        (
            "{\n  \"format\": 1,\n  \"nodes\": [\n    {\n      \"name\": \"a\"\n    }\n  ]\n}\n",
            "{\n  \"format\": 1,\n  \"nodes\": [\n    {\n      \"name\": \"a\"\n    },\n    {\n      \"name\": \"b\",\n      \
             \"components\": [{ \"type\": \"label\", \"text\": \"Hi\" }]\n    }\n  ]\n}\n",
        ),
    ];
    for (before, after) in cases {
        let mut desk = Desk::scene(before);
        let added =
            desk.run(Command::Spawn { parent: desk.key(""), index: None, node: node.clone() });
        assert_eq!((desk.text(), added.nodes), (after, vec![desk.key("b")]));
        desk.run(Command::Destroy(vec![desk.key("b")]));
        assert_eq!(desk.text(), before);
    }
}

#[test]
fn renaming_updates_references_and_tracks_but_no_other_text() {
    let mut desk = Desk::scene(
        "format = 1\n[[nodes]]\nname = 'top'\nchildren = [{ name = 'arm', children = [{ name = 'hand' }] }]\ncomponents = [\n\
         { type = 'camera', follow = 'arm/hand' },\n{ type = 'label', text = 'arm' },\n\
         { type = 'timeline', clips.wave.tracks = [{ node = 'arm', property = 'z', keys = [] }] },\n]\n",
    );
    desk.run(Command::Rename { node: desk.key("arm"), name: "limb".into() });
    assert_eq!(desk.get("top", "camera.follow"), "hand");
    assert_eq!(desk.get("top", "label.text"), "arm");
    assert_eq!(desk.get("top", "timeline.clips.wave.tracks.0.node"), "limb");
    let outcome = desk.run(Command::Destroy(vec![desk.key("limb")]));
    assert_eq!(desk.get("top", "camera.follow"), "");
    assert_eq!(desk.get("top", "timeline.clips.wave.tracks"), json!([]));
    assert!(outcome.notes[0].contains("camera.follow of \"top\" no longer refers to \"hand\""));
}

#[test]
fn a_nearer_node_of_the_same_name_does_not_take_a_reference() {
    let mut desk = Desk::scene(
        "format = 1\nnodes = [{ name = 'a', components = [{ type = 'camera', follow = 'goal' }] }, { name = 'goal' }]",
    );
    let node = from_json(&json!({ "name": "goal" }));
    desk.run(Command::Spawn { parent: desk.key("a"), index: None, node });
    assert_eq!(desk.get("a", "camera.follow"), "../goal");
}

#[test]
fn numbered_references_follow_their_nodes() {
    let mut desk = Desk::scene(
        "format = 1\nnodes = [{}, { z = 7 }, { name = 'a', components = [{ type = 'camera', follow = '@2' }, \
         { type = 'gone', to = ['@1'], held = { '#handle' = 'node', node = '@3' } }] }]",
    );
    desk.move_to("a", "", 0);
    assert_eq!(desk.get("a", "camera.follow"), "@3");
    assert_eq!(desk.get("a", "gone.to"), json!(["@2"]));
    assert_eq!(desk.get("a", "gone.held.node"), "@1");
}

#[test]
fn copies_get_new_names_and_refer_to_each_other() {
    let mut desk = Desk::scene(
        "format = 1\nnodes = [{ name = 'cam', components = [{ type = 'camera', follow = 'coin9' }] }, { name = 'coin9' }]",
    );
    desk.run(Command::Duplicate(vec![desk.key("cam"), desk.key("coin9")]));
    assert_eq!(desk.names(), "cam cam_2 coin9 coin10");
    assert_eq!(desk.get("cam_2", "camera.follow"), "coin10");
    desk.run(Command::Duplicate(vec![desk.key("cam")]));
    assert_eq!(desk.get("cam_3", "camera.follow"), "coin9");
}

#[test]
fn pasting_into_another_folder_and_format_keeps_paths_right() {
    let scene = "format = 1\n\n# Me.\n[[nodes]]\nname = 'a'\ncomponents = [{ type = 'sprite', image = 'a.png' }, { type = 'camera', follow = 'b' }]\n\n[[nodes]]\nname = 'b'\n";
    let mut desk = Desk::of(&[
        ("s.toml", scene),
        ("a.png", ""),
        ("in/t.json", "{ \"format\": 1 }"),
        ("in/u.toml", "format = 1\n"),
    ]);
    let text = desk.project.copy(desk.id, &[desk.key("a")]).unwrap();
    for file in ["in/t.json", "in/u.toml"] {
        desk.open(file);
        desk.run(Command::Paste { parent: desk.key(""), index: None, text: text.clone() });
        assert_eq!(
            (desk.get("a", "sprite.image"), desk.get("a", "camera.follow")),
            (json!("../a.png"), json!(""))
        );
    }
    assert!(desk.text().contains("# Me.\n[[nodes]]\nname = 'a'"));
    let error =
        desk.refuse(Command::Paste { parent: desk.key(""), index: None, text: "hello".into() });
    assert_eq!(error, "the clipboard has no nodes");
}

#[test]
fn components_are_added_reordered_and_removed() {
    let text = "format = 1\n[[nodes]]\nname = 'a'\ncomponents = [\n  # Feet.\n  { type = 'collider', radius = 1 },\n]\n";
    let mut desk = Desk::scene(text);
    let node = desk.key("a");
    desk.run(Command::AddComponent {
        nodes: vec![node],
        component: from_json(&json!({ "type": "collider" })),
    });
    desk.set("a", "collider@1.radius", json!(2));
    desk.run(Command::MoveComponent { node, from: 0, to: 1 });
    assert_eq!(
        desk.text(),
        text.replace("  # Feet", "  { type = \"collider\", radius = 2 },\n  # Feet")
    );
    desk.run(Command::RemoveComponent { node, index: 0 });
    assert_eq!(desk.text(), text);
    desk.run(Command::RemoveComponent { node, index: 0 });
    assert_eq!(desk.text(), "format = 1\n[[nodes]]\nname = 'a'\n");
}

#[test]
fn an_emptied_list_stays_if_it_has_a_comment_of_its_own() {
    let mut desk =
        Desk::scene("format = 1\nnodes = [ # Later ones are on top.\n  { name = 'a' }, # one\n]\n");
    desk.run(Command::Destroy(vec![desk.key("a")]));
    assert_eq!(desk.text(), "format = 1\nnodes = [ # Later ones are on top.\n]\n");
}
