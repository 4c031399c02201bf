//! Making nodes, and simplifying them as they are made.

use teem_ir::arithmetic::apply;
use teem_ir::{Def, Node, Op, Place, Reg, Space, Type};

use super::Builder;
use crate::FLOAT_ONE;

impl Builder {
    pub fn kind(&self, reg: Reg) -> Type {
        self.nodes[reg.0 as usize].kind
    }

    pub fn def(&self, reg: Reg) -> Def {
        self.nodes[reg.0 as usize].def
    }

    pub fn constant(&self, reg: Reg) -> Option<i64> {
        if let Def::Constant(value) = self.def(reg) { Some(value) } else { None }
    }

    pub fn node(&mut self, kind: Type, def: Def) -> Reg {
        *self.known.entry((kind, def)).or_insert_with(|| {
            self.nodes.push(Node { kind, def });
            Reg(self.nodes.len() as u32 - 1)
        })
    }

    pub fn variable(&mut self, kind: Type) -> Reg {
        self.nodes.push(Node { kind, def: Def::Variable });
        Reg(self.nodes.len() as u32 - 1)
    }

    pub fn number(&mut self, kind: Type, value: i64) -> Reg {
        self.node(
            kind,
            Def::Constant(if kind == Type::Narrow { (value as i32).into() } else { value }),
        )
    }

    pub fn int(&mut self, value: i64) -> Reg {
        self.number(Type::Narrow, value)
    }

    pub fn wide(&mut self, value: i64) -> Reg {
        self.number(Type::Wide, value)
    }

    pub fn load(&mut self, place: Place, index: Reg) -> Reg {
        self.node(place.kind(), Def::Load(place, index))
    }

    pub fn global(&mut self, word: u32, kind: Type) -> Reg {
        let first = self.int(0);
        self.load(Place::of(Space::Globals, word, kind), first)
    }

    pub fn set_global(&mut self, word: u32, value: Reg) {
        let first = self.int(0);
        self.store(Place::of(Space::Globals, word, self.kind(value)), first, value);
    }

    pub fn op(&mut self, op: Op, a: Reg, b: Reg) -> Reg {
        let kind = self.kind(a);
        debug_assert!(
            self.kind(b) == if matches!(op, Op::Shl | Op::Shr) { Type::Narrow } else { kind },
            "{op:?}"
        );
        let power = |value: i64| {
            (value > 0 && value.count_ones() == 1).then(|| i64::from(value.trailing_zeros()))
        };
        match (op, self.constant(a), self.constant(b)) {
            (_, Some(a), Some(b)) => self.number(op.result(kind), apply(op, kind, a, b).0),
            (
                Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Product | Op::Eq,
                Some(_),
                None,
            ) => self.op(op, b, a),
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::Shr, _, Some(0))
            | (Op::Mul | Op::Div, _, Some(1)) => a,
            (Op::Product | Op::Quotient, _, Some(FLOAT_ONE)) => a,
            (Op::Mul | Op::And | Op::Product, _, Some(0)) => b,
            (Op::Eq, ..) if a == b => self.int(1),
            (Op::Div, _, Some(divisor)) if let Some(bits) = power(divisor) => {
                self.with(Op::Shr, a, bits)
            }
            (Op::Mod, _, Some(divisor)) if power(divisor).is_some() => {
                self.with(Op::And, a, divisor - 1)
            }
            (Op::Quotient, _, Some(divisor)) if let Some(bits @ 2..) = power(divisor) => {
                self.with(Op::Product, a, 1 << (64 - bits))
            }
            _ => self.node(op.result(kind), Def::Apply(op, a, b)),
        }
    }

    pub fn unary(&mut self, op: Op, a: Reg) -> Reg {
        self.op(op, a, a)
    }

    /// With a constant as the second operand.
    pub fn with(&mut self, op: Op, a: Reg, b: i64) -> Reg {
        let b = self
            .number(if matches!(op, Op::Shl | Op::Shr) { Type::Narrow } else { self.kind(a) }, b);
        self.op(op, a, b)
    }

    /// A constant less a node.
    pub fn from(&mut self, a: i64, b: Reg) -> Reg {
        let a = self.number(self.kind(b), a);
        self.op(Op::Sub, a, b)
    }

    pub fn select(&mut self, test: Reg, a: Reg, b: Reg) -> Reg {
        match self.constant(test) {
            Some(0) => b,
            Some(_) => a,
            None if a == b => a,
            None => self.node(self.kind(a), Def::Select(test, a, b)),
        }
    }

    /// These three take truths.
    pub fn not(&mut self, a: Reg) -> Reg {
        match self.def(a) {
            Def::Apply(Op::Xor, inner, one) if self.constant(one) == Some(1) => inner,
            _ => self.with(Op::Xor, a, 1),
        }
    }

    pub fn and(&mut self, a: Reg, b: Reg) -> Reg {
        match (self.constant(a), self.constant(b)) {
            (Some(1), _) => b,
            (_, Some(1)) => a,
            _ => self.op(Op::And, a, b),
        }
    }

    pub fn or(&mut self, a: Reg, b: Reg) -> Reg {
        if [a, b].map(|reg| self.constant(reg)).contains(&Some(1)) {
            self.int(1)
        } else {
            self.op(Op::Or, a, b)
        }
    }

    pub fn is(&mut self, a: Reg, b: i64) -> Reg {
        self.with(Op::Eq, a, b)
    }

    pub fn is_not(&mut self, a: Reg, b: i64) -> Reg {
        let is = self.is(a, b);
        self.not(is)
    }

    pub fn differ(&mut self, a: Reg, b: Reg) -> Reg {
        let same = self.op(Op::Eq, a, b);
        self.not(same)
    }

    pub fn is_above(&mut self, a: Reg, b: i64) -> Reg {
        let b = self.number(self.kind(a), b);
        self.op(Op::Lt, b, a)
    }

    pub fn clamp(&mut self, a: Reg, least: i64, most: i64) -> Reg {
        let raised = self.with(Op::Max, a, least);
        self.with(Op::Min, raised, most)
    }

    pub fn is_outside(&mut self, a: Reg, least: i64, most: i64) -> Reg {
        let inside = self.clamp(a, least, most);
        self.differ(a, inside)
    }

    /// Whether a mask has the bit with this number.
    pub fn has_bit(&mut self, mask: u64, bit: Reg) -> Reg {
        let mask =
            self.number(if mask >> 31 == 0 { Type::Narrow } else { Type::Wide }, mask as i64);
        let shifted = self.op(Op::Shr, mask, bit);
        let bit = self.with(Op::And, shifted, 1);
        if self.kind(bit) == Type::Wide { self.unary(Op::Low, bit) } else { bit }
    }

    /// A narrow number, widened and shifted up.
    pub fn raised(&mut self, a: Reg, bits: i64) -> Reg {
        let wide = self.unary(Op::Widen, a);
        self.with(Op::Shl, wide, bits)
    }

    /// The high word of a wide number.
    pub fn high(&mut self, a: Reg) -> Reg {
        let shifted = self.with(Op::Shr, a, 32);
        self.unary(Op::Low, shifted)
    }

    /// `a × b + c`, which wraps.
    pub fn mul_add(&mut self, a: Reg, b: Reg, c: Reg) -> Reg {
        let product = self.op(Op::Mul, a, b);
        self.op(Op::Add, product, c)
    }

    pub fn mix(&mut self, a: Reg, b: Reg) -> Reg {
        let both = self.op(Op::Xor, a, b);
        self.unary(Op::Scramble, both)
    }

    /// A number under `bound` from 32 random bits. The bound is wide, and at most 2³².
    pub fn below(&mut self, bits: Reg, bound: Reg) -> Reg {
        let bits = self.unary(Op::Unsigned, bits);
        let product = self.op(Op::Mul, bits, bound);
        self.high(product)
    }

    /// Its value, if it follows from constants and from loads that `guess` knows. Of two that it may be, it is the greater.
    pub fn estimate(
        &self,
        reg: Reg,
        guess: &impl Fn(Place) -> Option<i64>,
        depth: u32,
    ) -> Option<i64> {
        let of = |reg| self.estimate(reg, guess, depth.checked_sub(1)?);
        match self.def(reg) {
            Def::Constant(value) => Some(value),
            Def::Apply(op, a, b) if a == b => {
                of(a).map(|value| apply(op, self.kind(a), value, value).0)
            }
            Def::Apply(op, a, b) => Some(apply(op, self.kind(a), of(a)?, of(b)?).0),
            Def::Select(test, a, b) => {
                of(test).map_or_else(|| of(a).max(of(b)), |test| of(if test != 0 { a } else { b }))
            }
            Def::Load(place, _) => guess(place),
            _ => None,
        }
    }
}
