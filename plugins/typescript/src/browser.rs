//! Turns a program's ES modules into the form that a browser runs: each is the body of a function,
//! which `runtime/browser/modules.ts` of the script plugin links. Every line keeps its number.

mod edits;
mod linking;
mod steps;

use std::collections::BTreeMap;

use copra::prelude::*;
use copra_script::{Module, Program};
use edits::Edits;
use oxc::allocator::Allocator;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;

use crate::transform;

/// By path, each module and what came of it.
#[derive(Default)]
pub struct Cache(BTreeMap<String, (Module, Module)>);

fn edits_of(path: &str, code: &str) -> Result<Edits> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, code, SourceType::mjs()).parse();
    if let Some(problem) = parsed.diagnostics.first() {
        bail!("{path}: it cannot be compiled for a browser: {}", problem.message);
    }
    let scoping = SemanticBuilder::new().build(&parsed.program).semantic.into_scoping();
    let mut edits = Edits::default();
    // Where both add text at one place, a count must come around the rest.
    steps::count(&parsed.program, &mut edits);
    linking::rewrite(&parsed.program, &scoping, &mut edits);
    Ok(edits)
}

fn convert(module: &Module) -> Result<Module> {
    let mut converted = module.clone();
    let edits = transform::with_limits(&module.path, &module.code, edits_of)?;
    converted.code = edits.apply(&module.code, &mut converted.positions);
    Ok(converted)
}

impl Cache {
    pub fn convert(&mut self, mut program: Program) -> Result<Program> {
        let mut old = std::mem::take(&mut self.0);
        for module in &mut program.modules {
            let known = old.remove(&module.path).filter(|known| known.0 == *module);
            let converted = known.map_or_else(|| convert(module), |known| Ok(known.1))?;
            let source = std::mem::replace(module, converted.clone());
            self.0.insert(source.path.clone(), (source, converted));
        }
        program.for_browser = true;
        Ok(program)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted(code: &str, positions: &[[u32; 3]]) -> Module {
        let mut module = Module::default();
        (module.code, module.positions) = (code.to_owned(), positions.to_vec());
        let module = convert(&module).unwrap();
        let function = format!("(function* () {{ 'use strict'; {}\n}})", module.code);
        let problems =
            Parser::new(&Allocator::default(), &function, SourceType::cjs()).parse().diagnostics;
        assert!(problems.is_empty(), "{problems:?} in {function}");
        module
    }

    #[test]
    fn imports_and_the_page_s_globals_are_renamed_unless_they_are_shadowed() {
        let code =
            "import a, { b as c } from \"*/\";\nc({ a, top }, a`x`);\nlet f = (a, top) => a + top;";
        let module = converted(code, &[]);
        let lines: Vec<_> = module.code.lines().collect();
        assert_eq!(
            lines[1],
            "(0, $$imports.c)({ a: $$imports.a, top: $$global_top }, (0, $$imports.a)`x`);"
        );
        assert_eq!(lines[2], "let f = (a, top) => a + top;");
    }

    #[test]
    fn every_kind_of_export_gives_a_function_s_body() {
        for code in [
            "export default function() {}",
            "export default function* /* ( */ () {}",
            "export default class {}\n[1];",
            "export default class A {}",
            "import b from 'b'; export default () => b();",
            "export let [a, { b }] = c; export { a as 'x y' }; export * from 'd'; export * as e from 'e';",
            "export { a as b } from 'c'; import(import.meta.name);",
        ] {
            assert!(converted(code, &[]).code.contains("function $$links()"));
        }
    }

    #[test]
    fn only_what_can_go_on_for_ever_counts_its_steps() {
        let counts = |code| converted(code, &[]).code.matches("$$limits.check").count();
        assert_eq!(counts("class A { update(dt) { this.x += Math.sin(dt); } }"), 0);
        assert_eq!(counts("class A { set x(it) { this.x = it; } f() { 'use strict'; g(); } }"), 2);
        assert_eq!(counts("a: for (;;) while (b) continue a; do c; while (d);"), 3);
        assert_eq!(counts("try {} catch {} finally {} let f = () => () => ({ a: new A() });"), 3);
    }

    #[test]
    fn no_call_is_a_tail_call_and_no_function_gets_a_name() {
        let code = "function f() { if (a) return () => {}; return a ? f() : () => (f(), f()); }";
        let code = converted(code, &[]).code;
        assert_eq!(code.matches("$$result = (").count(), 2, "{code}");
        assert!(code.contains("return () => {};"), "{code}");
    }

    #[test]
    fn positions_move_with_their_code() {
        let code = "import { a } from 'a';\n'😀' + a + b;\nb;";
        let module = converted(code, &[[2, 1, 5], [2, 8, 6], [2, 12, 7], [3, 1, 8]]);
        assert_eq!(module.positions, [[2, 1, 5], [2, 8, 6], [2, 22, 7], [3, 1, 8]]);
    }
}
