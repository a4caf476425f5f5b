//! The source pane, the dialogs that keep work from being lost, and the project's settings.

use std::fs;

use copra_testing::json;

use crate::harness::Driver;

const SCENE: &str = "format = 1\r\n\r\n# The player.\r\n[[nodes]]\r\nname = \"hero\"\r\nz = 1\r\n\r\n[[nodes]]\r\nname = \"foe\"\r\n";

/// Clicks at the end of a line of the text.
fn click_line(editor: &mut Driver, line: u32) {
    let [x, y, width, _] = editor.rect("Source/Text");
    editor.click_at([x + width - 30.0, y + 14.0 + 17.0 * f64::from(line - 1)]);
}

#[test]
fn the_text_and_the_scene_follow_each_other() {
    let mut editor = Driver::scene(SCENE);
    editor.command("Show Source").set("hero", "z", json!(2));
    assert_eq!(editor.value("Source/Text"), SCENE.replace("z = 1", "z = 2").replace('\r', ""));
    click_line(&mut editor, 6);
    assert_eq!(editor.request(json!({ "type": "selection" })).as_array().unwrap().len(), 1);
    editor.type_text("5").press("enter").type_text("rotation = 3");
    assert_eq!(editor.text(), SCENE.replace("z = 1", "z = 25\r\nrotation = 3"));
    assert_eq!(editor.get("hero", "rotation"), 3);
    editor.press("ctrl+z");
    assert_eq!(editor.text(), SCENE.replace("z = 1", "z = 2"));
}

#[test]
fn a_file_with_an_error_opens_at_that_line() {
    let long = "[[nodes]]\nname = \"a\" # one\nposition = [1, 2.5]\n".repeat(700);
    let mut editor = Driver::scene(&format!("format = 1\n{long}z = = 1\n{long}"));
    editor.shot("source_error");
    let labels = editor.widgets();
    assert!(
        labels
            .iter()
            .any(|it| it["label"].as_str().unwrap().starts_with("Line 2102: not valid TOML"))
    );
    assert!(editor.value("Source/Text").as_str().unwrap().contains("z = = 1"));
    assert!(editor.rect("Source/Text")[1] < -1000.0, "it has scrolled to the line");
    editor.click("Find in text").type_text("FORMAT");
    assert!(editor.value("Source/Text").as_str().unwrap().starts_with("format = 1"));
}

#[test]
fn a_conflict_asks_which_to_keep() {
    let mut editor = Driver::scene(SCENE);
    editor.set("hero", "z", json!(5));
    fs::write(editor.path("scene.toml"), SCENE.replace("z = 1", "z = 70").replace("foe", "bat"))
        .unwrap();
    editor.session.step(40);
    editor.settle().shot("conflict").click("Later").click("Resolve Conflict…").click("Keep Mine");
    assert_eq!(editor.text(), SCENE.replace("z = 1", "z = 5").replace("foe", "bat"));
}

#[test]
fn after_a_kill_the_edits_are_there_again_and_the_recording_is_cleared_away() {
    let home = tempfile::tempdir().unwrap();
    let [project, data, temp] = ["project", "data", "temp"].map(|name| home.path().join(name));
    [&project, &temp].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
    fs::write(project.join("scene.toml"), SCENE).unwrap();
    let start = || {
        let launch = Driver::launch(&[project.to_str().unwrap()]).env("XDG_DATA_HOME", &data);
        Driver::start(launch.env("TMPDIR", &temp).env("TMP", &temp))
    };
    let play_folders = || {
        let all = temp.read_dir().unwrap().map(|entry| entry.unwrap().path());
        all.filter(|path| path.to_str().unwrap().contains("copra-play-")).collect::<Vec<_>>()
    };
    let mut killed = start();
    killed.set("hero", "z", json!(5)).command("Play");
    // Dropping a session kills its process.
    drop(killed);
    let left = play_folders();
    assert!(left.len() == 1 && left[0].read_dir().unwrap().count() > 1, "{left:?}");

    let mut editor = start();
    assert_eq!(editor.get("hero", "z"), 5);
    editor.shot("recovery").click("Discard Changes");
    assert_eq!(editor.text(), SCENE);
    editor.command("Play");
    editor.session.finish().succeeded();
    assert!(play_folders().is_empty(), "{:?}", play_folders());
}

#[test]
fn settings_are_saved_at_once_and_can_be_undone() {
    let mut editor = Driver::sample("platformer");
    let before = editor.read("config.toml");
    editor.command("Project Settings…").shot("settings").fill("Design Size X", "400");
    editor.click("Physics").click("Backend").click("rapier");
    assert_eq!(
        editor.read("config.toml"),
        before.replace("[384", "[400").replace("= \"arcade\"", "= \"rapier\"")
    );
    editor.command("Undo").command("Undo");
    assert_eq!(editor.read("config.toml"), before);
}

#[test]
fn actions_axes_and_languages_are_set_up() {
    let mut editor = Driver::scene(SCENE);
    editor.command("Project Settings…").click("Input");
    editor.fill("New action", "left").fill("New action", "right").fill("New axis", "steer");
    editor.click("Bind left").type_text("pad_left").press("enter");
    editor.fill("Name of action left", "west").shot("settings_input");
    editor
        .click("Languages")
        .fill("New language", "zh-CN")
        .click("Start In")
        .click("Choices/zh-CN");
    editor.shot("settings_languages");
    assert_eq!(
        editor.read("config.toml"),
        "[game]\nscene = \"scene.toml\"\n\n[input.actions]\nwest = [\"pad_left\"]\nright = []\n\n\
         [input.axes.steer]\nnegative = \"west\"\npositive = \"right\"\n\n[locale]\nlanguage = \"zh-CN\"\n"
    );
    assert!(editor.read("assets/locales/zh-CN.ftl").contains("play = Play"));
}
