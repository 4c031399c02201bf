//! Living matter brings its own field and drives: fire gives off heat, and creatures mind heat and
//! liquid whether or not their stacks say so. They are written into the tree, so saves keep them.

use teem_rules::matter::heat::FLEE_FIRE;
use teem_rules::world::access::TRAIT_LIQUID;

use super::document::{Item, Node};
use super::resolve::tables_in;
use super::schema::*;
use super::species::body_of;
use crate::tables::Tables;

const FIRE_EMITS: &str = "{ heat = 1000 }";
const HEAT_FIELD: &str = "{ spread = 1, fade = 0.015, colour = '#ff7a2e' }";

/// Whatever is malformed is left for its own reader to refuse.
pub fn add(document: &mut Node, tables: &Tables) {
    if tables.grid.living == 0 || tables.grid.depth != 0 {
        return;
    }
    let (is_hot, is_wet) = (add_heat(document), tables.has_trait(TRAIT_LIQUID));
    for species in tables_in(document.get_mut(SPECIES.name)) {
        let Ok(body) = body_of(species) else { continue };
        for drive in body.drives.iter().filter(|drive| drive.minds_matter) {
            let is_of_fire = drive.name == FLEE_FIRE.name;
            if !is_of_fire && is_wet {
                put_on_top(species, drive.name, body.default_stack);
            } else if is_of_fire && is_hot {
                put_on_top(species, drive.name, body.default_stack);
                fill_in(species, drive.name, &format!("{{ from = '{HEAT}' }}"));
            }
        }
    }
}

/// Tells whether any material gives off heat.
fn add_heat(document: &mut Node) -> bool {
    if let Some(fire) = document.get_mut(MATERIALS.name).and_then(|all| all.get_mut(FIRE)) {
        fill_in(fire, EMITS.name, FIRE_EMITS);
    }
    let materials = document.get(MATERIALS.name).map_or(&[][..], Node::entries);
    let levels = materials.iter().filter_map(|(_, material)| material.get(EMITS.name)?.get(HEAT));
    let levels: Vec<_> = levels.collect();
    let Some(origin) = levels.first().map(|level| level.origin.clone()) else { return false };
    let is_hot = levels.iter().any(|level| level.as_real() != Some(0.0));
    if let Some(fields) = document.get_mut(FIELDS.name) {
        fields.get_or_add(HEAT, Node { item: Item::Table(Vec::new()), origin });
        fill_in(fields, HEAT, HEAT_FIELD);
    }
    is_hot
}

/// Gives the table `name` those keys of `defaults` that it lacks.
pub fn fill_in(parent: &mut Node, name: &str, defaults: &str) {
    let origin = parent.origin.child(name, parent.origin.line);
    let Some(Ok(defaults)) = Node::parse_value(defaults, &origin) else { return };
    let empty = Node { item: Item::Table(Vec::new()), origin };
    let Some(table) = parent.get_or_add(name, empty) else { return };
    for (key, value) in defaults.entries() {
        table.get_or_add(key, value.clone());
    }
}

/// Unless the stack has that drive somewhere.
fn put_on_top(species: &mut Node, drive: &str, usual: &[&str]) {
    let origin = species.origin.child(DRIVES.name, species.origin.line);
    let word = |name: &&str| Node { item: Item::Text((*name).into()), origin: origin.clone() };
    let usual = Node { item: Item::List(usual.iter().map(word).collect()), origin: origin.clone() };
    let Some(Node { item: Item::List(stack), .. }) = species.get_or_add(DRIVES.name, usual) else {
        return;
    };
    let mut members = stack.iter().flat_map(Node::one_or_many);
    if !members.any(|member| member.name().is_ok_and(|name| name == drive)) {
        stack.insert(0, word(&drive));
    }
}
