//! What names stand for on each path, and the meeting of paths.

use std::collections::{BTreeMap, BTreeSet};

use teem_ir::{Def, Op, Reg, Stmt};

use super::{Lower, Owned, Result, Spot, Value};
use crate::build::blocks_mut;
use crate::mistake::Span;

/// Something that a function can change as it runs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    Local(Spot, &'a str),
    /// What a call returns.
    Result(Spot),
    Attribute(Owned, String, Part),
    /// In 16.16: where a newborn is; and where a creature will be, with whether it moves.
    Place(Owned),
    Goal(Owned),
    /// What has been claimed.
    Target(Owned),
    /// How many it has hatched of a body.
    Births(usize),
    Dies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Value,
    /// Whether it has been given a value with `=`, and what has been added since.
    IsAssigned,
    Added,
}

#[derive(Clone, PartialEq)]
pub struct Binding<'a> {
    pub value: Value<'a>,
    /// How many unordered loops were open when it was made.
    pub depth: usize,
}

#[derive(Clone, Default)]
pub struct Env<'a> {
    pub bindings: BTreeMap<Key<'a>, Binding<'a>>,
    /// Truths whose values this path knows.
    pub known: BTreeSet<(Reg, bool)>,
    /// Whether it may have been through a contested act.
    pub has_contested: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    Return,
    Break,
    Continue,
}

/// A block that paths can leave early.
pub struct Label<'a> {
    pub jump: Jump,
    id: u32,
    /// How many unordered loops are around it.
    unordered: usize,
    /// Each path that has left it, with the label of an empty block that stands in for its assignments.
    edges: Vec<(u32, Env<'a>)>,
}

impl<'a> Lower<'a> {
    pub fn bind(&mut self, key: Key<'a>, value: Value<'a>) {
        self.cx.env.bindings.insert(key, Binding { value, depth: self.b.depth() });
    }

    /// What a key stands for now.
    pub fn current(&mut self, key: &Key<'a>) -> Value<'a> {
        let env = std::mem::take(&mut self.cx.env);
        let value = self.value_in(&env, key);
        self.cx.env = env;
        value.unwrap_or(Value::Unset)
    }

    /// `None` if that path has no use for it.
    fn value_in(&mut self, env: &Env<'a>, key: &Key<'a>) -> Option<Value<'a>> {
        if let Some(binding) = env.bindings.get(key) {
            return Some(binding.value.clone());
        }
        let thing = |owned: Owned| match (owned, env.bindings.get(&Key::Target(owned))) {
            (Owned::Me, _) => Some(self.run.subject.clone()),
            (_, Some(Binding { value: Value::Maybe { value, .. }, .. })) => Some((**value).clone()),
            (_, target) => {
                target.map(|target| target.value.clone()).filter(|value| value.index().is_some())
            }
        };
        Some(match key {
            Key::Local(..) => Value::Unset,
            Key::Result(_) | Key::Target(_) => Value::None,
            Key::Attribute(_, _, Part::IsAssigned) | Key::Dies => self.bool(false),
            Key::Attribute(_, _, Part::Added) | Key::Births(_) => self.int(0),
            Key::Attribute(owned, name, Part::Value) => {
                let thing = thing(*owned)?;
                self.stored(&thing, name)?
            }
            Key::Goal(Owned::Me) => {
                let place = self.stored_place(&thing(Owned::Me)?);
                self.goal(place, false)
            }
            Key::Goal(_) | Key::Place(_) => return None,
        })
    }

    /// Goes on as if a truth had this value.
    pub fn assume(&mut self, truth: Reg, is: bool) {
        let mut facts = vec![(truth, is)];
        while let Some((truth, is)) = facts.pop() {
            if self.b.constant(truth).is_some() || !self.cx.env.known.insert((truth, is)) {
                continue;
            }
            match (self.b.def(truth), is) {
                (Def::Apply(Op::Xor, inner, one), _) if self.b.constant(one) == Some(1) => {
                    facts.push((inner, !is))
                }
                (Def::Apply(Op::And, a, b), true) | (Def::Apply(Op::Or, a, b), false) => {
                    facts.extend([(a, is), (b, is)])
                }
                _ => {}
            }
            facts.extend(self.implications.get(&(truth, is)).into_iter().flatten());
        }
    }

    /// Goes on from all these paths at once. `test` tells the first of two from the second, if no
    /// statement is needed to get to either. Gives the assignments that each must end with.
    pub fn join(&mut self, envs: &[Env<'a>], test: Option<Reg>) -> Vec<Vec<Stmt>> {
        let mut sets = vec![Vec::new(); envs.len()];
        self.run.is_dead = envs.is_empty();
        let Some(mut joined) = envs.first().cloned() else { return sets };
        joined.known.retain(|fact| envs.iter().all(|env| env.known.contains(fact)));
        joined.has_contested = envs.iter().any(|env| env.has_contested);
        let differs = |key: &&Key<'a>| {
            envs.iter().any(|env| env.bindings.get(key) != envs[0].bindings.get(key))
        };
        let keys: BTreeSet<_> =
            envs.iter().flat_map(|env| env.bindings.keys()).filter(differs).collect();
        for key in keys {
            let values: Vec<_> = envs.iter().map(|env| self.value_in(env, key)).collect();
            let value = self.merge(&values, &mut |b, regs| {
                let first = regs.iter().flatten().copied().next().expect("one path has it");
                match (test, regs) {
                    _ if regs.iter().flatten().all(|&reg| reg == first) => first,
                    (Some(test), &[Some(one), Some(other)]) => b.select(test, one, other),
                    _ => {
                        let variable = b.variable(b.kind(first));
                        sets.iter_mut().zip(regs).for_each(|(sets, reg)| {
                            sets.extend(reg.map(|value| Stmt::Set { variable, value }))
                        });
                        variable
                    }
                }
            });
            let depth = envs
                .iter()
                .filter_map(|env| env.bindings.get(key))
                .map(|binding| binding.depth)
                .max();
            joined.bindings.insert(key.clone(), Binding { value, depth: depth.unwrap_or(0) });
        }
        self.cx.env = joined;
        sets
    }

    /// Takes both ways. `side` is told which it is on.
    pub fn fork(
        &mut self,
        test: Reg,
        mut side: impl FnMut(&mut Self, bool) -> Result<()>,
    ) -> Result<()> {
        if let Some(truth) = self.b.constant(test) {
            return side(self, truth != 0);
        }
        let (entry, mut blocks, mut envs, mut alive) =
            (self.cx.env.clone(), Vec::new(), Vec::new(), Vec::new());
        for is in [true, false] {
            (self.cx.env, self.run.is_dead) = (entry.clone(), false);
            self.assume(test, is);
            self.b.open();
            side(self, is)?;
            if !self.run.is_dead {
                envs.push(self.cx.env.clone());
                alive.push(blocks.len());
            }
            blocks.push(self.b.close());
        }
        let is_idle = blocks.iter().all(Vec::is_empty);
        for (side, sets) in alive.into_iter().zip(self.join(&envs, is_idle.then_some(test))) {
            if !matches!(blocks[side].last(), Some(Stmt::Exit(_))) {
                blocks[side].extend(sets);
            }
        }
        if !is_idle {
            let (otherwise, then) =
                (blocks.pop().unwrap_or_default(), blocks.pop().unwrap_or_default());
            self.b.branch(test, then, otherwise);
        }
        Ok(())
    }

    /// The value that `side` gives on the way that is taken.
    pub fn choose(
        &mut self,
        test: Reg,
        span: Span,
        mut side: impl FnMut(&mut Self, bool) -> Result<Value<'a>>,
    ) -> Result<Value<'a>> {
        let key = Key::Local(self.spot(span), "");
        self.fork(test, |lower, is| side(lower, is).map(|value| lower.bind(key.clone(), value)))?;
        Ok(self.cx.env.bindings.remove(&key).map_or(Value::None, |binding| binding.value))
    }

    /// Builds statements that run only if `test` is true, and change no name.
    pub fn only_if(
        &mut self,
        test: Reg,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let env = self.cx.env.clone();
        self.assume(test, true);
        self.b.open();
        build(self)?;
        let then = self.b.close();
        self.b.branch(test, then, Vec::new());
        self.cx.env = env;
        Ok(())
    }

    /// Builds a block that `jump` leaves. One that repeats is left only so.
    pub fn labelled(
        &mut self,
        jump: Jump,
        repeats: bool,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let id = self.b.label();
        self.run.labels.push(Label {
            jump,
            id,
            unordered: self.run.unordered.len(),
            edges: Vec::new(),
        });
        self.b.open();
        build(self)?;
        if !self.run.is_dead && !repeats {
            self.edge(self.run.labels.len() - 1);
        }
        let (mut body, label) = (self.b.close(), self.run.labels.pop().expect("it is open"));
        let (marks, envs): (Vec<_>, Vec<_>) = label.edges.into_iter().unzip();
        let mut sets = marks.into_iter().zip(self.join(&envs, None)).collect();
        fill_in(&mut body, &mut sets);
        // A last exit changes nothing, and a block with no other is only its statements.
        if !repeats && body.last() == Some(&Stmt::Exit(id)) {
            body.pop();
        }
        match repeats || crate::build::has(&body, |stmt| *stmt == Stmt::Exit(id)) {
            true => self.b.emit(Stmt::Block { label: id, repeats, body }),
            false => body.into_iter().for_each(|stmt| self.b.emit(stmt)),
        }
        Ok(())
    }

    fn edge(&mut self, label: usize) {
        let mark = self.b.label();
        self.b.emit(Stmt::Block { label: mark, repeats: false, body: Vec::new() });
        self.run.labels[label].edges.push((mark, self.cx.env.clone()));
    }

    /// Leaves the innermost block of that kind.
    pub fn jump(&mut self, jump: Jump, span: Span) -> Result<()> {
        let is_its = |label: &Label<'_>| label.jump == jump || label.jump == Jump::Return;
        let Some(label) = self
            .run
            .labels
            .iter()
            .rposition(is_its)
            .filter(|&label| self.run.labels[label].jump == jump)
        else {
            return self
                .refuse(span, "this is outside any loop; to leave the function, write `return`");
        };
        self.need_order_from(self.run.labels[label].unordered)?;
        self.edge(label);
        self.b.emit(Stmt::Exit(self.run.labels[label].id));
        self.run.is_dead = true;
        Ok(())
    }
}

/// Puts each list of assignments in the place of the empty block with its label.
fn fill_in(body: &mut Vec<Stmt>, sets: &mut BTreeMap<u32, Vec<Stmt>>) {
    for mut stmt in std::mem::take(body) {
        match stmt {
            Stmt::Block { label, .. } if let Some(own) = sets.remove(&label) => body.extend(own),
            _ => {
                blocks_mut(&mut stmt).into_iter().for_each(|inner| fill_in(inner, sets));
                body.push(stmt);
            }
        }
    }
}
