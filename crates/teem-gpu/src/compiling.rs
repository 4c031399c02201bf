//! Which shader each kernel comes from, and compiling many at once. A driver compiles a kernel on one
//! core, and some take seconds.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use teem_ir::{Phase, Stage};
use teem_scene::tables::{Headcount, Tables};
use teem_sim::backend::Pass;

use crate::device::{Build, Device};
use crate::kernels::{Kernel, Task};
use crate::link::{Fit, Tailoring};
use crate::rules::Shader;
use crate::schedule::tasks_of;

pub fn build_of(device: &Device, tables: &Tables, creatures: Headcount, task: Task) -> Build {
    if !task.0.is_per_body() {
        return (task.0.alone(), Fit::Any);
    }
    let are_many = creatures.of(task.body()) >= device.tailors_from;
    let tailoring = are_many.then(|| Tailoring::of(tables, task.body())).flatten();
    let general = if task.0 == Kernel::DecideGenes { Fit::Genes } else { Fit::Any };
    (task.0.on(task.body()), tailoring.filter(|own| device.admits(own)).map_or(general, Fit::One))
}

fn add_kernels(stages: &[Stage], kernels: &mut BTreeSet<usize>) {
    for stage in stages {
        match stage {
            Stage::Run(kernel) => _ = kernels.insert(*kernel),
            Stage::Every(_, stages) | Stage::Next(stages) | Stage::Repeat(_, stages) => {
                add_kernels(stages, kernels)
            }
            _ => {}
        }
    }
}

/// Compiles the kernels of these passes, for as long as they are wanted. It has threads of its own, so
/// that a world on the CPU can go on meanwhile.
pub fn compile_passes(
    device: &Device,
    tables: &Tables,
    creatures: Headcount,
    passes: &[Pass],
    is_wanted: &(dyn Fn() -> bool + Sync),
) {
    let (program, mut kernels) = (tables.program(), BTreeSet::new());
    let rows = |body: usize| creatures.0[body] as usize + (program.bearing >> body & 1) as usize;
    for phase in passes.iter().filter_map(|pass| pass.phase()) {
        [Phase::Enter, phase, Phase::Compact]
            .into_iter()
            .for_each(|phase| add_kernels(program.stages(phase), &mut kernels));
    }
    let mut kernels: Vec<_> = kernels
        .into_iter()
        .map(|nth| &program.kernels[nth])
        .filter(|kernel| kernel.extent.size(rows) != 0)
        .collect();
    kernels.sort_by_key(|kernel| std::cmp::Reverse(kernel.nodes.len()));
    let mut tasks: Vec<_> = passes
        .iter()
        .flat_map(|&pass| tasks_of(pass, tables))
        .filter(|task| !task.0.is_per_body() || rows(task.1) != 0)
        .collect();
    tasks.sort_by_key(|task| !task.0.decides());

    let (next, all) = (AtomicUsize::new(0), tasks.len() + kernels.len());
    let work = || {
        for nth in std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&nth| nth < all && is_wanted())
        {
            match tasks.get(nth) {
                Some(&task) => device.compiled(&build_of(device, tables, creatures, task)),
                None => device.compiled_rule(&Shader::of_kernel(
                    tables,
                    kernels[nth - tasks.len()],
                    device,
                )),
            };
        }
    };
    #[cfg(target_arch = "wasm32")]
    work();
    #[cfg(not(target_arch = "wasm32"))]
    std::thread::scope(|scope| {
        for _ in 1..std::thread::available_parallelism().map_or(1, usize::from).min(all) {
            // Without it the others only take longer.
            _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        }
        work();
    });
}

/// As much as a main thread has, since compilers go deep.
#[cfg(not(target_arch = "wasm32"))]
pub const STACK_BYTES: usize = 8 << 20;
