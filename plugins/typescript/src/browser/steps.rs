//! Has a module count its loops' turns and its calls, for `runtime/browser/limits.ts` of the script
//! plugin. A function that calls nothing is left as it is, so the simplest updates cost no more.

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::GetSpan;

use super::edits::Edits;

const TURN: &str = "--$$limits.turns < 0 && $$limits.check;";
const CALL: &str = "--$$limits.calls < 0 && $$limits.check";

struct Counter<'e> {
    edits: &'e mut Edits,
    /// For each function that is open, whether it can lead to a call of itself.
    may_recurse: Vec<bool>,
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

impl Counter<'_> {
    fn count_call(&mut self, body: &FunctionBody<'_>) {
        let start = body.directives.last().map_or(body.span.start + 1, |it| it.span.end);
        self.edits.insert(start, format!("{CALL};"));
    }
}

impl<'a> Visit<'a> for Counter<'_> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::MethodDefinition(it) => self.is_accessor = it.kind.is_accessor(),
            AstKind::ObjectProperty(it) => self.is_accessor = it.kind != PropertyKind::Init,
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => {
                self.may_recurse.push(std::mem::take(&mut self.is_accessor));
            }
            // A script that has run out of time must not go on by catching the error.
            AstKind::TryStatement(it) => {
                for block in it.handler.iter().map(|it| &it.body).chain(&it.finalizer) {
                    self.edits.insert(block.span.start + 1, TURN);
                }
            }
            _ if is_call(kind) => self.may_recurse.last_mut().into_iter().for_each(|it| *it = true),
            _ => match body_of_loop(kind) {
                Some(Statement::BlockStatement(it)) => self.edits.insert(it.span.start + 1, TURN),
                Some(other) => self.edits.insert(other.span().start, format!("{{ {TURN} ")),
                None => {}
            },
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        let is_function =
            matches!(kind, AstKind::Function(_) | AstKind::ArrowFunctionExpression(_));
        let is_counted = is_function && self.may_recurse.pop() == Some(true);
        match kind {
            AstKind::Function(it) if is_counted => {
                it.body.iter().for_each(|it| self.count_call(it))
            }
            AstKind::ArrowFunctionExpression(it) if is_counted => match &it.body {
                ArrowFunctionBody::FunctionBody(body) => self.count_call(body),
                expression => {
                    self.edits.insert(expression.span().start, format!("({CALL}, "));
                    self.edits.insert(expression.span().end, ")");
                }
            },
            _ => match body_of_loop(kind) {
                Some(Statement::BlockStatement(_)) | None => {}
                Some(other) => self.edits.insert(other.span().end, " }"),
            },
        }
    }
}

pub fn count(program: &Program<'_>, edits: &mut Edits) {
    Counter { edits, may_recurse: Vec::new(), is_accessor: false }.visit_program(program);
}
