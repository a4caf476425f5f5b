//! Joins TypeScript modules into one module of JavaScript, so that a page needs one request. They
//! come to share a scope, so two that declare the same name are refused.

use std::path::{Path, PathBuf};

use oxc::allocator::Allocator;
use oxc::ast::ast::{ImportDeclarationSpecifier, Statement};
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{TransformOptions, Transformer};

use crate::Result;

fn refuse(problems: &[impl ToString]) -> Result {
    problems.first().map_or(Ok(()), |problem| Err(problem.to_string().into()))
}

/// A module's JavaScript without its imports, and the paths that those name.
fn compile(file: &Path) -> Result<(String, Vec<String>)> {
    let (allocator, source) = (Allocator::default(), std::fs::read_to_string(file)?);
    let parsed = Parser::new(&allocator, &source, SourceType::ts()).parse();
    refuse(&parsed.diagnostics)?;
    let mut program = parsed.program;
    let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
    let transformer = Transformer::new(&allocator, file, &TransformOptions::default());
    refuse(&transformer.build_with_scoping(scoping, &mut program).diagnostics)?;

    let mut imported = Vec::new();
    for statement in &program.body {
        let Statement::ImportDeclaration(import) = statement else { continue };
        let keeps_its_name = |it: &ImportDeclarationSpecifier<'_>| matches!(it, ImportDeclarationSpecifier::ImportSpecifier(it) if it.imported.name() == it.local.name);
        if !import.specifiers.iter().flatten().all(keeps_its_name) {
            return Err("only `import { name }` can be joined".into());
        }
        imported.push(import.source.value.to_string());
    }
    program.body.retain(|it| !matches!(it, Statement::ImportDeclaration(_)));
    Ok((Codegen::new().build(&program).code, imported))
}

/// Adds a module after those that it imports.
fn add(file: &Path, seen: &mut Vec<PathBuf>, joined: &mut String) -> Result {
    let named = |error: &dyn std::fmt::Display| format!("{}: {error}", file.display());
    let file = file.canonicalize().map_err(|error| named(&error))?;
    if !seen.contains(&file) {
        seen.push(file.clone());
        let (code, imported) = compile(&file).map_err(|error| named(&error))?;
        for path in imported {
            add(&file.with_file_name(path).with_extension("ts"), seen, joined)?;
        }
        *joined += &code;
    }
    Ok(())
}

pub fn join(main: &Path) -> Result<String> {
    let mut joined = String::new();
    add(main, &mut Vec::new(), &mut joined)?;
    compact(&joined)
}

/// Checks a module, and takes out its comments and spaces.
pub fn compact(code: &str) -> Result<String> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, code, SourceType::mjs()).parse();
    refuse(&parsed.diagnostics)?;
    refuse(
        &SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program).diagnostics,
    )?;
    Ok(Codegen::new().with_options(CodegenOptions::minify()).build(&parsed.program).code)
}
