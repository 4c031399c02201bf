//! What a world makes of its scene's rules: their start, their stop, and their faults as errors.

use teem_ir::Phase;
use teem_scene::tables::Tick;
use teem_scene::{Error, Mistake, PLOT_SHIFT, Result, Scene};

use super::World;
use crate::backend::{Backend, Culprit, Engine, Halt, Look, Pass, Ran};
use crate::planners::Round;
use crate::state::{Ledger, Region, State, read_region, write_region};

/// The error of a halt, unless that is a `@stop`.
fn fault_of(scene: &Scene, Halt { site, culprit }: Halt, when: &str) -> Option<Error> {
    let mut mistake: Mistake = scene.tables().rules.sites[site as usize - 1].clone()?;
    let width = scene.tables().width();
    let whom = match culprit {
        Culprit::World => String::new(),
        Culprit::Cell(index) => format!(", for cell ({}, {})", index % width, index / width),
        Culprit::Plot(index) => {
            let columns = width.div_ceil(1 << PLOT_SHIFT);
            format!(
                ", for the plot from cell ({}, {})",
                (index % columns) << PLOT_SHIFT,
                (index / columns) << PLOT_SHIFT
            )
        }
        Culprit::Creature { id, species } => {
            format!(", for {} {id}", scene.species()[species as usize].name)
        }
    };
    mistake.message = format!("{when}{whom}: {}", mistake.message);
    Some(Error::failure(mistake.to_string()))
}

fn keep_counts(scene: &Scene, ledger: &mut Ledger, ran: &Ran) {
    let tallies =
        scene.tables().rules.tallies.iter().zip(&ran.tallies).filter(|(_, more)| **more != 0);
    tallies.for_each(|((name, _), &more)| ledger.add_to_tally(name, more));
    ledger.born = ran.born;
    ledger.refused = ledger.refused.saturating_add(ran.refused.into());
}

/// Runs the `@start` rules, in one of their two passes.
fn start(Round { scene, ledger, backend }: Round<'_>, pass: Pass) -> Result<()> {
    if pass.phase().is_some_and(|phase| scene.tables().program().stages(phase).is_empty()) {
        return Ok(());
    }
    let ran = backend.run(&[pass], &[Tick::new(scene.seed(), ledger.tick)], ledger.born)?;
    keep_counts(scene, ledger, &ran);
    let when = if pass == Pass::Start {
        "at the start".into()
    } else {
        format!("in tick {}", ledger.tick)
    };
    ran.halt.and_then(|halt| fault_of(scene, halt, &when)).map_or(Ok(()), Err)
}

/// A world's first state, after its `@start` rules.
pub struct Started {
    pub backend: Box<dyn Backend>,
    pub ledger: Ledger,
    pub notices: Vec<String>,
}

/// The rules may put matter where creatures were scattered. It then starts again, and scatters them
/// over the cells that the rules have left open.
pub fn started(scene: &Scene, engine: &dyn Engine) -> Result<Started> {
    let (tables, whole) = (scene.tables(), Region::whole(scene.tables()));
    let begin = |shaped: Option<&State>| {
        let (state, mut ledger) = crate::start::build(scene, shaped)?;
        let notices =
            [scene.notices().to_vec(), crate::start::buried_places(scene, &state)].concat();
        let edits_at_start = tables.program().kernels.iter().any(teem_ir::Kernel::edits_grids)
            && !tables.program().stages(Phase::Start).is_empty();
        let may_bury = !scene.is_save() && edits_at_start && shaped.is_none();
        let cells = may_bury.then(|| read_region(tables, state.cells(), whole));
        let mut backend = engine.start(tables, state)?;
        if !scene.is_save() {
            start(Round { scene, ledger: &mut ledger, backend: &mut *backend }, Pass::Start)?;
        }
        Result::Ok((Started { backend, ledger, notices }, cells))
    };
    let (first, before) = begin(None)?;
    let Some(before) = before else { return Ok(first) };
    let after = first.backend.read_cells(whole)?;
    if after == before {
        return Ok(first);
    }
    drop(first);
    let mut shaped = State::empty(tables);
    write_region(tables, shaped.cells_mut(), whole, &after);
    begin(Some(&shaped)).map(|(second, _)| second)
}

impl World {
    /// Whether the scene's `@stop` was true after the last tick. Running again goes on from there.
    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    /// The fault of its rules, if they have had one. It can then neither go on nor be saved.
    pub fn unless_faulty(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Runs passes for the ticks from the present one on, and tells how many of those are over.
    pub(super) fn run_passes(&mut self, passes: &[Pass], ticks: u64) -> Result<u64> {
        let (now, seed) = (self.tick(), self.scene.seed());
        let all: Vec<_> = (0..ticks).map(|nth| Tick::new(seed, now.wrapping_add(nth))).collect();
        let ran = self.backend.run(passes, &all, self.ledger.born).inspect_err(|error| {
            self.fault = (error.kind() == teem_scene::ErrorKind::Failed).then(|| error.clone());
        })?;
        keep_counts(&self.scene, &mut self.ledger, &ran);
        let (Some(halt), done) = (ran.halt, ran.ticks as u64) else { return Ok(ticks) };
        self.fault = fault_of(&self.scene, halt, &format!("in tick {}", now + done));
        if self.fault.is_some() {
            self.ledger.tick += done;
        }
        self.has_stopped = self.fault.is_none() && now + done + 1 >= self.recorded_until;
        self.unless_faulty().map(|()| done + 1)
    }

    /// Lets the rules start the creatures from this id on.
    pub(super) fn welcome(&mut self, first: u32) -> Result<()> {
        let round =
            Round { scene: &self.scene, ledger: &mut self.ledger, backend: &mut *self.backend };
        start(round, Pass::Arrive(first)).inspect_err(|error| self.fault = Some(error.clone()))
    }

    /// Runs the rules' metrics or their colours, if they have any.
    pub(crate) fn look(&self, phase: Phase) -> Result<Look> {
        if self.scene.tables().program().stages(phase).is_empty() {
            return Ok(Look::default());
        }
        let look = self.backend.look(phase, Tick::new(self.scene.seed(), self.tick()))?;
        let fault = look
            .halt
            .and_then(|halt| fault_of(&self.scene, halt, &format!("at tick {}", self.tick())));
        fault.map_or(Ok(look), Err)
    }
}
