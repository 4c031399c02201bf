//! The stages that make room for newborns, hold them to budgets, and clear the dead away.

use teem_ir::{Def, Extent, Op, Place, Space, Stage, Type, global};

use super::word_of;
use crate::Subjects;
use crate::lower::{Location, Lower};
use crate::mistake::Span;

/// The births of one body, by one kind of parent.
#[derive(Clone, Copy)]
pub struct Nursery {
    /// Planes: how many each parent has, and how many those before it.
    pub counts: usize,
    pub starts: usize,
    /// Globals.
    pub first_row: u32,
    pub first_id: u32,
    total: u32,
    span: Span,
}

impl Lower<'_> {
    pub fn nursery(&mut self, body: usize, span: Span) -> Nursery {
        let (key, extent) = ((body, self.home()), self.extent(self.home()));
        self.alive(body);
        let nursery = self.plan.step.nurseries.get(&key).copied().unwrap_or_else(|| {
            let [first_row, first_id, total] = [(); 3].map(|()| self.plan.global(Type::Narrow));
            Nursery {
                counts: self.plan.cleared(extent, 1),
                starts: self.plan.scratch(extent, 1),
                first_row,
                first_id,
                total,
                span,
            }
        });
        *self.plan.step.nurseries.entry(key).or_insert(nursery)
    }

    /// Gives the counted births their rows and ids, in the order of their parents.
    pub(super) fn make_room(&mut self) {
        let nurseries: Vec<_> = self.plan.step.nurseries.clone().into_iter().collect();
        let scans = nurseries.iter().map(|(_, own)| Stage::Scan {
            from: own.counts,
            to: own.starts,
            total: own.total,
        });
        self.plan.step.stages.extend(scans);
        let mut reserves = Vec::new();
        self.for_each(Subjects::Other, |Lower { b, plan, .. }, _| {
            let mut born = b.global(global::BORN, Type::Narrow);
            for alike in nurseries.chunk_by(|a, b| a.0.0 == b.0.0) {
                let (body, more) = (alike[0].0.0, plan.global(Type::Narrow));
                let (rows, mut added) =
                    (b.global(global::ROWS + body as u32, Type::Narrow), b.int(0));
                for (_, nursery) in alike {
                    let (total, row) =
                        (b.global(nursery.total, Type::Narrow), b.op(Op::Add, rows, added));
                    b.set_global(nursery.first_row, row);
                    b.set_global(nursery.first_id, born);
                    born = b.checked(Op::Add, born, total, || {
                        plan.site(
                            nursery.span,
                            "with these births the world would pass the limit of 2,147,483,647 creatures ever born",
                        )
                    });
                    added = b.op(Op::Add, added, total);
                }
                b.set_global(more, added);
                reserves.push(Stage::Reserve { body, more });
            }
            b.set_global(global::BORN, born);
        });
        self.plan.step.stages.extend(reserves);
    }

    pub(super) fn admit_newborns(&mut self) {
        let (nurseries, model) = (std::mem::take(&mut self.plan.step.nurseries), self.model);
        self.for_each(Subjects::Other, |Lower { b, .. }, _| {
            // A body's last nursery is stored last.
            for (&(body, _), nursery) in &nurseries {
                let [first, total] =
                    [nursery.first_row, nursery.total].map(|word| b.global(word, Type::Narrow));
                let rows = b.op(Op::Add, first, total);
                b.set_global(global::ROWS + body as u32, rows);
            }
        });
        self.plan.hatched |= self.unit.notes.hatched;
        for (index, species) in model.species.iter().enumerate() {
            let first = nurseries.iter().find(|((body, _), _)| {
                *body == species.body.index() && self.unit.notes.hatched >> index & 1 != 0
            });
            if let (Some(budget), Some((_, first))) = (species.budget, first) {
                self.hold_to(budget, index, first.first_row);
            }
        }
    }

    /// Refuses, by lot, the births for which the step's survivors leave no room.
    fn hold_to(&mut self, budget: u32, species: usize, first_row: u32) {
        let body = self.model.species[species].body.index();
        let [older, newborn] = [(); 2].map(|()| self.plan.scratch(Extent::rows(body), 1));
        self.for_each(Subjects::Rows(body), |lower, row| {
            let ((is_one, _), first) =
                (lower.is_living(body, row, 1 << species), lower.b.global(first_row, Type::Narrow));
            let is_older = lower.b.op(Op::Lt, row, first);
            for (plane, is_of_age) in [(older, is_older), (newborn, lower.b.not(is_older))] {
                let flag = lower.b.and(is_one, is_of_age);
                lower.b.store(word_of(plane), row, flag);
            }
        });
        let ((_, survivors), (ranks, births)) = (self.scan(older), self.scan(newborn));
        let budget = self.plan.data(crate::Number { kind: crate::Kind::Int, bits: budget.into() });
        let (budget, alive) = (self.b.global(budget, Type::Narrow), self.alive(body));
        let room = self.b.op(Op::Sub, budget, survivors);
        let room = self.b.with(Op::Max, room, 0);
        let (key, salt) = (
            self.b.node(Type::Narrow, Def::Key),
            self.b.int((self.unit.salt.rotate_left(7) ^ species as u32).into()),
        );
        let key = self.b.mix(key, salt);
        self.plan.dying |= 1 << body;
        self.for_each(Subjects::Rows(body), |Lower { b, .. }, row| {
            let ([is_newborn, rank], is_full) = (
                [newborn, ranks].map(|plane| b.load(word_of(plane), row)),
                b.op(Op::Lt, room, births),
            );
            let is_at_risk = b.and(is_newborn, is_full);
            b.when(is_at_risk, |b| {
                let (place, dead) = (b.shuffled(rank, births, key), b.int(0));
                let fits = b.op(Op::Lt, place, room);
                let is_refused = b.not(fits);
                b.when(is_refused, |b| b.store(alive, row, dead));
            });
        });
        self.for_each(Subjects::Other, |Lower { b, .. }, _| {
            let (over, before) =
                (b.op(Op::Sub, births, room), b.global(global::REFUSED, Type::Narrow));
            let over = b.with(Op::Max, over, 0);
            let refused = b.op(Op::Add, before, over);
            b.set_global(global::REFUSED, refused);
        });
    }

    /// For the bodies that do not age by themselves.
    pub(super) fn age(&mut self) {
        for (body, _) in self.bodies_of(u32::MAX).into_iter().filter(|(body, _)| body.is_inert) {
            self.alive(body.index());
            self.for_each(Subjects::Rows(body.index()), |Lower { b, .. }, row| {
                let place = Location::named(body, "age").place;
                let age = b.load(place, row);
                let older = b.with(Op::Add, age, 1);
                let older = b.op(Op::Max, age, older);
                b.store(place, row, older);
            });
        }
    }

    pub(super) fn mark_all_alive(&mut self) {
        for (body, plane) in self.plan.alive.clone() {
            self.for_each(Subjects::Rows(body), |Lower { b, .. }, row| {
                let species = b
                    .load(Location::named(teem_rules::catalog::BODIES[body], "species").place, row);
                let mark = b.with(Op::Add, species, 1);
                b.store(word_of(plane), row, mark);
            });
        }
    }

    /// The living go out to a spare plane, closed up, and come back.
    pub(super) fn compact(&mut self) {
        for (body, set) in self
            .bodies_of(u32::MAX)
            .into_iter()
            .filter(|(body, _)| self.plan.dying >> body.index() & 1 != 0)
            .collect::<Vec<_>>()
        {
            let (body, words) =
                (body.index(), self.model.species[set.ilog2() as usize].row_words as u32);
            let (flags, spare) = (
                self.plan.scratch(Extent::rows(body), 1),
                self.plan.scratch(Extent::rows(body), words),
            );
            self.for_each(Subjects::Rows(body), |lower, row| {
                let (is_alive, _) = lower.is_living(body, row, set);
                lower.b.store(word_of(flags), row, is_alive);
            });
            let (ranks, living) = self.scan(flags);
            for is_going_out in [true, false] {
                self.for_each(Subjects::Rows(body), |Lower { b, .. }, row| {
                    let (moves, to, spaces) = match is_going_out {
                        true => (
                            b.load(word_of(flags), row),
                            b.load(word_of(ranks), row),
                            [Space::Rows(body), Space::Plane(spare)],
                        ),
                        false => (
                            b.op(Op::Lt, row, living),
                            row,
                            [Space::Plane(spare), Space::Rows(body)],
                        ),
                    };
                    b.when(moves, |b| {
                        let values: Vec<_> = (0..words)
                            .map(|word| b.load(Place::word(spaces[0], word), row))
                            .collect();
                        values.iter().for_each(|&value| b.settle(value));
                        (0..).zip(values).for_each(|(word, value)| {
                            b.store(Place::word(spaces[1], word), to, value)
                        });
                    });
                });
            }
            self.for_each(Subjects::Other, |lower, _| {
                lower.b.set_global(global::ROWS + body as u32, living)
            });
        }
    }
}
