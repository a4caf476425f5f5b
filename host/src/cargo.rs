//! Running cargo to build a game or a plugin.

use std::env::consts::DLL_EXTENSION;
use std::ffi::OsStr;
use std::io::{BufReader, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{CrateType, Message, Metadata, MetadataCommand, PackageId, Target};
use copra::{Context, Error, Result};
use copra_core::paths::extension;
use copra_player::paths;
use copra_player::paths::shown;
use indicatif::{ProgressBar, ProgressStyle};

/// A cargo command that runs in `folder`.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // `cargo run` sets these. If they were inherited, each build would invalidate the other.
    for (name, _) in std::env::vars_os() {
        let inherited = ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"];
        if inherited.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    cargo.current_dir(folder).stdin(Stdio::null());
    cargo
}

/// The workspace that a package is in. Asking takes no lock, and resolves no dependencies.
pub fn metadata(package: &Path) -> Option<Metadata> {
    let asked = command(package).args(["metadata", "--no-deps", "--format-version", "1"]).output();
    MetadataCommand::parse(str::from_utf8(&asked.ok()?.stdout).ok()?).ok()
}

/// The folder that a package is built in.
pub fn target_folder(package: &Path) -> Option<PathBuf> {
    metadata(package).map(|workspace| workspace.target_directory.into())
}

/// Parses the output of `--message-format json`. Lines that are not UTF-8 are skipped, since a
/// procedural macro can print anything.
pub fn messages(output: impl Read) -> impl Iterator<Item = Message> {
    Message::parse_stream(BufReader::new(output))
        .take_while(|line| line.as_ref().err().is_none_or(|it| it.kind() == ErrorKind::InvalidData))
        .flatten()
}

/// A build of the library in a folder, in the dev profile unless an argument says otherwise.
pub struct Build {
    folder: PathBuf,
    cargo: Command,
    /// For the compiler, when it links the library.
    rustc_flags: &'static [&'static str],
    /// It is hidden where cargo shows its own progress.
    spinner: ProgressBar,
}

/// The outcome of a build.
pub struct Built {
    /// The package's own library.
    pub library: Result<PathBuf>,
    /// The folders of the package and of its path dependencies.
    pub sources: Vec<PathBuf>,
    /// The compiler's errors, without colours.
    pub errors: String,
}

impl Built {
    /// The outcome when cargo could not be started.
    pub fn failure(error: Error) -> Self {
        Self { library: Err(error), sources: Vec::new(), errors: String::new() }
    }
}

impl Build {
    fn new(folder: &Path, subcommand: &str, rustc_flags: &'static [&'static str]) -> Self {
        let mut cargo = command(folder);
        cargo.args([subcommand, "--lib"]);
        Self { folder: folder.to_owned(), cargo, rustc_flags, spinner: ProgressBar::hidden() }
    }

    pub fn of(folder: &Path) -> Self {
        Self::new(folder, "build", &[])
    }

    /// A build by a [`command`] that has its subcommand and its flags. It shows a spinner in place of
    /// cargo's own progress and warnings. The compiler's messages are still shown.
    pub fn quietly(folder: &Path, mut cargo: Command) -> Self {
        cargo.arg("--quiet");
        let style = ProgressStyle::with_template("{spinner} {elapsed:>4} {wide_msg}");
        let spinner = style.into_iter().fold(ProgressBar::new_spinner(), ProgressBar::with_style);
        spinner.enable_steady_tick(Duration::from_millis(200));
        Self { folder: folder.to_owned(), cargo, rustc_flags: &[], spinner }
    }

    /// A Windows build that needs no Visual C++ runtime. It uses `cargo rustc`, because setting
    /// rustflags would replace the user's own.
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
        let mut built = read_messages(output, &manifest, &self.spinner);
        self.spinner.finish_and_clear();
        if !cargo.wait()?.success() {
            let name = shown(manifest.parent().unwrap_or(&self.folder));
            built.library =
                Err(Error::new(format!("{name} does not build; see cargo's errors above")));
        }
        Ok(built)
    }
}

fn is_local(package: &PackageId) -> bool {
    package.repr.starts_with("path+")
}

/// The folder of a path dependency. One that fails to compile has no artifact to name its manifest,
/// but must be watched for the fix.
fn package_folder(package: &PackageId, target: &Target) -> Option<PathBuf> {
    let mut folders = target.src_path.ancestors().filter(|_| is_local(package));
    paths::real(folders.find(|folder| folder.join("Cargo.toml").is_file())?).ok()
}

/// Whether a file is a dynamic library, for this platform or another.
fn is_library(file: &Path) -> bool {
    [DLL_EXTENSION, "so", "dll", "dylib", "wasm"].contains(&&*extension(file))
}

fn read_messages(output: impl Read, manifest: &Path, spinner: &ProgressBar) -> Built {
    let (mut library, mut sources, mut errors) = (None, Vec::new(), String::new());
    for message in messages(output) {
        if let Message::CompilerArtifact(artifact) = &message {
            spinner.inc(1);
            spinner.set_message(format!(
                "{} done, last {}",
                spinner.position(),
                artifact.target.name
            ));
        }
        match message {
            Message::CompilerMessage(compiled) => {
                let text = compiled.message.rendered.unwrap_or_default();
                let _ = spinner.suspend(|| std::io::stderr().write_all(text.as_bytes()));
                if compiled.message.level == DiagnosticLevel::Error {
                    errors += &without_colours(&text);
                }
                sources.extend(package_folder(&compiled.package_id, &compiled.target));
            }
            Message::CompilerArtifact(artifact) if is_local(&artifact.package_id) => {
                let Ok(package) = paths::real(&artifact.manifest_path) else { continue };
                sources.extend(package.parent().map(Path::to_owned));
                if package == manifest && artifact.target.crate_types.contains(&CrateType::CDyLib) {
                    let mut files = artifact.filenames.into_iter().map(PathBuf::from);
                    library = files.find(|file| is_library(file)).or(library);
                }
            }
            _ => {}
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_continue_after_a_line_that_is_not_utf8() {
        let output = b"\xff\n{\"reason\": \"build-finished\", \"success\": true}\n";
        let all: Vec<_> = messages(&output[..]).collect();
        assert!(matches!(all[..], [Message::BuildFinished(_)]), "{all:?}");
    }
}
