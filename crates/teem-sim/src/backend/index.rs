//! Building the neighbour index by a plain sort. `cpu/indexer.rs` is the tuned twin.

use teem_fixed::UNIT;
use teem_fixed::builtins::vec3i;
use teem_rules::index::neighbour_index::{BinGrid, bin_grid_of, bin_of_place};
use teem_rules::world::access::Neighbour;
use teem_scene::tables::Tables;

use crate::bodies::{Body, with_body};
use crate::state::{Creatures, Index, Table, View, centres};

/// By species. Those of species that are not in the index mean nothing.
pub fn bin_grids(tables: &Tables) -> Vec<BinGrid> {
    let view = View::of_tables(tables);
    (0..tables.species_count).map(|species| bin_grid_of(&view, species)).collect()
}

/// The id, the species and the neighbour of each creature of a table that is in the index.
pub(crate) fn members<'a, B: Body>(
    tables: &'a Tables,
    table: &'a Table,
) -> impl Iterator<Item = (u32, u32, Neighbour)> + Clone {
    let view = View::of_tables(tables);
    let all = table.records::<B>().iter().map(move |bits| {
        (B::ID.get(bits.as_ref()), B::SPECIES.get(bits.as_ref()), B::unpack(*bits).neighbour(&view))
    });
    all.filter(|(_, species, _)| tables.of(B::INFO).indexed >> species & 1 != 0)
}

pub fn build(tables: &Tables, creatures: &Creatures) -> Index {
    let (bin_grids, mut sorted) = (bin_grids(tables), Vec::new());
    let binned = |(_, species, neighbour): (u32, u32, Neighbour)| {
        (bin_of_place(bin_grids[species as usize], neighbour.place), species, neighbour)
    };
    for body in tables.indexed_bodies() {
        with_body!(body, |B| sorted.extend(members::<B>(tables, creatures.of(body)).map(binned)));
    }
    sorted.sort_by_key(|&(bin, ..)| bin);

    let mut index = Index { centres: centres_if_read(tables, creatures), ..Index::default() };
    for members in sorted.chunk_by(|a, b| a.0 == b.0) {
        let (bin, species, _) = members[0];
        index.starts.resize(bin as usize + 1, index.neighbours.len() as u32);
        let (bin_grid, neighbours) =
            (bin_grids[species as usize], members.iter().map(|&(.., neighbour)| neighbour));
        if members.len() as u32 > bin_grid.crowd_limit {
            index.neighbours.push(mean(neighbours, bin_grid.crowd_weight));
            index.has_crowds = true;
        } else {
            index.neighbours.extend(neighbours);
        }
    }
    index.starts.resize(tables.index_bins as usize + 1, index.neighbours.len() as u32);
    index
}

/// By species. Only those of a body that reads them are worked out.
pub fn centres_if_read(tables: &Tables, creatures: &Creatures) -> Vec<Neighbour> {
    let mut all = vec![Neighbour::default(); tables.species_count as usize];
    for body in tables.bodies().filter(|body| tables.reads_centres(body)) {
        let own = with_body!(body, |B| centres(
            tables,
            members::<B>(tables, creatures.of(body)).map(|(id, species, neighbour)| (
                id,
                species,
                neighbour.place
            ))
        ));
        all.iter_mut()
            .zip(own)
            .filter(|(_, own)| own.count != 0)
            .for_each(|(centre, own)| *centre = own);
    }
    all
}

/// The one neighbour of a crowd. `shaders/index.wgsl` rounds in the same way.
pub fn mean(members: impl ExactSizeIterator<Item = Neighbour>, most_weight: u32) -> Neighbour {
    let (count, mut sums) = (members.len() as u64, [0u64; 7]);
    for Neighbour { place, heading, speed, .. } in members {
        // With `UNIT` added, all are positive.
        let [right, down, deep] = <[i32; 3]>::from(heading).map(|part| part + UNIT);
        let words = [place.x, place.y, place.z, right, down, deep, speed];
        sums.iter_mut().zip(words).for_each(|(sum, word)| *sum += word as u64);
    }
    let [x, y, z, right, down, deep, speed] = sums.map(|sum| ((sum + count / 2) / count) as i32);
    Neighbour {
        place: vec3i(x, y, z),
        heading: vec3i(right - UNIT, down - UNIT, deep - UNIT),
        speed,
        count: count.min(most_weight.into()) as i32,
    }
}
