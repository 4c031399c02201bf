//! Running ticks that have rules of the scene's own, and meeting their halts.

use teem_ir::{Phase, global};
use teem_scene::Subjects;
use teem_scene::tables::Tick;
use teem_sim::backend::{Culprit, Halt, Look, Pass, Ran, first_globals, too_many_rows};
use teem_sim::state::Table;
use teem_sim::{Error, ErrorKind, Result};

use super::OnGpu;
use crate::rules::{Head, Step, Work, steps_of, steps_of_look};

/// The most ticks that are queued before the host looks for a halt.
const TICKS_AHEAD: usize = 256;

/// With the position of its tick.
type Fault = (usize, Halt);

impl OnGpu {
    fn status(&self) -> Result<(Head, Vec<u32>)> {
        let (head, globals) = self.buffers.rules.status(&self.device, self.tables.program())?;
        let why = "ends a loop after 65,535 passes, and these rules take more; run them on the CPU";
        if head.was_cut_short == 0 {
            Ok((head, globals))
        } else {
            Err(self.device.failed(format!("it {why}")))
        }
    }

    fn fault(&self, head: Head, steps: &[Step]) -> Result<Fault> {
        let Some(&Step::Dispatch { work: Work::Kernel(kernel), tick, .. }) =
            steps.get(head.halt as usize - 1)
        else {
            return Err(Error::new(ErrorKind::Gpu, "the GPU has left a halt that no kernel could"));
        };
        let culprit = match (self.tables.rules.subjects[kernel], head.fault().subject) {
            (Subjects::Other, _) => Culprit::World,
            (Subjects::Cells, cell) => Culprit::Cell(cell),
            (Subjects::Plots, plot) => Culprit::Plot(plot),
            (Subjects::Rows(body), row) => {
                let own = &self.buffers.bodies[body];
                let mut table = Table::new(&self.tables, own.body);
                own.download_rows(&self.device, row..row + 1, &mut table)?;
                Culprit::in_row(&table, 0)
            }
        };
        Ok((tick, Halt { site: head.fault().site, culprit }))
    }

    pub(super) fn run_with_rules(
        &mut self,
        passes: &[Pass],
        ticks: &[Tick],
        born: u32,
    ) -> Result<Ran> {
        let (rules, mut ran, mut last) = (self.tables.rules.clone(), Ran::default(), Vec::new());
        self.buffers
            .rules
            .release(&self.device, &first_globals(self.buffers.headcount(), born, passes));
        for ticks in ticks.chunks(TICKS_AHEAD) {
            let (mut globals, halt) =
                self.take_steps(passes, &steps_of(&rules.program, passes, ticks))?;
            if halt.is_some() {
                self.buffers.rules.release(&self.device, &[]);
                globals = self.take_steps(&[], &steps_of(&rules.program, &[], &[]))?.0;
            }
            let [born, refused] =
                [global::BORN, global::REFUSED].map(|word| globals[word as usize]);
            ran = Ran {
                ticks: ran.ticks + halt.map_or(ticks.len(), |(tick, _)| tick),
                born,
                refused,
                halt: halt.map(|(_, halt)| halt),
                tallies: Vec::new(),
            };
            last = globals;
            if halt.is_some() {
                break;
            }
        }
        if !last.is_empty() {
            ran.tallies = rules.newly_tallied(&last, &mut self.tallied);
        }
        Ok(ran)
    }

    /// Gives the globals that they leave, and any fault.
    fn take_steps(&mut self, passes: &[Pass], steps: &[Step]) -> Result<(Vec<u32>, Option<Fault>)> {
        let mut next = 0;

        loop {
            next = self.runner().queue_steps(steps, next);
            if let Some(Step::BuiltIn(own, tick)) = steps.get(next) {
                self.prepare(&passes[own.clone()], 1);
                self.submit_ticks(&passes[own.clone()], &[*tick]);
                next += 1;
                continue;
            }
            let (head, globals) = self.status()?;
            for &(body, _) in &self.tables.program().bodies {
                self.buffers.bodies[body].count = globals[global::ROWS as usize + body] as usize;
            }
            next = match (steps.get((head.halt as usize).wrapping_sub(1)), steps.get(next)) {
                (Some(Step::Dispatch { job, .. }), _) if head.needs_room != 0 => {
                    self.make_room(job.size as usize, globals[job.word as usize] as usize)?;
                    head.halt as usize
                }
                _ if head.halt != 0 => {
                    return self.fault(head, steps).map(|fault| (globals, Some(fault)));
                }
                (_, Some(&Step::Repeat { word, from })) if globals[word as usize] != 0 => from,
                (_, Some(_)) => next + 1,
                (_, None) => return Ok((globals, None)),
            };
        }
    }

    fn make_room(&mut self, body: usize, more: usize) -> Result<()> {
        let mut needed = self.buffers.headcount().0.map(|rows| rows as usize);
        too_many_rows(body, needed[body] + more)?;
        // Every halt wastes the rest of the queue, so it takes more than a brush would.
        needed[body] = (needed[body] + more) * 5 / 4;
        self.groups.clear();
        self.buffers.make_room(&self.device, &self.tables, needed)?;
        self.buffers.rules.release(&self.device, &[]);
        Ok(())
    }

    /// It leaves the colours on the GPU.
    pub(super) fn look_in_place(&self, phase: Phase, tick: Tick) -> Result<Look> {
        let steps = steps_of_look(self.tables.program(), phase, tick);
        self.buffers.rules.release(&self.device, &first_globals(self.buffers.headcount(), 0, &[]));
        self.runner().queue_steps(&steps, 0);
        let (head, globals) = self.status()?;
        let halt =
            (head.halt != 0).then(|| self.fault(head, &steps)).transpose()?.map(|(_, halt)| halt);
        Ok(Look { halt, globals, colours: Vec::new() })
    }

    pub(super) fn look_by_rules(&self, phase: Phase, tick: Tick) -> Result<Look> {
        let look = self.look_in_place(phase, tick)?;
        let planes = self.tables.rules.colour_planes().filter(|_| phase == Phase::Colours);
        let colours = planes.map(|plane| {
            self.buffers.rules.read_plane(&self.device, self.tables.program(), plane, |body| {
                self.buffers.bodies[body].count
            })
        });
        Ok(Look { colours: colours.collect::<Result<_>>()?, ..look })
    }
}
