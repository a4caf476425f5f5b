//! Finding or building all the code that a game's page loads, and reading it as it is shipped.

use std::fs;
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail, decode_text};
use copra_abi::abi_stable::library::ROOT_MODULE_LOADER_NAME;
use copra_player::paths::{self, shown};
use memchr::memmem;

use super::compile::Source;
use super::description::{Code, Description, crate_name};
use super::engine_files::{Announce, BACKENDS, EngineFiles, PAGE_FILES, PNG_ONLY};
use crate::install;
use crate::ship::LocalPaths;

#[derive(Clone)]
pub struct Module {
    /// The id of the game or the plugin, or a host's backend.
    pub id: String,
    pub wasm: Vec<u8>,
    pub script: Option<Vec<u8>>,
    pub is_standard: bool,
}

/// What every game's page has.
pub struct Runtime {
    pub script: Vec<u8>,
    pub default_page: String,
    /// The markup that starts the game.
    pub start: String,
    pub hosts: Vec<Module>,
}

/// What `--watch` wants to know of the modules that are not Copra's, whether or not they built.
#[derive(Default)]
pub struct Inputs {
    /// The folders of their packages, and of those packages' path dependencies.
    pub sources: Vec<PathBuf>,
    /// Their JavaScript, and the modules that were built already.
    pub files: Vec<PathBuf>,
    /// The compiler's errors.
    pub errors: String,
}

pub fn announce(what: &str) -> Result {
    log::info!("building {what} for the browser");
    Ok(())
}

pub fn read_text(file: &Path) -> Result<String> {
    Ok(decode_text(&fs::read(file).context(shown(file))?).context(shown(file))?.into_owned())
}

/// Takes a section off the front of a module's bytes, and gives its content.
fn take_section<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let digits = bytes.get(1..)?.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
    let length = bytes[1..=digits].iter().rev().fold(0, |sum, it| sum << 7 | u64::from(it & 0x7f));
    bytes.split_off(..=digits)?;
    bytes.split_off(..usize::try_from(length).ok()?)
}

fn check_module(bytes: &[u8]) -> Result {
    let Some(mut rest) = bytes.strip_prefix(b"\0asm\x01\0\0\0") else {
        bail!("it is not a WebAssembly module");
    };
    let sections = std::iter::from_fn(|| (!rest.is_empty()).then(|| take_section(&mut rest)));
    let Some(sections) = sections.collect::<Option<Vec<_>>>() else {
        bail!("it is truncated or damaged; copy or build it again");
    };
    let is_side_module = sections.first().is_some_and(|it| it.starts_with(b"\x08dylink.0"));
    if !is_side_module || memmem::find(bytes, ROOT_MODULE_LOADER_NAME.as_bytes()).is_none() {
        bail!("it is not the module of a Copra game or plugin; build it with `copra module`");
    }
    Ok(())
}

impl Module {
    fn read(id: &str, wasm: &Path, script: &Path, blank: impl Fn(&mut [u8])) -> Result<Self> {
        let mut bytes = fs::read(wasm).context(shown(wasm))?;
        blank(&mut bytes);
        let script = script.is_file().then(|| read_text(script)).transpose()?;
        let script = script.map(String::into_bytes);
        Ok(Self { id: id.to_owned(), wasm: bytes, script, is_standard: false })
    }

    /// A game's or a plugin's, without the paths of this machine.
    pub fn of_library(id: &str, wasm: &Path, script: &Path, local: &LocalPaths) -> Result<Self> {
        let module = Self::read(id, wasm, script, |bytes| _ = local.blank_game(bytes))?;
        check_module(&module.wasm).context(shown(wasm)).map(|()| module)
    }

    pub fn of_host(backend: &str, wasm: &Path) -> Result<Self> {
        let (local, script) = (LocalPaths::of_user(), wasm.with_extension("js"));
        let host = Self::read(backend, wasm, &script, |bytes| _ = local.blank(bytes))?;
        host.script.as_ref().context(format!("{}: no such file", shown(script)))?;
        Ok(host)
    }

    /// Writes `NAME.wasm`, and `NAME.js` if it has JavaScript.
    pub fn write(&self, folder: &Path, name: &str) -> Result {
        fs::create_dir_all(folder).context(format!("cannot write {}", shown(folder)))?;
        paths::write_whole(&folder.join(format!("{name}.wasm")), &self.wasm)?;
        let file = folder.join(format!("{name}.js"));
        self.script.iter().try_for_each(|script| paths::write_whole(&file, script))
    }
}

impl Runtime {
    pub fn read(engine: &EngineFiles, only_webgl: bool, announce: Announce<'_>) -> Result<Self> {
        let mut hosts = Vec::new();
        for backend in &BACKENDS[..if only_webgl { 1 } else { 2 }] {
            let file = engine.host(backend, announce)?;
            hosts.extend(file.map(|file| Module::of_host(backend, &file)).transpose()?);
        }
        let folder = engine.page(announce)?;
        if hosts.is_empty() {
            bail!("{}: the engine for browsers is missing; install Copra again", shown(folder));
        }
        let [script, default_page, start] = PAGE_FILES.map(|name| read_text(&folder.join(name)));
        Ok(Self { script: script?.into_bytes(), default_page: default_page?, start: start?, hosts })
    }
}

/// A module and the place of its JavaScript, for code that is not Copra's.
fn find_own(
    (game, code): (&Description, &Code),
    engine: &EngineFiles,
    inputs: &mut Inputs,
    announce: Announce<'_>,
) -> Result<(PathBuf, PathBuf)> {
    // The web folder is to the browser what the standard folder is to a desktop.
    let standard = install::plugin_folder()?;
    let is_in_standard = code.library.as_ref().is_some_and(|it| it.parent() == Some(&standard));
    let installed = || engine.prebuilt(&code.id).filter(|_| is_in_standard);
    if let Some(module) = code.module.clone().or_else(installed) {
        inputs.files.extend([module.clone(), module.with_extension("js")]);
        return Ok((module.clone(), module.with_extension("js")));
    }
    let library = code.library.as_deref().context("it has neither a module nor a library")?;
    let hint = game.folder.as_deref().filter(|_| code.is_game);
    let (name, what) = (crate_name(library), if code.is_game { "game" } else { "plugin" });
    let Some(source) = Source::of_library(library, &name, hint) else {
        bail!(
            "the {what} \"{}\" has no module for a browser, and its source is not here; its author \
             builds one with `copra module`, and it goes at {}",
            code.id,
            shown(library.with_file_name(format!("{name}.wasm")))
        );
    };
    announce(&format!("the {what} \"{}\"", code.id))?;
    let built = source.build(None)?;
    inputs.sources.extend(built.sources.into_iter().chain([source.folder.clone()]));
    inputs.files.push(source.script());
    inputs.errors += &built.errors;
    Ok((built.library?, source.script()))
}

/// The modules of the game and its plugins, in the order in which they are loaded.
pub fn gather(
    game: &Description,
    engine: &EngineFiles,
    inputs: &mut Inputs,
    announce: Announce<'_>,
) -> Result<Vec<Module>> {
    let of_game =
        LocalPaths::of_game(game.folder.as_deref().unwrap_or("".as_ref()), &game.built_in);
    let of_plugins = of_game.without_game();
    // Those that are not Copra's go first, since they are the ones that may fail.
    let mut order: Vec<_> = game.code.iter().enumerate().collect();
    order.sort_by_key(|(_, code)| code.is_standard);
    let mut modules = Vec::new();
    for (place, code) in order {
        let (wasm, script) = match code.is_standard && code.module.is_none() {
            true if code.id == "image" && game.only_png => engine.plugin(PNG_ONLY, announce)?,
            true => engine.plugin(&code.id, announce)?,
            false => find_own((game, code), engine, inputs, announce)?,
        };
        let local = if code.is_game { &of_game } else { &of_plugins };
        let module = Module::of_library(&code.id, &wasm, &script, local)?;
        modules.push((place, Module { is_standard: code.is_standard, ..module }));
    }
    modules.sort_by_key(|(place, _)| *place);
    Ok(modules.into_iter().map(|(_, module)| module).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_that_is_cut_short_or_is_no_plugin_is_refused() {
        let name = ROOT_MODULE_LOADER_NAME.as_bytes();
        let start = b"\0asm\x01\0\0\0\0\x09\x08dylink.0\x07";
        let module = [start, &[name.len() as u8 | 0x80, 0][..], name].concat();
        check_module(&module).unwrap();
        (0..module.len()).for_each(|length| assert!(check_module(&module[..length]).is_err()));
        let error = |bytes: &[u8]| check_module(bytes).unwrap_err().to_string();
        assert!(error(&module[..module.len() - 1]).contains("truncated"));
        assert!(error(&[&module[..8], &module[19..]].concat()).contains("copra module"));
        assert!(error(b"\x7fELF").contains("not a WebAssembly module"));
    }
}
