//! The crawlers' passes.

use rayon::prelude::*;
use teem_rules::crawler::record::crawler_record::{
    Crawler, PackedCrawler, pack_crawler, unpack_crawler,
};
use teem_rules::crawler::rescue::crawler_rescue::{displaced, is_buried};
use teem_rules::crawler::tick::crawler_tick::{Plan, crawler_deed, crawler_turn};
use teem_rules::world::access::{NOWHERE, claim_key};

use crate::plain::store_deed;
use crate::state::State;
use crate::tables::Tables;
use crate::view::View;

/// Ants in one thread's share of the work.
const BATCH: usize = 256;
/// Ticks between sorts.
const SORT_INTERVAL: u32 = 8;

/// Something that a deed changed, which must wake its tile.
pub enum Change {
    Cell { x: usize, y: usize },
    Level { field: usize, x: usize, y: usize },
}

#[derive(Default)]
pub struct Crawlers {
    ticks_until_sort: u32,
    plans: Vec<Plan>,
    /// The site and key of each claim, sorted.
    claims: Vec<(u32, u32)>,
}

impl Crawlers {
    pub fn drives(&mut self, tables: &Tables, state: &mut State, key: u32) {
        let mut ants = std::mem::take(&mut state.creatures.crawlers);
        self.sort_now_and_then(&mut ants);
        self.plans.resize(ants.len(), Plan::default());
        let view = View::new(tables, state, key);
        let batches = ants.par_chunks_mut(BATCH).zip(self.plans.par_chunks_mut(BATCH));
        batches.for_each(|(ants, plans)| take_turns(&view, ants, plans));
        state.creatures.crawlers = ants;
    }

    /// Ants on one drive and in one place read the same cells and take the same branches.
    fn sort_now_and_then(&mut self, ants: &mut [PackedCrawler]) {
        if self.ticks_until_sort == 0 && ants.len() > BATCH {
            ants.par_sort_unstable_by_key(|&bits| {
                let Crawler { x, y, drive, .. } = unpack_crawler(bits);
                u64::from(x >> 24) << 48
                    | u64::from(drive) << 32
                    | u64::from(x >> 18 << 16 | y >> 16)
            });
            self.ticks_until_sort = SORT_INTERVAL;
        }
        self.ticks_until_sort = self.ticks_until_sort.saturating_sub(1);
    }

    pub fn deeds(
        &mut self,
        tables: &Tables,
        state: &mut State,
        key: u32,
        mut changed: impl FnMut(Change),
    ) {
        let view = View::of_tables(tables, key);
        let claimants = state
            .creatures
            .crawlers
            .iter()
            .zip(&self.plans)
            .filter(|(_, plan)| plan.site != NOWHERE);
        self.claims.clear();
        self.claims.extend(claimants.map(|(ant, plan)| (plan.site, claim_key(&view, ant.id))));
        self.claims.sort_unstable();
        for (index, &plan) in self.plans.iter().enumerate() {
            let ant = unpack_crawler(state.creatures.crawlers[index]);
            let won =
                plan.site != NOWHERE && self.best_claim(plan.site) == claim_key(&view, ant.id);
            let deed = crawler_deed(&view, ant, plan, won);
            store_deed(tables, state, index, plan, deed);
            if won {
                let site = plan.site as usize;
                changed(Change::Cell { x: site % tables.stride(), y: site / tables.stride() });
            }
            if deed.level != 0 {
                let (x, y) = (ant.x as usize >> 16, ant.y as usize >> 16);
                changed(Change::Level { field: deed.field as usize, x, y });
            }
        }
    }

    fn best_claim(&self, site: u32) -> u32 {
        self.claims[self.claims.partition_point(|&(claimed, _)| claimed <= site) - 1].1
    }
}

fn take_turns(view: &View<'_>, ants: &mut [PackedCrawler], plans: &mut [Plan]) {
    for (ant, plan) in ants.iter_mut().zip(plans) {
        let turn = crawler_turn(view, unpack_crawler(*ant));
        (*ant, *plan) = (pack_crawler(turn.ant), turn.plan);
    }
}

pub fn displacement(tables: &Tables, state: &mut State, key: u32) {
    let mut ants = std::mem::take(&mut state.creatures.crawlers);
    let view = View::new(tables, state, key);
    ants.par_iter_mut().with_min_len(16 * BATCH).for_each(|ant| {
        if is_buried(&view, unpack_crawler(*ant)) {
            *ant = pack_crawler(displaced(&view, unpack_crawler(*ant)));
        }
    });
    state.creatures.crawlers = ants;
}
