//! Runs games that are written in TypeScript or JavaScript.
//!
//! What scripts import as `copra` is the TypeScript in `runtime/`. It reaches the engine through
//! `bridge`, and runs on `quickjs` or on the `browser`'s own engine. `session` joins the three.

mod bridge;
#[cfg(target_family = "wasm")]
mod browser;
mod maths;
mod modules;
mod program;
#[cfg(not(target_family = "wasm"))]
mod quickjs;
mod session;
mod stack;
mod types;
mod vm;

use copra::prelude::*;
use copra::scripting::Phase;
use copra_editor::{EditorExtensions, EditorExtensionsProvider, ExtensionInfo, Request, Response};
use copra_script::{Compiler, Program, Scripts, ScriptsProvider};
use session::Session;

#[derive(Default, Properties)]
struct Config {
    /// The file of compiled scripts. `copra bundle` sets it.
    program: AssetPath,
}

/// A game without scripts has no session.
#[derive(Default)]
struct ScriptPlugin(Option<Session>);

fn find_program(cx: &Cx) -> Result<Program> {
    let path = cx.config::<Config>()?.program;
    if !path.is_empty() {
        return cx.read_bytes(&path).and_then(|it| program::decode(&it)).context(path.file_name());
    }
    match cx.providers::<Compiler>().is_empty() {
        true => Ok(Program::default()),
        false => cx.interface::<Compiler>()?.compile(cx),
    }
}

impl ScriptPlugin {
    fn session(&mut self, cx: &Cx) -> Result<&mut Session> {
        let session = self.0.take().map_or_else(|| Session::new(cx), Ok)?;
        Ok(self.0.insert(session))
    }

    fn run_phase(&self, phase: Phase) -> Result {
        self.0.as_ref().map_or(Ok(()), |session| session.run(phase))
    }
}

impl Plugin for ScriptPlugin {
    fn register(registry: &mut Registry) {
        registry.needs_restart().runs_scripts();
        registry.config::<Config>().optional::<Compiler>().interface::<Scripts, Self>();
        registry.interface::<EditorExtensions, Self>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.reload(cx)
    }

    fn poll_input(&mut self, _: &Cx) -> Result {
        self.run_phase(Phase::INPUT)
    }

    fn update(&mut self, _: &Cx) -> Result {
        self.run_phase(Phase::UPDATE)
    }

    fn late_update(&mut self, _: &Cx) -> Result {
        self.run_phase(Phase::LATE_UPDATE)
    }

    fn on_event(&mut self, _: &Cx, event: &Event<'_>) -> Result {
        self.0.as_ref().map_or(Ok(()), |session| session.broadcast(event))
    }

    fn stop(&mut self, _: &Cx) -> Result {
        self.run_phase(Phase::STOP)
    }
}

impl ScriptsProvider for ScriptPlugin {
    fn reload(&mut self, cx: &Cx) -> Result {
        let program = find_program(cx)?;
        if program.entries.is_empty() && self.0.is_none() {
            return Ok(());
        }
        self.session(cx)?.load(program)
    }

    fn declarations(&mut self, cx: &Cx) -> Result<String> {
        self.session(cx)?.declarations()
    }

    fn has_removed_classes(&mut self, _: &Cx) -> Result<bool> {
        Ok(self.0.as_ref().is_some_and(|session| session.has_removed_classes))
    }
}

impl EditorExtensionsProvider for ScriptPlugin {
    fn describe(&mut self, _: &Cx) -> Result<Vec<ExtensionInfo>> {
        self.0.as_ref().map_or(Ok(Vec::new()), Session::extensions)
    }

    fn run(&mut self, _: &Cx, request: Request) -> Result<Response> {
        self.0.as_ref().context("the game has no scripts")?.run_extension(&request)
    }
}

copra::export_plugin!(ScriptPlugin);
