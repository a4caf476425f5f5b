//! Finding, sharing, preloading and freeing assets.

use copra_testing::{Launch, Value, json};

use crate::{BLUE, GREEN, RED, atlas, case, png, scene, script};

fn sprite(name: &str, x: u32, keys: &str) -> String {
    format!(
        r#"{{ name = "{name}", position = [{x}, 10], components = [{{ type = "sprite", {keys} }}] }},"#
    )
}

#[test]
fn a_game_reads_its_files_whatever_their_case_and_slashes() {
    case("files")
        .file("levels/one.txt", "\u{feff}é")
        .file("red.png", png(1, 1, RED))
        .frames(0)
        .succeeded();
}

#[test]
fn there_is_one_copy_of_a_file_and_its_last_use_frees_it() {
    let nodes =
        sprite("a", 10, r#"image = "big.png""#) + &sprite("b", 20, r#"image = "./BIG.png""#);
    let mut game = Launch::scene(&scene(&nodes)).file("big.png", png(1000, 10, RED)).start();
    let with = game.count("texture_bytes");
    assert_eq!([game.count("textures"), game.destroy("a").step(1).count("textures")], [1.0, 1.0]);
    assert_eq!([game.destroy("b").step(1).count("textures"), game.count("assets")], [0.0, 0.0]);
    assert_eq!(with - game.count("texture_bytes"), 40_000.0);
}

#[test]
fn a_frame_name_that_two_atlases_share_is_reported_and_can_be_qualified() {
    let launch = |frame: &str| {
        let nodes =
            sprite("a", 10, &format!("frame = '{frame}'")) + &sprite("b", 20, "frame = 'only_red'");
        let launch = Launch::scene(&format!("preload = ['r.plist', 'b.plist']\n{}", scene(&nodes)));
        let launch = launch
            .file("r.png", png(4, 4, RED))
            .file("r.plist", atlas("r.png", &["coin", "only_red"]));
        launch.file("b.png", png(4, 4, BLUE)).file("b.plist", atlas("b.png", &["coin"]))
    };
    launch("coin").frames(0).failed_with(&[
        "scene.toml:5",
        "\"coin\" is in both r.plist and b.plist",
        "\"r.plist#coin\"",
    ]);
    launch("only_rde")
        .frames(0)
        .failed_with(&["no frame \"only_rde\" (did you mean \"only_red\"?)"]);
    let mut game = launch("b.plist#coin").start();
    assert_eq!([10, 20].map(|x| game.screenshot().at(x, 10)), [BLUE, RED]);
    assert!(
        game.log()
            .starts_with("warning: b.plist and r.plist share 1 frame name(s), such as \"coin\""),
        "{}",
        game.log()
    );
}

#[test]
fn a_preload_reports_progress_and_keeps_its_files_until_dropped() {
    let launch =
        script("").file("r.png", png(4, 4, RED)).file("r.plist", atlas("r.png", &["coin"]));
    let mut game = launch.file("g.png", png(4, 4, GREEN)).start();
    game.emit("", "preload", json!(["r.plist", "g.png"]));
    assert_eq!([1, 1].map(|frames| game.step(frames).game()["progress"].clone()), [0.5, 1.0]);
    std::fs::remove_file(game.folder().join("r.png")).unwrap();
    game.spawn("", json!({ "name": "a", "position": [5, 5], "components": [{ "type": "sprite", "frame": "coin" }] }));
    assert_eq!((game.screenshot().at(5, 5), game.count("textures")), (RED, 2.0));
    assert_eq!(game.emit("", "drop_preload", Value::Null).step(1).count("textures"), 1.0);
}

#[test]
fn a_failed_preload_names_the_file_and_who_asked_for_it() {
    let mut game = script("")
        .file("r.plist", atlas("r.png", &["coin"]))
        .file("r.png", &png(4, 4, RED)[..40])
        .start();
    let failure = game
        .emit("", "preload", json!(["r.plist"]))
        .try_request(&json!({ "type": "step", "frames": 3 }))
        .unwrap_err();
    assert!(failure.starts_with("game \"script\": ") && failure.contains("lib.rs:"), "{failure}");
    assert!(failure.contains("r.plist: ") && failure.contains("r.png: "), "{failure}");
}

#[test]
fn art_is_chosen_for_the_screen_and_keeps_its_size_in_design_units() {
    let nodes = sprite("a", 10, "image = 'a.png'")
        + &sprite("b", 30, "image = 'b.png'")
        + &sprite("c", 50, "frame = 'c.plist#c'");
    let shown = |size: &str, zoom: u32| {
        let launch = Launch::scene(&scene(&nodes))
            .args(["--size", size])
            .file("a.png", png(4, 4, RED))
            .file("a@2x.png", png(8, 8, GREEN));
        let launch = launch.file("b.png", png(4, 4, RED)).file("b-hd.png", png(8, 8, GREEN));
        let mut game = launch
            .file("c-hd.plist", atlas("c-hd.png", &["c"]))
            .file("c-hd.png", png(4, 4, BLUE))
            .start();
        assert_eq!(["a", "b", "c"].map(|name| game.number(name, "size.x")), [4.0, 4.0, 2.0]);
        [10, 30, 50].map(|x| game.screenshot().at(x * zoom, 10 * zoom))
    };
    assert_eq!(
        [shown("100x100", 1), shown("200x200", 2)],
        [[RED, RED, BLUE], [GREEN, GREEN, BLUE]]
    );
}

#[test]
fn asset_folders_are_searched_in_order() {
    let prefab = |name: &str| format!("format = 1\nname = '{name}'");
    let launch =
        script("").file("mod/ship.toml", prefab("modded")).file("base/ship.toml", prefab("plain"));
    assert!(
        launch
            .set("assets.folders=['none', 'mod', 'base']")
            .start()
            .emit("", "instantiate", Value::Null)
            .step(1)
            .has("modded")
    );
}

#[test]
fn a_texture_larger_than_the_device_allows_is_a_clear_error() {
    case("huge_texture")
        .frames(0)
        .failed_with(&["100000 by 2 pixels, but this GPU allows at most"]);
}

#[test]
fn a_scenes_own_atlas_wins_over_anothers_with_the_same_names() {
    let level = |color: &str| {
        let animate = r#"{ type = "repeat_forever", action = { type = "animate", frames = ["a", "b"], delay = 0.05 } }"#;
        let node = format!(
            r#"{{ position = [9, 9], components = [{{ type = "sprite", frame = "a" }}], actions = [{animate}] }}"#
        );
        format!("preload = ['{color}.plist']\n{}", scene(&node))
    };
    let launch = Launch::scene(&level("r")).file("next.toml", level("b"));
    let launch = launch.file("r.png", png(4, 4, RED)).file("r.plist", atlas("r.png", &["a", "b"]));
    let mut game =
        launch.file("b.png", png(4, 4, BLUE)).file("b.plist", atlas("b.png", &["a", "b"])).start();
    game.change_scene(
        "push",
        "next.toml",
        json!({ "type": "cross_fade_transition", "duration": 0.2 }),
    );
    assert_eq!(game.step(20).screenshot().at(9, 9), BLUE);
    assert_eq!(game.change_scene("pop", "", Value::Null).step(20).screenshot().at(9, 9), RED);
}

#[test]
fn preloading_a_scene_loads_the_files_that_it_names() {
    let launch = script("")
        .file("level.toml", scene(&sprite("a", 9, "image = 'g.png'")))
        .file("g.png", png(4, 4, GREEN));
    let mut game = launch.start();
    game.emit("", "preload", json!(["level.toml"]))
        .step_until(9, |game| game.game()["progress"] == 1.0);
    assert_eq!(game.count("textures"), 1.0);
}
