//! Every scene and prefab of the sample games. Nothing here is saved.

use std::path::Path;

use copra_editor_model::{Command, Kind, Project, from_json};

use crate::support::{catalog, json};

/// How many lines were taken out and put in.
fn changed_lines(old: &str, new: &str) -> (usize, usize) {
    let patch = diffy::create_patch(old, new);
    let lines = || patch.hunks().iter().flat_map(|hunk| hunk.lines());
    let removed = lines().filter(|it| matches!(it, diffy::Line::Delete(_))).count();
    (removed, lines().filter(|it| matches!(it, diffy::Line::Insert(_))).count())
}

#[test]
fn moving_any_node_of_any_sample_changes_one_line() {
    let mut opened = 0;
    for game in Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../games").read_dir().unwrap() {
        let Ok(mut project) = Project::open(&game.unwrap().path(), None) else { continue };
        project.set_catalog(catalog());
        for file in
            project.files().iter().filter(|it| it.starts_with("assets/") && it.ends_with(".toml"))
        {
            let id = project.open_document(file).unwrap();
            if project[id].kind() == Kind::Text {
                continue;
            }
            let (text, tree) =
                (project[id].text().to_owned(), project[id].tree().expect(file).clone());
            for node in &tree.nodes()[usize::from(project[id].kind() == Kind::Scene)..] {
                assert_eq!(node.problem, None, "{file}");
                let value = from_json(&json!([1234, 0.5]));
                project.run(id, Command::set(node.key, "position", value.clone())).unwrap();
                let (removed, added) = changed_lines(&text, project[id].text());
                assert!(removed <= 1 && added == 1, "{file}: {}", project[id].text());
                assert_eq!(project.get(id, node.key, "position").unwrap(), value);
                project.undo(None).unwrap();
                assert_eq!(project[id].text(), text);
            }
            project.close_document(id);
            opened += 1;
        }
    }
    assert!(opened > 70, "{opened}");
}
