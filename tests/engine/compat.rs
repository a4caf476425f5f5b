//! What was made with each release, in today's engine. A failure here is a broken promise: mend the
//! engine, and never the files in `tests/compat/`.

mod annex;
mod belfry;
mod museum;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use copra_testing::Launch;

use crate::foreign::copy;
use crate::{assert_has, repository};

const RELEASES: [&str; 2] = ["1.0", "1.1"];

fn frozen(release: &str) -> PathBuf {
    repository().join("tests/compat").join(release)
}

fn sample(release: &str, name: &str) -> String {
    fs::read_to_string(frozen(release).join("samples").join(name)).unwrap()
}

/// Builds libraries against a release's SDK, in whose ABI `old` is `new` in one file.
fn built_with<const N: usize>(
    release: &str,
    names: [&str; N],
    change: Option<[&str; 3]>,
) -> [Vec<u8>; N] {
    // Each release builds the programs of the earlier ones too, into files of the same names.
    static BUILDING: Mutex<()> = Mutex::new(());
    let _alone = BUILDING.lock().unwrap_or_else(PoisonError::into_inner);
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = scratch.join("frozen").join(release);
    let run = |command: &mut Command| {
        let output = command.current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    let archive = fs::read(frozen(release).join("sdk.tar.gz")).unwrap();
    let unpacked = folder.join("unpacked.tar.gz");
    copy(&frozen(""), &scratch.join("frozen"));
    if fs::read(&unpacked).ok().as_ref() != Some(&archive) {
        run(Command::new("tar").args(["-xmzf", "sdk.tar.gz"]));
        fs::write(unpacked, archive).unwrap();
    }
    if let Some([file, old, new]) = change {
        let file = folder.join("abi/src").join(file);
        let source = fs::read_to_string(&file).unwrap();
        assert!(source.contains(old));
        fs::write(file, source.replacen(old, new, 1)).unwrap();
    }
    // Beside the other outside build, with which it shares its dependencies.
    let target = scratch.join("outside/target");
    let library = |name| target.join(format!("debug/examples/{DLL_PREFIX}{name}{DLL_SUFFIX}"));
    // Cargo would take another release's library for this one's.
    names.iter().for_each(|name| _ = fs::remove_file(library(*name)));
    run(Command::new(env!("CARGO"))
        .args(["build", "--locked", "--examples", "--target-dir"])
        .arg(&target));
    names.map(|name| fs::read(library(name)).unwrap())
}

#[test]
fn every_command_and_flag_of_a_release_is_still_there() {
    for line in RELEASES.map(|release| sample(release, "commands.txt")).concat().lines() {
        let words: Vec<_> = line.split(' ').collect();
        let help =
            Launch::command([words[0], "--help"]).finish().succeeded().stdout.replace('\n', " ");
        let flags: Vec<_> = words[1..].iter().map(|flag| format!(" {flag} ")).collect();
        assert_has(&help, &flags.iter().map(String::as_str).collect::<Vec<_>>());
    }
}

#[test]
fn every_value_of_a_set_keeps_its_number() {
    let values = |file: PathBuf| {
        let text = fs::read_to_string(file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let items = code.flat_map(|line| line.split(',')).map(str::trim);
        let is_value = |item: &&str| item.starts_with(char::is_uppercase) && item.contains(" = ");
        items.filter(is_value).map(str::to_owned).collect::<Vec<_>>()
    };
    let mut count = 0;
    let folders = RELEASES.map(|release| frozen(release).join("abi/src").read_dir().unwrap());
    for file in folders.into_iter().flatten().map(|entry| entry.unwrap()) {
        let today = values(repository().join("plugin-api/abi/src").join(file.file_name()));
        for value in values(file.path()) {
            assert!(today.contains(&value), "{}: {value}", file.path().display());
            count += 1;
        }
    }
    assert!(count > 400, "only {count} were found");
}
