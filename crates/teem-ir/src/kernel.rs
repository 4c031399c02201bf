//! The code that runs for each subject of a stage. No result depends on the order of the subjects.

use crate::{Extent, Space};

/// A signed integer. Engines on the host hold either in an `i64`. A truth is a narrow 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Narrow,
    Wide,
}

/// A position in [`Kernel::nodes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reg(pub u32);

/// Every operation has a result for any operands. Those marked *fallible* also tell whether that is
/// the true one. One with a single operand is given it twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Op {
    /// Fallible, though a wide product only wraps.
    Add,
    Sub,
    Mul,
    /// Rounded down. Fallible, and 0 for a divisor of 0.
    Div,
    /// With the divisor's sign, or 0 if that is 0.
    Mod,
    And,
    Or,
    Xor,
    /// By a narrow count, modulo the width. A right shift keeps the sign.
    Shl,
    Shr,
    Eq,
    Lt,
    Min,
    Max,
    /// From narrow to wide, with its sign and without.
    Widen,
    Unsigned,
    /// From wide to narrow. Fallible.
    Low,
    /// Of wide numbers with 32 bits of fraction, to the nearest. Fallible.
    Product,
    Quotient,
    Sqrt,
    Hypot,
    /// A wide product shifted down by 62 bits, toward zero.
    Fine,
    /// Of a wide number.
    LeadingZeros,
    /// Mixes the bits of a narrow number, one to one.
    Scramble,
}

impl Op {
    /// The type of its result, given that of its first operand.
    pub fn result(self, operand: Type) -> Type {
        match self {
            Self::Eq | Self::Lt | Self::Low | Self::LeadingZeros => Type::Narrow,
            Self::Widen | Self::Unsigned => Type::Wide,
            _ => operand,
        }
    }
}

/// Some bits of each entry of a space. 64 bits are two words, the low one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub space: Space,
    pub word: u32,
    pub shift: u32,
    pub bits: u32,
    pub is_signed: bool,
}

impl Place {
    pub fn of(space: Space, word: u32, kind: Type) -> Self {
        let bits = if kind == Type::Wide { 64 } else { 32 };
        Self { space, word, shift: 0, bits, is_signed: true }
    }

    pub fn word(space: Space, word: u32) -> Self {
        Self::of(space, word, Type::Narrow)
    }

    pub fn kind(self) -> Type {
        if self.bits == 64 { Type::Wide } else { Type::Narrow }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Def {
    Constant(i64),
    /// The low word of the tick, and the key of its draws.
    Tick,
    Key,
    Apply(Op, Reg, Reg),
    /// The second if the first is not 0, and else the third.
    Select(Reg, Reg, Reg),
    /// At an index outside its space it gives any value.
    Load(Place, Reg),
    /// From x and y, along dx and dy, all in 16.16: the last place before matter or a wall, with x in
    /// the high word. With `is_look` the last cell bars nothing, and the result tells whether it got there.
    Travel {
        way: [Reg; 4],
        is_look: bool,
    },
    /// A statement gives it its value.
    Variable,
}

impl Def {
    pub fn operands(self) -> Vec<Reg> {
        match self {
            Self::Constant(_) | Self::Tick | Self::Key | Self::Variable => Vec::new(),
            Self::Apply(_, a, b) => vec![a, b],
            Self::Select(test, a, b) => vec![test, a, b],
            Self::Load(_, index) => vec![index],
            Self::Travel { way, .. } => way.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    pub kind: Type,
    pub def: Def,
}

/// On one word, as one step among all threads. Each gives what the word held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Atomic {
    Read,
    Add,
    Xor,
    /// Without sign.
    Max,
    /// Stores only over the value of this register.
    Replace(Reg),
}

/// What a loop goes over, in any order, and the items that it gives for each member.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// Each number from `start` on.
    Range { start: Reg, count: Reg },
    /// The position among all cells, the x and the y of each other cell of a square.
    Square { x: Reg, y: Reg, radius: Reg },
    /// The row, the dx and the dy of each creature of an index whose squared distance is at most `limit`.
    Near(Near),
}

/// Places are 16.16. A bin's side is 2 to the power of `shift`.
#[derive(Clone, Debug, PartialEq)]
pub struct Near {
    pub x: Reg,
    pub y: Reg,
    pub reach: Reg,
    pub limit: Reg,
    /// A row to leave out.
    pub skip: Reg,
    pub shift: Reg,
    /// The species' first bin.
    pub base: Reg,
    /// Planes: where each bin starts among the members, and the row, x and y of each of those.
    pub starts: usize,
    pub members: usize,
}

impl Source {
    pub fn operands(&self) -> Vec<Reg> {
        match *self {
            Self::Range { start, count } => vec![start, count],
            Self::Square { x, y, radius } => vec![x, y, radius],
            Self::Near(Near { x, y, reach, limit, skip, shift, base, .. }) => {
                vec![x, y, reach, limit, skip, shift, base]
            }
        }
    }
}

/// A way to gather what a loop's passes feed it, in which their order cannot show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gather {
    /// It wraps.
    Sum,
    /// A sum of 96 bits: a wide low part and a narrow high one. It is fed both, or one wide number.
    Total,
    /// The values whose first two, both wide, are least. Unfed, those two are the greatest number.
    Least,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    pub gather: Gather,
    pub results: Vec<Reg>,
}

impl Fold {
    /// Each result with its value before any pass.
    pub fn starts(&self) -> impl Iterator<Item = (Reg, i64)> {
        let start = |nth| if self.gather == Gather::Least && nth < 2 { i64::MAX } else { 0 };
        self.results.iter().enumerate().map(move |(nth, &result)| (result, start(nth)))
    }
}

/// A loop whose passes are independent. A fault ends its own pass; the least then counts, after them all.
#[derive(Clone, Debug, PartialEq)]
pub struct Each {
    pub source: Source,
    pub items: Vec<Reg>,
    /// The passes of the loops around it, and within it those times its own.
    pub outer_work: Reg,
    pub work: Reg,
    /// The fault if that is over the limit. Without one there is no limit, and `work` is 1.
    pub site: Option<u32>,
    pub folds: Vec<Fold>,
    /// Takes the fault, or 0, which then stops nothing.
    pub caught: Option<Reg>,
    pub body: Vec<Stmt>,
}

/// A *site* numbers a thing that can go wrong, from 1. A subject stops at its first fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Stmt {
    /// Works a node out for the rest of this block. With a site, it is a fault if the result is not true.
    Let(Reg, Option<u32>),
    /// The same for a node that is already worked out.
    Check(Reg, u32),
    Set {
        variable: Reg,
        value: Reg,
    },
    Store {
        place: Place,
        index: Reg,
        value: Reg,
    },
    Atomic {
        atomic: Atomic,
        place: Place,
        index: Reg,
        value: Reg,
        old: Reg,
    },
    Fail {
        when: Reg,
        site: Reg,
    },
    If {
        test: Reg,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    /// One that repeats ends only by an exit.
    Block {
        label: u32,
        repeats: bool,
        body: Vec<Stmt>,
    },
    /// Leaves a block, but never an [`Each`].
    Exit(u32),
    Each(Box<Each>),
    /// To a fold of the innermost [`Each`].
    Feed {
        fold: usize,
        values: Vec<Reg>,
    },
}

impl Stmt {
    /// What it reads itself, apart from the statements within it.
    pub fn operands(&self, nodes: &[Node]) -> Vec<Reg> {
        match *self {
            Self::Let(reg, _) | Self::Check(reg, _) => nodes[reg.0 as usize].def.operands(),
            Self::Set { value, .. } => vec![value],
            Self::Atomic { atomic: Atomic::Replace(expected), index, value, .. } => {
                vec![index, value, expected]
            }
            Self::Store { index, value, .. } | Self::Atomic { index, value, .. } => {
                vec![index, value]
            }
            Self::Fail { when, site } => vec![when, site],
            Self::If { test, .. } => vec![test],
            Self::Block { .. } | Self::Exit(_) => Vec::new(),
            Self::Each(ref each) => [each.source.operands(), vec![each.outer_work]].concat(),
            Self::Feed { ref values, .. } => values.clone(),
        }
    }

    pub fn blocks(&self) -> [&[Self]; 2] {
        match self {
            Self::If { then, otherwise, .. } => [then, otherwise],
            Self::Block { body, .. } => [body, &[]],
            Self::Each(each) => [&each.body, &[]],
            _ => [&[], &[]],
        }
    }

    /// Visits it, and then every statement within it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.blocks().into_iter().flatten().for_each(|inner| inner.walk(visit));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kernel {
    pub extent: Extent,
    pub nodes: Vec<Node>,
    /// The nodes that are the same for all subjects, each after its operands.
    pub uniforms: Vec<Reg>,
    pub body: Vec<Stmt>,
}

impl Kernel {
    /// The variable that holds the subject's position in the extent.
    pub const SUBJECT: Reg = Reg(0);

    /// Whether it may change matter or fields.
    pub fn edits_grids(&self) -> bool {
        let mut edits = false;
        self.walk(|stmt| {
            if let Stmt::Store { place, .. } | Stmt::Atomic { place, .. } = stmt {
                edits |= matches!(place.space, Space::Cells | Space::Levels(_));
            }
        });
        edits
    }

    pub fn node(&self, reg: Reg) -> Node {
        self.nodes[reg.0 as usize]
    }

    pub fn walk<'a>(&'a self, mut visit: impl FnMut(&'a Stmt)) {
        self.body.iter().for_each(|stmt| stmt.walk(&mut visit));
    }
}
