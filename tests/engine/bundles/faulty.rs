//! Bundles that are damaged, are not for this Copra, or name things outside themselves.

use std::sync::LazyLock;

use super::*;

static BUNDLE: LazyLock<Vec<u8>> = LazyLock::new(|| Studio::new().bundle());

fn changed(change: impl FnOnce(&mut Entries)) -> Vec<u8> {
    let mut entries = unzip(&BUNDLE);
    change(&mut entries);
    zip(&entries)
}

fn with(name: &str, content: impl Into<Vec<u8>>) -> Vec<u8> {
    changed(|entries| drop(entries.insert(name.into(), content.into())))
}

fn with_manifest(old: &str, new: &str) -> Vec<u8> {
    let manifest = String::from_utf8(unzip(&BUNDLE).remove("manifest.toml").unwrap()).unwrap();
    assert!(manifest.contains(old), "{manifest}");
    with("manifest.toml", manifest.replace(old, new))
}

fn refused(bundle: impl AsRef<[u8]>, fragments: &[&str]) {
    playing(bundle).frames(0).failed_with(fragments);
}

fn place_of(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).position(|window| window == wanted).unwrap()
}

#[test]
fn each_kind_of_fault_has_its_message() {
    refused("format = 1", &["pong.copra: this is not a bundle"]);
    refused(changed(|entries| drop(entries.remove("manifest.toml"))), &["it has no manifest.toml"]);
    refused(
        with("manifest.toml", "format = 3\nsomething = 'new'"),
        &["pong.copra/manifest.toml:1: format 3 is from a newer Copra"],
    );
    refused(
        with_manifest(&platform(), "m68k-amiga"),
        &["pong.copra was made for another target, m68k-amiga; this machine is", &platform()],
    );
    refused(
        changed(|entries| entries.retain(|name, _| !name.starts_with("libraries/"))),
        &["pong.copra: the bundle is damaged: libraries/"],
    );
    let library = format!("libraries/{}/{}", platform(), library_file("game"));
    refused(with(&library, "text"), &[&format!("pong.copra/{library}: it is not a library")]);
    Launch::run("gone.copra").frames(0).failed_with(&["gone.copra: "]);

    let short = with_manifest("requires = [", "requires = ['lasers', ");
    refused(&short, &["pong.copra needs a plugin that is not installed: \"lasers\""]);
    playing(&short).set("plugins.disable=['lasers']").frames(0).succeeded();
}

#[test]
fn a_bundle_cut_anywhere_is_called_truncated() {
    // Cut after its one asset that is stored whole, this ends as a zip file does.
    let nested = with("assets/inner.zip", BUNDLE.clone());
    let inner_end = place_of(&nested, &BUNDLE[BUNDLE.len() - 22..]) + 22;
    refused(&nested[..inner_end], &["pong.copra: the bundle is "]);
    let (length, step) = (BUNDLE.len(), BUNDLE.len() / 40);
    for cut in (0..40).chain((40..length).step_by(step)).chain((length - 400..length).step_by(7)) {
        refused(&BUNDLE[..cut], &["pong.copra: the bundle is truncated"]);
    }
}

#[test]
fn a_flipped_bit_is_noticed_or_changes_nothing() {
    let outcome = |bundle: &[u8]| {
        let unused =
            "['audio', 'effects', 'flow', 'font', 'label', 'physics-rapier', 'tilemap', 'ui']";
        let run = playing(bundle).set(&format!("plugins.disable={unused}"));
        let run = run.args(["--dump", "dump.jsonl"]).frames(0);
        (run.status, fs::read(run.folder.path().join("dump.jsonl")).ok(), run.stderr)
    };
    let (whole, length) = (outcome(&BUNDLE), BUNDLE.len());
    assert_eq!(whole.0, Some(0));
    // All but the library's own bytes lie at the two ends.
    let library = place_of(&BUNDLE, b"libraries/") + 60;
    let ends = (0..library).chain(length - 700..length).step_by(9);
    for place in ends.chain((library..length).step_by(length / 10)) {
        let mut bundle = BUNDLE.clone();
        bundle[place] ^= 1 << (place % 8);
        let (status, dump, log) = outcome(&bundle);
        let is_noticed = ["is damaged", "is truncated"].iter().any(|word| log.contains(word));
        assert!(
            status == Some(1) && is_noticed || (status, dump) == (whole.0, whole.1.clone()),
            "byte {place} of {length}: {status:?}: {log}"
        );
    }
}

#[test]
fn damage_late_in_streamed_music_is_noticed_before_it_plays() {
    let (mut bundle, tune) = (super::playing::with_music(13).bundle(), super::playing::wav(13));
    let place = place_of(&bundle, &tune[tune.len() - 64..]);
    bundle[place] ^= 0x40;
    refused(bundle, &["pong.copra/assets/tune.wav: the bundle is damaged"]);
}

#[test]
fn sizes_are_limited_and_not_taken_on_trust() {
    let claiming = |name: &str, length: u32| {
        let mut bundle = BUNDLE.clone();
        let mut zip = ZipArchive::new(Cursor::new(&*BUNDLE)).unwrap();
        let entry = zip.by_name(name).unwrap();
        for at in [entry.header_start() + 22, entry.central_header_start() + 24] {
            bundle[at as usize..][..4].copy_from_slice(&length.to_le_bytes());
        }
        bundle
    };
    let library = format!("libraries/{}/{}", platform(), library_file("game"));
    refused(claiming(&library, 3 << 30), &["1 GiB together"]);
    refused(claiming(&library, 1000), &["the bundle is damaged"]);
    refused(claiming("assets/red.png", 3 << 30), &["red.png: the file is larger than 1 GiB"]);
    refused(claiming("assets/red.png", 1 << 20), &["red.png: the bundle is damaged"]);
    refused(with("manifest.toml", vec![b'#'; 2 << 20]), &["manifest.toml: larger than 1 MiB"]);
}

#[test]
fn nothing_in_a_bundle_leads_outside_it() {
    for name in ["../x", "/x", "assets/../../x", "..\\x", "C:/x"] {
        refused(with(name, "x"), &["pong.copra: the entry ", "outside the bundle"]);
    }
    refused(with_manifest("folder = \"\"", "folder = '..'"), &["\"..\" leads outside the bundle"]);
    refused(
        with_manifest("game = \"libraries", "game = \"../libraries"),
        &["leads outside the bundle"],
    );
    for key in ["plugins.folders = ['.']", "audio.out = 'a.wav'", "storage.folder = 'saves'"] {
        let run = playing(with("config.toml", key)).frames(0);
        run.failed_with(&["pong.copra/config.toml:1: a bundle may not set"]);
        assert_eq!(names_in(run.folder.path()), ["pong.copra"]);
    }
    for key in ["assets.folders = ['..']", "assets.folders = ['/']", "game.scene = '../a.toml'"] {
        refused(with("config.toml", key), &["config.toml:1: ", "leads outside the bundle"]);
    }
    let elsewhere = Studio::new();
    let absolute = elsewhere.at("script/assets/red.png");
    for path in ["../../near.png", "../../pong.copra2/near.png", absolute.to_str().unwrap()] {
        let run = playing(with("assets/a.toml", showing(path))).file("near.png", png(1, 1, RED));
        let run = run.file("pong.copra2/near.png", png(1, 1, RED)).frames(0);
        run.failed_with(&["a.toml:4: ", ".png: this is outside the bundle"]);
    }
}
