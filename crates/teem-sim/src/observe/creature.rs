//! A creature as a program sees it.

use teem_rules::life::BREED;
use teem_rules::record::{Column, column_named};
use teem_scene::{Result, Scene, SpeciesInfo, Var};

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

/// One more thing that `vars`, bodies or drives keep, for every living creature in order of id.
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
        let [z, load] = ["z", "load"].map(|name| B::INFO.column(name));
        let lifespan = |own: &'a SpeciesInfo| {
            own.setting(BREED.name, "lifespan")
                .filter(|&ticks| ticks != 0.0)
                .zip(own.var("longevity"))
        };
        let (lifespans, mut words): (Vec<_>, _) =
            (scene.species().iter().map(lifespan).collect(), Vec::new());
        table.records::<B>().iter().enumerate().map(move |(row, bits)| {
            let (me, record) = (B::unpack(*bits), bits.as_ref());
            let get = |column: Option<Column>| column.map_or(0, |column| column.get(record));
            let species = &scene.species()[B::SPECIES.get(record) as usize];
            let age = const { column_named(B::FIELDS, "age") }.get(record);
            let left_by_breed =
                lifespans[B::SPECIES.get(record) as usize].map(|(ticks, longevity)| {
                    words.clear();
                    table.copy_row(row, &mut words);
                    ((ticks * longevity.get(&words).value()).ceil() as u32).saturating_sub(age)
                });
            Self {
                id: B::ID.get(record),
                species: &species.name,
                position: [Some(B::X), Some(B::Y), z].map(|at| f64::from(get(at)) / 65_536.0),
                velocity: me.velocity(scene.tables()),
                age,
                life: me.life(scene.tables()).into_iter().chain(left_by_breed).min(),
                carrying: (get(load) != 0)
                    .then(|| scene.materials()[get(load) as usize].name.as_str()),
                drive: species.drives.get(B::DRIVE.get(record) as usize).map(String::as_str),
            }
        })
    }
}

/// One of a species' columns beyond those of a [`Creature`].
#[derive(Clone, Copy)]
pub(super) enum Own<'a> {
    Var(&'a Var),
    BuiltIn(Column),
}

/// Its `vars` come first. The words in which rules hand their answers to the body are left out.
pub(super) fn own_columns(species: &SpeciesInfo) -> impl Iterator<Item = (&str, Own<'_>)> {
    let is_answer = move |name: &str| {
        species.variables.iter().any(|own| own.name == name && own.info.is_answer())
    };
    let built_in = species
        .built_in_columns()
        .filter(move |(name, _)| !COMMON_COLUMNS.contains(name) && !is_answer(name));
    let vars = species.vars.iter().map(|var| (var.declared.name.as_str(), Own::Var(var)));
    vars.chain(built_in.map(|(name, column)| (name, Own::BuiltIn(column))))
}

impl Own<'_> {
    /// Its value in a whole row, as users see it.
    pub fn shown(self, row: &[u32]) -> f64 {
        match self {
            Self::Var(var) => var.get(row).value(),
            Self::BuiltIn(column) if column.is_signed => {
                f64::from(column.get(row) as i32) / column.steps
            }
            Self::BuiltIn(column) => f64::from(column.get(row)) / column.steps,
        }
    }
}

pub(super) fn by_id<'a>(scene: &'a Scene, stored: &Creatures) -> Vec<Creature<'a>> {
    let mut creatures = Creature::all_of(scene, stored);
    creatures.sort_unstable_by_key(|creature| creature.id);
    creatures
}

pub(super) fn state_columns(scene: &Scene, stored: &Creatures) -> Vec<StateColumn> {
    let mut ids: Vec<_> = stored.0.iter().flat_map(Table::cells).map(|(id, _)| id).collect();
    ids.sort_unstable();
    let (mut all, mut words): (Vec<StateColumn>, _) = Default::default();
    for (index, species) in (0..).zip(scene.species()) {
        let mut position_of = |name: &str| {
            all.iter().position(|own| own.name == name).unwrap_or_else(|| {
                all.push(StateColumn { name: name.into(), values: vec![f64::NAN; ids.len()] });
                all.len() - 1
            })
        };
        let columns: Vec<_> =
            own_columns(species).map(|(name, column)| (position_of(name), column)).collect();
        let (table, id) = (stored.of(species.body), stored.of(species.body).column("id"));
        for row in table.rows_by_id(index) {
            Vec::clear(&mut words);
            table.copy_row(row as usize, &mut words);
            let place = ids.partition_point(|&own| own < id.get(&words));
            columns
                .iter()
                .for_each(|&(position, column)| all[position].values[place] = column.shown(&words));
        }
    }
    all
}

impl World {
    /// Every living creature, in order of id.
    pub fn creatures(&self) -> Result<Vec<Creature<'_>>> {
        Ok(by_id(self.scene(), &*self.backend.creatures(u32::MAX)?))
    }

    /// The rest of their state: each column that any species has, in the order of the species.
    pub fn state_columns(&self) -> Result<Vec<StateColumn>> {
        Ok(state_columns(self.scene(), &*self.backend.creatures(u32::MAX)?))
    }
}
