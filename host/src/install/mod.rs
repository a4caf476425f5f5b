//! Where the standard plugins, the SDK and the templates are, however Copra was installed.

mod cache;
mod standard_plugins;
mod tree;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail};
use copra_player::paths::{executable, shown};
pub use tree::files_under;

use self::cache::Cache;

/// What `build.rs` has taken in.
mod embedded {
    include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
}

pub use embedded::TARGET;

/// What a standalone game's executable is a copy of.
pub fn player() -> Result<PathBuf> {
    let player = executable()?.with_file_name(format!("copra-player{EXE_SUFFIX}"));
    if !player.is_file() {
        bail!(
            "{}: no such file; install Copra again, and keep its programs together",
            shown(&player)
        );
    }
    Ok(player)
}

/// The folder of the standard plugins: a package's own, or the one that they are built into after
/// `cargo install`, or else that of the executable, where `cargo build` leaves them.
pub fn plugin_folder() -> Result<PathBuf> {
    let executable = executable()?;
    let beside = executable.parent().unwrap_or(Path::new("."));
    let packaged = [beside.join("plugins"), beside.with_file_name("lib").join("copra/plugins")];
    if let Some(folder) = packaged.into_iter().find(|folder| folder.is_dir()) {
        return Ok(folder);
    }
    let is_cargos = beside.ends_with("bin") && beside.with_file_name(".crates.toml").is_file();
    if embedded::FILES.is_empty() && !is_cargos {
        return Ok(beside.to_owned());
    }
    let cache = Cache::of(&executable)?;
    match cache.ready("plugins") {
        Some(folder) => Ok(folder),
        None => {
            let sources = source_folder()?;
            cache.make("plugins", |out| standard_plugins::build(&sources, &cache.folder, out))
        }
    }
}

/// The folder of the host's source. In a shipped executable it has been blanked.
pub fn built_in() -> &'static Path {
    // It must stay one string for that, and not be worked into the code.
    Path::new(std::hint::black_box(env!("CARGO_MANIFEST_DIR")))
}

/// A folder that has `Cargo.toml`, `Cargo.lock`, `plugin-api` and `host/templates`, as Copra's
/// source does.
pub fn source_folder() -> Result<PathBuf> {
    let executable = executable()?;
    let packaged = executable.ancestors().nth(2).unwrap_or(&executable).join("share/copra");
    if packaged.join("plugin-api").is_dir() {
        return Ok(packaged);
    }
    if !embedded::FILES.is_empty() {
        let cache = Cache::of(&executable)?;
        return cache.ready("sources").map_or_else(|| cache.make("sources", unpack), Ok);
    }
    match built_in().parent().filter(|checkout| checkout.is_absolute()) {
        Some(checkout) if checkout.join("plugin-api").is_dir() => Ok(checkout.to_owned()),
        _ => bail!(
            "the SDK is neither in {} nor where this Copra was built; install Copra again, and \
             keep its bin, lib and share folders together",
            shown(packaged)
        ),
    }
}

/// Writes a file, and the folders that lead to it.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| std::fs::write(path, bytes))
        .context(format!("cannot write {}", shown(path)))
}

/// Copra's own `Cargo.toml`, for a workspace that has only these members.
pub fn workspace_manifest(sources: &Path, members: &[&str]) -> Result<toml::Table> {
    let file = sources.join("Cargo.toml");
    let text = std::fs::read_to_string(&file).context(shown(&file))?;
    let mut manifest: toml::Table = text.parse().context(shown(&file))?;
    let workspace = manifest.get_mut("workspace").and_then(toml::Value::as_table_mut);
    let workspace = workspace.context(format!("{} has no [workspace]", shown(&file)))?;
    workspace.insert("members".to_owned(), members.to_vec().into());
    workspace.remove("exclude");
    Ok(manifest)
}

fn unpack(out: &Path) -> Result {
    embedded::FILES.iter().try_for_each(|(name, bytes)| write_file(&out.join(name), bytes))?;
    let manifest = workspace_manifest(out, &["plugin-api/*", "plugins/*"])?;
    write_file(&out.join("Cargo.toml"), manifest.to_string().as_bytes())
}
