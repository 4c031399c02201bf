//! Giving each node a column. They are used again as soon as can be, so that few leave the cache.

use std::collections::{BTreeMap, BTreeSet};

use super::neighbourhoods::{Neighbourhood, Reading};
use super::stencils::Stencil;
use crate::{Atomic, Def, Each, Fold, Gather, Kernel, Op, Place, Reg, Stmt, Type};

#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub index: usize,
    pub kind: Type,
}

/// A statement, with columns in place of nodes. None writes a column that it reads.
pub enum Instruction {
    Apply {
        op: Op,
        to: Slot,
        operands: [Slot; 2],
        site: Option<u32>,
    },
    Select {
        to: Slot,
        operands: [Slot; 3],
    },
    /// `is_own` tells that the index is the subject.
    Load {
        /// A position among the `places`.
        place: usize,
        to: Slot,
        index: Slot,
        is_own: bool,
    },
    Travel {
        is_look: bool,
        to: Slot,
        way: [Slot; 4],
    },
    Set {
        to: Slot,
        value: Slot,
    },
    Store {
        place: usize,
        index: Slot,
        value: Slot,
        is_own: bool,
    },
    Atomic {
        atomic: Atomic,
        place: usize,
        old: Slot,
        operands: [Slot; 3],
    },
    Fail {
        when: Slot,
        site: Slot,
    },
    If {
        test: Slot,
        then: Vec<Self>,
        otherwise: Vec<Self>,
    },
    Block {
        label: u32,
        repeats: bool,
        body: Vec<Self>,
    },
    Exit(u32),
    Each(Box<Loop>),
    Feed {
        gather: Gather,
        results: Vec<Slot>,
        values: Vec<Slot>,
    },
}

pub struct Loop {
    /// Without its body.
    pub head: Each,
    /// Those of its source, padded, and last the work around it.
    pub operands: [Slot; 8],
    pub work: Slot,
    /// The results of its folds, each with its first value.
    pub starts: Vec<(Slot, i64)>,
    pub caught: Option<Slot>,
    /// The items that it uses, by their position.
    pub items: Vec<(usize, Slot)>,
    /// Columns outside it, each with the one that holds a copy for every member.
    pub captures: Vec<(Slot, Slot)>,
    /// Whether a fold asks each lane for its subject.
    pub needs_parents: bool,
    pub stencil: Option<Stencil>,
    pub neighbourhood: Option<Neighbourhood>,
    pub body: Vec<Instruction>,
}

/// A kernel that is ready for [`super::run`].
pub struct Compiled {
    pub(super) slots: usize,
    pub(super) subject: Slot,
    pub(super) uniforms: Vec<(Slot, Reg)>,
    pub(super) has_loops: bool,
    pub(super) readings: Vec<Reading>,
    /// Where each is in memory is looked up once for all batches.
    pub(super) places: Vec<Place>,
    pub(super) body: Vec<Instruction>,
}

impl Compiled {
    pub fn new(kernel: &Kernel) -> Self {
        let mut allocator = Allocator {
            kernel,
            slots: 0,
            free: Vec::new(),
            uniforms: BTreeMap::new(),
            own: BTreeMap::new(),
            readings: Vec::new(),
            places: Vec::new(),
        };
        let (mut read, mut has_loops) = (BTreeSet::new(), false);
        kernel.walk(|stmt| {
            read.extend(stmt.operands(&kernel.nodes));
            has_loops |= matches!(stmt, Stmt::Each(_));
        });
        for &reg in kernel.uniforms.iter().filter(|reg| read.contains(reg)) {
            let slot = allocator.unused(reg);
            allocator.uniforms.insert(reg, slot);
        }
        let subject = allocator.slot(Kernel::SUBJECT);
        let body = allocator.block(&kernel.body, &[]);
        let uniforms = allocator.uniforms.into_iter().map(|(reg, slot)| (slot, reg)).collect();
        Self {
            slots: allocator.slots,
            subject,
            uniforms,
            has_loops,
            readings: allocator.readings,
            places: allocator.places,
            body,
        }
    }
}

struct Allocator<'a> {
    kernel: &'a Kernel,
    slots: usize,
    free: Vec<usize>,
    /// These serve in every loop.
    uniforms: BTreeMap<Reg, Slot>,
    /// Those in the lanes of the innermost loop.
    own: BTreeMap<Reg, Slot>,
    readings: Vec<Reading>,
    places: Vec<Place>,
}

impl Allocator<'_> {
    fn unused(&mut self, reg: Reg) -> Slot {
        self.slots += 1;
        Slot { index: self.slots - 1, kind: self.kernel.node(reg).kind }
    }

    fn temporary(&mut self, reg: Reg) -> Slot {
        let free = self.free.pop().map(|index| Slot { index, kind: self.kernel.node(reg).kind });
        free.unwrap_or_else(|| self.unused(reg))
    }

    /// A variable keeps a column to itself, since lanes that are out of play must keep its value.
    fn slot(&mut self, reg: Reg) -> Slot {
        if let Some(&slot) = self.uniforms.get(&reg).or(self.own.get(&reg)) {
            return slot;
        }
        let slot = self.unused(reg);
        self.own.insert(reg, slot);
        slot
    }

    fn place(&mut self, place: Place) -> usize {
        self.places.push(place);
        self.places.len() - 1
    }

    fn slots(&mut self, regs: &[Reg]) -> Vec<Slot> {
        regs.iter().map(|&reg| self.slot(reg)).collect()
    }

    fn read_within(&self, stmt: &Stmt) -> BTreeSet<Reg> {
        let mut read = BTreeSet::new();
        stmt.walk(&mut |inner| read.extend(inner.operands(&self.kernel.nodes)));
        read
    }

    /// `folds` are those of the innermost loop.
    fn block(&mut self, body: &[Stmt], folds: &[(Gather, Vec<Slot>)]) -> Vec<Instruction> {
        let (mut last_use, mut dying) = (BTreeMap::new(), vec![Vec::new(); body.len()]);
        for (position, stmt) in body.iter().enumerate().rev() {
            if let Stmt::Let(reg, _) = *stmt {
                dying[last_use.remove(&reg).unwrap_or(position)].push(reg);
            }
            self.read_within(stmt)
                .into_iter()
                .for_each(|reg| _ = last_use.entry(reg).or_insert(position));
        }
        let instruction = |(stmt, dying): (&Stmt, Vec<Reg>)| {
            let instruction = self.instruction(stmt, folds);
            self.free
                .extend(dying.iter().filter_map(|reg| self.own.remove(reg)).map(|slot| slot.index));
            instruction
        };
        body.iter().zip(dying).map(instruction).collect()
    }

    fn instruction(&mut self, stmt: &Stmt, folds: &[(Gather, Vec<Slot>)]) -> Instruction {
        let operands = self.slots(&stmt.operands(&self.kernel.nodes));
        match *stmt {
            Stmt::Let(reg, site) => {
                let to = self.temporary(reg);
                self.own.insert(reg, to);
                self.evaluation(reg, to, &operands, site)
            }
            Stmt::Check(reg, site) => {
                let to = self.temporary(reg);
                self.free.push(to.index);
                self.evaluation(reg, to, &operands, Some(site))
            }
            Stmt::Set { variable, .. } => {
                Instruction::Set { to: self.slot(variable), value: operands[0] }
            }
            Stmt::Store { place, index, .. } => Instruction::Store {
                place: self.place(place),
                index: operands[0],
                value: operands[1],
                is_own: index == Kernel::SUBJECT,
            },
            Stmt::Atomic { atomic, place, old, .. } => Instruction::Atomic {
                atomic,
                place: self.place(place),
                old: self.slot(old),
                operands: padded(&operands),
            },
            Stmt::Fail { .. } => Instruction::Fail { when: operands[0], site: operands[1] },
            Stmt::If { ref then, ref otherwise, .. } => Instruction::If {
                test: operands[0],
                then: self.block(then, folds),
                otherwise: self.block(otherwise, folds),
            },
            Stmt::Block { label, repeats, ref body } => {
                Instruction::Block { label, repeats, body: self.block(body, folds) }
            }
            Stmt::Exit(label) => Instruction::Exit(label),
            Stmt::Each(ref each) => Instruction::Each(Box::new(self.each(each, padded(&operands)))),
            Stmt::Feed { fold, .. } => {
                let (gather, results) = folds[fold].clone();
                Instruction::Feed { gather, results, values: operands }
            }
        }
    }

    fn evaluation(
        &mut self,
        reg: Reg,
        to: Slot,
        operands: &[Slot],
        site: Option<u32>,
    ) -> Instruction {
        match self.kernel.node(reg).def {
            Def::Apply(op, ..) => Instruction::Apply { op, to, operands: padded(operands), site },
            Def::Select(..) => Instruction::Select { to, operands: padded(operands) },
            Def::Load(place, index) => Instruction::Load {
                place: self.place(place),
                to,
                index: operands[0],
                is_own: index == Kernel::SUBJECT,
            },
            Def::Travel { is_look, .. } => {
                Instruction::Travel { is_look, to, way: padded(operands) }
            }
            Def::Constant(_) | Def::Tick | Def::Key | Def::Variable => {
                unreachable!("it is uniform, or a variable")
            }
        }
    }

    fn each(&mut self, each: &Each, operands: [Slot; 8]) -> Loop {
        let (work, caught) = (self.slot(each.work), each.caught.map(|caught| self.slot(caught)));
        let folds: Vec<_> =
            each.folds.iter().map(|fold| (fold.gather, self.slots(&fold.results))).collect();
        let starts = each
            .folds
            .iter()
            .flat_map(Fold::starts)
            .map(|(result, start)| (self.slot(result), start))
            .collect();
        let each = &summing_narrow(self.kernel, each);
        let read: BTreeSet<_> = each.body.iter().flat_map(|stmt| self.read_within(stmt)).collect();
        let stencil = Stencil::of(self.kernel, each, |reg| {
            self.uniforms.get(&reg).or(self.own.get(&reg)).copied()
        });
        let sums: Vec<_> = folds.iter().map(|(_, results)| results[0]).collect();
        let neighbourhood = Neighbourhood::of(self.kernel, each, &sums, &mut self.readings);
        let outer = std::mem::take(&mut self.own);
        let mut borrowed = Vec::new();
        let mut borrow = |reg: Reg| {
            let slot = self.temporary(reg);
            self.own.insert(reg, slot);
            borrowed.push(slot.index);
            slot
        };
        let captures =
            read.iter().filter_map(|reg| Some((*outer.get(reg)?, borrow(*reg)))).collect();
        let used = each.items.iter().enumerate().filter(|(_, item)| read.contains(item));
        let items = used.map(|(nth, &item)| (nth, borrow(item))).collect();
        let body = self.block(&each.body, &folds);
        self.own = outer;
        self.free.extend(borrowed);
        let needs_parents = folds.iter().any(|(gather, _)| *gather == Gather::Least);
        let head = Each { body: Vec::new(), ..each.clone() };
        Loop {
            head,
            operands,
            work,
            starts,
            caught,
            items,
            captures,
            needs_parents,
            stencil,
            neighbourhood,
            body,
        }
    }
}

/// With the last one again in any further places.
fn padded<const N: usize>(slots: &[Slot]) -> [Slot; N] {
    std::array::from_fn(|nth| slots[nth.min(slots.len() - 1)])
}

/// The loop, with its own sums fed narrow numbers as they are, and not widened first.
fn summing_narrow(kernel: &Kernel, each: &Each) -> Each {
    let (original, mut each) = (&each.body, each.clone());
    for stmt in &mut each.body {
        if let Stmt::Feed { fold, values } = stmt
            && let (Gather::Sum, Def::Apply(Op::Widen, narrow, _)) =
                (each.folds[*fold].gather, kernel.node(values[0]).def)
            && original.contains(&Stmt::Let(values[0], None))
        {
            values[0] = narrow;
        }
    }
    let mut read = BTreeSet::new();
    each.body
        .iter()
        .for_each(|stmt| stmt.walk(&mut |inner| read.extend(inner.operands(&kernel.nodes))));
    each.body.retain(|stmt| !matches!(stmt, Stmt::Let(reg, None) if !read.contains(reg)));
    each
}
