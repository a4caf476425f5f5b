//! `label.font`, `label.fallback`, and the language.

use copra_testing::{Launch, Session, json};

use crate::colour::{font_with, glyph, words};
use crate::fonts::has_scanned;
use crate::{
    BLACK_FACE, ask, assert_quiet, chinese_font, picture_with, queried, rewrite, scene, size,
    width_of,
};

/// A font of this family that draws `直` as one Latin letter, and `骨` if it is given a second.
fn han_font(family: &str, letters: &str, gsub: Vec<u8>) -> Vec<u8> {
    let groups = ['直', '骨'].into_iter().zip(letters.chars());
    let groups = groups.flat_map(|(han, letter)| [0, han as i16, 0, han as i16, 0, glyph(letter)]);
    let (groups, count) = (Vec::from_iter(groups), letters.len() as i16);
    let cmap =
        [words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * count, 0, 0, 0, count]), words(&groups)];
    let family: Vec<_> = family.encode_utf16().map(|unit| unit as i16).collect();
    let name = [words(&[0, 1, 18, 3, 1, 0x409, 1, 2 * family.len() as i16, 0]), words(&family)];
    font_with(&[(b"cmap", cmap.concat()), (b"name", name.concat()), (b"GSUB", gsub)])
}

fn plain_han_font(family: &str, letters: &str) -> Vec<u8> {
    han_font(family, letters, words(&[1, 0, 10, 10, 10, 0]))
}

/// A `GSUB` table whose `locl` makes one letter of another, for Han characters in Japanese.
fn japanese_form(from: char, to: char) -> Vec<u8> {
    let default = words(&[0, -1, 0]);
    let script = [words(&[10, 1]), b"JAN ".to_vec(), words(&[16]), default, words(&[0, -1, 1, 0])];
    let scripts = [words(&[1]), b"hani".to_vec(), words(&[8]), script.concat()].concat();
    let features = [words(&[1]), b"locl".to_vec(), words(&[8, 0, 1, 0])].concat();
    let lookups = words(&[1, 4, 1, 0, 1, 8, 2, 8, 1, glyph(to), 1, 1, glyph(from)]);
    let [second, third] = [scripts.len(), scripts.len() + features.len()].map(|it| 10 + it as i16);
    [words(&[1, 0, 10, second, third]), scripts, features, lookups].concat()
}

/// How wide letters are in the font that the test fonts are made from.
fn width_in_black(text: &str) -> f64 {
    size(&mut scene(&format!("text = '{text}', bold = true")).start(), "label")[0]
}

fn width_in(game: &mut Session, language: &str) -> f64 {
    ask(game, "language", json!(language));
    size(game, "label")[0]
}

#[test]
fn the_default_font_is_that_of_labels_and_controls_that_name_none() {
    let launch = queried("text = 'Wide'").file("a.ttf", BLACK_FACE).set("label.font=a.ttf");
    let mut game = launch.start();
    assert_eq!(size(&mut game, "label")[0], width_in_black("Wide"));
    game.spawn(
        "",
        json!({ "name": "button", "components": [{ "type": "button", "text": "Wide" }] }),
    );
    assert_eq!(size(game.step(1), "#text")[0], width_in_black("Wide"));
    game.set("label", "label.font", json!("embedded"));
    assert_eq!(size(&mut game, "label"), size(&mut scene("text = 'Wide'").start(), "label"));
    assert!(!has_scanned(&mut game));
}

#[test]
fn a_shipped_fallback_spares_the_scan_of_system_fonts() {
    let wanted = scene("text = '开始 Go'").start().screenshot();
    let launch = queried("text = '开始 Go'").file("fonts/zh.ttf", chinese_font());
    let mut game = launch.set("label.fallback=['fonts/zh.ttf']").start();
    assert_eq!(game.screenshot().differences(&wanted, 0), 0);
    game.set("label", "label.markup", json!(true));
    picture_with(&mut game, "text", json!("[b]\u{2068}开始\u{2069}[/b]，"));
    assert!(!has_scanned(&mut game));
    assert_quiet(&game);
}

#[test]
fn the_captions_of_controls_use_the_fallback() {
    let launch = queried("text = ''").file("a.ttf", plain_han_font("A", "I"));
    let mut game = launch.set("label.fallback=['a.ttf']").start();
    for kind in ["button", "toggle", "radio", "drop_down", "progress_bar"] {
        let control = json!({ "type": kind, "text": "直", "font_size": 24 });
        game.spawn("", json!({ "name": "control", "components": [control] })).step(1);
        assert_eq!(game.get("#text", "label.text"), "直", "{kind}");
        let picture = game.set("control", "position", json!([100, 50])).step(1).screenshot();
        game.set("control", &format!("{kind}.text"), json!("")).step(1);
        assert!(game.screenshot().differences(&picture, 8) > 20, "{kind}");
        game.destroy("control").step(1);
    }
    assert!(!has_scanned(&mut game));
    assert_quiet(&game);
}

#[test]
fn the_first_fallback_wins_whatever_was_shown_before() {
    let launch = queried("text = '骨'")
        .set("label.fallback=['a.ttf', 'second']")
        .set("label.fonts.second=b.ttf");
    let mut game = launch
        .file("a.ttf", plain_han_font("A", "I"))
        .file("b.ttf", plain_han_font("B", "WM"))
        .start();
    assert_eq!(size(&mut game, "label")[0], width_in_black("M"));
    assert_eq!(width_of(&mut game, "直"), width_in_black("I"));
}

#[test]
fn the_language_chooses_among_fallbacks_also_for_a_label_that_was_disabled() {
    let launch = queried("text = '直'").set("label.fallback=['sc.ttf', 'jp.ttf']");
    let launch = launch.file("sc.ttf", plain_han_font("Sans SC", "I"));
    let mut game = launch.file("jp.ttf", plain_han_font("Sans JP", "W")).start();
    let [chinese, japanese] = ["I", "W"].map(width_in_black);
    assert_eq!(
        ["en", "ja", "zh-CN"].map(|it| width_in(&mut game, it)),
        [chinese, japanese, chinese]
    );
    width_in(game.set("label", "label.enabled", json!(false)), "ja");
    assert_eq!(size(game.set("label", "label.enabled", json!(true)), "label")[0], japanese);
}

#[test]
fn the_language_chooses_among_the_forms_of_one_font() {
    let font = han_font("Sans", "I", japanese_form('I', 'W'));
    let mut game =
        queried("text = '直'").file("a.ttf", font).set("label.fallback=['a.ttf']").start();
    let before = game.screenshot();
    assert_eq!(width_in(&mut game, "ja-JP"), width_in_black("W"));
    let wanted = scene("text = 'W', bold = true").start().screenshot();
    assert_eq!(game.screenshot().differences(&wanted, 0), 0);
    assert_eq!(width_in(&mut game, "zh-CN"), width_in_black("I"));
    assert_eq!(game.screenshot().differences(&before, 0), 0);
}

#[test]
fn a_font_of_the_config_that_fails_is_an_error_with_its_line() {
    for (line, cause) in [
        ("font = 'gone.ttf'", "gone.ttf: no such file"),
        ("fallback = ['cut.ttf']", "cut short"),
        ("fallback = ['../up.ttf']", "outside the asset folders"),
    ] {
        let check = Launch::command(["check", "--config", "my.toml"])
            .arg(copra_testing::example_library("text_queries"));
        let config = format!("assets.folders = ['.']\n[label]\n{line}");
        check
            .file("my.toml", config)
            .file("cut.ttf", &BLACK_FACE[..9000])
            .finish()
            .failed_with(&["my.toml:3", cause]);
    }
}

#[test]
fn the_fonts_of_the_config_are_reloaded() {
    let launch = queried("text = '直'").arg("--watch").file("a.ttf", plain_han_font("A", "I"));
    let launch = launch.file("b.ttf", plain_han_font("B", "IM"));
    let mut game = launch.set("label.font=a.ttf").set("label.fallback=['b.ttf']").start();
    rewrite(&mut game, "a.ttf", &plain_han_font("A", "W"));
    assert_eq!(size(&mut game, "label")[0], width_in_black("W"));
    assert_eq!(width_of(&mut game, "骨"), width_in_black("M"));
    rewrite(&mut game, "b.ttf", &plain_han_font("B", "II"));
    assert_eq!(size(&mut game, "label")[0], width_in_black("I"));
}
