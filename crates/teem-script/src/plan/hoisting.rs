//! Running a loop less often than it is written.
//!
//! One over the whole world that is the same for all subjects becomes stages of its own, which share
//! the work among threads. One that an earlier run of the step has been through is read back.

use teem_ir::{Each, Extent, Fold, Gather, Kernel, Op, Place, Reg, Source, Space, Stmt, Type};

use crate::Subjects;
use crate::build::has;
use crate::lower::{Lower, Mode, Value};
use crate::mistake::Span;

/// Members in one thread's share, and the threads that gather the results of those.
const SHARE: u32 = 32;
const GATHERERS: u32 = 256;

/// Where a loop's results are, and its fault.
#[derive(Clone)]
pub struct Kept {
    results: Vec<Place>,
    fault: Option<Reg>,
}

fn results_of(folds: &[Fold]) -> Vec<Reg> {
    folds.iter().flat_map(|fold| &fold.results).copied().collect()
}

impl Lower<'_> {
    /// Closes the innermost loop. `whole` tells that it goes over all cells, or over all of a species.
    pub fn close_loop(&mut self, span: Span, whole: Option<Subjects>) {
        let ((each, relays), spot) = (self.b.close_each(), self.spot(span));
        let (species, row) = match &self.run.subject {
            Value::Creature(me) => (me.set, me.row),
            _ => (0, Kernel::SUBJECT),
        };
        let nth = self
            .run
            .closed
            .as_mut()
            .filter(|_| self.b.depth() == 0)
            .map(|closed| *closed.entry(spot).and_modify(|count| *count += 1).or_default());
        let has_effects = has(&each.body, |stmt| matches!(stmt, Stmt::Atomic { .. }));
        let name = nth.filter(|_| !has_effects).map(|nth| (spot, nth, species));
        let results = results_of(&each.folds);
        let kept = match (name.and_then(|name| self.plan.step.kept.get(&name).cloned()), whole) {
            (Some(kept), _) => Some(kept),
            (None, Some(home)) if !has_effects && self.b.is_uniform(&each) => {
                let kept = self.hoist(each.clone(), home);
                self.plan.step.kept.extend(name.map(|name| (name, kept.clone())));
                Some(kept)
            }
            _ => None,
        };
        match kept {
            Some(Kept { results: places, fault }) => {
                for (result, place) in results.into_iter().zip(places) {
                    let index = if place.space == Space::Globals { self.b.int(0) } else { row };
                    let load = self.b.load(place, index);
                    self.b.redefine(result, load);
                }
                fault.into_iter().for_each(|site| self.b.emit(Stmt::Fail { when: site, site }));
            }
            None => {
                self.b.emit(Stmt::Each(Box::new(each)));
                if let Some(name) = name.filter(|_| {
                    self.run.mode != Mode::Final
                        && !self.is_repeating()
                        && !self.may_have_ended()
                        && !results.is_empty()
                }) {
                    self.keep_for_later_runs(name, &results, row);
                }
            }
        }
        relays.into_iter().for_each(|relay| self.b.emit(relay));
    }

    fn keep_for_later_runs(&mut self, name: (u32, u32, u32), results: &[Reg], row: Reg) {
        let extent = self.extent(self.home());
        let places = self
            .plan
            .step
            .keeping
            .get(&name)
            .map(|kept| kept.results.clone())
            .unwrap_or_else(|| self.places_for(results, Some(extent)));
        places.iter().zip(results).for_each(|(&place, &result)| self.b.store(place, row, result));
        self.plan.step.keeping.insert(name, Kept { results: places, fault: None });
    }

    /// In a new plane, or without an extent among the globals.
    fn places_for(&mut self, values: &[Reg], extent: Option<Extent>) -> Vec<Place> {
        let kinds: Vec<_> = values.iter().map(|&value| self.b.kind(value)).collect();
        let words =
            |kinds: &[Type]| kinds.iter().map(|&kind| 1 + u32::from(kind == Type::Wide)).sum();
        let plane = extent.map(|extent| self.plan.scratch(extent, words(&kinds)));
        let place = |(nth, &kind): (usize, &Type)| match plane {
            Some(plane) => Place::of(Space::Plane(plane), words(&kinds[..nth]), kind),
            None => Place::of(Space::Globals, self.plan.global(kind), kind),
        };
        kinds.iter().enumerate().map(place).collect()
    }

    fn hoist(&mut self, mut each: Each, home: Subjects) -> Kept {
        let (Source::Range { count, .. }, extent) = (each.source.clone(), self.extent(home)) else {
            unreachable!("a whole group is a range")
        };
        let can_fail = has(&each.body, |stmt| {
            matches!(stmt, Stmt::Fail { .. } | Stmt::Check(..) | Stmt::Each(_))
        });
        let one = self.b.int(1);
        if each.folds.is_empty() && !can_fail {
            let is_member = self.b.op(Op::Lt, Kernel::SUBJECT, count);
            let body = self.b.block(|b| {
                b.set(each.items[0], Kernel::SUBJECT);
                b.set(each.work, one);
                b.branch(is_member, each.body, Vec::new());
            });
            self.add_kernel(Subjects::Other, extent, body, true);
            return Kept { results: Vec::new(), fault: None };
        }
        let (caught, share) = (self.b.variable(Type::Narrow), self.b.int(SHARE.into()));
        let mut folds = each.folds.clone();
        each = Each {
            source: self.share_of(count, share),
            outer_work: one,
            site: None,
            caught: Some(caught),
            ..each
        };
        if can_fail {
            let (site, none) = (self.b.unary(Op::Widen, caught), self.b.wide(i64::MAX));
            let key = self.b.select(caught, site, none);
            folds.push(Fold { gather: Gather::Least, results: vec![key, key] });
        }
        let extent = match extent {
            Extent::Fixed(size) => Extent::Fixed(size.div_ceil(SHARE)),
            Extent::Rows { body, .. } => Extent::Rows { body, per: SHARE },
        };
        self.b.open();
        self.b.emit(Stmt::Each(Box::new(each)));
        let mut places = self.store_results(&folds, Some(extent));
        let mut count = self.divided(count, SHARE);
        for gatherers in [GATHERERS, 1] {
            let share = self.divided(count, gatherers);
            let source = self.share_of(count, share);
            self.b.open();
            let (items, _) = self.b.open_each(source, one, None);
            let mut loads = places
                .iter()
                .map(|&place| self.b.load(place, items[0]))
                .collect::<Vec<_>>()
                .into_iter();
            let depth = self.b.depth() - 1;
            for fold in &mut folds {
                fold.results = self.b.fold(
                    fold.gather,
                    loads.by_ref().take(fold.results.len()).collect(),
                    depth,
                );
            }
            let (gathering, _) = self.b.close_each();
            self.b.emit(Stmt::Each(Box::new(gathering)));
            places =
                self.store_results(&folds, (gatherers > 1).then_some(Extent::Fixed(gatherers)));
            count = self.b.int(gatherers.into());
        }
        let fault = can_fail.then(|| {
            let (first, none) = (self.b.int(0), self.b.int(0));
            let key = self.b.load(places[places.len() - 1], first);
            let (is_sound, site) = (self.b.is(key, i64::MAX), self.b.unary(Op::Low, key));
            self.b.select(is_sound, none, site)
        });
        Kept { results: places, fault }
    }

    /// Rounded up.
    fn divided(&mut self, count: Reg, by: u32) -> Reg {
        let raised = self.b.with(Op::Add, count, i64::from(by) - 1);
        self.b.with(Op::Div, raised, by.into())
    }

    /// The subject's part of `0..count`.
    fn share_of(&mut self, count: Reg, share: Reg) -> Source {
        let start = self.b.op(Op::Mul, Kernel::SUBJECT, share);
        let left = self.b.op(Op::Sub, count, start);
        Source::Range { start, count: self.b.op(Op::Min, left, share) }
    }

    /// Ends the open block with storing each subject's results, and makes a kernel of it.
    fn store_results(&mut self, folds: &[Fold], extent: Option<Extent>) -> Vec<Place> {
        let results = results_of(folds);
        let places = self.places_for(&results, extent);
        places
            .iter()
            .zip(results)
            .for_each(|(&place, result)| self.b.store(place, Kernel::SUBJECT, result));
        let body = self.b.close();
        self.add_kernel(Subjects::Other, extent.unwrap_or(Extent::Fixed(1)), body, true);
        places
    }
}
