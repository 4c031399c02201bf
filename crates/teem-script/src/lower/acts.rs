//! The methods of cells and creatures.

use ruff_python_ast::Operator;
use teem_ir::Op;

use super::calls::Bound;
use super::groups::EVERYWHERE;
use super::{Cell, Creature, Group, Kin, Lower, Owned, Result, Value};
use crate::Kind;
use crate::module::Role;
use crate::vocabulary::{self, Owner};

impl<'a> Lower<'a> {
    pub fn method(
        &mut self,
        thing: Value<'a>,
        name: &'static str,
        call: &Bound<'a>,
    ) -> Result<Value<'a>> {
        if vocabulary::find(&[Owner::Me], name).is_some() {
            self.may_act(&thing, name, call)?;
        }
        match thing {
            Value::Cell(Cell { is_plot: true, .. }) if matches!(name, "hatch" | "creatures") => {
                self.refuse(call.span, format!("a plot has no `{name}`; use a cell"))
            }
            Value::Creature(centre) if name == "touching" => {
                let (kin, reach) = (
                    self.kin(call.get(0).0, call.get(0).1)?,
                    call.optional(1).map(|_| self.float_at(call, 1)).transpose()?,
                );
                Ok(Value::group(Group::Touching { centre, reach, kin }))
            }
            _ if name == "hatch" => self.hatch(&thing, call),
            Value::Cell(cell) => self.of_cell(cell, name, call),
            Value::Creature(me) if matches!(name, "claim" | "occupy" | "eat" | "take" | "drop") => {
                self.contest(me, name, call)
            }
            Value::Creature(me) if matches!(name, "near" | "nearest") => {
                self.near(me, name == "nearest", call)
            }
            _ if name == "sees" => {
                self.sees(&thing, call.get(0)).map(|sees| Value::Number(Kind::Bool, sees))
            }
            _ if name == "offset" => Ok(Value::Tuple(
                self.offset(&thing, call.get(0))?
                    .into_iter()
                    .map(|part| Value::Number(Kind::Float, part))
                    .collect(),
            )),
            _ if name == "distance" => {
                let way = self.offset(&thing, call.get(0))?;
                Ok(Value::Number(
                    Kind::Float,
                    way[1..].iter().fold(way[0], |length, &part| {
                        self.checked(Op::Hypot, length, part, call.span)
                    }),
                ))
            }
            Value::Creature(me) => self.act(me, name, call).map(|()| Value::None),
            _ => Ok(Value::None),
        }
    }

    fn may_act(&self, thing: &Value<'a>, name: &str, call: &Bound<'a>) -> Result<()> {
        self.may_change(call.span)?;
        let is_steering = matches!(name, "move_to" | "forward" | "turn" | "face");
        let why = match thing.owned() {
            _ if self.unit.role == Role::Drive => {
                "a drive only answers, as with `return toward(…)`; write this in a `@step`"
            }
            Some(Owned::Me) => return Ok(()),
            _ if matches!(thing, Value::Cell(_)) => return Ok(()),
            Some(Owned::Born(_)) if is_steering => return Ok(()),
            Some(Owned::SomeBorn) if is_steering => {
                "this may be one of several newborns; move each right after its `hatch`"
            }
            _ if name == "die" => "only `me` can die; to kill another, write `me.eat(other)`",

            _ => "only `me` can do this; write it in a step of the other's species",
        };
        self.refuse(call.span, why)
    }

    fn act(&mut self, me: Creature, name: &str, call: &Bound<'a>) -> Result<()> {
        let (span, thing) = (call.span, Value::Creature(me));
        match name {
            "move_to" => self.move_to(me, call.get(0)),
            "forward" => {
                self.float_at(call, 0).and_then(|distance| self.forward(me, distance, span))
            }
            "turn" => self.float_at(call, 0).and_then(|degrees| {
                self.add_to_attribute(
                    &thing,
                    "heading",
                    (Kind::Float, degrees),
                    Operator::Add,
                    span,
                )
            }),
            "face" => {
                let (way, old) =
                    (self.offset(&thing, call.get(0))?, self.attribute(&thing, "heading", span)?);
                let (any, angle) =
                    (self.b.op(Op::Or, way[0], way[1]), self.b.atan2(way[1], way[0]));
                let is_there = self.b.is(any, 0);
                let heading = self.either(is_there, old, Value::Number(Kind::Float, angle));
                self.set_attribute(&thing, "heading", heading, span)
            }
            _ => {
                self.set_dying(span);
                Ok(())
            }
        }
    }

    fn of_cell(&mut self, cell: Cell, name: &str, call: &Bound<'a>) -> Result<Value<'a>> {
        Ok(Value::group(match name {
            "around" => {
                let radius = if call.optional(0).is_some() {
                    self.whole_at(call, 0)?
                } else {
                    self.b.int(1)
                };
                Group::Around { middle: cell, radius: self.b.clamp(radius, 0, 1 << 15) }
            }
            "sides" => Group::Sides(cell),
            "creatures" => {
                let all = (0..self.model.species.len())
                    .map(|species| Kin { id: self.b.int(species as i64), set: 1 << species })
                    .collect();
                Group::Within {
                    cell,
                    kin: call.optional(0).map_or(Ok(all), |(kin, at)| self.kin(kin, at))?,
                }
            }
            _ => {
                let (shape, offsets) = (
                    self.shape_of(cell.home()),
                    [self.whole_at(call, 0)?, self.whole_at(call, 1)?],
                );
                let offsets =
                    [(offsets[0], shape.width), (offsets[1], shape.height)].map(|(by, size)| {
                        match self.b.constant(by) {
                            Some(-32_768..=32_768) => by,
                            _ if shape.wraps => self.b.with(Op::Mod, by, size.into()),
                            _ => self.b.clamp(by, (-size).into(), size.into()),
                        }
                    });
                let (is_there, beside) = self.cell_beside(cell, offsets);
                return Ok(self.maybe(
                    is_there,
                    Value::Cell(if (beside.x, beside.y) == (cell.x, cell.y) {
                        cell
                    } else {
                        beside
                    }),
                ));
            }
        }))
    }

    fn near(&mut self, centre: Creature, is_nearest: bool, call: &Bound<'a>) -> Result<Value<'a>> {
        let (span, thing, (kin, at)) = (call.span, Value::Creature(centre), call.get(0));
        let kin = self.kin(kin, at)?;
        let radius = if call.optional(1).is_some() {
            self.float_at(call, 1)?
        } else {
            self.b.wide(EVERYWHERE)
        };
        let group = Group::Near { centre, place: self.place(&thing, span)?, radius, kin };
        if !is_nearest {
            return Ok(Value::group(group));
        }
        let (draw, zero, depth, mut all) =
            (self.draw(span, 0), self.b.wide(0), self.b.depth(), Vec::new());
        self.members(&group, span, &mut |lower, member| {
            let square = lower.way_to(&thing, (member.clone(), span))?.into_iter().fold(
                zero,
                |sum, part| {
                    let part = lower.b.unary(Op::Widen, part);
                    lower.b.mul_add(part, part, sum)
                },
            );
            let lot = lower.lot(draw);
            all.push(lower.keep_least([square, lot], member, depth));
            Ok(())
        })?;
        let (found, nearest) = self.best_of(all);
        Ok(self.maybe(found, nearest))
    }
}
