//! What creatures evolve: how a newborn's genes differ from its parent's, and what they cost.

use teem_ir::{Op, Reg, Type};

use super::{Creature, Lower, Result, Value};
use crate::mistake::Span;
use crate::{FLOAT_ONE, Kind, name_in_code};

/// The settings that cost food, each with whether it does so by its square.
const COSTLY: [(&str, bool); 5] =
    [("speed", true), ("max_speed", true), ("size", false), ("radius", false), ("view", false)];
const LEAST_UPKEEP: i64 = FLOAT_ONE / 10;
/// No gene counts as more than this many times its usual value.
const MOST_RATIO: i64 = 1000 * FLOAT_ONE;

impl<'a> Lower<'a> {
    /// A newborn's variable, changed by a normal draw if its species evolves that. `nth` tells its variables apart.
    pub fn mutated(
        &mut self,
        newborn: Creature,
        name: &str,
        nth: u32,
        mut value: Value<'a>,
        span: Span,
    ) -> Result<Value<'a>> {
        let (model, inherited) = (self.model, value.clone());
        for (index, species) in
            model.species.iter().enumerate().filter(|(bit, _)| newborn.set >> bit & 1 != 0)
        {
            let Some(gene) = species.genes.iter().find(|gene| name_in_code(&gene.var) == name)
            else {
                continue;
            };
            let (old, spread) = (
                self.float(inherited.clone(), span)?,
                self.plan.setting(index, "evolve", name, gene.spread),
            );
            let (draw, spread) =
                (self.standard_normal(span, 2 * nth), self.b.global(spread, Type::Wide));
            let share = self.b.op(Op::Product, draw, spread);
            let change = self.checked(Op::Product, old, share, span);
            let new = self.checked(Op::Add, old, change, span);
            let new = self.b.clamp(new, gene.range[0].bits, gene.range[1].bits);
            let is_its = self.is_among(newborn.kin(), 1 << index);
            value = self.either(is_its, Value::Number(Kind::Float, new), value);
        }
        Ok(value)
    }

    /// Each costly gene is taken to account for half of the usual food.
    pub fn upkeep(&mut self, creature: Creature, span: Span) -> Result<Reg> {
        let (model, one) = (self.model, self.b.wide(FLOAT_ONE));
        let mut upkeep = one;
        for (index, species) in
            model.species.iter().enumerate().filter(|(bit, _)| creature.set >> bit & 1 != 0)
        {
            let mut own = one;
            for gene in species.genes.iter().filter(|gene| gene.usual.bits > 0) {
                let key = gene.key.rsplit('.').next();
                let Some(&(_, is_squared)) = COSTLY.iter().find(|(name, _)| Some(*name) == key)
                else {
                    continue;
                };
                let value = self.read(
                    &Value::Creature(Creature { set: 1 << index, ..creature }),
                    &name_in_code(&gene.var),
                    span,
                )?;
                let (value, usual) = (
                    self.float(value, span)?,
                    self.plan.setting(index, "usual", &gene.var, gene.usual),
                );
                let usual = self.b.global(usual, Type::Wide);
                let ratio = self.b.op(Op::Quotient, value, usual);
                let ratio = self.b.clamp(ratio, 0, MOST_RATIO);
                let cost = self.b.op(Op::Product, ratio, if is_squared { ratio } else { one });
                let excess = self.b.op(Op::Sub, cost, one);
                let half = self.b.with(Op::Shr, excess, 1);
                own = self.b.op(Op::Add, own, half);
            }
            let (own, is_its) = (
                self.b.with(Op::Max, own, LEAST_UPKEEP),
                self.is_among(creature.kin(), 1 << index),
            );
            upkeep = self.b.select(is_its, own, upkeep);
        }
        Ok(upkeep)
    }
}
