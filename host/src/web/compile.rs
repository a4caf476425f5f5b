//! Running cargo for the browser. All that such a build needs is on cargo's command line and in its
//! environment, so that a package builds as it is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use copra::{Context, Result, bail};
use copra_player::paths::{self, shown};

use crate::cargo::{self, Build, Built};
use crate::install;

const TARGET: &str = "wasm32-unknown-unknown";
const TARGET_FLAGS: &str = "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS";
const HOST_FLAGS: &str = "-Ctarget-feature=+simd128";
/// A module shares the host's memory and table, so it must work at any place in them.
const MODULE_FLAGS: &str = "-Ctarget-feature=+simd128 -Crelocation-model=pic -Clink-arg=-shared \
    -Clink-arg=--experimental-pic -Clink-arg=-Bsymbolic -Clink-arg=--no-stack-first";
/// Fat LTO compiles the standard library again, as position-independent code.
const MODULE_PROFILE: [&str; 5] =
    ["inherits='release'", "codegen-units=1", "lto=true", "panic='abort'", "strip='symbols'"];
/// The file of a plugin's own JavaScript, beside its `Cargo.toml`.
const SCRIPT: &str = "web.js";

/// What a module is built from.
pub struct Source {
    /// The package's folder.
    pub folder: PathBuf,
    /// None for the package's library.
    example: Option<String>,
    /// Whether it is in Copra's own workspace.
    is_ours: bool,
    has_default_features: bool,
}

/// The files that cargo made a file from, which it lists beside it.
pub fn inputs(built: &Path) -> Vec<PathBuf> {
    let rule = std::fs::read_to_string(built.with_extension("d")).unwrap_or_default();
    let files = rule.split_once(": ").map_or("", |(_, files)| files).replace("\\ ", "\0");
    files.split_ascii_whitespace().map(|file| file.replace('\0', " ").into()).collect()
}

/// The folder of the package that a source file is in.
pub fn package_of(file: &Path) -> Option<&Path> {
    file.ancestors().find(|folder| folder.join("Cargo.toml").is_file())
}

impl Source {
    /// One of Copra's own packages.
    pub fn standard(folder: PathBuf) -> Self {
        Self { folder, example: None, is_ours: true, has_default_features: true }
    }

    pub fn without_default_features(self) -> Self {
        Self { has_default_features: false, ..self }
    }

    /// The library of the package in a folder.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let manifest = folder.join("Cargo.toml");
        if !manifest.is_file() {
            bail!("{}: no such file; name the folder of a game or a plugin", shown(&manifest));
        }
        let is_ours = cargo::metadata(folder).is_some_and(|it| is_ours(it.workspace_root.as_ref()));
        Ok(Self { is_ours, ..Self::standard(paths::real(folder).context(shown(folder))?) })
    }

    /// The source of a native library whose crate has this name. `hint` is a folder that may have it.
    pub fn of_library(library: &Path, name: &str, hint: Option<&Path>) -> Option<Self> {
        let (inputs, mut seen) = (inputs(library), BTreeSet::new());
        let packages = inputs.iter().filter_map(|file| package_of(file));
        let folders = hint.into_iter().chain(package_of(library)).chain(packages);
        let folders = folders.filter(|it| it.join("Cargo.toml").is_file() && seen.insert(*it));
        folders.filter_map(cargo::metadata).find_map(|workspace| {
            workspace.packages.iter().find_map(|package| {
                let target = package.targets.iter().find(|target| {
                    target.name.replace('-', "_") == name
                        && target.crate_types.contains(&cargo_metadata::CrateType::CDyLib)
                })?;
                Some(Self {
                    folder: package.manifest_path.parent()?.into(),
                    example: target.is_example().then(|| target.name.clone()),
                    is_ours: is_ours(workspace.workspace_root.as_ref()),
                    has_default_features: true,
                })
            })
        })
    }

    /// Where its JavaScript is, if it has any.
    pub fn script(&self) -> PathBuf {
        self.folder.join(SCRIPT)
    }

    /// Builds it in `target_folder`, or else where cargo would.
    pub fn build(&self, target_folder: Option<&Path>) -> Result<Built> {
        let sdk = self.folder.join(".copra/sdk/src");
        if sdk.is_dir() && !sdk.join("web.rs").is_file() {
            bail!(
                "{} has the SDK of Copra 1.0, which does not build for a browser; run `copra sdk` in it",
                shown(&self.folder)
            );
        }
        let mut cargo = command(&self.folder, MODULE_FLAGS, target_folder)?;
        match &self.example {
            Some(name) => cargo.args(["--example", name]),
            None => cargo.arg("--lib"),
        };
        cargo.args(["--profile", "web"]);
        for setting in MODULE_PROFILE {
            cargo.arg("--config").arg(format!("profile.web.{setting}"));
        }
        cargo.args((!self.has_default_features).then_some("--no-default-features"));
        if self.is_ours {
            cargo.args(["--features", "copra-sdk/shared-build"]);
        }
        Build::quietly(&self.folder, cargo).run()
    }
}

fn is_ours(workspace: &Path) -> bool {
    let ours = install::source_folder().ok().and_then(|folder| paths::real(folder).ok());
    ours.is_some() && ours == paths::real(workspace).ok()
}

/// Builds the host for a backend, `webgl` or `webgpu`.
pub fn host(sources: &Path, backend: &str, profile: &str, target_folder: &Path) -> Result<PathBuf> {
    let folder = sources.join("host/web");
    let mut cargo = command(&folder, HOST_FLAGS, Some(target_folder))?;
    cargo.args(["--lib", "--profile", profile, "--features", backend]);
    Build::quietly(&folder, cargo).library()
}

/// The `--cfg` options among the compiler's flags. They are all that is as right for a browser as
/// for this machine.
fn configuration<'a>(flags: impl IntoIterator<Item = &'a str>) -> String {
    let (mut kept, mut flags) = (String::new(), flags.into_iter());
    while let Some(flag) = flags.next() {
        let value = if flag == "--cfg" { flags.next() } else { flag.strip_prefix("--cfg=") };
        kept.extend(value.filter(|it| !it.contains(' ')).map(|value| format!("--cfg={value} ")));
    }
    kept
}

fn check_target(folder: &Path) -> Result {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let asked = rustc.args(["--print", "target-libdir", "--target", TARGET]).current_dir(folder);
    let answer = asked.output().context(format!(
        "cannot run rustc to build {} for a browser; install Rust from https://rustup.rs",
        shown(folder)
    ))?;
    if !Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir() {
        bail!(
            "building {} for a browser needs Rust's WebAssembly target; install it with: rustup target add {TARGET}",
            shown(folder)
        );
    }
    Ok(())
}

fn command(folder: &Path, flags: &str, target_folder: Option<&Path>) -> Result<Command> {
    check_target(folder)?;
    let mut cargo = cargo::command(folder);
    // With an rlib beside it, cargo would turn LTO off.
    cargo.args(["rustc", "--crate-type", "cdylib", "--target", TARGET]);
    if let Some(target_folder) = target_folder {
        cargo.arg("--target-dir").arg(target_folder);
    }
    let stand_in = install::source_folder()?.join("host/web/libloading");
    let stand_in = toml::Value::from(&*stand_in.to_string_lossy());
    cargo.arg("--config").arg(format!("paths=[{stand_in}]"));

    // Either of the first two would replace the target's flags.
    let [encoded, plain, theirs] =
        ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", TARGET_FLAGS].map(std::env::var);
    let kept = match encoded {
        Ok(flags) => configuration(flags.split('\x1f')),
        Err(_) => configuration(plain.unwrap_or_default().split_whitespace()),
    };
    cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").env_remove("RUSTFLAGS");
    cargo.env(TARGET_FLAGS, format!("{kept}{} {flags}", theirs.unwrap_or_default()));
    Ok(cargo)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_cfg_options_of_the_users_flags_are_kept() {
        let flags =
            "-C target-cpu=native --cfg cheats -Clink-arg=-fuse-ld=mold --cfg=a=\"b\" --cfg";
        assert_eq!(configuration(flags.split(' ')), "--cfg=cheats --cfg=a=\"b\" ");
    }

    #[test]
    fn the_inputs_of_a_built_file_may_have_spaces() {
        let folder = tempfile::tempdir().unwrap();
        let rule = "/my\\ game/a.wasm: /my\\ game/src/lib.rs C:\\b.rs\n";
        std::fs::write(folder.path().join("a.d"), rule).unwrap();
        let found = inputs(&folder.path().join("a.wasm"));
        assert_eq!(found, ["/my game/src/lib.rs", "C:\\b.rs"].map(PathBuf::from));
    }
}
