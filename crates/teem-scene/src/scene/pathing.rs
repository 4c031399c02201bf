//! What is left to settle about pathers once every species has been read.

use teem_nav::{Jump, Template};
use teem_rules::index::neighbour_index::QUERY_SPECIES;
use teem_rules::life::STALK;
use teem_rules::pather::TEMPLATES;
use teem_rules::pather::drives::chase::CHASE_TARGET;
use teem_rules::pather::drives::flee::FLEE_FROM;
use teem_rules::pather::drives::hunt::HUNT_PREY;
use teem_rules::pather::drives::{CHASE, FLEE, HUNT};
use teem_rules::pather::record::pather_record::{
    PATHER_FEAR, PATHER_JUMP, PATHER_SWIMS, PATHER_TEMPLATE,
};
use teem_rules::stack::stacks::UNSET;

use super::document::Node;
use super::section::Section;

use super::{Scene, SpeciesInfo};
use crate::Result;
use crate::tables::Tables;

/// The limit of a level.
const MOST_CELLS: usize = 1 << 24;

/// The height and the distance of a jump, or zeros.
pub(super) fn jump(given: Option<&Node>) -> Result<[u32; 2]> {
    let Some(node) = given else { return Ok([0; 2]) };
    Section::with_names(given, ["height", "distance"].into_iter())?;
    let [height, distance] = [("height", 1), ("distance", 0)].map(|(key, least)| {
        let missing = || node.origin.error(format!("a jump needs a `{key}`"));
        node.get(key).ok_or_else(missing)?.whole(least, 32)
    });
    Ok([height? as u32, distance? as u32])
}

/// How a species of pather moves.
fn template(tables: &Tables, species: usize, name: &str) -> teem_nav::Result<Template> {
    let word = |word| tables.species_word(species, word);
    let base = Template::built_in(TEMPLATES[word(PATHER_TEMPLATE) as usize])?;
    let template = base.named(name)?.swimming(word(PATHER_SWIMS) != 0);
    match word(PATHER_JUMP) {
        0 => Ok(template),
        height => template.with_jump(Jump { height, distance: word(PATHER_JUMP + 1) }),
    }
}

impl Scene {
    /// The built-in templates, and then each other way in which its pathers move, under the name
    /// of the first species that has it.
    pub fn templates(&self) -> Vec<Template> {
        let mut templates: Vec<_> =
            TEMPLATES.iter().copied().flat_map(Template::built_in).collect();
        for own in (0..self.species().len()).filter_map(|species| self.own_template(species)) {
            if !templates.iter().any(|other| other.moves_like(&own)) {
                templates.push(own);
            }
        }
        templates
    }

    /// The position in `templates` of a species', if it is a pather.
    pub fn template_of(&self, species: usize) -> Option<usize> {
        let own = self.own_template(species)?;
        self.templates().iter().position(|other| other.moves_like(&own))
    }

    fn own_template(&self, species: usize) -> Option<Template> {
        let info = Some(&self.species()[species]).filter(|info| info.body.reads_maps)?;
        Some(template(self.tables(), species, &info.name).expect("it was checked as it was read"))
    }
}

/// A bit for each species that one stalks.
fn stalked_by(own: &SpeciesInfo, index: usize, tables: &Tables) -> u32 {
    let stalk =
        own.body.drives.iter().position(|drive| drive.name == STALK.name).unwrap_or_default();
    tables
        .blocks_of(index, stalk as u32)
        .next()
        .map_or(0, |block| tables.word(block + QUERY_SPECIES))
}

/// Fills in whom each drive minds where the scene does not say. `all` are the species' tables.
pub(super) fn settle(
    species: &[SpeciesInfo],
    all: &[(String, Node)],
    tables: &mut Tables,
) -> Result<()> {
    let pathers: Vec<_> = (0..species.len()).filter(|&i| species[i].body.reads_maps).collect();
    let Some(&first) = pathers.first() else { return Ok(()) };
    if tables.width() * tables.height() > MOST_CELLS {
        let why = format!("a world with pathers can have at most {MOST_CELLS} cells, to be mapped");
        return Err(all[first].1.origin.error(why));
    }

    let those = |test: &dyn Fn(usize) -> bool| -> u32 {
        pathers.iter().filter(|&&i| test(i)).map(|i| 1 << i).sum()
    };
    let fill = |tables: &mut Tables, own, kind, word: u32, default: u32| {
        for block in tables.blocks_of(own, kind).collect::<Vec<_>>() {
            let setting = &mut tables.settings[(block + word) as usize];
            *setting = if *setting == UNSET { default } else { *setting };
        }
    };
    let harmless = those(&|i| tables.blocks_of(i, HUNT).next().is_none());
    pathers.iter().for_each(|&own| fill(tables, own, HUNT, HUNT_PREY, harmless));
    for &own in &pathers {
        let (name, table) = &all[own];
        template(tables, own, name)
            .map_err(|why| table.get("jump").unwrap_or(table).origin.error(why))?;
        let prey_of =
            |i| tables.blocks_of(i, HUNT).next().map_or(0, |at| tables.word(at + HUNT_PREY));
        let stalkers: u32 =
            (0..species.len()).map(|i| (stalked_by(&species[i], i, tables) >> own & 1) << i).sum();
        let hunters = stalkers | those(&|i| prey_of(i) >> own & 1 != 0);
        fill(tables, own, FLEE, FLEE_FROM, hunters);
        fill(tables, own, CHASE, CHASE_TARGET, those(&|i| i != own));
        let fear = tables.blocks_of(own, FLEE).next().unwrap_or(0);
        tables.set_species_word(own, PATHER_FEAR, fear);
    }
    Ok(())
}
