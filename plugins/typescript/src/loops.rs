//! Lets an endless loop be reported at its own line.
//!
//! QuickJS interrupts a loop as it jumps back, and then names the last statement before it. So each
//! loop gets a statement in front, on its own line, that does nothing but cannot be optimised away.

use oxc::allocator::{Allocator, ArenaVec};
use oxc::ast::ast::{Expression, Program, Statement};
use oxc::ast::builder::AstBuilder;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::span::GetSpan;

struct Marking<'a>(AstBuilder<'a>);

fn is_loop(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::LabeledStatement(labelled) => is_loop(&labelled.body),
        other => other.is_iteration_statement(),
    }
}

impl<'a> VisitMut<'a> for Marking<'a> {
    fn visit_statements(&mut self, statements: &mut ArenaVec<'a, Statement<'a>>) {
        walk_mut::walk_statements(self, statements);
        if !statements.iter().any(is_loop) {
            return;
        }
        for statement in statements.drain(..).collect::<Vec<_>>() {
            if is_loop(&statement) {
                let global = Expression::new_identifier(statement.span(), "NaN", &self.0);
                statements.push(Statement::new_expression_statement(
                    statement.span(),
                    global,
                    &self.0,
                ));
            }
            statements.push(statement);
        }
    }
}

pub fn mark<'a>(allocator: &'a Allocator, program: &mut Program<'a>) {
    Marking(AstBuilder::new(allocator)).visit_program(program);
}
