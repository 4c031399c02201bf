//! Whether a GPU would beat the CPU.

use teem_sim::Scene;

use crate::tuning::{Tier, tuning};

// Work is counted in what one cell of one field costs the CPU, which is about a nanosecond.

/// Unless trails stir them, the CPU lets all but one cell in this many sleep.
const AWAKE: u64 = 8;
/// With less in a tick, handing it to a GPU costs more than doing it.
const LEAST_A_TICK: u64 = 1 << 17;
/// With less in a run, the CPU is done before a GPU has opened and loaded its shader.
const LEAST_A_RUN: u64 = 1 << 29;

pub fn is_worth_a_gpu(scene: &Scene, ticks: u64) -> bool {
    let (tables, creatures) = (scene.tables(), scene.headcount());
    let cells = tables.sites() as u64 * u64::from(1 + tables.field_count);
    let are_stirred = creatures.sum(|body| body.lays_trail.into()) != 0;
    let turns = creatures
        .sum(|body| tuning(body).cpu_work[usize::from(Tier::needed(tables, body) != Tier::Tuned)]);
    let work = cells / if are_stirred { 1 } else { AWAKE } + turns;
    work >= LEAST_A_TICK && work.saturating_mul(ticks) >= LEAST_A_RUN
}

#[test]
fn a_gpu_is_for_busy_worlds_and_long_runs() {
    let is_worth = |name, ticks| is_worth_a_gpu(&Scene::open(name).unwrap(), ticks);
    assert!(is_worth("bacteria", 10_000) && !is_worth("bacteria", 10));
    for quiet in ["ant-farm", "colony", "bugs", "herd", "savanna", "burrow"] {
        assert!(!is_worth(quiet, u64::MAX), "{quiet}");
    }
}
