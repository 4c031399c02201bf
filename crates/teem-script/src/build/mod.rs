//! Building kernels.
//!
//! A node without effects floats: it is made once, belongs to no block, and `schedule` works it out
//! wherever a statement needs it. So what nobody needs is never worked out, and a node can serve in
//! several kernels.

mod maths;
mod nodes;
mod prune;
mod schedule;

use std::collections::{BTreeMap, BTreeSet};

use teem_ir::{Atomic, Def, Each, Fold, Gather, Kernel, Node, Op, Place, Reg, Source, Stmt, Type};

pub use maths::LOG_BITS;

/// An [`Each`] whose body is being built.
struct Open {
    each: Each,
    /// What it must feed to the loop around it, once it is closed.
    relays: Vec<Stmt>,
}

pub struct Builder {
    nodes: Vec<Node>,
    known: BTreeMap<(Type, Def), Reg>,
    /// The blocks that are open, innermost last.
    blocks: Vec<Vec<Stmt>>,
    loops: Vec<Open>,
    labels: u32,
}

impl Builder {
    pub fn new() -> Self {
        let subject = Node { kind: Type::Narrow, def: Def::Variable };
        Self {
            nodes: vec![subject],
            known: BTreeMap::new(),
            blocks: Vec::new(),
            loops: Vec::new(),
            labels: 0,
        }
    }

    /// Drops the blocks of an attempt that has failed.
    pub fn abandon(&mut self) {
        self.blocks.clear();
        self.loops.clear();
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// How many [`Each`] are open.
    pub fn depth(&self) -> usize {
        self.loops.len()
    }

    pub fn open(&mut self) {
        self.blocks.push(Vec::new());
    }

    pub fn close(&mut self) -> Vec<Stmt> {
        self.blocks.pop().expect("a block is open")
    }

    pub fn block(&mut self, build: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        self.open();
        build(self);
        self.close()
    }

    /// Nothing follows an exit.
    pub fn emit(&mut self, stmt: Stmt) {
        let block = self.blocks.last_mut().expect("a block is open");
        if !matches!(block.last(), Some(Stmt::Exit(_))) {
            block.push(stmt);
        }
    }

    pub fn label(&mut self) -> u32 {
        self.labels += 1;
        self.labels
    }

    pub fn set(&mut self, variable: Reg, value: Reg) {
        self.emit(Stmt::Set { variable, value });
    }

    pub fn store(&mut self, place: Place, index: Reg, value: Reg) {
        self.emit(Stmt::Store { place, index, value });
    }

    /// Works a node out now, before any store that could change what it loads.
    pub fn settle(&mut self, reg: Reg) {
        self.emit(Stmt::Let(reg, None));
    }

    pub fn atomic(&mut self, atomic: Atomic, place: Place, index: Reg, value: Reg) -> Reg {
        let old = self.variable(Type::Narrow);
        self.emit(Stmt::Atomic { atomic, place, index, value, old });
        old
    }

    /// Adds a wide number to two words, in a way that any number of threads can at once.
    pub fn add_wide(&mut self, place: Place, index: Reg, value: Reg) {
        let low = self.unary(Op::Low, value);
        let old = self.atomic(Atomic::Add, Place::word(place.space, place.word), index, low);
        let old = self.unary(Op::Unsigned, old);
        let sum = self.op(Op::Add, old, value);
        let carried = self.high(sum);
        self.when(carried, |b| {
            _ = b.atomic(Atomic::Add, Place::word(place.space, place.word + 1), index, carried)
        });
    }

    pub fn fail(&mut self, when: Reg, site: u32) {
        if self.constant(when) != Some(0) {
            let site = self.int(site.into());
            self.emit(Stmt::Fail { when, site });
        }
    }

    /// An operation whose wrong result is a fault.
    pub fn checked(&mut self, op: Op, a: Reg, b: Reg, site: impl FnOnce() -> u32) -> Reg {
        let kind = self.kind(a);
        let is_wrong = self
            .constant(a)
            .zip(self.constant(b))
            .map(|(a, b)| teem_ir::arithmetic::apply(op, kind, a, b).1);
        let result = self.op(op, a, b);
        match (is_wrong, self.def(result)) {
            (Some(true), _) => {
                let always = self.int(1);
                self.fail(always, site());
            }
            (None, Def::Apply(..)) if result != a && result != b => {
                self.emit(Stmt::Check(result, site()))
            }
            _ => {}
        }
        result
    }

    pub fn branch(&mut self, test: Reg, then: Vec<Stmt>, otherwise: Vec<Stmt>) {
        match self.constant(test) {
            Some(0) => otherwise.into_iter().for_each(|stmt| self.emit(stmt)),
            Some(_) => then.into_iter().for_each(|stmt| self.emit(stmt)),
            None => self.emit(Stmt::If { test, then, otherwise }),
        }
    }

    pub fn when(&mut self, test: Reg, build: impl FnOnce(&mut Self)) {
        let then = self.block(build);
        self.branch(test, then, Vec::new());
    }

    /// Opens a loop, and gives its items and its work.
    pub fn open_each(
        &mut self,
        source: Source,
        outer_work: Reg,
        site: Option<u32>,
    ) -> (Vec<Reg>, Reg) {
        let count = if matches!(source, Source::Range { .. }) { 1 } else { 3 };
        let (items, work): (Vec<_>, _) = (
            (0..count).map(|_| self.variable(Type::Narrow)).collect(),
            self.variable(Type::Narrow),
        );
        let each = Each {
            source,
            items: items.clone(),
            outer_work,
            work,
            site,
            folds: Vec::new(),
            caught: None,
            body: Vec::new(),
        };
        self.loops.push(Open { each, relays: Vec::new() });
        self.open();
        (items, work)
    }

    /// Gives the loop, and statements that must follow it.
    pub fn close_each(&mut self) -> (Each, Vec<Stmt>) {
        let Open { each, relays } = self.loops.pop().expect("a loop is open");
        (Each { body: self.close(), ..each }, relays)
    }

    /// Gathers values from here, through every loop that is open beyond `depth`. The results hold once
    /// those are closed.
    pub fn fold(&mut self, gather: Gather, mut values: Vec<Reg>, depth: usize) -> Vec<Reg> {
        let kinds = match gather {
            Gather::Total => vec![Type::Wide, Type::Narrow],
            _ => values.iter().map(|&value| self.kind(value)).collect(),
        };
        for level in (depth..self.loops.len()).rev() {
            let results: Vec<_> = kinds.iter().map(|&kind| self.variable(kind)).collect();
            let folds = &mut self.loops[level].each.folds;
            let feed = Stmt::Feed {
                fold: folds.len(),
                values: std::mem::replace(&mut values, results.clone()),
            };
            folds.push(Fold { gather, results });
            match self.loops.get_mut(level + 1) {
                Some(inner) => inner.relays.push(feed),
                None => self.emit(feed),
            }
        }
        values
    }

    /// Makes a variable that nothing has read yet stand for another node.
    pub fn redefine(&mut self, variable: Reg, like: Reg) {
        self.nodes[variable.0 as usize] = self.nodes[like.0 as usize];
    }

    /// Whether a loop is the same for every subject, apart from the work around it.
    pub fn is_uniform(&self, each: &Each) -> bool {
        let mut own = BTreeSet::from_iter(each.items.iter().copied().chain([each.work]));
        let mut read = each.source.operands();
        for stmt in &each.body {
            stmt.walk(&mut |stmt| {
                own.extend(assigned_by(stmt));
                read.extend(needs(stmt, &self.nodes));
            });
        }
        let mut seen = BTreeSet::new();
        while let Some(reg) = read.pop() {
            match self.def(reg) {
                Def::Variable if !own.contains(&reg) => return false,
                def if seen.insert(reg) => read.extend(def.operands()),
                _ => {}
            }
        }
        true
    }

    /// Without `keeps_checks`, arithmetic outside loops that nothing needs is dropped, faults and all.
    pub fn kernel(&self, extent: teem_ir::Extent, body: Vec<Stmt>, keeps_checks: bool) -> Kernel {
        schedule::kernel(&self.nodes, extent, prune::pruned(&self.nodes, body, keeps_checks))
    }
}

/// The nodes that a statement needs before it is scheduled.
fn needs(stmt: &Stmt, nodes: &[Node]) -> Vec<Reg> {
    match *stmt {
        Stmt::Let(reg, _) | Stmt::Check(reg, _) => vec![reg],
        _ => stmt.operands(nodes),
    }
}

/// The variables that a statement itself gives values to.
fn assigned_by(stmt: &Stmt) -> Vec<Reg> {
    match stmt {
        Stmt::Set { variable, .. } | Stmt::Atomic { old: variable, .. } => vec![*variable],
        Stmt::Each(each) => {
            let results = each.folds.iter().flat_map(|fold| &fold.results);
            each.items
                .iter()
                .chain(results)
                .chain(&each.caught)
                .chain([&each.work])
                .copied()
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Whether any statement in a block, however deep, passes a test.
pub fn has(body: &[Stmt], test: impl Fn(&Stmt) -> bool) -> bool {
    let mut found = false;
    body.iter().for_each(|stmt| stmt.walk(&mut |stmt| found |= test(stmt)));
    found
}

pub fn blocks_mut(stmt: &mut Stmt) -> Vec<&mut Vec<Stmt>> {
    match stmt {
        Stmt::If { then, otherwise, .. } => vec![then, otherwise],
        Stmt::Block { body, .. } => vec![body],
        Stmt::Each(each) => vec![&mut each.body],
        _ => Vec::new(),
    }
}
