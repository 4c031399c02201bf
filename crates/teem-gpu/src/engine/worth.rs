//! Whether a GPU would beat the CPU.

use teem_ir::{Phase, Program, Stage};
use teem_scene::tables::Headcount;
use teem_sim::Scene;

use crate::rules::has_loops;
use crate::tuning::{Tier, tuning};

// Work is counted in what one cell of one field costs the CPU, which is about a nanosecond.

/// Unless trails stir them, the CPU lets all but one cell in this many sleep.
const AWAKE: u64 = 8;
/// With less in a tick, handing it to a GPU costs more than doing it.
const LEAST_A_TICK: u64 = 1 << 17;
/// With less in a run, the CPU is done before a GPU has opened and loaded its shader.
const LEAST_A_RUN: u64 = 1 << 29;

/// What a GPU spends on each stage of the scene's rules in a tick, and on compiling it.
const A_DISPATCH: u64 = 8_000;
const A_SHADER: u64 = 40_000_000;
/// The passes that a loop of the rules is taken to have.
const PASSES: u64 = 16;

/// The work of a tick's rules, and how many stages they have.
fn work_of_rules(program: &Program, creatures: Headcount) -> (u64, u64) {
    let stages = [Phase::Drives, Phase::Steps].into_iter().flat_map(|phase| program.stages(phase));
    let kernels = stages.clone().filter_map(|stage| {
        if let Stage::Run(kernel) = stage { Some(&program.kernels[*kernel]) } else { None }
    });
    let work = kernels.map(|kernel| {
        let subjects = kernel.extent.size(|body| creatures.0[body] as usize);
        (subjects * kernel.nodes.len() / 4) as u64 * if has_loops(kernel) { PASSES } else { 1 }
    });
    (work.sum(), stages.count() as u64)
}

pub fn is_worth_a_gpu(scene: &Scene, ticks: u64) -> bool {
    let (tables, creatures) = (scene.tables(), scene.headcount());
    let cells = tables.sites() as u64 * u64::from(1 + tables.field_count + 4 * tables.grid.living);
    let are_stirred = creatures.sum(|body| body.lays_trail.into()) != 0;
    let turns = creatures
        .sum(|body| tuning(body).cpu_work[usize::from(Tier::needed(tables, body) != Tier::Tuned)]);
    let (of_rules, stages) = work_of_rules(tables.program(), creatures);
    let work = cells / if are_stirred { 1 } else { AWAKE } + turns + of_rules;
    work >= LEAST_A_TICK + 2 * stages * A_DISPATCH
        && work.saturating_mul(ticks) >= LEAST_A_RUN + stages * A_SHADER
}

#[test]
fn a_gpu_is_for_busy_worlds_and_long_runs() {
    let is_worth = |name, ticks| is_worth_a_gpu(&Scene::open(name).unwrap(), ticks);
    assert!(is_worth("bacteria", 10_000) && !is_worth("bacteria", 10));
    for quiet in ["ant-farm", "colony", "bugs", "herd", "savanna", "burrow"] {
        assert!(!is_worth(quiet, u64::MAX), "{quiet}");
    }
}
