use copra_testing::{Finished, Launch, Picture, example_library};

use crate::{CHINESE, scene_file, text, with_languages};

const LABEL: &str = "{ type = 'label', markup = true }";

/// A command on the example game, whose first scene shows a message, with more Chinese.
fn tool(command: &[&str], id: &str, chinese: &str) -> Launch {
    let launch = with_languages(Launch::command(command).arg(example_library("languages")));
    launch
        .file("locales/zh-CN.ftl", format!("{CHINESE}{chinese}"))
        .file("scene.toml", scene_file(&format!("{LABEL}, {{ type = 'translate', id = '{id}' }}")))
        .set("assets.folders=['.']")
        .set("game.scene=scene.toml")
}

fn check(id: &str, chinese: &str) -> Finished {
    tool(&["check"], id, chinese).finish()
}

#[test]
fn languages_that_agree_pass_and_a_regional_one_needs_only_what_differs() {
    let checked =
        tool(&["check"], "coins", "quit = 退出").file("locales/en-GB.ftl", "quit = Leave").finish();
    assert!(!checked.succeeded().stderr.contains("locales"));
}

#[test]
fn each_message_that_a_language_lacks_is_listed() {
    let checked = check("quitt", "extra = { -gone }\nhi = a\n");
    checked.failed_with(&[
        "scene.toml:4: translate: no message \"quitt\" in en or zh-CN (did you mean \"quit\"?)",
        "locales/zh-CN.ftl: no message \"quit\", which is at locales/en.ftl:9",
        "locales/en.ftl: no message \"extra\", which is at locales/zh-CN.ftl:6",
        "locales/en.ftl: no message \"hi\"",
        "locales/zh-CN.ftl:6: extra: Unknown term: -gone",
    ]);
    assert!(checked.stdout.starts_with("5 problems"), "{}", checked.stdout);
}

#[test]
fn a_fault_in_any_language_is_told_once_with_its_line() {
    let checked = check("quit", "quit = { 退出");
    checked.failed_with(&["zh-CN.ftl: line 6: "]);
    assert!(checked.stdout.starts_with("1 problem "), "{}{}", checked.stdout, checked.stderr);
    check("quit", "quit = [b]退出")
        .failed_with(&["scene.toml:4", "locales/zh-CN.ftl:6: quit: [b] is not closed"]);
    let twice =
        tool(&["check"], "quit", "quit = 退出").file("locales/zh-CN/more.ftl", "\nquit = 走");
    twice.finish().failed_with(&[
        "locales/zh-CN/more.ftl:2: \"quit\" is already defined at locales/zh-CN.ftl:6",
    ]);
}

#[test]
fn a_bundle_may_lack_translations_but_not_have_a_faulty_file() {
    let bundle = |chinese| tool(&["bundle", "-o", "game.copra"], "coins", chinese);
    bundle("quit = {").finish().failed_with(&["line 6", "nothing was written"]);
    let made = bundle("").finish().succeeded();
    assert!(made.stderr.contains("no message \"quit\""), "{}", made.stderr);
}

#[test]
fn a_bundle_has_the_languages_the_fallback_font_and_the_images_of_markup() {
    let font = std::fs::read("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf").unwrap();
    let bundle = tool(&["bundle", "-o", "game.copra"], "quit", "quit = [img]a.png[/img]退出");
    let bundle = bundle.file("a.png", Picture::from_fn(8, 8, |_, _| [255, 0, 0, 255]).to_png());
    let made = bundle
        .file("art/zh.ttf", font)
        .set("assets.folders=['art', '.']")
        .set("label.fallback=['zh.ttf']")
        .finish()
        .succeeded();
    let run = Launch::run(made.folder.path().join("game.copra")).set("label.system_fonts=false");
    let mut game = run.set("locale.language=zh").start();
    assert_eq!(text(&mut game, "counter"), "0 枚金币");
    let shown = game.set("a", "position", copra_testing::json!([99, 99])).step(1).screenshot();
    assert!(shown.count(|color| color == [255, 0, 0]) >= 49);
    assert!(!game.log().contains("no font has"), "{}", game.log());
}
