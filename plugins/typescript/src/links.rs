//! What a module imports and exports, once its types are gone.

use std::collections::{BTreeMap, BTreeSet};

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, VisitMut, walk_mut};

/// One `import`, `export ... from`, `import()` or `require()`.
pub struct Import {
    pub specifier: String,
    /// Where it is in the source, in bytes.
    pub offset: u32,
    /// The exports that it names, each with its offset.
    pub names: Vec<(String, u32)>,
    /// The properties that are read from the whole module, as in `all.name`.
    pub members: BTreeSet<String>,
    /// Whether it is an `export * from`.
    pub is_star: bool,
    /// Whether it is a `require()` that may never run, or whose failure may be caught.
    pub is_optional: bool,
}

#[derive(Default)]
pub struct Links {
    pub imports: Vec<Import>,
    /// Of a CommonJS module, only those that can be seen without running it.
    pub exports: BTreeSet<String>,
    /// The offsets of each `import()` whose specifier is worked out while running.
    pub computed: Vec<u32>,
}

#[derive(Default)]
struct Collector {
    links: Links,
    is_commonjs: bool,
    /// The place in `imports` of each `import * as NAME`.
    namespaces: BTreeMap<String, usize>,
    /// How many functions and branches are open, the one that wraps a CommonJS module included.
    branches: usize,
}

fn literal(expression: &Expression<'_>) -> Option<String> {
    match expression {
        Expression::StringLiteral(text) => Some(text.value.to_string()),
        Expression::TemplateLiteral(template) => Some(template.single_quasi()?.to_string()),
        _ => None,
    }
}

fn is_exports(expression: &Expression<'_>) -> bool {
    expression.is_specific_id("exports")
        || expression.is_specific_member_access("module", "exports")
}

fn is_branch(kind: AstKind<'_>) -> bool {
    matches!(
        kind,
        AstKind::Function(_)
            | AstKind::ArrowFunctionExpression(_)
            | AstKind::IfStatement(_)
            | AstKind::SwitchStatement(_)
            | AstKind::TryStatement(_)
            | AstKind::ConditionalExpression(_)
            | AstKind::LogicalExpression(_)
    )
}

impl Collector {
    fn import(&mut self, specifier: impl ToString, offset: u32) -> &mut Import {
        let (names, members, is_star, is_optional) = Default::default();
        let specifier = specifier.to_string();
        self.links.imports.push_mut(Import {
            specifier,
            offset,
            names,
            members,
            is_star,
            is_optional,
        })
    }

    fn export(&mut self, names: impl IntoIterator<Item = impl ToString>) {
        self.links.exports.extend(names.into_iter().map(|name| name.to_string()));
    }

    fn import_declaration(&mut self, it: &ImportDeclaration<'_>) {
        let mut names = Vec::new();
        for specifier in it.specifiers.iter().flatten() {
            match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(one) => {
                    names.push((one.imported.name().to_string(), one.span.start));
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(one) => {
                    names.push(("default".to_owned(), one.span.start));
                }
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(all) => {
                    self.namespaces.insert(all.local.name.to_string(), self.links.imports.len());
                }
            }
        }
        self.import(it.source.value, it.source.span.start).names = names;
    }

    fn module_declaration(&mut self, statement: &Statement<'_>) {
        match statement {
            Statement::ImportDeclaration(it) => self.import_declaration(it),
            Statement::ExportAllDeclaration(it) => {
                self.import(it.source.value, it.source.span.start).is_star = it.exported.is_none();
                self.export(it.exported.iter().map(ModuleExportName::name));
            }
            Statement::ExportFromDeclaration(it) => {
                let names = it.specifiers.iter();
                let names = names.map(|one| (one.local.name().to_string(), one.span.start));
                self.import(it.source.value, it.source.span.start).names = names.collect();
                self.export(it.specifiers.iter().map(|one| one.exported.name()));
            }
            Statement::ExportNamedDeclaration(it) => {
                self.export(it.specifiers.iter().map(|one| one.exported.name()));
            }
            Statement::ExportDefaultDeclaration(_) => self.export(["default"]),
            Statement::ExportDeclaration(it) => match &it.declaration {
                Declaration::VariableDeclaration(all) => {
                    let ids =
                        all.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
                    self.export(ids.map(|id| id.name));
                }
                other => self.export(other.id().map(|id| id.name)),
            },
            _ => {}
        }
    }

    fn commonjs(&mut self, kind: AstKind<'_>) {
        match kind {
            AstKind::CallExpression(call) => {
                let argument = |place: usize| call.arguments.get(place)?.as_expression();
                if let Some(specifier) = argument(0).and_then(literal)
                    && call.callee.is_specific_id("require")
                {
                    let is_optional = self.branches > 1;
                    self.import(specifier, call.span.start).is_optional = is_optional;
                } else if call.callee.is_specific_member_access("Object", "defineProperty")
                    && argument(0).is_some_and(is_exports)
                {
                    self.export(argument(1).and_then(literal));
                }
            }
            AstKind::AssignmentExpression(assignment) => {
                let Some(target) = assignment.left.as_member_expression() else { return };
                if is_exports(target.object()) {
                    self.export(target.static_property_name());
                } else if let Expression::ObjectExpression(object) = &assignment.right
                    && target.is_specific_member_access("module", "exports")
                {
                    let properties = object.properties.iter().filter_map(|it| it.as_property());
                    self.export(properties.filter_map(|property| property.key.static_name()));
                }
            }
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Collector {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        self.branches += usize::from(is_branch(kind));
        match kind {
            AstKind::ImportExpression(it) => match literal(&it.source) {
                Some(specifier) => _ = self.import(specifier, it.span.start),
                None => self.links.computed.push(it.span.start),
            },
            AstKind::StaticMemberExpression(it) => {
                if let Expression::Identifier(object) = &it.object
                    && let Some(&import) = self.namespaces.get(object.name.as_str())
                {
                    self.links.imports[import].members.insert(it.property.name.to_string());
                }
            }
            _ if self.is_commonjs => self.commonjs(kind),
            _ => {}
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        self.branches -= usize::from(is_branch(kind));
    }
}

/// Removes `with { type: "json" }`, since by the time that it runs a JSON file is JavaScript.
struct AttributeRemover;

impl<'a> VisitMut<'a> for AttributeRemover {
    fn visit_import_declaration(&mut self, it: &mut ImportDeclaration<'a>) {
        it.with_clause = None;
    }

    fn visit_export_from_declaration(&mut self, it: &mut ExportFromDeclaration<'a>) {
        it.with_clause = None;
    }

    fn visit_export_all_declaration(&mut self, it: &mut ExportAllDeclaration<'a>) {
        it.with_clause = None;
    }

    fn visit_import_expression(&mut self, it: &mut ImportExpression<'a>) {
        it.options = None;
        walk_mut::walk_import_expression(self, it);
    }
}

impl Links {
    /// It also removes the imports' attributes.
    pub fn of(program: &mut Program<'_>, is_commonjs: bool) -> Self {
        AttributeRemover.visit_program(program);
        let mut collector = Collector { is_commonjs, ..Collector::default() };
        program.body.iter().for_each(|statement| collector.module_declaration(statement));
        collector.visit_program(program);
        collector.links
    }
}
