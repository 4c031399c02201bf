//! All creatures as one table, which dumps, tracks and Python's arrays are written from.

use teem_scene::Result;

use super::creature::{by_id, own_columns, state_columns};
use super::{Creature, StateColumn};
use crate::world::World;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Counts,
    Numbers,
    Names,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry<'a> {
    Number(f64),
    Name(&'a str),
    Empty,
}

const COMMON: [(&str, Holds); 12] = {
    use Holds::*;
    [
        ("id", Counts),
        ("species", Names),
        ("x", Numbers),
        ("y", Numbers),
        ("z", Numbers),
        ("vx", Numbers),
        ("vy", Numbers),
        ("vz", Numbers),
        ("age", Counts),
        ("life", Counts),
        ("carrying", Names),
        ("drive", Names),
    ]
};

/// A row for each living creature, in order of id.
pub struct CreatureTable<'a> {
    creatures: Vec<Creature<'a>>,
    state: Vec<StateColumn>,
    /// That of the species with a variable of this name, which shares the column of the mortal.
    life: Option<Vec<f64>>,
}

impl<'a> CreatureTable<'a> {
    pub fn rows(&self) -> usize {
        self.creatures.len()
    }

    pub fn columns(&self) -> impl Iterator<Item = (&str, Holds)> {
        let common = COMMON.map(|(name, holds)| {
            (name, if name == "life" && self.life.is_some() { Holds::Numbers } else { holds })
        });
        common
            .into_iter()
            .chain(self.state.iter().map(|column| (column.name.as_str(), Holds::Numbers)))
    }

    pub fn entry(&self, row: usize, column: usize) -> Entry<'a> {
        let own = &self.creatures[row];
        let number = |value: f64| if value.is_nan() { Entry::Empty } else { Entry::Number(value) };
        match column {
            0 => number(own.id.into()),
            1 => Entry::Name(own.species),
            2..5 => number(own.position[column - 2]),
            5..8 => number(own.velocity[column - 5]),
            8 => number(own.age.into()),
            9 => number(
                own.life
                    .map(f64::from)
                    .or(self.life.as_ref().map(|all| all[row]))
                    .unwrap_or(f64::NAN),
            ),
            10 => own.carrying.map_or(Entry::Empty, Entry::Name),
            11 => own.drive.map_or(Entry::Empty, Entry::Name),
            _ => number(self.state[column - COMMON.len()].values[row]),
        }
    }
}

impl World {
    /// Its creatures with all their state.
    pub fn creature_table(&self) -> Result<CreatureTable<'_>> {
        let stored = self.backend.creatures(u32::MAX)?;
        let mut state = state_columns(self.scene(), &stored);
        let life = state
            .iter()
            .position(|column| column.name == "life")
            .map(|found| state.remove(found).values);
        Ok(CreatureTable { creatures: by_id(self.scene(), &stored), state, life })
    }

    /// Every column that this table has from now to the tick `end`, with `life` as any number.
    pub fn creature_columns_until(&self, end: u64) -> Result<Vec<(String, Holds)>> {
        let names = self.names_until(end, |world| {
            let own = world.scene().species().iter().flat_map(own_columns).map(|(name, _)| name);
            Ok(COMMON.iter().map(|&(name, _)| name).chain(own).map(String::from).collect())
        })?;
        let holds = |name: &str| {
            COMMON
                .iter()
                .find(|(own, _)| *own == name && name != "life")
                .map_or(Holds::Numbers, |&(_, holds)| holds)
        };
        Ok(names.into_iter().map(|name| (name.clone(), holds(&name))).collect())
    }
}
