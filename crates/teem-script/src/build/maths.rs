//! Functions of floats, spelled out in integer operations so that every backend gets the same bits.
//!
//! Series are summed with 62 bits of fraction, and rounded once.

use std::f64::consts::{LN_2, PI};

use teem_ir::{Op, Reg, Stmt, Type};

use super::Builder;
use crate::FLOAT_ONE;

const FINE_ONE: f64 = (1_u64 << 62) as f64;
/// The logarithms that `exp` takes and `log` gives have this many bits of fraction.
pub const LOG_BITS: i64 = 48;

impl Builder {
    pub fn abs(&mut self, a: Reg) -> Reg {
        let negative = self.from(0, a);
        self.op(Op::Max, a, negative)
    }

    fn negated_if(&mut self, test: Reg, a: Reg) -> Reg {
        let negative = self.from(0, a);
        self.select(test, negative, a)
    }

    /// Shifted down, to the nearest.
    pub fn rounded(&mut self, a: Reg, bits: i64) -> Reg {
        let raised = self.with(Op::Add, a, 1 << (bits - 1));
        self.with(Op::Shr, raised, bits)
    }

    fn times(&mut self, a: Reg, factor: f64) -> Reg {
        self.with(Op::Fine, a, (factor * FINE_ONE) as i64)
    }

    /// With its factors from the constant one up.
    fn polynomial(&mut self, x: Reg, factors: impl DoubleEndedIterator<Item = f64>) -> Reg {
        let mut factors = factors.rev().map(|factor| (factor * FINE_ONE) as i64);
        let highest = self.wide(factors.next().unwrap_or(0));
        factors.fold(highest, |sum, factor| {
            let product = self.op(Op::Fine, sum, x);
            self.with(Op::Add, product, factor)
        })
    }

    /// An angle brought into 0 to under 360 degrees.
    pub fn within_a_turn(&mut self, degrees: Reg) -> Reg {
        let whole = self.high(degrees);
        let (whole, part) =
            (self.with(Op::Mod, whole, 360), self.with(Op::And, degrees, FLOAT_ONE - 1));
        let whole = self.raised(whole, 32);
        self.op(Op::Or, whole, part)
    }

    /// Of an angle `quarters` of a turn further on.
    pub fn sine(&mut self, degrees: Reg, quarters: i64) -> Reg {
        let angle = self.within_a_turn(degrees);
        let angle = self.with(Op::Add, angle, quarters * 90 * FLOAT_ONE);
        let angle = self.within_a_turn(angle);
        let (is_negative, less) =
            (self.is_above(angle, 180 * FLOAT_ONE), self.with(Op::Sub, angle, 180 * FLOAT_ONE));
        let half = self.select(is_negative, less, angle);
        let rest = self.from(180 * FLOAT_ONE, half);
        let quarter = self.op(Op::Min, half, rest);
        // In right angles, so that its square is at most 1.
        let scaled = self.with(Op::Shl, quarter, 24);
        let share = self.times(scaled, 64.0 / 90.0);
        let square = self.op(Op::Fine, share, share);
        let mut factors = [PI / 2.0; 9];
        (1..9).for_each(|n| {
            factors[n] = -factors[n - 1] * (PI * PI / 4.0) / (2 * n * (2 * n + 1)) as f64
        });
        let series = self.polynomial(square, factors.into_iter());
        let size = self.op(Op::Fine, series, share);
        let size = self.rounded(size, 30);
        self.negated_if(is_negative, size)
    }

    /// `top / bottom` with 62 bits of fraction, of which about 44 are right. `bottom` lies in 2⁵⁹ to 2⁶², and is the larger.
    fn ratio(&mut self, top: Reg, bottom: Reg) -> Reg {
        let bottom = self.with(Op::Shr, bottom, 14);
        let ratio = self.op(Op::Quotient, top, bottom);
        self.with(Op::Shl, ratio, 16)
    }

    pub fn atan2(&mut self, y: Reg, x: Reg) -> Reg {
        let [across, down] = [x, y].map(|part| {
            let part = self.with(Op::Max, part, -i64::MAX);
            self.abs(part)
        });
        let (short, long) = (self.op(Op::Min, across, down), self.op(Op::Max, across, down));
        let long = self.with(Op::Max, long, 1);
        let spare = self.unary(Op::LeadingZeros, long);
        let spare = self.with(Op::Sub, spare, 1);
        let [short, long] = [short, long].map(|side| {
            let full = self.op(Op::Shl, side, spare);
            self.with(Op::Shr, full, 2)
        });
        // Beyond 22.5 degrees it measures from the diagonal, where the series is as short.
        let edge = self.times(long, 0.414);
        let is_wide = self.op(Op::Lt, edge, short);
        let (less, more) = (self.op(Op::Sub, short, long), self.op(Op::Add, short, long));
        let (top, bottom) = (self.select(is_wide, less, short), self.select(is_wide, more, long));
        let slope = self.ratio(top, bottom);
        let square = self.op(Op::Fine, slope, slope);
        let factor =
            |n: i32| f64::from(1 - 2 * (n % 2)) / f64::from(2 * n + 1) * (180.0 / PI / 64.0);
        let series = self.polynomial(square, (0..15).map(factor));
        let angle = self.op(Op::Fine, series, slope);
        let angle = self.rounded(angle, 24);
        let from_diagonal = self.with(Op::Add, angle, 45 * FLOAT_ONE);
        let mut angle = self.select(is_wide, from_diagonal, angle);
        for (is_mirrored, about) in [
            (self.op(Op::Lt, across, down), 90),
            (self.with(Op::Lt, x, 0), 180),
            (self.with(Op::Lt, y, 0), 0),
        ] {
            let mirrored = self.from(about * FLOAT_ONE, angle);
            angle = self.select(is_mirrored, mirrored, angle);
        }
        angle
    }

    /// Of a positive float, with [`LOG_BITS`].
    pub fn fine_log(&mut self, x: Reg) -> Reg {
        let spare = self.unary(Op::LeadingZeros, x);
        let shift = self.with(Op::Sub, spare, 1);
        let full = self.op(Op::Shl, x, shift);
        let mantissa = self.with(Op::Shr, full, 2);
        let (less, more) =
            (self.with(Op::Sub, mantissa, 1 << 60), self.with(Op::Add, mantissa, 1 << 60));
        let ratio = self.ratio(less, more);
        let square = self.op(Op::Fine, ratio, ratio);
        let series = self.polynomial(square, (0..14).map(|n| 1.0 / f64::from(2 * n + 1)));
        let half = self.op(Op::Fine, series, ratio);
        let (part, twos) = (self.with(Op::Shr, half, 61 - LOG_BITS), self.from(31, spare));
        let (twos, two) =
            (self.unary(Op::Widen, twos), self.wide((LN_2 * (1_u64 << LOG_BITS) as f64) as i64));
        self.mul_add(twos, two, part)
    }

    /// Of a number with [`LOG_BITS`]. Also gives whether the result is too large.
    pub fn fine_exp(&mut self, x: Reg) -> (Reg, Reg) {
        let x = self.clamp(x, -30 << LOG_BITS, 30 << LOG_BITS);
        let twos = self.times(x, 1.0 / LN_2);
        let whole = self.with(Op::Shr, twos, LOG_BITS);
        let whole = self.unary(Op::Low, whole);
        let part = self.with(Op::And, twos, (1 << LOG_BITS) - 1);
        let part = self.with(Op::Shl, part, 62 - LOG_BITS);
        let mut factors = [0.5; 15];
        (1..15).for_each(|n| factors[n] = factors[n - 1] * LN_2 / n as f64);
        // Half of two to the power of the part.
        let half = self.polynomial(part, factors.into_iter());
        let shift = self.from(28, whole);
        let shift = self.clamp(shift, 0, 63);
        let doubled = self.op(Op::Shr, half, shift);
        let small = self.rounded(doubled, 1);
        let (is_large, further) = (self.is_above(whole, 28), self.with(Op::Sub, whole, 29));
        let large = self.op(Op::Shl, half, further);
        (self.select(is_large, large, small), self.is_above(whole, 30))
    }

    /// Where a shuffle of `0..count` puts a number. Each place is equally likely, over all keys.
    pub fn shuffled(&mut self, number: Reg, count: Reg, key: Reg) -> Reg {
        let most = self.with(Op::Max, count, 16);
        let most = self.with(Op::Sub, most, 1);
        let most = self.unary(Op::Widen, most);
        let spare = self.unary(Op::LeadingZeros, most);
        let (bits, one) = (self.from(64, spare), self.int(1));
        let (size, half) = (self.op(Op::Shl, one, bits), self.with(Op::Shr, bits, 1));
        let mask = self.with(Op::Sub, size, 1);
        // It shuffles a power of two, again and again until the number is one of ours.
        let (next, now, label) =
            (self.variable(Type::Narrow), self.variable(Type::Narrow), self.label());
        self.set(next, number);
        let body = self.block(|b| {
            b.set(now, next);
            let mixed = (1..=4).fold(now, |number, round| {
                let round = b.int(round);
                let draw = b.mix(key, round);
                let (factor, term) = (b.with(Op::Or, draw, 1), b.unary(Op::Scramble, draw));
                let moved = b.mul_add(number, factor, term);
                let moved = b.op(Op::And, moved, mask);
                let top = b.op(Op::Shr, moved, half);
                b.op(Op::Xor, moved, top)
            });
            b.set(next, mixed);
            let is_ours = b.op(Op::Lt, mixed, count);
            b.when(is_ours, |b| b.emit(Stmt::Exit(label)));
        });
        self.emit(Stmt::Block { label, repeats: true, body });
        let (draw, bound) = (self.unary(Op::Scramble, key), self.unary(Op::Widen, count));
        let turn = self.below(draw, bound);
        let turned = self.op(Op::Add, next, turn);
        self.op(Op::Mod, turned, count)
    }
}
