//! Reading scene files, and what is said about bad ones.

use copra_testing::Launch;

fn run(name: &str, content: impl AsRef<[u8]>) -> Launch {
    Launch::run(name).file(name, content)
}

#[test]
fn a_fault_in_toml_is_given_with_its_line_and_cause() {
    for (line, cause) in [
        ("positon = [1, 2]", "no node key \"positon\" (did you mean \"position\"?)"),
        ("position = [1, 2, 3]", "position: expected [x, y], found a list of 3"),
        ("rotation = inf", "rotation: expected a finite number"),
        ("z = 1.5", "z: expected a whole number"),
        ("opacity = 300", "opacity: expected a number from 0 to 255"),
        ("color = [1, 2]", "expected [r, g, b]"),
        (
            "components = [{ type = 'sprit' }]",
            "no component type \"sprit\" (did you mean \"sprite\"?)",
        ),
        ("components = [{ type = 'sprite', blend = 'ad' }]", "(did you mean \"add\"?)"),
        ("components = [{ type = 'sprite', image = 'nope.png' }]", "nope.png: no such file"),
        ("actions = [{ type = 'move_bye' }]", "(did you mean \"move_by\"?)"),
        ("name = 'b'", "not valid TOML: duplicate key"),
    ] {
        run("a.toml", format!("format = 1\n\n[[nodes]]\nname = 'a'\n{line}\n"))
            .frames(0)
            .failed_with(&["error: a.toml:5: ", cause]);
    }
}

#[test]
fn a_fault_in_json_is_given_with_its_line_and_cause() {
    for (inner, cause) in [
        (r#"{ "type": "delay", "duration": -2 }"#, "-2 seconds is negative"),
        (r#"{ "type": "delay", "duraton": 2 }"#, "did you mean \"duration\""),
        (r#"{ "type": "hide", "type": "show" }"#, "given twice"),
        (r#"{ "type": "hide", }"#, "not valid JSON: trailing comma"),
    ] {
        let text = format!(
            "{{ \"format\": 1, \"nodes\": [{{\n\"actions\": [{{ \"type\": \"sequence\", \"actions\": [\n{inner}\n] }}] }}] }}"
        );
        run("a.json", text).frames(0).failed_with(&["error: a.json:3: ", cause]);
    }
}

#[test]
fn the_format_must_be_given_and_known() {
    run("a.toml", "nodes = []").frames(0).failed_with(&["a.toml:1: \"format\" is missing"]);
    run("a.toml", "\nformat = 2\nfuture = true")
        .frames(0)
        .failed_with(&["a.toml:2: format 2 is from a newer Copra"]);
    run("a.toml", "format = 1\ndesign_size = [0, 9]")
        .frames(0)
        .failed_with(&["a.toml:2: design_size: "]);
    Launch::run("gone.toml").frames(0).failed_with(&["gone.toml: no such file"]);
}

#[test]
fn files_as_people_save_them_give_the_same_scene() {
    let toml = "format = 1\r\n[[nodes]]\r\n\tname = 'héros'\r\n\tposition = [1, 2.0]\r\n";
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(toml.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let json = "\u{feff}{\"format\": 1.0, \"nodes\": [{\"name\": \"h\\u00e9ros\", \"position\": [1e0, 2]}]}";
    for launch in [
        run("my 场景/A.TOML", format!("\u{feff}{toml}")),
        run("a.toml", utf16),
        run("a.Json", json),
    ] {
        assert_eq!(launch.start().position("héros"), [1.0, 2.0]);
    }
    run("a.toml", b"format = 1\n# caf\xe9")
        .frames(0)
        .failed_with(&["a.toml", "line 2 is not UTF-8"]);
}

#[test]
fn endless_nesting_is_refused() {
    let (open, close) = ("[".repeat(100_000), "]".repeat(100_000));
    run("a.json", format!("{{\"format\": 1, \"nodes\": {open}{close}}}"))
        .frames(0)
        .failed_with(&["a.json:1", "nest more than"]);
    run("a.toml", format!("format = 1\nnodes = {open}{close}"))
        .frames(0)
        .failed_with(&["a.toml:2", "recurs"]);
}

#[test]
fn inspect_checks_a_scene_and_prints_a_files_facts() {
    let inspect = |name: &str, content: &[u8]| {
        Launch::command(["inspect", name, "--json"]).file(name, content).finish()
    };
    assert_eq!(inspect("a.png", &crate::png(3, 2, crate::RED)).succeeded().json()["width"], 3);
    assert_eq!(
        inspect("a.toml", b"format = 1\nname = 'prefab'").succeeded().json()["kind"],
        "scene"
    );
    inspect("a.toml", b"format = 1\nnodes = [{ nme = 'a' }]")
        .failed_with(&["a.toml:2", "did you mean \"name\""]);
    inspect("a.xyz", b"?").failed_with(&["a.xyz: no installed plugin loads this file"]);
}
