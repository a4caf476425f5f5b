//! English and Chinese.

use std::fs;

use copra_testing::{Launch, Session, assert_near, json};

use crate::script::{SECOND, Script, launch, prefab, relaunch, title};

fn choose_chinese(game: &mut Session) -> &mut Session {
    game.click_on("options").arrive_at("settings").click_on("language").taps(&["down", "enter"])
}

#[test]
fn the_language_changes_at_once_and_is_kept() {
    let mut game = title(launch());
    game.tap("enter").arrive_at("pause").tap("escape");
    assert_eq!(choose_chinese(&mut game).text("heading"), "选项");
    game.tap("escape").arrive_at("pause_menu");
    assert_eq!(game.get("resume", "button.text"), "继续游戏");
    assert_eq!([game.text("best"), game.text("banner")], ["最高 000000", "第1关"]);
    let first = game.finish().succeeded();

    let mut game = title(relaunch(&first));
    assert_eq!(game.get("play", "button.text"), "单人游戏");
    assert_eq!(game.window()["title"], "Copra 飞行中队");
    game.click_on("options").arrive_at("settings").click_on("controls").arrive_at("defaults");
    assert_eq!(game.get("player_1/up/pad", "button.text"), "方向键 ↑");
    assert_eq!(game.click_on("player_1/up/key").get("player_1/up/key", "button.text"), "请按键");
    assert_eq!(game.log(), "");
}

#[test]
fn each_language_has_every_message() {
    assert_eq!(Launch::command(["check", "shooter"]).finish().succeeded().stderr, "");
}

#[test]
fn the_games_own_fonts_have_every_character_of_every_message() {
    let mut game = title(launch().set("label.system_fonts=false"));
    game.spawn("", prefab("text", [0.0; 2])).spawn("", prefab("heading", [0.0; 2]));
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/locales")).unwrap();
    for messages in files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()) {
        game.set("text", "label.text", json!(messages));
        let titles = &messages[messages.find("title-").unwrap()..];
        let titles = titles.split("\n\n").next().unwrap();
        assert_eq!(titles.matches("title-").count(), messages.matches("\ntitle-").count());
        let titles = titles.replace(['-', '=', '{', '$', '}'], "");
        assert_eq!(game.set("heading", "label.text", json!(titles)).step(1).log(), "");
    }
    for label in ["text", "heading"] {
        game.set(label, "label.text", json!("龘"));
    }
    assert_eq!(game.step(1).log().lines().count(), 2, "a missing glyph would show");
}

#[test]
fn the_saved_data_of_the_first_release_is_read() {
    let saved = include_str!("saved-by-1.0.json");
    let mut game = title(launch().file("data/copra/shooter/storage.json", saved));
    assert_eq!(game.text("best"), "Best 004200");
    assert_half_music(choose_chinese(&mut game));
    let first = game.finish().succeeded();
    assert_eq!(first.stderr, "");

    let mut game = title(relaunch(&first));
    assert_eq!(game.click_on("scores").arrive_at("table").text("row_1/pilot"), "Ace");
    assert_eq!(game.text("row_2/pilot"), "飞行员");
    assert_half_music(game.tap("escape").arrive_at("title").click_on("options").step(SECOND));
}

fn assert_half_music(game: &mut Session) {
    assert_near(game.number("music", "slider.value"), 0.5, 0.001);
}

#[test]
fn a_replay_repeats_a_change_of_language_and_of_keys() {
    let mut game = title(launch().args(["--record", "run.jsonl"]));
    choose_chinese(&mut game).click_on("controls").arrive_at("defaults").taps(&["enter", "space"]);
    let recording = game.finish().succeeded();
    let replay =
        Launch::run("shooter").arg("--replay").arg(recording.folder.path().join("run.jsonl"));
    let mut game = replay.set("render.backend=noop").start();
    let key = "player_1/up/key";
    game.step_until(20 * SECOND, |game| game.has(key) && game.get(key, "button.text") == "空格");
    assert_eq!(game.finish().succeeded().stderr, "");
}
