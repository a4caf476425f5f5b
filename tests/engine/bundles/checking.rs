//! The checks that a game must pass to be bundled.

use super::*;
use crate::{assert_has, atlas};

const CUT_PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

impl Studio {
    #[track_caller]
    fn assert_refused(&self, fragments: &[&str]) {
        self.bundling("refused.copra").finish().failed_with(fragments);
        assert!(!self.at("refused.copra").exists());
    }

    /// What bundling says when it succeeds.
    #[track_caller]
    fn warnings(&self) -> String {
        let log = self.bundling("out.copra").finish().succeeded().stderr;
        log.lines().filter(|line| line.starts_with("warning: ")).collect::<Vec<_>>().join("\n")
    }
}

fn with(component: &str) -> String {
    scene(&format!("{{ components = [{{ {component} }}] }}"))
}

fn map(tileset: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"1\" height=\"1\" tilewidth=\"4\" tileheight=\"4\">\n\
         <editorsettings><export target=\"../export.txt\"/></editorsettings>\n\
         <tileset firstgid=\"1\" source=\"{tileset}\"/></map>"
    )
}

fn tileset(image: &str) -> String {
    format!(
        "<tileset name=\"t\" tilewidth=\"4\" tileheight=\"4\" tilecount=\"1\" columns=\"1\">\n\
         <image source=\"{image}\" width=\"4\" height=\"4\"/></tileset>"
    )
}

#[test]
fn a_fault_in_any_scene_is_refused_with_its_line() {
    let studio = Studio::new();
    studio.put("script/assets/a.toml", showing("lost.png"));
    studio.put("script/assets/later.toml", with("type = 'sprit'"));
    studio.put("script/assets/unparsed.toml", "format = 1\n[[nodes]]\nname = ");
    let faults = ["a.toml:4: ", "lost.png: no such", "later.toml:4: ", "unparsed.toml:3: "];
    studio.assert_refused(&faults);
    let standalone = studio.bundling("out").arg("--standalone").finish();
    standalone.failed_with(&faults);
    assert!(!standalone.stderr.contains("warning") && !studio.at("out").exists());
}

#[test]
fn a_faulty_file_is_a_warning_until_something_leads_to_it() {
    let studio = Studio::new();
    studio.put("script/assets/cut.png", CUT_PNG);
    studio.put("script/assets/sheet.plist", atlas("cut.png", &["dot"]));
    studio.put("script/assets/thing.toml", "format = 1\ncomponents = [{ type = 'sprit' }]");
    studio.put("script/assets/data.json", "{");
    assert_has(&studio.warnings(), &["cut.png: ", "thing.toml:2: ", "data.json:1: "]);

    studio.put("script/assets/a.toml", with("type = 'loading_screen', files = ['sheet.plist']"));
    studio.assert_refused(&["error: ", "sheet.plist:1: ", "cut.png: "]);
    studio.put("script/assets/a.toml", scene("{ prefab = 'thing.toml' }"));
    studio.assert_refused(&["thing.toml:2: "]);

    studio.put("script/assets/a.toml", showing("red.png"));
    studio.put("script/assets/red@2x.png", CUT_PNG);
    studio.assert_refused(&["a.toml:4: ", "red@2x.png: "]);
}

#[test]
fn a_faulty_file_that_only_the_code_names_is_refused() {
    let studio = Studio::new();
    // The script game has this name.
    studio.put("script/assets/missing.png", CUT_PNG);
    studio.assert_refused(&["missing.png: "]);
}

#[test]
fn a_missing_file_that_is_loaded_only_later_is_refused() {
    let studio = Studio::new();
    let set = "{ type = 'set', property = 'sprite.image', to = 'lost.png' }";
    let later =
        format!("{{ type = 'sequence', actions = [{{ type = 'delay', duration = 1 }}, {set}] }}");
    for (nodes, file) in [
        (with("type = 'scene_link', scene = 'lost.toml'"), "lost.toml"),
        (with("type = 'loading_screen', files = ['red.png', 'lost.ogg']"), "lost.ogg"),
        (
            scene(&format!("{{ components = [{{ type = 'sprite' }}], actions = [{later}] }}")),
            "lost.png",
        ),
    ] {
        studio.put("script/assets/a.toml", nodes);
        studio.assert_refused(&["a.toml:4: ", &format!("{file}: no such file")]);
    }
    studio.put("script/assets/a.toml", with("type = 'scene_link', scene = 'user://slot.toml'"));
    assert_eq!(studio.warnings(), "");
}

#[test]
fn a_map_or_an_atlas_that_reads_a_file_outside_the_assets_is_refused() {
    let studio = Studio::new();
    studio.put("script/art/x.png", png(4, 4, RED));
    studio.put("script/export.txt", "");
    studio.put("script/assets/m.tmx", map("t.tsx"));
    studio.put("script/assets/t.tsx", tileset("../art/x.png"));
    assert_has(&studio.warnings(), &["t.tsx:2: "]);

    studio.put("script/assets/a.toml", with("type = 'tilemap', map = 'm.tmx'"));
    studio.assert_refused(&["t.tsx:2: ", "x.png would not be in the bundle"]);
    studio.put("script/art/a&b.png", png(4, 4, RED));
    studio.put("script/assets/t.tsx", tileset("../art/a&amp;b.png"));
    studio.assert_refused(&["a&b.png would not be in the bundle"]);
    let absolute = studio.at("script/assets/red.png");
    studio.put("script/assets/t.tsx", tileset(absolute.to_str().unwrap()));
    studio.assert_refused(&["t.tsx:2: ", "is an absolute path"]);
    // No loader follows the place that the map is exported to.
    studio.put("script/assets/t.tsx", tileset("red.png"));
    assert_has(&studio.warnings(), &["m.tmx:2: "]);

    studio.put("script/assets/s.plist", atlas("../art/x.png", &["dot"]));
    studio.put("script/assets/a.toml", with("type = 'sprite', frame = 's.plist#dot'"));
    studio.assert_refused(&["s.plist:1: ", "x.png would not be in the bundle"]);
}

#[test]
fn a_path_in_code_does_not_name_a_file_whose_name_is_only_its_end() {
    let studio = Studio::new();
    let library = [fs::read(studio.library()).unwrap(), b"seaweed.png".into()].concat();
    fs::write(studio.library(), library).unwrap();
    studio.put("script/assets/seaweed.png", png(1, 1, RED));
    studio.put("script/assets/weed.png", "damaged");
    let log = studio.bundling("out.copra").finish().succeeded().stderr;
    assert!(log.contains("warning: ") && log.contains("/weed.png"), "{log}");
    studio.put("script/assets/seaweed.png", "damaged");
    studio.bundling("out.copra").finish().failed_with(&["seaweed.png", "nothing was written"]);
}
