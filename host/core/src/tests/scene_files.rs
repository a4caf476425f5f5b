use glam::vec2;

use super::Game;

fn error_of(files: &[(&str, &str)]) -> String {
    Game::with_files(files).begin("a.toml").err().expect("the scene is faulty").to_string()
}

#[test]
fn an_instance_overrides_its_prefab() {
    let prefab = "position = [1, 2]\nchildren = [{ name = 'gun', position = [3, 4] }]";
    let instance =
        "{ prefab = 'ship.toml', name = 'ship', overrides = { 'gun/position' = [5, 6] } }";
    let files = [("a.toml", &*format!("nodes = [{instance}]")), ("ship.toml", prefab)];
    let game = Game::with_files(&files).begin("a.toml").unwrap();
    assert_eq!(["ship", "gun"].map(|name| game.position(name)), [vec2(1.0, 2.0), vec2(5.0, 6.0)]);
}

#[test]
fn a_misspelt_key_is_named_with_its_own_file_and_line() {
    let scene = ("a.toml", "nodes = [{ prefab = 'ship.toml' }]");
    let error = error_of(&[scene, ("ship.toml", "name = 'ship'\npostion = [1, 2]")]);
    assert!(error.contains("ship.toml:3: ") && error.contains("\"position\""), "{error}");
}

#[test]
fn prefabs_that_contain_each_other_are_refused() {
    let error = error_of(&[
        ("a.toml", "nodes = [{ prefab = 'hen.toml' }]"),
        ("hen.toml", "children = [{ prefab = 'egg.toml' }]"),
        ("egg.toml", "children = [{ prefab = 'hen.toml' }]"),
    ]);
    assert!(error.contains("hen.toml") && error.contains("egg.toml"), "{error}");
}

#[test]
fn a_saved_scene_continues_as_the_original_does() {
    let jump = "{ type = 'jump_by', duration = 2, by = [80, 0], height = 30, jumps = 3 }";
    for file in ["/saved.toml", "/saved.json"] {
        let first = Game::with_nodes(&format!("{{ name = 'it', actions = [{jump}] }}")).step(7);
        first.0.scene_files.save(first.0.director.stage().scene, file).unwrap();
        let second = Game::with_files(&[]);
        let saved = first.0.platform.files().read(file).unwrap();
        second.0.platform.files().write(file.as_ref(), &saved).unwrap();
        second.begin(file).unwrap();
        assert_eq!(second.step(4).position("it"), first.step(4).position("it"));
    }
}
