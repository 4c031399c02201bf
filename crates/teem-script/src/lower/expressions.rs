//! Expressions, and what a name stands for.

use std::rc::Rc;

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, Operator, UnaryOp};
use teem_ir::{Def, Op, Reg, Type};

use super::calls::Closure;
use super::flow::Key;
use super::groups::Group;
use super::value::Shared;
use super::{Context, Lower, Result, Stop, Value};
use crate::declarations::written_number;
use crate::mistake::{Span, nearest};
use crate::module::Role;
use crate::vocabulary::{self, FUNCTIONS, Owner};
use crate::{Kind, Number, Subjects, name_in_code};

impl<'a> Lower<'a> {
    pub fn expression(&mut self, expr: &'a Expr) -> Result<Value<'a>> {
        self.nested(self.span(expr), |lower| lower.evaluate(expr))
    }

    pub fn condition(&mut self, expr: &'a Expr) -> Result<Reg> {
        let value = self.expression(expr)?;
        self.truth(&value, self.span(expr))
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Result<Value<'a>> {
        let span = self.span(expr);
        match expr {
            Expr::Name(name) => self.name(name.id.as_str(), span),
            Expr::NoneLiteral(_) | Expr::EllipsisLiteral(_) => Ok(Value::None),
            Expr::BooleanLiteral(truth) => Ok(self.bool(truth.value)),
            Expr::NumberLiteral(number) => self.literal(&number.value, 1.0, span),
            Expr::StringLiteral(text) => Ok(self.text(text.value.to_str())),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                Ok(Value::Tuple(self.listed(elts)?.into_iter().map(|(item, _)| item).collect()))
            }
            Expr::UnaryOp(unary) => self.unary(unary.op, &unary.operand, span),
            Expr::BinOp(binary) => {
                let (a, b) = (self.expression(&binary.left)?, self.expression(&binary.right)?);
                self.binary(binary.op, a, b, span)
            }
            Expr::BoolOp(logic) => self.logic(logic.op == BoolOp::And, &logic.values),
            Expr::Compare(compare) => {
                let first = self.expression(&compare.left)?;
                self.comparisons(first, &compare.ops, &compare.comparators, span)
            }
            Expr::If(choice) => {
                let test = self.condition(&choice.test)?;
                self.choose(test, span, |lower, is| {
                    lower.expression(if is { &choice.body } else { &choice.orelse })
                })
            }
            Expr::Named(named) => {
                let value = self.expression(&named.value)?;
                self.assign(&named.target, value.clone()).map(|()| value)
            }
            Expr::Attribute(attribute) => {
                let (thing, name) = self.holder(attribute)?;
                self.attribute(&thing, &name, self.span(&attribute.attr))
            }
            Expr::Subscript(item) => self.item(&item.value, &item.slice, span),
            Expr::Call(call) => self.call(call),
            Expr::Lambda(lambda) => {
                let closure =
                    self.with_defaults(Closure::of_lambda(lambda, self.cx.scope.clone()))?;
                Ok(Value::Function(Shared(Rc::new(closure))))
            }
            Expr::Generator(ast::ExprGenerator { elt, generators, .. })
            | Expr::ListComp(ast::ExprListComp { elt, generators, .. }) => {
                self.generator(elt, generators, span)
            }
            _ => self.refuse(span, "rules have no such expression here; write each value out"),
        }
    }

    /// The values of a list of expressions, with each `*tuple` spread out.
    pub fn listed(&mut self, exprs: &'a [Expr]) -> Result<Vec<(Value<'a>, Span)>> {
        let mut values = Vec::new();
        for expr in exprs {
            let span = self.span(expr);
            let Expr::Starred(starred) = expr else {
                values.push((self.expression(expr)?, span));
                continue;
            };
            let tuple = self.expression(&starred.value)?;
            match self.present(tuple, span)? {
                Value::Tuple(items) => values.extend(items.into_iter().map(|item| (item, span))),
                other => {
                    return self.refuse(
                        span,
                        format!(
                            "only a tuple spreads out, and not {}; leave the `*` out",
                            other.in_words()
                        ),
                    );
                }
            }
        }
        match values.get(256) {
            Some(&(_, span)) => {
                self.refuse(span, "a tuple has at most 256 values; keep more in `[cells]`")
            }
            None => Ok(values),
        }
    }

    fn literal(&mut self, number: &ast::Number, sign: f64, span: Span) -> Result<Value<'a>> {
        match written_number(number, sign) {
            Ok(Number { kind, bits }) => {
                Ok(Value::Number(kind, self.b.number(kind.stored_as(), bits)))
            }
            Err(why) if why.contains(';') => self.refuse(span, why),
            Err(why) => self.refuse(span, format!("{why}; write a smaller number, such as `2e9`")),
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: &'a Expr, span: Span) -> Result<Value<'a>> {
        match (op, operand) {
            (UnaryOp::USub, Expr::NumberLiteral(number)) => self.literal(&number.value, -1.0, span),
            (UnaryOp::Not, _) => {
                self.condition(operand).map(|truth| Value::Number(Kind::Bool, self.b.not(truth)))
            }
            _ => {
                let (start, value) =
                    (self.int(-i64::from(op == UnaryOp::Invert)), self.expression(operand)?);
                let op = match op {
                    UnaryOp::Invert => Operator::BitXor,
                    UnaryOp::UAdd => Operator::Add,
                    _ => Operator::Sub,
                };
                self.binary(op, start, value, span)
            }
        }
    }

    /// As in Python, it gives the operand that settles it.
    fn logic(&mut self, is_and: bool, operands: &'a [Expr]) -> Result<Value<'a>> {
        let (span, first) = (self.span(&operands[0]), self.expression(&operands[0])?);
        if operands.len() == 1 {
            return Ok(first);
        }
        let (test, mut second_truth) = (self.truth(&first, span)?, None);
        let (key, rest_span) = (Key::Local(self.spot(span), "truth"), self.span(&operands[1]));
        let value = self.choose(test, Span { end: rest_span.end, ..span }, |lower, is| {
            let (value, truth) = match (is == is_and, &first) {
                (true, _) => {
                    let rest =
                        lower.nested(rest_span, |lower| lower.logic(is_and, &operands[1..]))?;
                    second_truth = match rest {
                        Value::Group(_) | Value::Species { .. } => {
                            Some(lower.truth(&rest, rest_span)?)
                        }
                        _ => lower.plain_truth(&rest),
                    };
                    (rest, second_truth)
                }
                (false, Value::Maybe { value, .. }) if is => {
                    ((**value).clone(), Some(lower.b.int(1)))
                }
                (false, first) => (first.clone(), Some(lower.b.int(is.into()))),
            };
            lower.bind(key.clone(), truth.map_or(Value::Unset, Value::Truth));
            Ok(value)
        })?;
        let value = match (value, self.cx.env.bindings.remove(&key).map(|binding| binding.value)) {
            (Value::Conflict(_), Some(truth @ Value::Truth(_))) => truth,
            (value, _) => value,
        };
        if let (Some(whole), Some(second)) = (self.plain_truth(&value), second_truth) {
            self.implications
                .entry((whole, is_and))
                .or_default()
                .extend([(test, is_and), (second, is_and)]);
        }
        Ok(value)
    }

    fn comparisons(
        &mut self,
        left: Value<'a>,
        ops: &[CmpOp],
        others: &'a [Expr],
        span: Span,
    ) -> Result<Value<'a>> {
        let right = self.expression(&others[0])?;
        let holds = self.compare(ops[0], left, right.clone(), span)?;
        if ops.len() == 1 {
            return Ok(Value::Number(Kind::Bool, holds));
        }
        self.choose(
            holds,
            Span { start: self.span(&others[0]).start, ..span },
            |lower, is| match is {
                true => lower.nested(span, |lower| {
                    lower.comparisons(right.clone(), &ops[1..], &others[1..], span)
                }),
                false => Ok(lower.bool(false)),
            },
        )
    }

    fn item(&mut self, tuple: &'a Expr, index: &'a Expr, span: Span) -> Result<Value<'a>> {
        let whole = self.expression(tuple)?;
        let items = match self.present(whole, self.span(tuple))? {
            Value::Tuple(items) => items,
            Value::Group(_) | Value::Species { .. } => {
                return self.refuse(span, "a group has no order; write `choice(group)`, `min(group, key=…)`, or for a cell `me.cell.at(dx, dy)`");
            }
            other => {
                return self.refuse(
                    span,
                    format!(
                        "only a tuple has items, and not {}; name a variable with a dot, as in `me.x`",
                        other.in_words()
                    ),
                );
            }
        };
        let (count, position) = (items.len() as i64, self.expression(index)?);
        let position = self.whole(position, self.span(index))?;
        let (is_outside, why) = (
            self.b.is_outside(position, -count, count - 1),
            format!("this tuple has {count} items; use an index from 0 to {}", count - 1),
        );
        if count == 0 || self.b.constant(is_outside) == Some(1) {
            return self.refuse(span, why);
        }
        self.fail(is_outside, span, &why);
        let position = self.b.with(Op::Mod, position, count);
        self.nth(&Group::Tuple(items), position, span)
    }

    /// The name of the built-in function that an expression stands for, unless the code has its own.
    pub fn builtin_named(&mut self, expr: &'a Expr) -> Option<&'static str> {
        match self.name(expr.as_name_expr()?.id.as_str(), self.span(expr)) {
            Ok(Value::Builtin(entry)) => Some(entry.0.name()),
            _ => None,
        }
    }

    fn name(&mut self, name: &'a str, span: Span) -> Result<Value<'a>> {
        let scopes = std::iter::successors(Some(&self.cx.scope), |scope| scope.parent.as_ref());
        let has_it = |scope: &&Rc<super::Scope<'a>>| {
            scope.locals.contains(name)
                || self.cx.env.bindings.contains_key(&Key::Local(scope.id, name))
        };
        let Some(key) = scopes.into_iter().find(has_it).map(|scope| Key::Local(scope.id, name))
        else {
            return self.global(name, span);
        };
        self.note_reading(&key);
        match self.current(&key) {
            Value::Leftover(spot) => {
                // A loop around that one may have been told to carry the leftover.
                self.unit.hints.carried.retain(|_, widest| *widest != Value::Leftover(spot));
                self.unit.hints.ordered.insert(spot);
                Err(Stop::Retry)
            }
            // An earlier pass of a loop may have given it one.
            Value::Unset => self.need_order_from(0).and_then(|()| match self.global(name, span) {
                Ok(_) => self
                    .refuse(span, format!("this function assigns to `{name}`, which makes it a name of its own, with no value yet; a param never changes, so use a variable in `vars` or `[cells]`")),
                Err(_) => self.refuse(
                    span,
                    format!(
                        "`{name}` has no value yet; give it one first, as in `{name} = 0`{}",
                        self.as_attribute(name).map_or(String::new(), |own| format!(", or {own}"))
                    ),
                ),
            }),
            Value::Maybe { present, value, is_unset: true } => {
                let is_missing = self.b.not(present);
                if self.b.depth() != 0 && self.cx.env.bindings[&key].depth == self.b.depth() {
                    self.need_order_from(0)?;
                }
                self.fail(
                    is_missing,
                    span,
                    &format!("`{name}` has no value here; give it one before the `if` or the loop"),
                );
                Ok(*value)
            }
            value => Ok(value),
        }
    }

    /// How to write a name that belongs to a creature or a cell.
    fn as_attribute(&self, name: &str) -> Option<String> {
        let is_named =
            |variable: &crate::Variable| name_in_code(&variable.name) == name_in_code(name);
        let of_creature = self
            .model
            .species
            .iter()
            .flat_map(|own| &own.vars)
            .any(|(variable, _)| is_named(variable));
        let of_cell = self.model.cell_variables.iter().any(is_named)
            || vocabulary::find(&[Owner::Cell], name).is_some();
        match self.run.subject {
            Value::None => None,
            Value::Cell(_) if of_cell => Some(format!("write `cell.{name}`")),
            _ if of_creature || vocabulary::find(&[Owner::Creature, Owner::Me], name).is_some() => {
                Some(format!("write `me.{name}`"))
            }
            _ => of_cell.then(|| format!("write `me.cell.{name}`")),
        }
    }

    fn global(&mut self, name: &'a str, span: Span) -> Result<Value<'a>> {
        let (module, model, key, source) =
            (self.module, self.model, name_in_code(name), self.cx.scope.source);
        if let Some(constant) = module
            .constants
            .iter()
            .find(|own| own.name == name && module.shares_names(own.source, source))
        {
            return self.constant(constant.source, &constant.value, span);
        }
        let function = module
            .functions
            .iter()
            .position(|own| own.name() == name && module.shares_names(own.source, source));
        let is_helper =
            function.is_some_and(|function| module.functions[function].role == Role::Helper);
        // A name in the code's own spelling goes before one that differs in case.
        let is_free = (name == key || function.is_none()) && !module.is_built_in(source);
        if let Some(param) = model
            .params
            .iter()
            .position(|own| name_in_code(&own.name) == key)
            .filter(|_| is_free && !is_helper)
        {
            let kind = model.params[param].value.kind;
            return Ok(Value::Number(
                kind,
                self.b.global(self.plan.params[param], kind.stored_as()),
            ));
        }
        if let Some(species) = model
            .species
            .iter()
            .position(|own| name_in_code(&own.name) == key)
            .filter(|_| is_free && !is_helper)
        {
            return Ok(Value::Species { id: self.b.int(species as i64), set: 1 << species });
        }
        match function.map(|position| (position, &module.functions[position])) {
            Some((position, own)) if own.role == Role::Metric => {
                return self.metric(position, span);
            }
            Some((_, own)) => {
                return Ok(Value::Function(Shared(Rc::new(Closure::of_def(
                    &own.def, own.source, None,
                )))));
            }
            None => {}
        }
        Ok(match name {
            "cells" => Value::group(Group::Grid(Subjects::Cells)),
            "plots" => Value::group(Group::Grid(Subjects::Plots)),
            "tick" => Value::Number(Kind::Int, self.b.node(Type::Narrow, Def::Tick)),
            "width" => self.int(model.shape.width.into()),
            "height" => self.int(model.shape.height.into()),
            "pi" => self.literal(&ast::Number::Float(std::f64::consts::PI), 1.0, span)?,
            _ if let Some(entry) = vocabulary::find(FUNCTIONS, name) => {
                Value::Builtin(Shared(Rc::new(entry)))
            }
            _ => {
                return self
                    .refuse(span, format!("unknown name `{name}`; {}", self.cure_for(name)));
            }
        })
    }

    /// An expression that stands outside any function. It is worked out wherever it is used.
    pub fn constant(&mut self, source: usize, value: &'a Expr, used_at: Span) -> Result<Value<'a>> {
        let span = Span::new(source, ruff_text_size::Ranged::range(value));
        if self.run.calls.contains(&span) {
            return self.refuse(used_at, "this constant is made from itself; write a number");
        }
        let (draws, apart) = (
            self.unit.purposes.len(),
            Context {
                is_pure: true,
                call: self.spot(used_at),
                ..Context::new(&mut self.b, source)
            },
        );
        let outer = std::mem::replace(&mut self.cx, apart);
        self.run.calls.push(span);
        let value = self.expression(value)?;
        self.run.calls.pop();
        self.cx = outer;
        match self.unit.purposes.len() == draws {
            true => Ok(value),
            false => self.refuse(span, "a constant or a default draws no random number; draw it in a function under `@start`"),
        }
    }

    fn cure_for(&self, name: &str) -> String {
        let (module, model) = (self.module, self.model);
        let declared = model
            .params
            .iter()
            .map(|own| &own.name)
            .chain(model.species.iter().map(|own| &own.name));
        let declared: Vec<_> = declared.map(|name| name_in_code(name)).collect();
        let locals = self.cx.env.bindings.keys().filter_map(|key| {
            if let Key::Local(scope, own) = key {
                (*scope == self.cx.scope.id).then_some(*own)
            } else {
                None
            }
        });
        let own = module
            .functions
            .iter()
            .filter(|own| !module.is_built_in(own.source))
            .map(|own| own.name())
            .chain(
                module
                    .constants
                    .iter()
                    .filter(|own| !module.is_built_in(own.source))
                    .map(|own| own.name.as_str()),
            );
        let known = vocabulary::names(FUNCTIONS)
            .chain(vocabulary::names(&[Owner::World]))
            .chain(declared.iter().map(String::as_str));
        let near =
            Some(nearest(name, known.chain(own).chain(locals))).filter(|cure| cure.ends_with('?'));
        let is_material = model.materials.iter().any(|(own, _)| own == name);
        match name {
            "me" => "only a function's own argument is a creature; name it `me`, or go over a species with `for`".into(),
            _ if is_material => format!("a material's name goes in quotes: write `\"{name}\"`"),
            _ => (self.as_attribute(name).or(vocabulary::habit(name).map(String::from)).or(near))
                .unwrap_or("declare it under `[params]`, or give it a value first".into()),
        }
    }
}
