//! Lets an endless loop be reported at its own line.
//!
//! QuickJS interrupts a loop as it jumps back, and then names the last statement before it. So each
//! loop gets a statement in front, on its own line, that does nothing but cannot be optimised away.

use oxc::allocator::{Allocator, ArenaVec, TakeIn};
use oxc::ast::ast::{Expression, LabeledStatement, Program, Statement};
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
    fn visit_statement(&mut self, it: &mut Statement<'a>) {
        walk_mut::walk_statement(self, it);
        if is_loop(it) {
            let (span, ast) = (it.span(), &self.0);
            let global = Expression::new_identifier(span, "NaN", ast);
            let both = [Statement::new_expression_statement(span, global, ast), it.take_in(ast)];
            *it = Statement::new_block_statement(span, ArenaVec::from_array_in(both, ast), ast);
        }
    }

    /// Nothing may come between a label and its loop.
    fn visit_labeled_statement(&mut self, it: &mut LabeledStatement<'a>) {
        walk_mut::walk_statement(self, &mut it.body);
    }
}

pub fn mark<'a>(allocator: &'a Allocator, program: &mut Program<'a>) {
    Marking(AstBuilder::new(allocator)).visit_program(program);
}
