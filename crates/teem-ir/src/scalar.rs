//! The oracle: a kernel's statements, one subject at a time, with no tricks.

use crate::arithmetic::apply;
use crate::geometry::{Members, planes_of, travel};
use crate::{Atomic, Def, Each, Fault, Fold, Gather, Inputs, Kernel, Reg, Space, Stmt};

/// Why a block ended early.
enum Jump {
    Exit(u32),
    Fault(u32),
}

pub(crate) struct Machine<'a> {
    kernel: &'a Kernel,
    inputs: Inputs<'a>,
    values: Vec<i64>,
}

/// Runs the subjects in order, up to the first fault.
pub fn run(kernel: &Kernel, inputs: Inputs<'_>) -> Option<Fault> {
    let mut machine = Machine::new(kernel, inputs);
    (0..inputs.subjects).find_map(|subject| {
        machine.set(Kernel::SUBJECT, subject as i64);
        match machine.block(&kernel.body, &[]) {
            Err(Jump::Fault(site)) => Some(Fault { subject, site }),
            _ => None,
        }
    })
}

/// Adds to a sum of 96 bits, in the two parts of [`Gather::Total`].
#[inline(always)]
pub(crate) fn total(sum: [i64; 2], more: [i64; 2]) -> [i64; 2] {
    let (low, carry) = (sum[0] as u64).overflowing_add(more[0] as u64);
    [low as i64, sum[1].wrapping_add(more[1]).wrapping_add(carry.into())]
}

impl<'a> Machine<'a> {
    /// With the uniform nodes worked out.
    pub fn new(kernel: &'a Kernel, inputs: Inputs<'a>) -> Self {
        let mut machine = Self { kernel, inputs, values: vec![0; kernel.nodes.len()] };
        kernel.uniforms.iter().for_each(|&reg| machine.set(reg, machine.evaluate(reg).0));
        machine
    }

    pub fn get(&self, reg: Reg) -> i64 {
        self.values[reg.0 as usize]
    }

    fn set(&mut self, reg: Reg, value: i64) {
        self.values[reg.0 as usize] = value;
    }

    /// A node's value, and whether that is not the true one.
    fn evaluate(&self, reg: Reg) -> (i64, bool) {
        let value = match self.kernel.node(reg).def {
            Def::Apply(op, a, b) => {
                return apply(op, self.kernel.node(a).kind, self.get(a), self.get(b));
            }
            Def::Constant(value) => value,
            Def::Tick => (self.inputs.tick as i32).into(),
            Def::Key => (self.inputs.key as i32).into(),
            Def::Select(test, a, b) => self.get(if self.get(test) != 0 { a } else { b }),
            Def::Load(place, index) => self.inputs.column(place).load(place, self.get(index)),
            Def::Travel { way, is_look } => {
                let cells = self.inputs.memory.column(Space::Cells, 0);
                travel(self.inputs.shape, cells, way.map(|part| self.get(part)), is_look)
            }
            Def::Variable => self.get(reg),
        };
        (value, false)
    }

    fn block(&mut self, body: &[Stmt], folds: &[Fold]) -> Result<(), Jump> {
        body.iter().try_for_each(|stmt| self.statement(stmt, folds))
    }

    fn statement(&mut self, stmt: &Stmt, folds: &[Fold]) -> Result<(), Jump> {
        match *stmt {
            Stmt::Let(reg, site) => {
                let (value, is_wrong) = self.evaluate(reg);
                self.set(reg, value);
                site.filter(|_| is_wrong).map_or(Ok(()), |site| Err(Jump::Fault(site)))?;
            }
            Stmt::Check(reg, site) if self.evaluate(reg).1 => return Err(Jump::Fault(site)),
            Stmt::Fail { when, site } if self.get(when) != 0 => {
                return Err(Jump::Fault(self.get(site) as u32));
            }
            Stmt::Check(..) | Stmt::Fail { .. } => {}
            Stmt::Set { variable, value } => self.set(variable, self.get(value)),
            Stmt::Store { place, index, value } => {
                self.inputs.column(place).store(place, self.get(index), self.get(value))
            }
            Stmt::Atomic { atomic, place, index, value, old } => {
                let expected =
                    if let Atomic::Replace(expected) = atomic { expected } else { value };
                let operands = [index, value, expected].map(|reg| self.get(reg));
                self.set(old, self.inputs.column(place).update(atomic, operands, true));
            }
            Stmt::If { test, ref then, ref otherwise } => {
                self.block(if self.get(test) != 0 { then } else { otherwise }, folds)?
            }
            Stmt::Block { label, repeats, ref body } => loop {
                match self.block(body, folds) {
                    Ok(()) if repeats => {}
                    Err(Jump::Exit(exit)) if exit == label => break,
                    outcome => return outcome,
                }
            },
            Stmt::Exit(label) => return Err(Jump::Exit(label)),
            Stmt::Each(ref each) => self.each(each)?,
            Stmt::Feed { fold, ref values } => self.feed(&folds[fold], values),
        }
        Ok(())
    }

    fn each(&mut self, each: &Each) -> Result<(), Jump> {
        let (mut operands, mut members) = ([0; 7], Members::default());
        operands
            .iter_mut()
            .zip(each.source.operands())
            .for_each(|(value, reg)| *value = self.get(reg));
        let planes = planes_of(each, &self.inputs);
        let work =
            members.add(each, &operands, self.get(each.outer_work), self.inputs.shape, planes);
        self.set(each.work, work.ok_or(Jump::Fault(each.site.unwrap_or_default()))?);
        each.folds
            .iter()
            .flat_map(Fold::starts)
            .for_each(|(result, start)| self.set(result, start));
        let faults = (0..members.count).filter_map(|nth| {
            each.items
                .iter()
                .zip(&members.items)
                .for_each(|(&item, all)| self.set(item, all[nth].into()));
            if let Err(Jump::Fault(site)) = self.block(&each.body, &each.folds) {
                Some(site)
            } else {
                None
            }
        });
        match (faults.min(), each.caught) {
            (fault, Some(caught)) => self.set(caught, fault.unwrap_or(0).into()),
            (Some(site), None) => return Err(Jump::Fault(site)),
            (None, None) => {}
        }
        Ok(())
    }

    fn feed(&mut self, Fold { gather, results }: &Fold, values: &[Reg]) {
        let pair = |regs: &[Reg]| {
            [
                self.get(regs[0]),
                regs.get(1).map_or(self.get(regs[0]) >> 63, |&second| self.get(second)),
            ]
        };
        match gather {
            Gather::Sum => {
                self.set(results[0], self.get(results[0]).wrapping_add(self.get(values[0])))
            }
            Gather::Total => {
                let sum = total(pair(results), pair(values));
                results.iter().zip(sum).for_each(|(&result, part)| self.set(result, part));
            }
            Gather::Least if pair(values) < pair(results) => {
                results
                    .iter()
                    .zip(values)
                    .for_each(|(&result, &value)| self.set(result, self.get(value)));
            }
            Gather::Least => {}
        }
    }
}
