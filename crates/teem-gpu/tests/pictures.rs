//! What a GPU draws and measures, against the host.

use teem_draw::{Camera, Frame, Look, Picture, Scents};
use teem_gpu::Gpu;
use teem_sim::{Cpu, Scene, World};

/// The same moment on both. The CPU runs it, which spares compiling the ticks.
fn twins(gpu: &Gpu, name: &str, overrides: &[&str], ticks: u64) -> [World; 2] {
    let mut on_cpu =
        World::new(&Scene::open_with(name, overrides).unwrap(), &Cpu::default()).unwrap();
    on_cpu.run(ticks).unwrap();
    let saved = Scene::from_save(on_cpu.to_save().unwrap()).unwrap();
    [World::new(&saved, &Cpu::default()).unwrap(), World::new(&saved, gpu).unwrap()]
}

/// The share of the pixels in which a channel differs by more than a rounding or two.
fn share_unlike(one: &Picture, other: &Picture) -> f64 {
    let pixels = one.rgba().chunks(4).zip(other.rgba().chunks(4));
    let unlike = pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 6));
    unlike.count() as f64 / f64::from(one.width() * one.height())
}

fn look_at(world: &World, scale: f64) -> Look {
    let middle = world.scene().size().map(|side| f64::from(side) / 2.0);
    let origin = [middle[0] - 150.3 / scale, middle[1] - 110.3 / scale];
    Look::new(world.scene(), Camera { origin, scale, pixels: [300, 200] })
}

#[test]
fn its_pictures_are_those_of_the_software_at_any_zoom() {
    let (gpu, mut failures) = (Gpu::open().unwrap(), Vec::new());
    // Where square dots of several colours fall on one pixel, either may be on top.
    let scenes: [(_, &[_], _, _); _] = [
        ("ant-farm", &["species.ant.count = 200"], 1500, 0.002),
        ("ant-trails", &[], 300, 0.002),
        ("slime", &["world.size = [200, 120]"], 40, 0.002),
        ("bacteria", &["world.size = [200, 120]", "species.bacterium.count = 50000"], 0, 0.002),
        ("gatherers", &[], 100, 0.002),
        ("elements", &[], 200, 0.002),
        ("savanna", &[], 300, 0.002),
        ("herd", &[], 10, 0.002),
        ("burrow", &[], 10, 0.002),
        ("burrow", &["species.gnat.count = 40000"], 0, 0.02),
        ("wolf-sheep", &["world.size = [150, 100]", "species.sheep.count = 2000"], 5, 0.02),
        ("epidemic", &[], 30, 0.02),
        ("flock", &["world.size = [140, 90]", "species.boid.count = 40000"], 2, 0.005),
        ("bugs", &["species.bug.count = 40000", "camera.select = 999999"], 2, 0.005),
    ];
    for (name, overrides, ticks, most) in scenes {
        let worlds = twins(&gpu, name, overrides, ticks);
        for (scale, scents) in [
            (0.4, Scents::Subtle),
            (1.0, Scents::Overlay),
            (2.0, Scents::Subtle),
            (7.3, Scents::Only(0)),
        ] {
            let look = Look { scents, ..look_at(&worlds[0], scale) };
            let [software, hardware] =
                worlds.each_ref().map(|world| Picture::through(world, &look).unwrap());
            let share = share_unlike(&software, &hardware);
            if share > most {
                failures.push(format!("{name} {overrides:?} at {scale}: {share}"));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_crowd_never_leaves_the_gpu_unless_figures_are_drawn_over_it() {
    let gpu = Gpu::open().unwrap();
    let stays = |world: &World, scale| {
        matches!(Frame::through(world, &look_at(world, scale), true).unwrap().0, Frame::Texture(_))
    };
    let [on_cpu, on_gpu] =
        twins(&gpu, "flock", &["world.size = [140, 90]", "species.boid.count = 40000"], 0);
    assert_eq!(
        [stays(&on_gpu, 2.0), stays(&on_gpu, 40.0), stays(&on_cpu, 2.0)],
        [true, false, false]
    );
}

#[test]
fn its_metrics_are_exactly_those_of_the_host() {
    let gpu = Gpu::open().unwrap();
    let scenes: [(_, &[_], _); _] = [
        ("flock", &["world.size = [101, 53]", "species.boid.count = 900"], 300),
        (
            "flock",
            &["world = { size = [101, 53], edges = 'walls' }", "species.boid.count = 900"],
            300,
        ),
        ("flock", &["world.size = [3000, 7]", "species.boid.count = 3"], 5),
        ("flock", &["species.boid.count = 1"], 5),
        ("flock", &["species.boid.count = 0"], 0),
        ("flock", &["world.size = [4, 4]", "species.boid.count = 60000"], 0),
        ("bugs", &["species.bug.count = 500"], 50),
        ("bugs", &["world.edges = 'wrap'", "species.bug.count = 500"], 50),
        ("elements", &[], 50),
    ];
    for (name, overrides, ticks) in scenes {
        let [on_cpu, on_gpu] = twins(&gpu, name, overrides, ticks);
        assert_eq!(on_gpu.metrics().unwrap(), on_cpu.metrics().unwrap(), "{name} {overrides:?}");
    }
}
