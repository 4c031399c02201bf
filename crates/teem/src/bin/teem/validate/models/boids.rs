//! `boids`, against the same rules in `f64` from the same start.

use teem_sim::{Result, Scene};

use super::{course, mean_course};
use crate::validate::lab::{Lab, Trial};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

use crate::validate::plot::{Plot, Series};

pub const EXPERIMENT: Experiment = Experiment {
    name: "boids",
    title: "Boids as rules",
    source: "the same rules in f64",
    calibrated: false,
    seeds: 30,
    run,
};

const SETTINGS: [&str; 2] = ["world.size = [80, 80]", "species.boid.count = 300"];
const STRETCHES: u64 = 10;
const TICKS: u64 = 20;

/// A place and a velocity.
type Boid = [[f64; 2]; 2];

fn run(lab: &Lab) -> Result<Outcome> {
    let scene = Scene::open_with("boids", &SETTINGS)?;
    let courses = lab.trials(|trial| both_courses(trial, &scene))?;
    // Flocks are chaotic, so the two part in time, and then only their means can agree.
    let gap = |step: usize| {
        Estimate::mean(courses.iter().map(|course| course[step][0] - course[step][1]))
    };
    let findings = vec![
        Finding::new("order at tick 20, less that in f64", "0", gap(1), -0.005..=0.005),
        Finding::new(
            "order at tick 200, less that in f64",
            "0",
            gap(STRETCHES as usize),
            -0.08..=0.08,
        ),
    ];
    let series = ["teem", "f64"]
        .into_iter()
        .enumerate()
        .map(|(nth, name)| Series::new(name, mean_course(&courses, nth, TICKS)));
    Ok(Outcome { findings, plot: Plot { x: "tick", y: "polarization", series: series.collect() } })
}

fn both_courses(trial: &Trial<'_>, scene: &Scene) -> Result<Vec<[f64; 2]>> {
    let mut world = trial.world(scene, &[])?;
    let flat = |[x, y, _]: [f64; 3]| [x, y];
    let mut boids: Vec<Boid> =
        world.creatures()?.iter().map(|one| [flat(one.position), flat(one.velocity)]).collect();
    let (scene, ours) =
        (world.scene().clone(), course(&mut world, ["polarization"], STRETCHES, TICKS)?);
    let both = ours.into_iter().map(|[ours]| {
        let sum = |axis: usize| boids.iter().map(|boid| boid[1][axis]).sum::<f64>();
        let theirs =
            sum(0).hypot(sum(1)) / boids.iter().map(|[_, [vx, vy]]| vx.hypot(*vy)).sum::<f64>();
        (0..TICKS).for_each(|_| boids = step(&scene, &boids));
        [ours, theirs]
    });
    Ok(both.collect())
}

fn step(scene: &Scene, boids: &[Boid]) -> Vec<Boid> {
    let param = |name| {
        scene.params().iter().find(|own| own.name == name).map_or(0.0, |own| own.value.value())
    };
    let [sight, spacing, cohere, separate, alignment, speed] =
        ["sight", "spacing", "cohere", "separate", "match", "speed"].map(param);
    let sides = scene.size().map(f64::from);
    let fly = |(own, &[place, velocity]): (usize, &Boid)| {
        let (mut seen, mut pull) = (0.0_f64, [0.0; 2]);
        for (_, [there, its]) in boids.iter().enumerate().filter(|&(other, _)| other != own) {
            let short = |way: f64, side: f64| {
                way - side * (f64::from(way > side / 2.0) - f64::from(way < -side / 2.0))
            };
            let way = [0, 1].map(|axis| short(there[axis] - place[axis], sides[axis]));
            let square = way[0] * way[0] + way[1] * way[1];
            let [is_seen, is_close] =
                [sight, spacing].map(|radius| f64::from(square <= radius * radius));
            pull = [0, 1].map(|axis| {
                pull[axis] + is_seen * (cohere * way[axis] + alignment * its[axis])
                    - is_close * separate * way[axis]
            });
            seen += is_seen;
        }
        let wish = [0, 1].map(|axis| velocity[axis] + pull[axis] / seen.max(1.0));
        let velocity = wish.map(|part| part * speed / wish[0].hypot(wish[1]).max(0.001));
        [[0, 1].map(|axis| (place[axis] + velocity[axis]).rem_euclid(sides[axis])), velocity]
    };
    boids.iter().enumerate().map(fly).collect()
}
