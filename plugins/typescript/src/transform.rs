//! Turning one source file into JavaScript, with oxc.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use copra::prelude::*;
use copra_script::Position;
use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions, LegalComment};
use oxc::diagnostics::OxcDiagnostic;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{HelperLoaderMode, JsxOptions, Module, TransformOptions, Transformer};
use oxc::transformer_plugins::{ReplaceGlobalDefines, ReplaceGlobalDefinesConfig};

use crate::inspect::{Inspection, TOO_DEEP};
use crate::links::Links;
use crate::package::json_error;
use crate::project::{extension, is_in_package};
use crate::{commonjs, helpers, loops, nesting};

/// Enough for the deepest code that is let through. Only the part that is used takes memory.
const STACK_BYTES: usize = 256 << 20;

/// What packages expect a bundler to replace.
const DEFINES: [(&str, &str); 2] =
    [("process.env.NODE_ENV", "'production'"), ("global", "globalThis")];

/// A compiled file, whose imports are yet to be resolved.
#[derive(Default)]
pub struct Unit {
    pub code: String,
    pub positions: Vec<Position>,
    pub docs: BTreeMap<String, String>,
    pub links: Links,
    pub is_commonjs: bool,
    pub lines: Lines,
}

/// The offsets at which a text's lines end.
#[derive(Default)]
pub struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    pub fn at(&self, offset: u32) -> usize {
        1 + self.0.partition_point(|&end| end < offset as usize)
    }
}

struct Source<'a> {
    path: &'a str,
    text: &'a str,
}

impl<'a> Source<'a> {
    /// Fails with a line for each diagnostic.
    fn check(&self, diagnostics: &[OxcDiagnostic]) -> Result {
        if diagnostics.is_empty() {
            return Ok(());
        }
        let lines = Lines::of(self.text);
        let describe = |diagnostic: &OxcDiagnostic| {
            // Any other label points to something earlier, such as the bracket that is not closed.
            let labels = diagnostic.labels.iter().map(|it| (it.primary(), it.offset()));
            let offset = labels.max().map_or(0, |(_, offset)| offset);
            let line = lines.at(offset.min(self.text.trim_end().len() as u32));
            let message = diagnostic.message.trim_end_matches('.');
            let help = diagnostic.help.as_ref().map(|help| format!(". {help}")).unwrap_or_default();
            (line, format!("{}:{line}: {message}{help}", self.path))
        };
        let mut problems: Vec<_> = diagnostics.iter().map(describe).collect();
        problems.sort();
        problems.dedup();
        let problems: Vec<_> = problems.into_iter().map(|(_, problem)| problem).collect();
        Err(Error::new(problems.join("\n")))
    }

    fn is_commonjs(&self) -> bool {
        let has_module_syntax = || {
            let allocator = Allocator::default();
            let parsed = Parser::new(&allocator, self.text, SourceType::unambiguous()).parse();
            parsed.module_record.has_module_syntax
        };
        match &*extension(self.path) {
            "js" => is_in_package(self.path) && !has_module_syntax(),
            other => other == "cjs",
        }
    }

    fn parse(&self, allocator: &'a Allocator) -> Result<(Program<'a>, BTreeMap<String, String>)> {
        let is_typescript = matches!(&*extension(self.path), "ts" | "mts");
        let kind = SourceType::mjs().with_typescript(is_typescript);
        let parsed = Parser::new(allocator, self.text, kind).parse();
        let mut inspection = Inspection::of(&parsed.program);
        inspection.errors.extend(parsed.diagnostics);
        self.check(&inspection.errors)?;
        Ok((parsed.program, inspection.docs))
    }

    fn lower(&self, allocator: &'a Allocator, program: &mut Program<'a>) -> Result {
        let analyse = || SemanticBuilder::new_compiler().with_enum_eval(true);
        let analysed = analyse().with_check_syntax_error(true).build(program);
        self.check(&analysed.diagnostics)?;
        let mut scoping = analysed.semantic.into_scoping();
        if is_in_package(self.path) && DEFINES.iter().any(|(name, _)| self.text.contains(name)) {
            let defines = ReplaceGlobalDefinesConfig::new(&DEFINES).ok().context("bad defines")?;
            let _ = ReplaceGlobalDefines::new(allocator, defines).build(scoping, program);
            scoping = analyse().build(program).semantic.into_scoping();
        }
        let mut options = TransformOptions { jsx: JsxOptions::disable(), ..Default::default() };
        options.decorator.legacy = true;
        options.helper_loader.mode = HelperLoaderMode::External;
        options.env.module = Module::Esm;
        options.env.es2016.exponentiation_operator = true;
        options.env.es2017.async_to_generator = true;
        options.env.es2018.async_generator_functions = true;
        let transformer = Transformer::new(allocator, Path::new(self.path), &options);
        self.check(&transformer.build_with_scoping(scoping, program).diagnostics)
    }

    fn print(&self, program: &Program<'a>) -> (String, Vec<Position>) {
        let options = CodegenOptions {
            // A package's licence may ask for its notice to be kept.
            comments: CommentOptions { legal: LegalComment::Eof, ..CommentOptions::disabled() },
            source_map_path: Some(self.path.into()),
            ..CodegenOptions::default()
        };
        let printed = Codegen::new().with_options(options).build(program);
        let tokens = printed.map.iter().flat_map(|map| map.get_tokens());
        // Code that the transformer adds has no place, which looks like the very start.
        let tokens =
            tokens.filter(|it| it.get_src_line() + it.get_src_col() > 0 || it.get_dst_line() == 0);
        let mut positions: Vec<_> = tokens
            .map(|it| [it.get_dst_line(), it.get_dst_col(), it.get_src_line()].map(|it| it + 1))
            .collect();
        positions.dedup_by_key(|&mut [line, _, source_line]| (line, source_line));
        (printed.code, positions)
    }

    fn compile(&self) -> Result<Unit> {
        if let Some(offset) = nesting::too_deep(self.text) {
            bail!("{}:{}: {TOO_DEEP}", self.path, Lines::of(self.text).at(offset as u32));
        }
        let wrapped = self.is_commonjs().then(|| commonjs::wrap(self.text));
        let source = Source { path: self.path, text: wrapped.as_deref().unwrap_or(self.text) };
        let (allocator, is_commonjs) = (Allocator::default(), wrapped.is_some());
        let (mut program, docs) = source.parse(&allocator)?;
        source.lower(&allocator, &mut program)?;
        let links = Links::of(&mut program, is_commonjs);
        loops::mark(&allocator, &mut program);
        helpers::insert(&allocator, &mut program);
        let (code, positions) = source.print(&program);
        Ok(Unit { code, positions, docs, links, is_commonjs, lines: Lines::of(source.text) })
    }
}

fn compile_json(path: &str, text: &str) -> Result<Unit> {
    let value: serde_json::Value =
        serde_json::from_str(text).map_err(|error| json_error(path, &error))?;
    let mut unit = Unit { code: commonjs::wrap_json(text), is_commonjs: true, ..Unit::default() };
    let keys = value.as_object().into_iter().flat_map(|object| object.keys());
    unit.links.exports = keys.cloned().collect();
    Ok(unit)
}

/// The error has a line for each problem.
pub fn compile(path: &str, text: &str) -> Result<Unit> {
    if extension(path) == "json" {
        return compile_json(path, text);
    }
    with_limits(path, text, |path, text| Source { path, text }.compile())
}

/// Runs work that parses a text, with a deep stack and a limit on its time.
pub fn with_limits<R: Send + 'static>(
    path: &str,
    text: &str,
    work: fn(&str, &str) -> Result<R>,
) -> Result<R> {
    // The parser backtracks, and on some nests of brackets it would never finish.
    let seconds = 10 + (text.len() as u64 >> 16);
    let ((sender, outcome), copies) = (mpsc::channel(), [path, text].map(str::to_owned));
    let work = move || sender.send(work(&copies[0], &copies[1])).is_ok();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).context(path)?;
    match outcome.recv_timeout(Duration::from_secs(seconds)) {
        Ok(compiled) => compiled,
        Err(RecvTimeoutError::Timeout) => {
            bail!(
                "{path}: it did not compile in {seconds} seconds; simplify what nests most deeply"
            )
        }
        Err(RecvTimeoutError::Disconnected) => {
            bail!("{path}: the compiler failed on it, which is a bug in Copra")
        }
    }
}
