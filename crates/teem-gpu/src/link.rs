//! Builds the shader from the rules, the bodies' descriptions, and the entry points around them.

mod bodies;
mod names;
mod tailoring;
#[cfg(test)]
mod tests;

use teem_rules::catalog::BODIES;
use teem_rules::record;
use teem_scene::tables::{MAX_FIELDS, MAX_MATERIALS, MAX_SPECIES, MOST_GENES};

use crate::job::*;
use crate::kernels::bindings_in_wgsl;
use crate::tuning::Tier;
pub use tailoring::Tailoring;

/// Which worlds a shader is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Any,
    /// Those in which creatures have settings of their own.
    Genes,
    One(Tailoring),
}

/// As `build.rs` renders them.
const RULES: &str = include_str!(concat!(env!("OUT_DIR"), "/rules.wgsl"));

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
    let mut text = RULES.to_owned() + &bindings_in_wgsl() + &SHARED.concat() + &teem_draw::shader();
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
