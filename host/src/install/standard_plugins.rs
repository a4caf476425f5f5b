//! Building the standard plugins, for an executable that came without them.

use std::collections::BTreeSet;
use std::env::consts::DLL_SUFFIX;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use copra::{Context, Result, bail};
use copra_player::paths::shown;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value as Json;

use super::embedded::PROFILE;
use crate::cargo;

const NO_CARGO: &str =
    "cannot run cargo to build the standard plugins; install Rust from https://rustup.rs";
/// A standalone game has these plugins, and its player may have no Visual C++ runtime.
const STATIC_RUNTIME: &str =
    r#"target.'cfg(target_env = "msvc")'.rustflags = ["-C", "target-feature=+crt-static"]"#;
const LINES_SHOWN: usize = 25;

fn cargo(sources: &Path, subcommand: &str) -> Command {
    let mut cargo = cargo::command(sources);
    cargo.args([subcommand, "--package", "copra-plugin-*"]);
    // Meant for the user's game, these would make plugins for another machine.
    cargo.env_remove("CARGO_BUILD_TARGET");
    cargo
}

/// How many packages go into the plugins. Asking also downloads them.
fn package_count(sources: &Path) -> Result<usize> {
    let mut tree = cargo(sources, "tree");
    let tree =
        tree.args(["--edges", "normal,build", "--prefix", "none"]).output().context(NO_CARGO)?;
    let text = String::from_utf8_lossy(&tree.stdout);
    let packages = text.lines().filter(|line| !line.is_empty()).map(|line| line.split(" (").next());
    Ok(packages.collect::<BTreeSet<_>>().len())
}

/// Moves the bar on by cargo's messages, and gives the libraries that they name.
fn follow(messages: impl BufRead, bar: &ProgressBar) -> Vec<PathBuf> {
    let (mut done, mut libraries) = (BTreeSet::new(), Vec::new());
    for line in messages.split(b'\n').map_while(Result::ok) {
        let message: Json = serde_json::from_slice(&line).unwrap_or_default();
        let (name, kind) = (&message["target"]["name"], &message["target"]["kind"][0]);
        let Some(name) = name.as_str().filter(|_| kind != "custom-build") else { continue };
        done.insert(message["package_id"].to_string());
        bar.set_position(done.len() as u64);
        bar.set_message(name.to_owned());
        if name.starts_with("copra_plugin_") {
            let files = message["filenames"].as_array().into_iter().flatten();
            let files = files.filter_map(Json::as_str).filter(|file| file.ends_with(DLL_SUFFIX));
            libraries.extend(files.map(PathBuf::from));
        }
    }
    libraries
}

/// Puts the libraries in `out`. What a build that was cut short has left in `work` is used again.
pub fn build(sources: &Path, work: &Path, out: &Path) -> Result {
    log::info!(
        "building the standard plugins in {}; this is done once, and takes minutes",
        shown(work)
    );
    let style = "{spinner} {elapsed:>4} [{bar:30}] {pos}/{len} {wide_msg}";
    let bar = ProgressBar::no_length().with_message("downloading");
    bar.set_style(ProgressStyle::with_template(style)?.progress_chars("=> "));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar.set_length(package_count(sources)? as u64);

    let (log, own_target) = (work.join("build.log"), work.join("target"));
    let mut cargo = cargo(sources, "build");
    cargo.args(["--profile", PROFILE, "--message-format", "json-render-diagnostics"]);
    cargo.args(["--config", STATIC_RUNTIME]);
    if std::env::var_os("CARGO_TARGET_DIR").is_none_or(|folder| Path::new(&folder).is_relative()) {
        cargo.arg("--target-dir").arg(&own_target);
    }
    cargo.stdout(Stdio::piped()).stderr(File::create(&log).context(shown(&log))?);
    let mut cargo = cargo.spawn().context(NO_CARGO)?;
    let libraries = follow(BufReader::new(cargo.stdout.take().context(NO_CARGO)?), &bar);
    let succeeded = cargo.wait()?.success();
    bar.finish_and_clear();
    if !succeeded || libraries.is_empty() {
        let text = fs::read_to_string(&log).unwrap_or_default();
        let lines: Vec<_> = text.lines().collect();
        let advice = match cfg!(target_os = "linux") {
            true => {
                " They need the headers of ALSA and udev (on Debian: pkg-config libasound2-dev libudev-dev)."
            }
            false => "",
        };
        bail!(
            "the standard plugins do not build.{advice} The next run tries again. {} ends:\n{}",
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
    // Only room on the disk is lost if this fails.
    let _ = fs::remove_dir_all(own_target);
    Ok(())
}
