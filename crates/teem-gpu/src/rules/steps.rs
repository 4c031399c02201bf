//! Ticks as one flat list of steps, and queueing those.

use std::ops::Range;

use teem_ir::{Extent, Phase, Program, Stage};
use teem_scene::tables::Tick;
use teem_sim::backend::Pass;
use wgpu::{BufferBinding, BufferSize};

use super::buffers::{Job, RuleBuffers, SCANNERS};
use super::memory::Binding;
use super::shader::{GROUP_SIZE, SHARE, Shader};
use crate::schedule::{Bound, Dispatch, Runner, folded};

/// Where only rules run, the dead are cleared away after so many ticks. That costs more than passing
/// over them for a while.
const COMPACT_EVERY: usize = 3;
/// With so few in a submission the GPU starts while the host still records.
const DISPATCHES: usize = 64;

/// What a dispatch runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    Kernel(usize),
    /// An entry point of `stages.wgsl`.
    Stage(&'static str),
}

#[derive(Clone, Debug)]
pub enum Step {
    /// `tick` is a position among the ticks.
    Dispatch { work: Work, job: Job, tick: usize },
    /// These of the passes, which are built in.
    BuiltIn(Range<usize>, Tick),
    /// The host waits, and learns how many rows there are.
    Wait,
    /// It also goes back to that step, unless the global is 0.
    Repeat { word: u32, from: usize },
}

struct Steps<'a> {
    program: &'a Program,
    all: Vec<Step>,
    tick: usize,
}

/// For no ticks, only the dead are cleared away.
pub fn steps_of(program: &Program, passes: &[Pass], ticks: &[Tick]) -> Vec<Step> {
    let (mut steps, is_built_in) =
        (Steps { program, all: Vec::new(), tick: 0 }, |pass: &Pass| pass.phase().is_none());
    // Built-in passes are told their rows by the host, and know nothing of halts.
    let must_wait = passes.iter().any(is_built_in)
        && (program.bearing | program.dying != 0 || program.can_stop);
    let mut has_entered = false;
    for (nth, &tick) in ticks.iter().enumerate() {
        if !std::mem::replace(&mut has_entered, true) {
            steps.add(program.stages(Phase::Enter), tick);
        }
        let mut first = 0;
        steps.tick = nth;
        for alike in passes.chunk_by(|a, b| is_built_in(a) && is_built_in(b)) {
            match alike[0].phase() {
                Some(phase) => steps.add(program.stages(phase), tick),
                None => steps.all.push(Step::BuiltIn(first..first + alike.len(), tick)),
            }
            first += alike.len();
        }
        let is_due = if must_wait {
            tick.number.is_multiple_of(program.turnover_every)
        } else {
            (nth + 1) % COMPACT_EVERY == 0
        };
        if nth + 1 < ticks.len() && is_due {
            steps.add(program.stages(Phase::Compact), tick);
            steps.all.extend(must_wait.then_some(Step::Wait));
            has_entered = program.dying == 0;
        }
    }
    steps.add(program.stages(Phase::Compact), Tick::default());
    steps.all
}

/// The steps of a phase that changes nothing.
pub fn steps_of_look(program: &Program, phase: Phase, tick: Tick) -> Vec<Step> {
    let mut steps = Steps { program, all: Vec::new(), tick: 0 };
    [Phase::Enter, phase].into_iter().for_each(|phase| steps.add(program.stages(phase), tick));
    steps.all
}

impl Steps<'_> {
    fn add(&mut self, stages: &[Stage], tick: Tick) {
        let (program, base) = (
            self.program,
            Job { key: tick.key, tick: tick.number, ..RuleBuffers::job(self.program) },
        );
        let over = |plane: usize| {
            let (size, per) = match program.planes[plane].extent {
                Extent::Fixed(size) => (size, 0),
                Extent::Rows { body, per } => (body as u32, per),
            };
            Job { goal: plane as u32, size, per, width: program.planes[plane].width, ..base }
        };
        for stage in stages {
            let mut dispatch =
                |work, job| self.all.push(Step::Dispatch { work, job, tick: self.tick });
            match *stage {
                Stage::Run(kernel) => dispatch(Work::Kernel(kernel), base),
                Stage::Clear(plane) => dispatch(Work::Stage("clear"), over(plane)),
                Stage::Scan { from, to, total } => {
                    ["scan_totals", "scan"].into_iter().for_each(|name| {
                        dispatch(
                            Work::Stage(name),
                            Job { source: from as u32, word: total, ..over(to) },
                        )
                    });
                }
                Stage::Reserve { body, more } => {
                    dispatch(Work::Stage("reserve"), Job { size: body as u32, word: more, ..base })
                }
                Stage::Every(ticks, ref stages) if tick.number.is_multiple_of(ticks) => {
                    self.add(stages, tick)
                }
                Stage::Every(..) => {}
                Stage::Next(ref stages) => self.add(stages, tick.next()),
                Stage::Repeat(word, ref stages) => {
                    let from = self.all.len();
                    self.add(stages, tick);
                    self.all.push(Step::Repeat { word, from });
                }
            }
        }
    }
}

impl Runner<'_> {
    /// Enough for as many rows as there may be by then.
    fn workgroups_for(&self, work: Work, job: &Job) -> [u32; 3] {
        let (program, bodies) = (self.tables.program(), &self.buffers.bodies);
        let rows = |body: usize| {
            if program.bearing >> body & 1 != 0 { bodies[body].room } else { bodies[body].count }
        };
        let tiles = || {
            (program.planes[job.goal as usize].extent.size(rows) as u32 * job.width)
                .div_ceil(GROUP_SIZE * SHARE)
        };
        match work {
            Work::Kernel(kernel) => {
                folded((program.kernels[kernel].extent.size(rows) as u32).div_ceil(GROUP_SIZE))
            }
            Work::Stage("clear") => folded(tiles()),
            Work::Stage("reserve") => [1; 3],
            Work::Stage(_) => [tiles().clamp(1, SCANNERS), 1, 1],
        }
    }

    fn bind_rule(&self, work: Work) -> Bound {
        let shader = match work {
            Work::Kernel(kernel) => {
                Shader::of_kernel(self.tables, &self.tables.program().kernels[kernel], self.device)
            }
            Work::Stage(name) => Shader::of_stage(name),
        };
        let (buffers, rules) = (self.buffers, &self.buffers.rules);
        let stored = shader.buffers.keys().map(|&binding| {
            let buffer = match binding {
                Binding::Globals => &rules.globals,
                Binding::Planes => &rules.planes,
                Binding::Cells => buffers.cells(),
                Binding::Levels => buffers.levels(),
                Binding::Rows { body, part } => &buffers.bodies[body].parts[part],
            };
            wgpu::BindGroupEntry { binding: binding.number(), resource: buffer.as_entire_binding() }
        });
        let job = BufferBinding {
            buffer: &rules.jobs,
            offset: 0,
            size: BufferSize::new(size_of::<Job>() as u64),
        };
        let entries: Vec<_> = stored
            .chain([wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::Buffer(job),
            }])
            .collect();
        let name = match work {
            Work::Kernel(kernel) => format!("rules_{kernel}").into(),
            Work::Stage(name) => name.into(),
        };
        Bound::new(self.device, name, self.device.compiled_rule(&shader), &entries)
    }

    /// Queues the dispatches from a step on, and gives the first step that is none. A stamp is 1 + a position.
    pub fn queue_steps(&self, steps: &[Step], first: usize) -> usize {
        let dispatches =
            steps[first..].iter().zip(first as u32 + 1..).map_while(|(step, stamp)| match *step {
                Step::Dispatch { work, job, .. } => Some((work, Job { stamp, ..job })),
                _ => None,
            });
        let (dispatches, mut groups): (Vec<_>, _) =
            (dispatches.collect(), self.buffers.rule_groups.borrow_mut());
        for dispatches in dispatches.chunks(DISPATCHES) {
            self.write_jobs(&self.buffers.rules.jobs, dispatches.iter().map(|&(_, job)| job));
            let sized =
                dispatches.iter().map(|(work, job)| (*work, self.workgroups_for(*work, job)));
            let all = sized.enumerate().filter(|(_, (_, size))| !size.contains(&0)).map(
                |(job, (work, size))| {
                    let bound = groups
                        .entry((work, self.buffers.sides))
                        .or_insert_with(|| self.bind_rule(work));
                    Dispatch { bound: bound.clone(), job, size }
                },
            );
            self.submit(&all.collect::<Vec<_>>());
        }
        first + dispatches.len()
    }
}
