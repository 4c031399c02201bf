//! What the plain and the CPU backend share: a state in host memory, and reading from it.

use std::borrow::Cow;

use teem_rules::crawler::record::crawler_record::{PackedCrawler, unpack_crawler};
use teem_rules::survey::surveys::hollow_in_column;

use crate::Result;
use crate::backend::{Backend, Census, Nest, Pass, check_host};
use crate::patch::{Samples, Window};
use crate::state::{Region, State};
use crate::tables::Tables;
use crate::view::View;

/// A way of running passes on a state in host memory.
pub trait Stepper: Send {
    const NAME: &'static str;

    fn run(&mut self, tables: &Tables, state: &mut State, passes: &[Pass], keys: &[u32]);

    /// Learns that a region's cells changed between passes.
    fn edited(&mut self, _region: Region) {}
}

pub struct Host<S> {
    tables: Box<Tables>,
    state: State,
    stepper: S,
}

/// A pass writes a second copy of what it changes, and a save or a dump takes a third.
pub fn check_fits(tables: &Tables, creatures: u64) -> Result<()> {
    check_host(3 * State::bytes(tables, creatures))
}

impl<S: Stepper + 'static> Host<S> {
    pub fn start(tables: &Tables, state: State, stepper: S) -> Box<dyn Backend> {
        Box::new(Self { tables: Box::new(*tables), state, stepper })
    }
}

impl<S: Stepper> Backend for Host<S> {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn run(&mut self, passes: &[Pass], keys: &[u32]) -> Result<()> {
        self.stepper.run(&self.tables, &mut self.state, passes, keys);
        Ok(())
    }

    fn state(&self) -> Result<Cow<'_, State>> {
        Ok(Cow::Borrowed(&self.state))
    }

    fn read_cells(&self, region: Region) -> Result<Vec<u8>> {
        Ok(self.state.read_cells(&self.tables, region))
    }

    fn write_cells(&mut self, region: Region, cells: &[u8]) -> Result<()> {
        self.state.write_cells(&self.tables, region, cells);
        self.stepper.edited(region);
        Ok(())
    }

    fn crawlers(&self) -> Result<Cow<'_, [PackedCrawler]>> {
        Ok(Cow::Borrowed(&self.state.crawlers))
    }

    fn splice_crawlers(&mut self, keep: usize, more: &[PackedCrawler]) -> Result<()> {
        self.state.crawlers.truncate(keep);
        self.state.crawlers.extend_from_slice(more);
        Ok(())
    }

    fn census(&self) -> Result<Census> {
        let mut census = Census::default();
        census.delivered[..self.state.delivered.len()].copy_from_slice(&self.state.delivered);
        for ant in self.state.crawlers.iter().copied().map(unpack_crawler) {
            census.alive[ant.species as usize] += 1;
            if let Some(count) = census.on_drive[ant.species as usize].get_mut(ant.drive as usize) {
                *count += 1;
            }
        }
        Ok(census)
    }

    fn nest(&self, horizon: &[i32]) -> Result<Nest> {
        let view = View::new(&self.tables, &self.state, 0);
        let hollows = (0..).zip(horizon).map(|(x, &top)| hollow_in_column(&view, x, top));
        Ok(hollows.fold(Nest::default(), |nest, hollow| Nest {
            area: nest.area + hollow.area,
            depth: nest.depth.max(hollow.depth),
        }))
    }

    fn sample(&self, window: Window) -> Result<Samples> {
        let stride = self.tables.stride();
        let seen = |ant: &&PackedCrawler| window.contains(ant.x >> 16, ant.y >> 16);
        Ok(Samples {
            cells: window.pick(self.state.cells(), stride),
            levels: self.state.fields.iter().map(|field| window.pick(field, stride)).collect(),
            crawlers: self.state.crawlers.iter().filter(seen).copied().collect(),
        })
    }
}
