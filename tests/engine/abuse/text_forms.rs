//! A game's text files as editors on other systems save them.

use copra_testing::{Launch, json};

use crate::{RED, png};

const CONFIG: &str =
    "# Réglages\n[game]\n\tscene = 'my 场景/first one.toml'\n[display]\n\tdesign_size = [60, 40]\n";
const SCENE: &str = "format = 1\n[[nodes]]\n\tprefab = '..\\my parts\\герой.json'\n\
                     [[nodes]]\n\tname = 'sign'\n\tcomponents = [{ type = 'label', text = '''\nun\nδύο''' }]\n";
const PREFAB: &str = "{\n\t\"format\": 1,\n\t\"name\": \"герой\",\n\t\"components\": [{ \"type\": \"sprite\", \"image\": \"é 1.png\" }]\n}\n";
const RECORDING: &str = "{\"format\": 1}\n{\"frame\": 1, \"input\": [{\"type\": \"key\", \"key\": \"space\", \"down\": true}]}\n";

fn launch(save: impl Fn(&str) -> Vec<u8>) -> Launch {
    Launch::example("script")
        .file("my config.toml", save(CONFIG))
        .file("my 场景/first one.toml", save(SCENE))
        .file("my parts/герой.json", save(PREFAB))
        .file("my parts/é 1.png", png(3, 2, RED))
        .file("my run.jsonl", save(RECORDING))
        .args(["--config", "my config.toml", "--replay", "my run.jsonl"])
        .set("render.backend=noop")
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn marks_line_ends_and_utf_16_change_nothing() {
    let forms: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| text.trim_end().into(),
        |text| format!("{text}\n\n  \n").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    ];
    for (number, form) in forms.into_iter().enumerate() {
        let mut game = launch(form).start();
        let found =
            [game.get("", "size"), game.get("герой", "size"), game.get("sign", "label.text")];
        assert_eq!(
            found,
            [json!([60.0, 40.0]), json!([3.0, 2.0]), json!("un\nδύο")],
            "form {number}"
        );
        assert_eq!(game.step(1).game()["input"], json!(["space down", "space pressed"]));
    }
}

#[test]
fn other_encodings_are_refused_by_name() {
    launch(|text| utf16(text, u16::to_le_bytes))
        .frames(0)
        .failed_with(&["my config.toml", "UTF-16"]);
    let latin = |text: &str| text.chars().map(|letter| letter as u8).collect();
    launch(latin).frames(0).failed_with(&["my config.toml", "line 1 is not UTF-8"]);
}

#[test]
fn what_comes_with_text_from_a_web_page_is_named() {
    for (file, text, cause) in [
        ("a.toml", "\nformat =\u{a0}1", "no-break or invisible space"),
        ("a.toml", "\nname = “a”", "curly quotes"),
        ("a.json", "{\n\u{200b}\"format\": 1}", "no-break or invisible space"),
        ("a.json", "{\n// Level 1\n}", "JSON has no comments"),
        ("a.toml", "\n```toml\nformat = 1\n```", "from Markdown"),
    ] {
        Launch::run(file).file(file, text).frames(0).failed_with(&[&format!("{file}:2: "), cause]);
    }
}
