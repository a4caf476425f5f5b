//! A bundle plays as its folder does.

use copra_testing::json;

use super::*;
use crate::{BLUE, GREEN, atlas, repository};

/// A rising tone, of which no two stretches are alike.
pub fn wav(seconds: u32) -> Vec<u8> {
    const RATE: u32 = 44_100;
    let sample = |n: u32| ((f64::from(n).powf(1.2) * 0.01).sin() * 9000.0) as i16;
    let data: Vec<_> = (0..seconds * RATE).flat_map(|n| sample(n).to_le_bytes()).collect();
    let numbers = |all: &[u32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let (length, format) =
        (data.len() as u32, numbers(&[16, 1 | 1 << 16, RATE, RATE * 2, 2 | 16 << 16]));
    [b"RIFF", &*numbers(&[length + 36]), b"WAVEfmt ", &format, b"data", &numbers(&[length]), &data]
        .concat()
}

pub fn with_music(seconds: u32) -> Studio {
    let studio = Studio::new();
    let sound = "{ type = 'sound', clip = 'tune.wav', bus = 'music', loop = true, pitch = 8 }";
    studio.put("script/assets/a.toml", scene(&format!("{{ components = [{sound}] }}")));
    studio.put("script/assets/tune.wav", wav(seconds));
    studio
}

#[test]
fn files_are_found_and_named_as_in_a_folder() {
    let studio = Studio::new();
    studio.put("script/assets/levels/one.txt", "\u{feff}é");
    studio.put("script/assets/a.toml", showing("RED.png"));
    studio.put("script/assets/red@2x.png", png(20, 20, BLUE));
    let mut entries = unzip(&studio.bundle());
    // `copra bundle` would refuse it.
    entries.insert("assets/wrong.toml".into(), showing("rad.png").into());
    let bundle = zip(&entries);
    drop(studio);
    picture(playing(&bundle).set("script.case=files")).assert_at(50, 50, RED);
    let doubled = picture(playing(&bundle).set("assets.scale=2"));
    assert_eq!(doubled.bounds(|color| color == BLUE), Some([45, 45, 10, 10]));
    let wrong = playing(&bundle).set("game.scene=pong.copra/assets/wrong.toml").frames(0);
    wrong.failed_with(&[
        "error: pong.copra/assets/wrong.toml:4: ",
        " pong.copra/assets/rad.png: no such file (did you mean \"red.png\"?)",
    ]);
    let checked = Launch::command(["check", "pong.copra"]).file("pong.copra", &bundle).finish();
    checked.failed_with(&["pong.copra/assets/wrong.toml:4: "]);
}

#[test]
fn music_streams_and_loops_as_it_does_from_a_folder() {
    // The first is compressed in the bundle, and the second is too long for that.
    for seconds in [2, 13] {
        let studio = with_music(seconds);
        let heard = |run: Launch| {
            let run = run.args(["--audio-out", "out.wav"]).frames(120).succeeded();
            assert_eq!(run.stderr, "");
            fs::read(run.folder.path().join("out.wav")).unwrap()
        };
        let from_bundle = heard(playing(studio.bundle()));
        assert!(from_bundle[from_bundle.len() - 400..].iter().any(|&byte| byte != 0));
        assert!(from_bundle == heard(Launch::run(studio.library())));
    }
}

#[test]
fn workers_preload_from_it() {
    let studio = Studio::new();
    let names: Vec<_> = (0..24).map(|number| format!("{number}.plist")).collect();
    for (number, name) in names.iter().enumerate() {
        let image = format!("{number}.png");
        studio.put(&format!("script/assets/{image}"), png(4, 4, [number as u8 * 10, 0, 99]));
        studio.put(&format!("script/assets/{name}"), atlas(&image, &[&format!("f{number}")]));
    }
    let mut game = playing(studio.bundle()).start();
    game.emit("", "preload", json!(names)).step_until(40, |game| game.game()["progress"] == 1.0);
    game.spawn(
        "",
        json!({ "position": [9, 9], "components": [{ "type": "sprite", "frame": "f17" }] }),
    );
    game.step(1).screenshot().assert_at(9, 9, [170, 0, 99]);
}

#[test]
fn the_players_config_goes_on_top_and_may_name_files_outside() {
    let bundle = Studio::new().bundle();
    let modded = playing(&bundle).file("mine.toml", "game.scene = 'mod/b.toml'");
    let modded = modded.file("mod/b.toml", showing("g.png")).file("mod/g.png", png(8, 8, GREEN));
    picture(modded.args(["--config", "mine.toml"])).assert_at(50, 50, GREEN);
    let with_folder = playing(&bundle).file("more/levels/one.txt", "\u{feff}é");
    with_folder.set("assets.folders=['more']").set("script.case=files").frames(0).succeeded();
}

#[test]
fn the_games_own_plugins_go_with_it() {
    let studio = Studio::new();
    let config = format!("{CONFIG}[plugins]\nfolders = ['plugins']\n[greeter]\nword = 'Ahoy'");
    studio.put("script/config.toml", config);
    let greeter = fs::read(example_library("greeter")).unwrap();
    studio.put(&format!("script/plugins/{}", library_file("any")), greeter);
    let card = "{ name = 'it', components = [{ type = 'card', to = 'you' }] }";
    studio.put("script/assets/a.toml", scene(card));
    studio.bundling("out.copra").example_plugin("caller").finish().succeeded();
    let bundle = fs::read(studio.at("out.copra")).unwrap();
    drop(studio);
    assert_eq!(playing(&bundle).start().get("it", "card.text"), "Ahoy, you");
    let without = playing(&bundle).set("plugins.disable=['caller']").frames(0);
    without.failed_with(&["no component type \"card\""]);
    assert!(!without.stderr.contains("warning"), "{}", without.stderr);
}

#[test]
fn a_bundle_with_the_manifest_of_format_1_plays() {
    let library = |name: &str, as_name: &str| {
        (format!("libraries/{}/{as_name}", platform()), fs::read(example_library(name)).unwrap())
    };
    let badge = "{ name = 'it', components = [{ type = 'badge', note = 'a.note' }] }";
    let manifest = fs::read(repository().join("tests/compat/1.0/samples/manifest.toml")).unwrap();
    let entries = Entries::from([
        ("manifest.toml".into(), manifest),
        ("script/config.toml".into(), CONFIG.into()),
        ("script/assets/a.toml".into(), scene(badge).into()),
        ("script/assets/a.note".into(), "one\ntwo".into()),
        library("script", &library_file("game")),
        library("greeter", &format!("plugins/{}", library_file("greeter"))),
    ]);
    assert_eq!(playing(zip(&entries)).start().node("it")["size"], json!([20.0, 20.0]));
}

#[test]
fn copies_start_at_once_and_go_on_when_the_file_is_made_again() {
    let (studio, temporary) = (Studio::new(), TempDir::new().unwrap());
    studio.put("script/assets/b.toml", showing("green.png"));
    studio.put("script/assets/green.png", png(10, 10, GREEN));
    studio.bundle();
    let start = || Launch::run(studio.at("out.copra")).env("TMPDIR", temporary.path()).start();
    let games = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(start)).map(|it| it.join().unwrap())
    });
    if cfg!(unix) {
        assert_eq!(names_in(temporary.path()), [""; 0]);
        studio.put("script/assets/green.png", png(10, 10, BLUE));
        studio.bundle();
    }
    for mut game in games {
        let next = studio.at("out.copra/assets/b.toml");
        game.change_scene("replace", next.to_str().unwrap(), json!(null));
        game.step(2).screenshot().assert_at(50, 50, GREEN);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn libraries_are_not_unpacked_where_another_user_could_swap_them() {
    use std::os::unix::fs::PermissionsExt;
    let (bundle, exposed) = (Studio::new().bundle(), TempDir::new().unwrap());
    let cache = TempDir::new().unwrap();
    fs::set_permissions(&exposed, fs::Permissions::from_mode(0o777)).unwrap();
    let run = |cache: &TempDir| {
        playing(&bundle).env("TMPDIR", exposed.path()).env("XDG_CACHE_HOME", cache.path()).frames(0)
    };
    run(&exposed).failed_with(&["other users can write in"]);
    run(&cache).succeeded();
    assert!(cache.path().join("copra").is_dir());
}

#[test]
fn it_has_the_games_storage_id() {
    let studio = Studio::new();
    studio.put("script/config.toml", format!("{CONFIG}storage_id = 'script-0a1b'"));
    let config = unzip(&studio.bundle()).remove("config.toml").unwrap();
    assert!(String::from_utf8(config).unwrap().contains("storage_id = \"script-0a1b\""));
}

#[test]
fn the_player_may_have_a_plugin_that_the_bundle_has_too() {
    let studio = Studio::new();
    studio.put("script/assets/a.toml", scene("{ components = [{ type = 'badge' }] }"));
    studio.bundling("out.copra").example_plugin("greeter").finish().succeeded();
    // Two libraries with one id would be refused as rivals.
    let run = playing(fs::read(studio.at("out.copra")).unwrap()).example_plugin("greeter");
    assert_eq!(run.frames(1).succeeded().stderr, "");
}

#[test]
fn a_bundle_cannot_be_watched() {
    let run = playing(Studio::new().bundle()).args(["--watch"]).frames(1);
    run.failed_with(&["nothing to watch; run the game's folder"]);
}

#[test]
fn the_icon_is_packed_and_a_dropped_file_is_read_from_outside() {
    let studio = Studio::new();
    studio.put("script/config.toml", format!("{CONFIG}[window]\nicon = 'assets/red.png'"));
    let mut game = playing(studio.bundle()).file("level.txt", "###").start();
    assert!(game.window()["icon"].as_str().unwrap().ends_with("pong.copra/assets/red.png"));
    let lines = crate::journal(game.drop_file("level.txt").step(1));
    crate::assert_has(&lines.concat(), &["level.txt|###|"]);
}
