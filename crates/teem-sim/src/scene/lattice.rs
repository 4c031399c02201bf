//! Choosing the bins of the neighbour index. They show in a crowd, so every backend uses these.

use teem_fixed::ONE;
use teem_rules::catalog::{Body, Kin, Value};
use teem_rules::drive::stacks::{DRIVE_KIND, body_block, drive_block};
use teem_rules::steerer::drives::SEPARATE;
use teem_rules::steerer::record::steerer_record::*;
use teem_rules::steerer::senses::steerer_senses::LOOK_RADIUS;

use super::SpeciesInfo;
use crate::tables::Tables;

/// In cells: the bins of a species that nobody looks at.
const UNSEEN_SIDE: u64 = 64;
/// Bins grow until there are at most two for each creature of the budget, within these bounds.
const BIN_BOUNDS: [u64; 2] = [1 << 18, 1 << 26];
/// The most creatures in one sum: that many headings just fit a word.
const MOST_SEEN: u64 = 131_000;
/// A sweep is at most this many bins wider than its diameter: one at each end, and one at a seam.
const SPARE_BINS: u64 = 3;
/// A crowd counts for at least this many, however low its `crowd_limit`.
const LEAST_WEIGHT: u64 = 64;

pub fn lay_out(species: &[SpeciesInfo], tables: &mut Tables) {
    for (index, own) in species.iter().enumerate().filter(|(_, own)| own.body.kind == Body::Steerer)
    {
        let most = (2 * u64::from(own.budget)).clamp(BIN_BOUNDS[0], BIN_BOUNDS[1]);
        let sides = tables.sides().map(|side| u64::from(side.max(1)));
        let bins_with = |bin: u64| sides.map(|side| (side * u64::from(ONE) / bin).max(1));
        let (looks, axes) = (Looks::at(index, species, tables), 2 + tables.sides()[2].min(1));
        let crowd_limit = tables.species_word(index, STEERER_CROWD_LIMIT);
        let mut bin = looks.bin_side(axes, crowd_limit.into()).max(ONE.into());
        while bins_with(bin).iter().product::<u64>() > most {
            bin += bin / 8;
        }
        let bins = bins_with(bin);
        let words = &mut tables.settings[body_block(index as u32) as usize..];
        words[STEERER_FIRST_BIN as usize] = tables.steerer_bins;
        words[STEERER_CROWD_WEIGHT as usize] = looks.crowd_weight(axes, bin);
        for axis in 0..3 {
            words[STEERER_BINS as usize + axis] = bins[axis] as u32;
            words[STEERER_DENSITY as usize + axis] =
                (bins[axis] * u64::from(ONE) / sides[axis]) as u32;
        }
        tables.steerer_species |= 1 << index;
        tables.steerer_bins += bins.iter().product::<u64>() as u32;
    }
}

/// The radii, in 16.16, of the drives that look at one species.
#[derive(Default)]
struct Looks {
    /// Of those that sum over its members.
    widest_sum: u64,
    /// Of those that pick one of them.
    widest_pick: u64,
    least_personal: Option<u64>,
}

impl Looks {
    fn at(seen: usize, species: &[SpeciesInfo], tables: &Tables) -> Self {
        let mut looks = Self::default();
        for (index, own) in (0..).zip(species) {
            for position in 0..own.drives.len() as u32 {
                let words = &tables.settings[drive_block(index, position) as usize..];
                let (kind, radius) =
                    (words[DRIVE_KIND as usize], words[LOOK_RADIUS as usize].into());
                for setting in own.body.drives[kind as usize].settings {
                    if let Value::Species(kin) = setting.value
                        && words[setting.word as usize] >> seen & 1 != 0
                    {
                        looks.add(kind, kin, radius);
                    }
                }
            }
        }
        looks
    }

    fn add(&mut self, kind: u32, kin: Kin, radius: u64) {
        let widest = if kin == Kin::Own { &mut self.widest_sum } else { &mut self.widest_pick };
        *widest = radius.max(*widest);
        if kind == SEPARATE {
            self.least_personal = Some(radius.min(self.least_personal.unwrap_or(radius)));
        }
    }

    /// The side of a bin, in 16.16: as coarse as is fastest, but so fine that creatures who keep
    /// their distance do not fill one, and yet never so fine that a sum could overflow.
    fn bin_side(&self, axes: u32, crowd_limit: u64) -> u64 {
        let [to_a_sum, to_a_pick, personal_distances] =
            if axes == 2 { [2, 8, 4] } else { [1, 4, 2] };
        let fastest = self.widest_sum.div_ceil(to_a_sum).max(self.widest_pick.div_ceil(to_a_pick));
        if fastest == 0 {
            return UNSEEN_SIDE * u64::from(ONE);
        }
        let roomy = self.least_personal.map_or(u64::MAX, |radius| radius * personal_distances);
        let fits = |across: &u64| across.pow(axes) * crowd_limit.max(LEAST_WEIGHT) <= MOST_SEEN;
        let most_across = (SPARE_BINS + 2..).take_while(fits).last().unwrap_or(SPARE_BINS + 2);
        let widest = self.widest_sum.max(self.widest_pick / 2);
        fastest.min(roomy).max((2 * widest).div_ceil(most_across - SPARE_BINS))
    }

    /// The most that a crowded bin of this side can count for.
    fn crowd_weight(&self, axes: u32, bin: u64) -> u32 {
        let across = 2 * self.widest_sum / bin + SPARE_BINS;
        (MOST_SEEN / across.pow(axes)).min(MAX_CROWD.into()) as u32
    }
}
