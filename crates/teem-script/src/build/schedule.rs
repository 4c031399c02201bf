//! Giving each floating node its place: as late as can be, but outside any loop that does not change it.
//!
//! Nodes and labels are numbered afresh, so that the same code always gives the same kernel.

use std::collections::BTreeMap;

use teem_ir::{Atomic, Def, Each, Extent, Fold, Kernel, Near, Node, Reg, Source, Stmt};

use super::assigned_by;

/// A block that is open.
#[derive(Default)]
struct Block {
    body: Vec<Stmt>,
    /// How many loops are around it.
    loops: usize,
    /// The nodes that it has worked out, and those that it has checked.
    ready: Vec<Reg>,
    checked: Vec<Reg>,
}

struct Scheduler<'a> {
    nodes: &'a [Node],
    kernel: Kernel,
    numbers: BTreeMap<Reg, Reg>,
    labels: BTreeMap<u32, u32>,
    /// For each variable, and each node that is ready: in how many of the open loops it changes. A uniform has `None`.
    levels: BTreeMap<Reg, Option<usize>>,
    blocks: Vec<Block>,
}

pub fn kernel(nodes: &[Node], extent: Extent, body: Vec<Stmt>) -> Kernel {
    let kernel = Kernel { extent, nodes: Vec::new(), uniforms: Vec::new(), body: Vec::new() };
    let mut scheduler = Scheduler {
        nodes,
        kernel,
        numbers: BTreeMap::new(),
        labels: BTreeMap::new(),
        levels: BTreeMap::new(),
        blocks: Vec::new(),
    };
    scheduler.number(Kernel::SUBJECT);
    let body = scheduler.block(body, 0);
    Kernel { body, ..scheduler.kernel }
}

impl Scheduler<'_> {
    /// Its operands have their numbers already.
    fn number(&mut self, reg: Reg) -> Reg {
        if let Some(&number) = self.numbers.get(&reg) {
            return number;
        }
        let (Node { kind, def }, new) = (self.nodes[reg.0 as usize], |reg| self.numbers[&reg]);
        let def = match def {
            Def::Apply(op, a, b) => Def::Apply(op, new(a), new(b)),
            Def::Select(test, a, b) => Def::Select(new(test), new(a), new(b)),
            Def::Load(place, index) => Def::Load(place, new(index)),
            Def::Travel { way, is_look } => Def::Travel { way: way.map(new), is_look },
            leaf => leaf,
        };
        let number = Reg(self.kernel.nodes.len() as u32);
        self.kernel.nodes.push(Node { kind, def });
        self.numbers.insert(reg, number);
        number
    }

    fn label(&mut self, label: u32) -> u32 {
        let next = self.labels.len() as u32 + 1;
        *self.labels.entry(label).or_insert(next)
    }

    /// Sees that a node is worked out, and gives its number.
    fn ready(&mut self, wanted: Reg) -> Reg {
        let mut waiting = vec![wanted];
        while let Some(&reg) = waiting.last() {
            let def = self.nodes[reg.0 as usize].def;
            let operands = def.operands();
            if self.levels.contains_key(&reg) || def == Def::Variable {
                self.levels.entry(reg).or_insert(Some(0));
                self.number(reg);
                waiting.pop();
            } else if let Some(&missing) = operands
                .iter()
                .find(|reg| !(self.levels.contains_key(reg) && self.numbers.contains_key(reg)))
            {
                waiting.push(missing);
            } else {
                let (number, level) =
                    (self.number(reg), operands.iter().filter_map(|reg| self.levels[reg]).max());
                self.levels.insert(reg, level);
                match level
                    .and_then(|level| self.blocks.iter_mut().rfind(|block| block.loops <= level))
                {
                    Some(block) => {
                        block.body.push(Stmt::Let(number, None));
                        block.ready.push(reg);
                    }
                    None => self.kernel.uniforms.push(number),
                }
            }
        }
        self.numbers[&wanted]
    }

    fn block(&mut self, body: Vec<Stmt>, loops: usize) -> Vec<Stmt> {
        self.blocks.push(Block { loops, ..Block::default() });
        for stmt in body {
            let stmt = self.statement(stmt, loops);
            self.blocks.last_mut().expect("it is open").body.extend(stmt);
        }
        let block = self.blocks.pop().expect("it is open");
        block.ready.iter().for_each(|reg| _ = self.levels.remove(reg));
        block.body
    }

    /// The body of a loop, in which `own` change too.
    fn repeated(&mut self, body: Vec<Stmt>, mut own: Vec<Reg>, loops: usize) -> Vec<Stmt> {
        body.iter().for_each(|stmt| stmt.walk(&mut |stmt| own.extend(assigned_by(stmt))));
        own.iter().for_each(|&reg| _ = self.levels.insert(reg, Some(loops + 1)));
        let body = self.block(body, loops + 1);
        own.iter().for_each(|&reg| _ = self.levels.insert(reg, Some(loops)));
        body
    }

    fn statement(&mut self, stmt: Stmt, loops: usize) -> Option<Stmt> {
        Some(match stmt {
            Stmt::Let(reg, _) => {
                self.ready(reg);
                return None;
            }
            Stmt::Check(reg, site) => return self.check(reg, site),
            Stmt::Set { variable, value } => {
                Stmt::Set { value: self.ready(value), variable: self.number(variable) }
            }
            Stmt::Store { place, index, value } => {
                Stmt::Store { place, index: self.ready(index), value: self.ready(value) }
            }
            Stmt::Atomic { atomic, place, index, value, old } => {
                let atomic = if let Atomic::Replace(expected) = atomic {
                    Atomic::Replace(self.ready(expected))
                } else {
                    atomic
                };
                Stmt::Atomic {
                    atomic,
                    place,
                    index: self.ready(index),
                    value: self.ready(value),
                    old: self.number(old),
                }
            }
            Stmt::Fail { when, site } => {
                Stmt::Fail { when: self.ready(when), site: self.ready(site) }
            }
            Stmt::If { test, then, otherwise } => Stmt::If {
                test: self.ready(test),
                then: self.block(then, loops),
                otherwise: self.block(otherwise, loops),
            },
            Stmt::Block { label, repeats, body } => {
                let label = self.label(label);
                Stmt::Block {
                    label,
                    repeats,
                    body: if repeats {
                        self.repeated(body, Vec::new(), loops)
                    } else {
                        self.block(body, loops)
                    },
                }
            }
            Stmt::Exit(label) => Stmt::Exit(self.label(label)),
            Stmt::Each(each) => Stmt::Each(Box::new(self.each(*each, loops))),
            Stmt::Feed { fold, values } => Stmt::Feed {
                fold,
                values: values.into_iter().map(|value| self.ready(value)).collect(),
            },
        })
    }

    fn check(&mut self, reg: Reg, site: u32) -> Option<Stmt> {
        if self.blocks.iter().any(|block| block.checked.contains(&reg)) {
            return None;
        }
        let number = self.ready(reg);
        let block = self.blocks.last_mut().expect("it is open");
        block.checked.push(reg);
        match block.body.pop_if(|last| *last == Stmt::Let(number, None)) {
            Some(_) => Some(Stmt::Let(number, Some(site))),
            None => Some(Stmt::Check(number, site)),
        }
    }

    fn each(&mut self, each: Each, loops: usize) -> Each {
        let source = match each.source {
            Source::Range { start, count } => {
                Source::Range { start: self.ready(start), count: self.ready(count) }
            }
            Source::Square { x, y, radius } => {
                Source::Square { x: self.ready(x), y: self.ready(y), radius: self.ready(radius) }
            }
            Source::Near(Near { x, y, reach, limit, skip, shift, base, starts, members }) => {
                let [x, y, reach, limit, skip, shift, base] =
                    [x, y, reach, limit, skip, shift, base].map(|reg| self.ready(reg));
                Source::Near(Near { x, y, reach, limit, skip, shift, base, starts, members })
            }
        };
        let outer_work = self.ready(each.outer_work);
        let body = self.repeated(each.body, [&each.items[..], &[each.work]].concat(), loops);
        let mut numbers =
            |regs: &[Reg]| regs.iter().map(|&reg| self.number(reg)).collect::<Vec<_>>();
        let (items, work) = (numbers(&each.items), numbers(&[each.work])[0]);
        let folds = each
            .folds
            .iter()
            .map(|fold| Fold { gather: fold.gather, results: numbers(&fold.results) })
            .collect();
        Each {
            source,
            items,
            outer_work,
            work,
            site: each.site,
            folds,
            caught: each.caught.map(|caught| self.number(caught)),
            body,
        }
    }
}
