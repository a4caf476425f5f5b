//! Calling the plugins that compile and run a game's scripts. `plugin-api/script` declares their
//! interfaces; the host has no SDK, so it calls their methods by name.

use std::path::{Path, PathBuf};

use copra::{AssetPath, Context, Result, Wire};
use copra_core::engine::Engine;
use copra_player::paths;

use crate::services;

const COMPILER: &str = "copra.script-compiler/1";
const SCRIPTS: &str = "copra.scripts/1";

pub const DECLARATIONS: &str = "copra.d.ts";

/// Calls a method that takes no arguments, and gives its encoded result.
fn call(engine: &Engine, interface: &str, method: &str) -> Result<Vec<u8>> {
    services::Call::find(engine, interface, "", method)?.make(Vec::new())
}

/// The project's folder, if its scripts are run from their source.
pub fn project_folder(engine: &Engine) -> Option<&Path> {
    Some(Path::new(&engine.info.project_folder)).filter(|folder| *folder != "")
}

/// Compiled scripts, encoded as a bundle holds them.
pub struct Program(pub Vec<u8>);

impl Program {
    /// None for a game that has no scripts.
    pub fn of(engine: &Engine) -> Result<Option<Self>> {
        if project_folder(engine).is_some() {
            return call(engine, COMPILER, "compile").map(|bytes| Some(Self(bytes)));
        }
        let named = engine.config.doc().get("script").and_then(|table| table.get("program"));
        let Some(named) = named.filter(|_| engine.info.has_scripts) else { return Ok(None) };
        let file: AssetPath = named.origin.source.path.sibling(named.text()?);
        engine.files.raw.read(&file).map(|bytes| Some(Self(bytes)))
    }

    /// The same, in the form that a browser runs.
    pub fn for_browser(engine: &Engine) -> Result<Option<Self>> {
        let compiled =
            project_folder(engine).map(|_| call(engine, COMPILER, "compile_for_browser"));
        Ok(compiled.transpose()?.map(Self))
    }

    /// The JavaScript of every module.
    pub fn code(&self) -> Result<String> {
        let modules =
            Wire::new(&self.0).get("modules").context("the scripts are damaged")?.list()?;
        let code = modules.map(|module| module.get("code").unwrap_or_default().text());
        Ok(code.collect::<Result<Vec<_>>>()?.join("\n"))
    }
}

/// The files that the last compilation read or looked for.
pub fn sources(engine: &Engine) -> Result<Vec<PathBuf>> {
    let paths: Vec<String> = Wire::new(&call(engine, COMPILER, "sources")?).decode()?;
    Ok(paths.iter().map(|path| Path::new(&engine.info.project_folder).join(path)).collect())
}

/// Has the scripts as they are now take over. After an error the old ones go on.
pub fn reload(engine: &Engine) -> Result {
    call(engine, SCRIPTS, "reload")?;
    engine.components.adopt_new_types()
}

/// Whether a class that is gone from the scripts is still a type, which it stays until a restart.
pub fn has_removed_classes(engine: &Engine) -> bool {
    let reply = call(engine, SCRIPTS, "has_removed_classes");
    reply.and_then(|reply| Wire::new(&reply).decode()).unwrap_or(false)
}

/// The text of [`DECLARATIONS`].
pub fn declarations(engine: &Engine) -> Result<String> {
    let part = |interface| Wire::new(&call(engine, interface, "declarations")?).decode::<String>();
    Ok(format!("{}\n\n{}", part(SCRIPTS)?.trim_end(), part(COMPILER)?))
}

/// Brings a project's [`DECLARATIONS`] up to date. Only editors need it, so a failure is a warning.
pub fn update_declarations(engine: &Engine) {
    let Some(file) = project_folder(engine).map(|folder| folder.join(DECLARATIONS)) else { return };
    let update = || {
        let (new, old) =
            (declarations(engine)?, std::fs::read_to_string(&file).unwrap_or_default());
        // Git may have changed the ends of its lines.
        if old.lines().eq(new.lines()) { Ok(()) } else { paths::write_whole(&file, new.as_bytes()) }
    };
    if let Err(error) = update() {
        log::warn!("{DECLARATIONS} is not up to date: {error}");
    }
}
