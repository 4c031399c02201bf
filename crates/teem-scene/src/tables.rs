//! A scene as the rules read it: integers only.

use std::ops::Range;
use std::sync::Arc;

use teem_fixed::scramble;
use teem_ir::Program;
use teem_rules::catalog::{BODIES, BodyInfo, DriveInfo};
use teem_rules::stack::stacks::*;
use teem_rules::world::access::{FieldRates, Grid, Material};
use teem_script::{Rules, Variable};

/// Air included.
pub const MAX_MATERIALS: usize = 64;
pub const MAX_FIELDS: usize = 16;
pub const MAX_SPECIES: usize = 16;
/// Of one species. A GPU keeps them in registers.
pub const MOST_GENES: usize = 16;
const _: () = assert!(OBSTACLES == MAX_SPECIES as u32 * BODY_WORDS);

#[derive(Clone, Debug, PartialEq)]
pub struct Tables {
    pub grid: Grid,
    pub field_count: u32,
    pub species_count: u32,
    pub materials: [Material; MAX_MATERIALS],
    pub rates: [FieldRates; MAX_FIELDS],
    /// By field, then by material.
    pub emissions: [[u32; MAX_MATERIALS]; MAX_FIELDS],
    /// The species table, which `teem_rules::stack` lays out.
    pub settings: Vec<u32>,
    pub fine: Vec<FineSetting>,
    /// In the order of `BODIES`.
    pub bodies: [BodyUse; BODIES.len()],
    /// Of the neighbour index, for all species together.
    pub index_bins: u32,
    pub cell_variables: Vec<Variable>,
    /// The scene's own, compiled.
    pub rules: Arc<Rules>,
}

/// What a scene makes of one body.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BodyUse {
    /// A bit for each of its species, and for each of those that is in the neighbour index.
    pub species: u32,
    pub indexed: u32,
    /// A bit for each that walks, and whether any has genes that stand for its settings.
    pub walkers: u32,
    pub evolves: bool,
    /// Their bins there.
    pub bins: Range<u32>,
    /// The words of a row after its record: the most that one species' drives keep, and then all `vars`.
    pub variables: usize,
    /// The kinds of their drives, each once.
    pub kinds: Vec<u32>,
}

/// A setting so small that the nearest word would miss it by over 1%. It is the word below in some
/// ticks and the word above in the others, evenly spread, so that it acts as its value over time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FineSetting {
    pub address: u32,
    pub words: [u32; 2],
    /// The share of ticks that have the second, in 2³²nds.
    pub share: u32,
}

impl FineSetting {
    pub fn at(&self, tick: u64) -> u32 {
        let phase = (tick as u32).wrapping_mul(self.share).wrapping_add(1 << 31);
        self.words[usize::from(phase.checked_add(self.share).is_none())]
    }
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            grid: Grid::default(),
            field_count: 0,
            species_count: 0,
            materials: [Material::default(); MAX_MATERIALS],
            rates: Default::default(),
            emissions: [[0; MAX_MATERIALS]; MAX_FIELDS],
            settings: vec![0; OBSTACLES as usize],
            fine: Vec::new(),
            bodies: Default::default(),
            index_bins: 0,
            cell_variables: Vec::new(),
            rules: Arc::default(),
        }
    }
}

impl Tables {
    pub fn width(&self) -> usize {
        self.grid.width as usize
    }

    pub fn height(&self) -> usize {
        self.grid.height as usize
    }

    pub fn stride(&self) -> usize {
        self.grid.stride as usize
    }

    /// Width, height and depth in cells; a flat world has no depth.
    pub fn sides(&self) -> [u32; 3] {
        [self.grid.width, self.grid.height, self.grid.depth].map(|side| side as u32)
    }

    /// The columns and rows of a variable of cells, or of plots.
    pub fn size_of_variable(&self, name: &str) -> [u32; 2] {
        teem_script::size_of_variable(
            name,
            [self.grid.width, self.grid.height].map(|side| side as u32),
        )
    }

    /// How many values that has.
    pub fn values_of_variable(&self, name: &str) -> usize {
        self.size_of_variable(name).iter().map(|&side| side as usize).product()
    }

    /// Cells in memory, the padding of rows included.
    pub fn sites(&self) -> usize {
        self.stride() * self.height()
    }

    pub fn program(&self) -> &Program {
        &self.rules.program
    }

    pub fn word(&self, address: u32) -> u32 {
        self.settings[address as usize]
    }

    /// A word of a species' own block.
    pub fn species_word(&self, species: usize, word: u32) -> u32 {
        self.word(body_block(species as u32) + word)
    }

    pub(crate) fn set_species_word(&mut self, species: usize, word: u32, value: u32) {
        self.settings[(body_block(species as u32) + word) as usize] = value;
    }

    /// The blocks of a species' drives, highest first.
    pub fn drive_blocks(&self, species: usize) -> impl Iterator<Item = u32> + use<> {
        let [size, start, stride] =
            [STACK_SIZE, STACK_START, STACK_STRIDE].map(|word| self.species_word(species, word));
        (0..size).map(move |position| start + position * stride)
    }

    /// Those of one kind that can fire.
    pub fn blocks_of(&self, species: usize, kind: u32) -> impl Iterator<Item = u32> {
        self.drive_blocks(species).filter(move |block| {
            self.word(block + DRIVE_KIND) == kind && self.word(block + DRIVE_WEIGHT) != 0
        })
    }

    pub fn of(&self, body: &BodyInfo) -> &BodyUse {
        &self.bodies[body.index()]
    }

    /// The bodies that it has species of.
    pub fn bodies(&self) -> impl Iterator<Item = &'static BodyInfo> + Clone {
        BODIES.iter().copied().filter(|body| self.of(body).species != 0)
    }

    /// A bit for each species whose body passes the test.
    pub fn species_where(&self, test: impl Fn(&BodyInfo) -> bool) -> u32 {
        self.bodies().filter(|body| test(body)).map(|body| self.of(body).species).sum()
    }

    /// The bodies in the neighbour index, in the order of their bins.
    pub fn indexed_bodies(&self) -> impl Iterator<Item = &'static BodyInfo> {
        bodies_in_index_order().filter(|body| self.of(body).indexed != 0)
    }

    /// Whether any species of a body has a drive that passes the test.
    pub fn has_drive(&self, body: &BodyInfo, test: impl Fn(&DriveInfo) -> bool) -> bool {
        self.of(body).kinds.iter().any(|&kind| test(body.drives[kind as usize]))
    }

    /// Whether each of a species is put into a cell that holds no other creature.
    pub fn is_exclusive(&self, species: usize) -> bool {
        let body = self.bodies().find(|body| self.of(body).species >> species & 1 != 0);
        body.and_then(|body| body.setting("exclusive"))
            .is_some_and(|setting| self.species_word(species, setting.word) != 0)
    }

    /// The bodies that take turns. One that is inert needs a drive for that.
    pub fn deciding_bodies(&self) -> impl Iterator<Item = &'static BodyInfo> + Clone {
        self.bodies().filter(|body| !body.is_inert || !self.of(body).kinds.is_empty())
    }

    /// The bodies whose acts must be resolved.
    pub fn resolving_bodies(&self) -> impl Iterator<Item = &'static BodyInfo> {
        self.bodies().filter(|body| {
            body.resolves_always || self.has_drive(body, |drive| drive.handles_matter)
        })
    }

    /// Whether a drive of this body asks for its species' centre.
    pub fn reads_centres(&self, body: &BodyInfo) -> bool {
        self.has_drive(body, |drive| drive.reads_centre)
    }

    /// The words of a row: a body's record, and then its variables.
    pub fn row_words(&self, body: &BodyInfo) -> usize {
        body.record_words() + self.of(body).variables
    }
}

/// Those that look come first, so that their places in the index start from 0.
pub(crate) fn bodies_in_index_order() -> impl Iterator<Item = &'static BodyInfo> {
    [true, false]
        .into_iter()
        .flat_map(|looks| BODIES.iter().copied().filter(move |body| body.looks == looks))
}

/// How many creatures there are of each body, in the order of `BODIES`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Headcount(pub [u64; BODIES.len()]);

impl Headcount {
    pub fn only(body: &BodyInfo, count: u64) -> Self {
        Self(std::array::from_fn(|index| if index == body.index() { count } else { 0 }))
    }

    pub fn of(self, body: &BodyInfo) -> u64 {
        self.0[body.index()]
    }

    /// Over all creatures, of a number that depends on their body.
    pub fn sum(self, each: impl Fn(&BodyInfo) -> u64) -> u64 {
        BODIES.iter().map(|body| self.of(body) * each(body)).sum()
    }

    pub fn total(self) -> u64 {
        self.sum(|_| 1)
    }

    /// The size of their rows.
    pub fn bytes(self, tables: &Tables) -> u64 {
        self.sum(|body| 4 * tables.row_words(body) as u64)
    }
}

/// A rectangle of cells inside the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Region {
    pub fn whole(tables: &Tables) -> Self {
        Self { left: 0, top: 0, width: tables.width(), height: tables.height() }
    }

    /// The part of the half-open box from `start` to `end` that lies in the world, if any does.
    pub fn clipped(tables: &Tables, start: [i64; 2], end: [i64; 2]) -> Option<Self> {
        let clip = |at: i64, size: usize| at.clamp(0, size as i64) as usize;
        let (left, top) = (clip(start[0], tables.width()), clip(start[1], tables.height()));
        let (right, bottom) = (clip(end[0], tables.width()), clip(end[1], tables.height()));
        (left < right && top < bottom).then(|| Self {
            left,
            top,
            width: right - left,
            height: bottom - top,
        })
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        self.top..self.top + self.height
    }

    pub fn columns(&self) -> std::ops::Range<usize> {
        self.left..self.left + self.width
    }
}

/// What the rules know of the tick that a step leaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    pub key: u32,
    /// The low word of its number.
    pub number: u32,
    /// The key of the tick after it.
    pub next_key: u32,
}

impl Tick {
    pub fn new(seed: u64, tick: u64) -> Self {
        Self {
            key: tick_key(seed, tick),
            number: tick as u32,
            next_key: tick_key(seed, tick.wrapping_add(1)),
        }
    }

    /// The one after it, which knows no further.
    pub fn next(self) -> Self {
        Self { key: self.next_key, number: self.number.wrapping_add(1), next_key: 0 }
    }
}

/// The key of all draws in the step that leaves `tick`.
pub fn tick_key(seed: u64, tick: u64) -> u32 {
    let halves = [seed as u32, (seed >> 32) as u32, tick as u32, (tick >> 32) as u32];
    halves.into_iter().fold(0x7ee3, |key: u32, half| scramble(key ^ half).wrapping_add(0x9e37_79b9))
}

/// The key of draws that belong to no tick.
pub fn seed_key(seed: u64) -> u32 {
    tick_key(seed, u64::MAX)
}
