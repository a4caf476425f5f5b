//! What Copra's script compiler, script engine and tools exchange.

#![deny(missing_docs)]

use std::collections::BTreeMap;

use copra::prelude::*;

/// A game's compiled scripts. A bundle holds one, encoded, in the file that its config names as
/// `script.program`.
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct Program {
    /// The version of this record, and of what its code expects of the runtime.
    #[property(default = Self::FORMAT)]
    pub format: u32,
    /// The paths of the modules that are run at the start, in order. Empty if there are no scripts.
    pub entries: Vec<String>,
    /// Those modules, and all that they import.
    pub modules: Vec<Module>,
    /// Whether it is in the form that [`CompilerProvider::compile_for_browser`] gives.
    pub for_browser: bool,
}

impl Program {
    /// The newest format.
    pub const FORMAT: u32 = 1;
}

/// One ES module, in JavaScript.
///
/// Its code has no decorators, `async`, `await` or `**`. In their place it calls `Math.pow` and the
/// functions of the global `babelHelpers`, so that the runtime decides when each promise goes on.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Module {
    /// Its source file from the project's folder, such as `scripts/player.ts`.
    pub path: String,
    /// The code.
    pub code: String,
    /// The path of the module that each specifier in the code leads to, apart from `copra`.
    pub imports: BTreeMap<String, String>,
    /// Where each run of the code came from, in order.
    pub positions: Vec<Position>,
    /// The doc comments of its classes, as `Player`, and of their fields, as `Player.speed`.
    pub docs: BTreeMap<String, String>,
}

/// A line and a column of the code, and the line of the source that begins there. All count from 1.
pub type Position = [u32; 3];

/// Turns a project's sources into a [`Program`].
#[copra::interface(Compiler = "copra.script-compiler/1")]
pub trait CompilerProvider {
    /// Compiles the scripts as they are now. The error has a line for each problem.
    fn compile(&mut self, cx: &Cx) -> Result<Program>;

    /// The files that the last compilation read or looked for, from the project's folder.
    fn sources(&mut self, cx: &Cx) -> Result<Vec<String>>;

    /// What `copra.d.ts` says of the modules that the compiler supplies, such as `copra/testing`.
    fn declarations(&mut self, cx: &Cx) -> Result<String>;

    /// Compiles the scripts for a browser, which can neither load an ES module without waiting nor
    /// interrupt one. Each module's code is then the body of a function that counts its own steps.
    fn compile_for_browser(&mut self, cx: &Cx) -> Result<Program>;
}

/// Runs a game's scripts. Scripts cannot call it.
#[copra::interface(Scripts = "copra.scripts/1")]
pub trait ScriptsProvider {
    /// Compiles the scripts again, or reads their compiled file again, and has what has changed take
    /// over. Call it between frames. After an error the old code goes on.
    fn reload(&mut self, cx: &Cx) -> Result;

    /// The text of `copra.d.ts`, for the plugins that are installed.
    fn declarations(&mut self, cx: &Cx) -> Result<String>;

    /// Whether a reload has found a class gone. It keeps its old code until the process ends.
    fn has_removed_classes(&mut self, cx: &Cx) -> Result<bool>;
}
