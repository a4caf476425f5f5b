//! Has a module count its loops' turns and its calls, for `runtime/browser/limits.ts` of the script
//! plugin. A function that calls nothing is left as it is, so the simplest updates cost no more.
//!
//! It also ends every tail call. Safari would leave the caller out of stacks, and never fill its stack.

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::edits::Edits;

const TURN: &str = "--$$limits.turns < 0 && $$limits.check;";
const CALL: &str = "--$$limits.calls < 0 && $$limits.check; var $$result;";

#[derive(Default)]
struct OpenFunction {
    /// Whether it can lead to a call of itself.
    may_recurse: bool,
    /// What it returns that may end in a call.
    tails: Vec<Span>,
}

struct Counter<'e> {
    edits: &'e mut Edits,
    functions: Vec<OpenFunction>,
    /// Whether the next function is a getter or a setter, which needs no call for that.
    is_accessor: bool,
}

fn body_of_loop<'a>(kind: AstKind<'a>) -> Option<&'a Statement<'a>> {
    Some(match kind {
        AstKind::ForStatement(it) => &it.body,
        AstKind::ForInStatement(it) => &it.body,
        AstKind::ForOfStatement(it) => &it.body,
        AstKind::WhileStatement(it) => &it.body,
        AstKind::DoWhileStatement(it) => &it.body,
        _ => return None,
    })
}

fn is_call(kind: AstKind<'_>) -> bool {
    match kind {
        AstKind::CallExpression(it) => {
            !it.callee.as_member_expression().is_some_and(|it| it.object().is_specific_id("Math"))
        }
        other => matches!(other, AstKind::NewExpression(_) | AstKind::TaggedTemplateExpression(_)),
    }
}

fn tail_of(returned: &Expression<'_>) -> Option<Span> {
    use Expression as E;
    let may_end_in_call = matches!(
        returned.without_parentheses(),
        E::CallExpression(_)
            | E::ChainExpression(_)
            | E::TaggedTemplateExpression(_)
            | E::ConditionalExpression(_)
            | E::LogicalExpression(_)
            | E::SequenceExpression(_)
    );
    may_end_in_call.then(|| returned.span())
}

impl Counter<'_> {
    fn end_tail_call(&mut self, returned: Span) {
        self.edits.insert(returned.start, " $$result = (");
        self.edits.insert(returned.end, ")");
    }

    /// Closes the function with this body.
    fn leave_body(&mut self, body: &FunctionBody<'_>) {
        let Some(function) = self.functions.pop().filter(|it| it.may_recurse) else { return };
        let start = body.directives.last().map_or(body.span.start + 1, |it| it.span.end);
        self.edits.insert(start, CALL);
        function.tails.into_iter().for_each(|tail| self.end_tail_call(tail));
    }

    /// Closes an arrow function whose body is an expression.
    fn leave_expression(&mut self, body: &Expression<'_>) {
        if self.functions.pop().is_some_and(|it| it.may_recurse) {
            self.edits.insert(body.span().start, format!("{{ {CALL} return "));
            tail_of(body).into_iter().for_each(|tail| self.end_tail_call(tail));
            self.edits.insert(body.span().end, "; }");
        }
    }
}

impl<'a> Visit<'a> for Counter<'_> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::MethodDefinition(it) => self.is_accessor = it.kind.is_accessor(),
            AstKind::ObjectProperty(it) => self.is_accessor = it.kind != PropertyKind::Init,
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => {
                let may_recurse = std::mem::take(&mut self.is_accessor);
                self.functions.push(OpenFunction { may_recurse, tails: Vec::new() });
            }
            AstKind::ReturnStatement(it) => {
                let tail = it.argument.as_ref().and_then(tail_of);
                self.functions.last_mut().into_iter().for_each(|it| it.tails.extend(tail));
            }
            // A script that has run out of time must not go on by catching the error.
            AstKind::TryStatement(it) => {
                for block in it.handler.iter().map(|it| &it.body).chain(&it.finalizer) {
                    self.edits.insert(block.span.start + 1, TURN);
                }
            }
            _ if is_call(kind) => {
                self.functions.last_mut().into_iter().for_each(|it| it.may_recurse = true)
            }
            _ => match body_of_loop(kind) {
                Some(Statement::BlockStatement(it)) => self.edits.insert(it.span.start + 1, TURN),
                Some(other) => self.edits.insert(other.span().start, format!("{{ {TURN} ")),
                None => {}
            },
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::Function(it) => it.body.iter().for_each(|body| self.leave_body(body)),
            AstKind::ArrowFunctionExpression(it) => match &it.body {
                ArrowFunctionBody::FunctionBody(body) => self.leave_body(body),
                other => self.leave_expression(other.to_expression()),
            },
            _ => match body_of_loop(kind) {
                Some(Statement::BlockStatement(_)) | None => {}
                Some(other) => self.edits.insert(other.span().end, " }"),
            },
        }
    }
}

pub fn count(program: &Program<'_>, edits: &mut Edits) {
    Counter { edits, functions: Vec::new(), is_accessor: false }.visit_program(program);
}
