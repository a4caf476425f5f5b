//! Compiles a project's TypeScript and JavaScript into the program that the script plugin runs.
//! It is for making a game, and is never shipped with one.

mod browser;
mod commonjs;
mod helpers;
mod inspect;
mod links;
mod loops;
mod nesting;
mod package;
mod program;
mod project;
mod resolve;
mod testing;
mod transform;

use copra::prelude::*;
use copra_script::{Compiler, CompilerProvider, Program};

use crate::program::Cache;
use crate::project::Project;

#[derive(Default, Properties)]
struct Settings {
    /// A file of tests to compile in place of the game's scripts. `copra test` sets it.
    #[property(hidden)]
    test: String,
}

#[derive(Default)]
struct TypeScript {
    cache: Cache,
    browser_cache: browser::Cache,
    sources: Vec<String>,
}

impl Plugin for TypeScript {
    fn register(registry: &mut Registry) {
        registry.config::<Settings>().interface::<Compiler, Self>();
    }
}

impl CompilerProvider for TypeScript {
    fn compile(&mut self, cx: &Cx) -> Result<Program> {
        let folder = cx.run_info().project_folder;
        if folder.is_empty() {
            return Ok(Program::default());
        }
        let (mut project, test) = (Project::open(folder.as_ref())?, cx.config::<Settings>()?.test);
        let test = Some(&*test).filter(|file| !file.is_empty());
        let program = program::compile(&mut project, test, &mut self.cache);
        self.sources = project.into_sources();
        program
    }

    fn sources(&mut self, _: &Cx) -> Result<Vec<String>> {
        Ok(self.sources.clone())
    }

    fn declarations(&mut self, _: &Cx) -> Result<String> {
        testing::declarations()
    }

    fn compile_for_browser(&mut self, cx: &Cx) -> Result<Program> {
        let program = self.compile(cx)?;
        self.browser_cache.convert(program)
    }
}

copra::export_plugin!(TypeScript);
