//! `cargo install --git` installs only executables, and cargo may later delete its checkout. A build
//! in such a checkout therefore embeds the sources of the standard plugins, the SDK, the templates
//! and the browser's host. Any other build embeds nothing, so it is not repeated when those change.

#[path = "src/install/tree.rs"]
mod tree;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn sources(root: &Path) -> std::io::Result<Vec<String>> {
    let mut files =
        [".cargo/config.toml", "Cargo.toml", "Cargo.lock", "LICENSE-APACHE", "LICENSE-MIT"]
            .map(String::from)
            .to_vec();
    for folder in
        ["plugin-api", "plugins", "host/templates", "host/core", "host/render", "host/web"]
    {
        let is_wanted = |file: &String| folder == "host/templates" || !file.contains("/tests/");
        let found = tree::files_under(&root.join(folder))?.into_iter().filter(is_wanted);
        files.extend(found.map(|file| format!("{folder}/{file}")));
    }
    Ok(files)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    // Without this, Windows would need the Visual C++ runtime installed.
    static_vcruntime::metabuild();
    let profile = if env::var("PROFILE")? == "debug" { "dev" } else { "release" };
    println!("cargo::rustc-env=COPRA_PROFILE={profile}");
    println!("cargo::rustc-env=COPRA_TARGET={}", env::var("TARGET")?);

    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = package.parent().ok_or("the package is not in Copra's workspace")?;
    let mut entries = String::new();
    // Cargo leaves this file in each checkout that it makes.
    if root.join(".cargo-ok").exists() {
        for file in sources(root)? {
            writeln!(entries, "({file:?}, include_bytes!({:?})),", root.join(&file))?;
        }
    }
    let out = Path::new(&env::var("OUT_DIR")?).join("embedded_sources.rs");
    Ok(fs::write(out, format!("&[{entries}]"))?)
}
