//! What the drives of life need of a scene: their settings as rules read them, and who walks.

use teem_fixed::ONE;
use teem_rules::catalog::{DriveInfo, Value};
use teem_rules::index::neighbour_index::QUERY_SPECIES;
use teem_rules::life::{BREED, DEVOUR, GRAZE, STALK};
use teem_rules::stack::stacks::{DRIVE_KIND, UNSET, body_block};
use teem_rules::steerer::drives::SEPARATE;
use teem_rules::steerer::record::steerer_record::{GAIT_WALK, STEERER_APART, STEERER_GAIT};
use teem_script::{Author, Kind, Module, Number, Setting};

use super::document::Node;
use super::instincts::fill_in;
use super::resolve::tables_in;
use super::schema::*;
use super::section::Section;
use super::settings::number_in;
use super::species::{body_of, kind_name, read_stack};
use super::{SpeciesInfo, settings};
use crate::tables::Tables;

const CAPACITY: &str = "capacity";

/// The name and the kind of each drive that a species lists. Whatever is malformed is left for its own reader.
fn listed(species: &Node) -> Vec<(String, String)> {
    let stack = body_of(species)
        .and_then(|body| read_stack(Section(Some(species)), body))
        .unwrap_or_default();
    let kinds = stack.into_iter().map(|entry| {
        let kind = kind_name(&entry.name, species.get(&entry.name)).unwrap_or(entry.name.clone());
        (entry.name, kind)
    });
    kinds.collect()
}

/// Writes out each `breed.capacity`, since a save's `budget` is not the one that was written.
pub fn fill_in_capacities(document: &mut Node, module: &Module) {
    let is_built_in = |kind: &str| module.drives().all(|(own, _)| own != kind);
    let has = |species: &Node, drives: [&DriveInfo; 2]| {
        listed(species)
            .iter()
            .any(|(_, kind)| is_built_in(kind) && drives.iter().any(|drive| drive.name == kind))
    };
    let all = document.get(SPECIES.name).map_or(&[][..], Node::entries);
    if !is_built_in(BREED.name) || !all.iter().any(|(_, species)| has(species, [&BREED, &STALK])) {
        return;
    }
    for species in tables_in(document.get_mut(SPECIES.name)) {
        let usual = if has(species, [&GRAZE, &DEVOUR]) { 0.0 } else { BUDGET.form.default };
        let written = species.get(BUDGET.name).and_then(Node::as_real).unwrap_or(usual);
        let capacity =
            if (0.0..f64::from(MAX_CREATURES)).contains(&written) { written as u32 } else { 0 };
        let breeding = listed(species)
            .into_iter()
            .filter(|(_, kind)| kind == BREED.name)
            .map(|(name, _)| name);
        let is_of_another_kind = species
            .get(BREED.name)
            .is_some_and(|table| table.get(super::schema::DRIVE_KIND.name).is_some());
        for name in breeding.chain((!is_of_another_kind).then(|| BREED.name.into())) {
            fill_in(species, &name, &format!("{{ {CAPACITY} = {capacity} }}"));
        }
    }
}

/// Settles each steerer's gait, and gives every species its settings. `all` are their tables.
pub fn settle(species: &mut [SpeciesInfo], all: &[(String, Node)], tables: &mut Tables) {
    for (index, (own, (_, node))) in species.iter_mut().zip(all).enumerate() {
        let drives = tables
            .drive_blocks(index)
            .map(|block| (block, own.body.drives[tables.word(block + DRIVE_KIND) as usize]));
        let drives: Vec<_> = drives.collect();
        for (drive, &(block, info)) in
            own.stack.iter_mut().zip(&drives).filter(|(drive, _)| drive.author != Author::Scene)
        {
            drive.settings = settings::read_back(info.settings, block, tables);
        }
        own.settings = settings::read_back(own.body.settings, body_block(index as u32), tables);
        for setting in own.body.settings {
            if let Value::Material(usual) = setting.value {
                let name = node.get(setting.name).and_then(|given| given.name().ok());
                own.settings
                    .push((setting.name.into(), Setting::Name(name.unwrap_or(usual.into()))));
            }
        }
        let top_speed = number_in(&own.settings, "speed")
            .map_or(0.0, |speed| if own.body.flies { 2.0 * speed.clamp(1.0, 32.0) } else { speed });
        let capacity = own
            .setting(BREED.name, CAPACITY)
            .or(node.get(BREED.name).and_then(|table| table.get(CAPACITY)?.as_real()));
        let for_all = [
            ("size", Kind::Float, 0.5),
            ("max_speed", Kind::Float, top_speed),
            (CAPACITY, Kind::Int, capacity.unwrap_or(0.0)),
        ];
        for (key, kind, value) in for_all {
            if own.settings.iter().all(|(own, _)| own != key) {
                own.settings.extend(
                    Number::new(kind, value).map(|number| (key.into(), Setting::Number(number))),
                );
            }
        }
        if own.body.flies {
            settle_gait(index, drives.iter().any(|(_, drive)| drive.walks), tables);
            tables.bodies[own.body.index()].walkers |=
                u32::from(tables.species_word(index, STEERER_GAIT) == GAIT_WALK) << index;
        }
    }
}

fn settle_gait(species: usize, is_of_a_herd: bool, tables: &mut Tables) {
    let (gait, can_walk) = (
        tables.species_word(species, STEERER_GAIT),
        tables.grid.depth == 0 && tables.medium(species) == 0,
    );
    let walks = can_walk && (gait == GAIT_WALK || gait == 0 && is_of_a_herd);
    let apart = tables
        .blocks_of(species, SEPARATE)
        .find(|block| tables.word(block + QUERY_SPECIES) >> species & 1 != 0);
    tables.set_species_word(species, STEERER_GAIT, if walks { GAIT_WALK } else { UNSET });
    tables.set_species_word(species, STEERER_APART, apart.unwrap_or(0));
}

/// In 16.16: no move of a species is longer.
pub fn top_speed(own: &SpeciesInfo, node: &Node) -> u32 {
    let key = if own.body.flies { "max_speed" } else { "speed" };
    let is_free = |gene: &&teem_script::Gene| {
        gene.key == key || gene.key == "speed" && node.get(key).is_none()
    };
    let given = number_in(&own.settings, key);
    let speed =
        own.genes.iter().find(is_free).map_or(given.unwrap_or(0.0), |gene| gene.range[1].value());
    // Ants and pathers fall and leap faster than they walk.
    (speed.max(if own.body.nests || own.body.reads_maps { 2.0 } else { 0.0 }) * f64::from(ONE))
        .ceil() as u32
}
