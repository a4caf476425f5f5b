//! What an export holds, and how it replaces an earlier one.

use std::collections::BTreeSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::io::{Cursor, Read};

use copra_testing::{Value, example_library, json};

use super::{CONFIG, Files, Studio, each, files_in, image, manifest_in, module, photo, showing};
use crate::{assert_has, repository};

/// The names of the files in the downloads that are first, or in the others.
fn downloaded(manifest: &Value, is_first: bool) -> Vec<&str> {
    let downloads = manifest["downloads"].as_array().unwrap().iter();
    downloads
        .filter(|it| it["first"] == is_first)
        .flat_map(|it| each(&it["files"], "name"))
        .collect()
}

/// The game's files, as the page takes them out of the downloads.
fn unpacked(site: &Files) -> Files {
    let mut files = Files::new();
    for download in manifest_in(&site["index.html"])["downloads"].as_array().unwrap() {
        let padding = download["padding"].as_u64().unwrap() as usize;
        let mut bytes = &site[download["url"].as_str().unwrap()][padding..];
        for file in download["files"].as_array().unwrap() {
            let own = bytes.split_off(..file["size"].as_u64().unwrap() as usize).unwrap();
            files.insert(file["name"].as_str().unwrap().to_owned(), own.to_vec());
        }
        assert!(bytes.is_empty());
    }
    files
}

fn ids(manifest: &Value) -> BTreeSet<&str> {
    each(&manifest["modules"], "id").into_iter().collect()
}

#[test]
fn it_has_the_games_files_and_only_its_plugins_under_names_that_follow_their_content() {
    let studio = Studio::new();
    studio.put("engine/plugins/sprite.js", "export default () => ({});");
    studio.export().succeeded();
    let (site, manifest) = (studio.site(), studio.manifest());
    assert_eq!(ids(&manifest), ["image", "sprite"].into());
    assert_eq!((&manifest["game"], manifest.get("run")), (&json!("pong"), None));
    assert_eq!(unpacked(&site)["assets/ball.png"], image());
    let page = String::from_utf8_lossy(&site["index.html"]);
    let hashed: Vec<_> =
        site.keys().filter(|it| !["index.html", ".copra-export"].contains(&&***it)).collect();
    assert_eq!(hashed.len(), 9, "{hashed:?}");
    assert!(hashed.iter().all(|name| page.contains(&format!("\"{name}\""))), "{page}");

    studio.exporting("again").finish().succeeded();
    assert_eq!(files_in(&studio.at("again")), site);
    studio.put("engine/plugins/image-png.wasm", module("newer"));
    studio.export().succeeded();
    let new = studio.site();
    let gone: Vec<_> = site.keys().filter(|name| !new.contains_key(*name)).collect();
    assert!(matches!(gone[..], [only] if only.starts_with("image-")), "{gone:?}");
    assert_eq!(new.len(), site.len());
}

#[test]
fn the_decoders_of_other_images_than_png_come_only_with_such_an_image() {
    let studio = Studio::new();
    let exported = || {
        studio.export().succeeded();
        studio.site().into_iter().find(|(name, _)| name.starts_with("image-")).unwrap().1
    };
    assert_eq!(exported(), module("image-png"));
    studio.put("pong/assets/sky.jpg", photo());
    assert_eq!(exported(), module("image"));
}

#[test]
fn a_game_that_is_kept_to_webgl_has_no_other_host() {
    let studio = Studio::new();
    studio.exporting("site").set("render.backend=gl").finish().succeeded();
    assert_eq!(studio.manifest()["backend"], "gl");
    assert!(studio.site().keys().all(|name| !name.contains("webgpu")));
}

#[test]
fn the_first_downloads_have_what_the_start_reads_and_the_rest_know_their_needs() {
    let studio = Studio::new();
    let link = "[[nodes]]\ncomponents = [{ type = 'scene_link', scene = 'second.toml' }]";
    studio.put("pong/assets/first.toml", showing("ball.png") + link);
    studio.put("pong/assets/second.toml", showing("later.png"));
    studio.put(
        "pong/scripts/game.ts",
        "import { Game, assets, game } from 'copra';
         @game export class Pong extends Game {
           start() { assets.load(['com', 'puted.png'].join('')); }
         }",
    );
    for name in ["ball@2x", "computed", "later", "a_spare"] {
        studio.put(&format!("pong/assets/{name}.png"), image());
    }
    studio.export().succeeded();
    let manifest = studio.manifest();
    let first =
        ["assets/ball.png", "assets/ball@2x.png", "assets/computed.png", "assets/first.toml"];
    assert_eq!(
        downloaded(&manifest, true),
        [&first[..], &["config.toml", "scripts.program"]].concat()
    );
    let later = ["assets/second.toml", "assets/later.png", "assets/a_spare.png"];
    assert_eq!(downloaded(&manifest, false), later);
    let downloads = manifest["downloads"].as_array().unwrap();
    let scales: Vec<_> = downloads.iter().map(|it| it["scale"].as_u64()).collect();
    assert_eq!(scales, [Some(1), Some(2), None, None, None]);
    assert_eq!(downloads[3]["files"][0]["needs"], json!(["assets/later.png"]));
    assert!(ids(&manifest).contains("script") && !ids(&manifest).contains("typescript"));
}

#[test]
fn no_download_begins_with_a_byte_order_mark() {
    let studio = Studio::new();
    let scene = format!("\u{feff}{}", showing("ball.png"));
    studio.put("pong/assets/second.toml", &scene);
    studio.export().succeeded();
    let site = studio.site();
    let (_, later) = site.iter().find(|(name, _)| name.starts_with("later-")).unwrap();
    assert_eq!(*later, format!("\0{scene}").into_bytes());
    assert_eq!(unpacked(&site)["assets/second.toml"], scene.into_bytes());
}

#[test]
fn neither_music_nor_what_a_loading_screen_loads_is_first() {
    let studio = Studio::new();
    studio.exporting_game("shooter", "site").finish().succeeded();
    let manifest = studio.manifest();
    let (first, later) = (downloaded(&manifest, true), downloaded(&manifest, false));
    assert!(first.contains(&"assets/scenes/loading.toml"), "{first:?}");
    assert!(
        later.contains(&"assets/images/nebula.jpg") && later.contains(&"assets/sounds/shot.wav")
    );
    let last = manifest["downloads"].as_array().unwrap().last().unwrap();
    assert_eq!(each(&last["files"], "name"), ["assets/sounds/music.ogg"]);
    assert_eq!(last["first"], false);
}

#[test]
fn starting_the_game_for_an_export_leaves_its_saved_data_alone() {
    let studio = Studio::new();
    studio.put(
        "pong/scripts/game.ts",
        "import { Game, game, storage } from 'copra';
         @game export class Pong extends Game { start() { storage.set('started', true); } }",
    );
    let exporting = studio.exporting("site").env("XDG_DATA_HOME", studio.at("data"));
    let log = exporting.finish().succeeded().stderr;
    assert!(!log.contains("warning") && !studio.at("data").exists(), "{log}");
}

#[test]
fn an_earlier_export_is_replaced_and_the_users_files_are_kept() {
    let studio = Studio::new();
    studio.put("pong/web/index.html", "{{copra}}");
    for name in ["old/logo.png", "edited.css"] {
        studio.put(&format!("pong/web/{name}"), "exported");
    }
    studio.put("site/CNAME", "mine");
    studio.export().succeeded();
    fs::remove_dir_all(studio.at("pong/web")).unwrap();
    let mine = ["edited.css", "first-0123456789abcdef.data"];
    mine.iter().for_each(|name| studio.put(&format!("site/{name}"), "mine"));
    studio.put("pong/assets/first.toml", "format = 1");
    studio.export().succeeded();

    studio.exporting("fresh").finish().succeeded();
    let mut expected = files_in(&studio.at("fresh"));
    expected.extend(mine.iter().chain(&["CNAME"]).map(|name| (name.to_string(), "mine".into())));
    assert_eq!(studio.site(), expected);
    assert!(!studio.at("site/old").exists());
}

#[test]
fn a_failure_leaves_the_folder_as_it_was() {
    let studio = Studio::new();
    studio.put("site/index.html", "my page");
    studio.export().failed_with(&["index.html is in the way", "web/index.html"]);
    assert_eq!(studio.site().len(), 1);
    fs::remove_file(studio.at("site/index.html")).unwrap();
    studio.export().succeeded();
    studio.put("site/style.css", "mine");
    studio.put("site/zone", "a file");
    let before = studio.site();
    let fails = |fragments: &[&str]| {
        studio.export().failed_with(fragments);
        assert_eq!(studio.site(), before);
    };

    studio.put("pong/assets/first.toml", showing("missing.png"));
    fails(&["first.toml:3", "missing.png"]);
    studio.put("pong/assets/first.toml", "format = 1");
    studio.put("pong/web/index.html", "no place for the game");
    fails(&["web/index.html", "{{copra}}"]);
    studio.put("pong/web/index.html", "{{copra}}");
    studio.put("pong/web/style.css", "the game's");
    fails(&["site/style.css is in the way"]);
    fs::remove_file(studio.at("pong/web/style.css")).unwrap();
    studio.put("pong/web/art/a.png", "");
    studio.put("pong/web/zone/a.png", "");
    fails(&["cannot write in"]);
    assert!(!studio.at("site/art").exists());

    studio.put("site/index.html", "edited");
    studio.export().failed_with(&["index.html has been changed since it was exported"]);
}

#[test]
fn an_export_of_1_1_is_replaced_and_one_of_a_newer_format_is_left() {
    let studio = Studio::new();
    let old = files_in(&repository().join("tests/compat/1.1/samples/site"));
    old.iter().for_each(|(name, bytes)| studio.put(&format!("site/{name}"), bytes));
    let record = String::from_utf8_lossy(&old[".copra-export"]);
    studio.put("site/.copra-export", record.replace("format 1", "format 2"));
    studio.export().failed_with(&["index.html is in the way"]);
    studio.put("site/.copra-export", &*record);
    studio.export().succeeded();
    let site = studio.site();
    assert!(old.len() == 3 && old.iter().all(|(name, bytes)| site.get(name) != Some(bytes)));
}

#[test]
fn the_games_own_page_is_filled_in_and_a_zip_has_the_same_files() {
    let studio = Studio::new();
    let title = "</title></script><b>&{{copra}}";
    studio.put("pong/config.toml", format!("{CONFIG}[window]\ntitle = '{title}'"));
    studio.put("pong/web/index.html", "\u{feff}<title>{{title}}</title>\r\n<p>Mine</p>{{copra}}");
    studio.put("pong/web/art/logo.png", image());
    // An export among the page's files must not get into the next one.
    for output in ["pong/web/site", "pong/web/site", "pong/web/a.zip", "pong/web/a.zip"] {
        studio.exporting(output).finish().succeeded();
    }
    let mut site = files_in(&studio.at("pong/web/site"));
    let page = String::from_utf8_lossy(&site["index.html"]).into_owned();
    assert!(page.starts_with("<title>&#60;/title&#62;") && !page.contains("<b>"), "{page}");
    assert_has(&page, &["<p>Mine</p>"]);
    assert_eq!(manifest_in(page.as_bytes())["title"], title);
    assert_eq!(site["art/logo.png"], image());

    let zip = Cursor::new(fs::read(studio.at("pong/web/a.zip")).unwrap());
    let mut zip = zip::ZipArchive::new(zip).unwrap();
    site.remove(".copra-export");
    assert_eq!(zip.len(), site.len());
    for (name, bytes) in site {
        let mut zipped = Vec::new();
        zip.by_name(&name).unwrap().read_to_end(&mut zipped).unwrap();
        assert_eq!(zipped, bytes, "{name}");
    }
}

#[test]
fn a_strangers_plugin_is_its_module_in_the_plugin_folder_without_this_machines_paths() {
    let studio = Studio::new();
    let library = fs::read(example_library("greeter")).unwrap();
    studio.put(&format!("plugins/{DLL_PREFIX}greeter{DLL_SUFFIX}"), library);
    let export = || studio.exporting("site").arg("--plugins").arg(studio.at("plugins")).finish();
    export().failed_with(&["\"greeter\" has no module", "copra module", "plugins/greeter.wasm"]);
    studio.put("plugins/greeter.wasm", &module("cut short")[..40]);
    export().failed_with(&["plugins/greeter.wasm", "truncated"]);

    let source = repository().join("tests/fixtures/greeter.rs");
    studio.put("plugins/greeter.wasm", module(&format!("\0{}\0", source.display())));
    studio.put("plugins/greeter.js", "its script");
    studio.put("plugins/copra_plugin_portal.wasm", module("only for browsers"));
    export().succeeded();
    let (site, manifest) = (studio.site(), studio.manifest());
    assert_eq!(ids(&manifest), ["greeter", "image", "portal", "sprite"].into());
    let greeter = manifest["modules"].as_array().unwrap().iter().find(|it| it["id"] == "greeter");
    let text = |key| String::from_utf8_lossy(&site[greeter.unwrap()[key].as_str().unwrap()]);
    assert_eq!((&*text("js"), &greeter.unwrap()["standard"]), ("its script", &json!(false)));
    assert_has(&text("wasm"), &["___", "/tests/fixtures/greeter.rs"]);
    assert!(!text("wasm").contains(repository().to_str().unwrap()));
}

#[test]
fn progress_is_lines_of_json_that_only_go_forward() {
    let printed = Studio::new().exporting("site").arg("--progress").finish().succeeded().stdout;
    let steps = printed.lines().map(|line| line.parse::<Value>().unwrap());
    let done: Vec<_> = steps.map(|step| step["done"].as_f64().unwrap()).collect();
    assert!(done.len() > 3 && done.is_sorted() && done[done.len() - 1] < 1.0, "{printed}");
}

#[test]
fn what_cannot_be_exported_is_refused_with_the_reason() {
    let studio = Studio::new();
    studio.exporting("pong.copra").finish().failed_with(&["--web makes a folder"]);
    studio.exporting("pong/config.toml").finish().failed_with(&["this is a file"]);
    fs::remove_file(studio.at("engine/plugins/sprite.wasm")).unwrap();
    studio.export().failed_with(&["sprite.wasm: no such file", "plugins.disable"]);
    assert!(!studio.at("site").exists());
}
