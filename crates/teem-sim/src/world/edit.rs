//! Applying a stroke. The host does it for every backend alike, between ticks.

use teem_rules::cell::cells::AIR;
use teem_rules::crawler::record::crawler_record::PackedCrawler;

use super::World;
use crate::scene::Element;
use crate::start::spawn::{Nursery, OpenCells};
use crate::state::Region;
use crate::tables::tick_key;
use crate::{Result, Stroke, memory};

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
            Element::Remove => self.remove_creatures(stroke),
        }
    }

    fn fill(&mut self, stroke: &Stroke, region: Region, material: usize) -> Result<()> {
        let fresh = self.scene.tables().materials[material].fresh as u8;
        let mut cells = self.backend.read_cells(region)?;
        for (y, row) in region.rows().zip(cells.chunks_mut(region.width)) {
            let covered = region.columns().zip(row).filter(|(x, _)| stroke.covers(*x, y));
            covered.for_each(|(_, cell)| *cell = fresh);
        }
        self.backend.write_cells(region, &cells)
    }

    fn spawn(&mut self, stroke: &Stroke, region: Region, species: usize) -> Result<()> {
        let census = self.backend.census()?;
        let room = self.scene.species()[species].budget.saturating_sub(census.alive[species]);
        let count = stroke.count.min(room).min(Nursery::ids_left(self.ledger.born));
        memory::check_host(u64::from(count) * 3 * size_of::<PackedCrawler>() as u64)?;
        let cells = self.backend.read_cells(region)?;
        let cell = |x, y| u32::from(cells[(y - region.top) * region.width + x - region.left]);
        let Some(open) = OpenCells::new(region, |x, y| stroke.covers(x, y) && cell(x, y) == AIR)
        else {
            return Ok(());
        };
        let mut nursery = Nursery::new(tick_key(self.scene.seed(), self.tick()), self.ledger.born);
        (0..count).for_each(|_| nursery.scatter(species, &open));
        let alive = census.alive.iter().sum::<u32>() as usize;
        self.backend.splice_crawlers(alive, &nursery.crawlers)?;
        self.ledger.born = nursery.born;
        Ok(())
    }

    fn remove_creatures(&mut self, stroke: &Stroke) -> Result<()> {
        let mut ants = self.backend.crawlers()?.into_owned();
        ants.retain(|ant| !stroke.covers(ant.x as usize >> 16, ant.y as usize >> 16));
        self.backend.splice_crawlers(0, &ants)
    }
}
