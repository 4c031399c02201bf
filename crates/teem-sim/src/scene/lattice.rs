//! Choosing the bins of the neighbour index. They show in a crowd, so every backend uses these.

use teem_fixed::ONE;
use teem_rules::catalog::{Body, Kin, Value};
use teem_rules::drive::stacks::{DRIVE_KIND, body_block, drive_block};
use teem_rules::steerer::record::steerer_record::{
    STEERER_BINS, STEERER_DENSITY, STEERER_FIRST_BIN,
};
use teem_rules::steerer::senses::steerer_senses::LOOK_RADIUS;

use super::SpeciesInfo;
use crate::tables::Tables;

/// In cells: the bins of a species that nobody looks at.
const UNSEEN_SIDE: u64 = 64;
/// Bins grow until there are at most two for each creature of the budget, within these bounds.
const BIN_BOUNDS: [u64; 2] = [1 << 18, 1 << 26];

pub fn lay_out(species: &[SpeciesInfo], tables: &mut Tables) {
    for (index, own) in species.iter().enumerate().filter(|(_, own)| own.body.kind == Body::Steerer)
    {
        let most = (2 * u64::from(own.budget)).clamp(BIN_BOUNDS[0], BIN_BOUNDS[1]);
        let sides = tables.sides().map(|side| u64::from(side.max(1)));
        let bins_with = |bin: u64| sides.map(|side| (side * u64::from(ONE) / bin).max(1));
        let mut bin = wanted_side(species, index, tables).max(ONE.into());
        while bins_with(bin).iter().product::<u64>() > most {
            bin += bin / 8;
        }
        let bins = bins_with(bin);
        let words = &mut tables.settings[body_block(index as u32) as usize..];
        words[STEERER_FIRST_BIN as usize] = tables.steerer_bins;
        for axis in 0..3 {
            words[STEERER_BINS as usize + axis] = bins[axis] as u32;
            words[STEERER_DENSITY as usize + axis] =
                (bins[axis] * u64::from(ONE) / sides[axis]) as u32;
        }
        tables.steerer_species |= 1 << index;
        tables.steerer_bins += bins.iter().product::<u64>() as u32;
    }
}

/// The least side, in 16.16, that suits every drive that looks at species `seen`.
///
/// A drive that sums takes in at most 7×7 or 5×5×5 bins, which is what keeps its sums from
/// overflowing. One that picks a neighbour may sweep more, so it coarsens the bins less.
fn wanted_side(species: &[SpeciesInfo], seen: usize, tables: &Tables) -> u64 {
    let to_a_radius = |kin| match kin {
        Kin::Own if tables.grid.depth != 0 => 1,
        Kin::Own => 2,
        _ if tables.grid.depth != 0 => 4,
        _ => 8,
    };
    let mut wanted = None;
    for (index, own) in (0..).zip(species) {
        for position in 0..own.drives.len() as u32 {
            let words = &tables.settings[drive_block(index, position) as usize..];
            for setting in own.body.drives[words[DRIVE_KIND as usize] as usize].settings {
                if let Value::Species(kin) = setting.value
                    && words[setting.word as usize] >> seen & 1 != 0
                {
                    wanted =
                        wanted.max(Some(words[LOOK_RADIUS as usize].div_ceil(to_a_radius(kin))));
                }
            }
        }
    }
    wanted.map_or(UNSEEN_SIDE * u64::from(ONE), u64::from)
}
