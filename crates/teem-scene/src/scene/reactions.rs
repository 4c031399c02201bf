//! The `[[reaction]]` tables, and the rows that `teem_rules::matter::reaction` reads.

use std::collections::{BTreeMap, BTreeSet};

use teem_rules::matter::reaction::reacting::*;

use super::MaterialInfo;
use super::document::{Item, Node};
use super::schema::*;
use super::section::Section;
use crate::Result;
use crate::tables::Tables;

/// Each name or pair of names counts, so a reaction with inner lists counts several times.
const MAX_REACTIONS: usize = 16_384;
/// A smaller one would be off by over 1%.
const LEAST_CHANCE: f64 = 1e-7;
/// With no rain a shower lasts no time.
const NO_RAIN: [u32; 4] = [0, 0, 0, 1];

/// By material and slot: the chance and the word of each outcome.
type Slots = BTreeMap<(u32, u32), Vec<(f64, u32)>>;

/// A chance in 2³²nds.
pub fn in_steps(chance: f64) -> u32 {
    (chance * 2_f64.powi(32)).round() as u32
}

/// Puts the reactions of `base` before those of a file that extends it, but for those that the file
/// gives anew.
pub fn inherit(base: &Node, layer: &mut Node) {
    let inherited = base.get(REACTION.name).and_then(|list| list.list("").ok());
    let (Some(inherited), Some(Node { item: Item::List(own), .. })) =
        (inherited, layer.get_mut(REACTION.name))
    else {
        return;
    };
    let subject = |reaction: &Node| {
        let parts = [BETWEEN.name, BECOME.name, PARTNER.name].map(|key| reaction.get(key));
        parts.map(|part| part.map(|part| part.to_toml().to_string().to_lowercase()))
    };
    let restated: BTreeSet<_> = own.iter().map(subject).collect();
    let is_kept = |old: &&Node| !restated.is_empty() && !restated.contains(&subject(old));
    own.splice(..0, inherited.iter().filter(is_kept).cloned());
}

/// Appends a row for each material to the settings, if there is any reaction or rain.
pub fn read(
    list: Option<&Node>,
    materials: &[MaterialInfo],
    rain: Option<[u32; 4]>,
    tables: &mut Tables,
) -> Result<()> {
    let form = "a list of tables, each written [[reaction]]";
    let (mut slots, mut count) = (Slots::new(), 0);
    for node in list.map_or(Ok(&[][..]), |list| list.list(form))? {
        count += add(node, materials, &mut slots)?;
        if count > MAX_REACTIONS {
            return Err(node.origin.error(format!(
                "a scene can have at most {MAX_REACTIONS} reactions, counting each name of an inner list"
            )));
        }
        if tables.grid.depth != 0 {
            return Err(node.origin.error("this needs a flat view: space holds no matter"));
        }
    }
    if slots.is_empty() && rain.is_none() {
        return Ok(());
    }
    let words = &mut tables.settings;
    for (index, material) in tables.materials[..materials.len()].iter_mut().enumerate() {
        material.reactions = words.len() as u32;
        words.resize(words.len() + RAIN_CHANCE as usize, 0);
        if index == 0 {
            words.extend(rain.unwrap_or(NO_RAIN));
        }
    }
    for ((material, slot), outcomes) in slots {
        let slot = tables.materials[material as usize].reactions + slot;
        words[(slot + REACTION_SLOTS) as usize] = words.len() as u32;
        // Outcomes exclude one another, so chances that add up to more than 1 share that.
        let whole = outcomes.iter().map(|(chance, _)| chance).sum::<f64>().max(1.0);
        let mut sum = 0.0;
        for (chance, word) in outcomes {
            sum += chance;
            words.extend([in_steps(sum / whole), word]);
        }
        words[slot as usize] = in_steps(sum / whole);
    }
    Ok(())
}

/// Files one reaction, and tells how many it stands for.
fn add(node: &Node, materials: &[MaterialInfo], slots: &mut Slots) -> Result<usize> {
    let section = Section::new(Some(node), REACTION_KEYS)?;
    let named = |name: &Node| {
        Ok(name.one_of("material", materials.iter().map(|own| own.name.as_str()))? as u32)
    };
    let any_of = |names: &Node| match &names.item {
        Item::List(list) if list.is_empty() => Err(names.expected("at least one material")),
        Item::List(list) => list.iter().map(named).collect::<Result<BTreeSet<_>>>(),
        _ => Ok(BTreeSet::from([named(names)?])),
    };
    let (between, products) = (cells(node, &BETWEEN)?, cells(node, &BECOME)?);
    let between = between.iter().map(any_of).collect::<Result<Vec<_>>>()?;
    let products = products.iter().map(named).collect::<Result<Vec<_>>>()?;
    let (chance, side) = (read_chance(section)?, section.choice(&PARTNER)?);
    let first = products[0] | if section.flag(&SKY)? { NEEDS_SKY } else { 0 };
    let mut file = |material: u32, slot: u32, chance: f64, word: u32| {
        if chance != 0.0 {
            slots.entry((material, slot)).or_default().push((chance, word));
        }
    };
    let at = |key: &str| &node.get(key).unwrap_or(node).origin;
    match (&between[..], &products[..]) {
        ([_], [_]) if side != "any" => {
            return Err(at(PARTNER.name).error("a cell alone has no partner to be on a side"));
        }
        ([ones], [_]) => ones.iter().for_each(|&one| file(one, SPARK_ALONE, chance, first)),
        ([ones, others], &[_, second]) => {
            // The kind of spark, and whether the first cell is the left or the upper one.
            let ways: &[_] = match side {
                "above" => &[(SPARK_BELOW, false)],
                "below" => &[(SPARK_BELOW, true)],
                "beside" => &[(SPARK_RIGHT, true), (SPARK_RIGHT, false)],
                _ => &[
                    (SPARK_RIGHT, true),
                    (SPARK_RIGHT, false),
                    (SPARK_BELOW, true),
                    (SPARK_BELOW, false),
                ],
            };
            for (&one, &other) in ones.iter().flat_map(|a| others.iter().map(move |b| (a, b))) {
                // A pair that fits either way round still reacts at the stated chance.
                let fits_twice = ways.len() > 1 && ones.contains(&other) && others.contains(&one);
                let chance = if fits_twice { chance / 2.0 } else { chance };
                for &(kind, leads) in ways {
                    match leads {
                        true => file(one, kind + other, chance, first | second << 8),
                        false => file(other, kind + one, chance, second | first << 8),
                    }
                }
            }
        }
        _ => {
            let (has, needs) = (products.len(), between.len());
            let why = format!("this names {has}, and `between` has {needs}; give one for each");
            return Err(at(BECOME.name).error(why));
        }
    }
    Ok(between.iter().map(BTreeSet::len).product())
}

/// The one or two items of a key that every reaction has.
fn cells<'a>(reaction: &'a Node, key: &Key<Other>) -> Result<&'a [Node]> {
    const FORM: &str = "a list of one or two materials";
    let missing = || reaction.origin.error(format!("a reaction needs `{}`, {FORM}", key.name));
    let node = reaction.get(key.name).ok_or_else(missing)?;
    let items = node.list(FORM)?;
    if (1..=2).contains(&items.len()) { Ok(items) } else { Err(node.expected(FORM)) }
}

fn read_chance(section: Section<'_>) -> Result<f64> {
    let Some(node) = section.get(&CHANCE) else { return Ok(1.0) };
    let chance = node.real(0.0, 1.0, "0 to 1")?;
    if chance != 0.0 && chance < LEAST_CHANCE {
        return Err(node.origin.error(format!("{chance:?} is too small; use {}", CHANCE.form.0)));
    }
    Ok(chance)
}
