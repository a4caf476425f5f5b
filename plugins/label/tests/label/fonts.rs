use copra_testing::{Session, assert_near, json};

use crate::{
    BLACK_FACE, assert_quiet, chinese_font, demo, ink, lit, picture_with, scene, size, size_with,
    width_of,
};

pub fn has_scanned(game: &mut Session) -> bool {
    !game.request(&json!({ "type": "counts" }))["label.system_faces"].is_null()
}

#[test]
fn the_embedded_font_is_measured_by_its_em() {
    let mut game = scene("text = 'H', font_size = 100").start();
    // Roboto's capitals are 1456, and its lines 2400, of 2048 units high.
    assert_near(ink(&game.screenshot())[3], 100.0 * 1456.0 / 2048.0, 1.0);
    let [width, height] = size(&mut game, "label");
    assert_near(height, 100.0 * 2400.0 / 2048.0, 0.01);
    assert_eq!(size_with(&mut game, "font_size", json!(50)), [width / 2.0, height / 2.0]);
    assert_eq!(width_of(&mut game, "1111"), width_of(&mut game, "8080"));
}

#[test]
fn system_fonts_are_listed_only_when_a_glyph_is_missing() {
    let mut game = scene("text = 'Größe – Ελληνικά – Русский…'").start();
    assert!(!has_scanned(&mut game));
    assert_eq!(size_with(&mut game, "text", json!("日本語"))[0], 72.0);
    assert!(has_scanned(&mut game));
    assert_quiet(&game);
}

#[test]
fn without_system_fonts_a_missing_glyph_is_a_box_and_a_warning() {
    let mut game = scene("text = '日'").set("label.system_fonts=false").start();
    let first = game.screenshot();
    assert!(first.count(lit) > 20);
    assert_eq!(picture_with(&mut game, "text", json!("本")).differences(&first, 0), 0);
    width_of(&mut game, "日");
    assert_eq!(game.log().matches("U+65E5").count(), 1, "{}", game.log());
}

#[test]
fn a_system_family_is_found_by_its_name_in_any_case() {
    let mut game = scene("text = 'i'").start();
    for family in ["dejavu sans mono", "DejaVuSansMono", "monospace"] {
        size_with(&mut game, "font", json!(family));
        assert_eq!(width_of(&mut game, "iii"), width_of(&mut game, "WWW"), "{family}");
    }
    let regular = size_with(&mut game, "font", json!("DejaVu Sans"))[0];
    assert!(size_with(&mut game, "bold", json!(true))[0] > regular * 1.05);
    assert_quiet(&game);
}

#[test]
fn a_family_that_is_not_installed_gives_way_to_the_embedded_font() {
    let mut game = scene("text = 'Hello', font = 'DejaVu Sanz'").start();
    assert!(game.log().contains("did you mean \"DejaVu Sans\"?"), "{}", game.log());
    assert_eq!(size(&mut game, "label"), size_with(&mut game, "font", json!("")));
}

#[test]
fn a_font_is_registered_in_the_config_or_from_code() {
    let wanted = size(&mut scene("text = '0', font_size = 48, bold = true").start(), "label");
    assert_eq!(size(&mut demo().start(), "score"), wanted);
    let launch = scene("text = '0', font_size = 48, font = 'title'").file("art/a.ttf", BLACK_FACE);
    let mut game = launch.set("assets.folders=['art']").set("label.fonts.title='a.ttf'").start();
    assert_eq!(size(&mut game, "label"), wanted);
    assert!(!has_scanned(&mut game));
}

#[test]
fn a_font_file_that_fails_is_an_error_and_changes_nothing() {
    scene("font = 'gone.ttf'").frames(0).failed_with(&["scene.toml:7", "gone.ttf"]);
    let mut game = scene("text = 'Hello'").file("cut.ttf", &BLACK_FACE[..9000]).start();
    let before = size(&mut game, "label");
    let set =
        json!({ "type": "set", "node": "label", "property": "label.font", "value": "cut.ttf" });
    let error = game.try_request(&set).unwrap_err();
    assert!(error.contains("cut.ttf") && error.contains("cut short"), "{error}");
    assert_eq!(size(&mut game, "label"), before);
}

#[test]
fn a_missing_character_is_looked_for_in_the_fonts_that_the_game_has_loaded() {
    let wanted = scene("text = '日本'").start().screenshot();
    let alone = |keys| scene(keys).set("label.system_fonts=false").file("cjk.ttf", chinese_font());
    let mut named =
        alone("text = '日本'").set("assets.folders=['.']").set("label.fonts.cjk='cjk.ttf'").start();
    let mut preloaded = alone("text = ''").start();
    preloaded.spawn("", json!({ "preload": ["cjk.ttf"] })).set(
        "label",
        "label.text",
        json!("日本"),
    );
    for game in [&mut named, &mut preloaded] {
        assert_eq!(game.step(1).screenshot().differences(&wanted, 0), 0);
        assert_quiet(game);
    }
}

#[test]
fn a_replay_measures_text_as_recorded_whichever_machine_has_the_system_font() {
    let with =
        |has_fonts: bool| scene("text = '日本語'").set(&format!("label.system_fonts={has_fonts}"));
    let sizes = [true, false].map(|had_fonts| {
        let mut game = with(had_fonts).args(["--record", "a.jsonl"]).start();
        let (recorded, run) = (size(&mut game, "label"), game.finish());
        let recording = std::fs::read(run.folder.path().join("a.jsonl")).unwrap();
        let replay = with(!had_fonts).file("a.jsonl", recording).args(["--replay", "a.jsonl"]);
        assert_eq!(size(&mut replay.start(), "label"), recorded);
        recorded
    });
    assert_ne!(sizes[0], sizes[1]);
}
