//! The file stays the author's.

use copra_editor_model::{Command, from_json};

use crate::support::{Desk, json};

#[test]
fn one_value_changes_one_line_however_it_is_written() {
    let ways = [
        "format = 1\n[[nodes]]\nname = 'a'\n[[nodes.components]]\ntype = 'label'\nfont_size   =  12   # big\n",
        "format = 1\r\nnodes = [ {name='a',components=[{type='label',font_size=12}]} ] # all",
        "format = 1\nnodes = [\n  { name = 'a', components = [\n\t{ type = 'label', 'font_size' = 12, }, # x\n] },\n]",
        "{\"format\":1,\"nodes\":[{\"name\":\"a\",\"components\":[{\"type\":\"label\",\"font_size\" : 12}]}]}",
    ];
    for text in ways {
        let mut desk = Desk::scene(text);
        assert_eq!(desk.set("a", "label.font_size", json!(30)), text.replace("12", "30"));
        assert_eq!(desk.undo(), text);
    }
}

#[test]
fn a_value_keeps_its_form() {
    let text = "format = 1\n[[nodes]]\nname = 'a'\nposition = [ 1.0,2_0 ]\nscale = 2\ncolor = \"#AABBCC\"\n\
                components = [{ type = 'label', text = \"\"\"\none\ntwo\"\"\" }]\n";
    let mut desk = Desk::scene(text);
    desk.set("a", "position.x", json!(5));
    desk.set("a", "scale", json!([3, 3]));
    desk.set("a", "color.g", json!(0));
    desk.set("a", "label.text", json!("one\n\"three\""));
    desk.set("a", "rotation", json!(0.1f32));
    desk.set("a", "name", json!("b"));
    assert_eq!(
        desk.text(),
        "format = 1\n[[nodes]]\nname = 'b'\nposition = [ 5.0,2_0 ]\nscale = 3\ncolor = \"#AA00CC\"\nrotation = 0.1\n\
         components = [{ type = 'label', text = \"\"\"\none\n\\\"three\\\"\"\"\" }]\n"
    );
    assert_eq!(desk.get("b", "label.text"), "one\n\"three\"");
    assert_eq!(desk.get("b", "scale"), json!([3, 3]));
}

#[test]
fn a_new_key_is_one_new_line_and_resetting_takes_it_away() {
    let cases = [
        (
            "format = 1\r\n[[nodes]]\r\n  name = 'a' # me",
            "format = 1\r\n[[nodes]]\r\n  name = 'a' # me\r\n  z = 4",
        ),
        ("format = 1\nnodes = [{name = 'a'}]\n", "format = 1\nnodes = [{name = 'a', z = 4}]\n"),
        (
            "{\n\t\"format\": 1,\n\t\"nodes\": [{\n\t\t\"name\": \"a\",\n\t\t\"rotation\": 2\n\t}]\n}",
            "{\n\t\"format\": 1,\n\t\"nodes\": [{\n\t\t\"name\": \"a\",\n\t\t\"z\": 4,\n\t\t\"rotation\": 2\n\t}]\n}",
        ),
        (
            "{\"format\":1,\"nodes\":[{\"name\":\"a\"}]}",
            "{\"format\":1,\"nodes\":[{\"name\":\"a\",\"z\":4}]}",
        ),
    ];
    for (before, after) in cases {
        let mut desk = Desk::scene(before);
        assert_eq!(desk.set("a", "z", json!(4)), after);
        assert_eq!(desk.reset("a", "z"), before);
    }
}

#[test]
fn dotted_keys_stay_dotted() {
    let text = "format = 1\nroot.z = 1\n\n[[nodes]]\nname = 'a'\n\n[[nodes.components]]\ntype = 'button'\nlook.frame = 'up'\ntext = 'Go'\n";
    let mut desk = Desk::scene(text);
    desk.set("a", "button.look.insets", json!([1, 2, 3, 4]));
    desk.set("", "rotation", json!(5));
    let wanted = text.replace("'up'\n", "'up'\nlook.insets = [1, 2, 3, 4]\n");
    assert_eq!(desk.text(), wanted.replace("z = 1\n", "z = 1\nroot.rotation = 5\n"));
    assert!(!desk.reset("a", "button.look").contains("look"));
}

#[test]
fn the_encoding_is_kept() {
    let text = "format = 1\r\n[[nodes]]\r\nname = '中'\r\nz = 1\r\n";
    fn marked(text: &str) -> String {
        format!("\u{feff}{text}")
    }
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| marked(text).into(),
        |text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let mut desk = Desk::of(&[("a.toml", encode(text))]);
        desk.set("中", "z", json!(2));
        desk.project.save(desk.id).unwrap();
        let saved = std::fs::read(desk.folder.path().join("a.toml")).unwrap();
        assert_eq!(saved, encode(&text.replace("z = 1", "z = 2")));
    }
}

#[test]
fn the_config_gains_and_loses_tables() {
    let text = "# Mine.\n\n[window]\ntitle = \"A\" # shown\n\n[input.axes]\nx = 1\n";
    let mut desk = Desk::of(&[("config.toml", text)]);
    let mut set = |path: &str, value: Option<serde_json::Value>| {
        let path = path.split('.').map(str::to_owned).collect();
        desk.run(Command::SetKey { path, value: value.as_ref().map(from_json) });
        desk.text().to_owned()
    };
    set("window.vsync", Some(json!(false)));
    set("input.threshold", Some(json!(0.25)));
    set("input.actions.jump", Some(json!(["space"])));
    assert_eq!(
        set("physics.backend", Some(json!("arcade"))),
        "# Mine.\n\n[window]\ntitle = \"A\" # shown\nvsync = false\n\n[input]\nthreshold = 0.25\n\n[input.axes]\nx = 1\n\n\
         [input.actions]\njump = [\"space\"]\n\n[physics]\nbackend = \"arcade\"\n"
    );
    for path in ["physics.backend", "input.actions.jump", "input.threshold"] {
        set(path, None);
    }
    assert_eq!(set("window.vsync", None), text.replace("[input.axes]", "[input]\n\n[input.axes]"));
}

#[test]
fn an_empty_config_gets_its_first_table() {
    let mut desk = Desk::of(&[("config.toml", "")]);
    desk.run(Command::SetKey {
        path: vec!["game".into(), "scene".into()],
        value: Some("a.toml".into()),
    });
    assert_eq!(desk.text(), "[game]\nscene = \"a.toml\"\n");
}

#[test]
fn what_the_engine_would_refuse_is_refused() {
    let mut desk =
        Desk::scene("format = 1\nnodes = [{ name = 'a', components = [{ type = 'camera' }] }]");
    for (property, value, message) in [
        ("positon", json!([1, 2]), "did you mean \"position\""),
        ("position", json!("here"), "expected [x, y]"),
        ("opacity", json!(300), "at most 255"),
        ("camera.zom", json!(2), "did you mean \"zoom\""),
        ("camera.follow", json!("nobody"), "no node named \"nobody\""),
        ("label.text", json!("x"), "no property or component \"label\""),
        ("size.x", json!(4), "set all of it"),
    ] {
        let error = desk.refuse(desk.setting("a", property, value));
        assert!(error.contains(message), "{error}");
    }
    let commands = vec![desk.setting("a", "z", json!(1)), desk.setting("a", "z", json!(0.5))];
    desk.refuse(Command::Group { label: "Both".into(), commands });
    assert_eq!(desk.project.undo_label(None), None);
}

#[test]
fn a_component_of_a_missing_plugin_is_kept_and_can_be_edited() {
    let text = "format = 1\n[[nodes]]\nname = 'a'\ncomponents = [{ type = 'rocket', fuel = 1, born = 1979-05-27 07:32:00 }]\n";
    let mut desk = Desk::scene(text);
    assert_eq!(desk.set("a", "rocket.fuel", json!(2)), text.replace("fuel = 1", "fuel = 2"));
}

#[test]
fn a_text_with_an_error_keeps_the_nodes_and_their_keys() {
    let text = "format = 1\n[[nodes]]\nname = 'a'\n[[nodes]]\nname = 'b'\n";
    let mut desk = Desk::scene(text);
    let b = desk.key("b");
    desk.run(Command::ReplaceText(text.replace("'b'", "'b")));
    assert_eq!(desk.project[desk.id].problem().unwrap().line, 5);
    assert!(
        desk.refuse(desk.setting("a", "z", json!(1))).starts_with("scene.toml:5: not valid TOML")
    );
    desk.run(Command::ReplaceText("format = 1\n[[nodes]]\nname = 'b'\nz = 1\n".into()));
    assert_eq!((desk.key("b"), desk.names()), (b, "b".into()));
    desk.undo();
    assert_eq!((desk.key("b"), desk.names()), (b, "a b".into()));
    assert_eq!(desk.undo(), text);
}

#[test]
fn a_file_with_an_error_opens_with_its_line() {
    let cases: [(&str, &[u8], usize); 4] = [
        ("a.toml", b"format = 1\nnodes = [\n}", 3),
        ("a.json", b"{\n\"format\": 1,\n}", 3),
        ("a.json", b"{\"format\": 1,\n\"format\": 1}", 2),
        ("a.toml", b"format = 1\n# caf\xe9\n", 2),
    ];
    for (file, bytes, line) in cases {
        let desk = Desk::of(&[(file, bytes)]);
        assert_eq!(desk.project[desk.id].problem().unwrap().line, line);
        assert!(!desk.project[desk.id].is_modified());
    }
}

#[test]
fn each_document_undoes_its_own_steps_and_a_gesture_is_one() {
    let text = "format = 1\nnodes = [{ name = 'a' }]\n";
    let mut desk = Desk::of(&[("a.toml", text), ("b.toml", text)]);
    for z in 1..4 {
        desk.project.run_joined(desk.id, desk.setting("a", "z", json!(z)), 7).unwrap();
    }
    desk.open("b.toml");
    let other = desk.set("a", "z", json!(9)).to_owned();
    desk.open("a.toml");
    assert_eq!(desk.undo(), text);
    assert_eq!(desk.project.undo_label(Some(desk.id)), None);
    desk.open("b.toml");
    assert_eq!(desk.text(), other);
    desk.set("a", "z", json!(10));
    desk.open("a.toml");
    desk.project.redo(Some(desk.id)).unwrap();
    assert_eq!(desk.get("a", "z"), 3);
}

#[test]
fn a_setting_is_saved_at_once_and_undone_from_any_document() {
    let mut desk = Desk::scene("format = 1\n");
    for size in [1, 2] {
        let path = vec!["render".into(), "msaa".into()];
        desk.project.configure(vec![(path, Some(from_json(&json!(size))))]).unwrap();
    }
    assert_eq!(desk.read("config.toml"), "[render]\nmsaa = 2\n");
    desk.undo();
    assert_eq!(desk.read("config.toml"), "[render]\nmsaa = 1\n");
    assert_eq!(desk.project.documents().count(), 1);
}
