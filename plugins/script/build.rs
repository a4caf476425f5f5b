//! Turns the runtime's TypeScript into JavaScript, and its `api` folder into declarations.

#[path = "build/join.rs"]
mod join;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use oxc::allocator::Allocator;
use oxc::ast::ast::Statement;
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions, IndentChar};
use oxc::isolated_declarations::{IsolatedDeclarations, IsolatedDeclarationsOptions};
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{TransformOptions, Transformer};

fn sources_in(folder: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_source = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "ts");
    let mut sources: Vec<_> = files.filter(is_source).collect();
    sources.sort();
    sources
}

/// A file's JavaScript, and for a part of the API its declarations.
fn compile(file: &Path, is_api: bool) -> (String, String) {
    let (allocator, source) = (Allocator::default(), fs::read_to_string(file).unwrap());
    let parsed = Parser::new(&allocator, &source, SourceType::ts()).parse();
    assert!(parsed.diagnostics.is_empty(), "{}: {:?}", file.display(), parsed.diagnostics);
    let mut program = parsed.program;

    let mut declarations = String::new();
    if is_api {
        let options = IsolatedDeclarationsOptions { strip_internal: true };
        let mut declared = IsolatedDeclarations::new(&allocator, options).build(&program);
        assert!(declared.diagnostics.is_empty(), "{}: {:?}", file.display(), declared.diagnostics);
        // All the files become one module.
        declared.program.body.retain(|it| !matches!(it, Statement::ImportDeclaration(_)));
        let options = CodegenOptions {
            comments: CommentOptions { jsdoc: true, ..CommentOptions::disabled() },
            indent_char: IndentChar::Space,
            indent_width: 2,
            ..CodegenOptions::default()
        };
        declarations = Codegen::new().with_options(options).build(&declared.program).code;
    }

    let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
    let transformed = Transformer::new(&allocator, file, &TransformOptions::default())
        .build_with_scoping(scoping, &mut program);
    assert!(
        transformed.diagnostics.is_empty(),
        "{}: {:?}",
        file.display(),
        transformed.diagnostics
    );
    (Codegen::new().with_options(CodegenOptions::minify()).build(&program).code, declarations)
}

fn main() {
    println!("cargo::rerun-if-changed=runtime");
    let is_for_browser = std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|it| it == "wasm");
    let (mut modules, mut declarations) = (BTreeMap::new(), String::new());
    let folders = ["runtime", "runtime/api"].into_iter();
    for folder in folders.chain(is_for_browser.then_some("runtime/browser")) {
        for file in sources_in(folder) {
            let name = file.file_stem().unwrap().to_str().unwrap();
            let (code, declared) = compile(&file, folder == "runtime/api");
            modules.insert(format!("{folder}/{name}"), code);
            declarations +=
                &declared.replace("export declare ", "export ").replace("export {};\n", "");
        }
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    if is_for_browser {
        fs::write(out.join("runtime.js"), join::join(&modules, "runtime/browser/main")).unwrap();
    } else {
        let entries: Vec<_> = modules.iter().collect();
        fs::write(out.join("runtime.rs"), format!("&{entries:?}")).unwrap();
    }
    fs::write(out.join("api.d.ts"), declarations).unwrap();
}
