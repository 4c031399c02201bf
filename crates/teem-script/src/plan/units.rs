//! Each function with a decorator, and the phases that they make up.

use std::collections::BTreeSet;
use std::rc::Rc;

use teem_ir::{Def, Extent, Kernel, Op, Phase, Place, Program, Space, Stage, Stmt, Type};

use super::{Measure, Plan};
use crate::lower::{Group, Lower, Mode, Owned, Result, Stop, Unit, Value};
use crate::mistake::{Mistake, Span};
use crate::module::{Function, Role};
use crate::{Author, Drive, Kind, Metric, Model, Module, Number, Rules, Subjects, name_in_code};

/// Columns that tables of metrics have already.
pub const RESERVED: [&str; 7] = ["tick", "hash", "seed", "stopped", "Step", "RunId", "iteration"];
/// Of blocks within one another, where a loop counts as three. A shader allows about 120.
const DEEPEST: usize = 100;

/// The stages of some functions, and the metrics that they read.
#[derive(Default)]
struct Run {
    stages: Vec<Stage>,
    needs: BTreeSet<usize>,
}

pub fn compile(module: &Module, model: &Model) -> std::result::Result<Rules, Mistake> {
    Lower::new(module, model, Plan::new(model)).rules().map_err(|stop| match stop {
        Stop::Mistake(span, why) => module.mistake(span, why),
        Stop::Retry | Stop::Need(_) => unreachable!("each is handled where it can arise"),
    })
}

fn depth_of(body: &[Stmt]) -> usize {
    let depth = |stmt: &Stmt| {
        stmt.blocks().map(depth_of).into_iter().max().unwrap_or(0)
            + if matches!(stmt, Stmt::Each(_)) { 3 } else { 1 }
    };
    body.iter().map(depth).max().unwrap_or(0)
}

impl<'a> Lower<'a> {
    fn of_role(&self, role: Role) -> impl Iterator<Item = (usize, &'a Function)> + use<'a> {
        self.module.functions.iter().enumerate().filter(move |(_, function)| function.role == role)
    }

    fn rules(mut self) -> Result<Rules> {
        self.measure_all()?;
        let (mut rules, [mut start, mut arrive, mut drives, mut steps, mut stops, mut colours]): (
            Rules,
            [Run; 6],
        ) = Default::default();
        for (_, function) in self.of_role(Role::Start) {
            let grid = self.open(function)?;
            self.step(grid, &|lower| lower.run_as_step(function))?;
            self.close_with_fresh_metrics(&mut start)?;
            self.open(function)?;
            self.step(None, &|lower| lower.run_as_step(function))?;
            self.close_with_fresh_metrics(&mut arrive)?;
        }
        // A built-in drive has one kernel for all the species that give it one name.
        let mut answering: Vec<(u32, &Drive)> = Vec::new();
        for (index, species) in self.model.species.iter().enumerate() {
            for drive in species
                .drives
                .iter()
                .filter(|own| own.is_on && self.module.function_of(own).is_some())
            {
                let is_alike = |other: &Drive| {
                    (&other.prefix, &other.kind, other.author)
                        == (&drive.prefix, &drive.kind, Author::Teem)
                };
                match answering
                    .iter_mut()
                    .find(|(_, other)| drive.author == Author::Teem && is_alike(other))
                {
                    Some((set, _)) => *set |= 1 << index,
                    None => answering.push((1 << index, drive)),
                }
            }
        }
        for (species, drive) in answering {
            self.drive_of(species, drive)?;
            self.close(&mut drives)?;
        }
        self.age();
        self.close(&mut steps)?;
        for (_, function) in self.of_role(Role::Step) {
            let (grid, every) = (self.open(function)?, self.every(function)?);
            self.step(grid, &|lower| lower.run_as_step(function))?;
            if self.unit.notes.hatched | self.plan.step.dying != 0 {
                self.plan.turnover_every = common_divisor(self.plan.turnover_every, every);
            }
            if every > 1 {
                self.plan.step.stages =
                    vec![Stage::Every(every, std::mem::take(&mut self.plan.step.stages))];
            }
            self.close(&mut steps)?;
        }
        for run in
            [&mut start, &mut arrive, &mut steps].into_iter().filter(|run| !run.stages.is_empty())
        {
            self.publish_tallies();
            self.close(run)?;
        }
        for (_, function) in self.of_role(Role::Stop) {
            self.stop(function)?;
            self.close(&mut stops)?;
        }
        for (_, function) in self.of_role(Role::Colour) {
            self.colours(function, &mut rules)?;
            self.close(&mut colours)?;
        }
        drives.needs.append(&mut steps.needs);
        let metrics =
            Run { stages: Vec::new(), needs: self.plan.metrics.keys().copied().collect() };
        self.assemble(rules, [start, arrive, drives, steps, stops, metrics, colours])
    }

    fn assemble(mut self, rules: Rules, runs: [Run; 7]) -> Result<Rules> {
        let [start, arrive, drives, mut steps, stops, metrics, colours] =
            runs.map(|run| self.measured(run));
        let can_stop = !stops.is_empty();
        steps.extend((can_stop).then_some(Stage::Next(stops)));
        self.compact();
        let compact = self.plan.finish().stages;
        // Every body that is read must keep its order too.
        for (kernel, _) in self.plan.kernels.clone() {
            let loads = kernel.nodes.iter().filter_map(|node| {
                if let Def::Load(Place { space: Space::Rows(body), .. }, _) = node.def {
                    Some(body)
                } else {
                    None
                }
            });
            loads.for_each(|body| _ = self.alive(body));
        }
        self.mark_all_alive();
        let mut program = Program {
            shape: self.model.shape,
            cell_variables: self.model.cell_variables.len(),
            can_stop,
            ..Program::default()
        };
        let phases = [
            (Phase::Enter, self.plan.finish().stages),
            (Phase::Compact, compact),
            (Phase::Start, start),
            (Phase::Arrive, arrive),
            (Phase::Drives, drives),
            (Phase::Steps, steps),
            (Phase::Metrics, metrics),
            (Phase::Colours, colours),
        ];
        phases.into_iter().for_each(|(phase, stages)| program.phases[phase as usize] = stages);
        program.bearing =
            self.bodies_of(self.plan.hatched).iter().map(|(body, _)| 1 << body.index()).sum();
        let (plan, module) = (self.plan, self.module);
        let (kernels, subjects) = plan
            .kernels
            .into_iter()
            .map(|(kernel, subjects)| (Rc::unwrap_or_clone(kernel), subjects))
            .unzip();
        Ok(Rules {
            program: Program {
                kernels,
                planes: plan.planes,
                globals: plan.globals,
                bodies: plan.alive.into_iter().collect(),
                dying: plan.dying,
                turnover_every: if can_stop { 1 } else { plan.turnover_every },

                ..program
            },
            sites: plan
                .sites
                .into_iter()
                .map(|site| site.map(|(span, why)| module.mistake(span, &*why)))
                .collect(),
            subjects,
            metrics: plan.metrics.values().map(|measure| measure.metric.clone()).collect(),
            reasons: plan.reasons,
            hatched: plan.hatched,
            tallies: plan.tallies,
            handles_matter: module.handles_matter(),
            ..rules
        })
    }

    /// Its stages, after those of the metrics that it reads.
    fn measured(&self, Run { stages, needs }: Run) -> Vec<Stage> {
        let metrics = self.with_needs(needs).into_iter();
        metrics.flat_map(|metric| self.plan.metrics[&metric].stages.clone()).chain(stages).collect()
    }

    /// A start is in no tick, so its metrics show what the starts before it have done.
    fn close_with_fresh_metrics(&mut self, run: &mut Run) -> Result<()> {
        let mut own = Run::default();
        self.close(&mut own).map(|()| run.stages.extend(self.measured(own)))
    }

    /// These metrics and all that they need, each after its needs.
    fn with_needs(&self, metrics: BTreeSet<usize>) -> Vec<usize> {
        let (mut seen, with_needs) = (BTreeSet::new(), |metric: usize| {
            self.plan.metrics[&metric].needs.iter().copied().chain([metric])
        });
        metrics.into_iter().flat_map(with_needs).filter(|&metric| seen.insert(metric)).collect()
    }

    /// Starts on a function, and tells whether it is for cells or for plots.
    fn open(&mut self, function: &'a Function) -> Result<Option<Subjects>> {
        let maker = if self.module.is_built_in(function.source) { "teem " } else { "" };
        self.unit =
            Unit::new(function.role, &[maker, function.name()].concat(), function.span(), 0);
        self.begin(Mode::Final, Value::None);
        self.b.open();
        let mut grid = None;
        for (who, span) in self.listed(&function.who)? {
            match who {
                Value::Group(group) if let Group::Grid(own) = *group.0 => {
                    if grid.replace(own).is_some_and(|other| other != own)
                        || own == Subjects::Plots && function.role == Role::Colour
                    {
                        return self
                            .refuse(span, "plots need a `@step` or a `@start` without `cells`; a cell can read `cell.plot`");
                    }
                }
                who => {
                    self.unit.species |=
                        self.kin(who, span)?.iter().fold(0, |set, kin| set | kin.set)
                }
            }
        }
        self.b.close();
        Ok(grid)
    }

    /// Ends a function, and adds its stages to others.
    fn close(&mut self, run: &mut Run) -> Result<()> {
        let (mut step, unchecked) = (
            self.plan.finish(),
            std::mem::replace(&mut self.plan.checked, self.plan.kernels.len()),
        );
        if self.plan.kernels[unchecked..].iter().any(|(kernel, _)| depth_of(&kernel.body) > DEEPEST)
        {
            return self
                .refuse(self.unit.span, "with every call written out, this function is nested too deeply; split it into several steps");
        }
        run.stages.append(&mut step.stages);
        run.needs.append(&mut step.needs);
        Ok(())
    }

    fn every(&mut self, function: &'a Function) -> Result<u32> {
        let Some(every) = &function.every else { return Ok(1) };
        self.b.open();
        let (span, value) = (self.span(every), self.expression(every)?);
        let ticks = self.whole(value, span)?;
        self.b.close();
        match self.estimate(ticks) {
            Some(ticks @ 1..) => Ok(ticks as u32),
            _ => self.refuse(span, "`every` is a number of ticks from 1 up; write one, or a param"),
        }
    }

    fn run_as_step(&mut self, function: &'a Function) -> Result<()> {
        match self.run_function(function, Vec::new())? {
            Value::Answer(_) | Value::Colour(_) => self.refuse(
                function.span(),
                "a step returns nothing; put this function under `@drive` or `@colour(…)`",
            ),
            _ => Ok(()),
        }
    }

    /// The value of a metric that has been compiled.
    pub fn metric(&mut self, position: usize, span: Span) -> Result<Value<'a>> {
        let Some(Metric { kind, word, .. }) =
            self.plan.metrics.get(&position).map(|measure| measure.metric.clone())
        else {
            return match self.unit.waiting.contains(&position) {
                true => self.refuse(span, "this metric is made from itself; keep an earlier value in a variable, by a `@step`"),
                false => Err(Stop::Need(position)),
            };
        };
        self.plan.step.needs.insert(position);
        Ok(Value::Number(kind, self.b.global(word, kind.stored_as())))
    }

    fn measure_all(&mut self) -> Result<()> {
        for (position, _) in self.of_role(Role::Metric) {
            let mut waiting = vec![position];
            while let Some(&next) = waiting.last() {
                match self.measure(next, &waiting) {
                    Err(Stop::Need(other)) => waiting.push(other),
                    done => done.map(|()| _ = waiting.pop())?,
                }
            }
        }
        Ok(())
    }

    /// A kernel for the whole world.
    fn once<T>(
        &mut self,
        function: &'a Function,
        then: impl Fn(&mut Self, Value<'a>) -> Result<T>,
    ) -> Result<T> {
        self.settled(|lower| {
            lower.b.open();
            lower.begin(Mode::Final, Value::None);
            let value = lower.run_function(function, Vec::new())?;
            if value == Value::None {
                return lower.refuse(
                    function.span(),
                    "this gives no value; end it with `return`, and what it is to give",
                );
            }
            let (result, body) = (then(lower, value)?, lower.b.close());
            lower.add_kernel(Subjects::Other, Extent::Fixed(1), body, true);
            Ok(result)
        })
    }

    fn measure(&mut self, position: usize, waiting: &[usize]) -> Result<()> {
        let function = &self.module.functions[position];
        if self.plan.metrics.contains_key(&position) {
            return Ok(());
        }
        if RESERVED.contains(&function.name()) {
            return self.refuse(
                function.span(),
                "tables of metrics have a column of this name already; give it another",
            );
        }
        self.open(function)?;
        self.unit.waiting = waiting.into();
        let metric = self.once(function, |lower, value| {
            let (kind, reg) = lower.number(value, function.span())?;
            let word = lower.plan.global(kind.stored_as());
            lower.b.set_global(word, reg);
            let ratio = match lower.b.def(reg) {
                Def::Apply(Op::Quotient, top, bottom) => Some([top, bottom].map(|part| {
                    let word = lower.plan.global(Type::Wide);
                    lower.b.set_global(word, part);
                    word
                })),
                _ => None,
            };
            Ok(Metric { name: function.name().into(), kind, word, ratio })
        })?;
        let mut run = Run::default();
        self.close(&mut run)?;
        let needs = self.with_needs(run.needs);
        self.plan.metrics.insert(position, Rc::new(Measure { metric, stages: run.stages, needs }));
        Ok(())
    }

    /// To a backend, a stop is one more fault.
    fn stop(&mut self, function: &'a Function) -> Result<()> {
        self.open(function)?;
        self.once(function, |lower, value| {
            let stops = lower.truth(&value, function.span())?;
            lower.plan.sites.push(None);
            lower.b.fail(stops, lower.plan.sites.len() as u32);
            Ok(())
        })
    }

    /// `species` has a bit for each.
    fn drive_of(&mut self, species: u32, drive: &'a Drive) -> Result<()> {
        let function = self.module.function_of(drive).expect("the scene has found it");
        self.unit = Unit::new(Role::Drive, &drive.prefix, function.span(), species);
        self.unit.prefix = drive.prefix.clone();
        self.step(None, &|lower| {
            let (zero, me) = (lower.b.int(0), lower.run.subject.clone());
            let given = function.parameters().skip(1).map(|parameter| {
                let value = lower.setting(
                    &me,
                    &drive.kind,
                    &name_in_code(parameter.name()),
                    function.span(),
                )?;
                Ok((parameter.name().as_str(), (value, function.span())))
            });
            let given = given.collect::<Result<_>>()?;
            let [answer, x, y, z, speed] = match lower.run_function(function, given)? {
                Value::Answer(parts) => parts,
                Value::Maybe { present, value, .. } if let Value::Answer(parts) = *value => {
                    parts.map(|part| lower.b.select(present, part, zero))
                }
                other => {
                    return lower.refuse(
                        function.span(),
                        format!(
                            "this gives {}; a drive returns `toward(…)`, `away(…)`, `heading(…)`, `stay()` or `skip(\"why\")`",
                            other.in_words()
                        ),
                    );
                }
            };
            let way = [("dx", x), ("dy", y), ("dz", z), ("speed_wanted", speed)]
                .map(|(name, part)| (name, Value::Number(Kind::Float, lower.b.raised(part, 16))));
            let mut parts = [("answer", Value::Number(Kind::Int, answer))].into_iter().chain(way);
            parts.try_for_each(|(name, value)| {
                lower.write(
                    &me,
                    Owned::Me,
                    &name_in_code(&format!("{}.{name}", drive.prefix)),
                    value,
                )
            })
        })
    }

    fn colours(&mut self, function: &'a Function, rules: &mut Rules) -> Result<()> {
        let grid = self.open(function)?;
        for (home, _) in self.parts(grid) {
            let is_new = match home {
                Subjects::Rows(body) => rules.creature_colours.iter().all(|&(own, _)| own != body),
                _ => rules.cell_colours.is_none(),
            };
            if is_new {
                let plane =
                    self.plan.lasting(self.extent(home), 1 + u32::from(home != Subjects::Cells));
                self.plan.step.stages.push(Stage::Clear(plane));
                match home {
                    Subjects::Rows(body) => rules.creature_colours.push((body, plane)),
                    _ => rules.cell_colours = Some(plane),
                }
            }
        }
        self.settled(|lower| {
            lower.run_all(grid, Mode::Final, &|lower| {
                let value = lower.run_function(function, Vec::new())?;
                let Some(colour) = lower.colour(&value).filter(|_| value != Value::None) else {
                    return lower.refuse(
                        function.span(),
                        format!(
                            "this gives {} that is no colour; return six hex digits, as in `\"#40a040\"`, or `ramp(share)`",
                            value.in_words()
                        ),
                    );
                };
                let (plane, words) = match (lower.home(), lower.run.subject.clone()) {
                    (Subjects::Rows(body), Value::Creature(me)) => (
                        rules.creature_colours.iter().find(|own| own.0 == body).map(|own| own.1),
                        vec![lower.id(me), colour],
                    ),
                    _ => (rules.cell_colours, vec![colour]),
                };
                let plane = Space::Plane(plane.expect("it has just been made"));
                lower.b.when(colour, |b| {
                    (0..).zip(words).for_each(|(word, value)| {
                        b.store(Place::word(plane, word), Kernel::SUBJECT, value)
                    })
                });
                Ok(())
            })
        })
    }

    /// Its value, if it follows from constants and params.
    pub(super) fn estimate(&self, reg: teem_ir::Reg) -> Option<i64> {
        let guess = |place: Place| {
            let kind = if place.bits == 64 { Kind::Float } else { Kind::Int };
            (place.space == Space::Globals)
                .then(|| Number::read(kind, &self.plan.globals[place.word as usize..]).bits)
        };
        self.b.estimate(reg, &guess, 12)
    }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
