//! Joins the runtime's modules into one expression, since a browser cannot load ES modules without
//! waiting. An import becomes a constant, so the modules may have no cycle and no `export let`.

use std::collections::{BTreeMap, BTreeSet};

use oxc::allocator::Allocator;
use oxc::ast::ast::{Declaration, ImportDeclarationSpecifier, Statement};
use oxc::parser::Parser;
use oxc::span::{GetSpan, SourceType};

struct Joiner<'a> {
    modules: &'a BTreeMap<String, String>,
    begun: BTreeSet<String>,
    done: BTreeSet<String>,
    out: String,
}

fn resolve(importer: &str, specifier: &str) -> String {
    let mut parts: Vec<_> = importer.split('/').collect();
    parts.pop();
    for part in specifier.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

fn declared_names(declaration: &Declaration<'_>) -> Vec<String> {
    let Declaration::VariableDeclaration(all) = declaration else {
        return declaration.id().iter().map(|id| id.name.to_string()).collect();
    };
    assert!(all.kind.is_const(), "the runtime can export no variable");
    let ids = all.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
    ids.map(|id| id.name.to_string()).collect()
}

impl Joiner<'_> {
    /// Adds a module after all that it imports, and gives the expression for its exports.
    fn add(&mut self, name: &str) -> String {
        if self.begun.insert(name.to_owned()) {
            let function = self.function_of(name);
            self.out += &format!("$$[{name:?}]=({function})();\n");
            self.done.insert(name.to_owned());
        }
        assert!(self.done.contains(name), "{name} imports itself through others");
        format!("$$[{name:?}]")
    }

    fn function_of(&mut self, name: &str) -> String {
        let (allocator, code) = (Allocator::default(), &self.modules[name]);
        let (mut body, mut exports) = (String::new(), Vec::new());
        for statement in &Parser::new(&allocator, code, SourceType::mjs()).parse().program.body {
            match statement {
                Statement::ImportDeclaration(it) => {
                    let from = self.add(&resolve(name, &it.source.value));
                    for specifier in it.specifiers.iter().flatten() {
                        let member = match specifier {
                            ImportDeclarationSpecifier::ImportSpecifier(one) => {
                                format!(".{}", one.imported)
                            }
                            _ => String::new(),
                        };
                        body += &format!("const {}={from}{member};", specifier.local().name);
                    }
                }
                Statement::ExportAllDeclaration(it) => {
                    exports.push(format!("...{}", self.add(&resolve(name, &it.source.value))));
                }
                Statement::ExportFromDeclaration(it) => {
                    let from = self.add(&resolve(name, &it.source.value));
                    let all = it.specifiers.iter();
                    exports.extend(all.map(|one| format!("{}:{from}.{}", one.exported, one.local)));
                }
                Statement::ExportNamedDeclaration(it) => {
                    let all = it.specifiers.iter();
                    exports.extend(all.map(|one| format!("{}:{}", one.exported, one.local)));
                }
                Statement::ExportDeclaration(it) => {
                    exports.extend(declared_names(&it.declaration));
                    body += &format!("{};", it.declaration.span().source_text(code));
                }
                other => body += &format!("{};", other.span().source_text(code)),
            }
        }
        format!("()=>{{{body}return{{{}}}}}", exports.join(","))
    }
}

/// An expression that runs the module `main`, and gives its exports.
pub fn join(modules: &BTreeMap<String, String>, main: &str) -> String {
    let (begun, done, out) = Default::default();
    let mut joiner = Joiner { modules, begun, done, out };
    let exports = joiner.add(main);
    format!("(()=>{{\"use strict\";const $$={{}};\n{}return {exports}}})()", joiner.out)
}
