//! What materials need in a world with liquids, gases or reactions: their traits, and rain.

use teem_rules::cell::cells::{AIR, MOVING, ROCK};
use teem_rules::matter::parcel::parcels::{MOBILITY_SHIFT, SOLID_WEIGHT, WEIGHT_SHIFT};
use teem_rules::steerer::BODY as STEERER;
use teem_rules::steerer::settings::STEERER_LIVES_IN;
use teem_rules::world::access::{TRAIT_AIRY, TRAIT_CLEAR, TRAIT_LIQUID};

use super::document::Node;
use super::schema::*;
use super::section::Section;
use super::{MaterialInfo, reactions};
use crate::Result;
use crate::tables::Tables;

/// The least and the greatest.
pub const DENSITIES: [f64; 2] = [0.0001, 100.0];

struct Nature {
    flags: u32,
    /// What weights are in the order of. A solid has none.
    heft: Option<f64>,
    mobility: u32,
}

const OF_AIR: Nature = Nature { flags: TRAIT_AIRY | TRAIT_CLEAR, heft: Some(0.0), mobility: 255 };

fn nature_of(section: Section<'_>) -> Result<Nature> {
    let [least, most] = DENSITIES;
    let density = section.get(&DENSITY).map(|node| node.real(least, most, DENSITY.form.0));
    let density = density.transpose()?;
    // It halves with each sixth, and goes straight between those points, which is exact everywhere.
    let halvings = 6.0 * section.real(&VISCOSITY)?;
    let mobility = (f64::from(256 >> halvings as u32) * (1.0 - halvings.fract() / 2.0)) as u32 - 1;
    let clear = if section.flag(&CLEAR)? { TRAIT_CLEAR } else { 0 };
    Ok(match section.choice(&KIND)? {
        "gas" => Nature { heft: Some(-1.0 / density.unwrap_or(0.001)), mobility, ..OF_AIR },
        "liquid" => {
            Nature { flags: TRAIT_LIQUID | TRAIT_CLEAR, heft: density.or(Some(1.0)), mobility }
        }
        "powder" => Nature { flags: clear, heft: density.or(Some(2.5)), ..OF_AIR },
        _ => Nature { flags: clear, heft: None, ..OF_AIR },
    })
}

/// For tables that have their grid and their materials' other keys.
pub fn read(top: Section<'_>, materials: &[MaterialInfo], tables: &mut Tables) -> Result<()> {
    let mut natures = vec![OF_AIR];
    for (_, node) in top.get(&MATERIALS).map_or(&[][..], Node::entries) {
        let nature = nature_of(Section(Some(node)))?;
        if natures.len() == ROCK as usize && nature.flags & (TRAIT_LIQUID | TRAIT_AIRY) != 0 {
            let kind = node.get(KIND.name).unwrap_or(node);
            return Err(kind.origin.error("the world's walls are of rock, so it cannot flow"));
        }
        natures.push(nature);
    }
    let rain = read_rain(Section(top.get(&WORLD)), materials, &natures, tables)?;
    reactions::read(top.get(&REACTION), materials, rain, tables)?;
    if !tables.has_reactions() && natures[1..].iter().all(|nature| nature.flags == 0) {
        return Ok(());
    }
    let hefts = |flags| {
        let alike = natures.iter().filter(move |own| own.flags & !TRAIT_CLEAR == flags);
        alike.flat_map(|own| own.heft)
    };
    let floats = |powder| hefts(TRAIT_LIQUID).any(|liquid| powder <= liquid);
    (tables.grid.living, tables.grid.buoys) = (1, hefts(0).any(floats).into());
    for (index, (nature, row)) in (0..).zip(natures.iter().zip(&mut tables.materials)) {
        let lighter = |own| natures.iter().flat_map(|other| other.heft).filter(move |&h| h < own);
        let weight = nature.heft.map_or(SOLID_WEIGHT, |own| lighter(own).count() as u32);
        row.traits = nature.flags | nature.mobility << MOBILITY_SHIFT | weight << WEIGHT_SHIFT;
        // Without gravity a liquid is at rest from the start.
        let falls = nature.flags & TRAIT_LIQUID != 0 && tables.grid.gravity != 0;
        if index != AIR && (falls || nature.flags & TRAIT_AIRY != 0) {
            row.fresh = index | MOVING;
        }
    }
    Ok(())
}

/// The words from `RAIN_CHANCE` on, if it rains.
fn read_rain(
    world: Section<'_>,
    materials: &[MaterialInfo],
    natures: &[Nature],
    tables: &Tables,
) -> Result<Option<[u32; 4]>> {
    let (chance, shower, dry) =
        (world.real(&RAIN)?, world.number(&SHOWER)?, world.number(&DRY_SPELL)?);
    let Some(node) = world.get(&RAIN).filter(|_| chance != 0.0 && tables.grid.gravity != 0) else {
        return Ok(None);
    };
    let water = materials.iter().position(|material| material.name == WATER);
    let water =
        water.filter(|&index| natures[index].flags & TRAIT_LIQUID != 0).ok_or_else(|| {
            node.origin.error("rain needs a table [materials.water] with `kind = \"liquid\"`")
        })?;
    Ok(Some([reactions::in_steps(chance), water as u32 | MOVING, shower, shower + dry]))
}

/// Refuses a `lives_in` that its species could not keep to.
pub fn check_swimmers(species: &[(String, Node)], tables: &Tables) -> Result<()> {
    for (index, (_, node)) in species.iter().enumerate() {
        let mut kinds = (0..).zip(STEERER.drives).filter(|(_, drive)| drive.code.is_empty());
        let why = match tables.medium(index) {
            AIR => continue,
            _ if tables.grid.depth != 0 => "this needs a flat view: space holds no matter".into(),
            ROCK => "the world's walls are of rock, so nothing can live in it".into(),
            _ => {
                match kinds.find(|&(kind, d)| d.walks && tables.blocks_of(index, kind).count() > 0)
                {
                    Some((_, drive)) => format!("`{}` is a drive of herds, which walk", drive.name),
                    None => continue,
                }
            }
        };
        return Err(node.get("lives_in").unwrap_or(node).origin.error(why));
    }
    Ok(())
}

impl Tables {
    /// Whether it has reactions, or rain.
    pub fn has_reactions(&self) -> bool {
        self.materials[AIR as usize].reactions != 0
    }

    /// Whether any material but air has one of these traits.
    pub fn has_trait(&self, traits: u32) -> bool {
        self.materials[1..].iter().any(|material| material.traits & traits != 0)
    }

    /// Whether it has liquids or gases, and the gravity that moves them.
    pub fn has_flow(&self) -> bool {
        self.grid.gravity != 0 && self.has_trait(TRAIT_LIQUID | TRAIT_AIRY)
    }

    /// The material that a species moves through: air, unless it `lives_in` another.
    pub fn medium(&self, species: usize) -> u32 {
        let is_steerer = self.of(&STEERER).species >> species & 1 != 0;
        if is_steerer { self.species_word(species, STEERER_LIVES_IN) } else { AIR }
    }

    /// A bit for each species that does.
    pub fn swimmers(&self) -> u32 {
        let swims = |species: &u32| self.medium(*species as usize) != AIR;
        (0..self.species_count).filter(swims).map(|species| 1 << species).sum()
    }
}
