//! Passes what `throw` throws and what `import()` gives through the runtime.
//!
//! A thrown value that is no `Error` has no stack, so the runtime must note its line. The promise of
//! an `import()` is the script engine's own, which would lose the errors of its reactions.

use oxc::allocator::{Allocator, ArenaVec, TakeIn};
use oxc::ast::ast::{Argument, Expression, IdentifierName, Program, ThrowStatement};
use oxc::ast::builder::AstBuilder;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::span::Span;

struct Wrapping<'a>(AstBuilder<'a>);

impl<'a> Wrapping<'a> {
    fn wrap(&self, value: &mut Expression<'a>, helper: &'static str, span: Span) {
        let ast = &self.0;
        let helpers = Expression::new_identifier(span, "babelHelpers", ast);
        let name = IdentifierName::new(span, helper, ast);
        let callee = Expression::new_static_member_expression(span, helpers, name, false, ast);
        let arguments = ArenaVec::from_value_in(Argument::from(value.take_in(ast)), ast);
        *value = Expression::new_call_expression(span, callee, None, arguments, false, ast);
    }
}

impl<'a> VisitMut<'a> for Wrapping<'a> {
    fn visit_throw_statement(&mut self, it: &mut ThrowStatement<'a>) {
        walk_mut::walk_throw_statement(self, it);
        self.wrap(&mut it.argument, "noteThrown", it.span);
    }

    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        walk_mut::walk_expression(self, it);
        if let Expression::ImportExpression(import) = it {
            let span = import.span;
            self.wrap(it, "adoptPromise", span);
        }
    }
}

pub fn insert<'a>(allocator: &'a Allocator, program: &mut Program<'a>) {
    Wrapping(AstBuilder::new(allocator)).visit_program(program);
}
