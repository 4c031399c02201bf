//! Whether a GPU would beat the CPU.

use teem_ir::{Phase, Program, Stage, Stmt};
use teem_scene::tables::Headcount;
use teem_sim::Scene;

use crate::tuning::{Tier, tuning};

// Work is counted in what one cell of one field costs the CPU, which is about a nanosecond.

/// Unless trails stir them, the CPU lets all but one cell in this many sleep.
const AWAKE: u64 = 8;
/// With less in a tick, handing it to a GPU costs more than doing it.
const LEAST_A_TICK: u64 = 1 << 17;
/// With less in a run, the CPU is done before a GPU has opened and loaded its shader.
const LEAST_A_RUN: u64 = 1 << 29;

/// The run that a GPU must pay off in, where its length is not known.
pub const SHORT_RUN: u64 = 128;

/// What a GPU spends on each stage of the scene's rules in a tick, and on compiling each operation.
const A_DISPATCH: f64 = 8_000.0;
const AN_OPERATION: f64 = 1_000_000.0;
/// The passes that a loop of the rules is taken to have.
const PASSES: usize = 16;

/// What some stages cost: the CPU in a tick, a GPU in a tick, and a GPU once.
fn costs(program: &Program, stages: &[Stage], creatures: Headcount) -> [f64; 3] {
    let of = |stage: &Stage| match stage {
        Stage::Run(kernel) => {
            let kernel = &program.kernels[*kernel];
            let mut operations = kernel.nodes.len();
            kernel.walk(|stmt| {
                if let Stmt::Each(each) = stmt {
                    operations += PASSES * each.body.len();
                }
            });
            let subjects = kernel.extent.size(|body| creatures.0[body] as usize);
            [
                (subjects * operations / 4) as f64,
                A_DISPATCH,
                kernel.nodes.len() as f64 * AN_OPERATION,
            ]
        }
        Stage::Every(ticks, stages) => {
            let [cpu, gpu, once] = costs(program, stages, creatures);
            [cpu / f64::from(*ticks), gpu / f64::from(*ticks), once]
        }
        Stage::Next(stages) | Stage::Repeat(_, stages) => costs(program, stages, creatures),
        _ => [0.0, A_DISPATCH, 0.0],
    };
    stages.iter().map(of).fold([0.0; 3], |all, own| [0, 1, 2].map(|nth| all[nth] + own[nth]))
}

pub fn is_worth_a_gpu(scene: &Scene, ticks: u64) -> bool {
    let (tables, creatures) = (scene.tables(), scene.headcount());
    let cells = tables.sites() as u64 * u64::from(1 + tables.field_count + 4 * tables.grid.living);
    let are_stirred = creatures.sum(|body| body.lays_trail.into()) != 0;
    let turns = creatures
        .sum(|body| tuning(body).cpu_work[usize::from(Tier::needed(tables, body) != Tier::Tuned)]);
    let work = cells / if are_stirred { 1 } else { AWAKE } + turns + costs_of_rules(scene)[0];
    pays(scene, work, ticks)
}

fn costs_of_rules(scene: &Scene) -> [u64; 3] {
    let program = scene.tables().program();
    let stages = [Phase::Drives, Phase::Steps].map(|phase| program.stages(phase)).concat();
    costs(program, &stages, scene.headcount()).map(|cost| cost as u64)
}

/// The same, where a tick is known to cost the CPU so much `work`.
pub fn pays(scene: &Scene, work: u64, ticks: u64) -> bool {
    let [_, dispatches, compiling] = costs_of_rules(scene);
    work >= LEAST_A_TICK + 2 * dispatches && work.saturating_mul(ticks) >= LEAST_A_RUN + compiling
}

#[test]
fn a_gpu_is_for_busy_worlds_and_long_runs() {
    let is_worth = |name, ticks| is_worth_a_gpu(&Scene::open(name).unwrap(), ticks);
    assert!(is_worth("bacteria", 10_000) && !is_worth("bacteria", 10));
    for quiet in ["ant-farm", "colony", "bugs", "herd", "savanna", "burrow"] {
        assert!(!is_worth(quiet, u64::MAX), "{quiet}");
    }
    let large =
        Scene::open_with("savanna", &["world.size = [2048, 2048]", "species.zebra.count = 25000"])
            .unwrap();
    assert!(is_worth_a_gpu(&large, 100_000) && !is_worth_a_gpu(&large, 100));
}
