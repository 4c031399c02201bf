//! Dropping the statements that nothing depends on.

use teem_ir::{Atomic, Fold, Gather, Node, Reg, Stmt};

use super::{has, needs};

struct Pruner<'a> {
    nodes: &'a [Node],
    is_needed: Vec<bool>,
    has_grown: bool,
}

pub fn pruned(nodes: &[Node], body: Vec<Stmt>, keeps_checks: bool) -> Vec<Stmt> {
    let mut pruner = Pruner { nodes, is_needed: vec![false; nodes.len()], has_grown: true };
    while std::mem::take(&mut pruner.has_grown) {
        pruner.mark(&body, &[], keeps_checks);
    }
    pruner.sweep(body, &[], keeps_checks)
}

impl Pruner<'_> {
    fn is_needed(&self, reg: Reg) -> bool {
        self.is_needed[reg.0 as usize]
    }

    fn need(&mut self, mut regs: Vec<Reg>) {
        while let Some(reg) = regs.pop() {
            if !std::mem::replace(&mut self.is_needed[reg.0 as usize], true) {
                self.has_grown = true;
                regs.extend(self.nodes[reg.0 as usize].def.operands());
            }
        }
    }

    fn is_read(&self, fold: &Fold) -> bool {
        fold.results.iter().any(|&result| self.is_needed(result))
    }

    /// Those of a fold's values, or of its results, that it cannot do without.
    fn used(&self, fold: &Fold, regs: &[Reg]) -> Vec<Reg> {
        let is_used = |nth: usize| {
            fold.gather != Gather::Least || nth < 2 || self.is_needed(fold.results[nth])
        };
        regs.iter().enumerate().filter(|(nth, _)| is_used(*nth)).map(|(_, &reg)| reg).collect()
    }

    /// Whether a statement matters apart from those within it.
    fn matters(&self, stmt: &Stmt, folds: &[Fold], keeps_checks: bool) -> bool {
        match *stmt {
            Stmt::Set { variable, .. }
            | Stmt::Atomic { atomic: Atomic::Read, old: variable, .. } => self.is_needed(variable),
            Stmt::Let(reg, _) => self.is_needed(reg),
            Stmt::Check(reg, _) => keeps_checks || self.is_needed(reg),
            Stmt::Feed { fold, .. } => self.is_read(&folds[fold]),
            Stmt::If { .. } | Stmt::Block { .. } => false,
            Stmt::Each(ref each) => keeps_checks && each.site.is_some(),
            Stmt::Store { .. } | Stmt::Atomic { .. } | Stmt::Fail { .. } | Stmt::Exit(_) => true,
        }
    }

    /// Tells whether anything in the block matters.
    fn mark(&mut self, body: &[Stmt], folds: &[Fold], keeps_checks: bool) -> bool {
        body.iter().rev().fold(false, |any, stmt| {
            let inner = match stmt {
                Stmt::Each(each) => self.mark(&each.body, &each.folds, true),
                _ => {
                    stmt.blocks().map(|block| self.mark(block, folds, keeps_checks)).contains(&true)
                }
            };
            let matters = inner || self.matters(stmt, folds, keeps_checks);
            match stmt {
                Stmt::Feed { fold, values } if matters => {
                    self.need(self.used(&folds[*fold], values))
                }
                _ if matters => self.need(needs(stmt, self.nodes)),
                _ => {}
            }
            any || matters
        })
    }

    fn sweep(&self, body: Vec<Stmt>, folds: &[Fold], keeps_checks: bool) -> Vec<Stmt> {
        let mut kept = Vec::new();
        for stmt in body {
            let matters = self.matters(&stmt, folds, keeps_checks);
            match stmt {
                Stmt::If { test, then, otherwise } => {
                    let [then, otherwise] =
                        [then, otherwise].map(|block| self.sweep(block, folds, keeps_checks));
                    kept.extend((then.len() + otherwise.len() != 0).then_some(Stmt::If {
                        test,
                        then,
                        otherwise,
                    }));
                }
                Stmt::Block { label, repeats, body } => {
                    let mut body = self.sweep(body, folds, keeps_checks);
                    if !repeats {
                        drop_last_exits(&mut body, label);
                    }
                    match repeats || has(&body, |stmt| *stmt == Stmt::Exit(label)) {
                        true => kept.push(Stmt::Block { label, repeats, body }),
                        false => kept.append(&mut body),
                    }
                }
                Stmt::Each(mut each) => {
                    each.body = self.sweep(std::mem::take(&mut each.body), &each.folds, true);
                    let read = each.folds.iter().filter(|fold| self.is_read(fold));
                    each.folds = read
                        .map(|fold| Fold {
                            gather: fold.gather,
                            results: self.used(fold, &fold.results),
                        })
                        .collect();
                    kept.extend((matters || !each.body.is_empty()).then_some(Stmt::Each(each)));
                }
                Stmt::Feed { fold, values } if matters => {
                    let position = folds[..fold].iter().filter(|fold| self.is_read(fold)).count();
                    kept.push(Stmt::Feed {
                        fold: position,
                        values: self.used(&folds[fold], &values),
                    });
                }
                stmt => kept.extend(matters.then_some(stmt)),
            }
        }
        kept
    }
}

/// Those after which the block ends anyway.
fn drop_last_exits(body: &mut Vec<Stmt>, label: u32) {
    match body.last_mut() {
        Some(Stmt::Exit(own)) if *own == label => _ = body.pop(),
        Some(Stmt::If { then, otherwise, .. }) => {
            drop_last_exits(then, label);
            drop_last_exits(otherwise, label);
        }
        _ => {}
    }
}
