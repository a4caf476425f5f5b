//! A plugin built apart from the workspace: by another compiler, and against an altered ABI.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use copra_testing::Launch;

use crate::plugins::is_skipped;
use crate::{repository, scene};

/// The path of a rustc of another version than the one in use.
fn other_rustc() -> String {
    let found =
        Command::new("bash").arg(repository().join("scripts/other-rustc")).output().unwrap();
    let reason = String::from_utf8_lossy(&found.stderr);
    assert!(found.status.success(), "this test cannot run: {reason}");
    String::from_utf8(found.stdout).unwrap().trim_end().to_owned()
}

/// Copies what has changed, so that cargo rebuilds only that.
pub fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        from.read_dir()
            .unwrap()
            .flatten()
            .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    } else if fs::read(to).ok() != fs::read(from).ok() {
        fs::write(to, fs::read(from).unwrap()).unwrap();
    }
}

/// Removes from an earlier copy what the original no longer has.
fn prune(original: &Path, copy: &Path) {
    for entry in copy.read_dir().into_iter().flatten().flatten() {
        let (path, original) = (entry.path(), original.join(entry.file_name()));
        if path.is_dir() {
            prune(&original, &path);
        } else if !original.exists() {
            fs::remove_file(path).unwrap();
        }
    }
}

struct Outside {
    folder: PathBuf,
    rustc: String,
}

impl Outside {
    /// Builds the greeter against a copy of the SDK, in which `old` is `new` in one file of the ABI.
    fn build(&self, change: Option<[&str; 3]>) -> Vec<u8> {
        let (folder, here) = (&self.folder, repository());
        prune(&here.join("plugin-api"), &folder.join("plugin-api"));
        copy(&here.join("plugin-api"), &folder.join("plugin-api"));
        copy(&here.join("tests/fixtures"), &folder.join("src"));
        copy(&here.join("Cargo.lock"), &folder.join("Cargo.lock"));
        let manifest = fs::read_to_string(here.join("Cargo.toml")).unwrap();
        let shared = &manifest[manifest.find("[workspace.package]").unwrap()
            ..manifest.find("[profile.dev.package").unwrap()];
        let package = "[package]\nname = 'greeter'\nedition = '2024'\n[dependencies]\ncopra-sdk.workspace = true\n\
            [lib]\npath = 'src/greeter.rs'\ncrate-type = ['cdylib']\n[workspace]\n";
        fs::write(folder.join("Cargo.toml"), format!("{package}{shared}")).unwrap();
        if let Some([file, old, new]) = change {
            let file = folder.join("plugin-api/abi/src").join(file);
            let source = fs::read_to_string(&file).unwrap();
            assert!(source.contains(old));
            fs::write(file, source.replacen(old, new, 1)).unwrap();
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["build", "--offline", "--target-dir", "target"])
            .current_dir(folder)
            .env("RUSTC", &self.rustc);
        let built = cargo.output().unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        fs::read(folder.join(format!("target/debug/{DLL_PREFIX}greeter{DLL_SUFFIX}"))).unwrap()
    }
}

#[test]
fn another_compilers_plugin_works_and_one_with_another_layout_is_skipped() {
    let outside = Outside {
        folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside"),
        rustc: other_rustc(),
    };

    let nodes = r#"{ name = "a", components = [{ type = "badge", note = "a.note" }, { type = "card", to = "you" }] }"#;
    let launch = Launch::scene(&scene(nodes)).file("a.note", "a\nb").example_plugin("caller");
    let mut game = launch.file(&format!("caller/greeter{DLL_SUFFIX}"), outside.build(None)).start();
    assert_eq!(game.screenshot().bounds(|color| color == [0, 200, 0]), Some([0, 0, 20, 20]));
    assert_eq!(game.get("a", "card.text"), "Hello, you");
    game.set("a", "badge.panic_in", "update".into());
    let failure =
        game.try_request(&copra_testing::json!({ "type": "step", "frames": 5 })).unwrap_err();
    assert!(failure.contains("plugin \"greeter\"") && game.step(1).has("a"), "{failure}");

    let (end, longer) = (
        "    pub quit: extern \"C\" fn(host: Host),\n",
        "    pub quit: extern \"C\" fn(host: Host),\n    /// New.\n    pub extra: u64,\n",
    );
    is_skipped(&outside.build(Some(["app.rs", end, longer])), "different layout of copra.app/1");
    let (field, more) =
        ("    pub host: Host,\n", "    pub host: Host,\n    /// New.\n    pub extra: u64,\n");
    is_skipped(&outside.build(Some(["plugin.rs", field, more])), "different layout of the core");
}
