//! Timing one workload on one backend.

use std::time::Instant;

use teem::{Result, Scene, World};

use super::memory;
use super::workloads::Workload;
use crate::console;
use crate::engines::Engines;
use crate::options::Backend;

/// Long enough for trails and flocks to form.
const WARM_UP_TICKS: u64 = 200;
const WARM_UP_STEP: u64 = 20;
/// Odd, so that the median is one of them.
const REPEATS: u64 = 5;

pub struct Measurement {
    pub workload: &'static Workload,
    pub backend: &'static str,
    pub adapter: Option<String>,
    /// Milliseconds a tick in each repeat, in rising order.
    pub repeats: Vec<f64>,
    /// After the warm-up.
    pub hash: u64,
    /// The card's buffers on a GPU, and else the process's resident memory, where that is known.
    pub peak_bytes: Option<u64>,
    /// Milliseconds a tick by pass, if that was asked for.
    pub passes: Vec<(&'static str, f64)>,
}

impl Measurement {
    pub fn median(&self) -> f64 {
        self.repeats[self.repeats.len() / 2]
    }

    /// From the fastest repeat to the slowest, as a share of the median.
    pub fn spread(&self) -> f64 {
        (self.repeats[self.repeats.len() - 1] - self.repeats[0]) / self.median()
    }
}

pub fn measure(
    workload: &'static Workload,
    scene: &Scene,
    engines: &mut Engines,
    backend: Backend,
    by_pass: bool,
) -> Result<Measurement> {
    let mut world = engines.start(scene, backend)?;
    let label = format!("{} on {}", workload.name, world.backend());
    let bar = console::progress(label, WARM_UP_TICKS + REPEATS * workload.ticks);
    let timed = |world: &mut World, ticks: u64| {
        let began = Instant::now();
        world.run(ticks)?;
        let each = milliseconds_since(began) / ticks as f64;
        bar.inc(ticks);
        Ok(each)
    };
    for _ in 0..WARM_UP_TICKS / WARM_UP_STEP {
        timed(&mut world, WARM_UP_STEP)?;
    }
    let hash = world.hash()?;

    let watch = memory::Watch::start();
    let repeats = (0..REPEATS).map(|_| timed(&mut world, workload.ticks));
    let mut repeats = repeats.collect::<Result<Vec<_>>>()?;
    repeats.sort_by(f64::total_cmp);
    let peak_bytes = match world.adapter() {
        Some(_) => Some(engines.gpu()?.peak_bytes()),
        None => watch.and_then(memory::Watch::peak_bytes),
    };
    let passes = if by_pass { time_passes(&mut world, workload.ticks)? } else { Vec::new() };
    let (backend, adapter) = (world.backend(), world.adapter().map(String::from));
    Ok(Measurement { workload, backend, adapter, repeats, hash, peak_bytes, passes })
}

/// The mean of each pass over further ticks. Stopping after each has a cost, most of all on a GPU,
/// so they add up to more than a tick.
fn time_passes(world: &mut World, ticks: u64) -> Result<Vec<(&'static str, f64)>> {
    let mut passes: Vec<(&str, f64)> = Vec::new();
    for _ in 0..ticks {
        let mut began = Instant::now();
        world.step_by_pass(|_, pass| {
            let share = milliseconds_since(began) / ticks as f64;
            match passes.iter_mut().find(|(name, _)| *name == pass) {
                Some((_, total)) => *total += share,
                None => passes.push((pass, share)),
            }
            began = Instant::now();
            Ok(())
        })?;
    }
    Ok(passes)
}

fn milliseconds_since(began: Instant) -> f64 {
    began.elapsed().as_secs_f64() * 1000.0
}
