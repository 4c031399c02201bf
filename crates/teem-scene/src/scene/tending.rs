//! Fills in the rules of `teem_rules::life::tending` for the species and materials that have their keys.

use teem_rules::catalog::Code;
use teem_rules::cell::cells::{AIR, is_powder};
use teem_rules::crawler::duty::crawler_duty::{CRAWLER_RALLY_AT, CRAWLER_ROOM_AT};
use teem_rules::crawler::settings::*;
use teem_rules::intent::intents::ACT_DELIVER;
use teem_rules::life::tending::*;
use teem_rules::matter::parcel::parcels::is_liquid;
use teem_rules::world::access::TRAIT_LIQUID;
use teem_script::{Kind, Module, Number, Variable};

use super::built_in_code::add_built_in;
use super::{MaterialInfo, SpeciesInfo};
use crate::Result;
use crate::save_file::Header;
use crate::tables::Tables;

/// Cells that regrow together, and the fewest and the most ticks between rounds of that.
const CLUMP: u64 = 12;
const PERIODS: [u64; 2] = [60, 1200];

/// A setting of a crawler, or 0 for another body.
fn of_ant(tables: &Tables, species: usize, word: u32) -> u32 {
    let is_ant = tables.species_where(|body| body.nests) >> species & 1 != 0;
    if is_ant { tables.species_word(species, word) } else { 0 }
}

fn can_gasp(tables: &Tables, species: usize) -> bool {
    let drowning = tables.species_where(|body| body.nests && tables.has_trait(TRAIT_LIQUID));
    tables.medium(species) != AIR || drowning >> species & 1 != 0
}

/// A name holds no quote or backslash.
fn quoted(name: &str) -> String {
    format!("\"{name}\"")
}

fn tuple(items: impl Iterator<Item = String>) -> String {
    format!("({})", items.map(|item| item + ",").collect::<String>())
}

fn truth(holds: bool) -> String {
    if holds { "True" } else { "False" }.into()
}

/// Names are in small letters, so none holds a blank that is yet to be filled.
fn add(module: &mut Module, code: Code, blanks: &[(&str, String)]) -> Result<()> {
    let text =
        blanks.iter().fold(code.text.to_owned(), |text, (blank, value)| text.replace(blank, value));
    add_built_in(module, code.name, text)
}

struct Tended<'a> {
    species: &'a [SpeciesInfo],
    materials: &'a [MaterialInfo],
    tables: &'a Tables,
}

impl Tended<'_> {
    fn kind(&self, species: usize) -> String {
        quoted(&self.species[species].name)
    }

    fn material(&self, material: u32) -> String {
        quoted(&self.materials[material as usize].name)
    }

    fn ants(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.species.len()).filter(|&species| self.species[species].body.nests)
    }

    fn ants_with(&self, word: u32) -> impl Iterator<Item = usize> {
        self.ants().filter(move |&species| of_ant(self.tables, species, word) != 0)
    }

    fn materials_where(&self, test: impl Fn(usize) -> bool) -> String {
        tuple(
            (1..self.materials.len()).filter(|&own| test(own)).map(|own| self.material(own as u32)),
        )
    }

    fn colonies(&self, module: &mut Module) -> Result<()> {
        let home = |species| of_ant(self.tables, species, CRAWLER_HOME);
        let keys = [CRAWLER_HATCH_COST, CRAWLER_LIFE, CRAWLER_SPACE];
        if keys.into_iter().any(|word| self.ants_with(word).next().is_some()) {
            add(module, COLONIES, &[("ANTS", tuple(self.ants().map(|own| self.kind(own))))])?;
        }
        for own in self.ants_with(CRAWLER_HATCH_COST) {
            let blanks = [
                ("NTH", own.to_string()),
                ("KIND", self.kind(own)),
                ("HOME", self.material(home(own))),
                ("COST", of_ant(self.tables, own, CRAWLER_HATCH_COST).to_string()),
                ("DELIVERING", ACT_DELIVER.to_string()),
            ];
            add(module, HATCHING, &blanks)?;
        }
        if self.ants_with(CRAWLER_SPACE).next().is_some() {
            let homes = (1..self.materials.len() as u32)
                .filter(|&own| self.ants().any(|ant| home(ant) == own));
            let homes = tuple(homes.map(|own| format!("({own}, {})", self.material(own))));
            add(module, TERRITORIES, &[("HOMES", homes)])?;
        }
        self.ants_with(CRAWLER_SPACE).try_for_each(|own| {
            let housed = self.ants().filter(|&other| home(other) == home(own));
            let blanks = [
                ("NTH", own.to_string()),
                ("KIND", self.kind(own)),
                ("HOME_NUMBER", home(own).to_string()),
                ("HOUSED", tuple(housed.map(|other| self.kind(other)))),
            ];
            add(module, NEST, &blanks)
        })
    }

    fn breath(&self, module: &mut Module, species: usize) -> Result<()> {
        let medium = self.tables.medium(species) as usize;
        let is_wet = |own: usize| is_liquid(self.tables.materials[own].traits);
        let blanks = [
            ("NTH", species.to_string()),
            ("KIND", self.kind(species)),
            ("SWIMS", truth(medium != 0)),
            (
                "MATERIALS",
                self.materials_where(|own| if medium == 0 { is_wet(own) } else { own == medium }),
            ),
        ];
        add(module, BREATH, &blanks)
    }

    fn regrowth(&self, module: &mut Module, material: usize) -> Result<()> {
        let MaterialInfo { name, regrow, .. } = &self.materials[material];
        let period = (CLUMP << 32).div_ceil(*regrow).clamp(PERIODS[0], PERIODS[1]);
        let a_round = regrow * period;
        let blanks = [
            ("NTH", material.to_string()),
            ("PERIOD", period.to_string()),
            ("WHOLE", (a_round >> 32).to_string()),
            ("FRACTION", format!("{:.12}", f64::from(a_round as u32) / 2_f64.powi(32))),
            ("HAS_GRAVITY", truth(self.tables.grid.gravity != 0)),
            ("POWDERS", self.materials_where(|own| is_powder(self.tables.materials[own].fresh))),
            ("MATERIAL", quoted(name)),
            ("REGROWN", quoted(&format!("regrown_{name}"))),
        ];
        add(module, REGROWTH, &blanks)
    }
}

/// `saved` is the header of the save that the scene is from, if any.
pub fn add_code(
    module: &mut Module,
    species: &mut [SpeciesInfo],
    materials: &[MaterialInfo],
    tables: &Tables,
    saved: Option<&Header>,
) -> Result<()> {
    if tables.grid.depth != 0 {
        return Ok(());
    }
    let (tended, before) = (Tended { species, materials, tables }, module.functions());
    tended.colonies(module)?;
    let mut gasping = (0..species.len()).filter(|&own| can_gasp(tables, own));
    gasping.try_for_each(|own| tended.breath(module, own))?;
    for (nth, material) in materials.iter().enumerate() {
        let root = format!("{ROOT}{nth}");
        let has_roots = |header: &Header| {
            header.variables.iter().any(|(name, _)| *name == root)
                || header
                    .planners
                    .get("regrowth")
                    .is_some_and(|crops| crops.get(&material.name).is_some())
        };
        if material.regrow != 0 {
            tended.regrowth(module, nth)?;
        } else if saved.is_some_and(has_roots) {
            // They are kept while an override has stopped the growth.
            add_built_in(module, REGROWTH.name, format!("cells.{root} = -1"))?;
        }
    }
    if module.functions() != before {
        add(module, COMMON, &[])?;
    }
    for (index, own) in species.iter_mut().enumerate() {
        own.has_budget |= of_ant(tables, index, CRAWLER_HATCH_COST) != 0;
    }
    Ok(())
}

/// What those rules keep for each creature of a species.
pub fn vars_of(species: usize, tables: &Tables) -> impl Iterator<Item = Variable> {
    let nests = of_ant(tables, species, CRAWLER_SPACE) != 0;
    let all = [
        (nests, NEST_ROOM, Kind::Float),
        (nests, NEST_RALLY, Kind::Float),
        (nests, NEST_HELD, Kind::Int),
        (can_gasp(tables, species), GASPS, Kind::Int),
    ];
    all.into_iter()
        .filter(|own| own.0)
        .map(|(_, name, kind)| Variable { name: name.into(), value: Number { kind, bits: 0 } })
}

/// Tells a crawler's own rules where those variables are.
pub fn write_places(own: &SpeciesInfo, index: usize, tables: &mut Tables) {
    for (name, word) in [(NEST_ROOM, CRAWLER_ROOM_AT), (NEST_RALLY, CRAWLER_RALLY_AT)] {
        if let Some(var) = own.var(name).filter(|_| own.body.nests) {
            tables.set_species_word(index, word, (var.word - own.body.record_words()) as u32);
        }
    }
}
