//! The built-in functions of numbers, the random draws, and what drives and colours return.

use ruff_python_ast::Operator;
use teem_ir::{Op, Reg};
use teem_rules::answer::answers::{
    ANSWER_ALONG, ANSWER_SKIP, ANSWER_STAY, ANSWER_TOWARD, OWN_SPEED,
};

use super::calls::Bound;
use super::groups::Group;
use super::{Lower, Result, Value};
use crate::build::LOG_BITS;
use crate::mistake::Span;
use crate::module::Role;
use crate::{FLOAT_ONE, Kind};

/// Five colours along viridis, which stays in order for colour-blind eyes.
const RAMP: [i64; 5] = [0x44_0154, 0x3b_528b, 0x21_918c, 0x5e_c962, 0xfd_e725];
/// It tells a colour from none.
const IS_COLOUR: i64 = 1 << 24;

impl<'a> Lower<'a> {
    pub fn builtin(&mut self, name: &str, call: &Bound<'a>) -> Result<Value<'a>> {
        match name {
            "len" | "sum" | "mean" | "any" | "all" | "min" | "max" | "choice" | "nth" => {
                self.summary(name, call)
            }
            "random" | "randint" | "uniform" | "normal" | "chance" => self.random(name, call),
            "toward" | "away" | "heading" | "stay" | "skip" => self.answer(name, call),
            "range" => self.range(call),
            "having" => self.having(call),
            "find" => self.find_by_id(call),
            "tally" => self.tally(call).map(|()| Value::None),
            "hasattr" | "getattr" => self.optional_attribute(call),
            "int" if let Value::Species { id, .. } = call.get(0).0 => {
                Ok(Value::Number(Kind::Int, id))
            }
            "bool" => {
                self.truth(&call.get(0).0, call.span).map(|truth| Value::Number(Kind::Bool, truth))
            }
            "abs" | "round" | "floor" | "ceil" | "int" => self.rounding(name, call),
            "ramp" => self.float_at(call, 0).map(|share| Value::Colour(self.ramp(share))),
            _ => self.maths(name, call).map(|reg| Value::Number(Kind::Float, reg)),
        }
    }

    pub fn float_at(&mut self, call: &Bound<'a>, nth: usize) -> Result<Reg> {
        let (value, span) = call.get(nth);
        self.float(value, span)
    }

    pub fn whole_at(&mut self, call: &Bound<'a>, nth: usize) -> Result<Reg> {
        let (value, span) = call.get(nth);
        self.whole(value, span)
    }

    fn range(&mut self, call: &Bound<'a>) -> Result<Value<'a>> {
        let (first, zero, one) = (self.whole_at(call, 0)?, self.b.int(0), self.b.int(1));
        let (start, stop) = if call.optional(1).is_some() {
            (first, self.whole_at(call, 1)?)
        } else {
            (zero, first)
        };
        let step = if call.optional(2).is_some() { self.whole_at(call, 2)? } else { one };
        let stands = self.b.is(step, 0);
        self.fail(stands, call.span, "a range's step must not be zero");
        let [from, to, by] = [start, stop, step].map(|reg| self.b.unary(Op::Widen, reg));
        let behind = self.b.op(Op::Sub, from, to);
        let steps = self.b.op(Op::Div, behind, by);
        let count = self.b.from(0, steps);
        let count = self.b.clamp(count, 0, i32::MAX.into());
        Ok(Value::group(Group::Range { start, count: self.b.unary(Op::Low, count), step }))
    }

    fn rounding(&mut self, name: &str, call: &Bound<'a>) -> Result<Value<'a>> {
        let (span, (kind, x)) = (call.span, self.number(call.get(0).0, call.get(0).1)?);
        if name == "abs" {
            let zero = self.b.number(kind.stored_as(), 0);
            let negative = self.checked(Op::Sub, zero, x, span);
            return Ok(Value::Number(kind.max(Kind::Int), self.b.op(Op::Max, x, negative)));
        }
        if call.optional(1).is_some() {
            let digits = self.whole_at(call, 1)?;
            let Some(digits @ 0..=9) = self.b.constant(digits) else {
                return self.refuse(span, "write the digits as a number from 0 to 9");
            };
            return Ok(if kind == Kind::Float {
                Value::Number(kind, self.round_to(x, 10_i64.pow(digits as u32), span))
            } else {
                Value::Number(Kind::Int, x)
            });
        }
        if kind != Kind::Float {
            return Ok(Value::Number(Kind::Int, x));
        }
        let (floor, part) = (self.b.high(x), self.b.with(Op::And, x, FLOAT_ONE - 1));
        let (has_part, is_negative) = (self.b.is_not(part, 0), self.b.with(Op::Lt, x, 0));
        let goes_up = match name {
            "floor" => self.b.int(0),
            "ceil" => has_part,
            "int" => self.b.and(has_part, is_negative),
            _ => self.rounds_up(floor, part),
        };
        Ok(Value::Number(Kind::Int, self.checked(Op::Add, floor, goes_up, span)))
    }

    /// A half goes to the even.
    fn rounds_up(&mut self, floor: Reg, part: Reg) -> Reg {
        let odd = self.b.with(Op::And, floor, 1);
        let odd = self.b.unary(Op::Widen, odd);
        let tipped = self.b.op(Op::Add, part, odd);
        self.b.is_above(tipped, FLOAT_ONE / 2)
    }

    fn round_to(&mut self, x: Reg, parts: i64, span: Span) -> Reg {
        let (whole, part) =
            (self.b.with(Op::And, x, -FLOAT_ONE), self.b.with(Op::And, x, FLOAT_ONE - 1));
        let scaled = self.b.with(Op::Mul, part, parts);
        let (floor, rest) = (self.b.high(scaled), self.b.with(Op::And, scaled, FLOAT_ONE - 1));
        let last_digit = if parts == 1 { self.b.high(x) } else { floor };
        let goes_up = self.rounds_up(last_digit, rest);
        let count = self.b.op(Op::Add, floor, goes_up);
        let count = self.b.unary(Op::Widen, count);
        let part = self.b.with(Op::Quotient, count, parts);
        self.checked(Op::Add, whole, part, span)
    }

    fn logarithm(&mut self, x: Reg, span: Span) -> Reg {
        let is_too_small = self.b.with(Op::Lt, x, 1);
        self.fail(
            is_too_small,
            span,
            "this takes the logarithm of a number that is not above zero",
        );
        self.b.fine_log(x)
    }

    fn maths(&mut self, name: &str, call: &Bound<'a>) -> Result<Reg> {
        let (span, x) = (call.span, self.float_at(call, 0)?);
        let second = call.optional(1).map(|_| self.float_at(call, 1)).transpose()?;
        Ok(match (name, second) {
            ("sqrt", _) => self.sqrt(x, span),
            ("sin" | "cos", _) => self.b.sine(x, (name == "cos").into()),
            ("atan2", Some(second)) => self.b.atan2(x, second),
            ("hypot", Some(y)) => {
                let flat = self.checked(Op::Hypot, x, y, span);
                let z = call.optional(2).map(|_| self.float_at(call, 2)).transpose()?;
                z.map_or(flat, |z| self.checked(Op::Hypot, flat, z, span))
            }
            ("exp", _) => {
                let near = self.b.clamp(x, -64 * FLOAT_ONE, 64 * FLOAT_ONE);
                let fine = self.b.with(Op::Shl, near, LOG_BITS - 32);
                self.exponential(fine, span)
            }
            ("log", Some(base)) => {
                let (top, bottom) = (self.logarithm(x, span), self.logarithm(base, span));
                self.check_divisor(bottom, span);
                self.checked(Op::Quotient, top, bottom, span)
            }
            ("log", None) => {
                let fine = self.logarithm(x, span);
                self.b.rounded(fine, LOG_BITS - 32)
            }
            _ => x,
        })
    }

    fn random(&mut self, name: &str, call: &Bound<'a>) -> Result<Value<'a>> {
        let (span, bits) = (call.span, self.draw(call.span, 0));
        let share = self.b.unary(Op::Unsigned, bits);
        let or = |lower: &mut Self, nth: usize, default: i64| {
            call.optional(nth).map_or(lower.int(default), |(value, _)| value)
        };
        let (start, spread, factor) = match name {
            "random" => return Ok(Value::Number(Kind::Float, share)),
            "chance" => {
                return self
                    .float_at(call, 0)
                    .map(|p| Value::Number(Kind::Bool, self.b.op(Op::Lt, share, p)));
            }
            "randint" => {
                let (low, high) = (self.whole_at(call, 0)?, self.whole_at(call, 1)?);
                let is_empty = self.b.op(Op::Lt, high, low);
                self.fail(is_empty, span, "`randint` needs its lower end first");
                let [wide_low, wide_high] = [low, high].map(|end| self.b.unary(Op::Widen, end));
                let between = self.b.op(Op::Sub, wide_high, wide_low);
                let count = self.b.with(Op::Add, between, 1);
                let nth = self.b.below(bits, count);
                return Ok(Value::Number(Kind::Int, self.b.op(Op::Add, low, nth)));
            }
            "uniform" => (
                call.get(0).0,
                self.binary(Operator::Sub, call.get(1).0, call.get(0).0, span)?,
                share,
            ),
            _ => (or(self, 0, 0), or(self, 1, 1), self.standard_normal(span, 0)),
        };
        let offset =
            self.binary(Operator::Mult, spread, Value::Number(Kind::Float, factor), span)?;
        self.binary(Operator::Add, start, offset, span)
    }

    /// From the draws `nth` and the next, by Box and Muller's transform.
    pub fn standard_normal(&mut self, span: Span, nth: u32) -> Reg {
        let [share, turn] = [nth, nth + 1].map(|nth| {
            let bits = self.draw(span, nth);
            self.b.unary(Op::Unsigned, bits)
        });
        let above_zero = self.b.with(Op::Add, share, 1);
        let log = self.b.fine_log(above_zero);
        let square = self.b.with(Op::Shr, log, LOG_BITS - 33);
        let square = self.b.from(0, square);
        let (radius, degrees) = (self.b.unary(Op::Sqrt, square), self.b.with(Op::Mul, turn, 360));
        let sine = self.b.sine(degrees, 0);
        self.b.op(Op::Product, radius, sine)
    }

    fn answer(&mut self, name: &str, call: &Bound<'a>) -> Result<Value<'a>> {
        if self.unit.role != Role::Drive {
            return self
                .refuse(call.span, format!("`{name}` is the answer of a `@drive`; in a step, write `me.move_to(…)`, `me.face(…)` or `me.forward(…)`"));
        }
        let zero = self.b.int(0);
        let (answer, [x, y, z]) = match name {
            "stay" => (self.b.int(ANSWER_STAY.into()), [zero; 3]),
            "skip" => (self.reason(call)?, [zero; 3]),
            "heading" => {
                let degrees = self.float_at(call, 0)?;
                let [x, y] = [1, 0].map(|quarters| {
                    let part = self.b.sine(degrees, quarters);
                    let part = self.b.rounded(part, 4);
                    self.b.unary(Op::Low, part)
                });
                (self.b.int(ANSWER_ALONG.into()), [x, y, zero])
            }
            _ => {
                let way = self.way_to(&self.run.subject.clone(), call.get(0))?;
                let longest = way.iter().fold(zero, |longest, &part| {
                    let size = self.b.abs(part);
                    self.b.op(Op::Max, longest, size)
                });
                let is_far = self.b.is_above(longest, 1 << 28);
                let shift = self.b.with(Op::Mul, is_far, 3);
                let way = way.map(|part| self.b.op(Op::Shr, part, shift));
                match name {
                    "toward" => (self.b.int(ANSWER_TOWARD.into()), way),
                    _ => (self.b.int(ANSWER_ALONG.into()), way.map(|part| self.b.from(0, part))),
                }
            }
        };
        let speed = match call.optional(1) {
            Some(_) => {
                let speed = self.float_at(call, 1)?;
                let speed = self.b.clamp(speed, 0, 64 * FLOAT_ONE);
                let speed = self.b.rounded(speed, 16);
                self.b.unary(Op::Low, speed)
            }
            None => self.b.int(OWN_SPEED.into()),
        };
        Ok(Value::Answer([answer, x, y, z, speed]))
    }

    fn reason(&mut self, call: &Bound<'a>) -> Result<Reg> {
        let mut answer = self.b.int(0);
        match call.optional(0) {
            None => {}
            Some((Value::Text { id, options }, _)) => {
                for option in options {
                    let number = self.plan.reason(&self.texts[option]);
                    let (is_it, own) = (
                        self.b.is(id, option as i64),
                        self.b.int(i64::from(ANSWER_SKIP) + number as i64),
                    );
                    answer = self.b.select(is_it, own, answer);
                }
            }
            Some((other, span)) => {
                return self.refuse(
                    span,
                    format!(
                        "a reason is text, and not {}; write `skip(\"nobody near\")`",
                        other.in_words()
                    ),
                );
            }
        }
        Ok(answer)
    }

    fn ramp(&mut self, share: Reg) -> Reg {
        let share = self.b.clamp(share, 0, FLOAT_ONE - 1);
        let along = self.b.with(Op::Shr, share, 22);
        let along = self.b.unary(Op::Low, along);
        let (stretch, weight) = (self.b.with(Op::Shr, along, 8), self.b.with(Op::And, along, 255));
        let [from, to] = [0, 1].map(|next| {
            let first = self.b.int(RAMP[next]);
            (1..4).fold(first, |colour, nth| {
                let (is_it, own) = (self.b.is(stretch, nth as i64), self.b.int(RAMP[nth + next]));
                self.b.select(is_it, own, colour)
            })
        });
        let (rest, flag) = (self.b.from(256, weight), self.b.int(IS_COLOUR));
        [0xff_00ff, 0x00_ff00].into_iter().fold(flag, |colour, mask| {
            let [from, to] = [from, to].map(|end| self.b.with(Op::And, end, mask));
            let part = self.b.op(Op::Mul, to, weight);
            let sum = self.b.mul_add(from, rest, part);
            let mixed = self.b.with(Op::Shr, sum, 8);
            let mixed = self.b.with(Op::And, mixed, mask);
            self.b.op(Op::Or, colour, mixed)
        })
    }

    /// As a plane of colours holds it, or `None` if the value is no colour.
    pub fn colour(&mut self, value: &Value<'a>) -> Option<Reg> {
        let none = self.b.int(0);
        match value {
            Value::None => Some(none),
            Value::Colour(colour) => Some(*colour),
            Value::Maybe { present, value, .. } => {
                self.colour(value).map(|colour| self.b.select(*present, colour, none))
            }
            Value::Text { id, options } => options.iter().try_fold(none, |colour, &option| {
                let digits = self.texts[option].strip_prefix('#').filter(|digits| {
                    digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
                })?;
                let (own, is_it) = (
                    self.b.int(IS_COLOUR | i64::from_str_radix(digits, 16).ok()?),
                    self.b.is(*id, option as i64),
                );
                Some(self.b.select(is_it, own, colour))
            }),
            _ => None,
        }
    }
}
