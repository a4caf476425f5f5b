//! Takes the `import`s and `export`s out of a module, and lists them in a function `$$links`. Each use
//! of an import reads a getter of `$$imports`, so that it follows the exporter as in an ES module.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::Scoping;
use oxc::span::{GetSpan, Span};
use serde_json::json;

use super::edits::Edits;

/// The globals that a browser does not let anyone delete.
const OF_THE_PAGE: [&str; 4] = ["window", "document", "location", "top"];
const DEFAULT: &str = "$$default";

struct Linker<'e> {
    code: &'e str,
    scoping: &'e Scoping,
    edits: &'e mut Edits,
    requests: Vec<String>,
    /// Each import's local name, its specifier, and its name there, or none for the whole module.
    imports: Vec<(String, String, Option<String>)>,
    stars: Vec<String>,
    /// Each export's name, and the expression for its value.
    exports: Vec<(String, String)>,
    /// What must be done before any module runs.
    preparation: String,
}

impl Linker<'_> {
    /// What to write in place of a name, if it must be replaced.
    fn replacement(&self, it: &IdentifierReference<'_>) -> Option<String> {
        let name = it.name.as_str();
        match self.scoping.get_reference(it.reference_id()).symbol_id() {
            Some(symbol) => {
                self.scoping.symbol_flags(symbol).is_import().then(|| format!("$$imports.{name}"))
            }
            None => OF_THE_PAGE.contains(&name).then(|| format!("$$global_{name}")),
        }
    }

    /// The words stay, since the script plugin looks for them to name the line of a bad import.
    fn comment_out(&mut self, span: Span) {
        let text = span.source_text(self.code).replace("*/", "* /");
        self.edits.replace(span, format!("/* {text} */"));
    }

    fn request(&mut self, source: &StringLiteral<'_>, statement: Span) -> String {
        self.comment_out(statement);
        self.requests.push_mut(source.value.to_string()).clone()
    }

    fn export_from(&mut self, exported: &ModuleExportName<'_>, from: &str, name: Option<String>) {
        let local = format!("$${}", self.imports.len());
        self.exports.push((exported.name().to_string(), format!("$$imports.{local}")));
        self.imports.push((local, from.to_owned(), name));
    }

    /// Keeps a function that is called from getting `$$imports` as its `this`.
    fn visit_callee<'a>(&mut self, callee: &Expression<'a>) {
        let name = callee.get_identifier_reference().filter(|it| it.span == callee.span());
        match name.and_then(|it| self.replacement(it)) {
            Some(text) => self.edits.replace(callee.span(), format!("(0, {text})")),
            None => self.visit_expression(callee),
        }
    }

    fn spell_out_key(&mut self, shorthand: &IdentifierReference<'_>) {
        if self.replacement(shorthand).is_some() {
            self.edits.insert(shorthand.span.start, format!("{}: ", shorthand.name));
        }
    }
}

impl<'a> Visit<'a> for Linker<'_> {
    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        let from = self.request(&it.source, it.span);
        for specifier in it.specifiers.iter().flatten() {
            let name = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(one) => {
                    Some(one.imported.name().to_string())
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default".to_owned()),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            self.imports.push((specifier.local().name.to_string(), from.clone(), name));
        }
    }

    fn visit_export_all_declaration(&mut self, it: &ExportAllDeclaration<'a>) {
        let from = self.request(&it.source, it.span);
        match &it.exported {
            Some(exported) => self.export_from(exported, &from, None),
            None => self.stars.push(from),
        }
    }

    fn visit_export_from_declaration(&mut self, it: &ExportFromDeclaration<'a>) {
        let from = self.request(&it.source, it.span);
        for one in &it.specifiers {
            self.export_from(&one.exported, &from, Some(one.local.name().to_string()));
        }
    }

    fn visit_export_named_declaration(&mut self, it: &ExportNamedDeclaration<'a>) {
        self.comment_out(it.span);
        for ExportSpecifier { local, exported, .. } in &it.specifiers {
            let replaced = match local {
                ModuleExportName::IdentifierReference(local) => self.replacement(local),
                _ => None,
            };
            let value = replaced.unwrap_or_else(|| local.name().to_string());
            self.exports.push((exported.name().to_string(), value));
        }
    }

    fn visit_export_declaration(&mut self, it: &ExportDeclaration<'a>) {
        self.edits.replace(Span::new(it.span.start, it.declaration.span().start), "");
        let ids: Vec<_> = match &it.declaration {
            Declaration::VariableDeclaration(all) => {
                all.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).collect()
            }
            other => other.id().into_iter().collect(),
        };
        self.exports.extend(ids.iter().map(|id| (id.name.to_string(), id.name.to_string())));
        walk::walk_export_declaration(self, it);
    }

    fn visit_export_default_declaration(&mut self, it: &ExportDefaultDeclaration<'a>) {
        let value = it.declaration.span();
        let (mut head, mut name) = (String::new(), DEFAULT);
        match &it.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => match &function.id {
                Some(id) => name = id.name.as_str(),
                None => {
                    self.edits.insert(function.params.span.start, format!(" {DEFAULT}"));
                    self.preparation = format!(
                        "Reflect.defineProperty({DEFAULT}, 'name', {{ value: 'default' }});"
                    );
                }
            },
            ExportDefaultDeclarationKind::ClassDeclaration(class) if class.id.is_some() => {
                name = class.name().map_or(DEFAULT, |name| name.as_str());
            }
            // As a property's value, a class or a function without a name is called `default`.
            _ => {
                head = format!("const {DEFAULT} = {{ default: ");
                self.edits.insert(value.end, " }.default;");
            }
        }
        self.edits.replace(Span::new(it.span.start, value.start), head);
        self.exports.push(("default".to_owned(), name.to_owned()));
        walk::walk_export_default_declaration(self, it);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.edits.insert(it.span.start, "$$module.");
        walk::walk_import_expression(self, it);
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        self.edits.replace(it.span, "$$module.meta");
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        if let Some(text) = self.replacement(it) {
            self.edits.replace(it.span, text);
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.visit_callee(&it.callee);
        self.visit_arguments(&it.arguments);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.visit_callee(&it.tag);
        self.visit_template_literal(&it.quasi);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        if let (true, Expression::Identifier(name)) = (it.shorthand, &it.value) {
            self.spell_out_key(name);
        }
        walk::walk_object_property(self, it);
    }

    fn visit_assignment_target_property_identifier(
        &mut self,
        it: &AssignmentTargetPropertyIdentifier<'a>,
    ) {
        self.spell_out_key(&it.binding);
        walk::walk_assignment_target_property_identifier(self, it);
    }
}

pub fn rewrite(program: &Program<'_>, scoping: &Scoping, edits: &mut Edits) {
    let (code, (requests, imports, stars, exports, preparation)) =
        (program.source_text, Default::default());
    let mut linker =
        Linker { code, scoping, edits, requests, imports, stars, exports, preparation };
    linker.visit_program(program);
    let Linker { requests, imports, stars, exports, preparation, .. } = linker;
    let getters = exports.iter().map(|(name, value)| format!("[{}, () => {value}]", json!(name)));
    edits.tail = format!(
        "function $$links() {{ {preparation} return {{ requests: {}, imports: {}, stars: {}, exports: [{}] }}; }}",
        json!(requests),
        json!(imports),
        json!(stars),
        getters.collect::<Vec<_>>().join(", ")
    );
}
