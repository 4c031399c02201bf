//! The stages that put the loads of a step's dead back among the cells, so that matter is conserved.

use teem_ir::{Atomic, Extent, Kernel, Op, Reg, Stage, Type};
use teem_rules::catalog::BodyInfo;

use super::word_of;
use crate::Subjects;
use crate::lower::{Creature, Group, Location, Lower, Mode, Owned, Result, Value};

/// A plane of rows with 1 + the index of the cell that each has picked, and one of cells with the highest priority.
#[derive(Clone, Copy)]
struct Picks {
    cells: usize,
    board: usize,
}

impl<'a> Lower<'a> {
    /// In rounds, each picks an open cell around it, twice as far off as in the last.
    pub(super) fn spill_loads(&mut self) -> Result<()> {
        let may_take = self.module.handles_matter();
        let carriers = self.bodies_of(self.plan.step.dying).into_iter().filter(|(body, _)| {
            body.column("load").is_some() && (may_take || !body.is_inert) && self.model.depth == 0
        });
        carriers.collect::<Vec<_>>().into_iter().try_for_each(|(body, _)| self.spill(body))
    }

    fn spill(&mut self, body: &'static BodyInfo) -> Result<()> {
        let shape = self.model.shape;
        let [is_open, reach] = [(); 2].map(|()| self.plan.global(Type::Narrow));
        let (zero, one, radius) =
            (self.b.int(0), self.b.int(1), self.b.global(reach, Type::Narrow));
        self.for_each(Subjects::Other, |lower, _| lower.b.set_global(reach, zero));

        let before = std::mem::take(&mut self.plan.step.stages);
        let farthest = i64::from(shape.width.max(shape.height));
        self.for_each(Subjects::Other, |Lower { b, .. }, _| {
            let twice = b.op(Op::Add, radius, radius);
            let wider = b.clamp(twice, 1, farthest);
            b.set_global(reach, wider);
            b.set_global(is_open, zero);
        });
        let picks = Picks {
            cells: self.plan.scratch(Extent::rows(body.index()), 1),
            board: self.plan.cleared(self.extent(Subjects::Cells), 1),
        };
        self.for_each_load(body, |lower, me, _| lower.pick_a_cell(me, radius, picks))?;
        self.for_each_load(body, |lower, me, load| {
            let (pick, id) = (lower.b.load(word_of(picks.cells), me.row), lower.id(me));
            let (index, mine) = (lower.b.with(Op::Sub, pick, 1), lower.priority(id));
            let (holder, has_picked) =
                (lower.b.load(word_of(picks.board), index), lower.b.is_not(pick, 0));
            let is_mine = lower.b.op(Op::Eq, holder, mine);
            let (has_won, is_farthest) =
                (lower.b.and(has_picked, is_mine), lower.b.is(radius, farthest));
            let cell = Value::Cell(lower.cell_numbered(Subjects::Cells, index));
            let (_, matter) = lower.locations(&cell, "material")[0];
            lower.only_if(has_won, |lower| {
                lower.commit(matter, index, load);
                Ok(())
            })?;
            // A world without one open cell has no room for it.
            let is_done = lower.b.select(has_picked, is_mine, is_farthest);
            let place = Location::named(body, "load").place;
            let then = lower.b.block(|b| b.store(place, me.row, zero));
            let otherwise = lower.b.block(|b| b.set_global(is_open, one));
            lower.b.branch(is_done, then, otherwise);
            Ok(())
        })?;
        let round = std::mem::replace(&mut self.plan.step.stages, before);
        self.plan.step.stages.push(Stage::Repeat(is_open, round));
        Ok(())
    }

    /// A kernel for each of the dead that still has a load.
    fn for_each_load(
        &mut self,
        body: &'static BodyInfo,
        build: impl FnOnce(&mut Self, Creature, Reg) -> Result<()>,
    ) -> Result<()> {
        let (home, row) = (Subjects::Rows(body.index()), Kernel::SUBJECT);
        let all = self.bodies_of(u32::MAX).into_iter().find(|(own, _)| own.kind == body.kind);
        let me = self.creature(row, all.map_or(0, |(_, set)| set));
        let (alive, load) =
            (self.alive(body.index()), self.b.load(Location::named(body, "load").place, row));
        let mark = self.b.load(alive, row);
        let (is_dead, carries) = (self.b.is(mark, 0), self.b.is_not(load, 0));
        let is_due = self.b.and(is_dead, carries);
        self.b.open();
        self.begin(Mode::Final, Value::Creature(Creature { owned: Some(Owned::Me), ..me }));
        self.run.closed = None;
        self.only_if(is_due, |lower| build(lower, me, load))?;
        let statements = self.b.close();
        self.add_kernel(home, self.extent(home), statements, true);
        Ok(())
    }

    fn pick_a_cell(&mut self, me: Creature, radius: Reg, picks: Picks) -> Result<()> {
        let span = self.unit.span;
        let [x, y, _] =
            self.stored_place(&Value::Creature(me)).map(|at| self.b.with(Op::Shr, at, 16));
        let (middle, draw, zero, mut all) =
            (self.cell_at(Subjects::Cells, x, y), self.draw(span, 0), self.b.wide(0), Vec::new());
        let draw = self.b.mix(draw, radius);
        self.members(&Group::Around { middle, radius }, span, &mut |lower, cell| {
            let (_, matter) = lower.locations(&cell, "material")[0];
            let (matter, lot) = (lower.bits(matter, &cell), lower.lot(draw));
            let is_air = lower.b.is(matter, 0);
            lower.only_if(is_air, |lower| {
                all.push(lower.keep_least([zero, lot], cell, 0));
                Ok(())
            })
        })?;
        let (found, cell) = self.best_of(all);
        let (index, id) = (cell.index().expect("it is a cell"), self.id(me));
        let (mark, mine) = (self.b.with(Op::Add, index, 1), self.priority(id));
        let pick = self.b.op(Op::Mul, mark, found);
        self.b.store(word_of(picks.cells), me.row, pick);
        self.b.when(found, |b| _ = b.atomic(Atomic::Max, word_of(picks.board), index, mine));
        Ok(())
    }
}
