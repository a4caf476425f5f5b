//! Where the standard plugins, the SDK and the templates are, however Copra was installed.

mod cache;
mod standard_plugins;
mod tree;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail};
use copra_player::paths::{executable, shown};
use copra_player::plugins::EDITOR_LIBRARY;
use copra_player::project;
pub use tree::files_under;

use self::cache::Cache;
use self::standard_plugins::Selection;
use crate::cargo;

const PACKAGED_PLUGINS: &str = "lib/copra/plugins";
const PACKAGED_EDITOR: &str = "lib/copra/editor";
const PACKAGED_WEB: &str = "lib/copra/web";
/// Names a folder to use in place of that.
const WEB_VARIABLE: &str = "COPRA_WEB";

pub const TARGET: &str = env!("COPRA_TARGET");

/// Source files by path. `build.rs` leaves this empty except under `cargo install --git`.
static EMBEDDED_SOURCES: &[(&str, &[u8])] =
    include!(concat!(env!("OUT_DIR"), "/embedded_sources.rs"));

/// How this executable was installed. Each way has one place for the plugins and one for the sources.
enum Installation {
    /// Unpacked into this folder, which has `bin`, `lib` and `share`.
    Package(PathBuf),
    /// By `cargo install --git`. The embedded sources are unpacked and built in the cache.
    CargoGit,
    /// By `cargo install --path`. The checkout's plugins are built in the cache.
    CargoPath,
    /// Not installed: it runs from a checkout's target folder, with the plugins beside it.
    Checkout,
}

impl Installation {
    fn of(executable: &Path) -> Self {
        let prefix = executable.ancestors().nth(2).unwrap_or(executable);
        if prefix.join(PACKAGED_PLUGINS).is_dir() {
            Self::Package(prefix.to_owned())
        } else if !EMBEDDED_SOURCES.is_empty() {
            Self::CargoGit
        } else if executable.starts_with(prefix.join("bin"))
            && prefix.join(".crates.toml").is_file()
        {
            Self::CargoPath
        } else {
            Self::Checkout
        }
    }
}

/// The executable that is copied into a standalone game.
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

/// The folder of the standard plugins. After `cargo install`, the first call builds them.
pub fn plugin_folder() -> Result<PathBuf> {
    let executable = executable()?;
    let users_choice = executable.with_file_name("plugins");
    if users_choice.is_dir() {
        return Ok(users_choice);
    }
    match Installation::of(&executable) {
        Installation::Package(prefix) => Ok(prefix.join(PACKAGED_PLUGINS)),
        Installation::Checkout => Ok(executable.parent().unwrap_or(Path::new(".")).to_owned()),
        Installation::CargoGit | Installation::CargoPath => {
            let cache = Cache::of(&executable, EMBEDDED_SOURCES, TARGET)?;
            cache.get_or_make("plugins", |out| {
                standard_plugins::build(Selection::Plugins, &source_folder()?, &cache.folder, out)
            })
        }
    }
}

/// The editor plugin, which is kept apart from those that games load. After `cargo install`, the
/// first call builds it.
pub fn editor_library() -> Result<PathBuf> {
    let executable = executable()?;
    let (folder, advice) = match Installation::of(&executable) {
        Installation::Package(prefix) => (prefix.join(PACKAGED_EDITOR), "install Copra again"),
        Installation::Checkout => {
            (executable.with_file_name(""), "build it with `cargo build --workspace`")
        }
        Installation::CargoGit | Installation::CargoPath => {
            let cache = Cache::of(&executable, EMBEDDED_SOURCES, TARGET)?;
            let build = |out: &Path| {
                standard_plugins::build(Selection::Editor, &source_folder()?, &cache.folder, out)
            };
            (cache.get_or_make("editor", build)?, "remove its folder, and it is built again")
        }
    };
    let library = folder.join(format!("{DLL_PREFIX}{EDITOR_LIBRARY}{DLL_SUFFIX}"));
    if !library.is_file() {
        bail!("{}: the editor is missing; {advice}", shown(&library));
    }
    Ok(library)
}

/// Where the page, the hosts and the standard plugins for browsers are.
#[derive(Clone)]
pub enum WebFolder {
    Prebuilt(PathBuf),
    /// Each is built when it is needed, from `sources` and in cargo's `target`, and is kept in `out`.
    Built {
        sources: PathBuf,
        target: PathBuf,
        out: PathBuf,
        is_checkout: bool,
    },
}

impl WebFolder {
    pub fn path(&self) -> &Path {
        let (Self::Prebuilt(folder) | Self::Built { out: folder, .. }) = self;
        folder
    }
}

pub fn web_folder() -> Result<WebFolder> {
    match std::env::var_os(WEB_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from) {
        Some(folder) if folder.is_dir() => Ok(WebFolder::Prebuilt(std::path::absolute(folder)?)),
        Some(folder) => bail!("{WEB_VARIABLE}: {}: no such folder", shown(folder)),
        None => installed_web_folder(),
    }
}

/// The same, whatever the environment names.
pub fn installed_web_folder() -> Result<WebFolder> {
    let executable = executable()?;
    let (target, out, is_checkout) = match Installation::of(&executable) {
        Installation::Package(prefix) => return Ok(WebFolder::Prebuilt(prefix.join(PACKAGED_WEB))),
        Installation::Checkout => {
            let target = cargo::target_folder(&source_folder()?).context(
                "cannot run cargo to build Copra for browsers; install Rust from https://rustup.rs",
            )?;
            (target.clone(), target.join("browser"), true)
        }
        Installation::CargoGit | Installation::CargoPath => {
            let cache = Cache::of(&executable, EMBEDDED_SOURCES, TARGET)?.folder;
            let named = std::env::var_os("CARGO_TARGET_DIR").map(PathBuf::from);
            let target = named.filter(|it| it.is_absolute()).unwrap_or(cache.join("web-target"));
            (target, cache.join("web"), false)
        }
    };
    Ok(WebFolder::Built { sources: source_folder()?, target, out, is_checkout })
}

/// In a checkout, the folder of the sample game with this name.
pub fn sample_folder(name: &Path) -> Option<PathBuf> {
    let is_checkout = matches!(Installation::of(&executable().ok()?), Installation::Checkout);
    Some(built_in().with_file_name("games").join(name)).filter(|it| is_checkout && it.is_dir())
}

/// The folder of the host's source. In a shipped executable it has been blanked.
pub fn built_in() -> &'static Path {
    // Blanking searches for this string, so the optimiser must not split it up.
    Path::new(std::hint::black_box(env!("CARGO_MANIFEST_DIR")))
}

/// In a checkout, the folder of the sample that a name means, if it has no library. Otherwise `name`.
pub fn sample_or(name: &Path) -> PathBuf {
    match executable().map(|executable| Installation::of(&executable)) {
        Ok(Installation::Checkout) => project::sample_or(name, &built_in().with_file_name("")),
        _ => name.to_owned(),
    }
}

/// A folder that has `Cargo.toml`, `Cargo.lock`, `plugin-api` and `host/templates`, as Copra's
/// source does.
pub fn source_folder() -> Result<PathBuf> {
    let executable = executable()?;
    let folder = match Installation::of(&executable) {
        Installation::Package(prefix) => prefix.join("share/copra"),
        Installation::CargoGit => {
            Cache::of(&executable, EMBEDDED_SOURCES, TARGET)?.get_or_make("sources", unpack)?
        }
        Installation::CargoPath | Installation::Checkout => built_in().with_file_name(""),
    };
    if !folder.is_absolute() || !folder.join("plugin-api").is_dir() {
        bail!(
            "the SDK is missing; install Copra again, and keep its bin, lib and share folders \
             together, or keep the checkout that it was built from where it is"
        );
    }
    Ok(folder)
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
    if let Some(dependencies) =
        workspace.get_mut("dependencies").and_then(toml::Value::as_table_mut)
    {
        let is_left_out = |path: &str| path.starts_with("host/") && !members.contains(&path);
        dependencies
            .retain(|_, it| !it.get("path").and_then(|it| it.as_str()).is_some_and(is_left_out));
    }
    Ok(manifest)
}

fn unpack(out: &Path) -> Result {
    EMBEDDED_SOURCES.iter().try_for_each(|(name, bytes)| write_file(&out.join(name), bytes))?;
    let for_browsers = ["host/core", "host/render", "host/web", "host/web/build"];
    let members = [&["plugin-api/*", "plugins/*"][..], &for_browsers].concat();
    let manifest = workspace_manifest(out, &members)?;
    write_file(&out.join("Cargo.toml"), manifest.to_string().as_bytes())
}
