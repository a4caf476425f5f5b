//! Building the standard plugins, for an executable that came without them.

use std::collections::BTreeSet;
use std::env::consts::DLL_SUFFIX;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use cargo_metadata::Message;
use copra::{Context, Result, bail};
use copra_player::file_system::names_in;
use copra_player::paths::shown;
use indicatif::{ProgressBar, ProgressStyle};

use crate::cargo;

/// The profile that this executable was built in.
const PROFILE: &str = env!("COPRA_PROFILE");
const NO_CARGO: &str =
    "cannot run cargo to build the standard plugins; install Rust from https://rustup.rs";
const LINES_SHOWN: usize = 25;

/// The editor is built only for those who use it.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    Plugins,
    Editor,
}

fn cargo(selection: Selection, sources: &Path, subcommand: &str) -> Command {
    // From there, cargo reads the flags in `.cargo/config.toml`.
    let mut cargo = cargo::command(sources);
    cargo.arg(subcommand);
    for id in names_in(&sources.join("plugins")) {
        let is_package = sources.join("plugins").join(&id).join("Cargo.toml").is_file();
        if is_package && (id == "editor") == (selection == Selection::Editor) {
            cargo.args(["--package", &format!("copra-plugin-{id}")]);
        }
    }
    // This is meant for the user's game. Here it would build plugins for another machine.
    cargo.env_remove("CARGO_BUILD_TARGET");
    cargo
}

/// How many packages go into the plugins. Asking also downloads them.
fn package_count(selection: Selection, sources: &Path) -> Result<usize> {
    let mut tree = cargo(selection, sources, "tree");
    let tree =
        tree.args(["--edges", "normal,build", "--prefix", "none"]).output().context(NO_CARGO)?;
    let text = String::from_utf8_lossy(&tree.stdout);
    let packages = text.lines().filter(|line| !line.is_empty()).map(|line| line.split(" (").next());
    Ok(packages.collect::<BTreeSet<_>>().len())
}

/// Advances the bar with each package that cargo builds, and returns the plugins' libraries.
fn track_progress(output: impl Read, bar: &ProgressBar) -> Vec<PathBuf> {
    let (mut done, mut libraries) = (BTreeSet::new(), Vec::new());
    for message in cargo::messages(output) {
        let Message::CompilerArtifact(artifact) = message else { continue };
        if artifact.target.is_custom_build() {
            continue;
        }
        if artifact.target.name.starts_with("copra_plugin_") {
            let files = artifact.filenames.iter().filter(|it| it.as_str().ends_with(DLL_SUFFIX));
            libraries.extend(files.map(PathBuf::from));
        }
        done.insert(artifact.package_id);
        bar.set_position(done.len() as u64);
        bar.set_message(artifact.target.name);
    }
    libraries
}

/// Puts the libraries in `out`. An interrupted build resumes from what it left in `work`.
pub fn build(selection: Selection, sources: &Path, work: &Path, out: &Path) -> Result {
    let (what, verb) = match selection {
        Selection::Plugins => ("the standard plugins", "do"),
        Selection::Editor => ("the editor", "does"),
    };
    log::info!("building {what} in {}; this is done once, and takes minutes", shown(work));
    let style = "{spinner} {elapsed:>4} [{bar:30}] {pos}/{len} {wide_msg}";
    let bar = ProgressBar::no_length().with_message("downloading");
    bar.set_style(ProgressStyle::with_template(style)?.progress_chars("=> "));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar.set_length(package_count(selection, sources)? as u64);

    let (log, own_target) = (work.join("build.log"), work.join("target"));
    let mut cargo = cargo(selection, sources, "build");
    cargo.args(["--profile", PROFILE, "--message-format", "json-render-diagnostics"]);
    if std::env::var_os("CARGO_TARGET_DIR").is_none_or(|folder| Path::new(&folder).is_relative()) {
        cargo.arg("--target-dir").arg(&own_target);
    }
    cargo.stdout(Stdio::piped()).stderr(File::create(&log).context(shown(&log))?);
    let mut cargo = cargo.spawn().context(NO_CARGO)?;
    let libraries = track_progress(cargo.stdout.take().context(NO_CARGO)?, &bar);
    let succeeded = cargo.wait()?.success();
    bar.finish_and_clear();
    if !succeeded || libraries.is_empty() {
        let text = fs::read_to_string(&log).unwrap_or_default();
        let lines: Vec<_> = text.lines().collect();
        let advice = match cfg!(target_os = "linux") && selection == Selection::Plugins {
            true => {
                " They need the headers of ALSA and udev (on Debian: pkg-config libasound2-dev libudev-dev)."
            }
            false => "",
        };
        bail!(
            "{what} {verb} not build.{advice} The next run tries again. {} ends:\n{}",
            shown(&log),
            lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n")
        );
    }
    for library in libraries {
        let copy = out.join(library.file_name().unwrap_or_default());
        let copied = fs::copy(&library, &copy)
            .and_then(|_| File::options().write(true).open(&copy)?.sync_all());
        copied.context(format!("cannot write {}", shown(&copy)))?;
    }
    // A failure here only wastes disk space.
    let _ = fs::remove_dir_all(own_target);
    Ok(())
}
