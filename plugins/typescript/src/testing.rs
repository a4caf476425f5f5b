//! The module `copra/testing`, which the compiler supplies to a project's tests.

use copra::prelude::*;
use oxc::allocator::Allocator;
use oxc::codegen::Codegen;
use oxc::isolated_declarations::{IsolatedDeclarations, IsolatedDeclarationsOptions};
use oxc::parser::Parser;
use oxc::span::SourceType;

pub const SPECIFIER: &str = "copra/testing";
pub const PATH: &str = "copra/testing.ts";
/// The entry that follows a file of tests, and runs them.
pub const RUNNER: &str = "copra/run-tests.ts";

const SOURCE: &str = include_str!("../testing/index.ts");

pub fn source(path: &str) -> Option<&'static str> {
    match path {
        PATH => Some(SOURCE),
        RUNNER => Some("import { runTests } from \"copra/testing\";\nrunTests();\n"),
        _ => None,
    }
}

pub fn declarations() -> Result<String> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, SOURCE, SourceType::ts()).parse();
    let options = IsolatedDeclarationsOptions { strip_internal: true };
    let declared = IsolatedDeclarations::new(&allocator, options).build(&parsed.program);
    if let Some(error) = parsed.diagnostics.first().or(declared.diagnostics.first()) {
        bail!("{PATH}: {error}");
    }
    let code = Codegen::new().build(&declared.program).code;
    // All that is inside `declare module` is declared already.
    let indent = |line: &str| {
        let line = line.strip_prefix("declare ").unwrap_or(line);
        format!("  {}\n", line.replacen("export declare ", "export ", 1).replace('\t', "  "))
    };
    let body: String = code.lines().map(indent).collect();
    Ok(format!("declare module \"{SPECIFIER}\" {{\n{body}}}\n"))
}
