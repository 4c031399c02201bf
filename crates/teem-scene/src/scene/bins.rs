//! Choosing the bins of the neighbour index. They show in a pile-up, so every backend uses these.

use teem_fixed::ONE;
use teem_rules::catalog::{Kin, Value};
use teem_rules::index::neighbour_index::{MAX_CROWD, QUERY_RADIUS};
use teem_rules::stack::stacks::*;

use super::SpeciesInfo;
use super::genes::MOST_WIDENING;
use crate::tables::{Tables, bodies_in_index_order};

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
/// Of creatures that keep their distance, this many in a bin are a pile-up.
const SPACED_LIMIT: u64 = 64;
/// Half of the least radius that a drive can have, in 16.16.
const LEAST_SIDE: u64 = ONE as u64 / 32;
const MOST_ALONG: u64 = 1 << 15;

/// The index has the species that look, and those that are looked at.
pub fn lay_out(species: &[SpeciesInfo], tables: &mut Tables) {
    for body in bodies_in_index_order() {
        let first = tables.index_bins;
        for (index, own) in species.iter().enumerate().filter(|(_, own)| own.body.kind == body.kind)
        {
            let looks = Looks::at(index, species, tables);
            if body.looks || looks.widest_sum.max(looks.widest_pick) != 0 {
                add_bins(index, own, &looks, tables);
                tables.bodies[body.index()].indexed |= 1 << index;
            }
        }
        tables.bodies[body.index()].bins = first..tables.index_bins;
    }
}

fn add_bins(index: usize, own: &SpeciesInfo, looks: &Looks, tables: &mut Tables) {
    let given =
        own.body.setting("crowd_limit").map(|setting| tables.species_word(index, setting.word));
    let crowd_limit = match given.unwrap_or(UNSET) {
        UNSET if looks.least_personal.is_some() => SPACED_LIMIT,
        UNSET => MAX_CROWD.into(),
        given => given.into(),
    };
    let (sides, axes) = (tables.sides().map(u64::from), 2 + tables.sides()[2].min(1));
    let bins_with = |bin: u64| sides.map(|side| (side * u64::from(ONE) / bin).max(1));
    let most = (2 * u64::from(own.budget)).clamp(BIN_BOUNDS[0], BIN_BOUNDS[1]);
    let is_too_fine = |bins: [u64; 3]| {
        bins.iter().any(|&along| along > MOST_ALONG) || bins.iter().product::<u64>() > most
    };
    let fine = looks.bin_side(axes, crowd_limit).max(LEAST_SIDE);
    let mut bin = fine;
    while is_too_fine(bins_with(bin)) {
        bin += bin / 8;
    }

    // Bins that had to grow hold as many more before they are a pile-up.
    let roomier = u128::from(crowd_limit) * u128::from(bin).pow(axes) / u128::from(fine).pow(axes);
    let fitting = looks.most_in_a_bin(axes, bin);
    let crowd_limit = roomier.min(fitting.max(crowd_limit).into()) as u32;
    tables.set_species_word(index, INDEX_CROWD_LIMIT, crowd_limit);
    tables.set_species_word(
        index,
        INDEX_CROWD_WEIGHT,
        fitting.min(crowd_limit.max(MAX_CROWD).into()) as u32,
    );
    tables.set_species_word(index, INDEX_FIRST_BIN, tables.index_bins);
    let bins = bins_with(bin);
    for (axis, (bins, side)) in (0..).zip(bins.into_iter().zip(sides)) {
        tables.set_species_word(index, INDEX_BINS + axis, bins as u32);
        tables.set_species_word(
            index,
            INDEX_DENSITY + axis,
            (bins * u64::from(ONE) / side.max(1)) as u32,
        );
    }
    tables.index_bins += bins.iter().product::<u64>() as u32;
}

/// The radii, in 16.16, of the drives that look at one species.
#[derive(Default)]
struct Looks {
    /// Of those that sum over its members.
    widest_sum: u64,
    /// Of those that pick one of them.
    widest_pick: u64,
    least_personal: Option<u64>,
    /// The most other species in one sum with it.
    most_others: u64,
}

impl Looks {
    fn at(seen: usize, species: &[SpeciesInfo], tables: &Tables) -> Self {
        let mut looks = Self::default();
        for (index, own) in species.iter().enumerate() {
            for (block, name) in tables.drive_blocks(index).zip(&own.drives) {
                let drive = own.body.drives[tables.word(block + DRIVE_KIND) as usize];
                let may_widen = own.genes.iter().any(|gene| gene.key == format!("{name}.radius"));
                // Rules have an index of their own.
                for setting in drive.settings.iter().filter(|_| drive.code.is_empty()) {
                    if let Value::Species(kin) = setting.value
                        && tables.word(block + setting.word) >> seen & 1 != 0
                    {
                        let (radius, listed) = (
                            u64::from(tables.word(block + QUERY_RADIUS)),
                            tables.word(block + setting.word),
                        );
                        looks.add(drive.name, kin, radius);
                        if kin == Kin::Own {
                            looks.widest_sum = looks
                                .widest_sum
                                .max(radius * if may_widen { MOST_WIDENING.into() } else { 1 });
                            looks.most_others =
                                looks.most_others.max(u64::from(listed.count_ones()) - 1);
                        }
                    }
                }
            }
        }
        looks
    }

    fn add(&mut self, drive: &str, kin: Kin, radius: u64) {
        let widest = if kin == Kin::Own { &mut self.widest_sum } else { &mut self.widest_pick };
        *widest = radius.max(*widest);
        if drive == "separate" {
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
        let fits = |across: &u64| {
            across.pow(axes) * crowd_limit.max(LEAST_WEIGHT) <= MOST_SEEN / (1 + self.most_others)
        };
        let most_across = (SPARE_BINS + 2..).take_while(fits).last().unwrap_or(SPARE_BINS + 2);
        let widest = self.widest_sum.max(self.widest_pick / 2);
        fastest.min(roomy).max((2 * widest).div_ceil(most_across - SPARE_BINS))
    }

    /// The most that a bin of this side can count for, before a sum could overflow.
    fn most_in_a_bin(&self, axes: u32, bin: u64) -> u64 {
        MOST_SEEN / (1 + self.most_others) / (2 * self.widest_sum / bin + SPARE_BINS).pow(axes)
    }
}
