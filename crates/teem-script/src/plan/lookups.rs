//! What is worked out before a step, so that it can find creatures and cells: lists, and the neighbour index.

use teem_ir::{Atomic, Extent, Op, Place, Reg, Space, Stmt, Type, global};

use super::word_of;
use crate::lower::{Bound, Cell, Group, Kin, Location, Lower, Result, Value};
use crate::mistake::Span;
use crate::module::Role;
use crate::{FLOAT_ONE, Kind, Number, Subjects};

/// The radius that bins are sized for, if the code's is not known beforehand.
const USUAL_RADIUS: i64 = 8 * FLOAT_ONE;
/// Bins may be as many as the cells, or else this many.
const LEAST_BINS: i64 = 1 << 16;

/// The indices of some cells, or the rows of some creatures, in order.
#[derive(Clone, Copy)]
pub struct Listing {
    pub plane: usize,
    pub count: Reg,
}

/// Some species of one body, sorted into bins. Each species has a grid of its own.
#[derive(Clone, Copy)]
pub struct Index {
    set: u32,
    /// The global with the bits of a bin's side in 16.16, unless the bins are the cells.
    pub shift: u32,
    is_of_cells: bool,
    /// Planes, by bin and by row. The last two are there once anyone has asked for members.
    counts: usize,
    ranks: usize,
    pub starts: usize,
    pub members: usize,
    has_members: bool,
}

type Test<'t, 'a> = &'t dyn Fn(&mut Lower<'a>, &Value<'a>) -> Result<Reg>;

impl<'a> Lower<'a> {
    /// Those whose flag in a plane is 1.
    fn flagged(&mut self, home: Subjects, flags: usize) -> Listing {
        let ((ranks, count), plane) = (self.scan(flags), self.plan.scratch(self.extent(home), 1));
        self.for_each(home, |lower, index| {
            let [is_flagged, rank] =
                [flags, ranks].map(|plane| lower.b.load(word_of(plane), index));
            lower.b.when(is_flagged, |b| b.store(word_of(plane), rank, index));
        });
        Listing { plane, count }
    }

    /// The living of a species.
    pub fn roster(&mut self, species: usize) -> Listing {
        if let Some(&roster) = self.plan.step.rosters.get(&species) {
            return roster;
        }
        let body = self.model.species[species].body.index();
        let flags = self.plan.scratch(Extent::rows(body), 1);
        self.for_each(Subjects::Rows(body), |lower, row| {
            let (is_one, _) = lower.is_living(body, row, 1 << species);
            lower.b.store(word_of(flags), row, is_one);
        });
        let roster = self.flagged(Subjects::Rows(body), flags);
        *self.plan.step.rosters.entry(species).or_insert(roster)
    }

    /// The members of a group that pass a test, if those are the same for every subject.
    pub fn listing(
        &mut self,
        group: &Group<'a>,
        span: Span,
        test: Option<Test<'_, 'a>>,
    ) -> Result<Option<Listing>> {
        if let Group::Species(kin) = group {
            self.need_one_species(*kin)?;
        }
        let home = match (group, group.whole()) {
            (Group::Species(kin), Some(_)) if test.is_none() => {
                return Ok(Some(self.roster(kin.set.ilog2() as usize)));
            }
            (_, Some(Group::Species(kin))) => Subjects::Rows(self.bodies_of(kin.set)[0].0.index()),
            (_, Some(&Group::Grid(grid))) => grid,
            _ => return Ok(None),
        };
        let (before, closed) = (self.plan.clone(), self.run.closed.take());
        let flags = self.plan.cleared(self.extent(home), 1);
        self.b.open();
        self.members(group, span, &mut |lower, member| {
            let passes = test.map_or(Ok(lower.b.int(1)), |test| test(lower, &member))?;
            lower.b.store(
                word_of(flags),
                member.index().expect("it is a cell or a creature"),
                passes,
            );
            Ok(())
        })?;
        let left = self.b.close();
        self.run.closed = closed;
        if left.iter().any(|stmt| matches!(stmt, Stmt::Each(_))) {
            self.plan = before;
            return Ok(None);
        }
        left.into_iter().for_each(|stmt| self.b.emit(stmt));
        Ok(Some(self.flagged(home, flags)))
    }

    /// The plane of a body's living, as it was when the step began.
    fn alive_before(&mut self, body: usize) -> Place {
        let alive = self.alive(body);
        if !matches!(self.unit.role, Role::Start | Role::Step) {
            return alive;
        }
        let copy = self.plan.step.alive_before.get(&body).copied().unwrap_or_else(|| {
            let copy = self.plan.scratch(Extent::rows(body), 1);
            self.for_each(Subjects::Rows(body), |lower, row| {
                let mark = lower.b.load(alive, row);
                lower.b.store(word_of(copy), row, mark);
            });
            copy
        });
        word_of(*self.plan.step.alive_before.entry(body).or_insert(copy))
    }

    /// `find`. Rows are in order of id, so it searches by halves.
    pub fn find_by_id(&mut self, call: &Bound<'a>) -> Result<Value<'a>> {
        let (kin, id, mut found) =
            (self.kin(call.get(0).0, call.get(0).1)?, self.whole_at(call, 1)?, Value::None);
        for (body, set) in self.bodies_of(kin.iter().fold(0, |set, kin| set | kin.set)) {
            let (alive, ids) = (self.alive_before(body.index()), Location::named(body, "id").place);
            let (rows, first) =
                (self.b.global(global::ROWS + body.index() as u32, Type::Narrow), self.b.int(0));
            let ([row, count, start, left], label) =
                ([(); 4].map(|()| self.b.variable(Type::Narrow)), self.b.label());
            let is_an_id = self.b.is_above(id, -1);
            let all = self.b.select(is_an_id, rows, first);
            self.b.set(row, first);
            self.b.set(count, all);
            let pass = self.b.block(|b| {
                b.set(start, row);
                b.set(left, count);
                let (is_done, half) = (b.with(Op::Lt, left, 2), b.with(Op::Shr, left, 1));
                b.when(is_done, |b| b.emit(Stmt::Exit(label)));
                let (middle, rest) = (b.op(Op::Add, start, half), b.op(Op::Sub, left, half));
                let there = b.load(ids, middle);
                let is_before = b.op(Op::Lt, id, there);
                let next = b.select(is_before, start, middle);
                b.set(row, next);
                b.set(count, rest);
            });
            self.b.emit(Stmt::Block { label, repeats: true, body: pass });
            let (one, there, mark) =
                (self.creature(row, set), self.b.load(ids, row), self.b.load(alive, row));
            let is_named = kin.iter().fold(first, |any, kin| {
                let its_mark = self.b.with(Op::Add, kin.id, 1);
                let is_it = self.b.op(Op::Eq, mark, its_mark);
                self.b.or(any, is_it)
            });
            let is_it = [self.b.op(Op::Eq, there, id), self.b.is_above(all, 0)]
                .into_iter()
                .fold(is_named, |all, one| self.b.and(all, one));
            found = if found == Value::None {
                self.maybe(is_it, Value::Creature(one))
            } else {
                self.either(is_it, Value::Creature(one), found)
            };
        }
        Ok(found)
    }

    /// The plane with 1 for each cell that holds a creature.
    pub fn occupied(&mut self) -> Place {
        if let Some(plane) = self.plan.step.occupied {
            return word_of(plane);
        }
        let plane = self.plan.cleared(self.extent(Subjects::Cells), 1);
        for (body, set) in self.bodies_of(u32::MAX) {
            self.for_each(Subjects::Rows(body.index()), |lower, row| {
                let ((is_one, _), creature) =
                    (lower.is_living(body.index(), row, set), lower.unseen(row, set));
                let [x, y, _] =
                    lower.stored_place(&creature).map(|at| lower.b.with(Op::Shr, at, 16));
                let cell = lower.cell_at(Subjects::Cells, x, y);
                lower.b.when(is_one, |b| b.store(word_of(plane), cell.index, is_one));
            });
        }
        word_of(*self.plan.step.occupied.insert(plane))
    }

    /// A creature that an earlier kernel reads, which is no reason to hold back a write.
    fn unseen(&mut self, row: Reg, set: u32) -> Value<'a> {
        Value::Creature(self.creature(row, set)).owned_as(Some(crate::lower::Owned::Me))
    }

    /// The bits of the side of the bins for a radius: the greatest power of two that is no longer.
    fn shift_for(&self, radius: Reg) -> i64 {
        let radius = self.estimate(radius).filter(|&radius| radius > 0).unwrap_or(USUAL_RADIUS);
        let cells = i64::from(self.model.shape.width) * i64::from(self.model.shape.height);
        let finest = (i64::from(radius.ilog2()) - 16).clamp(8, 30);
        (finest..30)
            .find(|&shift| self.bins_with(shift) <= cells.clamp(LEAST_BINS, 1 << 26))
            .unwrap_or(30)
    }

    fn bins_with(&self, shift: i64) -> i64 {
        [self.model.shape.width, self.model.shape.height]
            .iter()
            .map(|&side| (((i64::from(side) << 16) - 1) >> shift) + 1)
            .product()
    }

    /// The shift, and the bins across and down.
    fn grid_of(&mut self, index: &Index) -> [Reg; 3] {
        let shift = if index.is_of_cells {
            self.b.int(16)
        } else {
            self.b.global(index.shift, Type::Narrow)
        };
        let [across, down] = [self.model.shape.width, self.model.shape.height].map(|side| {
            let last = self.b.int((i64::from(side) << 16) - 1);
            let last = self.b.op(Op::Shr, last, shift);
            self.b.with(Op::Add, last, 1)
        });
        [shift, across, down]
    }

    pub fn first_bin(&mut self, index: &Index, kin: Kin) -> Reg {
        let ([_, across, down], zero) = (self.grid_of(index), self.b.int(0));
        let others = (0..32).filter(|species| index.set >> species & 1 != 0).skip(1);
        let grids_before = others.fold(zero, |count, species| {
            let is_before = self.b.is_above(kin.id, species - 1);
            self.b.op(Op::Add, count, is_before)
        });
        let bins = self.b.op(Op::Mul, across, down);
        self.b.op(Op::Mul, grids_before, bins)
    }

    /// A cell's bin, and how many are in it.
    pub fn bin_of_cell(
        &mut self,
        index: &Index,
        cell: Cell,
        kin: Kin,
        is_wanted: Reg,
    ) -> (Reg, Reg) {
        let (first, zero) = (self.first_bin(index, kin), self.b.int(0));
        let bin = self.b.op(Op::Add, first, cell.index);
        let count = self.b.load(word_of(index.counts), bin);
        (bin, self.b.select(is_wanted, count, zero))
    }

    /// Without a radius, the bins are the cells.
    pub fn index(&mut self, set: u32, radius: Option<Reg>, needs_members: bool) -> Index {
        let (shift, body) =
            (radius.map(|radius| self.shift_for(radius)), self.bodies_of(set)[0].0.index());
        let mut index = self.plan.step.indices.get(&(set, shift)).copied().unwrap_or_else(|| {
            let bins = self.bins_with(shift.unwrap_or(16)) * i64::from(set.count_ones()) + 1;
            let (counts, ranks) = (
                self.plan.cleared(Extent::Fixed(bins.min(u32::MAX.into()) as u32), 1),
                self.plan.scratch(Extent::rows(body), 1),
            );
            let word = self.plan.data(Number { kind: Kind::Int, bits: shift.unwrap_or(16) });
            let index = Index {
                set,
                shift: word,
                is_of_cells: shift.is_none(),
                counts,
                ranks,
                starts: 0,
                members: 0,
                has_members: false,
            };
            self.for_each_member(&index, body, |lower, row, bin, _| {
                let one = lower.b.int(1);
                let rank = lower.b.atomic(Atomic::Add, word_of(counts), bin, one);
                lower.b.store(word_of(ranks), row, rank);
            });
            index
        });
        if needs_members && !index.has_members {
            let (starts, members) = (
                self.scan(index.counts).0,
                self.plan.scratch(Extent::rows(body), if index.is_of_cells { 1 } else { 3 }),
            );
            index = Index { starts, members, has_members: true, ..index };
            self.for_each_member(&index, body, |lower, row, bin, [x, y]| {
                let (start, rank) =
                    (lower.b.load(word_of(starts), bin), lower.b.load(word_of(index.ranks), row));
                let slot = lower.b.op(Op::Add, start, rank);
                let words = (0..lower.plan.planes[members].width).zip([row, x, y]);
                words.for_each(|(word, value)| {
                    lower.b.store(Place::word(Space::Plane(members), word), slot, value)
                });
            });
        }
        self.plan.step.indices.insert((set, shift), index);
        index
    }

    /// A kernel that gets each member's row, bin and place.
    fn for_each_member(
        &mut self,
        index: &Index,
        body: usize,
        build: impl FnOnce(&mut Self, Reg, Reg, [Reg; 2]),
    ) {
        self.for_each(Subjects::Rows(body), |lower, row| {
            let ((is_member, id), creature) =
                (lower.is_living(body, row, index.set), lower.unseen(row, index.set));
            let ([x, y, _], [shift, across, _]) =
                (lower.stored_place(&creature), lower.grid_of(index));
            let [column, line] = [x, y].map(|at| lower.b.op(Op::Shr, at, shift));
            let (first, own) = (
                lower.first_bin(index, Kin { id, set: index.set }),
                lower.b.mul_add(line, across, column),
            );
            let bin = lower.b.op(Op::Add, first, own);
            lower.b.open();
            build(lower, row, bin, [x, y]);
            let then = lower.b.close();
            lower.b.branch(is_member, then, Vec::new());
        });
    }
}
