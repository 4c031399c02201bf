//! Running the stages of a scene's rules on a state in host memory.

use teem_ir::batch::{self, Compiled, Workspace};
use teem_ir::{Inputs, Kernel, Phase, Program, Stage, global, scalar};
use teem_scene::memory::check_host;
use teem_scene::tables::{Tables, Tick};
use teem_scene::{Error, Result, Subjects};

use super::memory::{Access, HostMemory};
use super::{Culprit, Halt, Look, Ran, first_globals, too_many_rows};
use crate::backend::{Pass, host_bytes};
use crate::state::State;

/// The globals and the scratch planes of one world.
pub struct Machine {
    /// Without these it runs a subject at a time.
    batched: Option<Vec<Compiled>>,
    workspace: Workspace,
    globals: Vec<u32>,
    /// Those of the cell variables stay empty, since the state has them.
    planes: Vec<Vec<u32>>,
    /// Whether the planes that tell the living are up to date.
    has_entered: bool,
    /// By kernel, whether it may change matter or fields; and whether such a one has run.
    edits: Vec<bool>,
    pub has_edited: bool,
    /// The sums of the tallies, as last told.
    tallied: Vec<i64>,
}

impl Machine {
    pub fn new(program: &Program, is_batched: bool) -> Self {
        let mut globals = program.globals.clone();
        globals.resize(globals.len().max(global::FIRST_FREE as usize), 0);
        Self {
            batched: is_batched.then(|| program.kernels.iter().map(Compiled::new).collect()),
            workspace: Workspace::default(),
            globals,
            planes: vec![Vec::new(); program.planes.len()],
            has_entered: false,
            edits: program.kernels.iter().map(Kernel::edits_grids).collect(),
            has_edited: false,
            tallied: Vec::new(),
        }
    }

    /// Learns that creatures have come or gone.
    pub fn forget_rows(&mut self) {
        self.has_entered = false;
    }

    pub fn begin(&mut self, state: &State, born: u32, passes: &[Pass]) {
        let first = first_globals(state.creatures.headcount(), born, passes);
        self.globals[..first.len()].copy_from_slice(&first);
    }

    pub fn ran(&mut self, tables: &Tables, ticks: usize, halt: Option<Halt>) -> Ran {
        Ran {
            ticks,
            born: self.globals[global::BORN as usize],
            refused: self.globals[global::REFUSED as usize],
            tallies: tables.rules.newly_tallied(&self.globals, &mut self.tallied),
            halt,
        }
    }

    /// Runs a phase, and then clears the dead away.
    pub fn run(
        &mut self,
        tables: &Tables,
        state: &mut State,
        phase: Phase,
        tick: Tick,
    ) -> Result<Option<Halt>> {
        let halt = self.phase(tables, &mut Access::Change(state), phase, tick);
        for &(body, alive) in &tables.program().bodies {
            let (rows, table, marks) =
                (self.rows(body), &mut state.creatures.0[body], &mut self.planes[alive]);
            marks.truncate(rows);
            table.resize(rows);
            if tables.program().dying >> body & 1 != 0 {
                table.retain(marks);
                let mut kept = 0;
                for row in 0..rows {
                    marks[kept] = marks[row];
                    kept += usize::from(marks[row] != 0);
                }
                marks.truncate(kept);
                self.globals[global::ROWS as usize + body] = table.len() as u32;
            }
        }
        halt
    }

    pub fn look(
        &mut self,
        tables: &Tables,
        state: &State,
        phase: Phase,
        tick: Tick,
    ) -> Result<Look> {
        self.begin(state, 0, &[]);
        let halt = self.phase(tables, &mut Access::Look(state), phase, tick)?;
        let planes = tables.rules.colour_planes().filter(|_| phase == Phase::Colours);
        let colours = planes
            .map(|plane| self.planes[plane][..self.words(tables.program(), plane)].to_vec())
            .collect();
        Ok(Look { halt, globals: self.globals.clone(), colours })
    }

    fn rows(&self, body: usize) -> usize {
        self.globals[global::ROWS as usize + body] as usize
    }

    /// Those of a plane that are in use.
    fn words(&self, program: &Program, plane: usize) -> usize {
        program.planes[plane].extent.size(|body| self.rows(body))
            * program.planes[plane].width as usize
    }

    /// Gives each scratch plane room for all the rows that the tables have room for.
    fn fit_planes(&mut self, program: &Program, state: &State) {
        for (words, plane) in
            self.planes.iter_mut().zip(&program.planes).skip(program.cell_variables)
        {
            match plane.extent.size(|body| state.creatures.0[body].len()) * plane.width as usize {
                // Zeroed memory that is never touched costs nothing.
                needed if words.is_empty() => *words = vec![0; needed],
                needed => words.resize(needed.max(words.len()), 0),
            }
        }
    }

    fn phase(
        &mut self,
        tables: &Tables,
        access: &mut Access<'_>,
        phase: Phase,
        tick: Tick,
    ) -> Result<Option<Halt>> {
        self.fit_planes(tables.program(), access.state());
        if !std::mem::replace(&mut self.has_entered, true) {
            self.stages(tables, access, tables.program().stages(Phase::Enter), tick)?;
        }
        self.stages(tables, access, tables.program().stages(phase), tick)
    }

    fn stages(
        &mut self,
        tables: &Tables,
        access: &mut Access<'_>,
        stages: &[Stage],
        tick: Tick,
    ) -> Result<Option<Halt>> {
        stages
            .iter()
            .find_map(|stage| self.stage(tables, access, stage, tick).transpose())
            .transpose()
    }

    fn stage(
        &mut self,
        tables: &Tables,
        access: &mut Access<'_>,
        stage: &Stage,
        tick: Tick,
    ) -> Result<Option<Halt>> {
        match *stage {
            Stage::Run(kernel) => return Ok(self.kernel(tables, access, kernel, tick)),
            Stage::Clear(plane) => {
                let words = self.words(tables.program(), plane);
                self.planes[plane][..words].fill(0);
            }
            Stage::Scan { from, to, total } => {
                let words = self.words(tables.program(), from);
                let [from, to] = self.planes.get_disjoint_mut([from, to]).expect("they are two");
                let sum = from[..words].iter().zip(to).fold(0_u64, |sum, (&own, before)| {
                    *before = sum as u32;
                    sum.wrapping_add(own.into())
                });
                self.globals[total as usize] = sum.min(i32::MAX as u64) as u32;
            }
            Stage::Reserve { body, more } => {
                let Access::Change(state) = access else { unreachable!("a look has no births") };
                let (rows, mut all) = (
                    self.rows(body) + self.globals[more as usize] as usize,
                    state.creatures.headcount(),
                );
                too_many_rows(body, rows)?;
                // Asking the system is slow, so it is done only as the table passes a power of two.
                if rows.next_power_of_two() > self.rows(body).next_power_of_two() {
                    all.0[body] = rows as u64;
                    check_host(host_bytes(tables, all))
                        .map_err(|why| Error::failure(why.to_string()))?;
                }
                state.creatures.0[body].resize(rows);
                self.fit_planes(tables.program(), state);
            }
            Stage::Every(ticks, ref stages) if tick.number.is_multiple_of(ticks) => {
                return self.stages(tables, access, stages, tick);
            }
            Stage::Every(..) => {}
            Stage::Next(ref stages) => return self.stages(tables, access, stages, tick.next()),
            Stage::Repeat(word, ref stages) => loop {
                let halt = self.stages(tables, access, stages, tick)?;
                if halt.is_some() || self.globals[word as usize] == 0 {
                    return Ok(halt);
                }
            },
        }
        Ok(None)
    }

    fn kernel(
        &mut self,
        tables: &Tables,
        access: &mut Access<'_>,
        number: usize,
        tick: Tick,
    ) -> Option<Halt> {
        let program = tables.program();
        let (kernel, subjects) =
            (&program.kernels[number], program.kernels[number].extent.size(|body| self.rows(body)));
        if subjects == 0 {
            return None;
        }
        self.has_edited |= self.edits[number];
        let memory = HostMemory::new(program, access, &mut self.globals, &mut self.planes);
        let inputs = Inputs {
            memory: &memory,
            shape: program.shape,
            subjects,
            tick: tick.number,
            key: tick.key,
        };
        let fault = match &self.batched {
            Some(compiled) => batch::run(kernel, &compiled[number], inputs, &mut self.workspace),
            None => scalar::run(kernel, inputs),
        }?;
        let culprit = match tables.rules.subjects[number] {
            Subjects::Other => Culprit::World,
            Subjects::Cells => Culprit::Cell(fault.subject),
            Subjects::Plots => Culprit::Plot(fault.subject),
            Subjects::Rows(body) => {
                Culprit::in_row(&access.state().creatures.0[body], fault.subject)
            }
        };
        Some(Halt { site: fault.site, culprit })
    }
}
