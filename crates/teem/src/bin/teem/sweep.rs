//! `teem sweep`: a scene with every combination of some values.

use std::path::PathBuf;

use clap::Args;
use teem_sim::{Cpu, Engine, Error, Plain, Result, Scene};
use teem_sweep::{Axis, Length, Plan, Progress, Shard, Sweep};

use crate::engines::{Gpu, with_fallback};
use crate::options::{Backend, Overrides};
use crate::{console, interrupt};

#[derive(Args)]
pub struct Options {
    /// A built-in name, a .toml scene or a .teem save
    scene: PathBuf,
    /// A scene key and the values to try; repeatable
    #[arg(long, value_name = "KEY=A,B,C")]
    vary: Vec<Axis>,
    /// Runs of each combination, with seeds that count up from the scene's
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seeds: u64,
    /// Ticks in each run
    #[arg(long, value_name = "N", default_value_t = 1000, allow_negative_numbers = true)]
    ticks: u64,
    /// Ticks between rows [default: one row, at the end]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    every: Option<u64>,
    /// The table; if it holds a part of this sweep, the rest is added
    #[arg(short, long, value_name = "FILE.csv")]
    output: PathBuf,
    /// Do only part K of N, counted from 0
    #[arg(long, value_name = "K/N", allow_hyphen_values = true)]
    shard: Option<Shard>,
    #[command(flatten)]
    overrides: Overrides,
    /// `auto` is the CPU, which runs many worlds side by side
    #[arg(long, value_name = "B", value_enum, ignore_case = true, default_value_t)]
    backend: Backend,
    /// Threads in all [default: every core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
}

pub fn main(options: &Options) -> Result<()> {
    let plan = Plan {
        scene: Scene::open(&options.scene)?,
        overrides: options.overrides.assignments(),
        axes: options.vary.clone(),
        seeds: options.seeds,
        length: Length::new(options.ticks, options.every)?,
        shard: options.shard.unwrap_or_default(),
    };
    let (engine, threads): (Box<dyn Engine + Sync>, _) = match options.backend {
        Backend::Auto | Backend::Cpu => (Box::new(Cpu::default()), options.threads),
        Backend::Plain => (Box::new(Plain), options.threads),
        // One run fills a GPU.
        Backend::Gpu => (Box::new(with_fallback(Gpu::open()?, Cpu::default())), Some(1)),
    };
    interrupt::listen();
    let mut sweep = Sweep::open(plan, Some(&options.output), threads, || !interrupt::requested())?;
    let (total, pending) = (sweep.runs(), sweep.pending().count() as u64);
    let (mut done, mut failed, is_streamed) = (0, 0, sweep.is_streamed());
    sweep.notices().iter().for_each(console::warn);
    if let Some(rules) = sweep.other_rules() {
        console::warn(format!("this table is whole, but of version {rules} of the rules"));
    }

    let bar = console::progress("", pending.saturating_mul(options.ticks));
    sweep.run_here(&*engine, |progress| {
        match progress {
            Progress::Ticks(ticks) => bar.set_position(ticks),
            Progress::Done => done += 1,
            Progress::Failed(error) => {
                failed += 1;
                bar.suspend(|| console::error(error));
            }
        }
        bar.set_message(format!("{}/{total} runs", total - pending + done));
        !interrupt::requested()
    })?;
    drop(bar);
    sweep.finish()?;

    let (path, before) = (options.output.display(), total - pending);
    let holds = format!("{path} holds {} of {total} runs", before + done);
    match pending - done {
        0 if is_streamed => Ok(()),
        0 => console::print(format!("{holds}: {done} new, and {before} from before")),
        left if left == failed => Err(Error::failure(format!("{failed} failed; {holds}"))),
        _ if is_streamed => Err(Error::failure(format!("interrupted; {holds}"))),
        _ => Err(Error::failure(format!("interrupted; {holds}, and the same command goes on"))),
    }
}
