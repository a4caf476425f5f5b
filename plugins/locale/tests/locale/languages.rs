use copra_testing::{Launch, Xvfb, example_library};

use crate::{choose, example, showing, text, with_languages};

#[test]
fn the_config_names_a_language_and_the_nearest_is_taken() {
    for (language, wanted) in [("zh_TW", "0 枚金币"), ("en-AU", "0 coins"), ("fr", "0 coins")] {
        let mut game = example().set(&format!("locale.language={language}")).start();
        assert_eq!(text(&mut game, "counter"), wanted);
        assert_eq!(game.log().contains("there is no locales/fr.ftl"), language == "fr");
    }
    let mut game = example().set("locale.fallback=zh").start();
    assert_eq!(text(choose(choose(&mut game, "en"), "fi"), "counter"), "0 枚金币");
    example()
        .set("locale.language=chinese")
        .frames(0)
        .failed_with(&["locale.language", "not a language tag"]);
    example()
        .set("locale.fallback=fr")
        .frames(0)
        .failed_with(&["locale.fallback", "the game has en, zh-CN"]);
}

#[test]
fn a_language_builds_on_its_base_and_on_the_fallback_and_may_be_a_folder() {
    let launch = showing("{ type = 'label' }, { type = 'translate', id = 'quit' }");
    let launch = launch
        .file("locales/en_GB/a.ftl", "hello = { -hi }, { quit }")
        .file("locales/en_GB/b.FTL", "-hi = Cheers");
    let mut game = launch.file("locales/._en.ftl", [0, 5]).set("locale.language=zh-CN").start();
    assert_eq!(text(&mut game, "a"), "Quit");
    assert_eq!(choose(&mut game, "en-GB").game()["greeting"], "Cheers, Quit");
}

#[test]
fn the_systems_language_counts_only_in_a_window_and_is_replayed_anywhere() {
    let chinese = |launch: Launch| launch.env("LANGUAGE", "fi:zh_CN");
    assert_eq!(text(&mut chinese(example()).start(), "counter"), "0 coins");

    let screen = Xvfb::start();
    let run = Launch::command(["run", "--record", "run.jsonl"]).arg(example_library("languages"));
    let run = chinese(with_languages(run))
        .set("assets.folders=['.']")
        .screen(&screen)
        .frames(2)
        .succeeded();
    let replay =
        example().env("LANGUAGE", "en").arg("--replay").arg(run.folder.path().join("run.jsonl"));
    let mut game = replay.start();
    assert_eq!(text(game.step(2), "counter"), "0 枚金币");
    game.finish().succeeded();
}

#[test]
fn a_game_without_languages_loads_and_records_nothing() {
    let mut game = Launch::scene("format = 1").args(["--record", "run.jsonl"]).start();
    assert_eq!(game.count("assets"), 0.0);
    let recording =
        std::fs::read_to_string(game.finish().succeeded().folder.path().join("run.jsonl"));
    assert!(!recording.unwrap().contains("locale"));
}
