//! The Assets panel.

use std::fs;

use copra_testing::{Picture, json};

use crate::harness::Driver;

fn project() -> Driver {
    let scene = "format = 1\nnodes = [{ name = \"a\", components = [{ type = \"sprite\", image = \"red.png\" }] }]\n";
    let launch = Driver::launch(&["project"])
        .file("project/config.toml", "[game]\nscene = \"assets/main.toml\"\n")
        .file("project/assets/main.toml", scene)
        .file("project/assets/art/notes.txt", "")
        .file("project/assets/red.png", Picture::from_fn(8, 8, |_, _| [255, 0, 0, 255]).to_png());
    Driver::start(launch)
}

fn thumbnail(editor: &mut Driver, label: &str) -> [u8; 3] {
    let [x, y, _, height] = editor.rect(label);
    editor.picture().pixel((x + 40.0) as u32, (y + height / 2.0) as u32)
}

#[test]
fn a_thumbnail_follows_its_file() {
    let mut editor = project();
    assert_eq!(thumbnail(&mut editor, "Assets/red.png"), [255, 0, 0]);
    fs::write(
        editor.path("assets/red.png"),
        Picture::from_fn(9, 9, |_, _| [0, 0, 255, 255]).to_png(),
    )
    .unwrap();
    editor.session.step(70);
    assert_eq!(thumbnail(editor.settle(), "Assets/red.png"), [0, 0, 255]);
}

#[test]
fn renaming_moving_and_deleting_are_undone() {
    let mut editor = project();
    let before = editor.text();
    editor.click("Assets/red.png").press("f2").type_text("rose").press("enter");
    editor.drag("Assets/rose.png", "Assets/art");
    assert_eq!(editor.read("assets/main.toml"), before.replace("red.png", "art/rose.png"));
    editor.click("Assets/rose.png").press("delete").shot("assets_delete");
    assert!(editor.has("Delete rose.png?/assets/main.toml"));
    editor.click("Delete");
    assert!(!editor.has("Assets/rose.png"));
    editor.command("Undo").command("Undo").command("Undo");
    assert_eq!(editor.read("assets/main.toml"), before);
    assert!(editor.has("Assets/red.png"));
}

#[test]
fn new_and_dropped_files_land_in_the_project() {
    let mut editor = project();
    editor.command("New Script…").type_text("WindMill").press("enter");
    assert!(
        editor
            .read("scripts/WindMill.ts")
            .contains("@component(\"wind_mill\")\nexport class WindMill")
    );
    editor
        .shot("source_script")
        .click("Assets/art")
        .command("New Prefab…")
        .type_text("coin")
        .press("enter");
    assert_eq!(editor.read("assets/art/coin.toml"), editor.text());

    let outside = editor.session.folder().join("notes.txt");
    fs::write(&outside, "dropped").unwrap();
    editor.session.drop_file(outside).step(1);
    assert_eq!(editor.settle().read("assets/art/notes_2.txt"), "dropped");
}

#[test]
fn an_atlas_lists_its_frames_and_a_sound_plays() {
    let mut editor = Driver::sample("shooter");
    editor.open("assets/scenes/scores.toml").click("Search assets").type_text("boss");
    editor.click("Large Thumbnails").shot("assets_search").drag("Assets/boss", "Scene");
    assert_eq!(editor.get("boss", "sprite.frame"), json!("../images/sprites.plist#boss"));
    editor
        .click("Large Thumbnails")
        .fill("Search assets", "big_explosion.wav")
        .click("Play big_explosion.wav");
    assert!(editor.has("Stop big_explosion.wav"));
    editor
        .click("Search assets")
        .press("escape")
        .click("Expand images")
        .click("Expand sprites.plist")
        .shot("assets");
}
