//! Whether two creatures have touched, at any moment of their last moves.

use teem_ir::{Op, Reg};

use super::groups::EVERYWHERE;
use super::{Creature, Kin, Lower, Result, Value};
use crate::FLOAT_ONE;
use crate::mistake::Span;

/// A longer move is a leap, and counts as one of this length.
const LONGEST_MOVE: i64 = 128 * FLOAT_ONE;

impl<'a> Lower<'a> {
    fn last_move(&mut self, creature: &Value<'a>, span: Span) -> Result<Vec<Reg>> {
        let axes = if self.model.depth == 0 { 2 } else { 3 };
        let part = |name: &&str| {
            let part =
                self.attribute(creature, name, span).and_then(|value| self.float(value, span))?;
            Ok(self.b.clamp(part, -LONGEST_MOVE, LONGEST_MOVE))
        };
        ["vx", "vy", "vz"][..axes].iter().map(part).collect()
    }

    fn radius_of(&mut self, creature: &Value<'a>, span: Span) -> Result<Reg> {
        self.setting(creature, "body", "size", span).and_then(|size| self.float(size, span))
    }

    fn length(&mut self, parts: &[Reg]) -> Reg {
        parts[1..].iter().fold(parts[0], |length, &part| self.b.op(Op::Hypot, length, part))
    }

    /// The place of `centre`, and how far from it one of these species can be that it has touched.
    pub fn reach_of_contact(
        &mut self,
        centre: Creature,
        reach: Option<Reg>,
        kin: Kin,
        span: Span,
    ) -> Result<([Reg; 3], Reg)> {
        let (me, model) = (Value::Creature(centre), self.model);
        let others = model.species_in(kin.set);
        let most = others
            .map(|(_, own)| own.top_speed + if reach.is_none() { own.radius } else { 0 })
            .max();
        let (reach, own) =
            (reach.map_or_else(|| self.radius_of(&me, span), Ok)?, self.last_move(&me, span)?);
        let (reach, own) = (self.b.clamp(reach, -FLOAT_ONE, EVERYWHERE), self.length(&own));
        let radius = self.b.op(Op::Add, reach, own);
        // A step more, for the rounding of their moves.
        Ok((
            self.place(&me, span)?,
            self.b.with(Op::Add, radius, (i64::from(most.unwrap_or(0)) + 256) << 16),
        ))
    }

    /// Where a creature was so far back along its last move, in 16.16.
    fn place_before(&mut self, creature: &Value<'a>, back: Reg, span: Span) -> Result<[Reg; 3]> {
        let (place, mut way) = (self.place(creature, span)?, [self.b.int(0); 3]);
        for (way, part) in way.iter_mut().zip(self.last_move(creature, span)?) {
            let gone = self.b.op(Op::Product, part, back);
            let gone = self.b.rounded(gone, 16);
            let gone = self.b.unary(Op::Low, gone);
            *way = self.b.from(0, gone);
        }
        let end = self.travel(place, way, false, span);
        Ok([self.b.high(end), self.b.unary(Op::Low, end), place[2]])
    }

    pub fn if_touching(
        &mut self,
        centre: Creature,
        other: &Value<'a>,
        reach: Option<Reg>,
        span: Span,
        then: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (me, &Value::Creature(its_own)) = (Value::Creature(centre), other) else {
            return Ok(());
        };
        let (offset, mine, its) = (
            self.offset(&me, (other.clone(), span))?,
            self.last_move(&me, span)?,
            self.last_move(other, span)?,
        );
        let apart: Vec<_> =
            its.into_iter().zip(mine).map(|(its, mine)| self.b.op(Op::Sub, its, mine)).collect();
        let [along, square] = [&offset, &apart].map(|vector| {
            let zero = self.b.wide(0);
            vector.iter().zip(&apart).fold(zero, |sum, (&a, &b)| {
                let product = self.b.op(Op::Product, a, b);
                self.b.op(Op::Add, sum, product)
            })
        });
        // The share of the tick since they were closest.
        let along = self.b.op(Op::Min, along, square);
        let along = self.b.with(Op::Max, along, 0);
        let back = self.b.op(Op::Quotient, along, square);
        let gap = offset.iter().zip(&apart).map(|(&now, &apart)| {
            let since = self.b.op(Op::Product, apart, back);
            self.b.op(Op::Sub, now, since)
        });
        let gap: Vec<_> = gap.collect();
        let (gap, radii) =
            (self.length(&gap), [self.radius_of(&me, span)?, self.radius_of(other, span)?]);
        let reach = reach.unwrap_or_else(|| self.b.op(Op::Add, radii[0], radii[1]));
        let missed =
            [centre, its_own].into_iter().fold(self.b.op(Op::Lt, reach, gap), |missed, one| {
                let is_hidden = self.is_hidden(one);
                self.b.or(missed, is_hidden)
            });
        let was_near = self.b.not(missed);
        self.only_if(was_near, |lower| {
            let (from, to, shape) = (
                lower.place_before(&me, back, span)?,
                lower.place_before(other, back, span)?,
                lower.model.shape,
            );
            let way = [
                lower.short_way(from[0], to[0], shape.width),
                lower.short_way(from[1], to[1], shape.height),
                lower.b.int(0),
            ];
            let is_open = lower.travel(from, way, true, span);
            lower.only_if(is_open, then)
        })
    }
}
