//! The keys of `[world]` that describe generated ground.

use teem_fixed::ONE;
use teem_rules::catalog::Number;

use super::document::Node;
use super::schema::*;
use super::section::Section;
use super::{HOME, MaterialInfo, SAND};
use crate::Result;

/// Shares are 16.16.
pub struct TerrainPlan {
    pub ground: u32,
    pub relief: u32,
    /// The materials of the ground, from the top down. Never empty.
    pub strata: Vec<u32>,
    pub seed_world: bool,
    pub homes: u32,
    /// Never empty.
    pub home_materials: Vec<u32>,
    pub heaps: u32,
    pub heap_size: u32,
    pub boulders: u32,
    /// How many, and their material.
    pub lakes: Option<(u32, u32)>,
    /// A material, and its share of the air in 2³²nds.
    pub scatter: Vec<(u32, u64)>,
}

pub fn read(world: Section<'_>, materials: &[MaterialInfo]) -> Result<TerrainPlan> {
    Ok(TerrainPlan {
        ground: world.number(&GROUND)?,
        relief: world.number(&RELIEF)?,
        strata: world
            .get(&STRATA)
            .map_or(Ok(vec![SAND]), |node| read_materials(node, materials))?,
        seed_world: world.flag(&SEED_WORLD)?,
        homes: world.number(&HOMES)?,
        home_materials: world
            .get(&HOME_MATERIALS)
            .map_or(Ok(vec![HOME]), |node| read_materials(node, materials))?,
        heaps: world.number(&HEAPS)?,
        heap_size: world.number(&HEAP_SIZE)?,
        boulders: world.number(&BOULDERS)?,
        lakes: read_lakes(world, materials)?,
        scatter: world
            .get(&SCATTER)
            .map_or(Ok(Vec::new()), |node| read_scatter(node, materials))?,
    })
}

fn read_materials(node: &Node, materials: &[MaterialInfo]) -> Result<Vec<u32>> {
    const FORM: &str = "a list of at least one material's name";
    let names = materials[1..].iter().map(|material| material.name.as_str());
    let row = |name: &Node| Ok(1 + name.one_of("material", names.clone())? as u32);
    match node.list(FORM)? {
        [] => Err(node.expected(FORM)),
        list => list.iter().map(row).collect(),
    }
}

fn read_lakes(world: Section<'_>, materials: &[MaterialInfo]) -> Result<Option<(u32, u32)>> {
    let count = world.number(&LAKES)?;
    let Some(node) = world.get(&LAKES).filter(|_| count != 0) else { return Ok(None) };
    let water = materials.iter().position(|material| material.name == WATER);
    let why = "lakes need a material named `water`, such as `materials.water.kind = \"solid\"`";
    Ok(Some((count, water.ok_or_else(|| node.origin.error(why))? as u32)))
}

fn read_scatter(node: &Node, materials: &[MaterialInfo]) -> Result<Vec<(u32, u64)>> {
    let names = materials.iter().map(|material| material.name.as_str());
    let mut shares = Vec::new();
    for (name, share) in node.table()? {
        let material = share.position_of(name, "material", names.clone())?;
        shares.push((material as u32, (share.exact(Number::share(0.0))? * 2_f64.powi(32)) as u64));
    }
    // Thirds and the like may have been rounded up.
    if shares.iter().map(|(_, share)| share >> 16).sum::<u64>()
        > u64::from(ONE) + shares.len() as u64
    {
        return Err(node.origin.error("the shares add up to more than 1"));
    }
    Ok(shares)
}
