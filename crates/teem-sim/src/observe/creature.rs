//! A creature as a program sees it.

use teem_rules::record::{Column, column_named};
use teem_scene::{Result, Scene, SpeciesInfo};

use crate::bodies::{Body, with_body};
use crate::state::{Creatures, Table};
use crate::world::World;

/// The columns that a [`Creature`] tells of in its own way.
const COMMON_COLUMNS: [&str; 12] =
    ["id", "species", "x", "y", "z", "vx", "vy", "vz", "age", "life", "load", "drive"];

/// One living creature. Its names are borrowed from the world's scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Creature<'a> {
    /// Stays the same for life, and is never used again.
    pub id: u32,
    /// The name of its species.
    pub species: &'a str,
    /// In cells: x to the right, y down, z deep. It is in cell (floor x, floor y).
    pub position: [f64; 3],
    /// Its last move, in cells a tick.
    pub velocity: [f64; 3],
    /// In ticks.
    pub age: u32,
    /// Ticks left to live, if it is mortal.
    pub life: Option<u32>,
    /// The material that it carries.
    pub carrying: Option<&'a str>,
    /// The drive that fired in the last tick, if any did.
    pub drive: Option<&'a str>,
}

/// One more thing that bodies or drives keep, for every living creature in order of id.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateColumn {
    /// A drive's is `DRIVE.NAME`.
    pub name: String,
    /// NaN for a creature whose species has no such column.
    pub values: Vec<f64>,
}

impl<'a> Creature<'a> {
    /// Body by body.
    pub(crate) fn all_of(scene: &'a Scene, stored: &Creatures) -> Vec<Self> {
        let mut all = Vec::with_capacity(stored.headcount().total() as usize);
        for table in &stored.0 {
            with_body!(table.body(), |B| all.extend(Self::all_in::<B>(scene, table)));
        }
        all
    }

    pub(super) fn all_in<B: Body>(scene: &'a Scene, table: &Table) -> impl Iterator<Item = Self> {
        let [z, load] =
            ["z", "load"].map(|name| B::INFO.columns().find(|column| column.name == name));
        table.records::<B>().iter().map(move |bits| {
            let (me, record) = (B::unpack(*bits), bits.as_ref());
            let get = |column: Option<Column>| column.map_or(0, |column| column.get(record));
            let species = &scene.species()[B::SPECIES.get(record) as usize];
            Self {
                id: B::ID.get(record),
                species: &species.name,
                position: [Some(B::X), Some(B::Y), z].map(|at| f64::from(get(at)) / 65_536.0),
                velocity: me.velocity(scene.tables()),
                age: const { column_named(B::FIELDS, "age") }.get(record),
                life: me.life(scene.tables()),
                carrying: (get(load) != 0)
                    .then(|| scene.materials()[get(load) as usize].name.as_str()),
                drive: species.drives.get(B::DRIVE.get(record) as usize).map(String::as_str),
            }
        })
    }
}

/// A species' columns beyond those of a [`Creature`].
pub(super) fn own_columns(species: &SpeciesInfo) -> impl Iterator<Item = (&str, Column)> {
    species.columns().filter(|(name, _)| !COMMON_COLUMNS.contains(name))
}

/// A column's value as users see it.
pub(super) fn shown(column: Column, value: u32) -> f64 {
    (if column.is_signed { f64::from(value as i32) } else { f64::from(value) }) / column.steps
}

impl World {
    /// Every living creature, in order of id.
    pub fn creatures(&self) -> Result<Vec<Creature<'_>>> {
        let mut creatures = Creature::all_of(self.scene(), &*self.backend.creatures(u32::MAX)?);
        creatures.sort_unstable_by_key(|creature| creature.id);
        Ok(creatures)
    }

    /// The rest of their state: each column that any species has, in the order of the species.
    pub fn state_columns(&self) -> Result<Vec<StateColumn>> {
        let stored = self.backend.creatures(u32::MAX)?;
        let mut ids: Vec<_> = stored.0.iter().flat_map(Table::cells).map(|(id, _)| id).collect();
        ids.sort_unstable();
        let mut all: Vec<StateColumn> = Vec::new();
        for (index, species) in (0..).zip(self.scene().species()) {
            let table = stored.of(species.body);
            let rows = table.rows_by_id(index);
            let places: Vec<_> = table
                .values(&rows, &[table.column("id")])
                .iter()
                .map(|id| ids.partition_point(|own| own < id))
                .collect();
            for (name, column) in own_columns(species) {
                let known = all.iter().position(|own| own.name == name).unwrap_or(all.len());
                if known == all.len() {
                    all.push(StateColumn { name: name.into(), values: vec![f64::NAN; ids.len()] });
                }
                for (&place, value) in places.iter().zip(table.values(&rows, &[column])) {
                    all[known].values[place] = shown(column, value);
                }
            }
        }
        Ok(all)
    }
}
