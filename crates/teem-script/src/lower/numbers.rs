//! Arithmetic and comparisons, with Python's meaning.

use ruff_python_ast::{CmpOp, Operator};
use teem_ir::{Op, Reg};

use super::{Lower, Result, Value};
use crate::build::LOG_BITS;
use crate::mistake::{Span, nearest};
use crate::{FLOAT_ONE, Kind, name_in_code};

pub(super) const OVERFLOW: &str =
    "this overflows: a number lies between -2147483648 and 2147483647";

impl<'a> Lower<'a> {
    pub fn widened(&mut self, kind: Kind, reg: Reg, to: Kind) -> Reg {
        if to == Kind::Float && kind != Kind::Float { self.b.raised(reg, 32) } else { reg }
    }

    /// What a value is where it is not `None`, which is a fault.
    pub fn present(&mut self, value: Value<'a>, span: Span) -> Result<Value<'a>> {
        match value {
            Value::None => self.refuse(
                span,
                "this is always None; if it comes from a function of yours, `return` a value there",
            ),
            Value::Maybe { present, value, .. } => {
                let is_missing = self.b.not(present);
                if !self.cx.env.known.contains(&(present, true)) {
                    self.fail(
                        is_missing,
                        span,
                        &format!(
                            "this is None, and not {}; test it with `if` first",
                            value.in_words()
                        ),
                    );
                }
                Ok(*value)
            }
            Value::Conflict(words) => self
                .refuse(span, format!("this is {words}; give it one kind, or use a name for each")),
            value => Ok(value),
        }
    }

    pub fn number(&mut self, value: Value<'a>, span: Span) -> Result<(Kind, Reg)> {
        let value = self.present(value, span)?;
        let cure = match value {
            Value::Number(kind, reg) => return Ok((kind, reg)),
            Value::Group(_) | Value::Species { .. } => "count it with `len(…)`",
            Value::Cell(_) | Value::Creature(_) => "name one of its variables, such as `.x`",
            Value::Function(_) | Value::Builtin(_) => "call it, with `()`",
            Value::Truth(_) => "write `bool(…)` around it",
            Value::Tuple(_) => "take it apart, as in `dx, dy = …`",
            _ => "write a number without quotes, such as `2` or `2e9`",
        };
        self.refuse(span, format!("this needs a number, and not {}; {cure}", value.in_words()))
    }

    pub fn float(&mut self, value: Value<'a>, span: Span) -> Result<Reg> {
        let (kind, reg) = self.number(value, span)?;
        Ok(self.widened(kind, reg, Kind::Float))
    }

    pub fn whole(&mut self, value: Value<'a>, span: Span) -> Result<Reg> {
        match self.number(value, span)? {
            (Kind::Float, _) => self.refuse(
                span,
                "this needs an int, and not a float; write `int(…)` around it, or `//` for `/`",
            ),
            (_, reg) => Ok(reg),
        }
    }

    /// Both as the wider of their kinds.
    fn pair(&mut self, a: Value<'a>, b: Value<'a>, span: Span) -> Result<(Kind, Reg, Reg)> {
        let ((a_kind, a), (b_kind, b)) = (self.number(a, span)?, self.number(b, span)?);
        let kind = a_kind.max(b_kind);
        Ok((kind, self.widened(a_kind, a, kind), self.widened(b_kind, b, kind)))
    }

    pub fn extreme(&mut self, op: Op, a: Value<'a>, b: Value<'a>, span: Span) -> Result<Value<'a>> {
        let (kind, a, b) = self.pair(a, b, span)?;
        Ok(Value::Number(kind, self.b.op(op, a, b)))
    }

    pub fn check_divisor(&mut self, divisor: Reg, span: Span) {
        let is_zero = self.b.is(divisor, 0);
        self.fail(is_zero, span, "this divides by zero; test the divisor with `if` first");
    }

    pub fn binary(
        &mut self,
        op: Operator,
        a: Value<'a>,
        b: Value<'a>,
        span: Span,
    ) -> Result<Value<'a>> {
        if op == Operator::Pow {
            return self.power(a, b, span);
        }
        let (kind, a, b) = self.pair(a, b, span)?;
        let (is_float, sum) = (kind == Kind::Float, kind.max(Kind::Int));
        if matches!(op, Operator::Div | Operator::FloorDiv | Operator::Mod) {
            self.check_divisor(b, span);
        }
        let (kind, reg) = match op {
            Operator::Add => (sum, self.checked(Op::Add, a, b, span)),
            Operator::Sub => (sum, self.checked(Op::Sub, a, b, span)),
            Operator::Mult => {
                (sum, self.checked(if is_float { Op::Product } else { Op::Mul }, a, b, span))
            }
            Operator::Div => {
                let [a, b] = [a, b].map(|reg| self.widened(kind, reg, Kind::Float));
                (Kind::Float, self.checked(Op::Quotient, a, b, span))
            }
            Operator::FloorDiv if is_float => {
                let times = self.checked(Op::Div, a, b, span);
                let times = self.checked(Op::Low, times, times, span);
                (sum, self.b.raised(times, 32))
            }
            Operator::FloorDiv => (sum, self.checked(Op::Div, a, b, span)),
            Operator::Mod => (sum, self.b.op(Op::Mod, a, b)),
            _ if is_float => {
                let cure = if op == Operator::BitXor {
                    "for a power, write `**`"
                } else {
                    "write `int(…)` around it"
                };
                return self.refuse(
                    span,
                    format!(
                        "`{}` works on the bits of ints, and not on a float; {cure}",
                        op.as_str()
                    ),
                );
            }
            Operator::BitAnd => (kind, self.b.op(Op::And, a, b)),
            Operator::BitOr => (kind, self.b.op(Op::Or, a, b)),
            Operator::BitXor => (kind, self.b.op(Op::Xor, a, b)),
            _ => {
                let is_negative = self.b.with(Op::Lt, b, 0);
                self.fail(is_negative, span, "this shifts by a negative count");
                let (wide, count) = (self.b.unary(Op::Widen, a), self.b.with(Op::Min, b, 32));
                let shifted =
                    self.b.op(if op == Operator::LShift { Op::Shl } else { Op::Shr }, wide, count);
                (sum, self.checked(Op::Low, shifted, shifted, span))
            }
        };
        Ok(Value::Number(kind, reg))
    }

    pub fn sqrt(&mut self, x: Reg, span: Span) -> Reg {
        let is_negative = self.b.with(Op::Lt, x, 0);
        self.fail(is_negative, span, "this takes the root of a negative number");
        self.b.unary(Op::Sqrt, x)
    }

    /// Of a number with `LOG_BITS`.
    pub fn exponential(&mut self, x: Reg, span: Span) -> Reg {
        let (result, is_over) = self.b.fine_exp(x);
        self.fail(is_over, span, OVERFLOW);
        result
    }

    fn power(&mut self, base: Value<'a>, exponent: Value<'a>, span: Span) -> Result<Value<'a>> {
        let ((kind, base), (its_kind, exponent)) =
            (self.number(base, span)?, self.number(exponent, span)?);
        let float = self.widened(its_kind, exponent, Kind::Float);
        let (kind, is_whole) = (kind.max(Kind::Int), its_kind != Kind::Float);
        let (base_float, constant) =
            (self.widened(kind, base, Kind::Float), self.b.constant(float));
        Ok(match constant {
            Some(bits) if bits == FLOAT_ONE / 2 => {
                Value::Number(Kind::Float, self.sqrt(base_float, span))
            }
            Some(bits) if bits % FLOAT_ONE == 0 && (0..=8 * FLOAT_ONE).contains(&bits) => {
                let base = if is_whole {
                    Value::Number(kind, base)
                } else {
                    Value::Number(Kind::Float, base_float)
                };
                let one = if is_whole && kind == Kind::Int {
                    self.int(1)
                } else {
                    Value::Number(Kind::Float, self.b.wide(FLOAT_ONE))
                };
                (0..bits / FLOAT_ONE).try_fold(one, |product, _| {
                    self.binary(Operator::Mult, product, base.clone(), span)
                })?
            }
            _ if kind == Kind::Int && is_whole && constant.is_none_or(|bits| bits > 0) => {
                Value::Number(Kind::Int, self.whole_power(base, exponent, span))
            }
            _ => Value::Number(Kind::Float, self.float_power(base_float, float, span)),
        })
    }

    /// By squaring. Beyond the power 31 only 0, 1 and -1 fit, and for those all that counts is whether it is odd.
    fn whole_power(&mut self, mut base: Reg, exponent: Reg, span: Span) -> Reg {
        let is_negative = self.b.with(Op::Lt, exponent, 0);
        self.fail(
            is_negative,
            span,
            "an int to a negative power is a float; write the base as one, such as `2.0`",
        );
        let odd = self.b.with(Op::And, exponent, 1);
        let most = self.b.with(Op::Or, odd, 32);
        let (exponent, one) = (self.b.op(Op::Min, exponent, most), self.b.int(1));
        (0..6).fold(one, |product, bit| {
            let rest = self.b.with(Op::Shr, exponent, bit);
            let (is_set, goes_on) = (self.b.with(Op::And, rest, 1), self.b.is_above(rest, 1));
            let (factor, next) =
                (self.b.select(is_set, base, one), self.b.select(goes_on, base, one));
            base = self.checked(Op::Mul, next, next, span);
            self.checked(Op::Mul, product, factor, span)
        })
    }

    fn float_power(&mut self, base: Reg, exponent: Reg, span: Span) -> Reg {
        let (is_zero, is_negative, falls) =
            (self.b.is(base, 0), self.b.with(Op::Lt, base, 0), self.b.with(Op::Lt, exponent, 0));
        let part = self.b.with(Op::And, exponent, FLOAT_ONE - 1);
        let has_part = self.b.is_not(part, 0);
        let (divides, is_complex) = (self.b.and(is_zero, falls), self.b.and(is_negative, has_part));
        self.fail(divides, span, "this divides by zero; test the base with `if` first");
        self.fail(is_complex, span, "this takes the root of a negative number");
        let least = self.b.with(Op::Max, base, -i64::MAX);
        let (size, one) = (self.b.abs(least), self.b.wide(FLOAT_ONE));
        let size = self.b.select(is_zero, one, size);
        let log = self.b.fine_log(size);
        // A product that is beyond what `exp` takes only has to stay so.
        let (product, rough) =
            (self.b.op(Op::Product, log, exponent), self.b.op(Op::Fine, log, exponent));
        let is_huge = self.b.is_outside(rough, -(32 << (LOG_BITS - 30)), 32 << (LOG_BITS - 30));
        let huge = self.b.clamp(rough, -1, 1);
        let huge = self.b.with(Op::Mul, huge, 32 << LOG_BITS);
        let product = self.b.select(is_huge, huge, product);
        let size = self.exponential(product, span);
        let (odd, negative) = (self.b.with(Op::And, exponent, FLOAT_ONE), self.b.from(0, size));
        let (is_odd, grows) = (self.b.is_not(odd, 0), self.b.is_not(exponent, 0));
        let (flips, vanishes) = (self.b.and(is_negative, is_odd), self.b.and(is_zero, grows));
        let signed = self.b.select(flips, negative, size);
        self.b.select(vanishes, base, signed)
    }

    pub fn compare(&mut self, op: CmpOp, a: Value<'a>, b: Value<'a>, span: Span) -> Result<Reg> {
        let holds = match op {
            CmpOp::Is | CmpOp::IsNot
                if [&a, &b].iter().all(|side| matches!(side, Value::Number(..)))
                    && [&a, &b]
                        .iter()
                        .any(|side| !matches!(side, Value::Number(Kind::Bool, _))) =>
            {
                return self.refuse(span, "`is` does not compare numbers; write `==`");
            }
            CmpOp::Eq | CmpOp::NotEq | CmpOp::Is | CmpOp::IsNot => self.equal(a, b, span)?,
            CmpOp::In | CmpOp::NotIn => self.contains(b, a, span)?,
            CmpOp::Lt | CmpOp::GtE => self.is_less(a, b, span)?,
            CmpOp::Gt | CmpOp::LtE => self.is_less(b, a, span)?,
        };
        let is_negated =
            matches!(op, CmpOp::NotEq | CmpOp::IsNot | CmpOp::NotIn | CmpOp::GtE | CmpOp::LtE);
        Ok(if is_negated { self.b.not(holds) } else { holds })
    }

    fn is_less(&mut self, a: Value<'a>, b: Value<'a>, span: Span) -> Result<Reg> {
        let (_, a, b) = self.pair(a, b, span)?;
        Ok(self.b.op(Op::Lt, a, b))
    }

    pub fn equal(&mut self, a: Value<'a>, b: Value<'a>, span: Span) -> Result<Reg> {
        Ok(match (a, b) {
            (Value::None, Value::None) => self.b.int(1),
            (Value::Maybe { present, value, .. }, other)
            | (other, Value::Maybe { present, value, .. }) => {
                let (same, is_none) = (
                    self.equal(*value, other.clone(), span)?,
                    self.equal(Value::None, other, span)?,
                );
                match (self.b.constant(same), self.b.constant(is_none)) {
                    (Some(0), Some(1)) => self.b.not(present),
                    (_, Some(0)) => self.b.and(present, same),
                    _ => self.b.select(present, same, is_none),
                }
            }
            (conflict @ Value::Conflict(_), _) | (_, conflict @ Value::Conflict(_)) => {
                return self.number(conflict, span).map(|(_, reg)| reg);
            }
            (Value::None, other) | (other, Value::None) if !matches!(other, Value::Truth(_)) => {
                self.b.int(0)
            }
            (a @ Value::Number(..), b @ Value::Number(..)) => {
                let (_, a, b) = self.pair(a, b, span)?;
                self.b.op(Op::Eq, a, b)
            }
            (Value::Text { id: a, options }, Value::Text { id: b, options: others }) => {
                let (few, many) = if options.len() < others.len() {
                    (options, others)
                } else {
                    (others, options)
                };
                if let Some(&only) =
                    few.first().filter(|_| few.is_disjoint(&many) && many.contains(&0))
                {
                    let (name, known) =
                        (&self.texts[only], many.iter().map(|&id| self.texts[id].as_str()));
                    return self.refuse(
                        span,
                        format!(
                            "there is no material `{}`; {}",
                            name.escape_debug(),
                            nearest(name, known)
                        ),
                    );
                }
                self.b.op(Op::Eq, a, b)
            }
            (species @ Value::Species { .. }, text @ Value::Text { .. })
            | (text @ Value::Text { .. }, species @ Value::Species { .. }) => {
                let named = self.species_named(text, span)?;
                self.equal(species, named, span)?
            }
            (Value::Species { id: a, .. }, Value::Species { id: b, .. })
            | (Value::Colour(a), Value::Colour(b)) => self.b.op(Op::Eq, a, b),
            (Value::Cell(a), Value::Cell(b)) if a.is_plot != b.is_plot => self.b.int(0),
            (Value::Cell(a), Value::Cell(b)) => self.b.op(Op::Eq, a.index, b.index),
            (Value::Creature(a), Value::Creature(b)) => {
                let (row, species) =
                    (self.b.op(Op::Eq, a.row, b.row), self.b.op(Op::Eq, a.species, b.species));
                self.b.and(row, species)
            }
            (Value::Tuple(a), Value::Tuple(b)) => {
                let as_long = self.b.int((a.len() == b.len()).into());
                a.into_iter().zip(b).try_fold(as_long, |all, (a, b)| {
                    self.equal(a, b, span).map(|same| self.b.and(all, same))
                })?
            }
            (a, b) => {
                let cure = match (&a, &b) {
                    (Value::Creature(_), Value::Species { .. } | Value::Text { .. }) => {
                        "compare its `.species`"
                    }
                    (Value::Cell(_), Value::Text { .. }) => "compare its `.material`",
                    (Value::Group(_) | Value::Species { .. }, _) => "count the group with `len(…)`",
                    _ => "compare things of one kind",
                };
                return self.refuse(
                    span,
                    format!("{} never equals {}; {cure}", a.in_words(), b.in_words()),
                );
            }
        })
    }

    /// A species from its name in quotes.
    pub fn species_named(&mut self, text: Value<'a>, span: Span) -> Result<Value<'a>> {
        let Value::Text { id, options } = text else { return Ok(text) };
        let names: Vec<_> =
            self.model.species.iter().map(|species| name_in_code(&species.name)).collect();
        let (mut chosen, mut set) = (None, 0);
        for option in options {
            let name = name_in_code(&self.texts[option]);
            let Some(species) = names.iter().position(|own| *own == name) else {
                return self.refuse(
                    span,
                    format!(
                        "there is no species `{}`; {}",
                        name.escape_debug(),
                        nearest(&name, names.iter().map(String::as_str))
                    ),
                );
            };
            let (is_it, number) = (self.b.is(id, option as i64), self.b.int(species as i64));
            (chosen, set) =
                (Some(self.b.select(is_it, number, chosen.unwrap_or(number))), set | 1 << species);
        }
        Ok(Value::Species { id: chosen.unwrap_or(id), set })
    }

    /// For any value but a group, whose truth takes a loop.
    pub fn plain_truth(&mut self, value: &Value<'a>) -> Option<Reg> {
        Some(match value {
            Value::None => self.b.int(0),
            Value::Number(Kind::Bool, truth) | Value::Truth(truth) => *truth,
            Value::Number(_, reg) => self.b.is_not(*reg, 0),
            Value::Text { id, options } => {
                match options.iter().find(|&&option| self.texts[option].is_empty()) {
                    Some(&empty) => self.b.is_not(*id, empty as i64),
                    None => self.b.int(1),
                }
            }
            Value::Tuple(items) => self.b.int((!items.is_empty()).into()),
            Value::Cell(_) | Value::Creature(_) | Value::Colour(_) | Value::Answer(_) => {
                self.b.int(1)
            }
            Value::Maybe { present, value, .. } => {
                let inner = self.plain_truth(value)?;
                self.b.and(*present, inner)
            }
            _ => return None,
        })
    }

    pub fn truth(&mut self, value: &Value<'a>, span: Span) -> Result<Reg> {
        match (self.plain_truth(value), value) {
            (Some(truth), _) => Ok(truth),
            (None, Value::Group(_) | Value::Species { .. }) => {
                let group = self.group(value.clone(), span)?;
                self.count(&group, span).map(|count| self.b.is_not(count, 0))
            }
            (None, Value::Maybe { .. }) => self.refuse(
                span,
                "this is a group or None; test it with `is None`, and then with `len(…)`",
            ),
            _ => self.number(value.clone(), span).map(|(_, reg)| reg),
        }
    }
}
