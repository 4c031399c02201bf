//! How ants mark their scents.

use teem_rules::crawler::settings::{
    CRAWLER_DIG_SCENT, CRAWLER_FOOD_SCENT, CRAWLER_HOME_SCENT, CRAWLER_MARKING,
};

use super::SpeciesInfo;
use super::document::Node;
use crate::Result;
use crate::tables::Tables;

/// Refuses a field that some add to and others raise, since the outcome would depend on their order.
pub fn check(species: &[SpeciesInfo], all: &[(String, Node)], tables: &Tables) -> Result<()> {
    let ants = || (0..species.len()).filter(|&index| species[index].body.nests);
    let adds = |index| tables.species_word(index, CRAWLER_MARKING) != 0;
    let trails =
        |index| [CRAWLER_HOME_SCENT, CRAWLER_FOOD_SCENT].map(|key| tables.species_word(index, key));
    for adder in ants().filter(|&index| adds(index)) {
        let raises = |&other: &usize| {
            let raised = trails(other).into_iter().filter(|_| !adds(other));
            let mut raised = raised.chain([tables.species_word(other, CRAWLER_DIG_SCENT)]);
            raised.any(|field| trails(adder).contains(&field))
        };
        if let Some(other) = ants().find(raises) {
            let node = all[adder].1.get("marking").unwrap_or(&all[adder].1);
            return Err(node.origin.error(format!(
                "it adds to a scent that `{}` raises; give both the same `marking`, or each a `home_scent`, `food_scent` and `dig_scent` of its own",
                species[other].name
            )));
        }
    }
    Ok(())
}
