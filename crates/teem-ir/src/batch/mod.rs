//! The CPU engine: each instruction runs over a batch of subjects, and threads share the batches.
//!
//! A register is a column with a lane for each subject, and a branch splits the set of lanes that are
//! in play. A loop over a group has lanes of its own, one for each pair of a subject and a member, so
//! it stays dense however much the groups differ in size.

mod columns;
mod folds;
mod loops;
mod neighbourhoods;
mod registers;
mod selection;
mod stencils;
mod transfers;
mod travel;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::geometry::Members;
use crate::{Column, Fault, Inputs, Kernel, Place, Space, scalar};
use columns::{Columns, LANES};
use folds::Parents;
use neighbourhoods::{Reading, Roll};
pub use registers::Compiled;
use registers::Instruction;
use selection::Selection;
use stencils::Blur;

/// Subjects in one thread's share of the work, in a kernel with loops and in one without. Fewer are
/// done before another thread could wake.
const SHARES: [usize; 2] = [4 * LANES, 32 * LANES];

/// Memory that one run leaves for the next.
#[derive(Default)]
pub struct Workspace {
    columns: Columns,
    /// For the loops that are not under way.
    members: Vec<Members>,
    sums: Vec<i64>,
    blur: Blur,
}

/// The lanes of a kernel's subjects, or of a loop's members.
struct Frame<'a> {
    lanes: usize,
    /// Outside any loop, the subject of the first lane.
    first: Option<usize>,
    /// The blocks that are open, each with the lanes that have left it.
    exits: Vec<(u32, Selection)>,
    /// Lanes and sites.
    faults: Vec<(u8, u32)>,
    parents: Option<&'a Parents<'a>>,
}

struct Machine<'a> {
    inputs: Inputs<'a>,
    places: &'a [(Column<'a>, Place)],
    is_alone: bool,
    rolls: &'a [(&'a Reading, Roll)],
    blur: &'a mut Blur,
    columns: &'a mut Columns,
    members: &'a mut Vec<Members>,
    sums: &'a mut Vec<i64>,
}

/// Runs every subject that comes before the first fault, and perhaps others.
pub fn run(
    kernel: &Kernel,
    compiled: &Compiled,
    inputs: Inputs<'_>,
    workspace: &mut Workspace,
) -> Option<Fault> {
    let (uniforms, share) =
        (scalar::Machine::new(kernel, inputs), SHARES[usize::from(!compiled.has_loops)]);
    let rolls: Vec<_> =
        compiled.readings.iter().map(|reading| (reading, reading.roll(&inputs))).collect();
    let places: Vec<_> =
        compiled.places.iter().map(|&place| (inputs.column(place), place)).collect();
    let prepare = |workspace: &mut Workspace| {
        workspace.columns.grow_to(compiled.slots);
        workspace.blur.of = None;

        let lanes = if compiled.has_loops { LANES } else { inputs.subjects.min(LANES) };
        compiled
            .uniforms
            .iter()
            .for_each(|&(slot, reg)| workspace.columns.fill(slot, lanes, uniforms.get(reg)));
    };
    let run_all = |Workspace { columns, members, sums, blur }: &mut Workspace,
                   first: usize,
                   end: usize,
                   is_alone: bool| {
        let mut machine = Machine {
            inputs,
            places: &places,
            is_alone,
            rolls: &rolls,
            blur,
            columns,
            members,
            sums,
        };
        (first..end)
            .step_by(LANES)
            .find_map(|first| machine.batch(compiled, first, LANES.min(end - first)))
    };
    if inputs.subjects < 2 * share || rayon::current_num_threads() == 1 {
        prepare(workspace);
        return run_all(workspace, 0, inputs.subjects, true);
    }
    let (next, first_fault) = (AtomicUsize::new(0), AtomicUsize::new(inputs.subjects));
    let threads = rayon::current_num_threads().min(inputs.subjects / share);
    let faults = (0..threads).into_par_iter().filter_map(|_| {
        let mut workspace = Workspace::default();
        prepare(&mut workspace);
        let shares = std::iter::repeat_with(|| next.fetch_add(share, Relaxed));
        let mut shares = shares.take_while(|&first| first < first_fault.load(Relaxed));
        let fault = shares.find_map(|first| {
            run_all(&mut workspace, first, inputs.subjects.min(first + share), false)
        })?;
        first_fault.fetch_min(fault.subject, Relaxed);
        Some(fault)
    });
    faults.min()
}

impl Instruction {
    fn can_end_lanes(&self) -> bool {
        !matches!(
            self,
            Self::Apply { site: None, .. }
                | Self::Select { .. }
                | Self::Load { .. }
                | Self::Set { .. }
                | Self::Store { .. }
        )
    }
}

impl Frame<'_> {
    /// Takes those lanes out of play that have a fault.
    #[cold]
    fn fail(&mut self, live: &mut Selection, site_of: impl Fn(usize) -> Option<u32>) {
        let faults = live.lanes().filter_map(|lane| Some((lane as u8, site_of(lane)?)));
        self.faults.extend(faults);
        live.remove(|lane| site_of(lane).is_some());
    }
}

impl Machine<'_> {
    fn batch(&mut self, compiled: &Compiled, first: usize, lanes: usize) -> Option<Fault> {
        let subjects = self.columns.of_mut(compiled.subject)[..lanes].iter_mut();
        subjects.enumerate().for_each(|(lane, subject)| *subject = first.wrapping_add(lane) as i32);
        let mut frame = Frame {
            lanes,
            first: Some(first),
            exits: Vec::new(),
            faults: Vec::new(),
            parents: None,
        };
        self.block(&compiled.body, &mut frame, &mut Selection::all(lanes));
        frame
            .faults
            .into_iter()
            .map(|(lane, site)| Fault { subject: first + usize::from(lane), site })
            .min()
    }

    /// Leaves in `live` the lanes that reach its end.
    fn block(&mut self, body: &[Instruction], frame: &mut Frame<'_>, live: &mut Selection) {
        if body.is_empty() || live.is_empty() {
            return;
        }
        for instruction in body {
            self.instruction(instruction, frame, live);
            if instruction.can_end_lanes() && live.is_empty() {
                return;
            }
        }
    }

    fn instruction(
        &mut self,
        instruction: &Instruction,
        frame: &mut Frame<'_>,
        live: &mut Selection,
    ) {
        let (lanes, columns) = (frame.lanes, &mut *self.columns);
        match *instruction {
            Instruction::Apply { op, to, operands: [a, b], site } => {
                if columns.apply((op, site.is_some()), to, [a, b], live, lanes)
                    && let Some(site) = site
                {
                    let is_wrong = |lane: usize| {
                        crate::arithmetic::apply(
                            op,
                            a.kind,
                            columns.get(a, lane),
                            columns.get(b, lane),
                        )
                        .1
                    };
                    frame.fail(live, |lane| is_wrong(lane).then_some(site));
                }
            }
            Instruction::Select { to, operands } => columns.select(to, operands, lanes),
            Instruction::Load { place, to, index, is_own } => columns.load(
                self.places[place],
                [to, index],
                live,
                lanes,
                frame.first.filter(|_| is_own),
            ),
            Instruction::Travel { is_look, to: slot, way } => {
                let cells = self.inputs.memory.column(Space::Cells, 0);
                columns.travel((self.inputs.shape, cells), is_look, (slot, way), live, lanes)
            }
            Instruction::Set { to, value } => columns.copy(to, value, live),
            Instruction::Store { place, index, value, is_own } => {
                let run = frame.first.filter(|_| is_own && live.has_all(lanes));
                columns.store(
                    self.places[place],
                    [index, value],
                    live,
                    run.map(|first| first..first + lanes),
                )
            }
            Instruction::Atomic { atomic, place, old, operands } => {
                columns.update((self.places[place].0, atomic), old, operands, live, self.is_alone)
            }
            Instruction::Fail { when, site } => {
                if live.any(columns.of(when)) {
                    frame.fail(live, |lane| {
                        (columns.get(when, lane) != 0).then(|| columns.get(site, lane) as u32)
                    });
                }
            }
            Instruction::If { test, ref then, ref otherwise } => {
                let mut taken = live.split_by(columns.of(test));
                self.block(then, frame, &mut taken);
                self.block(otherwise, frame, live);
                live.join(&taken);
            }
            Instruction::Block { label, repeats, ref body } => {
                frame.exits.push((label, Selection::all(0)));
                self.block(body, frame, live);
                while repeats && !live.is_empty() {
                    self.block(body, frame, live);
                }
                frame.exits.pop().iter().for_each(|(_, left)| live.join(left));
            }
            Instruction::Exit(label) => {
                let (_, left) =
                    frame.exits.iter_mut().rfind(|(own, _)| *own == label).expect("it is open");
                left.join(&std::mem::take(live));
            }
            Instruction::Each(ref each) => self.each(each, frame, live),
            Instruction::Feed { gather, ref results, ref values } => {
                frame.parents.expect("it is in a loop").feed(
                    columns,
                    gather,
                    [results, values],
                    live,
                    self.sums,
                );
            }
        }
    }
}
