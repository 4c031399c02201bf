//! What a workload gains from threads, beside what a plain copy of its state gains.

use std::time::Instant;

use teem_sim::backend::thread_pool;
use teem_sim::state::State;
use teem_sim::{Cpu, Result, World};

use super::measure::{milliseconds_since, time_passes, warm_up_of};
use super::workloads::Workload;
use super::{Options, limit};
use crate::{console, interrupt};

/// Enough to hold a sort of ants, microbes or steerers.
const TICKS: u64 = 32;
const PASS_TICKS: u64 = 4;

pub fn report(workloads: &[&Workload], options: &Options) -> Result<()> {
    let (one, all) = (thread_pool(Some(1))?, thread_pool(options.threads)?);
    let many = format!("ms on {}", all.current_num_threads());
    let mut rows = vec![["workload".into(), "ms on 1 thread".into(), many, "gain".into()]];
    let mut add = |name: String, alone: f64, shared: f64| {
        let gain = format!("{:.1}×", alone / shared);
        rows.push([name, format!("{alone:.3}"), format!("{shared:.3}"), gain]);
    };
    for workload in workloads {
        // This engine runs on whichever threads call it.
        let scene = workload.scene(&options.set)?;
        let mut world = World::new(&scene, &Cpu::default())?;
        all.install(|| world.run(warm_up_of(workload)))?;
        let [before, alone, after] = [&all, &one, &all].map(|pool| {
            interrupt::check()?;
            let began = Instant::now();
            pool.install(|| world.run(TICKS)).map(|()| milliseconds_since(began) / TICKS as f64)
        });
        add(workload.name.into(), alone?, (before? + after?) / 2.0);
        if options.passes {
            let [alone, shared] =
                [&one, &all].map(|pool| pool.install(|| time_passes(&mut world, PASS_TICKS)));
            for ((pass, alone), (_, shared)) in alone?.into_iter().zip(shared?) {
                add(format!("  {pass}"), alone, shared);
            }
        }
        let bytes = State::bytes(scene.tables(), world.headcount());
        let copy =
            |threads| limit::time_copy(bytes, threads).map(|time| 1000.0 * time.as_secs_f64());
        add("  a copy of its state".into(), copy(Some(1))?, copy(options.threads)?);
    }
    console::print(console::columns(&rows))
}
