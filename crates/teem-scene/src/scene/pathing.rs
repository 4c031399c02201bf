//! What is left to settle about pathers once every species has been read.

use teem_rules::pather::drives::chase::CHASE_TARGET;
use teem_rules::pather::drives::flee::FLEE_FROM;
use teem_rules::pather::drives::hunt::HUNT_PREY;
use teem_rules::pather::drives::{CHASE, FLEE, HUNT};
use teem_rules::pather::record::pather_record::PATHER_FEAR;
use teem_rules::stack::stacks::UNSET;

use super::SpeciesInfo;
use super::document::{Item, Node};
use super::species::{Context, body_of};
use crate::Result;
use crate::tables::Tables;

/// The limit of a level.
const MOST_CELLS: usize = 1 << 24;

/// A bit for each species of pather that is named.
pub(super) fn named(given: &Node, context: &Context<'_>) -> Result<u32> {
    let names =
        if let Item::List(names) = &given.item { names } else { std::slice::from_ref(given) };
    names.iter().try_fold(0, |bits, node| {
        let index = node.one_of("species", context.all.iter().map(|(name, _)| name.as_str()))?;
        let (name, table) = &context.all[index];
        match body_of(table)?.reads_maps {
            true => Ok(bits | 1 << index),
            _ => Err(node
                .origin
                .error(format!("`{name}` is no pather, and pathers mind only pathers"))),
        }
    })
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

    let those =
        |test: &dyn Fn(usize) -> bool| pathers.iter().filter(|&&i| test(i)).map(|i| 1 << i).sum();
    let fill = |tables: &mut Tables, own, kind, word: u32, default: u32| {
        for block in tables.blocks_of(own, kind).collect::<Vec<_>>() {
            let setting = &mut tables.settings[(block + word) as usize];
            *setting = if *setting == UNSET { default } else { *setting };
        }
    };
    let harmless = those(&|i| tables.blocks_of(i, HUNT).next().is_none());
    pathers.iter().for_each(|&own| fill(tables, own, HUNT, HUNT_PREY, harmless));
    for &own in &pathers {
        let prey_of =
            |i| tables.blocks_of(i, HUNT).next().map_or(0, |at| tables.word(at + HUNT_PREY));
        let hunters = those(&|i| prey_of(i) >> own & 1 != 0);
        fill(tables, own, FLEE, FLEE_FROM, hunters);
        fill(tables, own, CHASE, CHASE_TARGET, those(&|i| i != own));
        let fear = tables.blocks_of(own, FLEE).next().unwrap_or(0);
        tables.set_species_word(own, PATHER_FEAR, fear);
    }
    Ok(())
}
