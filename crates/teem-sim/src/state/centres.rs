//! Each species' centre of mass. `shaders/body/centres.wgsl` is its twin.

use teem_fixed::builtins::Vec3i;
use teem_rules::centre::centres::{centre_origin, centre_part, centre_place};
use teem_rules::world::access::Neighbour;

use teem_scene::tables::{MAX_SPECIES, Tables};

/// The mean place and the count, by species, from each creature's id, species and place.
pub fn centres(
    tables: &Tables,
    creatures: impl Iterator<Item = (u32, u32, Vec3i)> + Clone,
) -> Vec<Neighbour> {
    let grid = tables.grid;
    let mut eldest = [(u32::MAX, Default::default()); MAX_SPECIES];
    if grid.wraps != 0 {
        for (id, species, place) in creatures.clone() {
            if id < eldest[species as usize].0 {
                eldest[species as usize] = (id, place);
            }
        }
    }
    let origins = eldest.map(|(_, place)| centre_origin(grid, place));
    let mut sums = [([0_u64; 3], 0_u64); MAX_SPECIES];
    for (_, species, place) in creatures {
        let part = <[i32; 3]>::from(centre_part(grid, origins[species as usize], place));
        let (sum, members) = &mut sums[species as usize];
        sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += part as u64);
        *members += 1;
    }
    let centre = |((sum, members), origin): (([u64; 3], u64), _)| {
        let mean = sum.map(|sum| ((sum + members / 2) / members.max(1)) as i32);
        let place = centre_place(grid, origin, mean.into());
        Neighbour { place, count: members as i32, ..Neighbour::default() }
    };
    sums.into_iter().zip(origins).take(tables.species_count as usize).map(centre).collect()
}
