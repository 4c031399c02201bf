//! What each operation gives. `teem-gpu/src/shaders/rules/arithmetic.wgsl` is its twin.

use crate::{Op, Type};

/// What a column holds a narrow or a wide number in.
pub trait Lane: bytemuck::Pod {
    fn of(value: i64) -> Self;

    fn get(self) -> i64;
}

impl Lane for i32 {
    #[inline(always)]
    fn of(value: i64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn get(self) -> i64 {
        self.into()
    }
}

impl Lane for i64 {
    #[inline(always)]
    fn of(value: i64) -> Self {
        value
    }

    #[inline(always)]
    fn get(self) -> i64 {
        self
    }
}

/// Takes an operation as a function that gives its result, and whether that is not the true one.
/// `A` and `B` hold its operands, and `R` its result.
pub trait Visitor: Sized {
    type Output;

    /// One that is cheaper to do for a whole vector than to leave out for some of it.
    fn cheap<A: Lane, B: Lane, R: Lane>(self, op: impl Fn(i64, i64) -> (i64, bool))
    -> Self::Output;

    fn costly<A: Lane, B: Lane, R: Lane>(
        self,
        op: impl Fn(i64, i64) -> (i64, bool),
    ) -> Self::Output;
}

/// `kind` is the type of the first operand.
#[inline(always)]
pub fn visit<V: Visitor>(op: Op, kind: Type, visitor: V) -> V::Output {
    match (op, kind) {
        (Op::Add, Type::Narrow) => visitor.cheap::<i32, i32, i32>(|a, b| {
            let (a, b) = (a as i32, b as i32);
            let sum = a.wrapping_add(b);
            (sum.into(), (sum ^ a) & (sum ^ b) < 0)
        }),
        (Op::Sub, Type::Narrow) => visitor.cheap::<i32, i32, i32>(|a, b| {
            let (a, b) = (a as i32, b as i32);
            let rest = a.wrapping_sub(b);
            (rest.into(), (a ^ b) & (rest ^ a) < 0)
        }),
        (Op::Mul, Type::Narrow) => {
            visitor.cheap::<i32, i32, i32>(|a, b| narrowed(a.wrapping_mul(b)))
        }
        (Op::Div, Type::Narrow) => visitor.cheap::<i32, i32, i32>(|a, b| {
            (narrow_quotient(a as i32, b as i32).into(), (a == i32::MIN.into()) & (b == -1))
        }),
        (Op::Mod, Type::Narrow) => visitor.cheap::<i32, i32, i32>(|a, b| {
            let (a, b) = (a as i32, b as i32);
            sure(
                if b == 0 { 0 } else { a.wrapping_sub(narrow_quotient(a, b).wrapping_mul(b)) }
                    .into(),
            )
        }),
        (Op::Mod, Type::Wide) => visitor.costly::<i64, i64, i64>(|a, b| sure(modulo(a, b))),
        (Op::Shl, Type::Narrow) => {
            visitor.cheap::<i32, i32, i32>(|a, b| sure(((a as i32) << (b as i32 & 31)).into()))
        }
        (Op::Shr, Type::Narrow) => {
            visitor.cheap::<i32, i32, i32>(|a, b| sure((a as i32 >> (b as i32 & 31)).into()))
        }
        (Op::Add, Type::Wide) => visitor.cheap::<i64, i64, i64>(|a, b| {
            let sum = a.wrapping_add(b);
            (sum, (sum ^ a) & (sum ^ b) < 0)
        }),
        (Op::Sub, Type::Wide) => visitor.cheap::<i64, i64, i64>(|a, b| {
            let rest = a.wrapping_sub(b);
            (rest, (a ^ b) & (rest ^ a) < 0)
        }),
        (Op::Mul, Type::Wide) => visitor.cheap::<i64, i64, i64>(|a, b| sure(a.wrapping_mul(b))),
        (Op::Div, Type::Wide) => {
            visitor.costly::<i64, i64, i64>(|a, b| (floor_quotient(a, b), a == i64::MIN && b == -1))
        }
        (Op::Shl, Type::Wide) => visitor.cheap::<i64, i32, i64>(|a, b| sure(a << (b & 63))),
        (Op::Shr, Type::Wide) => visitor.cheap::<i64, i32, i64>(|a, b| sure(a >> (b & 63))),
        (Op::Widen, _) => visitor.cheap::<i32, i32, i64>(|a, _| sure(a)),
        (Op::Unsigned, _) => visitor.cheap::<i32, i32, i64>(|a, _| sure(a & 0xffff_ffff)),
        (Op::Low, _) => visitor.cheap::<i64, i64, i32>(|a, _| narrowed(a)),
        (Op::Product, _) => visitor.costly::<i64, i64, i64>(product),
        (Op::Quotient, _) => visitor.costly::<i64, i64, i64>(quotient),
        (Op::Sqrt, _) => visitor
            .costly::<i64, i64, i64>(|a, _| (nearest_root((a.max(0) as u128) << 32).0, a < 0)),
        (Op::Hypot, _) => visitor.costly::<i64, i64, i64>(|a, b| {
            nearest_root(size_of_product(a, a) + size_of_product(b, b))
        }),
        (Op::Fine, _) => visitor.costly::<i64, i64, i64>(|a, b| {
            sure(signed((size_of_product(a, b) >> 62) as u64, a ^ b))
        }),
        (Op::LeadingZeros, _) => {
            visitor.costly::<i64, i64, i32>(|a, _| sure(a.leading_zeros().into()))
        }
        (Op::Scramble, _) => visitor
            .cheap::<i32, i32, i32>(|a, _| sure(teem_fixed::scramble(a as u32) as i32 as i64)),
        (_, Type::Narrow) => visit_either::<i32, V>(op, visitor),
        (_, Type::Wide) => visit_either::<i64, V>(op, visitor),
    }
}

/// The operations that are the same for both types.
#[inline(always)]
fn visit_either<T: Lane, V: Visitor>(op: Op, visitor: V) -> V::Output {
    match op {
        Op::And => visitor.cheap::<T, T, T>(|a, b| sure(a & b)),
        Op::Or => visitor.cheap::<T, T, T>(|a, b| sure(a | b)),
        Op::Xor => visitor.cheap::<T, T, T>(|a, b| sure(a ^ b)),
        Op::Eq => visitor.cheap::<T, T, i32>(|a, b| sure((a == b).into())),
        Op::Lt => visitor.cheap::<T, T, i32>(|a, b| sure((a < b).into())),
        Op::Min => visitor.cheap::<T, T, T>(|a, b| sure(a.min(b))),
        Op::Max => visitor.cheap::<T, T, T>(|a, b| sure(a.max(b))),
        _ => unreachable!("{op:?} has a case for each type"),
    }
}

#[inline(always)]
fn sure(value: i64) -> (i64, bool) {
    (value, false)
}

/// Its result for one pair of operands, and whether that is not the true one.
pub fn apply(op: Op, kind: Type, a: i64, b: i64) -> (i64, bool) {
    struct Once(i64, i64);

    impl Visitor for Once {
        type Output = (i64, bool);

        fn cheap<A: Lane, B: Lane, R: Lane>(
            self,
            op: impl Fn(i64, i64) -> (i64, bool),
        ) -> (i64, bool) {
            op(self.0, self.1)
        }

        fn costly<A: Lane, B: Lane, R: Lane>(
            self,
            op: impl Fn(i64, i64) -> (i64, bool),
        ) -> (i64, bool) {
            op(self.0, self.1)
        }
    }

    visit(op, kind, Once(a, b))
}

#[inline(always)]
fn narrowed(exact: i64) -> (i64, bool) {
    let low = exact as i32 as i64;
    (low, low != exact)
}

/// A double divides numbers of 32 bits closely enough for its floor to be exact, and vectors of them can.
#[inline(always)]
fn narrow_quotient(a: i32, b: i32) -> i32 {
    // Adding this leaves a whole number in a double's lowest bits, with none of the tests that a cast makes.
    const LIFT: f64 = (3_u64 << 51) as f64;
    if b == 0 { 0 } else { ((f64::from(a) / f64::from(b)).floor() + LIFT).to_bits() as i32 }
}

#[inline(always)]
fn floor_quotient(a: i64, b: i64) -> i64 {
    match (u32::try_from(a), u32::try_from(b)) {
        _ if b == 0 => 0,
        // Many processors divide these several times as fast.
        (Ok(a), Ok(b)) => (a / b).into(),
        _ => a.wrapping_div(b).wrapping_sub((a.wrapping_rem(b) != 0 && a ^ b < 0).into()),
    }
}

#[inline(always)]
pub(crate) fn modulo(a: i64, b: i64) -> i64 {
    match b {
        0 => 0,
        _ if (0..b).contains(&a) => a,
        _ => a.wrapping_sub(floor_quotient(a, b).wrapping_mul(b)),
    }
}

#[inline(always)]
fn size_of_product(a: i64, b: i64) -> u128 {
    u128::from(a.unsigned_abs()).wrapping_mul(b.unsigned_abs().into())
}

#[inline(always)]
fn signed(size: u64, like: i64) -> i64 {
    (size as i64 ^ like >> 63).wrapping_sub(like >> 63)
}

/// A size that does not fit gives 0.
#[inline(always)]
fn fitted(size: u128, like: i64) -> (i64, bool) {
    let is_over = size > i64::MAX as u128 + u128::from(like < 0);
    (if is_over { 0 } else { signed(size as u64, like) }, is_over)
}

/// A half goes away from zero, so that no side is favoured.
#[inline(always)]
fn product(a: i64, b: i64) -> (i64, bool) {
    fitted(size_of_product(a, b).wrapping_add(1 << 31) >> 32, a ^ b)
}

#[inline(always)]
fn quotient(a: i64, b: i64) -> (i64, bool) {
    let (top, bottom) = (u128::from(a.unsigned_abs()) << 32, u128::from(b.unsigned_abs()));
    (top + bottom / 2).checked_div(bottom).map_or((0, true), |size| fitted(size, a ^ b))
}

#[inline(always)]
fn nearest_root(square: u128) -> (i64, bool) {
    // Below this, a float's root is within one of the true one.
    let root = if square >> 100 == 0 {
        let near = (square >> 50) as i64 as f64 * (1_u64 << 50) as f64
            + (square as i64 & ((1 << 50) - 1)) as f64;
        let guess = near.sqrt() as i64;
        let over = |root: i64| size_of_product(root, root) > square;
        (guess + 1 - i64::from(over(guess + 1)) - i64::from(over(guess))) as u64
    } else {
        square.isqrt() as u64
    };
    let root = u128::from(root);
    fitted(root + u128::from(square - root * root > root), 0)
}

#[test]
fn roots_are_the_nearest_on_both_sides_of_every_square() {
    for root in (0..63).flat_map(|bits| [1_u128 << bits, (1 << bits) + 1, 3 << bits >> 2]) {
        for (square, nearest) in
            [(root * root, root), (root * root + root, root), (root * root + root + 1, root + 1)]
        {
            assert_eq!(nearest_root(square), (nearest as i64, false), "{square}");
        }
    }
    assert!(nearest_root(1 << 127).1);
}
