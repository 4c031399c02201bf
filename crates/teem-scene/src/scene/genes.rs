//! A species' table `evolve`: the settings that each creature has its own value of.

use teem_fixed::ONE;
use teem_rules::catalog::{self, Kin, Unit, Value};
use teem_rules::stack::stacks::{BODY_GENES, DRIVE_KIND, body_block};
use teem_script::reference::is_taken;
use teem_script::{Gene, Kind, Module, Number, Setting, name_in_code};

use super::SpeciesInfo;
use super::document::{Item, Node};
use super::schema::{EVOLVE, VARS};
use super::section::{steps_in, unknown_name};
use crate::Result;
use crate::tables::{MOST_GENES, Tables};

/// The radius of a drive that sums over its neighbours evolves to at most this many times its own.
/// The neighbour index makes sure that no such sum overflows.
pub const MOST_WIDENING: u32 = 4;

/// The setting of a body or a drive that a key names, with its address.
fn described(
    own: &SpeciesInfo,
    index: usize,
    key: &str,
    tables: &Tables,
) -> Option<(&'static [catalog::Setting], usize, u32)> {
    let (settings, block, key) = match key.split_once('.') {
        None => (own.body.settings, body_block(index as u32), key),
        Some((name, key)) => {
            let (block, _) =
                tables.drive_blocks(index).zip(&own.drives).find(|(_, own)| *own == name)?;
            (own.body.drives[tables.word(block + DRIVE_KIND) as usize].settings, block, key)
        }
    };
    settings
        .iter()
        .position(|setting| setting.name == key)
        .map(|nth| (settings, nth, block + settings[nth].word))
}

/// Each key with its node. A drive's may be written with a dot, or in a table.
fn keys_of(table: &Node) -> Result<Vec<(String, &Node)>> {
    let mut keys: Vec<(String, &Node)> = Vec::new();
    for (name, node) in table.table()? {
        let inner = node.entries().iter().map(|(key, node)| (format!("{name}.{key}"), node));
        for (key, node) in
            inner.chain((!matches!(node.item, Item::Table(_))).then(|| (name.clone(), node)))
        {
            // An override is parted at every dot, also within quotes.
            let key = key.trim_matches(['"', '\'']).to_owned();
            // Where both spellings are there, the later layer's counts.
            match keys.iter_mut().find(|(own, _)| *own == key) {
                Some(same) if same.1.origin.rank() <= node.origin.rank() => same.1 = node,
                Some(_) => {}
                None => keys.push((key, node)),
            }
        }
    }
    match keys.get(MOST_GENES) {
        Some((_, node)) => {
            Err(node.origin.error(format!("a species evolves at most {MOST_GENES} settings")))
        }
        None => Ok(keys),
    }
}

/// Every number that a species has a key for, by that key.
fn numbers_of(own: &SpeciesInfo, node: &Node) -> Vec<(String, Number)> {
    let of_body = own
        .settings
        .iter()
        .filter(|(key, _)| own.body.setting(key).is_some())
        .map(|(key, value)| (key.clone(), value));
    let of_drives = own.stack.iter().flat_map(|drive| {
        drive.settings.iter().map(|(key, value)| (format!("{}.{key}", drive.name), value))
    });
    let settings = of_body.chain(of_drives).filter_map(|(key, value)| {
        if let Setting::Number(number) = value { Some((key, *number)) } else { None }
    });
    let vars = node.get(VARS.name).map_or(&[][..], Node::entries).iter();
    let vars =
        vars.filter_map(|(name, node)| Some((name.clone(), super::variables::number(node).ok()?)));
    settings.chain(vars).filter(|(_, number)| number.kind != Kind::Bool).collect()
}

pub fn read(
    own: &SpeciesInfo,
    index: usize,
    node: &Node,
    module: &Module,
    tables: &Tables,
) -> Result<Vec<Gene>> {
    let Some(table) = node.get(EVOLVE.name) else { return Ok(Vec::new()) };
    let (numbers, float) = (numbers_of(own, node), |value: f64| {
        Number::new(Kind::Float, value.clamp(-2e9, 2e9)).expect("it is in range")
    });
    let gene = |(key, spread): (String, &Node)| {
        let default = || {
            let (name, setting) = key.split_once('.')?;
            module.default_of(
                own.stack.iter().find(|drive| drive.name == name)?,
                &name_in_code(setting),
            )
        };
        let (usual, described) = (
            numbers.iter().find(|(own, _)| *own == key).map(|&(_, number)| number).or_else(default),
            described(own, index, &key, tables),
        );
        let usual = usual.ok_or_else(|| {
            spread.origin.error(match described.map(|(settings, nth, _)| settings[nth].value) {
                Some(Value::Derived(..)) => {
                    format!("`{key}` follows from other keys; to evolve it, give it a value")
                }
                Some(_) => format!("`{key}` is no number, so it cannot evolve"),
                None => unknown_name("setting", &key, numbers.iter().map(|(own, _)| own.as_str())),
            })
        })?;
        let mut range = [-2e9, 2e9];
        if let Some((settings, nth, _)) = described {
            let (Value::Number(form) | Value::Derived(form, _), false) =
                (settings[nth].value, settings[nth].is_shared)
            else {
                return Err(spread
                    .origin
                    .error(format!("`{key}` holds for the whole species, so it cannot evolve")));
            };
            let sums = nth == 0
                && settings.iter().any(|setting| matches!(setting.value, Value::Species(Kin::Own)));
            range = [
                form.min,
                if sums {
                    form.max.min(usual.value() * f64::from(MOST_WIDENING))
                } else {
                    form.max
                },
            ];
        }
        let is_a_column =
            described.is_some() && (is_taken(&key, false) || own.body.column(&key).is_some());
        Ok(Gene {
            var: if is_a_column { format!("body.{key}") } else { key.clone() },
            key,
            usual: usual.to(Kind::Float),
            range: range.map(float),
            spread: float(spread.real(0.0, 1.0, "0 to 1 (share)")?),
        })
    };
    keys_of(table)?.into_iter().map(gene).collect()
}

/// Lists, for the bodies' own rules, the genes that stand for their settings. The species has its `vars`.
pub fn write(own: &SpeciesInfo, index: usize, tables: &mut Tables) {
    let entry = |gene: &Gene| {
        let (settings, nth, address) = described(own, index, &gene.key, tables)?;
        let (Value::Number(form) | Value::Derived(form, _)) = settings[nth].value else {
            return None;
        };
        let (steps, slot) =
            (steps_in(form.unit), own.var(&gene.var)?.word - own.body.record_words());
        let [least, most] = gene.range.map(|end| (end.value() * steps).round() as u32);
        let share =
            if matches!(form.unit, Unit::Whole(_)) { 0 } else { (steps.round() as u32).min(ONE) };
        Some([address, slot as u32, share, least, most])
    };
    let entries: Vec<_> = own.genes.iter().filter_map(entry).collect();
    if !entries.is_empty() {
        tables.bodies[own.body.index()].evolves = true;
        tables.set_species_word(index, BODY_GENES, tables.settings.len() as u32);
        tables.settings.push(entries.len() as u32);
        tables.settings.extend(entries.as_flattened());
    }
}
