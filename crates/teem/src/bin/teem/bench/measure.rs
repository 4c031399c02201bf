//! Timing one workload on one backend.

use std::time::Instant;

use teem_draw::{Camera, Frame, Look, Picture};
use teem_sim::backend::Laps;
use teem_sim::state::State;
use teem_sim::{Result, Scene, World};

use super::workloads::{Target, Workload};
use super::{Options, limit, memory};
use crate::engines::Engines;
use crate::options::Backend;
use crate::{console, interrupt};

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
    /// The GPU's buffers on a GPU, and else the process's resident memory, where that is known.
    pub peak_bytes: Option<u64>,
    /// Milliseconds a tick by pass, if that was asked for.
    pub passes: Laps,
    /// Milliseconds that the same hardware took to copy the world's state.
    pub copy: f64,
}

impl Measurement {
    pub fn median(&self) -> f64 {
        self.repeats[self.repeats.len() / 2]
    }

    /// How near a tick comes to the time of copying the state, which 1 would equal. Frames have no
    /// such limit, and neither has a world that sleeps.
    pub fn share_of_limit(&self) -> Option<f64> {
        let is_frames = matches!(
            self.workload.target,
            Target::Frames(_) | Target::GpuFrame(_) | Target::GpuVideo(_) | Target::Loading(_)
        );
        Some(self.copy / self.median()).filter(|&share| share <= 1.0 && !is_frames)
    }

    /// From the fastest repeat to the slowest, as a share of the median.
    pub fn spread(&self) -> f64 {
        (self.repeats[self.repeats.len() - 1] - self.repeats[0]) / self.median()
    }
}

pub fn warm_up_of(workload: &Workload) -> u64 {
    workload.target.untimed_ticks().map_or(WARM_UP_TICKS, |untimed| untimed + workload.ticks)
}

pub fn measure(
    workload: &'static Workload,
    scene: &Scene,
    engines: &mut Engines,
    backend: Backend,
    options: &Options,
) -> Result<Measurement> {
    let untimed = workload.target.untimed_ticks();
    let warm_up = warm_up_of(workload);
    let ticks = warm_up + REPEATS * (workload.ticks + untimed.unwrap_or(0));
    let start = |engines: &mut Engines, scene: &Scene| match backend {
        // With no fallback, since a time that is partly the CPU's would mean nothing.
        Backend::Gpu => World::new(scene, engines.gpu()?),
        _ => engines.start(scene, backend, ticks),
    };

    let mut world = start(engines, scene)?;
    let (label, is_on_gpu) =
        (format!("{} on {}", workload.name, world.backend()), world.adapter().is_some());
    // A GPU's first ticks after the long pause of a hash lose about 0.1 s, so a second world is timed.
    let warms_twice = is_on_gpu && untimed.is_none();
    let bar = console::progress(label, ticks + if warms_twice { warm_up } else { 0 });
    let timed = |world: &mut World, ticks: u64| {
        interrupt::check()?;
        let began = Instant::now();
        world.run(ticks)?;
        let each = milliseconds_since(began) / ticks as f64;
        bar.inc(ticks);
        Ok(each)
    };
    let warm = |world: &mut World| {
        let mut starts = (0..warm_up).step_by(WARM_UP_STEP as usize);
        starts.try_for_each(|done| timed(world, WARM_UP_STEP.min(warm_up - done)).map(drop))
    };
    warm(&mut world)?;
    let (hash, bytes) = (world.hash()?, State::bytes(scene.tables(), world.headcount()));
    if warms_twice {
        drop(world);
        world = start(engines, scene)?;
        warm(&mut world)?;
    }

    let watch = memory::Watch::start();
    let repeats = (0..REPEATS).map(|_| match workload.target {
        Target::Frames(_) => time_after_ticks(&mut world, workload.ticks, |world| {
            let look = Look::new(
                world.scene(),
                Camera { origin: [0.0; 2], scale: 4.0, pixels: [1280, 720] },
            );
            Ok((Picture::through(world, &look)?, world.census()?))
        }),
        Target::GpuFrame(_) => time_after_ticks(&mut world, workload.ticks, whole_frame),
        Target::GpuVideo(_) => {
            time_after_ticks(&mut world, workload.ticks, |world| Picture::of(world, 1))
        }
        Target::GpuMetrics(_) => {
            let began = Instant::now();
            time_after_ticks(&mut world, workload.ticks, World::metrics)
                .map(|_| milliseconds_since(began) / workload.ticks as f64)
        }
        Target::Loading(_) => {
            let began = Instant::now();
            start(engines, &workload.load()?).map(|_| milliseconds_since(began))
        }
        _ => {
            if let Some(untimed) = untimed {
                world = start(engines, scene)?;
                timed(&mut world, untimed)?;
            }
            timed(&mut world, workload.ticks)
        }
    });
    let mut repeats = repeats.collect::<Result<Vec<_>>>()?;

    repeats.sort_by(f64::total_cmp);
    let peak_bytes = match world.adapter() {
        Some(_) => Some(engines.gpu()?.peak_bytes()),
        None => watch.and_then(memory::Watch::peak_bytes),
    };
    let passes = if options.passes { time_passes(&mut world, workload.ticks)? } else { Vec::new() };
    let (backend, adapter) = (world.backend(), world.adapter().map(String::from));

    drop(world);
    let copy = match is_on_gpu {
        true => engines.gpu()?.time_copy(bytes)?,
        false => limit::time_copy(bytes, options.threads)?,
    };
    let copy = copy.as_secs_f64() * 1000.0;
    Ok(Measurement { workload, backend, adapter, repeats, hash, peak_bytes, passes, copy })
}

/// The mean milliseconds of some work that is done after each of so many ticks.
fn time_after_ticks<T>(
    world: &mut World,
    ticks: u64,
    work: impl Fn(&World) -> Result<T>,
) -> Result<f64> {
    let mut total = 0.0;
    for _ in 0..ticks {
        interrupt::check()?;
        world.run(1)?;
        let began = Instant::now();
        std::hint::black_box(work(world)?);
        total += milliseconds_since(began);
    }
    Ok(total / ticks as f64)
}

/// All of a world as a full screen shows it. It returns when the GPU is done.
fn whole_frame(world: &World) -> Result<Frame> {
    let (pixels, cells) = ([1920, 1080], world.scene().size());
    let scale = [0, 1]
        .map(|axis| f64::from(pixels[axis]) / f64::from(cells[axis]))
        .into_iter()
        .fold(f64::MAX, f64::min);
    Ok(Frame::through(
        world,
        &Look::new(world.scene(), Camera { origin: [0.0; 2], scale, pixels }),
        true,
    )?
    .0)
}

/// The mean of each part of a tick, over further ticks.
pub fn time_passes(world: &mut World, ticks: u64) -> Result<Laps> {
    let (mut passes, began) = (Laps::new(), Instant::now());
    for _ in 0..ticks {
        for (pass, time) in world.step_timed(|| milliseconds_since(began))? {
            match passes.iter_mut().find(|(name, _)| *name == pass) {
                Some((_, mean)) => *mean += time / ticks as f64,
                None => passes.push((pass, time / ticks as f64)),
            }
        }
    }
    Ok(passes)
}

pub fn milliseconds_since(began: Instant) -> f64 {
    began.elapsed().as_secs_f64() * 1000.0
}
