//! The stages that settle a step's contests.

use teem_ir::{Kernel, Op, Place, Reg, Stage, Stmt, Type};

use super::lookups::Listing;
use super::step::Body;
use super::word_of;
use crate::Subjects;
use crate::lower::{Lower, Mode, Prize, Result, Spot, Value};

/// After so many rounds of meals, long chains are cut at random places and not only from their heads.
const PATIENT_ROUNDS: i64 = 32;

/// Options that are the same for all: the act, and where they are written or else their species.
pub type Pool = (&'static str, Option<(Spot, u32)>, u32);

/// Planes: 1 for each row that wishes for something of a pool, and 1 + the index of what it gets.
#[derive(Clone, Copy)]
pub struct Contenders {
    pub wishes: usize,
    pub prizes: usize,
}

impl<'a> Lower<'a> {
    pub fn board(&mut self, prize: Prize, home: Subjects) -> Place {
        if let Subjects::Rows(body) = home {
            self.alive(body);
        }
        let known = self.plan.step.boards.get(&(prize, home)).copied();
        let plane = known.unwrap_or_else(|| self.plan.scratch(self.extent(home), 1));
        self.plan.step.boards.insert((prize, home), plane);
        word_of(plane)
    }

    pub fn contenders(&mut self, pool: Pool, home: Subjects) -> Contenders {
        let (known, extent) = (self.plan.step.pools.get(&(pool, home)).copied(), self.extent(home));
        let planes = known.unwrap_or_else(|| Contenders {
            wishes: self.plan.cleared(extent, 1),
            prizes: self.plan.scratch(extent, 1),
        });
        *self.plan.step.pools.entry((pool, home)).or_insert(planes)
    }

    /// Pairs a pool's contenders with its options, by one shuffle of whichever are more.
    pub fn deal(&mut self, pool: Pool, options: Listing, board: Place, key: Reg) {
        self.plan.step.dealt.insert(pool);
        let homes = self
            .plan
            .step
            .pools
            .iter()
            .filter(|((own, _), _)| *own == pool)
            .map(|(&(_, home), &planes)| (home, planes));
        let (homes, mut count, mut ranked) = (homes.collect::<Vec<_>>(), self.b.int(0), Vec::new());
        for (home, planes) in homes {
            let (ranks, own) = self.scan(planes.wishes);
            ranked.push((home, planes, ranks, count));
            count = self.b.op(Op::Add, count, own);
        }
        let most = self.b.op(Op::Max, count, options.count);
        for (home, Contenders { wishes, prizes }, ranks, before) in ranked {
            self.for_each(home, |lower, row| {
                let Subjects::Rows(body) = home else { return };
                let ([wishes, rank], tag, nothing) = (
                    [wishes, ranks].map(|plane| lower.b.load(word_of(plane), row)),
                    lower.tag(body, row),
                    lower.b.int(0),
                );
                lower.b.store(word_of(prizes), row, nothing);
                lower.b.when(wishes, |b| {
                    let rank = b.op(Op::Add, rank, before);
                    let nth = b.shuffled(rank, most, key);
                    let (is_an_option, index) =
                        (b.op(Op::Lt, nth, options.count), b.load(word_of(options.plane), nth));
                    b.when(is_an_option, |b| {
                        let mark = b.with(Op::Add, index, 1);
                        b.store(word_of(prizes), row, mark);
                        b.store(board, index, tag);
                    });
                });
            });
        }
    }

    /// Runs each subject up to its contested act, and fills the boards.
    pub(super) fn file_claims(&mut self, body: Body<'_, 'a>) -> Result<()> {
        let (parts, mut kernels) = (self.parts(None), Vec::new());
        let mut homes: Vec<_> = parts.iter().map(|&(home, _)| home).collect();
        homes.sort_unstable();
        homes.dedup();
        for home in homes {
            self.b.open();
            self.claims_of(home, &parts, body)?;
            kernels.push((home, self.b.close()));
        }
        self.end_of_runs();
        let before = std::mem::take(&mut self.plan.step.stages);
        kernels
            .into_iter()
            .for_each(|(home, run)| self.add_kernel(home, self.extent(home), run, false));
        let rounds = self.unit.notes.eats_eaters.then(|| self.settle_meals());
        let clear = |lasts: bool| {
            let boards = self
                .plan
                .step
                .boards
                .iter()
                .filter(move |((prize, _), _)| (*prize >= Prize::Eaten) == lasts);
            boards.map(|(_, &plane)| Stage::Clear(plane)).collect::<Vec<_>>()
        };
        let (lasting, round) = (clear(true), clear(false));
        let round =
            [round, std::mem::replace(&mut self.plan.step.stages, [before, lasting].concat())]
                .concat();
        match rounds {
            Some(words) => {
                self.for_each(Subjects::Other, |lower, _| {
                    words.iter().for_each(|&word| lower.b.set_global(word, Kernel::SUBJECT))
                });
                self.plan.step.stages.push(Stage::Repeat(words[0], round));
            }
            None => self.plan.step.stages.extend(round),
        }
        Ok(())
    }

    /// A thread files its own subject's claim, and then that of each one whom it displaces.
    fn claims_of(
        &mut self,
        home: Subjects,
        parts: &[(Subjects, u32)],
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let (displaced, end) = (self.b.variable(Type::Narrow), self.b.label());
        let run = |lower: &mut Self| {
            lower.run.ending = Some((end, displaced));
            body(lower)
        };
        let (Subjects::Rows(own), true) = (home, self.may_displace()) else {
            self.b.open();
            parts
                .iter()
                .filter(|part| part.0 == home)
                .try_for_each(|&part| self.run_for(part, Kernel::SUBJECT, Mode::Claim, run))?;
            let runs = self.b.close();
            self.b.emit(Stmt::Block { label: end, repeats: false, body: runs });
            return Ok(());
        };
        let (first, turn, nobody, again) = (
            self.tag(own, Kernel::SUBJECT),
            self.b.variable(Type::Narrow),
            self.b.int(0),
            self.b.label(),
        );
        self.b.set(displaced, first);
        self.b.open();
        self.b.set(turn, displaced);
        self.b.set(displaced, nobody);
        let (its_body, row) = self.untagged(turn);
        self.b.open();
        for &part in parts {
            let is_it = match part.0 {
                Subjects::Rows(body) if parts.iter().any(|other| other.0 != home) => {
                    self.b.is(its_body, body as i64)
                }
                _ => self.b.int(1),
            };
            self.only_if(is_it, |lower| lower.run_for(part, row, Mode::Claim, run))?;
        }
        let runs = self.b.close();
        self.b.emit(Stmt::Block { label: end, repeats: false, body: runs });
        self.b.emit(Stmt::If {
            test: displaced,
            then: Vec::new(),
            otherwise: vec![Stmt::Exit(again)],
        });
        let pass = self.b.close();
        self.b.emit(Stmt::Block { label: again, repeats: true, body: pass });
        Ok(())
    }

    fn may_displace(&self) -> bool {
        let notes = &self.unit.notes;
        notes.has_choices && notes.contests.iter().any(|(.., pool)| pool.is_none())
            || notes.eats_eaters
    }

    /// Ends a round: a meal counts if nobody is about to eat the eater. In a ring of eaters none would,
    /// so there the one with the highest priority eats. Gives its globals, the first of which tells
    /// that a meal is still open.
    fn settle_meals(&mut self) -> [u32; 4] {
        let words @ [is_open, has_advanced, is_stuck, round] =
            [(); 4].map(|()| self.plan.global(Type::Narrow));
        let (zero, one, eaters) = (self.b.int(0), self.b.int(1), self.bodies_of(self.unit.species));
        let [was_open, had_advanced, stuck, rounds] =
            words.map(|word| self.b.global(word, Type::Narrow));
        self.for_each(Subjects::Other, |Lower { b, .. }, _| {
            let (stood, is_late, next) = (
                b.op(Op::Lt, had_advanced, was_open),
                b.is_above(rounds, PATIENT_ROUNDS),
                b.with(Op::Add, rounds, 1),
            );
            let stuck = [stood, is_late].into_iter().fold(stuck, |any, more| b.or(any, more));
            [(is_stuck, stuck), (round, next), (is_open, zero), (has_advanced, zero)]
                .into_iter()
                .for_each(|(word, value)| b.set_global(word, value));
        });
        // The one who holds the creature with a tag, or 0.
        let hunter_of = |lower: &mut Self, tag: Reg| {
            let (its_body, row) = lower.untagged(tag);
            eaters.iter().fold(zero, |other, (body, _)| {
                let (board, is_it) = (
                    lower.board(Prize::Meal, Subjects::Rows(body.index())),
                    lower.b.is(its_body, body.index() as i64),
                );
                let hunter = lower.b.load(board, row);
                lower.b.select(is_it, hunter, other)
            })
        };
        let prey = self.bodies_of(u32::MAX).into_iter().filter(|(body, _)| {
            self.plan.step.boards.contains_key(&(Prize::Meal, Subjects::Rows(body.index())))
        });
        for (body, set) in prey.collect::<Vec<_>>() {
            self.for_each(Subjects::Rows(body.index()), |lower, row| {
                let prey = lower.creature(row, set);
                let (eater, id) =
                    (lower.holder_of(Prize::Meal, &Value::Creature(prey)), lower.id(prey));
                let hunter = hunter_of(lower, eater);
                let (its_hunter, own) = (hunter_of(lower, hunter), lower.priority_by_tag(eater));
                let others = [lower.priority(id), lower.priority_by_tag(hunter)];
                let is_hunted_too = lower.b.is_not(its_hunter, 0);
                let is_highest = others
                    .into_iter()
                    .map(|other| lower.b.op(Op::Lt, other, own))
                    .collect::<Vec<_>>();
                let breaks_in = is_highest
                    .into_iter()
                    .chain([is_hunted_too])
                    .fold(stuck, |all, more| lower.b.and(all, more));
                let (is_safe, (its_body, its_row)) = (lower.b.is(hunter, 0), lower.untagged(eater));
                let (eats, eaten) = (
                    lower.b.or(is_safe, breaks_in),
                    lower.board(Prize::Eaten, Subjects::Rows(body.index())),
                );
                let fed: Vec<_> = eaters
                    .iter()
                    .map(|(body, _)| {
                        (body.index() as i64, lower.board(Prize::Fed, Subjects::Rows(body.index())))
                    })
                    .collect();
                lower.b.when(eater, |b| {
                    let then = b.block(|b| {
                        b.store(eaten, row, eater);
                        b.set_global(has_advanced, one);
                        for (body, board) in fed {
                            let is_it = b.is(its_body, body);
                            b.when(is_it, |b| b.store(board, its_row, one));
                        }
                    });
                    let otherwise = b.block(|b| b.set_global(is_open, one));
                    b.branch(eats, then, otherwise);
                });
            });
        }
        words
    }

    /// Where eaters may be eaten, none dies before all have had their turn.
    pub(super) fn remove_the_eaten(&mut self) {
        for (body, set) in self.bodies_of(u32::MAX) {
            let Some(&eaten) =
                self.plan.step.boards.get(&(Prize::Eaten, Subjects::Rows(body.index())))
            else {
                continue;
            };
            self.for_each(Subjects::Rows(body.index()), |lower, row| {
                let (eater, prey) = (lower.b.load(word_of(eaten), row), lower.creature(row, set));
                let is_eaten = lower.b.is_not(eater, 0);
                lower.remove(prey, is_eaten);
            });
        }
    }
}
