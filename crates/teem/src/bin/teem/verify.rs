//! `teem verify`: every backend against the plain one, after every tick.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use teem_sim::observe::verify::{Difference, first_difference};
use teem_sim::{Cpu, Engine, Error, Plain, Result, Scene, World};

use crate::engines::Gpu;
use crate::options::{Backend, Overrides, ticks_to_run};
use crate::recording::Recording;
use crate::{console, interrupt};

/// One thread, the fewest that can race, and a number that divides no work evenly.
const THREAD_COUNTS: [usize; 3] = [1, 2, 7];

#[derive(Args)]
pub struct Options {
    /// A built-in name, a .toml scene, a .teem save or a .teemrun run
    scene: PathBuf,
    /// Ticks to compare [default: 1000, or all of a shared run]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ticks: Option<u64>,
    #[command(flatten)]
    overrides: Overrides,
    /// Compare only `cpu` or `gpu` with the plain backend; `auto` takes all that there are
    #[arg(long, value_name = "B", value_enum, ignore_case = true, default_value_t)]
    backend: Backend,
    /// Threads of the CPU backend [default: 1, 2 and 7, side by side]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

/// The engines to compare, each with a label. The first is the plain one.
struct Lineup {
    engines: Vec<(String, Box<dyn Engine>)>,
    adapter: Option<String>,
    /// Why the GPU is missing, if it was wanted.
    no_gpu: Option<Error>,
}

struct Verdict {
    /// How many ticks agreed.
    agreed: u64,
    /// Whether the scene's `@stop` has ended the run.
    has_stopped: bool,
    /// The tick and the hash that all reached, unless one differed.
    end: Option<(u64, u64)>,
    difference: Option<Difference>,
}

pub fn main(options: &Options) -> Result<()> {
    let scene = options.overrides.open(&options.scene)?;
    let (lineup, ticks) = (Lineup::new(options)?, ticks_to_run(options.ticks, &scene));
    interrupt::listen();
    let mut recording = Recording::of(&scene);
    let verdict = compare(&scene, &lineup, ticks, &mut recording)?;
    if options.json {
        console::print(verdict.to_json(&scene, &lineup))?;
    } else {
        console::print(verdict.to_text(&scene, &lineup))?;
    }
    verdict.outcome(ticks).and_then(|()| recording.verdict())
}

impl Lineup {
    fn plain() -> Self {
        Self { engines: vec![("plain".into(), Box::new(Plain))], adapter: None, no_gpu: None }
    }

    fn new(options: &Options) -> Result<Self> {
        let mut lineup = Self::plain();
        match options.backend {
            Backend::Auto => {
                lineup.add_cpus(options.threads)?;
                lineup.no_gpu = lineup.add_gpu().err();
            }
            Backend::Cpu => lineup.add_cpus(options.threads)?,
            Backend::Gpu => lineup.add_gpu()?,
            Backend::Plain => {
                let why = "--backend: verify compares others with `plain`; choose cpu or gpu";
                return Err(Error::bad_input(why));
            }
        }
        if let Some(why) = &lineup.no_gpu {
            console::warn(format!("the GPU is not checked: {why}"));
        }
        Ok(lineup)
    }

    fn add_cpus(&mut self, threads: Option<usize>) -> Result<()> {
        for &count in threads.as_ref().map_or(&THREAD_COUNTS[..], std::slice::from_ref) {
            let label = format!("cpu ({count} thread{})", if count == 1 { "" } else { "s" });
            self.engines.push((label, Box::new(Cpu::with_threads(count)?)));
        }
        Ok(())
    }

    fn add_gpu(&mut self) -> Result<()> {
        let gpu = Gpu::open()?;
        self.adapter = Some(gpu.name().into());
        self.engines.push((format!("gpu ({})", gpu.name()), Box::new(gpu)));
        Ok(())
    }

    fn labels(&self) -> Vec<&str> {
        self.engines.iter().map(|(label, _)| label.as_str()).collect()
    }
}

fn compare(
    scene: &Scene,
    lineup: &Lineup,
    ticks: u64,
    recording: &mut Recording,
) -> Result<Verdict> {
    let engines: Vec<_> = lineup.engines.iter().map(|(_, engine)| &**engine).collect();
    let bar = console::progress(scene.name(), ticks);
    let end_of = |world: &World| world.hash().map(|hash| (world.tick(), hash));
    let mut end = None;
    let ends_at_once = ticks == 0 || scene.ending().is_some_and(|ending| ending.ticks == 0);
    if ends_at_once {
        let world = World::new(scene, &Plain)?;
        world.notices().iter().for_each(console::warn);
        recording.check(&world)?;
        end = (ticks == 0).then(|| end_of(&world));
    }
    let (mut agreed, mut has_stopped) = (0, false);
    let difference = first_difference(scene, &engines, ticks, |world| {
        if agreed == 0 && !ends_at_once {
            bar.suspend(|| world.notices().iter().for_each(console::warn));
        }
        (agreed, has_stopped) = (agreed + 1, world.has_stopped());
        bar.inc(1);
        end = match recording.check(world) {
            Ok(()) => (agreed == ticks || world.has_stopped() || interrupt::requested())
                .then(|| end_of(world)),
            Err(error) => Some(Err(error)),
        };
        end.is_none()
    })?;
    Ok(Verdict { agreed, has_stopped, end: end.transpose()?, difference })
}

impl Verdict {
    fn to_text(&self, scene: &Scene, lineup: &Lineup) -> String {
        let (name, labels) = (scene.name(), lineup.labels());
        let finding = match &self.difference {
            Some(found) => format!("plain and {} differ at {found}", labels[found.engine]),
            None => format!("{} agree for {} ticks", labels.join(", "), self.agreed),
        };
        let hash = self.end.map(|(_, hash)| format!("\nhash {}", console::hash_in_hex(hash)));
        let gap = lineup.no_gpu.as_ref().map(|why| format!("\nthe GPU was not checked: {why}"));
        format!("{name}: {finding}{}{}", hash.unwrap_or_default(), gap.unwrap_or_default())
    }

    fn to_json(&self, scene: &Scene, lineup: &Lineup) -> Value {
        let difference = self.difference.as_ref().map(|found| {
            let backend = lineup.labels()[found.engine];
            json!({ "backend": backend, "tick": found.tick, "pass": found.pass, "what": found.what })
        });
        let tick = self.difference.as_ref().map(|found| found.tick);
        json!({
            "scene": scene.name(),
            "seed": scene.seed(),
            "tick": tick.or(self.end.map(|(tick, _)| tick)),
            "backends": lineup.labels(),
            "gpu_checked": lineup.adapter.is_some(),
            "adapter": lineup.adapter,
            "hash": self.end.map(|(_, hash)| console::hash_in_hex(hash)),
            "difference": difference,
        })
    }

    fn outcome(&self, ticks: u64) -> Result<()> {
        match &self.difference {
            Some(_) => Err(Error::failure("the backends differ, which is a bug in teem")),
            None if self.agreed < ticks && !self.has_stopped => {
                Err(Error::failure(format!("interrupted after {} of {ticks} ticks", self.agreed)))
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use teem_scene::tables::Tables;
    use teem_sim::backend::Backend;
    use teem_sim::state::State;

    use super::*;

    /// An engine with a bug: its world has no floor.
    struct Bottomless;

    impl Engine for Bottomless {
        fn check(&self, _: &Tables, _: teem_scene::tables::Headcount) -> Result<()> {
            Ok(())
        }

        fn start(&self, tables: &Tables, state: State) -> Result<Box<dyn Backend>> {
            let mut tables = tables.clone();
            tables.grid.wraps = 1;
            Plain.start(&tables, state)
        }
    }

    #[test]
    fn a_difference_is_named_and_is_a_failure() {
        let text = "world.size = [4, 8]\n[[edit]]\ntick = 5\nrect = [0, 7, 4, 1]";
        let scene = Scene::from_toml(text).unwrap();
        let mut lineup = Lineup::plain();
        lineup.add_cpus(Some(1)).unwrap();
        lineup.engines.push(("bottomless".into(), Box::new(Bottomless)));

        let verdict = compare(&scene, &lineup, 50, &mut Recording::of(&scene)).unwrap();

        let found = &verdict.to_json(&scene, &lineup)["difference"];
        assert_eq!(found["backend"], "bottomless");
        assert_eq!(found["pass"], "sand");
        assert!(found["tick"].as_u64().unwrap() >= 5, "{found}");
        let named =
            format!("plain and bottomless differ at tick {}, pass sand: cell (", found["tick"]);
        assert!(verdict.to_text(&scene, &lineup).contains(&named));
        assert!(!verdict.outcome(50).unwrap_err().is_bad_input());
    }
}
