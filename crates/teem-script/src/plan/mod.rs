//! Putting kernels into stages, and stages into the phases of a program.

mod hoisting;
mod loads;
mod lookups;
mod population;
mod rounds;
mod step;
mod units;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use teem_ir::{Extent, Kernel, Place, Plane, Reg, Space, Stage, Stmt, Type, global};

use crate::lower::{Lower, Spot};
use crate::mistake::Span;
use crate::{Metric, Model, Number, Subjects, size_of_variable};
pub use rounds::Pool;
pub use units::{RESERVED, compile};

pub const MOST_TALLIES: usize = 256;

/// What a first pass over a step has found out about all its runs.
#[derive(Default)]
pub struct Notes {
    /// What it reads of others than its subject, and what it assigns to by a claim.
    pub read: BTreeSet<Place>,
    pub claimed: BTreeSet<Place>,
    pub has_contests: bool,
    /// Whether any contest is for one of a group.
    pub has_choices: bool,
    pub eats_eaters: bool,
    /// The contests whose options are the same for all, each with the species that it was compiled for.
    pub pooled: BTreeSet<(Spot, u32)>,
    /// Each contest: its act, a bit for each species on offer or else 0, and its pool.
    pub contests: BTreeSet<(&'static str, u32, Option<Pool>)>,
    /// Whether two of those could be for the same thing, so that neither can be settled alone.
    pub has_rival_pools: bool,
    /// A bit for each species.
    pub hatched: u32,
    pub parts_species: bool,
}

/// The program so far. An attempt that fails goes back to a copy of it.
#[derive(Clone, Default)]
pub struct Plan {
    kernels: Vec<(Rc<Kernel>, Subjects)>,
    /// How many of those have been held to the limits.
    checked: usize,
    planes: Vec<Plane>,
    /// Scratch planes that no stage of the present function uses.
    free: Vec<usize>,
    globals: Vec<u32>,
    /// The global of each param.
    pub params: Vec<u32>,
    /// That of each setting that has been read, by its species, its drive and its key.
    settings: BTreeMap<(usize, String, String), u32>,
    pub tallies: Vec<(String, u32)>,
    tally_plane: Option<usize>,
    /// `None` is a condition to stop.
    sites: Vec<Option<(Span, Rc<str>)>>,
    site_numbers: BTreeMap<(Span, Rc<str>), u32>,
    reasons: Vec<String>,
    /// By body.
    alive: BTreeMap<usize, usize>,
    /// By position among the functions.
    metrics: BTreeMap<usize, Rc<Measure>>,

    pub dying: u32,
    turnover_every: u32,
    hatched: u32,
    pub step: step::Step,
}

/// A compiled metric.
struct Measure {
    metric: Metric,
    stages: Vec<Stage>,
    /// The metrics that must be worked out before it, in order.
    needs: Vec<usize>,
}

impl Plan {
    fn new(model: &Model) -> Self {
        let planes = model.cell_variables.iter().map(|own| {
            let size = size_of_variable(
                &own.name,
                [model.shape.width, model.shape.height].map(|side| side as u32),
            );
            Plane { extent: Extent::Fixed(size[0] * size[1]), width: own.value.kind.words() as u32 }
        });
        let mut plan = Self {
            planes: planes.collect(),
            globals: vec![0; global::FIRST_FREE as usize],
            ..Self::default()
        };
        plan.params = model.params.iter().map(|param| plan.data(param.value)).collect();
        plan
    }

    /// A global that starts with this value. It is no part of any kernel, so changing it compiles nothing.
    fn data(&mut self, value: Number) -> u32 {
        self.globals.extend(value.words());
        (self.globals.len() - value.kind.words()) as u32
    }

    pub fn setting(&mut self, species: usize, drive: &str, key: &str, value: Number) -> u32 {
        let key = (species, drive.into(), key.into());
        let word = self.settings.get(&key).copied().unwrap_or_else(|| self.data(value));
        *self.settings.entry(key).or_insert(word)
    }

    /// The plane that all tallies are added up in, and the entry of this one.
    pub fn tally(&mut self, name: String) -> (Place, usize) {
        let plane =
            self.tally_plane.unwrap_or_else(|| self.lasting(Extent::Fixed(MOST_TALLIES as u32), 2));
        let entry = self.tallies.iter().position(|(own, _)| *own == name).unwrap_or_else(|| {
            let word = self.global(Type::Wide);
            self.tallies.push((name, word));
            self.tallies.len() - 1
        });
        (Place::of(Space::Plane(*self.tally_plane.insert(plane)), 0, Type::Wide), entry)
    }

    fn global(&mut self, kind: Type) -> u32 {
        self.data(Number {
            kind: if kind == Type::Wide { crate::Kind::Float } else { crate::Kind::Int },
            bits: 0,
        })
    }

    pub fn site(&mut self, span: Span, why: &str) -> u32 {
        *self.site_numbers.entry((span, why.into())).or_insert_with(|| {
            self.sites.push(Some((span, why.into())));
            self.sites.len() as u32
        })
    }

    pub fn reason(&mut self, text: &str) -> usize {
        self.reasons.iter().position(|own| own == text).unwrap_or_else(|| {
            self.reasons.push(text.into());
            self.reasons.len() - 1
        })
    }

    /// One that no other stage ever uses.
    fn lasting(&mut self, extent: Extent, width: u32) -> usize {
        self.planes.push(Plane { extent, width });
        self.planes.len() - 1
    }

    /// One for the present function, which may hold anything.
    fn scratch(&mut self, extent: Extent, width: u32) -> usize {
        let found =
            self.free.iter().position(|&plane| self.planes[plane] == Plane { extent, width });
        let plane = found
            .map(|found| self.free.remove(found))
            .unwrap_or_else(|| self.lasting(extent, width));
        self.step.planes.push(plane);
        plane
    }

    /// The same, with zeros from this stage on.
    fn cleared(&mut self, extent: Extent, width: u32) -> usize {
        let plane = self.scratch(extent, width);
        self.step.stages.push(Stage::Clear(plane));
        plane
    }

    /// Ends a function, and gives its stages.
    fn finish(&mut self) -> step::Step {
        let step = std::mem::take(&mut self.step);
        self.free.extend(&step.planes);
        step
    }
}

fn word_of(plane: usize) -> Place {
    Place::word(Space::Plane(plane), 0)
}

impl Lower<'_> {
    pub fn extent(&self, subjects: Subjects) -> Extent {
        match subjects {
            Subjects::Cells | Subjects::Plots => {
                let shape = self.shape_of(subjects);
                Extent::Fixed((shape.width * shape.height) as u32)
            }
            Subjects::Rows(body) => Extent::rows(body),
            Subjects::Other => Extent::Fixed(1),
        }
    }

    /// Adds a stage that runs these statements, unless they do nothing.
    fn add_kernel(
        &mut self,
        subjects: Subjects,
        extent: Extent,
        body: Vec<Stmt>,
        keeps_checks: bool,
    ) {
        let kernel = self.b.kernel(extent, body, keeps_checks);
        if !kernel.body.is_empty() {
            self.plan.step.stages.push(Stage::Run(self.plan.kernels.len()));
            self.plan.kernels.push((Rc::new(kernel), subjects));
        }
    }

    /// A kernel that has no part in the code.
    fn for_each(&mut self, subjects: Subjects, build: impl FnOnce(&mut Self, Reg)) {
        self.b.open();
        build(self, Kernel::SUBJECT);
        let body = self.b.close();
        self.add_kernel(subjects, self.extent(subjects), body, true);
    }

    /// Copies the tallies to the globals, which a backend reads after each run.
    fn publish_tallies(&mut self) {
        self.for_each(Subjects::Other, |Lower { b, plan, .. }, _| {
            for (name, word) in plan.tallies.clone() {
                let (place, entry) = plan.tally(name);
                let entry = b.int(entry as i64);
                let count = b.load(place, entry);
                b.set_global(word, count);
            }
        });
    }

    /// Gives the plane with each entry's sum of those before it, and the sum of all.
    fn scan(&mut self, from: usize) -> (usize, Reg) {
        let (to, total) =
            (self.plan.scratch(self.plan.planes[from].extent, 1), self.plan.global(Type::Narrow));
        self.plan.step.stages.push(Stage::Scan { from, to, total });
        (to, self.b.global(total, Type::Narrow))
    }

    /// The plane with 1 + the species of each of a body's rows, or 0 for the dead.
    pub fn alive(&mut self, body: usize) -> Place {
        let known = self.plan.alive.get(&body).copied();
        let plane = known.unwrap_or_else(|| self.plan.lasting(Extent::rows(body), 1));
        self.plan.alive.insert(body, plane);
        word_of(plane)
    }

    /// Whether a row of a body is a living creature of these species, and its species.
    fn is_living(&mut self, body: usize, row: Reg, set: u32) -> (Reg, Reg) {
        let alive = self.alive(body);
        let mark = self.b.load(alive, row);
        if set.count_ones() == 1 {
            return (self.b.is(mark, i64::from(set.ilog2()) + 1), self.b.int(set.ilog2().into()));
        }
        let is_everyone = self.bodies_of(u32::MAX).iter().any(|&(_, all)| all == set);
        let is_one = if is_everyone {
            self.b.is_above(mark, 0)
        } else {
            self.b.has_bit(u64::from(set) << 1, mark)
        };
        (is_one, self.b.with(teem_ir::Op::Sub, mark, 1))
    }
}
