//! Having cargo build a game or a plugin.

use std::env::consts::DLL_EXTENSION;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use copra::{Context, Error, Result};
use copra_core::paths::extension;
use copra_player::paths;
use copra_player::paths::shown;
use serde_json::Value as Json;

/// Cargo, to be run in a folder.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // Left over from `cargo run`, these would make the two builds keep invalidating each other.
    for (name, _) in std::env::vars_os() {
        let inherited = ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"];
        if inherited.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    cargo.current_dir(folder).stdin(Stdio::null());
    cargo
}

/// A build of the library in a folder, in the dev profile unless an argument says otherwise.
pub struct Build {
    folder: PathBuf,
    cargo: Command,
    /// For the compiler, when it links the library.
    rustc_flags: &'static [&'static str],
}

/// What came of a build.
pub struct Built {
    /// The package's own library.
    pub library: Result<PathBuf>,
    /// The folders of the packages on this machine that went into it, its own too.
    pub sources: Vec<PathBuf>,
    /// The compiler's errors, without colours.
    pub errors: String,
}

impl Built {
    /// A build that cargo could not even be started for.
    pub fn failure(error: Error) -> Self {
        Self { library: Err(error), sources: Vec::new(), errors: String::new() }
    }
}

impl Build {
    fn new(folder: &Path, subcommand: &str, rustc_flags: &'static [&'static str]) -> Self {
        let mut cargo = command(folder);
        cargo.args([subcommand, "--lib"]);
        Self { folder: folder.to_owned(), cargo, rustc_flags }
    }

    pub fn of(folder: &Path) -> Self {
        Self::new(folder, "build", &[])
    }

    /// One for Windows that needs no Visual C++ runtime. Unlike rustflags, a flag of `cargo rustc`
    /// replaces none of the user's.
    pub fn with_static_runtime(folder: &Path) -> Self {
        Self::new(folder, "rustc", &["--", "-C", "target-feature=+crt-static"])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.cargo.args(arguments);
        self
    }

    pub fn library(self) -> Result<PathBuf> {
        self.run()?.library
    }

    /// Runs cargo, whose progress and messages go to standard error as they would without Copra.
    pub fn run(mut self) -> Result<Built> {
        let manifest = self.folder.join("Cargo.toml");
        let manifest = paths::real(&manifest).context(shown(&manifest))?;
        paths::check_no_backslash(&manifest)?;
        if !self.folder.join(".copra/sdk").is_dir()
            && std::fs::read_to_string(&manifest).is_ok_and(|text| text.contains("\".copra/sdk\""))
        {
            let name = shown(manifest.parent().unwrap_or(&self.folder));
            return Err(Error::new(format!("{name} has lost its SDK; run `copra sdk` in it")));
        }
        let in_colour = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let format = if in_colour { "json-diagnostic-rendered-ansi" } else { "json" };
        let cargo = self.cargo.args(["--message-format", format]).args(self.rustc_flags);
        let mut cargo = cargo.stdout(Stdio::piped()).spawn().context(format!(
            "cannot run cargo to build {}; install Rust from https://rustup.rs",
            shown(&self.folder)
        ))?;
        let output = cargo.stdout.take().context("cargo has no output")?;
        let mut built = read_messages(output, &manifest);
        if !cargo.wait()?.success() {
            let name = shown(manifest.parent().unwrap_or(&self.folder));
            built.library =
                Err(Error::new(format!("{name} does not build; see cargo's errors above")));
        }
        Ok(built)
    }
}

fn read_messages(output: impl Read, manifest: &Path) -> Built {
    let (mut library, mut sources, mut errors) = (None, Vec::new(), String::new());
    for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
        let message: Json = serde_json::from_slice(&line).unwrap_or_default();
        if let Some(text) = message["message"]["rendered"].as_str() {
            let _ = std::io::stderr().write_all(text.as_bytes());
            if message["message"]["level"] == "error" {
                errors += &without_colours(text);
            }
        }
        let is_local = message["package_id"].as_str().is_some_and(|id| id.starts_with("path+"));
        let package = message["manifest_path"].as_str().filter(|_| is_local);
        let Some(package) = package.and_then(|path| paths::real(path).ok()) else {
            continue;
        };
        sources.extend(package.parent().map(Path::to_owned));
        let kinds = message["target"]["crate_types"].as_array();
        if package == manifest && kinds.is_some_and(|kinds| kinds.contains(&"cdylib".into())) {
            let files = message["filenames"].as_array().into_iter().flatten();
            // Another target's library has that target's extension.
            let is_library =
                |file: &&str| [DLL_EXTENSION, "so", "dll", "dylib"].contains(&&*extension(file));
            library =
                files.filter_map(Json::as_str).find(is_library).map(PathBuf::from).or(library);
        }
    }
    sources.sort();
    sources.dedup();
    let advice = format!("{}: give it `crate-type = [\"cdylib\"]` under [lib]", shown(manifest));
    Built { library: library.context(advice), sources, errors }
}

fn without_colours(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().unwrap_or_default();
    pieces.fold(first.to_owned(), |all, piece| all + piece.split_once('m').map_or(piece, |it| it.1))
}
