//! Where a world's first creatures stand.

use teem_rules::cell::cells::material_of;
use teem_rules::life::MIGRATE;
use teem_scene::tables::Tables;
use teem_scene::{Error, Origin, Result, SpeciesInfo};

use super::terrain::Home;
use crate::bodies::nursery::{Nursery, OpenCells};
use crate::planners::herds;
use crate::state::{Region, State};

/// How far from its home a colony starts, in cells, and how far above it in the side view.
const START_SPREAD: i64 = 14;
const START_HEIGHT: i64 = 56;

/// Brings the creatures of one species to life.
pub fn populate(
    tables: &Tables,
    state: &State,
    homes: &[Home],
    species: usize,
    info: &SpeciesInfo,
    nursery: &mut Nursery<'_>,
) -> Result<()> {
    let population = &info.population;
    for place in &population.placed {
        nursery.add(species, place.at, place.velocity);
    }
    let Some((count @ 1.., origin)) = &population.scattered else { return Ok(()) };
    if herds::muster(tables, state, species, *count, nursery)? {
        return Ok(());
    }
    let medium = tables.medium(species);
    let is_open =
        |x: usize, y: usize| material_of(state.cells()[y * tables.stride() + x].into()) == medium;
    if tables.is_exclusive(species) {
        let held = nursery.creatures.held_cells(Region::whole(tables));
        let free = OpenCells::new(Region::whole(tables), |x, y| is_open(x, y) && !held(x, y));
        let room = free.as_ref().map_or(0, OpenCells::count);
        let free = free.filter(|_| room >= *count).ok_or_else(|| {
            origin.error(format!(
                "`exclusive` gives each a cell of its own, and only {room} are free"
            ))
        })?;
        nursery.scatter_apart(species, &free, *count);
        return Ok(());
    }
    // Ants are born to a colony, and others anywhere.
    let home = info.body.setting("home").filter(|_| info.body.nests);
    let homes =
        home.map_or(Vec::new(), |home| birthplaces(homes, tables.species_word(species, home.word)));
    if let (Some(herd), Some(spacing), []) =
        (info.setting(MIGRATE.name, "herd"), info.setting(MIGRATE.name, "spacing"), &homes[..])
    {
        let (open, herds) = (
            OpenCells::new(Region::whole(tables), is_open).ok_or_else(|| no_room(origin))?,
            count.div_ceil(herd as u32),
        );
        for members in (0..herds).map(|nth| (count + nth) / herds) {
            let ([x, y], reach) = (
                nursery.any_of(&open).map(|at| i64::from(at >> 16)),
                (spacing * f64::from(members).sqrt() / 2.0) as i64,
            );
            let camp =
                Region::clipped(tables, [x - reach, y - reach], [x + reach + 1, y + reach + 1])
                    .and_then(|camp| OpenCells::new(camp, is_open));
            (0..members)
                .for_each(|_| nursery.scatter(species, camp.as_ref().unwrap_or(&open), None));
        }
        return Ok(());
    }
    let (above, below) =
        if tables.grid.gravity != 0 { (START_HEIGHT, -8) } else { (START_SPREAD, START_SPREAD) };
    let around = |&[x, y]: &[i64; 2]| {
        let region = Region::clipped(
            tables,
            [x - START_SPREAD, y - above],
            [x + START_SPREAD + 1, y + below + 1],
        );
        OpenCells::new(region?, is_open)
    };
    let mut places: Vec<_> = homes.iter().filter_map(around).collect();
    if places.is_empty() {
        places.push(OpenCells::new(Region::whole(tables), is_open).ok_or_else(|| no_room(origin))?);
    }
    places
        .iter()
        .cycle()
        .take(*count as usize)
        .for_each(|open| nursery.scatter(species, open, None));
    Ok(())
}

fn no_room(origin: &Origin) -> Error {
    origin.error("the world has no open cell to put these creatures in")
}

/// The middles of the homes of a material, or of all if there is none of it.
fn birthplaces(homes: &[Home], material: u32) -> Vec<[i64; 2]> {
    let has_own = homes.iter().any(|home| home.material == material);
    let own = homes.iter().filter(|home| !has_own || home.material == material);
    own.map(|home| home.middle).collect()
}
