//! Runs in which the GPU fails. These need a GPU; a software one will do.

use std::sync::{LazyLock, mpsc};

use teem_scene::command::Command;
use teem_sim::{Scene, Stroke, World};

use super::*;
use crate::device::faults::Fault;

static SHARED: LazyLock<Gpu> = LazyLock::new(|| Gpu::open().unwrap());

fn faulty(fault: Fault, after: u32) -> Gpu {
    let gpu = Gpu::on(Arc::new(SHARED.device.twin()));
    gpu.device.faults.inject(fault, after);
    gpu
}

/// Sand, a field that microbes add to, and pathers, whose planner writes plans.
fn scenes() -> [(Scene, [&'static str; 2]); 2] {
    let open = |name, changes: &[&str]| Scene::open_with(name, changes).unwrap();
    [
        (
            open(
                "slime",
                &[
                    "world.size=[48, 40]",
                    "species.physarum.count=300",
                    "species.stemonitis.count=9",
                ],
            ),
            ["physarum", "amber"],
        ),
        (open("burrow", &["species.swarm.count=3", "species.gnat.count=3"]), ["gnat", "sand"]),
    ]
}

/// Makes every kind of change and reading. Gives all that it has read, and the last backend.
fn play(scene: &Scene, elements: &[&str], engine: &dyn Engine) -> Result<(String, &'static str)> {
    let mut world = World::new(scene, engine)?;
    world.run(3)?;
    for element in ["remove", "rock"].iter().chain(elements) {
        world.paint(&Stroke::dab(element, [if *element == "rock" { 30 } else { 12 }, 5], 3))?;
    }
    world.run(3)?;
    let seen = format!("{:?} {:?}", world.metrics()?, world.patch([0, 0], [20, 20], 1)?);
    world.step_timed(|| 0.0)?;
    world.obey(&Command::Set(vec!["materials.rock.colour='#804020'".into()]))?;
    world.run(2)?;
    Ok((format!("{seen} {}", world.hash()?), world.backend()))
}

fn on_cpu(scene: &Scene, elements: &[&str]) -> String {
    play(scene, elements, &Cpu::default()).unwrap().0
}

/// Injects the fault at each chance in turn, and gives the outcomes of the runs that it struck.
fn outcomes(
    (scene, elements): &(Scene, [&str; 2]),
    fault: Fault,
    equip: impl Fn(Gpu) -> Gpu,
) -> Vec<Result<(String, &'static str)>> {
    assert_eq!(play(scene, elements, &*SHARED), Ok((on_cpu(scene, elements), "gpu")));
    let trial = |after| {
        let gpu = equip(faulty(fault, after));
        Some(play(scene, elements, &gpu)).filter(|_| !gpu.device.faults.is_pending())
    };
    let outcomes: Vec<_> = (0..).map_while(trial).collect();
    assert!(outcomes.len() > 30, "{} chances for {fault:?}", outcomes.len());
    outcomes
}

#[test]
fn any_dropped_submission_is_noticed_and_any_loss_is_an_error() {
    let [case, _] = scenes();
    for (fault, words) in
        [(Fault::DroppedSubmission, "dropped work"), (Fault::LostWhileWaiting, "it was lost")]
    {
        for outcome in outcomes(&case, fault, |gpu| gpu) {
            let error = outcome.unwrap_err();
            assert!(!error.is_bad_input() && error.to_string().contains(words), "{error}");
        }
    }
}

#[test]
fn whenever_the_gpu_fails_the_cpu_goes_on_to_the_same_result() {
    for case in scenes() {
        let expected = Ok((on_cpu(&case.0, &case.1), "cpu"));
        for fault in [Fault::DroppedSubmission, Fault::LostWhileWaiting] {
            let equip = |gpu: Gpu| gpu.with_fallback(Cpu::default(), |_| ());
            for (after, outcome) in outcomes(&case, fault, equip).into_iter().enumerate() {
                assert!(outcome == expected, "{fault:?} after {after}: {:?}", outcome.err());
            }
        }
    }
}

#[test]
fn a_device_that_is_lost_during_a_mapping_is_reported_once_and_costs_nothing() {
    let [(scene, elements), _] = scenes();
    let (gpu, (sender, reasons)) = (Gpu::open().unwrap(), mpsc::channel());
    gpu.device.faults.inject(Fault::LostWhileMapping, 2);
    let gpu = gpu.with_fallback(Cpu::default(), move |why| sender.send(why.to_string()).unwrap());
    // The second world starts on a GPU that is already lost.
    for _ in 0..2 {
        assert!(play(&scene, &elements, &gpu) == Ok((on_cpu(&scene, &elements), "cpu")));
    }
    let reasons: Vec<_> = reasons.try_iter().collect();
    assert!(matches!(&reasons[..], [why] if why.contains(gpu.name())), "{reasons:?}");
}

#[test]
fn a_refused_kernel_means_the_cpu_unless_the_gpu_was_asked_for() {
    let [(scene, elements), _] = scenes();
    for is_optional in [true, false] {
        let gpu = Gpu { is_optional, ..Gpu::open().unwrap() }.with_fallback(Cpu::default(), |_| ());
        gpu.device.faults.inject(Fault::RefusedKernel, 1);
        match play(&scene, &elements, &gpu) {
            Ok(outcome) => assert!(is_optional && outcome == (on_cpu(&scene, &elements), "cpu")),
            Err(error) => assert!(!is_optional && error.to_string().contains("entry point")),
        }
    }
}

#[test]
fn a_full_journal_gives_way_to_a_checkpoint_from_which_the_cpu_goes_on() {
    let [(scene, _), _] = scenes();
    let tables = scene.tables();
    let (state, passes) = (State::empty(tables), Pass::all_for(tables));
    let gpu = Gpu::on(Arc::new(SHARED.device.twin())).with_fallback(Cpu::default(), |_| ());
    let mut failover = Failover {
        fallback: gpu.fallback.clone().unwrap(),

        on_gpu: OnGpu::new(gpu.device.clone(), tables, &state).unwrap(),
        journal: Some(Journal::new(tables, state.clone(), Instant::now())).into(),
        on_cpu: Default::default(),
        gpu: gpu.clone(),
    };
    let mut expected = Cpu::default().start(tables, state).unwrap();
    let whole = Region::whole(tables);
    for backend in [&mut failover as &mut dyn Backend, &mut *expected] {
        backend.write_levels(0, whole, &vec![1 << 20; whole.width * whole.height]).unwrap();
        backend.run(&passes, &[Default::default()], 0).unwrap();
        backend.write_plan(0, 0, &vec![7; JOURNAL_BYTES as usize / 4]).unwrap();
        backend.run(&passes, &[Default::default()], 0).unwrap();
    }
    assert_eq!(failover.journal.get_mut().as_ref().unwrap().changes.len(), 1);

    gpu.device.faults.inject(Fault::LostWhileWaiting, 0);
    let failover: &dyn Backend = &failover;
    assert_eq!(failover.read_levels(0, whole), expected.read_levels(0, whole));
    assert_eq!(failover.name(), "cpu");
}
