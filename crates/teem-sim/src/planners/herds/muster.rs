//! Where a herd stands when it comes into the world: together, and each with its space.

use teem_fixed::builtins::{Vec3i, vec3i};
use teem_fixed::{ONE, draw, signed_within};
use teem_rules::steerer::herd::gait::herd_gait::place_beyond;

use teem_rules::steerer::{BODY, record::Steerer};

use super::flood::{CELL, Flood};
use super::ground::{Footing, Ground, Site, walls_of};
use super::habits::Habits;
use super::{Draw, check_fits, pick};
use crate::bodies::nursery::Nursery;
use crate::state::{Region, State, read_region};
use teem_scene::Result;
use teem_scene::tables::Tables;

/// Places that are weighed for a herd's start.
const CAMPS: u32 = 24;

/// Brings `count` of a species that roams to life, and tells whether it did. It does not for any
/// other species, or where no cell has room for the body.
pub fn muster(
    tables: &Tables,
    state: &State,
    species: usize,
    count: u32,
    nursery: &mut Nursery<'_>,
) -> Result<bool> {
    let habits = Habits::of(tables, species);
    if habits.roam.is_none() {
        return Ok(false);
    }
    check_fits(tables)?;
    let walls = walls_of(&read_region(tables, state.cells(), Region::whole(tables)));
    let ground = Ground::new(tables.grid, &walls);
    let footing = Footing::new(&ground, habits.width);
    let others: Vec<_> =
        nursery.creatures.of(&BODY).unpacked().map(|other: Steerer| other.place).collect();
    let key = draw(tables.grid.seed_key, Draw::Camp as u32, species as u32);
    let Some(camp) = camp(&ground, &footing, &others, key) else { return Ok(false) };
    for place in ranks(&ground, &footing, camp, habits.spacing, 0..count) {
        nursery.add(species, [place.x as u32, place.y as u32, 0], None);
    }
    Ok(true)
}

/// A roomy cell of the largest region, far from `others`.
pub fn camp(ground: &Ground, footing: &Footing, others: &[Vec3i], key: u32) -> Option<Site> {
    let largest = footing.largest?;
    let sites: Vec<_> = (0..ground.outside()).filter(|&s| footing.region(s) == largest).collect();
    let merit = |&site: &Site| {
        let gaps = others.iter().map(|&other| ground.distance(ground.middle(site), other) / ONE);
        4 * u32::from(ground.room(site).min(30)) + gaps.min().unwrap_or(0).min(160)
    };
    (0..CAMPS).map(|nth| pick(&sites, draw(key, Draw::Camp as u32, nth))).max_by_key(merit)
}

/// Those numbered `which` of the places round `camp`, from the nearest on foot. They are about
/// `spacing` apart, or closer where the region has no room for that.
pub fn ranks(
    ground: &Ground,
    footing: &Footing,
    camp: Site,
    spacing: u32,
    which: std::ops::Range<u32>,
) -> Vec<Vec3i> {
    let (mut flood, wanted) = (Flood::default(), which.end as usize);
    let mut apart = spacing.div_ceil(ONE).max(1) as i32;
    flood.start(ground, &[camp]);
    let is_enough = |flood: &Flood| flood.reached.len() / (apart * apart) as usize > 2 * wanted + 4;
    flood.spread((ground, footing), |_| CELL, is_enough);
    let mut sites = flood.reached.clone();
    sites.sort_unstable_by_key(|&site| (flood.at(site), site));
    // Rows like a honeycomb's.
    let is_stand = |site: Site, apart: i32| {
        let ([x, y], rise) = (ground.cell(site), apart - apart / 7);
        y % rise == 0 && (x + y / rise % 2 * (apart / 2)) % apart == 0
    };
    while apart > 1 && sites.iter().filter(|&&site| is_stand(site, apart)).count() < wanted {
        apart -= (apart / 8).max(1);
    }
    sites.retain(|&site| is_stand(site, apart));
    let stand = |nth: u32| {
        let site = sites[nth as usize % sites.len()];
        let room = (i32::from(ground.room(site)) * 2 - 1).min((apart / 3).max(1));
        let nudge = |axis| {
            signed_within(draw(ground.grid.seed_key ^ axis, Draw::Stand as u32, nth), 32_767) * room
        };
        place_beyond(ground.grid, ground.middle(site), vec3i(nudge(0), nudge(1 << 30), 0))
    };
    which.map(stand).collect()
}
