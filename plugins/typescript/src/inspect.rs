//! A first look at a parsed module: what it may not have, and its doc comments.

use std::collections::BTreeMap;

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::diagnostics::OxcDiagnostic;
use oxc::span::{GetSpan, Span};
use oxc::syntax::scope::ScopeFlags;

/// The deepest tree that the later passes, which recurse, are given.
const DEEPEST: usize = 2500;
pub const TOO_DEEP: &str = "this nests too deeply; split it into several statements or functions";

#[derive(Default)]
pub struct Inspection {
    pub errors: Vec<OxcDiagnostic>,
    /// By `Class` and `Class.field`.
    pub docs: BTreeMap<String, String>,
    /// Doc comments by the offset of the token that follows each.
    comments: BTreeMap<u32, String>,
    /// Where the statement that is being visited begins, which may be at an `export`.
    statement: u32,
    depth: usize,
    is_too_deep: bool,
    functions: usize,
}

/// The prose of a doc comment, without its stars and tags.
fn prose(comment: &str) -> String {
    let lines = comment.lines().map(|line| line.trim().trim_start_matches('*').trim());
    let lines = lines.take_while(|line| !line.starts_with('@')).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}

impl Inspection {
    pub fn of(program: &Program<'_>) -> Self {
        let comments = program.comments.iter().filter(|comment| comment.is_jsdoc());
        let comments = comments.map(|comment| {
            (comment.attached_to, prose(comment.content_span().source_text(program.source_text)))
        });
        let mut inspection = Self { comments: comments.collect(), ..Self::default() };
        inspection.visit_program(program);
        inspection
    }

    fn refuse(&mut self, span: Span, why: &'static str) {
        self.errors.push(OxcDiagnostic::error(why).with_label(span));
    }

    fn check_await(&mut self, span: Span) {
        if self.functions == 0 {
            self.refuse(
                span,
                "`await` cannot be used outside a function; move it into an async method, such as \
                 a component's `start`",
            );
        }
    }

    fn nested(&mut self, span: Span, walk: impl FnOnce(&mut Self)) {
        if self.depth < DEEPEST {
            self.depth += 1;
            walk(self);
            self.depth -= 1;
        } else if !std::mem::replace(&mut self.is_too_deep, true) {
            self.refuse(span, TOO_DEEP);
        }
    }

    /// A doc comment may come before or after the decorators.
    fn note_doc(&mut self, name: String, decorators: &[Decorator<'_>], starts: [u32; 2]) {
        let mut starts = decorators.iter().map(|decorator| decorator.span.start).chain(starts);
        let doc = starts.find_map(|start| self.comments.get(&start));
        self.docs.extend(doc.filter(|doc| !doc.is_empty()).map(|doc| (name, doc.clone())));
    }
}

impl<'a> Visit<'a> for Inspection {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.statement = it.span().start;
        self.nested(it.span(), |this| walk::walk_statement(this, it));
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        self.nested(it.span(), |this| walk::walk_expression(this, it));
    }

    fn visit_ts_type(&mut self, it: &TSType<'a>) {
        self.nested(it.span(), |this| walk::walk_ts_type(this, it));
    }

    fn visit_ts_type_name(&mut self, it: &TSTypeName<'a>) {
        self.nested(it.span(), |this| walk::walk_ts_type_name(this, it));
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.functions += 1;
        walk::walk_function(self, it, flags);
        self.functions -= 1;
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.functions += 1;
        walk::walk_arrow_function_expression(self, it);
        self.functions -= 1;
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.check_await(it.span);
        walk::walk_await_expression(self, it);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        if it.r#await {
            self.check_await(it.span);
        }
        walk::walk_for_of_statement(self, it);
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        if it.kind.is_using() {
            self.refuse(it.span, "`using` is not supported; use `try` and `finally`");
        }
        walk::walk_variable_declaration(self, it);
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        // This is what the transformer calls the class of an `export default` that has no name.
        let class = it.name().map_or("_default", |name| name.as_str());
        self.note_doc(class.to_owned(), &it.decorators, [self.statement, it.span.start]);
        for element in &it.body.body {
            let (key, decorators) = match element {
                ClassElement::PropertyDefinition(field) => (&field.key, &field.decorators),
                // A getter can be a property.
                ClassElement::MethodDefinition(method) if !method.decorators.is_empty() => {
                    (&method.key, &method.decorators)
                }
                _ => continue,
            };
            if let Some(name) = key.static_name() {
                let starts = [element.span().start, key.span().start];
                self.note_doc(format!("{class}.{name}"), decorators, starts);
            }
        }
        walk::walk_class(self, it);
    }
}
