//! What goes into a bundle, and what is said of that which does not.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::*;
use crate::{BLUE, GREEN};

fn assets(bundle: &[u8]) -> Vec<String> {
    let is_asset = |name: &String| !name.starts_with("libraries/") && name != "manifest.toml";
    unzip(bundle).into_keys().filter(is_asset).collect()
}

#[test]
fn the_same_game_gives_the_same_bytes_wherever_and_whenever_its_files_were_made() {
    let (first, second) = (Studio::new(), Studio::new());
    let names: Vec<_> = (0..20).map(|number| format!("script/assets/n/{number}.txt")).collect();
    names.iter().for_each(|name| first.put(name, name));
    for name in names.iter().rev() {
        second.put(name, name);
        let file = File::options().write(true).open(second.at(name)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30)).unwrap();
        let mut permissions = file.metadata().unwrap().permissions();
        permissions.set_readonly(cfg!(unix));
        file.set_permissions(permissions).unwrap();
    }
    let bundle = first.bundle();
    assert!(bundle == second.bundle());
    let manifest = format!(
        "format = 1\ngame = \"script\"\nversion = \"{}\"\nfolder = \"\"\n",
        env!("CARGO_PKG_VERSION")
    );
    assert!(unzip(&bundle)["manifest.toml"].starts_with(manifest.as_bytes()));
}

#[test]
fn dot_files_build_output_and_earlier_bundles_are_left_out() {
    let studio = Studio::new();
    studio.put("script/config.toml", format!("{CONFIG}[assets]\nfolders = ['.']"));
    for name in ["assets/.DS_Store", ".git/config", "target/CACHEDIR.TAG", "old.copra", "a b é.txt"]
    {
        studio.put(&format!("script/{name}"), "x");
    }
    let output = "script/assets/pong.copra";
    let make = || {
        studio.bundling(output).finish().succeeded();
        fs::read(studio.at(output)).unwrap()
    };
    let bundle = make();
    assert_eq!(assets(&bundle), ["a b é.txt", "assets/a.toml", "assets/red.png", "config.toml"]);
    assert!(bundle == make());
}

#[test]
#[cfg(target_os = "linux")]
fn links_are_followed_and_what_cannot_be_packed_is_named() {
    use std::os::unix::fs::symlink;
    let studio = Studio::new();
    studio.put("art/blue.png", png(10, 10, BLUE));
    studio.put("script/assets/a.toml", showing("linked/blue.png"));
    studio.put("script/assets/RED.png", png(1, 1, RED));
    studio.put("script/assets/back\\slash", "x");
    symlink(studio.at("art"), studio.at("script/assets/linked")).unwrap();
    symlink("nowhere", studio.at("script/assets/dangling")).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(studio.at("script/assets/socket"));
    let log = studio.bundling("out.copra").finish().succeeded().stderr;
    for said in [
        "dangling: left out, since it is a link to nothing",
        "socket: left out, since it is not a file",
        "slash: left out, since no asset path can spell",
        "red.png differ only in case",
    ] {
        assert!(log.contains(said), "{log}");
    }
    picture(playing(fs::read(studio.at("out.copra")).unwrap())).assert_at(50, 50, BLUE);

    symlink(studio.at("script/assets"), studio.at("art/round")).unwrap();
    studio
        .bundling("out.copra")
        .finish()
        .failed_with(&["linked/round: this link leads to a folder"]);
}

#[test]
fn a_file_that_would_be_left_behind_is_named_and_nothing_is_written() {
    let studio = Studio::new();
    studio.put("script/shared/x.png", png(1, 1, RED));
    studio.put("script/assets/.hidden.png", png(1, 1, RED));
    studio.put("script/assets/a.toml", showing("../shared/x.png"));
    studio
        .put("script/assets/b.toml", showing(studio.at("script/assets/red.png").to_str().unwrap()));
    studio.put("script/assets/c.toml", showing(".hidden.png"));
    studio.put("script/assets/map.tsx", "<tileset>\n<image source=\"../Shared/X.png\"/></tileset>");
    studio.put("out.copra", "the last one");
    studio.bundling("out.copra").finish().failed_with(&[
        "a.toml:4: ",
        "x.png would not be in the bundle",
        "b.toml:4: ",
        "red.png is an absolute path",
        "c.toml:4: ",
        "map.tsx:2: ",
    ]);
    assert_eq!(fs::read(studio.at("out.copra")).unwrap(), b"the last one");

    studio.put("script/config.toml", "game.scene = 'first.toml'");
    studio.put("script/first.toml", scene(""));
    studio
        .bundling("out.copra")
        .finish()
        .failed_with(&["config.toml:1: game.scene: ", "first.toml would not"]);
}

#[test]
fn other_asset_folders_keep_their_places_and_their_order() {
    let studio = Studio::new();
    studio.put("script/config.toml", format!("{CONFIG}[assets]\nfolders = ['../shared']"));
    studio.put("script/assets/a.toml", showing("../../shared/green.png"));
    studio.put("shared/green.png", png(10, 10, GREEN));
    studio.put("shared/levels/one.txt", "\u{feff}é");
    studio.put("script/assets/levels/one.txt", "hidden by the other");
    let bundle = studio.bundle();
    assert!(assets(&bundle).contains(&"shared/green.png".to_owned()));
    picture(playing(bundle).set("script.case=files")).assert_at(50, 50, GREEN);
}

#[test]
fn the_flags_config_goes_in_but_for_places_on_the_authors_machine() {
    let studio = Studio::new();
    studio.put("script/config.toml", format!("{CONFIG}[storage]\nfolder = 'saves'"));
    let bundling = studio.bundling("out.copra").set("game.scene=more/b.toml");
    let bundling =
        bundling.file("more/b.toml", showing("blue.png")).file("more/blue.png", png(9, 9, BLUE));
    let made = bundling.set("assets.folders=['more']").set("audio.out=a.wav").finish().succeeded();
    assert!(made.stderr.contains("config.toml:4: storage.folder is left out"), "{}", made.stderr);
    assert_eq!(names_in(made.folder.path()), ["more"]);
    let bundle = fs::read(studio.at("out.copra")).unwrap();
    assert_eq!(
        String::from_utf8_lossy(&unzip(&bundle)["config.toml"]),
        "[assets]\nfolders = [\"folders/1\"]\n\n[game]\nscene = \"folders/1/b.toml\"\n"
    );
    picture(playing(bundle)).assert_at(50, 50, BLUE);
}

#[test]
fn a_wrong_request_is_refused() {
    let studio = Studio::new();
    studio.bundling("pong.zip").finish().failed_with(&["pong.zip: ", "ends in .copra"]);
    studio.bundling("no/a.copra").finish().failed_with(&["a.copra: its folder does not exist"]);
    let for_target = |target| studio.bundling("a.copra").args(["--target", target]).finish();
    for_target("wasm32-unknown-unknown").failed_with(&["expected a target for Linux"]);
    for_target("x86_64-pc-windows-gnu").failed_with(&["name its source folder"]);
    Launch::command(["bundle", "a.copra", "-o", "b.copra"])
        .finish()
        .failed_with(&["a bundle already"]);
    let mut untouched = [library_file("script"), "script".to_owned()];
    untouched.sort();
    assert_eq!(names_in(studio.0.path()), untouched);
}

/// Only one target is installed, so a script stands in for cargo, and gives for the other a library
/// whose header names it.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_folder_is_built_for_release_and_for_each_target() {
    use std::os::unix::fs::PermissionsExt;
    const TARGET: &str = "aarch64-unknown-linux-gnu";
    let for_arm = |name| {
        let mut library = fs::read(example_library(name)).unwrap();
        library[18] = 0xb7;
        library
    };
    let studio = Studio::new();
    studio.put("script/Cargo.toml", "");
    studio.put("arm.so", for_arm("script"));
    studio.put("plugins/libgreeter.so", fs::read(example_library("greeter")).unwrap());
    studio.put(
        "cargo",
        r#"#!/bin/sh
echo "$@" >> ../calls
case "$*" in *--target*) library=arm.so ;; *) library=libscript.so ;; esac
printf '{"reason": "compiler-artifact", "package_id": "path+script", "features": [], "fresh": false, '
printf '"profile": {"opt_level": "3", "debug_assertions": false, "overflow_checks": false, "test": false}, '
printf '"target": {"name": "script", "kind": ["cdylib"], "crate_types": ["cdylib"], "src_path": "lib.rs"}, '
printf '"manifest_path": "%s/Cargo.toml", "filenames": ["%s/%s"]}\n' "$PWD" "${PWD%/*}" $library
"#,
    );
    fs::set_permissions(studio.at("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let bundling = || {
        let bundling = Launch::command(["bundle", "-o"]).arg(studio.at("out.copra"));
        bundling
            .arg(studio.at("script"))
            .env("CARGO", studio.at("cargo"))
            .arg("--plugins")
            .arg(studio.at("plugins"))
    };
    let calls = || {
        let calls = fs::read_to_string(studio.at("calls")).unwrap();
        fs::remove_file(studio.at("calls")).unwrap();
        calls.replace(" --message-format json", "")
    };
    let twin = format!("plugins/{TARGET}/libgreeter.so");
    bundling()
        .args(["--debug", "--target", TARGET])
        .finish()
        .failed_with(&["\"greeter\" for", &twin]);
    assert_eq!(calls(), "build --lib\n");

    studio.put(&twin, for_arm("greeter"));
    bundling().args(["--target", TARGET]).finish().succeeded();
    assert_eq!(
        calls(),
        format!("build --lib --release\nbuild --lib --release --target {TARGET}\n")
    );
    let bundle = fs::read(studio.at("out.copra")).unwrap();
    let entries = unzip(&bundle);
    for (name, example) in [("libgame.so", "script"), ("plugins/libgreeter.so", "greeter")] {
        let (packed, built) =
            (&entries[&format!("libraries/aarch64-linux/{name}")], for_arm(example));
        let is_kept_or_blanked = |(&packed, built)| packed == built || packed == b'_';
        assert!(packed.len() == built.len() && packed.iter().zip(built).all(is_kept_or_blanked));
    }
    picture(playing(bundle)).assert_at(50, 50, RED);

    let windows = "aarch64-pc-windows-msvc";
    studio.put(&format!("plugins/{windows}/greeter.dll"), for_arm("greeter"));
    bundling().args(["--debug", "--target", windows]).finish().succeeded();
    let linked = format!("rustc --lib --target {windows} -- -C target-feature=+crt-static");
    assert_eq!(calls(), format!("build --lib\n{linked}\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_fills_up_leaves_what_was_there() {
    let studio = Studio::new();
    File::create(studio.at("script/assets/large.bin")).unwrap().set_len(100 << 20).unwrap();
    studio.put("out.copra", "the last one");
    let before = names_in(studio.0.path());
    for output in [&["-o", "out.copra"][..], &["-o", "out", "--standalone"]] {
        let mut limited = std::process::Command::new("bash");
        limited.args(["-c", "trap '' XFSZ; ulimit -f 65536; exec \"$@\"", "-"]);
        limited.arg(copra_testing::copra_binary()).arg("bundle").arg(studio.library());
        let log = limited.args(output).current_dir(studio.0.path()).output().unwrap().stderr;
        let log = String::from_utf8(log).unwrap();
        assert!(log.starts_with(&format!("error: cannot write {}: ", output[1])), "{log}");
        assert_eq!(names_in(studio.0.path()), before);
    }
    assert_eq!(fs::read(studio.at("out.copra")).unwrap(), b"the last one");
}

#[test]
fn a_path_in_the_games_code_that_leads_out_of_the_assets_is_a_warning() {
    let studio = Studio::new();
    let mut library = fs::read(studio.library()).unwrap();
    let place = library.windows(11).position(|window| window == b"missing.png").unwrap();
    library[place..][..11].copy_from_slice(b"../left.png");
    fs::write(studio.library(), library).unwrap();
    studio.put("script/left.png", png(1, 1, RED));
    let log = studio.bundling("out.copra").finish().succeeded().stderr;
    assert!(log.contains("warning: the game's code has \"../left.png\": "), "{log}");
}
