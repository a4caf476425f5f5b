//! The engine's own files for a browser: the page, the hosts and the standard plugins. A package
//! has them in its `web` folder. Otherwise each is built when a game first needs it.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::Message;
use copra::{Context, Result, bail};
use copra_player::paths::{self, shown};

use super::compile::{self, Source};
use super::stamp;
use crate::cargo;
use crate::install::{self, WebFolder};

pub const BACKENDS: [&str; 2] = ["webgl", "webgpu"];
pub const PAGE_FILES: [&str; 3] = ["page.js", "index.html", "start.html"];
/// The name of the image plugin's smaller module, which has no decoder but PNG's.
pub const PNG_ONLY: &str = "image-png";
/// The program that finishes a host and joins the page's scripts.
const TOOL: &str = "copra-web-build";

#[derive(Clone)]
pub struct EngineFiles {
    folder: WebFolder,
    /// The cargo profile of the hosts.
    profile: &'static str,
}

/// Called with what is about to be built.
pub type Announce<'a> = &'a mut dyn FnMut(&str) -> Result;

/// The sources that cargo used, and the files that tell it how.
fn inputs_of(built: &Path, sources: &Path) -> Vec<PathBuf> {
    let mut inputs = compile::inputs(built);
    let packages: BTreeSet<_> = inputs.iter().filter_map(|it| compile::package_of(it)).collect();
    let manifests = packages.into_iter().chain([sources]).map(|it| it.join("Cargo.toml"));
    let others: Vec<_> = manifests.chain([sources.join("Cargo.lock")]).collect();
    inputs.extend(others);
    inputs
}

fn build_tool(sources: &Path, target: &Path) -> Result<PathBuf> {
    // A checkout's build has made it, perhaps with another compiler than the one for browsers.
    let built = target.join("debug").join(format!("{TOOL}{EXE_SUFFIX}"));
    let inputs = compile::inputs(&built);
    if !inputs.is_empty() && stamp::is_newer(&built, &inputs) {
        return Ok(built);
    }
    let mut cargo = cargo::command(sources);
    // With the whole workspace selected, its dependencies are those that may be built already.
    cargo.args(["build", "--workspace", "--bin", TOOL]);
    cargo.args(["--message-format", "json-render-diagnostics", "--target-dir"]).arg(target);
    let cargo = cargo.env_remove("CARGO_BUILD_TARGET").stdout(Stdio::piped());
    let mut cargo =
        cargo.spawn().context("cannot run cargo; install Rust from https://rustup.rs")?;
    let messages = cargo::messages(cargo.stdout.take().context("cargo has no output")?);
    let programs = messages.filter_map(|message| match message {
        Message::CompilerArtifact(artifact) => artifact.executable,
        _ => None,
    });
    let tool = programs.last();
    cargo.wait()?;
    tool.map(PathBuf::from).context(format!("{TOOL} does not build; see cargo's errors above"))
}

/// Gives the tool's own inputs.
fn run_tool(sources: &Path, target: &Path, arguments: &[&OsStr]) -> Result<Vec<PathBuf>> {
    let tool = build_tool(sources, target)?;
    if !Command::new(&tool).args(arguments).stdin(Stdio::null()).status()?.success() {
        bail!("{TOOL} has failed; see its errors above");
    }
    Ok(inputs_of(&tool, sources))
}

impl EngineFiles {
    /// `is_quick` asks a checkout for hosts that build in less time, but are large and slow.
    pub fn find(is_quick: bool) -> Result<Self> {
        Ok(Self::in_folder(install::web_folder()?, is_quick))
    }

    pub fn in_folder(folder: WebFolder, is_quick: bool) -> Self {
        let is_quick = is_quick && matches!(folder, WebFolder::Built { is_checkout: true, .. });
        Self { folder, profile: if is_quick { "web-quick" } else { "web-host" } }
    }

    /// The folder that has the [`PAGE_FILES`].
    pub fn page(&self, announce: Announce<'_>) -> Result<PathBuf> {
        let WebFolder::Built { sources, target, out, .. } = &self.folder else {
            return Ok(self.folder.path().to_owned());
        };
        stamp::renew(out, &out.join(PAGE_FILES[0]), || {
            announce("the page")?;
            let page = sources.join("host/web/page");
            for name in &PAGE_FILES[1..] {
                paths::write_whole(&out.join(name), &fs::read(page.join(name))?)?;
            }
            let (main, joined) = (page.join("main.ts"), out.join(PAGE_FILES[0]));
            let arguments = ["page".as_ref(), main.as_os_str(), joined.as_os_str()];
            Ok([run_tool(sources, target, &arguments)?, vec![page.clone()]].concat())
        })?;
        Ok(out.clone())
    }

    /// A host's module, beside which its JavaScript lies. None if a prebuilt folder lacks it.
    pub fn host(&self, backend: &str, announce: Announce<'_>) -> Result<Option<PathBuf>> {
        let name = format!("host-{backend}");
        let WebFolder::Built { sources, target, out, .. } = &self.folder else {
            let file = self.folder.path().join(name).with_extension("wasm");
            return Ok(Some(file).filter(|file| file.is_file()));
        };
        let folder = out.join(self.profile);
        let file = folder.join(&name).with_extension("wasm");
        stamp::renew(out, &file, || {
            announce(&format!("the engine ({backend})"))?;
            let built = compile::host(sources, backend, self.profile, target)?;
            let arguments = ["host".as_ref(), built.as_os_str(), name.as_ref(), folder.as_os_str()];
            Ok([run_tool(sources, target, &arguments)?, inputs_of(&built, sources)].concat())
        })?;
        Ok(Some(file))
    }

    /// The module of this id, if a prebuilt folder has one.
    pub fn prebuilt(&self, id: &str) -> Option<PathBuf> {
        let WebFolder::Prebuilt(folder) = &self.folder else { return None };
        Some(folder.join("plugins").join(format!("{id}.wasm"))).filter(|file| file.is_file())
    }

    /// A standard plugin's module, and the place of any JavaScript that it has.
    pub fn plugin(&self, id: &str, announce: Announce<'_>) -> Result<(PathBuf, PathBuf)> {
        let file = self.folder.path().join("plugins").join(format!("{id}.wasm"));
        let WebFolder::Built { sources, target, out, .. } = &self.folder else {
            if !file.is_file() {
                bail!(
                    "{}: no such file, so the plugin \"{id}\" cannot run in a browser; install Copra \
                     again, or name the plugin in plugins.disable",
                    shown(&file)
                );
            }
            return Ok((file.clone(), file.with_extension("js")));
        };
        let source = match id {
            PNG_ONLY => Source::standard(sources.join("plugins/image")).without_default_features(),
            _ => Source::standard(sources.join("plugins").join(id)),
        };
        stamp::renew(out, &file, || {
            announce(&format!("the plugin \"{id}\""))?;
            let built = source.build(Some(target))?.library?;
            paths::write_whole(&file, &fs::read(&built).context(shown(&built))?)?;
            Ok(inputs_of(&built, sources))
        })?;
        Ok((file, source.script()))
    }
}
