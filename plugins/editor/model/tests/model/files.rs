//! Moving, making and deleting files.

use crate::support::{Desk, json, snapshot};

fn desk() -> Desk {
    Desk::of(&[
        (
            "assets/main.toml",
            "format = 1\r\n[[nodes]]\r\nname = 'art/a.png'\r\nz = 0\r\ncomponents = [{ type = 'sprite', image = 'art/a.png' }] # art/a.png\r\n[[nodes]]\r\nname = 'b'\r\n",
        ),
        (
            "assets/parts/p.json",
            "{\"format\": 1, \"components\": [{\"type\": \"sprite\", \"frame\": \"../art/s.plist#a.png\", \"image\": \"..\\\\Art\\\\A.png\"}]}",
        ),
        ("assets/art/a.png", ""),
        ("assets/art/a@2x.png", ""),
        (
            "assets/art/s.plist",
            "<plist><key>a.png</key><key>name</key><string>a.png</string><key>textureFileName</key>\n<string>a.png</string></plist>",
        ),
        ("assets/art/f.fnt", "page id=0 file=\"a.png\"\n"),
        ("assets/map.tmx", "<map><image source=\"art/a.png\"/></map>"),
        (
            "config.toml",
            "\u{feff}[game]\nscene = \"assets/main.toml\"\n[image]\nrules = [{ files = \"a.png\" }]\n",
        ),
        (
            "scripts/game.ts",
            "import { x } from \"./other\";\n// it's \"art/a.png\"\nload('art/a.png'); load(`art/${n}.png`);\n",
        ),
        ("scripts/other.ts", "import \"./game.js\";\n"),
        ("src/lib.rs", "fn f<'a>() { let _ = '\"'; cx.load(\"art/a.png\"); }"),
    ])
}

#[test]
fn renaming_an_image_updates_all_that_refers_to_it() {
    let mut desk = desk();
    let before = snapshot(desk.folder.path());
    let text = |file: &str| String::from_utf8(before[file].clone()).unwrap();
    assert_eq!(desk.project.users_of("assets/art/a.png").len(), 8);
    desk.project.rename_file("assets/art/a.png", "assets/new/it's&.png").unwrap();
    for (file, old, new) in [
        ("assets/main.toml", "image = 'art/a.png'", "image = \"new/it's&.png\""),
        ("assets/parts/p.json", "..\\\\Art\\\\A.png", "../new/it's&.png"),
        ("assets/art/s.plist", "\n<string>a.png", "\n<string>../new/it&apos;s&amp;.png"),
        ("assets/art/f.fnt", "a.png", "../new/it's&.png"),
        ("assets/map.tmx", "art/a.png", "new/it&apos;s&amp;.png"),
        ("config.toml", "\"a.png", "\"it's&.png"),
        ("scripts/game.ts", "'art/a.png'", "'new/it\\'s&.png'"),
        ("src/lib.rs", "art/a.png", "new/it's&.png"),
    ] {
        assert_eq!(desk.read(file), text(file).replace(old, new));
    }
    assert_eq!(desk.read("assets/new/it's&@2x.png"), "");
    assert_eq!(desk.text(), desk.read("assets/main.toml"));
    let after = snapshot(desk.folder.path());
    desk.undo();
    assert_eq!(snapshot(desk.folder.path()), before);
    desk.project.redo(None).unwrap();
    assert_eq!(snapshot(desk.folder.path()), after);
}

#[test]
fn folders_scenes_and_scripts_move_too() {
    let mut desk = desk();
    let before = snapshot(desk.folder.path());
    desk.project.rename_file("assets/art", "assets/pictures").unwrap();
    desk.project.rename_file("assets/main.toml", "assets/scenes/first.toml").unwrap();
    desk.project.rename_file("scripts/other.ts", "scripts/more/else.ts").unwrap();
    assert_eq!(desk.project[desk.id].file(), "assets/scenes/first.toml");
    assert_eq!(desk.get("@1", "sprite.image"), "../pictures/a.png");
    assert!(desk.read("config.toml").contains("\"assets/scenes/first.toml\""));
    assert!(desk.read("assets/parts/p.json").contains("../pictures/s.plist#a.png"));
    assert!(desk.read("scripts/game.ts").contains("\"./more/else\""));
    assert!(desk.read("scripts/game.ts").contains("`pictures/${n}.png`"));
    assert_eq!(desk.read("scripts/more/else.ts"), "import \"../game.js\";\n");
    while desk.project.undo(None).unwrap().is_some() {}
    assert_eq!(snapshot(desk.folder.path()), before);
}

#[test]
fn unsaved_edits_stay_unsaved_through_a_rename() {
    let mut desk = desk();
    let first = desk.text().to_owned();
    desk.set("b", "z", json!(1));
    desk.project.rename_file("assets/art/a.png", "assets/b.png").unwrap();
    assert_eq!(desk.read("assets/main.toml"), first.replace("image = 'art/a", "image = 'b"));
    assert_eq!((desk.get("b", "z"), desk.get("@1", "sprite.image")), (json!(1), json!("b.png")));
    desk.project.save(desk.id).unwrap();
    desk.undo();
    assert!(desk.read("assets/main.toml").contains("image = 'art/a.png'"));
    assert_eq!(desk.undo(), first);
}

#[test]
fn a_rename_that_cannot_be_done_changes_nothing() {
    let mut desk = desk();
    let before = snapshot(desk.folder.path());
    for (from, to, message) in [
        ("assets/art/a.png", "assets/map.tmx", "exists already"),
        ("assets/art/a.png", "../a.png", "inside the project"),
        ("assets/none.png", "assets/b.png", "there is no file"),
        ("assets/art", "assets/art/in", "into itself"),
        ("assets/main.toml", "assets/main.json", "keep its extension"),
        ("assets/art/a.png", "assets/map.tmx/a.png", "cannot move"),
    ] {
        let error = desk.project.rename_file(from, to).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(snapshot(desk.folder.path()), before);
    }
}

#[test]
fn making_and_deleting_can_be_undone() {
    let mut desk = desk();
    let before = snapshot(desk.folder.path());
    desk.project.create_file("assets/levels/one.toml", b"format = 1\n").unwrap();
    desk.open("assets/levels/one.toml");
    desk.set("", "z", json!(1));
    desk.project.delete_file("assets/art").unwrap();
    assert!(!desk.folder.path().join("assets/art").exists());
    while desk.project.undo(None).unwrap().is_some() {}
    assert_eq!(snapshot(desk.folder.path()), before);
    assert!(desk.project.document(desk.id).is_none());
    while desk.project.redo(None).unwrap().is_some() {}
    assert_eq!(desk.get("", "z"), 1);
}

/// A binary property list of one atlas, whose one frame has the name of its image.
fn binary_atlas(image: &str) -> Vec<u8> {
    let table = |key: &str, value: plist::Value| {
        plist::Value::Dictionary([(key, value)].into_iter().collect())
    };
    let entries = [
        ("frames", table("a.png", true.into())),
        ("metadata", table("textureFileName", image.into())),
        ("spritesheets", vec![image.into(), "other.png".into()].into()),
        ("name", "a.png".into()),
    ];
    let mut bytes = Vec::new();
    plist::Value::Dictionary(entries.into_iter().collect()).to_writer_binary(&mut bytes).unwrap();
    bytes
}

fn binary_font(page: &str) -> Vec<u8> {
    [b"BMF\x03\x01\x02\0\0\0ab\x03", &[page.len() as u8 + 1, 0, 0, 0][..], page.as_bytes(), b"\0"]
        .concat()
}

#[test]
fn binary_atlases_and_fonts_follow_their_image_and_a_damaged_one_is_named() {
    let mut desk = Desk::of(&[
        ("main.toml", b"format = 1\n".to_vec()),
        ("a.png", Vec::new()),
        ("s.plist", binary_atlas("a.png")),
        ("f.fnt", binary_font("a.png")),
        ("cut.plist", binary_atlas("a.png")[..60].to_vec()),
    ]);
    let before = snapshot(desk.folder.path());
    assert_eq!(desk.project.users_of("a.png"), ["f.fnt", "s.plist"]);
    desk.project.rename_file("a.png", "art/é.png").unwrap();
    let after = snapshot(desk.folder.path());
    assert_eq!(after["s.plist"], binary_atlas("art/é.png"));
    assert_eq!(after["f.fnt"], binary_font("art/é.png"));
    let note = "cut.plist mentions a.png, but cannot be read, so it was not updated.";
    assert_eq!(desk.project.take_notes(), [note]);
    desk.undo();
    assert_eq!(snapshot(desk.folder.path()), before);
}

#[test]
fn parting_an_atlas_from_the_image_of_its_own_name_is_pointed_out() {
    let atlas = "<plist><key>frames</key></plist>";
    let mut desk =
        Desk::of(&[("main.toml", "format = 1\n"), ("a/s.plist", atlas), ("a/s.png", "")]);
    desk.project.rename_file("a", "b").unwrap();
    assert!(desk.project.take_notes().is_empty());
    desk.project.rename_file("b/s.png", "b/t.png").unwrap();
    assert!(desk.project.take_notes()[0].contains("no longer finds b/t.png"));
}
