//! The options that several commands share.

use std::path::Path;

use clap::{Args, ValueEnum};
use rayon::ThreadPoolBuilder;
use teem_scene::run_file::RULES;
use teem_sim::{Cpu, Error, Result, Scene};

use crate::console;

const DEFAULT_TICKS: u64 = 1000;
/// By default a small picture is enlarged until its longer side nears this many pixels.
const PICTURE_SIDE: u32 = 1024;
const LARGEST_DEFAULT_SCALE: u32 = 16;

/// Changes to a scene.
#[derive(Args, Default)]
pub struct Overrides {
    /// Override the scene's seed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Override a scene key by its dotted path; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Overrides {
    /// Each as `KEY=VALUE`. The later wins.
    pub fn assignments(&self) -> Vec<String> {
        self.set.iter().cloned().chain(self.seed.map(|seed| format!("seed={seed}"))).collect()
    }

    pub fn open(&self, scene: &Path) -> Result<Scene> {
        let assignments = self.assignments();
        let scene =
            Scene::open_with(scene, &assignments.iter().map(String::as_str).collect::<Vec<_>>())?;
        let of_save = scene.saved_rules().filter(|&rules| rules != RULES).map(|rules| {
            format!(
                "this save is of version {rules} of the rules, and goes on under version {RULES}"
            )
        });
        let of_run = scene.ending().and_then(|ending| ending.caveat());
        of_run.or(of_save).into_iter().for_each(console::warn);
        Ok(scene)
    }
}

/// The ticks to run: those asked for, or else all of a shared run.
pub fn ticks_to_run(asked: Option<u64>, scene: &Scene) -> u64 {
    asked.or(scene.ending().map(|ending| ending.ticks)).unwrap_or(DEFAULT_TICKS)
}

/// Pixels to a cell or a tile: those asked for, or else as many as suit a grid of this size.
pub fn scale_to_draw(asked: Option<u32>, [width, height]: [u32; 2]) -> u32 {
    asked.unwrap_or((PICTURE_SIDE / width.max(height)).clamp(1, LARGEST_DEFAULT_SCALE))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    #[default]
    Auto,
    Cpu,
    Gpu,
    Plain,
}

/// What to run on.
#[derive(Args, Default)]
pub struct Hardware {
    /// `auto` takes a hardware GPU where that is faster; `gpu` accepts a software one
    #[arg(long, value_name = "B", value_enum, ignore_case = true, default_value_t)]
    pub backend: Backend,
    /// Threads for the CPU backend and for the outputs [default: every core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub threads: Option<usize>,
}

impl Hardware {
    /// Call it once, before any work: it sizes the pool that also draws, counts and hashes.
    pub fn cpu(&self) -> Result<Cpu> {
        let Some(threads) = self.threads else { return Ok(Cpu::default()) };
        if matches!(self.backend, Backend::Gpu | Backend::Plain) {
            console::warn("--threads does not affect this backend's ticks");
        }
        let pool =
            ThreadPoolBuilder::new().num_threads(teem_sim::backend::thread_count(Some(threads))?);
        pool.build_global()
            .map_err(|e| Error::failure(format!("cannot start {threads} threads: {e}")))?;
        Ok(Cpu::default())
    }
}
