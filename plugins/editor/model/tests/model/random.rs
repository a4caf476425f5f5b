//! Random commands on scenes in every style. `COPRA_SEED` and `COPRA_ROUNDS` choose the seeds.

use std::collections::BTreeMap;

use copra_editor_model::{Assignment, Command, Node, NodeKey, Tree, from_json, to_json};
use copra_reflect::Random;
use copra_testing::Launch;
use serde_json::Value as Json;

use crate::support::{Desk, json, snapshot};

const PART: &str = "format = 1\nname = 'part'\ncomponents = [{ type = 'camera', enabled = false, follow = 'tip' }]\n\n\
    [[children]] # unnamed\nz = 1\n\n[[children.children]]\nname = 'tip'\ncomponents = [{ type = 'label', text = 'x' }]\n";

const SCENES: [(&str, &str); 4] = [
    (
        "scene.toml",
        "# top\nformat = 1\n\n# about a\n[[nodes]]\nname = 'a' # named\nposition = [1, 2]\n\n[[nodes.children]]\nname = 'b'\n\n\
         [root]\nz = 1\n\n# late\n[[nodes.components]]\ntype = 'camera'\nenabled = false\nfollow = '@4'\n\n  [[ nodes.children ]]\n  z = 3\n\
         [[nodes]]\nprefab = 'parts/part.toml'\noverrides.'tip/z' = 2\n[[nodes]]\nprefab = 'parts/part.toml'\n[nodes.overrides]\n'tip/label'.text = 'y'\n",
    ),
    (
        "scene.toml",
        "\u{feff}format=1\r\nnodes=[ # all\r\n\t# about a\r\n\t{name='a',children=[{},{name='b'}]}, {name='c'},\r\n\t{ # inside\r\n\t\tprefab='parts/part.toml',\r\n\
         \t\tcomponents=[{type='label',text='''x\r\n# no comment'''}]\r\n\t} # last\r\n\t,{z=1}]\r\nroot.z=2",
    ),
    (
        "scene.json",
        "{\n    \"format\": 1,\n    \"nodes\": [\n        {\n            \"name\": \"a\",\n            \"children\": [\n                {},\n                \
         { \"name\": \"b\" }\n            ]\n        },\n        {\n            \"prefab\": \"parts/part.toml\"\n        }\n    ]\n}\n",
    ),
    (
        "scene.json",
        r#"{"nodes":[{"name":"a","children":[]},{"prefab":"parts/part.toml"},{}],"format":1}"#,
    ),
];

fn command(desk: &Desk, random: &mut Random, round: usize) -> Command {
    let tree = desk.project[desk.id].tree().unwrap();
    let [node, other, parent] = [(); 3].map(|()| &tree.nodes()[random.index(tree.nodes().len())]);
    let (number, index) = (random.index(200), Some(random.index(4)).filter(|&it| it < 3));
    let set = |property: &str, value: Json| Command::set(node.key, property, from_json(&value));
    let name = ["a", "b", "tip", "", "it's \"中\"", "a/b", ".."][random.index(7)];
    let (nodes, parent) = (vec![node.key, other.key], parent.key);
    let camera = json!({ "type": "camera", "enabled": false });
    let label = json!({ "type": "label", "text": "long ".repeat(number % 30) });
    let component = if number % 2 == 0 { &camera } else { &label };
    let part = copra_editor_model::relative_path(desk.project[desk.id].file(), "parts/part.toml");
    match random.index(20) {
        0 => set("position.y", json!(number)),
        1 => {
            let value = || from_json(&json!(number));
            let each = |&node| Assignment { node, property: "z".into(), value: value() };
            Command::Set(nodes.iter().map(each).collect())
        }
        2 => set("label.text", json!(format!("{name}\n#{number}"))),
        3 | 4 => set("camera.follow", json!(tree.reference(node, other).unwrap_or_default())),
        5 => Command::Reset { nodes, property: ["z", "position", "label.text"][number % 3].into() },
        6 => Command::AddComponent { nodes: vec![node.key], component: from_json(component) },
        7 => Command::RemoveComponent { node: node.key, index: number % 2 },
        8 => Command::MoveComponent { node: node.key, from: number % 2, to: number % 3 },
        9 => {
            let new =
                json!({ "name": name, "components": [component], "children": [{ "z": number }] });
            Command::Spawn { parent, index, node: from_json(&new) }
        }
        10 => Command::Spawn { parent, index, node: from_json(&json!({ "prefab": part })) },
        11 => Command::Destroy(nodes[..1 + number % 2].to_vec()),
        12 => Command::Duplicate(nodes[..1 + number % 2].to_vec()),
        13..=15 => Command::Move { nodes: nodes[..1 + number % 2].to_vec(), parent, index },
        16 => Command::Rename { node: node.key, name: name.into() },
        17 => {
            Command::Paste { parent, index, text: desk.project.copy(desk.id, &nodes[..1]).unwrap() }
        }
        18 => Command::ApplyOverride {
            node: node.key,
            property: ["z", "label.text"][number % 2].into(),
        },
        _ => {
            let file = format!("made/{round}.{}", ["toml", "json"][number % 2]);
            Command::MakePrefab { node: node.key, file }
        }
    }
}

fn followed<'a>(tree: &'a Tree, node: &Node) -> Vec<Option<&'a Node>> {
    let values = tree.values(node);
    let cameras = values.components.iter().filter(|it| it.type_name == "camera");
    let texts = cameras.map(|it| values.get(&format!("{}.follow", it.path)).map(|it| to_json(&it)));
    texts.map(|text| tree.resolve(node, text?.as_str()?)).collect()
}

/// What the editor shows of a node.
fn shown(tree: &Tree, node: &Node) -> Json {
    let values = tree.values(node);
    let number = |path| values.get(path).and_then(|it| it.as_number()).unwrap_or_default();
    let text = values.get("label.text").map_or(json!(""), |it| to_json(&it));
    let follows: Vec<_> = followed(tree, node).iter().map(|it| it.map(|it| it.index)).collect();
    json!([
        node.depth,
        node.name,
        number("position.y"),
        number("z"),
        tree.component_types(node),
        text,
        follows
    ])
}

/// The same of each node in a file that the engine has saved.
fn loaded(node: &Json, children: &Json, depth: usize, all: &mut Vec<Json>) {
    let components = || node["components"].as_array().into_iter().flatten();
    let of_type = |name: &'static str| components().filter(move |it| it["type"] == name);
    let text = of_type("label").next().and_then(|it| it["text"].as_str()).unwrap_or_default();
    let follow = |it: &Json| it["follow"].as_str()?.strip_prefix('@')?.parse::<usize>().ok();
    let follows: Vec<_> = of_type("camera").map(follow).collect();
    let types: Vec<_> = components().map(|it| &it["type"]).collect();
    let [y, z] = [&node["position"][1], &node["z"]].map(|it| it.as_f64().unwrap_or_default());
    all.push(json!([depth, node["name"].as_str().unwrap_or_default(), y, z, types, text, follows]));
    children
        .as_array()
        .into_iter()
        .flatten()
        .for_each(|it| loaded(it, &it["children"], depth + 1, all));
}

/// Of each node: what no change to the tree's shape may alter, and the nodes that it follows.
fn facts(tree: &Tree) -> BTreeMap<NodeKey, (Json, Vec<Option<NodeKey>>)> {
    let of = |node: &Node| {
        let shown = shown(tree, node);
        let follows = followed(tree, node).iter().map(|it| it.map(|it| it.key)).collect();
        (node.key, (json!(shown.as_array().unwrap()[2..6]), follows))
    };
    tree.nodes().iter().map(of).collect()
}

fn comments(text: &str) -> Vec<&str> {
    let known =
        ["# top", "# about a", "# named", "# late", "# all", "# inside", "# last", "# unnamed"];
    known.into_iter().filter(|comment| text.contains(comment)).collect()
}

fn play(seed: u64) {
    let (file, text) = SCENES[seed as usize % SCENES.len()];
    let (mut desk, mut random) =
        (Desk::of(&[(file, text), ("parts/part.toml", PART)]), Random::new(seed));
    let (first, scene) = (snapshot(desk.folder.path()), desk.id);
    for round in 0..60 {
        desk.open(if random.index(6) == 0 { "parts/part.toml" } else { file });
        let (before, tree) = (desk.text().to_owned(), desk.project[scene].tree().unwrap().clone());
        let command = command(&desk, &mut random, round);
        if tree.nodes().len() > 60 && !matches!(command, Command::Destroy(_)) {
            continue;
        }
        let result = desk.project.run(desk.id, command.clone());
        let context = format!("{command:?} gave {result:?}\n{before}\n-----\n{}", desk.text());
        if let Err(error) = result {
            assert!(desk.text() == before && !error.message().contains("not valid"), "{context}");
            continue;
        }
        for document in desk.project.documents() {
            let is_valid = match document.file().ends_with("json") {
                true => document.text().parse::<Json>().is_ok(),
                false => document.text().parse::<toml::Table>().is_ok(),
            };
            assert!(is_valid, "{context}\n{}", document.text());
        }
        // A comment goes only with the line or the node that it is about.
        let removes = matches!(&command, Command::Rename { name, .. } if name.is_empty())
            || matches!(
                command,
                Command::Destroy(_) | Command::RemoveComponent { .. } | Command::MakePrefab { .. }
            );
        if !removes {
            assert_eq!(comments(desk.text()), comments(&before), "{context}");
        }
        if let Command::Spawn { .. }
        | Command::Destroy(_)
        | Command::Duplicate(_)
        | Command::Move { .. }
        | Command::Rename { .. }
        | Command::Paste { .. } = command
        {
            let now = facts(desk.project[scene].tree().unwrap());
            for (key, (values, follows)) in facts(&tree) {
                let follows =
                    follows.iter().map(|it| it.filter(|it| now.contains_key(it))).collect();
                let is_gone = !now.contains_key(&key) && matches!(command, Command::Destroy(_));
                assert!(is_gone || now.get(&key) == Some(&(values, follows)), "{context}");
            }
        }
    }
    desk.project.save_all().unwrap();
    let (last, tree) = (snapshot(desk.folder.path()), desk.project[scene].tree().unwrap().clone());

    let mut game = Launch::run(desk.folder.path().join(file)).set("render.backend=noop").start();
    let saved = game.folder().join("saved.json");
    game.request(&json!({ "type": "save", "node": "", "file": saved }));
    let (saved, mut nodes): (Json, _) =
        (std::fs::read_to_string(saved).unwrap().parse().unwrap(), Vec::new());
    loaded(&saved["root"], &saved["nodes"], 0, &mut nodes);
    let all_shown: Vec<_> = tree.nodes().iter().map(|node| shown(&tree, node)).collect();
    assert_eq!(
        json!(all_shown).to_string(),
        json!(nodes).to_string(),
        "{}",
        desk.project[scene].text()
    );

    while desk.project.undo(None).unwrap().is_some() {}
    desk.project.save_all().unwrap();
    assert_eq!(snapshot(desk.folder.path()), first);
    while desk.project.redo(None).unwrap().is_some() {}
    desk.project.save_all().unwrap();
    assert_eq!(snapshot(desk.folder.path()), last);
    assert_eq!(facts(desk.project[scene].tree().unwrap()), facts(&tree));
}

#[test]
fn the_engine_loads_what_was_shown_and_undoing_all_gives_the_first_bytes() {
    let number =
        |name| std::env::var(name).ok().map(|it| it.parse::<u64>().expect("a whole number"));
    let first = number("COPRA_SEED").unwrap_or(0);
    for seed in first..first + number("COPRA_ROUNDS").unwrap_or(24) {
        println!("COPRA_SEED={seed}");
        play(seed);
    }
}
