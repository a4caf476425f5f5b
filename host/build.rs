//! `cargo install --git` installs the executable alone, and may then remove its checkout. So a build
//! in such a checkout takes in the sources of the standard plugins, the SDK and the templates. Any
//! other build takes in nothing, and is not repeated when those change.

#[path = "src/install/tree.rs"]
mod tree;

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

fn sources(root: &Path) -> std::io::Result<Vec<String>> {
    let mut files =
        ["Cargo.toml", "Cargo.lock", "LICENSE-APACHE", "LICENSE-MIT"].map(String::from).to_vec();
    for folder in ["plugin-api", "plugins", "host/templates"] {
        let is_wanted = |file: &String| folder == "host/templates" || !file.contains("/tests/");
        let found = tree::files_under(&root.join(folder))?.into_iter().filter(is_wanted);
        files.extend(found.map(|file| format!("{folder}/{file}")));
    }
    Ok(files)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    // Or Windows would need the Visual C++ runtime installed. Elsewhere it does nothing.
    static_vcruntime::metabuild();
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = package.parent().ok_or("the package is not in Copra's workspace")?;
    // Cargo leaves this mark in each checkout that it makes.
    let files = if root.join(".cargo-ok").exists() { sources(root)? } else { Vec::new() };

    let (mut entries, mut hasher) = (String::new(), DefaultHasher::new());
    for file in files {
        let path = root.join(&file);
        (&file, fs::read(&path)?).hash(&mut hasher);
        writeln!(entries, "({file:?}, include_bytes!({path:?})),")?;
    }
    let (profile, target) = (env::var("PROFILE")?, env::var("TARGET")?);
    (&profile, &target).hash(&mut hasher);
    let code = format!(
        "pub static FILES: &[(&str, &[u8])] = &[{entries}];\n\
         pub const FINGERPRINT: u64 = {};\n\
         pub const PROFILE: &str = {:?};\n\
         pub const TARGET: &str = {target:?};\n",
        hasher.finish(),
        if profile == "debug" { "dev" } else { "release" },
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("embedded.rs"), code)?)
}
