//! The stages of one simultaneous step: claims, a count of births, the run itself, and what waits for its end.

use std::collections::{BTreeMap, BTreeSet};

use teem_ir::{Kernel, Op, Place, Reg, Space, Stage, Stmt, Type, global};

use super::hoisting::Kept;
use super::lookups::{Index, Listing};
use super::population::Nursery;
use super::rounds::{Contenders, Pool};
use crate::lower::{
    Cell, Creature, Location, Lower, Mode, Owned, Prize, Result, Spot, Stop, Value, Write,
};
use crate::mistake::Span;
use crate::module::Role;
use crate::{FLOAT_ONE, Kind, Subjects};

/// What has been planned for the present function.
#[derive(Clone, Default)]
pub struct Step {
    pub(super) stages: Vec<Stage>,
    pub(super) planes: Vec<usize>,
    /// The metrics that it reads.
    pub(super) needs: BTreeSet<usize>,
    pub(super) rosters: BTreeMap<usize, Listing>,
    pub(super) indices: BTreeMap<(u32, Option<i64>), Index>,
    pub(super) occupied: Option<usize>,
    pub(super) alive_before: BTreeMap<usize, usize>,
    /// Loops whose results are at hand, and those of which the present run is keeping them.
    pub(super) kept: BTreeMap<(Spot, u32, u32), Kept>,
    pub(super) keeping: BTreeMap<(Spot, u32, u32), Kept>,
    pub(super) boards: BTreeMap<(Prize, Subjects), usize>,
    pub(super) pools: BTreeMap<(Pool, Subjects), Contenders>,
    pub dealt: BTreeSet<Pool>,
    /// A bit for each species that may die in it.
    pub dying: u32,
    /// By the newborns' body, and by what their parents are.
    pub(super) nurseries: BTreeMap<(usize, Subjects), Nursery>,
    /// Planes of assignments that wait: by whether they are to what was claimed, and by who made them.
    staged: BTreeMap<(bool, Subjects, Location), usize>,
    sums: BTreeMap<Location, (usize, Span)>,
}

/// The code of a step, for the subject of the present run.
pub type Body<'b, 'a> = &'b dyn Fn(&mut Lower<'a>) -> Result<()>;

impl<'a> Lower<'a> {
    /// Tries until no new hint turns up.
    pub(super) fn settled<T>(&mut self, attempt: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.plan.clone();
        loop {
            match attempt(self) {
                Err(stop) => {
                    self.plan = before.clone();
                    self.b.abandon();
                    let Stop::Retry = stop else { return Err(stop) };
                }
                done => return done,
            }
        }
    }

    /// What the present run is for.
    pub fn home(&self) -> Subjects {
        match &self.run.subject {
            Value::Creature(me) => Subjects::Rows(self.bodies_of(me.set)[0].0.index()),
            Value::Cell(cell) => cell.home(),
            _ => Subjects::Other,
        }
    }

    /// The kinds of subject that need code of their own, each with its species.
    pub(super) fn parts(&self, grid: Option<Subjects>) -> Vec<(Subjects, u32)> {
        let sets: Vec<u32> = match self.unit.notes.parts_species {
            true => (0..32).map(|bit| self.unit.species & 1 << bit).collect(),
            false => vec![self.unit.species],
        };
        let rows = sets
            .into_iter()
            .flat_map(|set| self.bodies_of(set))
            .map(|(body, set)| (Subjects::Rows(body.index()), set));
        grid.map(|grid| (grid, 0)).into_iter().chain(rows).collect()
    }

    /// Compiles a run for the subject at an index, if it is one.
    pub(super) fn run_for(
        &mut self,
        (home, set): (Subjects, u32),
        index: Reg,
        mode: Mode,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Subjects::Rows(its_body) = home else {
            let cell = Cell { owned: Some(Owned::Me), ..self.cell_numbered(home, index) };
            self.begin(mode, Value::Cell(cell));
            return body(self);
        };
        let (mut is_subject, species) = self.is_living(its_body, index, set);
        let me = Creature {
            row: index,
            species,
            set,
            owned: Some(Owned::Me),
            is_other: false,
            way: None,
        };
        self.begin(mode, Value::Creature(me));
        if self.unit.role == Role::Start {
            let (id, first) = (self.id(me), self.b.global(global::NEWCOMERS, Type::Narrow));
            let is_old = self.b.op(Op::Lt, id, first);
            let is_new = self.b.not(is_old);
            is_subject = self.b.and(is_subject, is_new);
        }
        self.only_if(is_subject, body)
    }

    /// A kernel for each kind of subject.
    pub(super) fn run_all(
        &mut self,
        grid: Option<Subjects>,
        mode: Mode,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        for part in self.parts(grid) {
            self.b.open();
            self.run_for(part, Kernel::SUBJECT, mode, body)?;
            let statements = self.b.close();
            self.add_kernel(part.0, self.extent(part.0), statements, mode == Mode::Final);
        }
        self.end_of_runs();
        Ok(())
    }

    pub(super) fn end_of_runs(&mut self) {
        let step = &mut self.plan.step;
        step.kept.append(&mut step.keeping);
    }

    /// Plans the step of the present unit.
    pub(super) fn step(&mut self, grid: Option<Subjects>, body: Body<'_, 'a>) -> Result<()> {
        let (before, whole) =
            (self.plan.clone(), |lower: &mut Self| body(lower).and_then(|()| lower.finish()));
        self.settled(|lower| lower.run_all(grid, Mode::Final, &whole))?;
        self.plan = before;
        self.settled(|lower| {
            if lower.unit.notes.has_contests {
                lower.file_claims(body)?;
            }
            if lower.unit.notes.hatched != 0 {
                lower.run_all(grid, Mode::Count, &|lower| {
                    body(lower).and_then(|()| lower.store_births())
                })?;
                lower.make_room();
            }
            // A run may ask for a lookup, which must see the world as it was before any run.
            let mut runs = Vec::new();
            for part in lower.parts(grid) {
                lower.b.open();
                lower.run_for(part, Kernel::SUBJECT, Mode::Final, whole)?;
                runs.push((part.0, lower.b.close()));
            }
            runs.into_iter()
                .for_each(|(home, run)| lower.add_kernel(home, lower.extent(home), run, true));
            lower.apply_staged();
            lower.apply_sums()?;
            lower.remove_the_eaten();
            lower.spill_loads()?;
            lower.admit_newborns();
            Ok(())
        })
    }

    /// Keeps an assignment for the end of the step: 1 + the index that it is to, and its bits.
    pub fn stage(&mut self, write: &Write) {
        let (key, kind) =
            ((write.is_claimed, self.home(), write.location), write.location.place.kind());
        let known = self.plan.step.staged.get(&key).copied();
        let plane = known.unwrap_or_else(|| {
            self.plan.cleared(self.extent(key.1), 2 + u32::from(kind == Type::Wide))
        });
        self.plan.step.staged.insert(key, plane);
        let mark = self.b.with(Op::Add, write.index, 1);
        self.b.store(Place::word(Space::Plane(plane), 0), Kernel::SUBJECT, mark);
        self.b.store(Place::of(Space::Plane(plane), 1, kind), Kernel::SUBJECT, write.bits);
    }

    /// Each subject's own come first, so that a claimer's replace them.
    fn apply_staged(&mut self) {
        let staged: Vec<_> = std::mem::take(&mut self.plan.step.staged).into_iter().collect();
        let has_matter = |location: Location| location.place.space == Space::Cells;
        // New matter marks the fields, so it gets a kernel of its own.
        for alike in staged
            .chunk_by(|(a, _), (b, _)| (a.0, a.1, has_matter(a.2)) == (b.0, b.1, has_matter(b.2)))
        {
            self.for_each(alike[0].0.1, |lower, subject| {
                for &((.., location), plane) in alike {
                    let mark = lower.b.load(Place::word(Space::Plane(plane), 0), subject);
                    let (index, bits) = (
                        lower.b.with(Op::Sub, mark, 1),
                        lower.b.load(
                            Place::of(Space::Plane(plane), 1, location.place.kind()),
                            subject,
                        ),
                    );
                    lower.b.open();
                    lower.commit(location, index, bits);
                    let then = lower.b.close();
                    lower.b.emit(Stmt::If { test: mark, then, otherwise: Vec::new() });
                }
            });
        }
    }

    /// The plane that sums what is added to a location: a wide number, or for a float one for each word.
    pub fn sums_for(&mut self, location: Location, span: Span) -> usize {
        let known = self.plan.step.sums.get(&location).map(|&(plane, _)| plane);
        let plane = known.unwrap_or_else(|| {
            self.plan.cleared(
                self.extent(location.home),
                if location.kind() == Some(Kind::Float) { 4 } else { 2 },
            )
        });
        self.plan.step.sums.entry(location).or_insert((plane, span)).0
    }

    fn apply_sums(&mut self) -> Result<()> {
        for (location, (plane, span)) in std::mem::take(&mut self.plan.step.sums) {
            let (home, is_float, zero) =
                (location.home, location.kind() == Some(Kind::Float), self.b.wide(0));
            let thing = match home {
                Subjects::Rows(_) => Value::Creature(self.creature(Kernel::SUBJECT, 1)),
                _ => Value::Cell(self.cell_numbered(home, Kernel::SUBJECT)),
            };
            let [whole, part] = [0, 2].map(|word| {
                self.b.load(Place::of(Space::Plane(plane), word, Type::Wide), Kernel::SUBJECT)
            });
            let part = if is_float { part } else { zero };
            let any = self.b.op(Op::Or, whole, part);
            let is_added_to = self.b.is_not(any, 0);
            self.b.open();
            self.begin(Mode::Final, Value::None);
            self.only_if(is_added_to, |lower| {
                let bits = lower.bits(location, &thing);
                let old = lower.decoded(location, bits);
                let old = lower.float(old, span)?;
                let (old_whole, old_part) =
                    (lower.b.with(Op::Shr, old, 32), lower.b.with(Op::And, old, FLOAT_ONE - 1));
                let part = lower.b.op(Op::Add, part, old_part);
                let (carried, part) =
                    (lower.b.with(Op::Shr, part, 32), lower.b.with(Op::And, part, FLOAT_ONE - 1));
                let whole = [old_whole, carried]
                    .into_iter()
                    .fold(whole, |sum, more| lower.b.op(Op::Add, sum, more));
                let whole = lower.checked(Op::Low, whole, whole, span);
                let raised = lower.b.raised(whole, 32);
                let new = if is_float {
                    Value::Number(Kind::Float, lower.b.op(Op::Or, raised, part))
                } else {
                    Value::Number(Kind::Int, whole)
                };
                let new = lower.fitted(&[(1, location)], "this", new, span)?;
                let bits = lower.encoded(location, &new);
                lower.commit(location, Kernel::SUBJECT, bits);
                Ok(())
            })?;
            let body = self.b.close();
            self.add_kernel(home, self.extent(home), body, true);
        }
        Ok(())
    }
}
