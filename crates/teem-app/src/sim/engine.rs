//! Choosing an engine, and going on with the CPU when a GPU fails.

use std::io::Write;

use teem_gpu::Gpu;
use teem_sim::history::History;
use teem_sim::{Cpu, Engine, Error, Plain, Result, Scene};

use super::autosave::Receipt;

/// The fewest seconds between checkpoints, and the largest share of the time that they may take.
const CHECKPOINT_GAP: f64 = 1.0;
const CHECKPOINT_SHARE: f64 = 0.03;

/// What runs the window's worlds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum EngineChoice {
    /// A hardware GPU for the scenes that it runs faster, once that is ready, and otherwise this CPU.
    #[cfg(not(target_arch = "wasm32"))]
    Auto(Cpu),
    /// This CPU.
    Cpu(Cpu),
    /// A GPU, even a software one. The CPU takes over if there is none.
    Gpu,
    /// The rules alone, on one thread.
    Plain,
}

/// A world, and what it takes to keep it going.
pub struct Running {
    pub history: History,
    /// Why the CPU runs in place of a GPU.
    pub fallback: Option<String>,
    /// It could not catch up, and tries again only when it is next asked for something.
    pub has_failed: bool,
    pub receipt: Receipt,
    /// Present while the world is on a GPU.
    lifeline: Option<Cpu>,
    /// A GPU that is getting ready, and the CPU that runs until then.
    #[cfg(not(target_arch = "wasm32"))]
    coming: Option<(teem_gpu::WarmUp, Cpu)>,
    next_checkpoint: f64,
}

impl Running {
    pub fn start(scene: &Scene, choice: &EngineChoice) -> Result<Self> {
        match choice {
            EngineChoice::Plain => Self::on_host(scene, &Plain, None),
            EngineChoice::Cpu(cpu) => Self::on_host(scene, cpu, None),
            EngineChoice::Gpu => Self::on_gpu(scene, Gpu::open_for(scene), &Cpu::default()),
            #[cfg(not(target_arch = "wasm32"))]
            EngineChoice::Auto(cpu) => match Self::on_host(scene, cpu, None) {
                Ok(running) => Ok(Self {
                    coming: teem_gpu::WarmUp::if_faster(scene).map(|gpu| (gpu, cpu.clone())),
                    ..running
                }),
                // A GPU may hold what the CPU cannot.
                Err(why) => Gpu::if_faster_over(scene, None)
                    .map_or(Err(why), |gpu| Self::on_gpu(scene, Ok(gpu), cpu)),
            },
        }
    }

    fn on_host(scene: &Scene, engine: &dyn Engine, fallback: Option<String>) -> Result<Self> {
        Ok(Self::new(History::new(scene, engine)?, fallback, None))
    }

    fn on_gpu(scene: &Scene, gpu: Result<impl Engine>, cpu: &Cpu) -> Result<Self> {
        match gpu.and_then(|gpu| History::new(scene, &gpu)) {
            Ok(history) => Ok(Self::new(history, None, Some(cpu.clone()))),
            Err(why) => Self::on_host(scene, cpu, Some(why.to_string())),
        }
    }

    fn new(history: History, fallback: Option<String>, lifeline: Option<Cpu>) -> Self {
        for notice in history.world().notices() {
            // If stderr is gone, there is nowhere left to say so.
            let _ = writeln!(std::io::stderr(), "warning: {notice}");
        }
        let receipt = Receipt::default();
        Self {
            history,
            fallback,
            has_failed: false,
            receipt,
            lifeline,
            #[cfg(not(target_arch = "wasm32"))]
            coming: None,
            next_checkpoint: 0.0,
        }
    }

    pub fn take_gpu_if_ready(&mut self) {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some((gpu, cpu)) =
            self.coming.as_ref().and_then(|(gpu, cpu)| Some((gpu.take()?, cpu.clone())))
        {
            match self.history.hand_over(&gpu) {
                Ok(()) => self.lifeline = Some(cpu),
                Err(why) => self.fallback = Some(why.to_string()),
            }
        }
    }

    /// Now and then, for rewinding, and because a lost GPU takes the world with it.
    pub fn keep_checkpoint(&mut self, clock: &dyn Fn() -> f64) -> Result<()> {
        let began = clock();
        if began >= self.next_checkpoint && !self.history.is_at_checkpoint() {
            self.history.keep_checkpoint()?;
            self.next_checkpoint =
                began + ((clock() - began) / CHECKPOINT_SHARE).max(CHECKPOINT_GAP);
        }
        Ok(())
    }

    /// Moves the world from a failed GPU to the CPU. Any other failure is handed back.
    pub fn recover(&mut self, failure: Error) -> Result<()> {
        let Some(cpu) = self.lifeline.as_ref().filter(|_| !failure.is_bad_input()) else {
            return Err(failure);
        };
        // A GPU that failed in mid-tick may still answer, but with a state that no tick had.
        self.history.move_to(cpu)?;
        (self.fallback, self.lifeline) = (Some(failure.to_string()), None);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use teem_scene::command::Command;
    use teem_sim::Stroke;

    use super::*;

    #[test]
    fn the_cpu_takes_over_from_a_gpu_that_cannot_start() {
        let (scene, no_gpu) = (Scene::open("ant-farm").unwrap(), Error::failure("no GPU found"));
        let running = Running::on_gpu(&scene, Err::<Gpu, _>(no_gpu), &Cpu::default()).unwrap();
        assert_eq!(running.history.world().backend(), "cpu");
        assert_eq!(running.fallback.as_deref(), Some("no GPU found"));
    }

    #[test]
    fn the_cpu_goes_on_from_the_last_checkpoint_of_a_lost_gpu() {
        let scene = Scene::open("ant-farm").unwrap();
        let mut running = Running::on_gpu(&scene, Ok(Plain), &Cpu::default()).unwrap();
        running.history.run(3).unwrap();
        running.keep_checkpoint(&|| 0.0).unwrap();
        running.history.apply(Command::Paint(Stroke::dab("rock", [9, 9], 3))).unwrap();
        running.history.run(2).unwrap();
        running.keep_checkpoint(&|| 0.5).unwrap();
        let lost = running.history.world().hash();

        running.recover(Error::failure("the GPU is lost")).unwrap();
        assert_eq!(running.history.world().tick(), 3);
        running.history.settle().unwrap();
        let world = running.history.world();
        assert_eq!((world.backend(), world.hash()), ("cpu", lost));
        assert!(running.recover(Error::failure("and now the CPU")).is_err());
    }
}
