//! Applying a stroke. The host does it for every backend alike, between ticks.

use teem_fixed::numbers::without;
use teem_rules::cell::cells::{AIR, material_of};
use teem_rules::field::fields::WALL;

use super::World;
use crate::bodies::nursery::{Nursery, OpenCells};
use crate::state::{Changes, Creatures, Region, Table, Window, mark_walls};
use teem_scene::Element;
use teem_scene::tables::Headcount;
use teem_scene::tables::tick_key;
use teem_scene::{Result, Stroke, memory};

impl World {
    /// Applies a stroke now, before the next tick.
    ///
    /// Creatures come out of their species' budget and need air, so a stroke may bring fewer than
    /// it asks for, or none.
    pub fn paint(&mut self, stroke: &Stroke) -> Result<()> {
        let element = self.scene.element(&stroke.element)?;
        let Some(region) = stroke.bounds(self.scene.tables())? else { return Ok(()) };
        match element {
            Element::Material(index) => self.fill(stroke, region, index),
            Element::Species(index) => self.spawn(stroke, region, index),
            Element::Field(index) => self.lay_trail(stroke, region, index),
            Element::Remove => self.remove_creatures(stroke, region),
        }
    }

    fn fill(&mut self, stroke: &Stroke, region: Region, material: usize) -> Result<()> {
        let fresh = self.scene.tables().materials[material].fresh as u8;
        let mut cells = self.backend.read_cells(region)?;
        for (y, row) in region.rows().zip(cells.chunks_mut(region.width)) {
            let covered = region.columns().zip(row).filter(|(x, _)| stroke.covers(*x, y));
            covered.for_each(|(_, cell)| *cell = fresh);
        }
        self.put_cells(region, &cells, |own| own == material)
    }

    /// Writes cells, and marks new walls in the fields. `is_new` tells the materials that may be new there.
    pub(super) fn put_cells(
        &mut self,
        region: Region,
        cells: &[u8],
        is_new: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let (tables, materials) = (self.scene.tables(), 1..self.scene.materials().len());
        let has_new_walls = |&field: &usize| {
            materials.clone().any(|own| is_new(own) && tables.emissions[field][own] == WALL)
        };
        for field in (0..self.scene.fields().len()).filter(has_new_walls) {
            let mut levels = self.backend.read_levels(field, region)?;
            mark_walls(tables, field, cells, &mut levels);
            self.backend.write_levels(field, region, &levels)?;
        }
        self.planners.painted(region);
        self.viewed.painted();
        self.backend.write_cells(region, cells)
    }

    /// Raises the open cells to the level that the field shows in full at.
    fn lay_trail(&mut self, stroke: &Stroke, region: Region, field: usize) -> Result<()> {
        let (cells, full) = (self.backend.read_cells(region)?, self.scene.fields()[field].full);
        let mut levels = self.backend.read_levels(field, region)?;
        for (i, (level, cell)) in levels.iter_mut().zip(cells).enumerate() {
            if u32::from(cell) == AIR
                && stroke.covers(region.left + i % region.width, region.top + i / region.width)
            {
                *level = without(*level, WALL).max(full);
            }
        }
        self.backend.write_levels(field, region, &levels)
    }

    /// Refuses so many newcomers if memory would not hold them.
    pub(super) fn check_room_for(&self, species: usize, count: u32) -> Result<()> {
        let newcomers = Headcount::only(self.scene.species()[species].body, count.into());
        memory::check_host(3 * newcomers.bytes(self.scene.tables()))
    }

    fn spawn(&mut self, stroke: &Stroke, region: Region, species: usize) -> Result<()> {
        let census = self.backend.census()?;
        let room = self.scene.species()[species].budget.saturating_sub(census.alive[species]);
        let count = stroke.count.min(room);
        self.check_room_for(species, count)?;
        let cells = self.backend.read_cells(region)?;
        let cell = |x, y| u32::from(cells[(y - region.top) * region.width + x - region.left]);
        let medium = self.scene.tables().medium(species);
        let is_exclusive = self.scene.tables().is_exclusive(species);
        let held = is_exclusive
            .then(|| self.creatures_in(region))
            .transpose()?
            .map(|all| all.held_cells(region));
        let is_free = |x, y| {
            material_of(cell(x, y)) == medium && held.as_ref().is_none_or(|held| !held(x, y))
        };
        let Some(open) = OpenCells::new(region, |x, y| stroke.covers(x, y) && is_free(x, y)) else {
            return Ok(());
        };
        let mut nursery =
            Nursery::new(&self.scene, tick_key(self.scene.seed(), self.tick()), self.ledger.born);
        let first = nursery.next_id();
        match is_exclusive {
            true => nursery.scatter_apart(species, &open, count),
            false => (0..count).for_each(|_| nursery.scatter(species, &open, stroke.layers)),
        }
        self.backend.commit(&nursery.finish(&mut self.ledger.born)?)?;
        self.welcome(first)
    }

    fn creatures_in(&self, region: Region) -> Result<Creatures> {
        // One cell of the grids is the least that a window reads.
        let window = Window { region, step: region.width.max(region.height), species: u32::MAX };
        Ok(self.backend.sample(window)?.creatures)
    }

    fn remove_creatures(&mut self, stroke: &Stroke, region: Region) -> Result<()> {
        let near = self.creatures_in(region)?;
        let covered =
            near.0.iter().flat_map(Table::cells).filter(|&(_, [x, y])| stroke.covers(x, y));
        self.remove_by_id(covered.map(|(id, _)| id).collect())
    }

    pub(super) fn remove_by_id(&mut self, ids: Vec<u32>) -> Result<()> {
        self.backend.commit(&Changes::deaths(self.scene.tables(), u32::MAX, ids))
    }
}
