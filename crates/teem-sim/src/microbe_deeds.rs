//! Settling microbes' claims on food, for the backends on the host. Few microbes act in any tick,
//! so this has no tuned twin.

use std::collections::BTreeMap;

use teem_rules::microbe::motion::microbe_motion::spot_ahead;
use teem_rules::microbe::record::microbe_record::{
    TAKING, pack_microbe, strain_of, unpack_microbe,
};
use teem_rules::microbe::tick::microbe_tick::{food_delivered_by, microbe_deed};
use teem_rules::world::access::claim_key;

use crate::state::State;
use crate::tables::Tables;
use crate::view::View;

/// Returns the sites that were emptied.
pub fn settle(tables: &Tables, state: &mut State, key: u32) -> Vec<usize> {
    let view = View::of_tables(tables, key);
    let microbes = &mut state.creatures.microbes;
    let busy: Vec<_> =
        microbes.iter_mut().filter(|bits| unpack_microbe(**bits).doing >= TAKING).collect();
    let mut claims = BTreeMap::new();
    for microbe in busy.iter().map(|bits| unpack_microbe(**bits)).filter(|m| m.doing == TAKING) {
        let best = claims.entry(spot_ahead(&view, microbe).site).or_insert(0);
        *best = claim_key(&view, microbe.id).max(*best);
    }
    for bits in busy {
        let microbe = unpack_microbe(*bits);
        let won =
            claims.get(&spot_ahead(&view, microbe).site) == Some(&claim_key(&view, microbe.id));
        let delivered = &mut state.delivered[microbe.species as usize];
        *delivered = delivered.wrapping_add(food_delivered_by(microbe));
        *bits = pack_microbe(microbe_deed(microbe, strain_of(&view, microbe.species), won));
    }
    let sites: Vec<_> = claims.into_keys().map(|site| site as usize).collect();
    sites.iter().for_each(|&site| state.cells_mut()[site] = 0);
    sites
}
