//! Statements, and assignments to names.

use std::rc::Rc;

use ruff_python_ast::{ElifElseClause, Expr, Operator, Stmt};
use ruff_text_size::Ranged;

use super::calls::Closure;
use super::flow::{Jump, Key};
use super::loops::Gathering;
use super::value::Shared;
use super::{Lower, Result, Value};
use crate::Kind;
use crate::mistake::Span;

impl<'a> Lower<'a> {
    pub fn statements(&mut self, body: &'a [Stmt]) -> Result<()> {
        for stmt in body {
            if !self.run.is_dead {
                self.nested(self.span(stmt), |lower| lower.statement(stmt))?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, stmt: &'a Stmt) -> Result<()> {
        let span = self.span(stmt);
        match stmt {
            Stmt::Expr(alone) => self.expression_alone(&alone.value),
            Stmt::Assign(assign) => match &assign.targets[..] {
                [target] => self.assignment(target, &assign.value),
                targets => {
                    let value = self.expression(&assign.value)?;
                    targets.iter().try_for_each(|target| self.assign(target, value.clone()))
                }
            },
            Stmt::AnnAssign(assign) => {
                assign.value.as_ref().map_or(Ok(()), |value| self.assignment(&assign.target, value))
            }
            Stmt::AugAssign(assign) => {
                self.augmented(&assign.target, assign.op, &assign.value, span)
            }
            Stmt::If(choice) => {
                self.branches(&choice.test, &choice.body, &choice.elif_else_clauses)
            }
            Stmt::For(each) => self.for_loop(each),
            Stmt::Return(given) => {
                let value =
                    given.value.as_ref().map_or(Ok(Value::None), |value| self.expression(value))?;
                self.bind(Key::Result(self.cx.scope.id), value);
                self.jump(Jump::Return, span)
            }
            Stmt::Break(_) => self.jump(Jump::Break, span),
            Stmt::Continue(_) => self.jump(Jump::Continue, span),
            Stmt::Assert(claim) => {
                let holds = self.condition(&claim.test)?;
                let (fails, words) = (
                    self.b.not(holds),
                    claim.msg.as_ref().and_then(|words| words.as_string_literal_expr()),
                );
                self.fail(
                    fails,
                    span,
                    &words.map_or("this assertion fails".into(), |words| {
                        format!("this assertion fails: {}", words.value.to_str().escape_debug())
                    }),
                );
                Ok(())
            }
            Stmt::FunctionDef(def) => {
                let closure =
                    Closure::of_def(def, self.cx.scope.source, Some(self.cx.scope.clone()));
                let closure = self.with_defaults(closure)?;
                self.assign_name(def.name.as_str(), Value::Function(Shared(Rc::new(closure))))
            }
            _ => Ok(()),
        }
    }

    /// One whose value is dropped is nearly always a slip.
    fn expression_alone(&mut self, expr: &'a Expr) -> Result<()> {
        let why = match (self.expression(expr)?, expr) {
            (Value::Answer(_), _) => "this answer goes nowhere; write `return` before it",
            (Value::Function(_) | Value::Builtin(_), _) => {
                "this names a function and does not call it; put `()` after it"
            }
            (_, Expr::Compare(_)) => {
                "this compares, and drops the result; to assign, write a single `=`"
            }
            (_, Expr::BinOp(_)) => {
                "this works a number out, and drops it; to change a variable, write `+=` or `=`"
            }
            _ => return Ok(()),
        };
        self.refuse(self.span(expr), why)
    }

    fn branches(
        &mut self,
        test: &'a Expr,
        body: &'a [Stmt],
        rest: &'a [ElifElseClause],
    ) -> Result<()> {
        let test = self.condition(test)?;
        self.fork(test, |lower, is| match rest {
            _ if is => lower.statements(body),
            [] => Ok(()),
            [ElifElseClause { test: None, body, .. }, ..] => lower.statements(body),
            [ElifElseClause { test: Some(test), body, .. }, rest @ ..] => {
                lower.nested(lower.span(test), |lower| lower.branches(test, body, rest))
            }
        })
    }

    /// In an unordered loop, `x = x + 1`, `x = max(x, y)` and `x = True` gather, as `x += 1` does.
    fn assignment(&mut self, target: &'a Expr, value: &'a Expr) -> Result<()> {
        let code = &self.module.sources[self.cx.scope.source].text;
        let is_target = |expr: &Expr| code[expr.range()] == code[target.range()];
        let gathering = match value {
            _ if self.run.unordered.is_empty() => None,
            Expr::BinOp(sum) if is_target(&sum.left) => {
                Gathering::of(sum.op).map(|how| (how, &*sum.right))
            }
            Expr::Call(call) if call.arguments.keywords.is_empty() => {
                match (self.builtin_named(&call.func), &*call.arguments.args) {
                    (Some(name @ ("min" | "max")), [a, b]) if is_target(a) || is_target(b) => {
                        Some((
                            if name == "min" { Gathering::Least } else { Gathering::Most },
                            if is_target(a) { b } else { a },
                        ))
                    }
                    _ => None,
                }
            }
            Expr::BooleanLiteral(_) | Expr::NumberLiteral(_) => Some((Gathering::Flag, value)),
            _ => None,
        };
        if let Some((how, more)) = gathering
            && self.gather_into(target, how, more)?
        {
            return Ok(());
        }
        let value = self.expression(value)?;
        self.assign(target, value)
    }

    pub fn assign(&mut self, target: &'a Expr, value: Value<'a>) -> Result<()> {
        let span = self.span(target);
        match target {
            Expr::Name(name) => self.assign_name(name.id.as_str(), value),
            Expr::Attribute(attribute) => {
                let (thing, name) = self.holder(attribute)?;
                self.set_attribute(&thing, &name, value, span)
            }
            Expr::Tuple(ruff_python_ast::ExprTuple { elts, .. })
            | Expr::List(ruff_python_ast::ExprList { elts, .. }) => match self
                .present(value, span)?
            {
                Value::Tuple(items) if items.len() == elts.len() => {
                    elts.iter().zip(items).try_for_each(|(target, item)| self.assign(target, item))
                }
                other => self.refuse(
                    span,
                    format!(
                        "these are {} names for {}; write as many names as there are values",
                        elts.len(),
                        other.in_words()
                    ),
                ),
            },
            _ => self.refuse(span, "this cannot be assigned to; give a name to a whole new tuple, or use a variable such as `me.size`"),
        }
    }

    fn assign_name(&mut self, name: &'a str, value: Value<'a>) -> Result<()> {
        let key = Key::Local(self.cx.scope.id, name);
        self.note_assignment(&key)?;
        self.bind(key, value);
        Ok(())
    }

    /// `+=` and its like.
    fn augmented(
        &mut self,
        target: &'a Expr,
        op: Operator,
        more: &'a Expr,
        span: Span,
    ) -> Result<()> {
        if let Some(how) = Gathering::of(op)
            && self.gather_into(target, how, more)?
        {
            return Ok(());
        }
        let Expr::Attribute(attribute) = target else {
            let (old, more) = (self.expression(target)?, self.expression(more)?);
            let new = self.binary(op, old, more, span)?;
            return self.assign(target, new);
        };
        let (thing, name) = self.holder(attribute)?;
        if matches!(op, Operator::Add | Operator::Sub) {
            let more = self.expression(more)?;
            let (kind, reg) = self.number(more, span)?;
            return self.add_to_attribute(&thing, &name, (kind.max(Kind::Int), reg), op, span);
        }
        let (old, more) =
            (self.attribute(&thing, &name, self.span(target))?, self.expression(more)?);
        let new = self.binary(op, old, more, span)?;
        self.set_attribute(&thing, &name, new, span)
    }
}
