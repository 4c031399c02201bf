//! Ways between places, moves and turns.

use teem_ir::{Def, Op, Place, Reg, Space, Type, WORK_LIMIT};

use super::calls::Argument;
use super::flow::{Key, Part};
use super::{Creature, Location, Lower, Mode, Owned, Result, Value, Write};
use crate::mistake::Span;
use crate::module::Role;
use crate::{FLOAT_ONE, Kind};

/// Narrow in 16.16, or floats.
#[derive(Clone, Copy)]
pub enum Way {
    Coarse([Reg; 3]),
    Fine([Reg; 3]),
}

/// The longest move along an axis, in cells.
const FARTHEST: i64 = 32_767;

impl<'a> Lower<'a> {
    fn sides(&self) -> [i32; 3] {
        [self.model.shape.width, self.model.shape.height, self.model.depth]
    }

    /// Between two places along a side of so many cells.
    pub fn short_way(&mut self, from: Reg, to: Reg, side: i32) -> Reg {
        let (direct, side) = (self.b.op(Op::Sub, to, from), i64::from(side));
        if !self.model.shape.wraps || side == 0 {
            return direct;
        }
        let (is_over, is_under) =
            (self.b.is_above(direct, side << 15), self.b.with(Op::Lt, direct, -side << 15));
        let (turns, round) = (self.b.op(Op::Sub, is_under, is_over), self.b.int(side << 16));
        self.b.mul_add(turns, round, direct)
    }

    /// From a place in 16.16, the short way round. `is_mine` tells that it is the subject's.
    fn way(&mut self, from: [Reg; 3], is_mine: bool, (target, span): Argument<'a>) -> Result<Way> {
        let sides = self.sides();
        match self.present(target, span)? {
            thing if thing.index().is_some() => {
                let mut to = self.place(&thing, span)?;
                if matches!(thing, Value::Cell(_)) {
                    to[2] = from[2];
                }
                let way = [0, 1, 2].map(|axis| match thing {
                    Value::Creature(Creature { way: Some(known), .. }) if is_mine && axis < 2 => {
                        known[axis]
                    }
                    _ => self.short_way(from[axis], to[axis], sides[axis]),
                });
                Ok(Way::Coarse(way))
            }
            Value::Tuple(parts) if parts.len() == 2 || parts.len() == 3 => {
                let mut way = [self.b.wide(0); 3];
                for (axis, part) in
                    parts.into_iter().enumerate().filter(|&(axis, _)| sides[axis] != 0)
                {
                    let (to, from, side) = (
                        self.float(part, span)?,
                        self.b.raised(from[axis], 16),
                        i64::from(sides[axis]) * FLOAT_ONE,
                    );
                    way[axis] = self.checked(Op::Sub, to, from, span);
                    if self.model.shape.wraps {
                        let shifted = self.checked_with(Op::Add, way[axis], side / 2, span);
                        let round = self.b.with(Op::Mod, shifted, side);
                        way[axis] = self.b.with(Op::Sub, round, side / 2);
                    }
                }
                Ok(Way::Fine(way))
            }
            Value::Group(_) | Value::Species { .. } => {
                self.refuse(span, "this needs one place, and not a group; pick one, with `choice(…)` or `me.nearest(…)`")
            }
            other => self.refuse(
                span,
                format!("this needs a creature, a cell or a pair, and not {}; write a place as `(x, y)`, in brackets of its own", other.in_words()),
            ),
        }
    }

    fn checked_with(&mut self, op: Op, a: Reg, b: i64, span: Span) -> Reg {
        let b = self.b.wide(b);
        self.checked(op, a, b, span)
    }

    fn coarse(&mut self, way: Way, span: Span) -> [Reg; 3] {
        match way {
            Way::Coarse(way) => way,
            Way::Fine(way) => way.map(|part| {
                let is_too_far =
                    self.b.is_outside(part, -FARTHEST * FLOAT_ONE, FARTHEST * FLOAT_ONE);
                self.fail(is_too_far, span, "this is over the limit of 32,767 cells away");
                // A half goes away from zero, so that no side is favoured.
                let sign = self.b.with(Op::Shr, part, 63);
                let tipped = self.b.op(Op::Add, part, sign);
                let rounded = self.b.rounded(tipped, 16);
                self.b.unary(Op::Low, rounded)
            }),
        }
    }

    /// In 16.16.
    pub fn way_to(&mut self, from: &Value<'a>, target: Argument<'a>) -> Result<[Reg; 3]> {
        let (span, start) = (target.1, self.place(from, target.1)?);
        self.way(start, from.owned() == Some(Owned::Me), target).map(|way| self.coarse(way, span))
    }

    /// In floats, with as many parts as the world has.
    pub fn offset(&mut self, from: &Value<'a>, target: Argument<'a>) -> Result<Vec<Reg>> {
        let start = self.place(from, target.1)?;
        let way = match self.way(start, from.owned() == Some(Owned::Me), target)? {
            Way::Coarse(way) => way.map(|part| self.b.raised(part, 16)),
            Way::Fine(way) => way,
        };
        Ok(way[..if self.model.depth == 0 { 2 } else { 3 }].into())
    }

    /// Each cell on the way counts as a pass of a loop.
    pub fn travel(&mut self, from: [Reg; 3], way: [Reg; 3], is_look: bool, span: Span) -> Reg {
        if self.b.constant(self.run.work) != Some(1) {
            let [across, down] = [way[0], way[1]].map(|part| self.b.abs(part));
            let longest = self.b.op(Op::Max, across, down);
            let cells = self.b.with(Op::Shr, longest, 16);
            let [cells, work] =
                [cells, self.run.work].map(|factor| self.b.unary(Op::Widen, factor));
            let work = self.b.op(Op::Mul, cells, work);
            let is_over = self.b.is_above(work, WORK_LIMIT);
            self.fail(is_over, span, super::groups::TOO_MUCH_WORK);
        }
        self.unit.notes.read.insert(Place::word(Space::Cells, 0));
        self.b.node(
            if is_look { Type::Narrow } else { Type::Wide },
            Def::Travel { way: [from[0], from[1], way[0], way[1]], is_look },
        )
    }

    pub fn sees(&mut self, from: &Value<'a>, target: Argument<'a>) -> Result<Reg> {
        let span = target.1;
        let (start, way) = (self.place(from, span)?, self.way_to(from, target)?);
        Ok(self.travel(start, way, true, span))
    }

    /// A place and whether it is a new one, as a value that paths can join.
    pub fn goal(&mut self, place: [Reg; 3], has_moved: bool) -> Value<'a> {
        Value::Tuple(
            place
                .map(|at| Value::Number(Kind::Int, at))
                .into_iter()
                .chain([self.bool(has_moved)])
                .collect(),
        )
    }

    pub fn goal_at(&mut self, key: &Key<'a>) -> Option<([Reg; 3], Reg)> {
        let Value::Tuple(parts) = self.current(key) else { return None };
        let [
            Value::Number(_, x),
            Value::Number(_, y),
            Value::Number(_, z),
            Value::Number(_, has_moved),
        ] = parts[..]
        else {
            return None;
        };
        Some(([x, y, z], has_moved))
    }

    /// Moves add up: each starts where the last has ended.
    fn start_of_move(&mut self, me: Creature, span: Span) -> Result<[Reg; 3]> {
        self.need_order_from(0)?;
        let goal = me.owned.and_then(|owned| self.goal_at(&Key::Goal(owned)));
        goal.map_or_else(|| self.unborn("its place", span), |(place, _)| Ok(place))
    }

    pub fn move_to(&mut self, me: Creature, target: Argument<'a>) -> Result<()> {
        let (span, start) = (target.1, self.start_of_move(me, target.1)?);
        let way = self.way(start, false, target)?;
        self.go(me, start, way, span);
        Ok(())
    }

    pub fn forward(&mut self, me: Creature, distance: Reg, span: Span) -> Result<()> {
        let (start, thing) = (self.start_of_move(me, span)?, Value::Creature(me));
        let mut float = |name: &str| {
            self.attribute(&thing, name, span).and_then(|value| self.float(value, span))
        };
        let direction = match (float("heading")?, self.model.depth) {
            (heading, 0) => [self.b.sine(heading, 1), self.b.sine(heading, 0), self.b.wide(0)],
            _ => {
                let mut part = |name: &str| {
                    self.read(&thing, name, span).and_then(|value| self.float(value, span))
                };
                [part("heading_x")?, part("heading_y")?, part("heading_z")?]
            }
        };
        let way = direction.map(|part| self.checked(Op::Product, part, distance, span));
        self.go(me, start, Way::Fine(way), span);
        Ok(())
    }

    fn go(&mut self, me: Creature, start: [Reg; 3], way: Way, span: Span) {
        let way = self.coarse(way, span);
        let (end, depth) =
            (self.travel(start, way, false, span), i64::from(self.model.depth) << 16);
        let [from, by] = [start[2], way[2]].map(|part| self.b.unary(Op::Widen, part));
        let z = self.b.op(Op::Add, from, by);
        let z = if self.model.shape.wraps {
            self.b.with(Op::Mod, z, depth)
        } else {
            self.b.clamp(z, 0, (depth - 1).max(0))
        };
        let end = [self.b.high(end), self.b.unary(Op::Low, end), self.b.unary(Op::Low, z)];
        self.arrive(me, end);
    }

    /// Notes where a creature will be when the step ends.
    pub fn arrive(&mut self, me: Creature, place: [Reg; 3]) {
        let (Some(owned), goal) = (me.owned, self.goal(place, true)) else { return };
        self.bind(Key::Goal(owned), goal);
        if owned != Owned::Me && self.run.mode == Mode::Final {
            self.columns_of_place(me, place)
                .into_iter()
                .for_each(|(location, bits)| self.b.store(location.place, me.row, bits));
        }
    }

    /// What puts a creature of one body at a place. A pather stands in the middle of its tile.
    pub fn columns_of_place(&mut self, me: Creature, [x, y, z]: [Reg; 3]) -> Vec<(Location, Reg)> {
        let (body, zero) = (self.bodies_of(me.set)[0].0, self.b.int(0));
        let mut columns = vec![("x", x), ("y", y)];
        if body.reads_maps {
            let (column, row) = (self.b.with(Op::Shr, x, 16), self.b.with(Op::And, y, -0x1_0000));
            let (tile, left) = (self.b.op(Op::Or, row, column), self.b.with(Op::Shl, column, 16));
            let [x, y] = [left, row].map(|corner| self.b.with(Op::Or, corner, 0x8000));
            columns = vec![
                ("x", x),
                ("y", y),
                ("tile", tile),
                ("next", tile),
                ("cost", zero),
                ("paid", zero),
                ("doing", zero),
            ];
        }
        columns.extend((self.model.depth != 0).then_some(("z", z)));
        columns.into_iter().map(|(name, bits)| (Location::named(body, name), bits)).collect()
    }

    /// An agent's velocity is its last move in a step, unless the step has given it another.
    pub fn writes_of_move(&mut self) -> Result<Vec<Write>> {
        let (Value::Creature(me), true) =
            (self.run.subject.clone(), self.cx.env.bindings.contains_key(&Key::Goal(Owned::Me)))
        else {
            return Ok(Vec::new());
        };
        let Some((place, when)) = self.goal_at(&Key::Goal(Owned::Me)) else {
            return Ok(Vec::new());
        };
        let write =
            |location, bits, when| Write { location, index: me.row, bits, when, is_claimed: false };
        let mut writes: Vec<_> = self
            .columns_of_place(me, place)
            .into_iter()
            .map(|(location, bits)| write(location, bits, when))
            .collect();
        let (body, start, sides) =
            (self.bodies_of(me.set)[0].0, self.stored_place(&Value::Creature(me)), self.sides());
        let has_velocity = body.is_inert && self.unit.role != Role::Start;
        for (axis, name) in ["vx", "vy"].into_iter().enumerate().filter(|_| has_velocity) {
            let is_assigned =
                self.current(&Key::Attribute(Owned::Me, name.into(), Part::IsAssigned));
            let is_assigned = self.truth(&is_assigned, self.unit.span)?;
            let (is_free, way) =
                (self.b.not(is_assigned), self.short_way(start[axis], place[axis], sides[axis]));
            writes.push(write(Location::named(body, name), way, self.b.and(when, is_free)));
        }
        Ok(writes)
    }

    /// Turns a steerer's heading, and its velocity with it.
    pub fn turn_flier(&mut self, me: &Value<'a>, degrees: Reg, span: Span) -> Result<()> {
        self.may_change(span)?;
        let (Some(owned), 0) = (me.owned(), self.model.depth) else {
            return self.refuse(span, "in space a heading is no single angle; steer with a `@drive`, or assign to `vx`, `vy` and `vz`");
        };
        let mut float =
            |name: &str| self.read(me, name, span).and_then(|value| self.float(value, span));
        let (vx, vy) = (float("vx")?, float("vy")?);
        let speed = self.b.op(Op::Hypot, vx, vy);
        let speed = self.b.with(Op::Min, speed, 64 * FLOAT_ONE);
        for (quarters, heading, velocity) in [(1, "heading_x", "vx"), (0, "heading_y", "vy")] {
            let part = self.b.sine(degrees, quarters);
            let along = self.b.op(Op::Product, part, speed);
            self.write(me, owned, heading, Value::Number(Kind::Float, part))?;
            self.write(me, owned, velocity, Value::Number(Kind::Float, along))?;
        }
        Ok(())
    }
}
