//! Finding the engine, and the libraries that cargo builds.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

/// The folder of the profile that this test was built in, such as `target/debug`.
fn profile_folder() -> PathBuf {
    let test = env::current_exe().expect("the test's own path");
    test.ancestors().nth(2).expect("a test lies in a folder of its profile").to_owned()
}

/// The folder of the package under test, which cargo also makes the working directory.
pub(crate) fn package_folder() -> PathBuf {
    let named = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    named.unwrap_or_else(|| env::current_dir().expect("a working directory"))
}

/// The engine: `$COPRA_BIN`, or else the `copra` built beside this test, or the one that gave this
/// package its SDK if that is still there, or the one on `PATH`.
pub fn copra_binary() -> PathBuf {
    if let Some(named) = env::var_os("COPRA_BIN").map(PathBuf::from) {
        // A run has a working directory of its own.
        return if named.is_file() { std::path::absolute(&named).unwrap_or(named) } else { named };
    }
    let beside = profile_folder().join(format!("copra{EXE_SUFFIX}"));
    let noted = fs::read_to_string(package_folder().join(".copra/engine")).unwrap_or_default();
    [beside, noted.into()].into_iter().find(|file| file.is_file()).unwrap_or("copra".into())
}

/// The panic for an engine that could not be started.
#[track_caller]
pub(crate) fn no_engine(cause: &std::io::Error) -> ! {
    panic!(
        "cannot start {}: {cause}; put Copra's bin folder on PATH, or name the program in COPRA_BIN",
        copra_binary().display()
    )
}

/// The library that cargo built from an `[[example]]` with `crate-type = ["cdylib"]`, which is how
/// a package keeps games and plugins for its tests.
pub fn example_library(name: &str) -> PathBuf {
    let file = profile_folder().join(format!("examples/{DLL_PREFIX}{name}{DLL_SUFFIX}"));
    assert!(file.is_file(), "{} is not built; run `cargo build --examples`", file.display());
    file
}

/// Builds the library of the package under test, which `cargo test` does not do for a `cdylib`.
#[track_caller]
pub(crate) fn own_library() -> PathBuf {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--lib", "--message-format", "json-render-diagnostics"]);
    let built = cargo.current_dir(package_folder()).output().expect("cargo can be started");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages =
        built.stdout.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Value>);
    let files = messages.flat_map(|message| {
        let kinds = message["target"]["crate_types"].as_array();
        let is_cdylib = kinds.is_some_and(|kinds| kinds.contains(&"cdylib".into()));
        message["filenames"].as_array().filter(|_| is_cdylib).cloned().unwrap_or_default()
    });
    // The package comes after all that it depends on.
    let library = files
        .filter_map(|file| Some(file.as_str()?.to_owned()))
        .rfind(|file| file.ends_with(DLL_SUFFIX));
    library.expect("the package has `crate-type = [\"cdylib\"]` under [lib]").into()
}
