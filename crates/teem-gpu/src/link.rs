//! Builds the shader from the rules, the bodies' descriptions, and the entry points around them.
//!
//! wgsl-rs's own linker loses nested generic calls, so this one works on its IR.

mod bodies;
mod tailoring;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

use teem_rules::catalog::BODIES;
use teem_rules::record;
use teem_scene::tables::{MAX_FIELDS, MAX_MATERIALS, MAX_SPECIES, MOST_GENES};
use wgsl_rs::{Source, ir};

use crate::job::*;
use crate::kernels::bindings_in_wgsl;
use crate::tuning::Tier;
pub use tailoring::Tailoring;

/// The type that stands for the world in every generic rule.
const WORLD: &str = "Gpu";

/// Which worlds a shader is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Any,
    /// Those in which creatures have settings of their own.
    Genes,
    One(Tailoring),
}

const SHARED: &[&str] = &[
    JOB_IN_WGSL,
    include_str!("shaders/world.wgsl"),
    include_str!("shaders/sand.wgsl"),
    include_str!("shaders/matter.wgsl"),
    include_str!("shaders/fields.wgsl"),
    include_str!("shaders/rows.wgsl"),
    include_str!("shaders/sort.wgsl"),
    include_str!("shaders/index.wgsl"),
    include_str!("shaders/readings.wgsl"),
    include_str!("shaders/flock.wgsl"),
];

/// The whole shader but for its `wide_numbers`. A rule `name::<W>` is called `name_Gpu` in it, and a
/// function `W::name` of the `World` trait `Gpu_name`.
pub fn shader(fit: &Fit) -> String {
    if let Fit::One(tailoring) = fit {
        return tailoring.shader();
    }
    let shared = [
        ("GROUP_SIZE", GROUP_SIZE),
        ("STRIP_ROWS", STRIP_ROWS),
        ("BINS_A_BLOCK", BINS_A_BLOCK),
        ("TILE_SHIFT", TILE_SHIFT),
        ("HEADING_BITS", HEADING_BITS),
        ("CENSUS_SHARE", CENSUS_SHARE),
        ("MAX_FIELDS", MAX_FIELDS as u32),
        ("MAX_MATERIALS", MAX_MATERIALS as u32),
        ("MAX_SPECIES", MAX_SPECIES as u32),
        ("MOST_GENES", MOST_GENES as u32),
        ("SPECIES_MASK", record::SPECIES.mask()),
        ("DRIVE_MASK", record::DRIVE.mask()),
        ("TIER_TUNED", Tier::Tuned as u32),
        ("TIER_PLAIN", Tier::Plain as u32),
        ("TIER_HERDS", Tier::Herds as u32),
    ];
    let mut text = rules() + &bindings_in_wgsl() + &SHARED.concat() + &teem_draw::shader();
    text += if *fit == Fit::Genes {
        include_str!("shaders/genes.wgsl")
    } else {
        include_str!("shaders/settings.wgsl")
    };
    text.extend(shared.map(|(name, value)| constant(name, value)));
    text.extend(BODIES.iter().map(|body| bodies::in_wgsl(body)));
    text
}

/// Arithmetic on numbers of two words.
pub fn wide_numbers(uses_int64: bool) -> &'static str {
    if uses_int64 { include_str!("shaders/int64.wgsl") } else { include_str!("shaders/words.wgsl") }
}

pub fn constant(name: &str, value: u32) -> String {
    format!("const {name} = {value}u;\n")
}

fn rules() -> String {
    let (mut seen, mut sources, mut drives) = (BTreeSet::new(), Vec::new(), HashMap::new());
    for body in BODIES {
        for (drive, &(function, source)) in body.drives.iter().zip(body.rules.drives) {
            drives.insert(
                source.id,
                (
                    function,
                    bodies::drive_name(body, function),
                    bodies::renamed_symbols(body, drive),
                ),
            );
        }
        let roots = body.rules.drives.iter().map(|(_, source)| source).chain([&body.rules.tick]);
        roots
            .chain(teem_rules::SOURCES)
            .for_each(|root| imports_first(root, &mut seen, &mut sources));
    }
    let mut module = ir::Module { items: Vec::new(), ..(sources[0].ir_constructor)() };
    let world = ir::Type::Struct { name: WORLD.into(), type_args: Vec::new() };
    let arguments = HashMap::from([("W".into(), world)]);
    let mut generic: BTreeSet<_> = BODIES.iter().map(|body| format!("{}_ask", body.name)).collect();
    for source in &sources {
        let (first, drive) = (module.items.len(), drives.get(&source.id));
        module.items.extend((source.ir_constructor)().items);
        for template in source.templates {
            let mut items = (template.ir_constructor)();
            ir::substitute_items(&mut items, &arguments);
            if let [ir::Item::Fn(function)] = items.as_mut_slice() {
                let own = drive.filter(|(function, ..)| *function == template.name);
                function.name =
                    instance_name(own.map_or(template.name, |(_, name, _)| name)).into();
            }
            module.items.extend(items);
            generic.insert(template.name.into());
        }
        for (symbol, name) in drive.iter().flat_map(|(.., symbols)| symbols) {
            ir::rename_items(&mut module.items[first..], symbol, name);
        }
    }
    // Some calls to a generic rule come with the underscores in its name escaped.
    for name in generic {
        ir::rename_items(&mut module.items, &ir::mangle(&[&name, WORLD]), &instance_name(&name));
    }
    ir::deshadow_module(&mut module);
    ir::suffix_module(&mut module);
    ir::render_module(&module)
}

fn instance_name(rule: &str) -> String {
    format!("{rule}_{WORLD}")
}

fn imports_first(
    source: &'static Source,
    seen: &mut BTreeSet<u64>,
    order: &mut Vec<&'static Source>,
) {
    if seen.insert(source.id) {
        source.imports.iter().for_each(|import| imports_first(import, seen, order));
        order.push(source);
    }
}
