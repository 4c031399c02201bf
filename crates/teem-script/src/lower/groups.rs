//! Groups, and going over their members.

use std::rc::Rc;

use ruff_python_ast::{Comprehension, Expr};
use teem_ir::{Near, Op, Place, Reg, Shape, Source, Space, Type};

use super::{Cell, Context, Creature, Lower, Owned, Result, Scope, Value};
use crate::mistake::Span;
use crate::{FLOAT_ONE, Kind, PLOT_SHIFT, Subjects};

pub const TOO_MUCH_WORK: &str = "this loop, times those around it, is over the limit of 4,000,000 passes for one creature or cell";

/// A radius that takes in any world.
pub const EVERYWHERE: i64 = 46_340 * FLOAT_ONE;

/// One species, which may be any of a set.
#[derive(Clone, Copy)]
pub struct Kin {
    pub id: Reg,
    pub set: u32,
}

#[derive(Clone)]
pub enum Group<'a> {
    /// All cells, or all plots.
    Grid(Subjects),
    Species(Kin),
    Range {
        start: Reg,
        count: Reg,
        step: Reg,
    },
    Tuple(Vec<Value<'a>>),
    Around {
        middle: Cell,
        radius: Reg,
    },
    Sides(Cell),
    Within {
        cell: Cell,
        kin: Vec<Kin>,
    },
    /// `place` is in 16.16, and `radius` a float.
    Near {
        centre: Creature,
        place: [Reg; 3],
        radius: Reg,
        kin: Vec<Kin>,
    },
    /// Without a `reach`, that is the sum of their radii.
    Touching {
        centre: Creature,
        reach: Option<Reg>,
        kin: Vec<Kin>,
    },
    Generator(Rc<Generator<'a>>),
    /// The one with this position, which depends on the path that was taken.
    OneOf(Reg, Vec<Self>),
}

/// It keeps what its names stood for where it was written, and draws the same whenever it is gone over.
pub struct Generator<'a> {
    element: &'a Expr,
    clauses: &'a [Comprehension],
    first: Group<'a>,
    context: Context<'a>,
}

pub type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Lower<'a>, Value<'a>) -> Result<()>;

impl Group<'_> {
    /// The whole group of cells or of one species that its members are picked from, as they are.
    pub fn whole(&self) -> Option<&Self> {
        match self {
            Self::Grid(_) => Some(self),
            Self::Species(kin) => (kin.set.count_ones() == 1).then_some(self),
            Self::Generator(own) => match (own.element, own.clauses) {
                (Expr::Name(element), [Comprehension { target: Expr::Name(target), .. }])
                    if element.id == target.id =>
                {
                    own.first.whole()
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether its outermost loop goes over all cells, or all of a species.
    pub fn is_of_the_world(&self) -> bool {
        if let Self::Generator(own) = self {
            own.first.is_of_the_world()
        } else {
            matches!(self, Self::Grid(_) | Self::Species(_))
        }
    }
}

impl<'a> Lower<'a> {
    pub fn group(&mut self, value: Value<'a>, span: Span) -> Result<Group<'a>> {
        let value = self.present(value, span)?;
        let cure = match self.species_named(value.clone(), span).unwrap_or(value) {
            Value::Group(group) => return Ok((*group.0).clone()),
            Value::Species { id, set } => return Ok(Group::Species(Kin { id, set })),
            Value::Tuple(items) => return Ok(Group::Tuple(items)),
            number @ Value::Number(..) => {
                number.in_words() + "; to count up to it, write `range(…)`"
            }
            cell @ Value::Cell(_) => {
                cell.in_words() + "; write `.around(1)` or `.creatures(…)` after it"
            }
            other => other.in_words() + "; write `cells`, a species, `me.near(…)` or the like",
        };
        self.refuse(span, format!("this needs a group, and not {cure}"))
    }

    /// A species, or a tuple of them.
    pub fn kin(&mut self, value: Value<'a>, span: Span) -> Result<Vec<Kin>> {
        let value = self.present(value, span)?;
        match self.species_named(value, span)? {
            Value::Species { id, set } => Ok(vec![Kin { id, set }]),
            Value::Tuple(items) => Ok(items
                .into_iter()
                .map(|item| self.kin(item, span))
                .collect::<Result<Vec<_>>>()?
                .concat()),
            other => {
                let example = self
                    .model
                    .species
                    .first()
                    .map_or("sheep".into(), |species| crate::name_in_code(&species.name));
                self.refuse(
                    span,
                    format!(
                        "this needs a species, and not {}; write its name, such as `{example}`",
                        other.in_words()
                    ),
                )
            }
        }
    }

    pub fn generator(
        &mut self,
        element: &'a Expr,
        clauses: &'a [Comprehension],
        span: Span,
    ) -> Result<Value<'a>> {
        let first = self.expression(&clauses[0].iter)?;
        let (first, id) = (self.group(first, self.span(&clauses[0].iter))?, self.spot(span));
        let scope = Rc::new(Scope {
            id,
            source: span.source,
            locals: Default::default(),
            parent: Some(self.cx.scope.clone()),
        });
        let context = Context { scope, call: id, is_pure: true, ..self.cx.clone() };
        Ok(Value::group(Group::Generator(Rc::new(Generator { element, clauses, first, context }))))
    }

    /// That of the cells, or of the plots.
    pub fn shape_of(&self, grid: Subjects) -> Shape {
        let shape = self.model.shape;
        let along =
            |side: i32| if grid == Subjects::Plots { ((side - 1) >> PLOT_SHIFT) + 1 } else { side };
        Shape { width: along(shape.width), height: along(shape.height), ..shape }
    }

    pub fn cell_at(&mut self, grid: Subjects, x: Reg, y: Reg) -> Cell {
        let (width, is_plot) =
            (self.b.int(self.shape_of(grid).width.into()), grid == Subjects::Plots);
        Cell { is_plot, index: self.b.mul_add(y, width, x), x, y, owned: None, is_other: false }
    }

    pub fn cell_numbered(&mut self, grid: Subjects, index: Reg) -> Cell {
        let (width, is_plot) = (i64::from(self.shape_of(grid).width), grid == Subjects::Plots);
        let y = self.b.with(Op::Div, index, width);
        let before = self.b.with(Op::Mul, y, width);
        Cell {
            is_plot,
            index,
            x: self.b.op(Op::Sub, index, before),
            y,
            owned: None,
            is_other: false,
        }
    }

    /// The cell so far from another, and whether that is in the world.
    pub fn cell_beside(&mut self, cell: Cell, offsets: [Reg; 2]) -> (Reg, Cell) {
        let (shape, mut is_inside) = (self.shape_of(cell.home()), self.b.int(1));
        let [x, y] = [(cell.x, offsets[0], shape.width), (cell.y, offsets[1], shape.height)].map(
            |(at, by, size)| {
                let sum = self.b.op(Op::Add, at, by);
                if shape.wraps || sum == at {
                    return if sum == at { at } else { self.b.with(Op::Mod, sum, size.into()) };
                }
                let inside = self.b.clamp(sum, 0, i64::from(size) - 1);
                let fits = self.b.op(Op::Eq, inside, sum);
                is_inside = self.b.and(is_inside, fits);
                inside
            },
        );
        (is_inside, self.cell_at(cell.home(), x, y))
    }

    /// Visits each member, in loops that have no order.
    pub fn members(&mut self, group: &Group<'a>, span: Span, visit: Visit<'_, 'a>) -> Result<()> {
        let outer = (std::mem::replace(&mut self.run.trail, self.b.int(0)), self.run.identity);
        self.each(group, span, visit)?;
        (self.run.trail, self.run.identity) = outer;
        Ok(())
    }

    fn each(&mut self, group: &Group<'a>, span: Span, visit: Visit<'_, 'a>) -> Result<()> {
        let (zero, is_subject) = (self.b.int(0), |cell: &Cell| cell.owned == Some(Owned::Me));
        match *group {
            Group::Grid(_) | Group::Range { .. } | Group::Tuple(_) => {
                let count = self.count(group, span)?;
                if self.b.constant(count) == Some(0) && matches!(group, Group::Tuple(_)) {
                    return Ok(());
                }
                self.looping(
                    Source::Range { start: zero, count },
                    if let Group::Grid(grid) = *group { Some(grid) } else { None },
                    span,
                    |lower, items| {
                        let member = lower.nth(group, items[0], span)?;
                        lower.visit(member, items[0], visit)
                    },
                )
            }
            Group::Species(kin) => {
                (0..32).filter(|species| kin.set >> species & 1 != 0).try_for_each(|species| {
                    self.need_one_species(kin)?;
                    let (roster, is_it) = (self.roster(species), self.b.is(kin.id, species as i64));
                    let count = self.b.select(is_it, roster.count, zero);
                    self.looping(
                        Source::Range { start: zero, count },
                        Some(Subjects::Rows(self.model.species[species].body.index())),
                        span,
                        |lower, items| {
                            let row =
                                lower.b.load(Place::word(Space::Plane(roster.plane), 0), items[0]);
                            let member = lower.creature(row, 1 << species);
                            lower.visit_creature(member, visit)
                        },
                    )
                })
            }
            Group::Around { middle, radius } if middle.is_plot => {
                let count = self.count(group, span)?;
                self.looping(Source::Range { start: zero, count }, None, span, |lower, items| {
                    let plot = Cell {
                        is_other: is_subject(&middle),
                        ..lower.nth_around(middle, radius, items[0])
                    };
                    lower.visit(Value::Cell(plot), plot.index, visit)
                })
            }
            Group::Touching { centre, reach, ref kin } => {
                self.by_body(kin).into_iter().try_for_each(|part| {
                    let (place, radius) = self.reach_of_contact(centre, reach, part.0, span)?;
                    self.each_near(centre, place, radius, part, span, &mut |lower, other| {
                        lower.if_touching(centre, &other, reach, span, |lower| {
                            visit(lower, other.clone())
                        })
                    })
                })
            }
            Group::Around { middle, radius } => self.looping(
                Source::Square { x: middle.x, y: middle.y, radius },
                None,
                span,
                |lower, items| {
                    let cell = Cell {
                        is_plot: false,
                        index: items[0],
                        x: items[1],
                        y: items[2],
                        owned: None,
                        is_other: is_subject(&middle),
                    };
                    lower.visit(Value::Cell(cell), cell.index, visit)
                },
            ),
            Group::Sides(middle) => {
                let count = self.b.int(4);
                self.looping(Source::Range { start: zero, count }, None, span, |lower, items| {
                    let (is_there, cell) = lower.side(middle, items[0]);
                    lower.only_if(is_there, |lower| {
                        lower.visit(
                            Value::Cell(Cell { is_other: is_subject(&middle), ..cell }),
                            cell.index,
                            visit,
                        )
                    })
                })
            }
            Group::Within { cell, ref kin } => {
                self.by_body(kin).into_iter().try_for_each(|(kin, is_its)| {
                    let index = self.index(kin.set, None, true);
                    let (bin, count) = self.bin_of_cell(&index, cell, kin, is_its);
                    let start = self.b.load(Place::word(Space::Plane(index.starts), 0), bin);
                    self.looping(Source::Range { start, count }, None, span, |lower, items| {
                        let row =
                            lower.b.load(Place::word(Space::Plane(index.members), 0), items[0]);
                        let member = Creature { species: kin.id, ..lower.creature(row, kin.set) };
                        lower.visit_creature(member, visit)
                    })
                })
            }
            Group::Near { centre, place, radius, ref kin } => {
                self.by_body(kin).into_iter().try_for_each(|(kin, is_its)| {
                    self.each_near(centre, place, radius, (kin, is_its), span, visit)
                })
            }
            Group::OneOf(position, ref groups) => (0..).zip(groups).try_for_each(|(nth, group)| {
                let is_it = self.b.is(position, nth);
                self.only_if(is_it, |lower| lower.each(group, span, visit))
            }),
            Group::Generator(ref generator) => {
                let consumer = std::mem::replace(&mut self.cx, generator.context.clone());
                self.clause(generator, 0, &generator.first, span, &mut |lower, element| {
                    let own = std::mem::replace(&mut lower.cx, consumer.clone());
                    visit(lower, element)?;
                    lower.cx = own;
                    Ok(())
                })?;
                self.cx = consumer;
                Ok(())
            }
        }
    }

    fn clause(
        &mut self,
        generator: &Generator<'a>,
        nth: usize,
        group: &Group<'a>,
        span: Span,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        let (clause, before) = (&generator.clauses[nth], self.cx.clone());
        self.each(group, span, &mut |lower, member| {
            lower.cx = before.clone();
            lower.cx.chain = lower.b.mix(generator.context.chain, lower.run.trail);
            lower.bind_members(&clause.target, member)?;
            lower.filtered(&clause.ifs, &mut |lower| match generator.clauses.get(nth + 1) {
                None => {
                    lower.expression(generator.element).and_then(|element| visit(lower, element))
                }
                Some(next) => {
                    let (at, inner) = (lower.span(&next.iter), lower.expression(&next.iter)?);
                    let inner = lower.group(inner, at)?;
                    lower.nested(at, |lower| lower.clause(generator, nth + 1, &inner, span, visit))
                }
            })
        })
    }

    fn bind_members(&mut self, target: &'a Expr, member: Value<'a>) -> Result<()> {
        let Expr::Name(name) = target else { return self.assign(target, member) };
        self.bind(super::flow::Key::Local(self.cx.scope.id, name.id.as_str()), member);
        Ok(())
    }

    fn filtered(
        &mut self,
        tests: &'a [Expr],
        then: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some((test, rest)) = tests.split_first() else { return then(self) };
        let (span, passes) = (self.span(test), self.condition(test)?);
        self.only_if(passes, |lower| lower.nested(span, |lower| lower.filtered(rest, then)))
    }

    fn visit_creature(&mut self, member: Creature, visit: Visit<'_, 'a>) -> Result<()> {
        let id = self.id(member);
        self.visit(Value::Creature(member), id, visit)
    }

    fn visit(&mut self, member: Value<'a>, identity: Reg, visit: Visit<'_, 'a>) -> Result<()> {
        let (outer, golden) = (self.run.trail, self.b.with(Op::Add, identity, 0x9e37_79b9));
        let sum = self.b.op(Op::Add, outer, golden);
        (self.run.trail, self.run.identity) = (self.b.unary(Op::Scramble, sum), identity);
        visit(self, member)?;
        self.run.trail = outer;
        Ok(())
    }

    /// A loop over all of one's own species can serve every subject at once, if each species is compiled apart.
    pub fn need_one_species(&mut self, kin: Kin) -> Result<()> {
        let is_mine = matches!(self.run.subject, Value::Creature(me) if me.species == kin.id && kin.set.count_ones() > 1);
        self.unit.notes.parts_species |= is_mine;
        if is_mine { Err(super::Stop::Retry) } else { Ok(()) }
    }

    /// `whole` tells that it goes over all cells, or over the roster of a species of that body.
    fn looping(
        &mut self,
        source: Source,
        whole: Option<Subjects>,
        span: Span,
        body: impl FnOnce(&mut Self, &[Reg]) -> Result<()>,
    ) -> Result<()> {
        let (site, outer, known) =
            (self.plan.site(span, TOO_MUCH_WORK), self.run.work, self.cx.env.known.clone());
        let (items, work) = self.b.open_each(source, outer, Some(site));
        self.run.work = work;
        body(self, &items)?;
        (self.run.work, self.cx.env.known) = (outer, known);
        self.close_loop(span, whole);
        Ok(())
    }

    /// Each species parted by body, with whether it is of that body.
    pub fn by_body(&mut self, kin: &[Kin]) -> Vec<(Kin, Reg)> {
        let parts = kin
            .iter()
            .flat_map(|kin| self.bodies_of(kin.set).into_iter().map(move |(_, set)| (*kin, set)));
        let parts: Vec<_> = parts.collect();
        let part = |(kin, set): (Kin, u32)| {
            let id = if set.count_ones() == 1 { self.b.int(set.ilog2().into()) } else { kin.id };
            (Kin { id, set }, self.is_among(kin, set))
        };
        parts.into_iter().map(part).collect()
    }

    /// Whether a species is one of a part of its set.
    pub fn is_among(&mut self, kin: Kin, part: u32) -> Reg {
        match part & kin.set {
            all if all == kin.set => self.b.int(1),
            one if one.count_ones() == 1 => self.b.is(kin.id, one.ilog2().into()),
            some => self.b.has_bit(some.into(), kin.id),
        }
    }

    /// One of the four cells beside another, and whether it is there. In a narrow world none comes twice.
    fn side(&mut self, middle: Cell, nth: Reg) -> (Reg, Cell) {
        let (odd, is_upright) = (self.b.with(Op::And, nth, 1), self.b.with(Op::Shr, nth, 1));
        let twice = self.b.op(Op::Add, odd, odd);
        let (sign, zero) = (self.b.with(Op::Sub, twice, 1), self.b.int(0));
        let offsets =
            [self.b.select(is_upright, zero, sign), self.b.select(is_upright, sign, zero)];
        let ((is_inside, cell), shape) =
            (self.cell_beside(middle, offsets), self.shape_of(middle.home()));
        let distinct = |size: i32| if shape.wraps { (1 << (size - 1).min(2)) - 1 } else { 3 };
        let mask = distinct(shape.width) | distinct(shape.height) << 2;
        let is_new = if mask == 15 { self.b.int(1) } else { self.b.has_bit(mask, nth) };
        (self.b.and(is_inside, is_new), cell)
    }

    fn each_near(
        &mut self,
        centre: Creature,
        place: [Reg; 3],
        radius: Reg,
        (kin, is_its): (Kin, Reg),
        span: Span,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        let index = self.index(kin.set, Some(radius), true);
        let (is_negative, nobody) = (self.b.with(Op::Lt, radius, 0), self.b.int(-1));
        let radius = self.b.clamp(radius, 0, EVERYWHERE);
        // The greatest square whose root rounds to at most the radius, so that this agrees with `distance`.
        let (low, high) =
            (self.b.with(Op::And, radius, FLOAT_ONE - 1), self.b.with(Op::Shr, radius, 32));
        let (low_square, next) = (self.b.mul_add(low, low, low), self.b.with(Op::Add, radius, 1));
        let carried = self.b.high(low_square);
        let (carried, both) = (self.b.unary(Op::Unsigned, carried), self.b.op(Op::Add, next, low));
        let limit = self.b.mul_add(high, both, carried);
        let (is_positive, none) = (self.b.not(is_negative), self.b.wide(-1));
        let is_wanted = self.b.and(is_positive, is_its);
        let (limit, reach) =
            (self.b.select(is_wanted, limit, none), self.b.with(Op::Shr, radius, 16));
        let reach = self.b.with(Op::Min, reach, i32::MAX.into());
        let is_alike = self.is_among(centre.kin(), kin.set);
        let is_listed =
            if matches!(centre.owned, Some(Owned::Born(_))) { self.b.int(0) } else { is_alike };
        let near = Near {
            x: place[0],
            y: place[1],
            reach: self.b.unary(Op::Low, reach),
            limit,
            skip: self.b.select(is_listed, centre.row, nobody),
            shift: self.b.global(index.shift, Type::Narrow),
            base: self.first_bin(&index, kin),
            starts: index.starts,
            members: index.members,
        };
        let is_mine = centre.owned == Some(Owned::Me);
        self.looping(Source::Near(near), None, span, |lower, items| {
            let way = is_mine.then_some([items[1], items[2]]);
            let member = Creature {
                species: kin.id,
                is_other: is_mine,
                way,
                ..lower.creature(items[0], kin.set)
            };
            if lower.model.depth == 0 {
                return lower.visit_creature(member, visit);
            }
            let there = lower.stored_place(&Value::Creature(member))[2];
            let way = [items[1], items[2], lower.short_way(place[2], there, lower.model.depth)];
            let is_beyond = lower.is_beyond(way, limit);
            let is_within = lower.b.not(is_beyond);
            lower.only_if(is_within, |lower| lower.visit_creature(member, visit))
        })
    }

    /// Whether a way in 16.16 has a square of more than `limit`.
    fn is_beyond(&mut self, way: [Reg; 3], limit: Reg) -> Reg {
        let left = way.into_iter().fold(limit, |left, part| {
            let part = self.b.unary(Op::Widen, part);
            let square = self.b.op(Op::Mul, part, part);
            self.b.op(Op::Sub, left, square)
        });
        self.b.with(Op::Lt, left, 0)
    }

    /// A member of a range, a tuple or all cells, by its position.
    pub fn nth(&mut self, group: &Group<'a>, nth: Reg, span: Span) -> Result<Value<'a>> {
        match group {
            Group::Range { start, step, .. } => {
                Ok(Value::Number(Kind::Int, self.b.mul_add(nth, *step, *start)))
            }
            Group::Tuple(items) => {
                let members =
                    items.iter().cloned().enumerate().reduce(|(_, earlier), (position, item)| {
                        let is_it = self.b.is(nth, position as i64);
                        (position, self.either(is_it, item, earlier))
                    });
                match members.map_or(Value::None, |(_, member)| member) {
                    Value::Conflict(_) => {
                        self.refuse(span, "this tuple holds things of two kinds; make them alike, or take it apart with `a, b = …`")
                    }
                    member => Ok(member),
                }
            }
            _ => Ok(self.member_of(group, nth)),
        }
    }
}
