//! The control protocol.

use copra_testing::json;

use crate::harness::{Driver, sample_folder};

const SCENE: &str = "\u{feff}format = 1 # The first level.\r\n\r\n[[nodes]]\r\nname = \"hud\"\r\n\r\n[[nodes]]\r\nname = \"hero\"\r\nposition = [10, 20]  # Near the door.\r\ncomponents = [{ type = \"label\", text = \"Hi\" }]";

#[test]
fn requests_edit_a_scene_and_undoing_them_gives_back_its_bytes() {
    let mut editor = Driver::scene(SCENE);
    assert_eq!(editor.get("hero", "position"), json!([10, 20]));
    assert_eq!(editor.get("hero", "label.font_size").as_f64(), Some(24.0));
    assert!(editor.get("hero", "size.x").as_f64().unwrap() > 10.0);

    editor.set("hero", "position.x", json!(15)).request(json!({ "type": "save" }));
    assert_eq!(editor.read("scene.toml"), SCENE.replace("[10, 20]", "[15, 20]"));

    editor.set("hero", "anchor.x", json!(0));
    assert_eq!(editor.get("hero", "anchor"), json!([0, 0.5]));
    editor.session.spawn("hud", json!({ "name": "score" }));
    editor.request(json!({ "type": "duplicate", "node": "hud/score" }));
    editor.request(json!({ "type": "move", "node": "hero", "parent": "hud", "index": 0 }));
    editor.session.destroy("hud/score");
    let nodes = editor.request(json!({ "type": "nodes" }));
    assert_eq!(
        (nodes.as_array().unwrap().len(), &nodes[2]["name"], &nodes[2]["depth"]),
        (4, &json!("hero"), &json!(2))
    );

    let edited = editor.text();
    while !editor.request(json!({ "type": "undo" })).is_null() {}
    editor.request(json!({ "type": "save" }));
    assert_eq!(editor.read("scene.toml"), SCENE);
    while !editor.request(json!({ "type": "redo" })).is_null() {}
    assert_eq!(editor.text(), edited);
}

#[test]
fn renaming_a_file_updates_the_scene_that_uses_it() {
    let scene = "format = 1\n[[nodes]]\nname = \"a\"\nprefab = \"coin.toml\"\n";
    let mut editor =
        Driver::project(&[("scene.toml", scene), ("coin.toml", "format = 1\nz = 3\n")]);
    editor.request(json!({ "type": "rename_file", "from": "coin.toml", "to": "things/gold.toml" }));
    editor.request(json!({ "type": "save" }));
    assert_eq!(editor.read("scene.toml"), scene.replace("coin.toml", "things/gold.toml"));
    assert_eq!(editor.get("a", "z"), 3);
}

#[test]
fn a_bad_request_says_what_is_wrong_and_changes_nothing() {
    let mut editor = Driver::scene(SCENE);
    let before = editor.text();
    let cases = [
        (json!({ "type": "spwan" }), "did you mean \"spawn\""),
        (json!({ "type": "set", "node": "hero", "property": "z" }), "\"value\" is missing"),
        (json!({ "type": "set", "node": "heor", "property": "z", "value": 1 }), "heor"),
        (json!({ "type": "set", "node": "hero", "property": "label.txet", "value": "" }), "txet"),
        (
            json!({ "type": "set", "node": "hero", "property": "position", "value": "left" }),
            "position",
        ),
        (json!({ "type": "move", "node": "hud", "parent": "hud", "index": 0 }), "itself"),
        (json!({ "type": "move", "node": "hero", "parent": "hud", "index": -1 }), "whole number"),
        (json!({ "type": "open", "file": "missing.toml" }), "missing.toml"),
        (json!({ "type": "command", "title": "Redo" }), "cannot be done"),
    ];
    for (request, wanted) in cases {
        let error = editor.session.try_request(&request).unwrap_err();
        assert!(error.contains(wanted), "{request}: {error}");
    }
    assert_eq!(editor.text(), before);
}

/// The scenes and prefabs in a folder.
fn documents(folder: &std::path::Path, found: &mut Vec<std::path::PathBuf>) {
    for path in std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            documents(&path, found);
        } else if path.extension() == Some("toml".as_ref())
            && std::fs::read_to_string(&path).unwrap().contains("format = 1")
        {
            found.push(path);
        }
    }
}

#[test]
fn every_scene_and_prefab_of_every_sample_game_opens() {
    let mut opened = 0;
    for game in std::fs::read_dir(sample_folder("")).unwrap().map(Result::unwrap) {
        let mut files = Vec::new();
        documents(&game.path().join("assets"), &mut files);
        if files.is_empty() {
            continue;
        }
        let game_name = game.file_name().into_string().unwrap();
        let mut editor = Driver::sample(&game_name);
        editor.shot(&game_name);
        for file in files {
            let file = file.strip_prefix(game.path()).unwrap().to_str().unwrap().replace('\\', "/");
            let document = editor.request(json!({ "type": "open", "file": file }));
            assert_eq!(
                (&document["problem"], &document["modified"]),
                (&json!(null), &json!(false)),
                "{file}"
            );
            // The stage has built as many nodes as the tree has, and the inspector shows the last.
            let last = format!(
                "@{}",
                editor.request(json!({ "type": "nodes" })).as_array().unwrap().len() - 1
            );
            assert!(editor.select(&[&last]).get(&last, "size").is_array(), "{file}");
            assert!(editor.has("Inspector/Position X"), "{file}");
            let console = editor.request(json!({ "type": "console" }));
            let is_note = |entry: &copra_testing::Value| entry["level"] == "note";
            assert!(
                console.as_array().unwrap().iter().all(is_note),
                "{game_name}/{file}: {console}"
            );
            assert_eq!(editor.request(json!({ "type": "stage" }))["state"], "ready");
            editor.request(json!({ "type": "close" }));
            opened += 1;
        }
    }
    assert!(opened > 70, "only {opened} were found");
}
