//! Starting on the CPU, and going over to a GPU once that is ready and proves faster.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use teem_scene::tables::Headcount;
use teem_sim::backend::Pass;
use teem_sim::{Cpu, Scene, World};

use crate::Gpu;
use crate::compiling::{STACK_BYTES, compile_passes};
use crate::engine::worth;

/// The least time over which a backend's ticks are timed.
const LAP: Duration = Duration::from_millis(100);

static WARM_UPS: AtomicUsize = AtomicUsize::new(0);

/// A thread that opens a hardware GPU, and compiles a scene's ticks for it. Dropping it ends that after
/// the present kernels.
pub struct WarmUp {
    gpu: Receiver<Gpu>,
    is_wanted: Arc<AtomicBool>,
}

impl WarmUp {
    /// `None` if no GPU should beat the CPU on this scene.
    pub fn if_faster(scene: &Scene) -> Option<Self> {
        worth::is_worth_a_gpu(scene, worth::SHORT_RUN)
            .then(|| Self::new(scene, scene.headcount(), Gpu::optional))
    }

    fn new(scene: &Scene, creatures: Headcount, open: Opener) -> Self {
        let (scene, (sender, gpu), is_wanted) =
            (scene.clone(), mpsc::channel(), Arc::new(AtomicBool::new(true)));
        let (wanted, running) = (is_wanted.clone(), Counted::new());
        let work = move || {
            let (_running, tables) = (running, scene.tables());
            let gpu = open(&scene)?;
            compile_passes(&gpu.device, tables, creatures, &Pass::all_for(tables), &|| {
                wanted.load(Relaxed)
            });
            sender.send(gpu).ok()
        };
        // Without a thread the GPU is never ready, and the CPU goes on.
        _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
        Self { gpu, is_wanted }
    }

    /// Gives it once, when it is ready.
    pub fn take(&self) -> Option<Gpu> {
        self.gpu.try_recv().ok()
    }

    /// While one is, a process must not run its exit handlers: those of a driver free what its compiler uses.
    pub fn is_any_running() -> bool {
        WARM_UPS.load(Relaxed) != 0
    }
}

impl Drop for WarmUp {
    fn drop(&mut self) {
        self.is_wanted.store(false, Relaxed);
    }
}

struct Counted;

impl Counted {
    fn new() -> Self {
        WARM_UPS.fetch_add(1, Relaxed);
        Self
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        WARM_UPS.fetch_sub(1, Relaxed);
    }
}

type Opener = fn(&Scene) -> Option<Gpu>;

/// A time is that of one tick on the CPU.
enum Stage {
    OnCpu,
    Waiting(WarmUp, Duration),
    /// The first batch on a GPU is not timed.
    Arrived(Duration),
    OnTrial(Duration),
    Over,
}

/// Keeps a run that has started on the CPU on whichever backend is faster, by timing both.
pub struct Race {
    cpu: Cpu,
    open: Opener,

    equip: fn(Gpu, Cpu) -> Gpu,
    stage: Stage,
    lap: (u64, Duration),
}

impl Race {
    /// `equip` gives the GPU its fallback.
    pub fn new(cpu: Cpu, equip: fn(Gpu, Cpu) -> Gpu) -> Self {
        Self { cpu, open: Gpu::optional, equip, stage: Stage::OnCpu, lap: Default::default() }
    }

    /// Hears how long the last ticks took, and how many are left. A move that fails leaves the world
    /// where it is.
    pub fn hear(&mut self, world: &mut World, (ticks, took): (u64, Duration), left: u64) {
        self.lap = (self.lap.0 + ticks, self.lap.1 + took);
        let tick =
            (self.lap.1 >= LAP && self.lap.0 != 0).then(|| self.lap.1.div_f64(self.lap.0 as f64));
        let next = match (&self.stage, tick) {
            (_, _) if left == 0 => Stage::Over,
            (Stage::OnCpu, Some(tick))
                if worth::pays(world.scene(), tick.as_nanos() as u64, left) =>
            {
                Stage::Waiting(WarmUp::new(world.scene(), world.headcount(), self.open), tick)
            }
            (Stage::OnCpu, Some(_)) => Stage::OnCpu,
            (Stage::Waiting(warm_up, on_cpu), _) if let Some(gpu) = warm_up.take() => world
                .move_to(&(self.equip)(gpu, self.cpu.clone()))
                .map_or(Stage::Over, |()| Stage::Arrived(*on_cpu)),
            (&Stage::Arrived(on_cpu), _) => Stage::OnTrial(on_cpu),
            (&Stage::OnTrial(on_cpu), Some(on_gpu)) => {
                if on_gpu > on_cpu {
                    _ = world.move_to(&self.cpu);
                }
                Stage::Over
            }
            _ => return,
        };
        (self.stage, self.lap) = (next, Default::default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The backend that a run ends on, if its ticks are said to take so many milliseconds on each.
    fn winner(on_cpu: u64, on_gpu: u64, left: u64) -> &'static str {
        let scene = Scene::open_with("slime", &["world.size = [64, 40]"]).unwrap();
        let [mut world, mut alone] = [(); 2].map(|()| World::new(&scene, &Cpu::default()).unwrap());
        let mut race =
            Race { open: |_| Gpu::open().ok(), ..Race::new(Cpu::default(), |gpu, _| gpu) };
        let mut ticks = 0;
        while ticks < 10 || !matches!(race.stage, Stage::OnCpu | Stage::Over) {
            world.run(1).and(alone.run(1)).unwrap();
            let took = if world.backend() == "cpu" { on_cpu } else { on_gpu };
            race.hear(&mut world, (1, Duration::from_millis(took)), left);
            std::thread::sleep(Duration::from_millis(20));
            ticks += 1;
        }
        assert_eq!(world.hash(), alone.hash());
        world.backend()
    }

    #[test]
    fn a_run_ends_on_the_faster_backend_with_the_same_bits() {
        assert_eq!(winner(50, 30, 1000), "gpu");
        assert_eq!(winner(50, 70, 1000), "cpu");
        assert_eq!(winner(50, 30, 2), "cpu", "a run that is nearly over opens no GPU");
    }
}
